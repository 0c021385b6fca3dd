"""Moving a league in from its standing sheet, as one change: its rules, teams, schedule and rosters."""

import datetime
from dataclasses import replace
from typing import NamedTuple

from league.exchange.draft_import import DraftImport
from league.exchange.job import ImportJob
from league.exchange.reading.choices import Choices
from league.exchange.reading.findings import About
from league.exchange.reading.headings import Layout
from league.exchange.reading.questions import Option, Question
from league.exchange.reading.rows import FileTable, Row
from league.exchange.standing_sheet import notes
from league.exchange.standing_sheet.bowler_figures import is_given_average
from league.exchange.standing_sheet.rules import settle_rules
from league.exchange.standing_sheet.schedule import Reached, follow_on, night_to_night
from league.exchange.standing_sheet.sheet import StandingSheet
from league.exchange.standing_sheet.tables import SheetRow
from league.exchange.standing_sheet.weeks import last_week_bowled, sheet_dates
from league.exchange.tables import bowlers, teams
from league.exchange.tables.columns import HIGH_KEYS
from league.models import League, Match
from league.queries.access import Actor
from league.queries.office.planning import has_begun
from league.rules.refusal import Refused
from league.rules.settings import MAX_WEEKS
from league.rules.words import listed, plain, short_date

TEAM_FIGURES = ["won", "lost", "unearned", "scratch_pins", "handicap_pins", *HIGH_KEYS]
BOWLER_FIGURES = ["pins", "games", "entering_average", *HIGH_KEYS]
LEAVE_OUT = "leave_out"  # among what is typed for a row: it is not a bowler
_CARRIED = {"won", "lost", "unearned", "scratch_pins", "handicap_pins", "pins", "games"}

Typed = dict[str, dict[str, str]]  # by `row_id`: the name and the figures that someone typed, by key


class NextNight(NamedTuple):
    week: int
    date: datetime.date
    matches: list[Match]


def row_id(row: SheetRow) -> str:
    """A line may hold two teams."""
    return f"{row.line.number}-{row.team or 0}"


