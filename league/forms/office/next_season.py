"""Starting a league's next season."""

import datetime
import re
from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.html import format_html

from league.forms.office.base import Section
from league.forms.office.leagues import DIVIDED, WHEN, SeasonForm
from league.models import League
from league.queries.clock import today
from league.queries.house.returning import final_rosters, final_substitutes, next_averages
from league.queries.office.planning import first_lane, weeks_apart
from league.queries.seasons import season_of
from league.rules.facts import EXTRA_NIGHTS, PLAYOFF_NIGHTS, NightKind
from league.rules.season.standings import segment_count
from league.services.office.leagues import Leaving, Plan, scheduled_weeks

THE_TEAM = "team"  # the box for a team itself, among those for its bowlers
_ABOUT_RETURNING = (
    "Uncheck anyone who is not. Their place is left vacant. A bowler who stays while the team goes is a substitute."
)


class NextSeasonForm(SeasonForm):
    def __init__(self, request: HttpRequest, last: League) -> None:
        nights = list(last.nights.exclude(kind__in=EXTRA_NIGHTS))
        season = season_of(last)
        weeks = scheduled_weeks(season)
        position_weeks = [weeks.index(night.week) + 1 for night in nights if night.kind == NightKind.POSITION]
        segments = segment_count(season)
        initial: dict[str, Any] = {
            "name": _a_year_on(last.name),
            "hidden": last.hidden,
            "youth": last.youth,
            "start_time": last.start_time,
            "first_lane": first_lane(last),
            "weeks_apart": weeks_apart(last),
            "position_weeks": ", ".join(map(str, position_weeks)),
            "segments": segments,
        }
        if nights:
            first = nights[0].date + datetime.timedelta(weeks=52)
            if initial["name"] == last.name:
                initial["name"] += f" {first.year}"
            initial |= {"weekday": first.weekday(), "first_date": first, "weeks": len(weeks)}
        super().__init__(request, initial)
        divided = self.fields["segments"]
        assert isinstance(divided, forms.ChoiceField)
        divided.choices = DIVIDED | {segments: DIVIDED.get(segments, f"{segments} parts")}
        self.playoff_nights = last.nights.filter(kind__in=PLAYOFF_NIGHTS).count()
        self.last_season = season
        self._offer_returning(last, initial.get("first_date") or today())
        self.sections = (
            Section("The league", ("name", "youth", "hidden")),
            WHEN,
            Section("Who is coming back", list(self._offered), "returning", _ABOUT_RETURNING),
        )

    def _offer_returning(self, last: League, first_night: datetime.date) -> None:
        """A list of boxes for each team and one for the substitutes, all ticked, each bowler with their average."""
        season = self.last_season
        averages = next_averages(self.actor, last, season, [first_night])
        self._offered: dict[str, tuple[int | None, list[int]]] = {}  # by field: its team, and its entries
        labels = {}
        for team, roster in final_rosters(season).items():
            labels[f"back_{team.number}"] = f"{team.number}. {team.name}"
            self._offered[f"back_{team.number}"] = team.id, [place.entry_id for place in roster]
        if substitutes := final_substitutes(season):
            labels["back_substitutes"] = "Substitutes"
            self._offered["back_substitutes"] = None, substitutes

        for name, (team_id, entry_ids) in self._offered.items():
            choices = {THE_TEAM: "The team is coming back"} if team_id else {}
            for pk in entry_ids:
                choices[str(pk)] = format_html(
                    "<span>{} <small>{}</small></span>", averages[pk].name, averages[pk].line
                )
            self.fields[name] = forms.MultipleChoiceField(
                label=labels[name],
                choices=choices,
                initial=list(choices),
                required=False,
                widget=forms.CheckboxSelectMultiple,
                error_messages={"invalid_choice": "This roster has just changed. Look it over, then go on."},
            )

    def clean(self) -> None:
        super().clean()
        teams = len([name for name in self._offered if THE_TEAM in self.cleaned_data.get(name, ())])
        if teams < 2 and not self.errors:
            self.add_error(None, "Check at least two teams that are coming back. New teams are added afterward.")
        self.query_lanes(teams)

    @property
    def leaving(self) -> Leaving:
        teams, entries = [], []
        for name, (team_id, entry_ids) in self._offered.items():
            ticked = self.cleaned_data[name]
            if team_id and THE_TEAM not in ticked:
                teams.append(team_id)
            entries += [pk for pk in entry_ids if str(pk) not in ticked]
        return Leaving(teams, entries)

    @property
    def plan(self) -> Plan:
        return super().plan._replace(playoff_nights=self.playoff_nights)


def _a_year_on(name: str) -> str:
    """Tuesday Mixed 2026-27 becomes Tuesday Mixed 2027-28."""

    def later(years: re.Match[str]) -> str:
        return re.sub(r"\d+", lambda year: str(int(year[0]) + 1).zfill(2)[-len(year[0]) :], years[0])

    return re.sub(r"\b(19|20)\d\d([-–/](\d\d){1,2})?\b", later, name)
