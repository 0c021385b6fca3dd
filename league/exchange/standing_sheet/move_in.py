"""Moving a league in from its standing sheet, as one change: its rules, teams, schedule and rosters."""

import datetime
from decimal import Decimal
from typing import NamedTuple

from league.exchange.job import ImportJob
from league.exchange.kinds import take_bowlers, take_teams
from league.exchange.reading import fields
from league.exchange.reading.findings import About
from league.exchange.reading.questions import Option, Question, Typed
from league.exchange.records import BowlerRecord, Source, TeamRecord
from league.exchange.standing_sheet import notes
from league.exchange.standing_sheet.bowler_figures import is_given_average
from league.exchange.standing_sheet.rules import settle_rules
from league.exchange.standing_sheet.schedule import Reached, follow_on, night_to_night
from league.exchange.standing_sheet.sheet import StandingSheet
from league.exchange.standing_sheet.tables import LABELS, SheetRow
from league.exchange.standing_sheet.weeks import last_week_bowled, sheet_dates
from league.exchange.when import week_given, week_question
from league.models import Match
from league.queries.office.planning import has_begun
from league.rules.facts import HIGHS
from league.rules.name_marks import placeholder
from league.rules.refusal import Refused
from league.rules.settings import MAX_WEEKS
from league.rules.words import listed, plain, short_date

_HIGH_KEYS = [f"high_{name}" for name in HIGHS]
_POINT_KEYS = ["won", "lost", "unearned"]
TEAM_FIGURES = [*_POINT_KEYS, "scratch_pins", "handicap_pins", *_HIGH_KEYS]
BOWLER_FIGURES = ["pins", "games", "entering_average", *_HIGH_KEYS]
_CARRIED = {*_POINT_KEYS, "scratch_pins", "handicap_pins", "pins", "games"}
_LEAVE_OUT = Option("leave out", "Leave this row out")


class TakenRow(NamedTuple):
    """A row's name and figures: as they were read, or for a row in doubt, as someone typed them."""

    name: str
    figures: dict[str, Decimal]


class NextNight(NamedTuple):
    week: int
    date: datetime.date
    matches: list[Match]


def row_id(row: SheetRow) -> str:
    """A line may hold two teams."""
    return f"{row.line.number}-{row.team or 0}"


