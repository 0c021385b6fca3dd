"""The one page for figures that a league moved in without."""

from collections import defaultdict
from decimal import Decimal
from typing import Any, NamedTuple

from django import forms
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.text import capfirst

from league.exchange.reading.fields import number_in
from league.forms.office.base import LeagueForm
from league.models import League
from league.rules.facts import HIGHS, EntryFact, TeamFact
from league.rules.season.carried_in import ALL_EARLIER, EarlierPoints, Figures, MoveRuling, how_many, weeks_in_words
from league.rules.season.gaps import gaps, name_of
from league.rules.season.standings import segment_name, standings
from league.rules.words import count, plain
from league.services.office.carrying_in import TypedFigures

MOST_POINTS = 9_999
MOST_HANDICAP = 200  # a game

_HIGH_LABELS = {
    "scratch_game": "High game",
    "scratch_series": "High series",
    "handicap_game": "Hdcp game",
    "handicap_series": "Hdcp series",
}
_PINS_LABELS = {"handicap_pins": "Pins + hdcp", "scratch_pins": "Scratch pins"}


class FigureField(forms.Field):
    """A figure as a sheet prints it: 12,345, or for points, 32½."""

    def __init__(self, most: int, *, is_points: bool = False) -> None:
        widget = forms.TextInput({"inputmode": "decimal" if is_points else "numeric", "autocomplete": "off"})
        super().__init__(required=False, widget=widget)
        self.most, self.is_points = most, is_points

    def to_python(self, value: str | None) -> Decimal | int | None:
        text = (value or "").strip()
        if not text:
            return None
        number = number_in(text, thousands=not self.is_points)
        if number is None or not 0 <= number <= self.most or number * (100 if self.is_points else 1) % 1:
            raise ValidationError(f"From 0 to {self.most:,}.")
        return number if self.is_points else int(number)


class FigureRow(NamedTuple):
    group: str
    name: str
    cells: list[forms.BoundField | str]  # a field, or a figure that is known


class FigureTable(NamedTuple):
    noun: str
    labels: list[str]
    rows: list[FigureRow]


class RulingRow(NamedTuple):
    name: str
    lacking: str
    field: forms.BoundField


class _Wanted(NamedTuple):
    """One column: a field of Team or Entry, and who has none."""

    key: str
    label: str
    whose: set[int]
    most: int
    is_points: bool = False


