"""Teams: their rosters, their comings and goings, and their points."""

from collections import Counter
from decimal import Decimal

from django import forms
from django.forms.models import fields_for_model, model_to_dict
from django.http import HttpRequest

from league.forms.office.base import LeagueForm, LinesField, OfficeForm, Section, TeamField, WeekField
from league.forms.office.names import NamingForm
from league.models import Entry, League, Team
from league.rules.facts import HIGHS
from league.services.office.members import Named

LONGEST_DIVISION = 40


class AddTeamsForm(LeagueForm):
    names = LinesField(3, label="Team names", help_text="One to a line. They take the next free numbers.")
    week = WeekField("First week")

    def __init__(self, request: HttpRequest, league: League) -> None:
        super().__init__(request, league)
        if any(self.season.divisions):
            sizes = Counter(team.division for team in self.season.teams.values())
            smallest = min(filter(None, sizes), key=sizes.__getitem__)
            choices = {name: name or "None" for name in self.season.divisions}
            self.fields["division"] = forms.ChoiceField(choices=choices, initial=smallest, required=False)


class DivisionsForm(LeagueForm):
    week = WeekField(
        "Draw the schedule again from",
        empty_label="Keep the schedule as it is",
        required=False,
        help_text="A new draw keeps most matches within a division.",
    )

    def __init__(self, request: HttpRequest, league: League) -> None:
        super().__init__(request, league)
        self.offer_weeks("week", self.season.weeks)
        if self.season.calendar.latest:
            self.initial["week"] = ""
        self.known_names = list(filter(None, self.season.divisions))
        self.numbers = {f"division_{team.number}": team.number for team in self.season.teams.values()}
        for team in self.season.teams.values():
            self.fields[f"division_{team.number}"] = forms.CharField(
                label=f"{team.number}. {team.name}",
                initial=team.division,
                required=False,
                max_length=LONGEST_DIVISION,
                widget=forms.TextInput({"list": "known-names"}),
            )
        self.sections = (Section("", list(self.numbers), "grid"), Section("The schedule", ("week",), "twos"))

    @property
    def divisions(self) -> dict[int, str]:
        """By team number. “east” and “East” are one division, spelt as most of its teams have it."""
        typed = {number: " ".join(self.cleaned_data[name].split()) for name, number in self.numbers.items()}
        spellings: dict[str, str] = {}
        for name, _ in Counter(typed.values()).most_common():
            spellings.setdefault(name.casefold(), name)
        return {number: spellings[name.casefold()] for number, name in typed.items()}


