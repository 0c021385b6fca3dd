"""Setting up playoffs, drawing a round, and settling a tie."""

import datetime
from typing import Any

from django import forms
from django.http import HttpRequest

from league.forms.office.base import DayField, LaneField, LeagueForm, Section
from league.models import League
from league.queries.clock import today
from league.queries.office.planning import first_lane, weeks_apart
from league.queries.seasons import season_of
from league.rules.facts import NightKind
from league.rules.playoffs.entrants import LevelTeams
from league.rules.playoffs.knockout import FEWEST_FOR_THIRD_PLACE, Knockout, Round
from league.rules.playoffs.outcome import FEWEST_TEAMS, playoffs_of
from league.rules.playoffs.planning import WEEK, next_free_night, nights_needed, usual_field
from league.rules.playoffs.seeding import seeding_order
from league.rules.schedule.planning import weeks_between
from league.rules.words import ordinal
from league.services.office.playoff_rounds import as_before
from league.services.office.playoffs import PlayoffPlan

_SCRIPT = forms.Script("office/playoff-form.js", type="module")


def _others_field() -> forms.BooleanField:
    return forms.BooleanField(
        label="Give the teams that are out matches too", required=False, help_text="They count only in averages."
    )


def _third_place_field() -> forms.BooleanField:
    return forms.BooleanField(label="The losing semi-finalists bowl for third place", required=False)


def _place_field(label: str, teams: dict[int, str], **options: Any) -> forms.TypedChoiceField:
    """One of several that put teams in order."""
    widget = forms.Select({"data-order": True})
    return forms.TypedChoiceField(label=label, choices=teams, coerce=int, widget=widget, **options)


class SetUpForm(LeagueForm):
    """It has a seed for every team, and uses as many as go on."""

    teams = forms.TypedChoiceField(label="Teams that go on", coerce=int)
    kind = forms.ChoiceField(
        label="How they are decided",
        widget=forms.RadioSelect,
        choices={
            NightKind.KNOCKOUT.value: "Knockout, a round a night. The best seed meets the worst.",
            NightKind.TOTAL_PINS.value: "Total pins with handicap, in one night.",
        },
    )
    third_place = _third_place_field()
    first = DayField(label="First night")
    apart = forms.TypedChoiceField(label="Later rounds", coerce=int, choices={1: "Every week", 2: "Every other week"})
    lane = LaneField()
    others = _others_field()

    class Media:
        js = (_SCRIPT,)

    def __init__(self, request: HttpRequest, league: League) -> None:
        super().__init__(request, league, _as_set_up(league) or _as_offered(league))
        names = {row.team.number: row.team.name for row in seeding_order(self.season)}
        seeds = [number for number in self.initial.get("seeds", ()) if number in names]
        seeds += [number for number in names if number not in seeds]
        sizes = range(FEWEST_TEAMS, len(names) + 1)
        self.fields["teams"].choices = [(size, size) for size in sizes]  # type: ignore[attr-defined]
        for seed, number in enumerate(seeds, 1):
            self.fields[f"seed_{seed}"] = _place_field(f"Seed {seed}", names, initial=number, required=False)
        about = "From the standings, with division and segment winners first. Once confirmed, the seeds stand."
        self.sections = (
            Section("", ["teams", "kind", "third_place"], "grid"),
            Section("Seeds", [name for name in self.fields if name.startswith("seed_")], "twos", about),
            Section("Nights", ["first", "apart", "lane", "others"], "grid"),
        )

    def clean(self) -> None:
        for seed in range(1, self.cleaned_data.get("teams", 0) + 1):
            if self.cleaned_data.get(f"seed_{seed}") == "":
                self.add_error(f"seed_{seed}", "Choose a team.")

    @property
    def plan(self) -> PlayoffPlan:
        given = self.cleaned_data
        seeds = [given[f"seed_{seed}"] for seed in range(1, given["teams"] + 1)]
        dates = self._dates(nights_needed(given["kind"], len(seeds)))
        return PlayoffPlan(given["kind"], seeds, dates, given["lane"], given["third_place"], given["others"])

    def _dates(self, needed: int) -> list[datetime.date]:
        """Rounds that have their dates keep them, unless the form's dates were changed."""
        dates = [night.date for night in self.season.playoff_nights]
        if not dates or {"first", "apart"}.intersection(self.changed_data):
            dates = [self.cleaned_data["first"]]
        while len(dates) < needed:
            dates.append(dates[-1] + self.cleaned_data["apart"] * WEEK)
        return dates[:needed]


def _as_offered(league: League) -> dict[str, Any]:
    season = season_of(league)
    nights = season.playoff_nights  # they may have been set aside before there were seeds
    return {
        "teams": usual_field(season),
        "kind": nights[0].kind.value if nights else NightKind.KNOCKOUT.value,
        "first": nights[0].date if nights else next_free_night(season, today()),
        "apart": weeks_between(night.date for night in nights) if nights[1:] else weeks_apart(league),
        "lane": first_lane(league),
    }


def _as_set_up(league: League) -> dict[str, Any] | None:
    playoffs = playoffs_of(season_of(league))
    if playoffs is None:
        return None
    nights, (lane, others) = playoffs.season.playoff_nights, as_before(league, playoffs, 1)
    chosen = {"teams": len(playoffs.seeds), "seeds": nights[0].seeds, "third_place": nights[0].third_place}
    return _as_offered(league) | chosen | {"lane": lane, "others": others}


class RoundForm(LeagueForm):
    date = DayField()
    lane = LaneField()
    third_place = _third_place_field()
    others = _others_field()
    sections = (Section("", ["date", "lane", "third_place", "others"], "grid"),)

    def __init__(self, request: HttpRequest, league: League, knockout: Knockout, wanted: Round) -> None:
        season, (lane, others) = knockout.season, as_before(league, knockout, wanted.number)
        date = wanted.night.date if wanted.night else next_free_night(season, today())
        third_place = season.playoff_nights[0].third_place
        super().__init__(request, league, {"date": date, "lane": lane, "others": others, "third_place": third_place})
        if wanted is not knockout.rounds[-1] or len(knockout.seeds) < FEWEST_FOR_THIRD_PLACE:
            del self.fields["third_place"]


class TieForm(LeagueForm):
    """It offers no answer until one has been given: a title should not go to whoever is listed first."""

    class Media:
        js = (_SCRIPT,)

    def __init__(self, request: HttpRequest, league: League, tie: LevelTeams) -> None:
        super().__init__(request, league)
        self.teams = {team.number: team.name for team in tie.teams}
        if len(self.teams) == 2:
            self.fields["place_1"] = forms.TypedChoiceField(
                label="The winner", choices=self.teams, coerce=int, widget=forms.RadioSelect
            )
        else:
            choices: dict[Any, str] = {"": "Choose a team", **self.teams}
            for place in range(1, len(self.teams) + 1):
                self.fields[f"place_{place}"] = _place_field(f"{ordinal(place)} of them", choices)
        if tie.is_ordered:
            self.initial.update(zip(self.fields, self.teams, strict=False))

    def clean(self) -> None:
        if not self.errors and len(set(self.cleaned_data.values())) < len(self.fields):
            self.add_error(None, "Choose each team once.")

    @property
    def order(self) -> list[int]:
        chosen = list(self.cleaned_data.values())
        return chosen + [number for number in self.teams if number not in chosen]