class CarriedFiguresForm(LeagueForm):
    """A field for each missing figure, and for each kind of figure a ruling. What is left empty stays unknown."""

    def __init__(self, request: HttpRequest, league: League) -> None:
        super().__init__(request, league)
        self.carried = self.season.carried_in
        self.gaps = gaps(self.season)
        self._shown = [each for each in Figures if each in league.move_rulings or each in self._awaited]
        self._team_columns = self._columns_for_teams()
        self._bowler_columns = self._columns_for_bowlers()
        self.tables = [table for table in (self._teams_table(), self._bowlers_table()) if table.labels and table.rows]
        self.winners = self._add_winners()
        self.rulings = [self._add_ruling(figures) for figures in self._shown]

    @property
    def _awaited(self) -> set[Figures]:
        return {gap.figures for gap in self.gaps}

    def _without(self, figures: Figures) -> set[int]:
        return {each.id for each in self.carried.without(figures)} if figures in self._shown else set()

    def _columns_for_teams(self) -> list[_Wanted]:
        carried, rules = self.carried, self.season.rules
        no_points = self._without(Figures.POINTS)
        columns = [
            _Wanted("carry_won", "Won", no_points, MOST_POINTS, is_points=True),
            _Wanted("carry_lost", "Lost", no_points, MOST_POINTS, is_points=True),
        ]
        for segment in carried.earlier_points_needed:  # these have no other page, so they stay here to be corrected
            when = segment_name(self.season, segment)
            if segment == ALL_EARLIER:
                when = weeks_in_words(1, carried.first_week_of(carried.segment) - 1).capitalize()
            for outcome in ("won", "lost"):
                everyone = {team.id for team in carried.teams}
                columns.append(_Wanted(f"{outcome}_{segment}", f"{when}, {outcome}", everyone, MOST_POINTS, True))
        for pins in carried.pins_needed:
            columns.append(_Wanted(f"carry_{pins}", _PINS_LABELS[pins], self._without(Figures.TEAM_PINS), 9_999_999))
        columns += self._high_columns("teams", rules.team_size)
        return [column for column in columns if column.whose]

    def _columns_for_bowlers(self) -> list[_Wanted]:
        most_games = 2 * self.season.rules.games_per_night * self.carried.week  # they may have bowled as a substitute
        columns = [
            _Wanted("carry_pins", "Pins", self._without(Figures.GAMES), 300 * most_games),
            _Wanted("carry_games", "Games", self._without(Figures.GAMES), most_games),
            _Wanted("entering_average", "Entering average", self._without(Figures.ENTERING_AVERAGES), 300),
            *self._high_columns("bowlers", 1),
        ]
        return [column for column in columns if column.whose]

    def _high_columns(self, whose: str, bowlers: int) -> list[_Wanted]:
        columns = []
        for name in HIGHS:
            most = bowlers * (300 + MOST_HANDICAP if name.startswith("handicap") else 300)
            if name.endswith("series"):
                most *= self.season.rules.games_per_night
            columns.append(_Wanted(f"high_{name}", _HIGH_LABELS[name], self._without(Figures.high(whose, name)), most))
        return columns

    def _teams_table(self) -> FigureTable:
        rows = [self._row("team", team, team.division, self._team_columns) for team in self.carried.teams]
        rows.sort(key=lambda row: row.group)
        return FigureTable("Team", [column.label for column in self._team_columns], rows)

    def _bowlers_table(self) -> FigureTable:
        season = self.season
        teams = {place.entry_id: season.teams[place.team_id] for place in season.facts.places}
        wanted = {pk for column in self._bowler_columns for pk in column.whose}
        in_order = [pk for team in season.teams.values() for pk in teams if teams[pk] is team]
        rows = []
        for pk in [*in_order, *(pk for pk in season.entries if pk not in teams)]:
            if pk in wanted:
                group = teams[pk].name if pk in teams else "Substitutes"
                rows.append(self._row("bowler", season.entries[pk], group, self._bowler_columns))
        return FigureTable("Bowler", [column.label for column in self._bowler_columns], rows)

    def _row(self, noun: str, who: TeamFact | EntryFact, group: str, columns: list[_Wanted]) -> FigureRow:
        cells: list[forms.BoundField | str] = []
        for column in columns:
            known = self._known(who, column.key)
            if who.id not in column.whose:
                cells.append(known)
                continue
            name = f"{noun}-{who.id}-{column.key}"
            self.fields[name] = FigureField(column.most, is_points=column.is_points)
            self.fields[name].widget.attrs["aria-label"] = f"{who.name}: {column.label.lower()}"
            self.initial[name] = known
            cells.append(self[name])
        return FigureRow(group, who.name, cells)

    def _known(self, who: TeamFact | EntryFact, key: str) -> str:
        first, _, rest = key.partition("_")
        if isinstance(who, TeamFact) and rest.isdigit():
            points = self.carried.earlier_points(who, int(rest))
            figure = getattr(points, first) if points else None
        elif first == "high":
            figure = who.carry_highs.get(rest)
        else:
            figure = getattr(who, key) or None
        return "" if figure is None else plain(figure)

    def _add_winners(self) -> list[forms.BoundField]:
        """One for each division of each segment that was over by the move."""
        season, carried, found = self.season, self.carried, []
        for segment in range(1, season.rules.segment_of(carried.week + 1)):
            for number, (division, table) in enumerate(standings(season, segment=segment).divisions.items()):
                teams = [team for team in carried.teams if team.division == division]
                named = next((team for team in teams if segment in team.segments_won), None)
                blank = "Not known yet"
                if table.leader and not named and not table.roll_off_needed:
                    blank = f"{table.leader.name}, on points"
                label = f"Who won the {segment_name(season, segment)}{f' in {division}' if division else ''}?"
                choices = [("", blank), *((team.id, team.name) for team in teams)]
                name = f"winner-{segment}-{number}"
                self.fields[name] = forms.TypedChoiceField(
                    label=label, choices=choices, coerce=int, empty_value=None, required=False
                )
                self.initial[name] = named and named.id
                found.append(self[name])
        return found

    def _add_ruling(self, figures: Figures) -> RulingRow:
        carried = self.carried
        choices = {"": "Wait until it is typed"}
        if figures in (Figures.EARLIER_POINTS, Figures.WINNERS):
            choices[MoveRuling.FROM_THE_MOVE] = f"Count from week {carried.first_week_of(carried.segment)}"
        else:
            choices[MoveRuling.FROM_THE_MOVE] = f"Count from week {carried.week + 1}"
        if figures is Figures.TEAM_PINS:
            choices = {"": choices[""], MoveRuling.COMPLETE: "Do without them"}
        elif figures in (Figures.POINTS, Figures.GAMES, Figures.ENTERING_AVERAGES):
            choices[MoveRuling.COMPLETE] = "Those left empty have none"
        elif figures not in (Figures.EARLIER_POINTS, Figures.WINNERS):
            choices[MoveRuling.COMPLETE] = "The best are typed, and the rest were lower"
        name = name_of(self.season, figures)
        without = next((gap.lacking for gap in self.gaps if gap.figures is figures), carried.without(figures))
        key = f"ruling-{figures}"
        self.fields[key] = forms.ChoiceField(
            label=name, choices={str(k): v for k, v in choices.items()}, required=False
        )
        self.initial[key] = self.league.move_rulings.get(figures, "")
        return RulingRow(name, how_many(without), self[key])

    def _sent(self, noun: str) -> dict[int, dict[str, Any]]:
        """The figures that were typed, by id and key."""
        typed: dict[int, dict[str, Any]] = defaultdict(dict)
        for name, value in self.cleaned_data.items():
            if name.startswith(f"{noun}-") and value is not None:
                _, pk, key = name.split("-")
                typed[int(pk)][key] = value
        return typed

    def clean(self) -> None:
        if not self.errors:
            self._check_pairs()
            self._check_against_sums()
        for name in list(self.errors)[:1]:  # it may be a long way down the page
            self.fields[name].widget.attrs["autofocus"] = True

    def _check_pairs(self) -> None:
        for pk, fields in self._sent("bowler").items():
            pins, games = fields.get("carry_pins"), fields.get("carry_games")
            if pins and games is None:
                self.add_error(f"bowler-{pk}-carry_games", "Type the games too.")
            elif games and not pins:
                self.add_error(f"bowler-{pk}-carry_pins", "Type the pins too.")
            elif pins and pins > 300 * (games or 0):
                self.add_error(f"bowler-{pk}-carry_pins", f"Too many for {count(games or 0, 'game')}.")
        for pk, fields in self._sent("team").items():
            for segment in self.carried.earlier_points_needed:
                if f"lost_{segment}" in fields and f"won_{segment}" not in fields:
                    self.add_error(f"team-{pk}-won_{segment}", "Type the points won too.")
            if ("carry_won" in fields) != ("carry_lost" in fields):
                missing = "lost" if "carry_won" in fields else "won"
                self.add_error(f"team-{pk}-carry_{missing}", f"Type the points {missing} too.")

    def _check_against_sums(self) -> None:
        """A segment that is left empty gets the rest of the team's earlier points, so there must be some left."""
        for pk, fields in self._sent("team").items():
            whole = self.season.teams[pk].earlier_points.get(str(ALL_EARLIER))
            keys = [f"won_{segment}" for segment in self.carried.earlier_points_needed]
            typed = [key for key in keys if key in fields]
            if whole and typed != keys and sum(fields[key] for key in typed) > Decimal(whole[0]):
                self.add_error(f"team-{pk}-{typed[0]}", f"The earlier weeks have only {whole[0]} in all.")

    @property
    def summary(self) -> str:
        """What was changed, in words, for the preview."""
        changed = [
            name for name in self.fields if self._text(self.cleaned_data[name]) != self._text(self.initial[name])
        ]
        figures = [name for name in changed if name.startswith(("team-", "bowler-"))]
        said = [f"{count(len(figures), 'figure')} typed."] if figures else []
        for name in changed:
            field = self.fields[name]
            if isinstance(field, forms.ChoiceField):
                chosen = next(
                    label for value, label in field.widget.choices if value == (self.cleaned_data[name] or "")
                )
                said.append(f"{capfirst(field.label)}{'' if name.startswith('winner') else ':'} {chosen}.")
        return " ".join(said)

    @staticmethod
    def _text(value: Decimal | int | str | None) -> str:
        return plain(value) if isinstance(value, Decimal | int) else value or ""

    @property
    def typed(self) -> TypedFigures:
        teams = self._sent("team")
        winners = [(int(field.name.split("-")[1]), self.cleaned_data[field.name]) for field in self.winners]
        for team in self.carried.teams:
            fields = teams[team.id]
            sent = {}
            for segment in self.carried.earlier_points_needed:
                won, lost = fields.pop(f"won_{segment}", None), fields.pop(f"lost_{segment}", None)
                sent[segment] = None if won is None else EarlierPoints(won, lost)
            fields["earlier_points"] = self._points_to_store(team, sent)
            fields["segments_won"] = [segment for segment, winner in winners if winner == team.id]
        rulings = {str(each): self.cleaned_data[f"ruling-{each}"] for each in self._shown}
        return TypedFigures(teams, self._sent("bowler"), {key: ruling for key, ruling in rulings.items() if ruling})

    def _points_to_store(self, team: TeamFact, sent: dict[int, EarlierPoints | None]) -> dict[str, Any]:
        """A team's earlier points. A sum that the files gave is kept until every segment in it is typed."""
        if all(points == self.carried.earlier_points(team, segment) for segment, points in sent.items()):
            return dict(team.earlier_points)
        stored: dict[str, Any] = {}
        for segment, points in sent.items():
            if points:
                stored[str(segment)] = [plain(points.won), None if points.lost is None else plain(points.lost)]
        if len(sent) > 1 and None in sent.values() and str(ALL_EARLIER) in team.earlier_points:
            stored[str(ALL_EARLIER)] = team.earlier_points[str(ALL_EARLIER)]
        return stored