class MoveIn(DraftImport):
    """A standing sheet for a league that has not bowled here yet."""

    def __init__(
        self,
        actor: Actor,
        league: League,
        sheet: StandingSheet,
        choices: Choices | None = None,
        typed: Typed | None = None,
    ) -> None:
        super().__init__(actor, league, choices)
        self.sheet = sheet
        self.typed = typed or {}
        self.week = 0
        self.next_night: NextNight | None = None

    @property
    def still_to_type(self) -> list[SheetRow]:
        """The rows in doubt for which nothing has been typed, or too little."""
        return [row for row in self.sheet.in_doubt if not self._is_typed(row)]

    def _is_typed(self, row: SheetRow) -> bool:
        """Highs may be left empty, but not the points and pins that the other teams have, nor a bowler's average."""
        if not any(self.typed.get(row_id(row), {}).values()):
            return False
        taken = self.as_taken(row).keys()
        if row in self.sheet.teams:
            checked = {key for team in self.sheet.teams if not team.doubt for key in team.figures}
            return taken >= checked & _CARRIED - {"unearned"}
        return not taken or taken >= {"pins", "games"} or "entering_average" in taken

    def description(self) -> str:
        week = self.week
        untyped = listed(row.name or f"line {row.line.number}" for row in self.still_to_type[:5])
        more = " and more" if len(self.still_to_type) > 5 else ""
        left = f". Left to be typed: {untyped}{more}" if untyped else ""
        return f"Moved in from the standing sheet of week {week}: {self.findings.summary}{left}"

    def import_into(self, job: ImportJob) -> None:
        if has_begun(job.league):
            raise Refused(
                f"{job.league} already has scores here, which a standing sheet would count again. "
                "Move in to a new league, or correct this one’s figures under Teams and Bowlers."
            )
        reached = self._reached(job)
        settle_rules(job, self.sheet, reached.week)
        self._import_teams(job, reached.week)
        job.findings.refuse_if_any()
        follow_on(job, self.sheet, reached)
        self._import_bowlers(job, reached.week + 1)
        for text in notes.worth_a_look(self.sheet):
            job.note(About.LOOK, text)
        for text in notes.left_out(self.sheet):
            job.note(About.LEFT_OUT, text)
        night = job.nights.get(reached.week + 1)
        if night:
            matches = night.matches.select_related("odd_team", "even_team").order_by("lane")
            self.next_night = NextNight(night.week, night.date, list(matches))

    def _reached(self, job: ImportJob) -> Reached:
        sheet, week = self.sheet, self.choices.week or self.sheet.banner.week
        if week is None:
            raise Refused(
                f"{sheet.name} does not say “Week 5 of 30” or the like. Say which week it ends with (--week)."
            )
        if not 1 <= week <= MAX_WEEKS:
            raise Refused(f"{sheet.name} is for week {week}, but weeks are numbered from 1 to {MAX_WEEKS}.")
        if not self.choices.week:
            week = self._last_week_bowled(job, week)
        self.week = week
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

    def as_taken(self, row: SheetRow) -> dict[str, str]:
        """A row's name and figures, with whatever was typed in their place. Empty if it is left out."""
        typed = self.typed.get(row_id(row), {}) if row.doubt else {}
        taken = {"name": row.name} | {key: plain(figure) for key, figure in row.figures.items() if not row.doubt}
        average = row.figures.get("average")
        if average and row in self.sheet.bowlers and is_entering_average(self.sheet, row) and not row.doubt:
            taken["entering_average"] = plain(average)
        taken |= {key: text for key, text in typed.items() if text}
        return taken if taken["name"] and not typed.get(LEAVE_OUT) else {}

    def _cells(self, row: SheetRow, keys: list[str]) -> dict[str, str]:
        """The row's figures under the keys of a league folder's columns."""
        figures = {key: text for key, text in self.as_taken(row).items() if key in keys}
        if not row.doubt:  # an empty cell is a 0, and replaces the figure from an earlier sheet
            figures = {key: "0" for key in keys if key in _CARRIED} | figures
        return {f"carry_{key}" if key in _CARRIED else key: text for key, text in figures.items()}

    def _import_teams(self, job: ImportJob, week: int) -> None:
        table = self._table(job, teams.LAYOUT)
        for row in sorted(self.sheet.teams, key=lambda row: row.team or 0):
            cells = {"team": str(row.team), "name": row.name, "carry_week": str(week)} | self._cells(row, TEAM_FIGURES)
            if row.division:
                cells["division"] = row.division
            if not job.rules.has_handicaps:
                _count_pins_once(cells)
            table.rows.append(Row(table, row.line.number, cells))
        known = sum(row.team in job.teams for row in self.sheet.teams)
        teams.import_rows(job, table)
        job.flush()
        job.findings.changed["team"] = min(job.findings.changed["team"], known)  # a name and figures are one change

    def _import_bowlers(self, job: ImportJob, from_week: int) -> None:
        table = self._table(job, bowlers.LAYOUT)
        for row in self.sheet.bowlers:
            name = self.as_taken(row).get("name")
            if not name:
                continue
            cells = {"bowler": name, "team": str(row.team or "Substitutes")} | self._cells(row, BOWLER_FIGURES)
            cells |= _figures_to_compare(self.sheet, row)
            table.rows.append(Row(table, row.line.number, cells))
        table.headings = ["Avg", "HDCP", "Book average"]
        table.found = {"average": 0, "handicap": 1, "entering_average": 2}
        job.choices = replace(self.choices, week=from_week)
        if table.rows:
            bowlers.import_rows(job, table)
        job.flush()

    def _table(self, job: ImportJob, layout: Layout) -> FileTable:
        return FileTable(self.sheet.name, layout, job.findings, sheets=[], sheet="", headings=[], found={})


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


def _count_pins_once(cells: dict[str, str]) -> None:
    """A scratch league prints one column of pins, which are also its pins with handicap."""
    keys = ("carry_scratch_pins", "carry_handicap_pins")
    pins = next((cells[key] for key in keys if cells.get(key, "0") != "0"), None)
    if pins:
        cells |= dict.fromkeys(keys, pins)
