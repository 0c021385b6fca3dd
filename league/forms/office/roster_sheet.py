"""The roster sheet: every team, captain and bowler of a league in one form."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django import forms
from django.core import signing
from django.http import HttpRequest

from league.forms.office.names import NamingForm
from league.forms.office.teams import LONGEST_DIVISION
from league.models import League
from league.models.people import CONTACT_DETAILS
from league.queries.office.roster_sheet import ShownRow, ShownTeam, sheet_teams, week_for_sheet
from league.rules.refusal import Refused
from league.services.office.roster_sheet import TypedRow, TypedTeam

COLUMNS = {
    "name": "Name",
    "average": "Entering average",
    "division": "Division",
    "member_id": "Member ID",
    "phone": "Phone",
    "email": "E-mail",
    "shares_phone": "Captains may call",
}
SPELLING, ANOTHER = "spelling", "another"


class RowFields(NamedTuple):
    label: str
    cells: list[forms.BoundField]
    questions: list[forms.BoundField]


class TeamFields(NamedTuple):
    number: int
    own: list[forms.BoundField]  # its name and division
    rows: list[RowFields]
    captain: forms.BoundField | None


class RosterSheetForm(NamingForm):
    """It carries what it first showed, so that saving writes only the cells that were changed."""

    shown = forms.CharField(widget=forms.HiddenInput)

    def __init__(self, request: HttpRequest, league: League) -> None:
        super().__init__(request, league)
        self.teams: list[ShownTeam]
        salt = f"roster sheet {league.pk}"
        if self.is_bound:
            try:
                self.week, self.teams = signing.loads(self.data.get("shown", ""), salt=salt)
            except signing.BadSignature:
                raise Refused("That sheet could not be read, so nothing was saved. Open it again.") from None
        else:
            self.week = self.initial["week"] if "week" in request.GET else week_for_sheet(self.season)
            self.teams = sheet_teams(league, self.season, self.week)
            self.initial["shown"] = signing.dumps([self.week, self.teams], salt=salt, compress=True)
        self.initial["week"] = self.week
        self._in_league = {entry.name.casefold() for entry in self.season.entries.values()}
        for team in self.teams:
            for key, row in _rows_of(team):
                self._add_row(team, key, row)
            if team["number"]:
                self._add_team(team)

    def _typed(self, name: str) -> str:
        return " ".join(self.data.get(name, "").split())

    def _add_row(self, team: ShownTeam, key: str, row: ShownRow) -> None:
        self.add_name(key, "Name")
        self.fields[f"average_{key}"].widget = forms.TextInput({"inputmode": "numeric"})
        self.fields[f"division_{key}"] = forms.CharField(max_length=LONGEST_DIVISION, required=False)
        self.fields[f"member_id_{key}"] = forms.CharField(max_length=40, required=False)
        self.fields[f"phone_{key}"] = forms.CharField(max_length=40, required=False, widget=forms.TelInput)
        self.fields[f"email_{key}"] = forms.EmailField(max_length=254, required=False)
        if not team["number"]:
            self.fields[f"shares_phone_{key}"] = forms.BooleanField(required=False)
        number = key.partition("_")[2]
        whose = f"Team {team['number']}, bowler {number}" if team["number"] else f"Substitute {number}"
        for column, label in COLUMNS.items():
            if field := self.fields.get(f"{column}_{key}"):
                field.label = label
                field.initial = row["cells"].get(column)
                field.widget.attrs |= {"aria-label": f"{whose}: {label}", "data-column": column, "autocomplete": "off"}
        self._ask_about_new_name(key, row)

    def _ask_about_new_name(self, key: str, row: ShownRow) -> None:
        """A name typed over another may mend its spelling, or be a new bowler. Only the secretary knows."""
        was, typed = str(row["cells"].get("name", "")), self._typed(f"name_{key}")
        if not was or not typed or typed.casefold() in self._in_league:
            return
        self.fields[f"same_{key}"] = forms.ChoiceField(
            label=f"{typed} was typed over {was}. Which is it?",
            widget=forms.RadioSelect,
            choices={SPELLING: f"The same bowler: spell the name {typed}", ANOTHER: f"Another bowler replaces {was}"},
            error_messages=dict.fromkeys(("required", "invalid_choice"), "Choose one, then go on."),
        )
        if self.data.get(f"same_{key}") != ANOTHER:
            self.fields.pop(f"who_{key}", None)
            self.fields.pop(f"share_{key}", None)

    def _add_team(self, team: ShownTeam) -> None:
        number = team["number"]
        self.fields[f"team_{number}"] = forms.CharField(label=f"Team {number}", initial=team["name"], max_length=100)
        self.fields[f"team_division_{number}"] = forms.CharField(
            label="Team’s division", initial=team["division"], max_length=LONGEST_DIVISION, required=False
        )
        choices = {"": ""}
        for index, (key, row) in enumerate(_rows_of(team), 1):
            name = self._typed(f"name_{key}") if self.is_bound else row["cells"].get("name")
            choices[str(index)] = str(name or f"Bowler {index}")
        self.fields[f"captain_{number}"] = forms.ChoiceField(
            label="Captain", choices=choices, initial=team["captain"], required=False
        )

    def clean(self) -> None:
        self._refuse_names_twice()
        for team in self.teams:
            for key, row in _rows_of(team):
                typed_beside = [self.cleaned_data.get(f"{column}_{key}") for column in COLUMNS]
                if not row["entry"] and not self._typed(f"name_{key}") and any(typed_beside):
                    self.add_error(f"name_{key}", "Type whose details these are.")
            captain = self.cleaned_data.get(f"captain_{team['number']}")
            if captain and captain != team["captain"] and not self._typed(f"name_{team['number']}_{captain}"):
                self.add_error(f"captain_{team['number']}", "That line has no name.")

    def _refuse_names_twice(self) -> None:
        """A substitute may be typed onto a team, and still be listed below."""
        seen: dict[str, str] = {}
        for team in self.teams:
            for key, row in _rows_of(team):
                name = self._typed(f"name_{key}")
                is_listed_substitute = not team["number"] and name == row["cells"].get("name")
                if name and name.casefold() in seen and not is_listed_substitute:
                    self.add_error(
                        f"name_{key}",
                        f"{name} is also under {seen[name.casefold()]}. Clear one of the two, "
                        "or for a namesake, add Jr., Sr. or an initial.",
                    )
                seen.setdefault(name.casefold(), self._typed(f"team_{team['number']}") or team["name"])

    def blocks(self) -> Iterator[TeamFields]:
        """The fields as the page lays them out."""
        for team in self.teams:
            rows = []
            for index, (key, row) in enumerate(_rows_of(team), 1):
                label = "Extra" if team["number"] and row["position"] is None else str(index)
                cells = self._bound(*(f"{column}_{key}" for column in COLUMNS))
                rows.append(RowFields(label, cells, self._bound(f"same_{key}", f"who_{key}", f"share_{key}")))
            number = team["number"]
            own = self._bound(f"team_{number}", f"team_division_{number}")
            yield TeamFields(number, own, rows, self[f"captain_{number}"] if number else None)

    def _bound(self, *names: str) -> list[forms.BoundField]:
        return [self[name] for name in names if name in self.fields]

    @property
    def typed(self) -> list[TypedTeam]:
        teams = []
        for team in self.teams:
            rows = [self._typed_row(key, row) for key, row in _rows_of(team)]
            number = team["number"]
            if not number:
                teams.append(TypedTeam(number, rows))
                continue
            name, division = self._typed(f"team_{number}"), self._typed(f"team_division_{number}")
            captain = self.cleaned_data[f"captain_{number}"]
            has_new_captain = captain != team["captain"] or (captain and not rows[int(captain) - 1].stays)
            teams.append(
                TypedTeam(
                    number,
                    rows,
                    name=name if name != team["name"] else None,
                    division=division if division != team["division"] else None,
                    captain=int(captain or 0) if has_new_captain else None,
                )
            )
        return teams

    def _typed_row(self, key: str, row: ShownRow) -> TypedRow:
        """Someone who takes over a line does not get the average and contact details that were left on it."""
        changed: dict[str, Any] = {}
        for column in COLUMNS:
            name = f"{column}_{key}"
            if name in self.fields and self.fields[name].has_changed(row["cells"].get(column), self[name].data):
                changed[column] = self.cleaned_data[name]
        contact = {column: changed.pop(column) for column in CONTACT_DETAILS if column in changed}
        if "average" in changed:
            changed["entering_average"] = changed.pop("average")

        was, typed = str(row["cells"].get("name", "")), self._typed(f"name_{key}")
        is_respelled = self.cleaned_data.get(f"same_{key}") == SPELLING
        if was.casefold() == typed.casefold() or is_respelled:
            return TypedRow(row["position"], row["entry"], None, None, changed, contact)

        named = self.named(key)
        if named is None:
            return TypedRow(row["position"], None, row["entry"], None, {}, {})
        named = named._replace(entering_average=changed.get("entering_average"))
        fields = {column: changed[column] for column in ("division", "shares_phone") if changed.get(column)}
        contact = {column: value for column, value in contact.items() if value}
        return TypedRow(row["position"], None, row["entry"], named, fields, contact)


def _rows_of(team: ShownTeam) -> Iterator[tuple[str, ShownRow]]:
    """Each with the key that its fields' names end in."""
    for index, row in enumerate(team["rows"], 1):
        yield f"{team['number']}_{index}", row