class MoveIn:
    """A standing sheet for a league that has not bowled here yet. Give `steps` to an `Import`."""

    def __init__(self, sheet: StandingSheet) -> None:
        self.sheet = sheet
        self.taken: dict[str, TakenRow] = {}  # by `row_id`. A row that is left out, or still in doubt, is not in it
        self.next_night: NextNight | None = None

    def steps(self, job: ImportJob) -> str:
        if has_begun(job.league):
            raise Refused(
                f"{job.league} already has scores here, which a standing sheet would count again. "
                "Move in to a new league, or correct this one’s figures under Teams and Bowlers."
            )
        reached = self._reached(job)
        settle_rules(job, self.sheet, reached.week)
        self._take_rows(job)
        known = sum(row.team in job.teams for row in self.sheet.teams)
        take_teams(job, self._team_records(job), reached.week)
        job.findings.changed["team"] = min(job.findings.changed["team"], known)  # a name and figures are one change
        job.findings.refuse_if_any()
        follow_on(job, self.sheet, reached)
        take_bowlers(job, self._bowler_records(job), reached.week + 1)
        for text in notes.worth_a_look(self.sheet):
            job.note(About.LOOK, text)
        for text in notes.left_out(self.sheet):
            job.note(About.LEFT_OUT, text)
        night = job.nights.get(reached.week + 1)
        if night:
            matches = night.matches.select_related("odd_team", "even_team").order_by("lane")
            self.next_night = NextNight(night.week, night.date, list(matches))
        return f"Moved in from the standing sheet of week {reached.week}: {job.findings.summary}"

    def _reached(self, job: ImportJob) -> Reached:
        sheet = self.sheet
        week = week_given(job, sheet.name, "The sheet’s last week")
        if week is None and sheet.banner.week is None:
            question = week_question("It does not say “Week 5 of 30” or the like. Which week does it end with?")
            week = int(job.findings.settle(question, sheet.name))
        if week is None:
            named = sheet.banner.week or 0
            if not 1 <= named <= MAX_WEEKS:
                raise Refused(f"{sheet.name} is for week {named}, but weeks are numbered from 1 to {MAX_WEEKS}.")
            week = self._last_week_bowled(job, named)
        date = self._date(job)
        if date and sheet.banner.week:
            date += (week - sheet.banner.week) * night_to_night(job)
        return Reached(week, date)

    def _last_week_bowled(self, job: ImportJob, named: int) -> int:
        week = last_week_bowled(self.sheet, job.rules)
        if week is not None:
            return week
        text = f"The sheet is headed week {named}, and its figures do not show whether that has been bowled. Has it?"
        options = [Option(str(named), f"Yes, week {named + 1} is next"), Option(str(named - 1), "No, it is next")]
        return int(job.ask(Question("sheet:week", text, options), self.sheet.name) or named)

    def _date(self, job: ImportJob) -> datetime.date | None:
        dates = sheet_dates(self.sheet, (night.date for night in job.nights.values()))
        if len(dates) < 2:
            return dates[0] if dates else None
        options = [Option(str(date), short_date(date)) for date in dates]
        answer = job.ask(Question("sheet:date", f"Which day is {self.sheet.banner.date}?", options), self.sheet.name)
        return datetime.date.fromisoformat(answer) if answer else None

    def _take_rows(self, job: ImportJob) -> None:
        self.taken = {}
        for row in self.sheet.teams + self.sheet.bowlers:
            taken = self._ask_for_row(job, row) if row.doubt else self._as_read(row)
            if taken:
                self.taken[row_id(row)] = taken

    def _as_read(self, row: SheetRow) -> TakenRow:
        figures = dict(row.figures)
        if figures.get("average") and row in self.sheet.bowlers and is_entering_average(self.sheet, row):
            figures["entering_average"] = figures["average"]
        return TakenRow(row.name, figures)

    def _ask_for_row(self, job: ImportJob, row: SheetRow) -> TakenRow | None:
        """Its figures are to be typed from the paper. None if it is left out, or nobody has typed them."""
        is_team = row in self.sheet.teams
        keys = TEAM_FIGURES if is_team else BOWLER_FIGURES

        def read(text: str) -> TakenRow:
            cells = dict(zip([*keys, "name"], (part.strip() for part in text.split(";")), strict=False))
            name = fields.text_up_to(100)(cells.pop("name", "") or row.name)
            figures = {key: _read_figure(key, cell) for key, cell in cells.items() if cell}
            lacking = self._lacking(figures, is_team=is_team) if name else "its name"
            if lacking:
                raise Refused(f"Type {lacking} too.")
            return TakenRow(name, figures)

        def check(text: str) -> str:
            read(text)
            return text.rstrip("; ")

        parts = [LABELS[key].capitalize() for key in keys] + ([] if is_team else ["Name, if it is another"])
        text = f"{row.name or 'A row'} could not be read from “{row.line.text}”. {row.doubt} What does the paper say?"
        options = [] if is_team else [_LEAVE_OUT]
        question = Question(f"row:{row_id(row)}", text, options, typed=Typed("Its figures", check, parts=parts))
        answer = job.ask(question, f"{self.sheet.name}, line {row.line.number}")
        return None if answer is None or answer == _LEAVE_OUT.value else read(answer)

    def _lacking(self, figures: dict[str, Decimal], *, is_team: bool) -> str:
        """Highs may be left empty, but not the points and pins that the other teams have, nor a bowler's average."""
        if is_team:
            printed = {key for team in self.sheet.teams if not team.doubt for key in team.figures} or {"won"}
            needed = [key for key in TEAM_FIGURES if key in printed & _CARRIED and key != "unearned"]
            return listed(LABELS[key] for key in needed if key not in figures)
        if figures.keys() >= {"pins", "games"} or "entering_average" in figures:
            return ""
        return "the pins and games, or an entering average,"

    def _team_records(self, job: ImportJob) -> list[TeamRecord]:
        records = []
        for row in sorted(self.sheet.teams, key=lambda row: row.team or 0):
            taken = self.taken.get(row_id(row), TakenRow(row.name, {}))
            source = Source(job.findings, self.sheet.name, row.line.number)
            values = {"division": row.division} if row.division else {}
            records.append(TeamRecord(source, str(row.team), row.name, values, _so_far(taken, TEAM_FIGURES)))
        return records

    def _bowler_records(self, job: ImportJob) -> list[BowlerRecord]:
        records = []
        for row in self.sheet.bowlers:
            taken = self.taken.get(row_id(row))
            if taken is None:
                continue
            source = Source(job.findings, self.sheet.name, row.line.number)
            record = BowlerRecord(source, taken.name, is_vacancy=placeholder(taken.name) is not None)
            record.team = TeamRecord(source, str(row.team)) if row.team else None
            record.is_substitute = row.team is None
            record.so_far = _so_far(taken, BOWLER_FIGURES)
            record.stated = _figures_to_compare(self.sheet, row)
            if taken.figures.get("entering_average"):
                record.values["entering_average"] = int(taken.figures["entering_average"])
            records.append(record)
        return records


def _read_figure(key: str, text: str) -> Decimal:
    if key in _POINT_KEYS:
        return fields.amount(0, 99_999)(text) or Decimal(0)
    most = {"entering_average": 300, "games": 9_999}.get(key, 9_999_999)
    return Decimal(fields.whole_number(0, most)(text) or 0)


def _so_far(taken: TakenRow, keys: list[str]) -> dict[str, Decimal | int]:
    """By field. An empty cell of points or pins is a 0, and replaces the figure from an earlier sheet."""
    values: dict[str, Decimal | int] = {}
    for key in keys:
        figure = taken.figures.get(key, Decimal(0))
        if key in _CARRIED:
            values[f"carry_{key}"] = figure if key in _POINT_KEYS else int(figure)
        elif key in _HIGH_KEYS and figure:
            values[key] = int(figure)
    return values


def is_entering_average(sheet: StandingSheet, row: SheetRow) -> bool:
    """Whether the average that is printed is one that the bowler came with, or was given."""
    if row.is_book_average:
        return True
    if not row.figures.get("games"):
        return row.figures.get("average") != sheet.stand_in_average
    return is_given_average(row.figures) and row.figures["games"] < 12


def _figures_to_compare(sheet: StandingSheet, row: SheetRow) -> dict[str, str]:
    """The roster's importer notes where ours differ. It would set an entering average against the games since."""
    figures = {key: row.figures[key] for key in ("average", "handicap") if row.figures.get(key) and not row.doubt}
    if not row.figures.get("games") and not is_entering_average(sheet, row):
        return {}
    if is_entering_average(sheet, row) or figures.get("average") == row.figures.get("entering_average"):
        figures.pop("average", None)
    return {key: plain(figure) for key, figure in figures.items()}