class RosterForm(NamingForm):
    week = WeekField()
    about = (
        "An empty name is a vacancy. An empty entering average keeps the one on file. "
        "To fix a spelling, use the bowler's own Details."
    )

    def __init__(self, request: HttpRequest, team: Team, *, empty: bool = False) -> None:
        super().__init__(request, team.league)
        self.team = team
        self.initial["week"] = week = max(self.initial["week"], team.first_week)
        self.shown = {} if empty else self._names_in(week)
        self.is_replacing = empty
        head, lineup = list(self.fields), []
        for position in team.league.rules.positions:
            lineup += self.add_name(position, f"Bowler {position}", self.shown.get(position, ""))
            self._ask_if_on_another_team(position)
        self.sections = (Section("", head, "grid"), Section("Lineup", lineup, "names", self.about))

    def _names_in(self, week: int) -> dict[int | None, str]:
        roster = self.season.members(self.team.pk, week)
        return {place.position: self.season.entries[place.entry_id].name for place in roster}

    def _ask_if_on_another_team(self, position: int) -> None:
        """The same name may be a namesake, and saving it would take the first bowler off their team."""
        typed = " ".join(self.data.get(f"name_{position}", "").split()).casefold()
        if not typed or typed == self.shown.get(position, "").casefold():
            return
        weeks = {str(week): week for week in self.season.nights}
        week = weeks.get(self.data.get("week", ""), self.initial["week"])
        for place in self.season.facts.places:
            entry = self.season.entries[place.entry_id]
            if entry.name.casefold() == typed and place.team_id != self.team.pk and (place.last_week or week) >= week:
                other = self.season.teams[place.team_id].name
                hint = "For a namesake, add Jr., Sr. or an initial to the name."
                self.fields[f"who_{position}"] = forms.ChoiceField(
                    label=f"{entry.name} is on {other}. Is this the same person?",
                    widget=forms.RadioSelect,
                    choices={str(entry.bowler_id): f"Yes: they leave {other} for {self.team}"},
                    error_messages=dict.fromkeys(("required", "invalid_choice"), f"Say yes to move them. {hint}"),
                )

    def _is_as_shown(self, position: int) -> bool:
        shown = self.shown.get(position)
        return self.named(position) == (Named(shown) if shown else None)

    @property
    def _changes_only_the_week(self) -> bool:
        is_untouched = all(map(self._is_as_shown, self.league.rules.positions))
        return is_untouched and not self.is_replacing and self.cleaned_data["week"] != self.initial["week"]

    def clean(self) -> None:
        if self.errors or not self._changes_only_the_week:
            return
        week = self.cleaned_data["week"]
        chosen = self._names_in(week)
        if all(chosen.get(position) == self.shown.get(position) for position in self.league.rules.positions):
            self.add_error(
                "week",
                f"This is already the lineup in week {week}, so nothing would change. To start a bowler later, "
                "first put back whoever bowls until then.",
            )

    @property
    def lineup(self) -> list[Named | None]:
        """With only the week changed, the lineup that was shown holds from that week.

        Otherwise a name left as it was shown means no change, even if another week is chosen.
        """
        lineup = {position: self.named(position) for position in self.league.rules.positions}
        if not (self.is_replacing or self._changes_only_the_week):
            chosen = self._names_in(self.cleaned_data["week"])
            for position in filter(self._is_as_shown, self.league.rules.positions):
                lineup[position] = Named(chosen[position]) if position in chosen else None
        return list(lineup.values())


class ReplaceTeamForm(RosterForm):
    name = forms.CharField(label="The new team's name", max_length=100)
    field_order = ("name", "week")


class WithdrawForm(LeagueForm):
    week = WeekField("First week that it misses")
    redraw = forms.TypedChoiceField(
        label="The rest of the schedule",
        coerce=lambda choice: choice == "redraw",
        initial="bye",
        widget=forms.RadioSelect,
        choices={
            "bye": "Its opponents get a bye. Nobody's lanes change.",
            "redraw": "Draw it again for the teams that are left, which can get rid of a bye.",
        },
    )


class AdjustmentForm(LeagueForm):
    team = TeamField(empty_label="Choose")
    week = WeekField("Week")
    won = forms.DecimalField(
        label="Add to points won",
        initial=0,
        min_value=-999,
        max_value=999,
        decimal_places=2,
        help_text="-2 takes two away.",
    )
    lost = forms.DecimalField(
        label="Add to points lost",
        initial=0,
        min_value=-999,
        max_value=999,
        decimal_places=2,
        help_text="Such as 2, or 0.5.",
    )
    reason = forms.CharField(max_length=200, help_text="Shown to the public, such as “Board ruling: unpaid fees”.")
    sections = (Section("", ("team", "week", "won", "lost"), "twos"), Section("", ("reason",)))

    def clean(self) -> None:
        for name in ("won", "lost"):
            if self.cleaned_data.get(name, 0) % Decimal("0.25"):
                self.add_error(name, "Points come in wholes, halves and quarters.")


class DetailsForm(OfficeForm):
    """A team's or a bowler's own fields, with what a mid-season start carried in folded away."""

    def __init__(self, request: HttpRequest, row: Team | Entry, own: list[str]) -> None:
        carried = [field.name for field in row._meta.fields if field.name.startswith("carry_")]
        carried += [f"high_{name}" for name in HIGHS]
        super().__init__(request, model_to_dict(row, own + carried))
        self.fields |= fields_for_model(type(row), own + carried)
        about = "For a league that came here in mid-season: the figures on its last standing sheet."
        self.sections = (Section("", own, "grid"), Section("Carried in", carried, "grid", about, folded=True))
