"""The questions that a sheet's own rows raise. A row in doubt is never saved until someone has answered for it."""

from dataclasses import replace
from decimal import Decimal

from league.exchange.findings import Findings
from league.exchange.questions import LEAVE_OUT, Question, Typed
from league.exchange.reading import fields
from league.exchange.records import HIGH_KEYS, PIN_KEYS, POINT_KEYS
from league.exchange.standing_sheet.sheet import LABELS, SheetRow, StandingSheet
from league.rules.names import name_key
from league.rules.refusal import Refused
from league.rules.words import listed, plain

TEAM_FIGURES = [*POINT_KEYS, *PIN_KEYS, *HIGH_KEYS]
BOWLER_FIGURES = ["pins", "games", "entering_average", *HIGH_KEYS]

AS_PRINTED, SAME = "as printed", "same"


def row_id(row: SheetRow) -> str:
    """A line may hold two teams, or two substitutes."""
    return f"{row.line.number}-{row.team or name_key(row.name)}"


class Doubts:
    """Asks about each row of a sheet. `settled` gives the sheet as it is with the answers."""

    def __init__(self, sheet: StandingSheet, findings: Findings) -> None:
        self.sheet = sheet
        self.findings = findings

    def settled(self) -> StandingSheet:
        """A row that still has no answer keeps its doubt."""
        teams = [taken for row in self.sheet.teams if (taken := self._row(row, TEAM_FIGURES))]
        numbers = {row.team for row in teams}
        bowlers: dict[SheetRow, SheetRow] = {}
        for row in self.sheet.bowlers:
            taken = self._row(row, BOWLER_FIGURES) if row.team is None or row.team in numbers else None
            if taken and row.other_team:
                taken.team = self._team_of(row, row.other_team)
            first = bowlers.get(row.namesake) if row.namesake else None
            if taken and first and name_key(first.name) == name_key(taken.name):
                taken = self._namesake(taken, first)
            if taken:
                bowlers[row] = taken
        self._ask_about_missing_rosters(teams, list(bowlers.values()))
        return replace(self.sheet, teams=teams, bowlers=list(bowlers.values()))

    def _ask_about_row(
        self, kind: str, row: SheetRow, text: str, options: dict[str, str], typed: Typed | None
    ) -> str | None:
        question = Question(f"{kind}:{row_id(row)}", text, options, typed=typed)
        return self.findings.ask(question, f"{self.sheet.name}, line {row.line.number}")

    def _row(self, row: SheetRow, keys: list[str]) -> SheetRow | None:
        """A copy of the row, with what was typed for it. None if it is left out."""
        if not row.doubt:
            return replace(row, figures=dict(row.figures))
        is_team = keys is TEAM_FIGURES

        def read(text: str) -> dict[str, Decimal]:
            cells = dict(zip(keys, (part.strip() for part in text.split(";")), strict=False))
            figures = {key: _read_figure(key, cell) for key, cell in cells.items() if cell}
            if lacking := self._lacking(figures, is_team=is_team):
                raise Refused(f"Type {lacking} too.")
            return figures

        def check(text: str) -> str:
            read(text)
            return text.rstrip("; ")

        options = {}
        if row.figures and not self._lacking(row.figures, is_team=is_team):
            said = listed(f"{LABELS[key]} {plain(row.figures[key])}" for key in keys if key in row.figures)
            options[AS_PRINTED] = f"It is right: {said}"
        options[LEAVE_OUT] = "It is a bye, not a team" if is_team else "Leave this row out"
        text = f"{row.name} reads “{row.line.text}”. {row.doubt} What does the paper say?"
        typed = Typed("Its figures", check, parts=[LABELS[key].capitalize() for key in keys])
        answer = self._ask_about_row("row", row, text, options, typed)
        if answer == LEAVE_OUT:
            return None
        if answer is None:
            return replace(row, figures={})
        return replace(row, doubt="", figures=dict(row.figures) if answer == AS_PRINTED else read(answer))

    def _lacking(self, figures: dict[str, Decimal], *, is_team: bool) -> str:
        """Highs may be left empty, but not the points and pins that the other teams have, nor a bowler's average."""
        if is_team:
            printed = {key for team in self.sheet.teams if not team.doubt for key in team.figures} or {"won"}
            return listed(LABELS[key] for key in ("won", "lost", *PIN_KEYS) if key in printed and key not in figures)
        if figures.keys() >= {"pins", "games"} or ("entering_average" in figures and not figures.get("games")):
            return ""
        return "the pins and games, or an entering average alone,"

    def _team_of(self, row: SheetRow, other: int) -> int | None:
        names = {team.team: team.name for team in self.sheet.teams}
        options = {str(number): names[number] for number in (row.team, other) if number in names}
        text = f"Two rosters stand side by side, and the text does not show which has {row.name}. Which team is it?"
        answer = self._ask_about_row("team", row, text, options, None)
        return int(answer) if answer else row.team

    def _namesake(self, row: SheetRow, first: SheetRow) -> SheetRow | None:
        def another_name(name: str) -> str:
            if any(name_key(name) == name_key(other.name) for other in self.sheet.bowlers):
                raise Refused(f"The sheet already has {name}. Tell them apart with Jr. or an initial.")
            return fields.text_up_to(100)(name)

        options = {
            SAME: f"The same bowler: add these games to line {first.line.number}",
            LEAVE_OUT: "Leave this row out",
        }
        text = f"{row.name} is also in line {first.line.number}. Who is this, in “{row.line.text}”?"
        answer = self._ask_about_row("namesake", row, text, options, Typed("Someone else, to be called", another_name))
        if answer == SAME:
            _add_figures(first, row)
        return replace(row, name=answer) if answer and answer not in (SAME, LEAVE_OUT) else None

    def _ask_about_missing_rosters(self, teams: list[SheetRow], bowlers: list[SheetRow]) -> None:
        with_roster = {row.team for row in self.sheet.bowlers + bowlers}
        have_bowled = [row for row in teams if row.figures.get("won") or row.figures.get("lost")]
        without = [row.name for row in have_bowled if row.team not in with_roster]
        if without:
            whose = "any team" if len(without) == len(teams) else listed(without)
            text = f"The sheet has no roster for {whose}. If a page is missing, send the whole sheet. Go on without?"
            options = {"without": "Yes, I will add those bowlers myself"}
            self.findings.ask(Question("sheet:rosters", text, options), self.sheet.name)


def _read_figure(key: str, text: str) -> Decimal:
    if key in POINT_KEYS:
        return fields.amount(0, 99_999)(text) or Decimal(0)
    most = {"entering_average": 300, "games": 9_999}.get(key, 9_999_999)
    return Decimal(fields.whole_number(0, most)(text) or 0)


def _add_figures(first: SheetRow, second: SheetRow) -> None:
    if first.figures.get("games") and second.figures.get("games") and not first.is_book_average:
        for key in ("average", "handicap"):  # they were for only some of the games
            first.figures.pop(key, None)
    elif not first.figures.get("games"):
        first.figures |= {key: second.figures[key] for key in ("average", "handicap") if key in second.figures}
        first.is_book_average = second.is_book_average
    for key, figure in second.figures.items():
        if key in ("pins", "games"):
            first.figures[key] = first.figures.get(key, Decimal(0)) + figure
        elif key in HIGH_KEYS:
            first.figures[key] = max(first.figures.get(key, figure), figure)
