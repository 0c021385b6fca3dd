"""BLS's printed schedule: a line for each week, such as "Wk01 09/08 1- 2 3- 4", under a line of lanes."""

import datetime
import re
from collections.abc import Collection

from league.exchange.findings import Findings
from league.exchange.reading.dates import possible_dates
from league.exchange.reading.sources import PDF, File
from league.exchange.records import LeagueOutline, MatchRecord, Opponent, Source
from league.exchange.standing_sheet.lanes import printed_weeks
from league.exchange.standing_sheet.sections import read_sections
from league.exchange.standing_sheet.sheet import Banner, PrintedWeek, StandingSheet
from league.exchange.standing_sheet.source import sheet_text
from league.rules.facts import NightKind
from league.rules.refusal import Refused
from league.rules.settings import MAX_WEEKS

_WEEK_LINE = re.compile(rb"^ *Wk ?\d\d? +\d\d?/\d\d?(/\d+)? +(\d+ ?- ?\d+|\{)", re.IGNORECASE | re.MULTILINE)


def is_printed_schedule(file: File) -> bool:
    """Whether it is a PDF, or text with such lines. Cells between commas or tabs are a table."""
    start = file.content[:100_000].replace(b"\0", b"").replace(b"\r", b"\n")  # in UTF-16, every other byte is 0
    return file.kind == PDF or bool(_WEEK_LINE.search(start))


def read(file: File, findings: Findings, known: LeagueOutline) -> list[MatchRecord]:
    sheet, lines = StandingSheet(file.name), sheet_text(file).lines
    read_sections(sheet, lines)
    weeks = [week for week in printed_weeks(sheet, lines) if week.week and week.week <= MAX_WEEKS]
    if not weeks:
        raise Refused(
            f"No weeks were found in {file.name}. A BLS schedule has a line of lanes, and under it lines such as "
            "“Wk01 09/08 1- 2 3- 4”. Any other schedule must be a spreadsheet."
        )
    unknown = {number for week in weeks for pair in week.pairings.values() for number in pair} - set(known.teams)
    byes = unknown if len(unknown) == 1 and len(known.teams) % 2 else set()

    records = []
    for week in weeks:
        source = Source(findings, file.name, week.line.number, "line")
        date = _date(week, sheet.banner, known.dates.values())
        if week.is_cut_short:
            source.refuse("", f"Week {week.week} does not have a match for each pair of lanes above it.")
        elif week.date and date is None:
            source.refuse("", f"Nothing shows which day {week.date} is. Send the page with its heading.")
        kind = NightKind.POSITION.value if week.is_position_round else ""
        for lane, pair in week.pairings.items():
            sides = zip(("odd_team", "even_team"), pair, strict=True)
            opponents = tuple(Opponent(key, "bye" if number in byes else str(number)) for key, number in sides)
            records.append(MatchRecord(source, week.week, date, opponents, lane, kind))
        if not week.pairings:
            records.append(MatchRecord(source, week.week, date, night_kind=kind))
    return records


def _date(week: PrintedWeek, banner: Banner, nights: Collection[datetime.date]) -> datetime.date | None:
    """The day and month that are printed, on the league's day of the week, in the season of the banner's date."""
    assert week.week
    season = sorted(nights)
    days = banner.dates(nights)
    if len(days) == 1 and banner.week:
        season = [days[0] + datetime.timedelta(weeks=week.week - banner.week)]
    dates = possible_dates(week.date, season) if week.date else []
    if len(dates) > 1:
        dates = [date for date in dates if date.weekday() in {day.weekday() for day in season}] or dates
    if len(dates) > 1 and len(season) == 1:
        return min(dates, key=lambda date: abs(date - season[0]))
    return dates[0] if len(dates) == 1 else None
