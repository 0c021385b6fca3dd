"""A schedule: a row for each match, or a row for each week with a column for each pair of lanes."""

import re

from league.exchange.reading.dates import read_dates
from league.exchange.reading.fields import flag, is_nothing, quoted, whole_number
from league.exchange.reading.headings import FileColumn, Layout
from league.exchange.reading.rows import FileTable, Row
from league.exchange.records import MatchRecord, Opponent
from league.exchange.spreadsheets import columns
from league.exchange.spreadsheets.names import part_numbers_from_names
from league.exchange.spreadsheets.tidying import tidy_rows
from league.rules.facts import NightKind
from league.rules.refusal import Refused
from league.rules.settings import MAX_LANE

NIGHT_KINDS = {kind.value: kind.value for kind in NightKind}
NIGHT_KINDS |= {"position round": "position", "roll off": "roll-off", "total pins": "total-pins"}

_VERSUS = re.compile(r"\s+(?:vs?\.?|@|at|[-–])\s+|(?<=[\de])\s*(?:vs?|[-–/x])\s*(?=\d|bye)", re.IGNORECASE)
_TWO_NUMBERS = re.compile(r"(\d{1,3}|bye) (\d{1,3}|bye)", re.IGNORECASE)
_NO_BOWLING = re.compile(
    r"\b(no (bowling|league|games?|match(es)?|play)|holidays?|break|off|closed|cancell?ed|christmas|xmas|new year.?s?"
    r"|thanksgiving|easter)\b",
    re.IGNORECASE,
)
_TWO_LANES = re.compile(r"(?:lanes? ?)?(\d{1,3}) ?(?:[-–/&+]|and) ?(\d{1,3})", re.IGNORECASE)
_EVEN_HEADINGS = "even,away,away team,team 2,team b,right,opponent"
_SIDE_KEYS = ("odd_team", "even_team")
_PAIRS = {f"lanes_{lane}_{lane + 1}": lane for lane in range(1, MAX_LANE, 2)}  # the odd lane, by its column's key
_read_lane = whole_number(1, MAX_LANE + 1, "lanes?")


def _odd_lane(text: str) -> int | None:
    """The 3 of "3", "Lane 3" or "3-4"."""
    both = _TWO_LANES.fullmatch(text)
    lane = _read_lane(both[1] if both else text)
    if lane is None:
        return None
    if lane % 2 == 0 or (both and int(both[2]) != lane + 1):
        raise Refused(f"{quoted(text)} is not a pair of lanes. Give the odd lane, or both, as 3-4.")
    return lane


LAYOUT = Layout(
    "schedule",
    [
        columns.WEEK,
        FileColumn("date", "Date", str, "night,day,bowl date"),
        FileColumn("lane", "Lanes", _odd_lane, "lanes,pair,odd lane,lane pair,lane no"),
        FileColumn("odd_team", "Team on the odd lane", columns.NAME, "odd,home,home team,team 1,team a,left,team"),
        FileColumn("even_team", "Team on the even lane", columns.NAME, _EVEN_HEADINGS),
        FileColumn("match", "Both teams, as 1 v 2", str, "teams,matchup,pairing,fixture"),
        FileColumn("forfeited_by", "Forfeited by", columns.NAME, "forfeit"),
        FileColumn("match_date", "The match’s own date", str, "make-up date"),
        FileColumn("final", "Final", flag),
        FileColumn("postponed", "Postponed", flag),
        *(
            FileColumn(key, f"Lanes {n}–{n + 1}", str, f"{n}-{n + 1},{n:02}-{n + 1:02},lane {n}-{n + 1}", rare=n > 60)
            for key, n in _PAIRS.items()
        ),
    ],
    needs=[["odd_team", "match", *_PAIRS], ["even_team", "match", *_PAIRS], ["week", "date"]],
    example="Week, Date, Lanes, Odd team, Even team",
)
# Columns that set the field of Match that has their name.
MATCH_KEYS = ["final", "postponed"]


def read(table: FileTable) -> list[MatchRecord]:
    tidy_rows(table)
    table.drop(_is_night_off, "has no matches, so nothing changes for that night")
    part_numbers_from_names(table, *_SIDE_KEYS)
    return records_of(table)


def records_of(table: FileTable) -> list[MatchRecord]:
    table.drop(_is_title)
    table.fill_down("week")
    table.fill_down("date", within="week")
    dates = read_dates(table, "date")
    match_dates = read_dates(table, "match_date")
    records = []
    for row in table.rows:
        when = row.need("week" if table.has_any("week") else "date")
        if when is None or ("date" in row.cells and row not in dates):
            continue
        for record in _matches_in(row):
            record.date = dates.get(row)
            record.forfeited_by = row.get("forfeited_by") or ""
            record.values = row.values(*MATCH_KEYS)
            if row in match_dates:
                record.values["date"] = match_dates[row]
            records.append(record)
    return records


def _matches_in(row: Row) -> list[MatchRecord]:
    """One in a column for each side, or one in each cell that reads like "1 v 2" or "position round"."""
    week = row.get("week")
    if row.has_any(*_SIDE_KEYS):
        teams = tuple(Opponent(key, row.text(key)) for key in _SIDE_KEYS)
        return [MatchRecord(row, week, None, teams, row.get("lane"))]
    records = []
    for key, text in row.texts("match", *_PAIRS).items():
        halves = _halves(text)
        if len(halves) == 2:
            teams = tuple(Opponent(key, half) for half in halves)
            records.append(MatchRecord(row, week, None, teams, _PAIRS.get(key) or row.get("lane")))
        elif text.casefold() in NIGHT_KINDS:
            records.append(MatchRecord(row, week, None, night_kind=NIGHT_KINDS[text.casefold()]))
        elif not is_nothing(text):
            row.refuse(key, f"{quoted(text)} is not two teams. Write them as 1 v 2.")
    return records or [MatchRecord(row, week, None)]


def _is_night_off(row: Row) -> bool:
    """A night with words such as "No bowling" in place of its matches, or with a date but no week and no match."""
    words = [text for key, text in row.cells.items() if key not in ("week", "date", "lane") and not is_nothing(text)]
    for text in words:
        if text.casefold() in NIGHT_KINDS or any(map(row.table.known.teams_called, _halves(text))):
            return False
    if any(map(_NO_BOWLING.search, [*words, row.text("week")])):
        return True
    has_week = re.search(r"\d", row.text("week")) or not row.table.has_any("week")
    return "date" in row.cells and not has_week and not row.has_any("lane", "even_team")


def _halves(text: str) -> list[str]:
    """The two teams of "1 v 2", "1-2" or "1 2". Anything else comes in more or fewer parts."""
    numbers = _TWO_NUMBERS.fullmatch(text)
    return list(numbers.groups()) if numbers else _VERSUS.split(text[:250])


def _is_title(row: Row) -> bool:
    """Such as "Second half", alone in the Week column."""
    return row.cells.keys() <= {"week", "date"} and not re.search(r"\d", "".join(row.cells.values()))
