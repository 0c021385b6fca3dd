"""Weeks, matches, snow and roll-offs."""

import datetime
from collections.abc import Mapping

from django import forms
from django.http import HttpRequest

from league.forms.office.base import (
    DayField,
    LaneField,
    LeagueForm,
    Section,
    TeamsField,
    WeekField,
    weeks_field,
)
from league.models import League, LeagueNight
from league.queries.clock import today
from league.queries.office.planning import first_lane, weeks_apart
from league.rules.facts import EXTRA_NIGHTS, PLAYOFF_NIGHTS, NightKind
from league.rules.schedule.planning import Pairing
from league.rules.schedule.roll_offs import RollOff, date_for_roll_off, roll_off_needed
from league.rules.settings import MAX_LANE
from league.rules.words import short_date
from league.services.office.schedule import WEEK, Snow

_KINDS = {NightKind.REGULAR.value: "Regular", NightKind.POSITION.value: "Position round"}


class DrawForm(LeagueForm):
    week = WeekField(help_text="Earlier weeks stay as they are.")
    lane = LaneField()


class AddWeeksForm(LeagueForm):
    weeks = weeks_field("Weeks to add", initial=1)
    first = DayField(label="First new night")
    kind = forms.ChoiceField(choices=_KINDS)


class WeekForm(LeagueForm):
    """A row for each pair of lanes, and a spare one."""

    date = DayField()
    kind = forms.ChoiceField(choices=_KINDS)
    cancelled = forms.BooleanField(label="Dropped: this week is not bowled", required=False)

    def __init__(self, request: HttpRequest, night: LeagueNight, pairings: Mapping[int, Pairing]) -> None:
        super().__init__(request, night.league, {"date": night.date, "kind": night.kind, "cancelled": night.cancelled})
        if night.kind in EXTRA_NIGHTS:
            self.fields["kind"] = forms.ChoiceField(choices={night.kind: night.kind_name}, disabled=True)
        paired = {team for pairing in pairings.values() for team in pairing}
        bowling = [team for team in self.season.teams.values() if team.bowls_in(night.week) or team.id in paired]
        teams = [("", "Bye"), *((team.id, f"{team.number}. {team.name}") for team in bowling)]
        lanes = sorted(pairings) or [first_lane(night.league)]
        while len(lanes) <= max(len(pairings), (len(bowling) - 1) // 2) and lanes[-1] + 2 < MAX_LANE:
            lanes.append(lanes[-1] + 2)
        self.rows, head = range(1, len(lanes) + 1), list(self.fields)
        for row, lane in enumerate(lanes, 1):
            self.fields[f"lane_{row}"] = LaneField(f"Match {row}: odd lane", initial=lane, required=False)
            for side, team in zip(("odd", "even"), pairings.get(lane, (None, None)), strict=True):
                self.fields[f"{side}_{row}"] = forms.TypedChoiceField(
                    label=f"On the {side} lane",
                    choices=teams,
                    coerce=int,
                    empty_value=None,
                    initial=team,
                    required=False,
                )
        about = "Type a team's number to choose it. A row of two byes is no match."
        self.sections = (Section("", head, "grid"), Section("Matches", list(self.fields)[len(head) :], "pairs", about))

    def clean(self) -> None:
        self.pairings: dict[int, Pairing] = {}
        for row in () if self.errors else self.rows:
            lane, odd, even = (self.cleaned_data[f"{part}_{row}"] for part in ("lane", "odd", "even"))
            if odd or even:
                if lane is None or lane in self.pairings:
                    self.add_error(f"lane_{row}", "This match needs a pair of lanes of its own.")
                self.pairings[lane] = (odd, even)


class SnowForm(LeagueForm):
    week = WeekField("The week that was lost")
    how = forms.TypedChoiceField(
        label="What happens to it",
        coerce=Snow,
        initial=Snow.PUSH.value,
        widget=forms.RadioSelect,
        choices={
            Snow.PUSH.value: "Push it back, with every later week. The season ends one night later.",
            Snow.MAKE_UP.value: "Make it up on another date. The other weeks stay.",
            Snow.DROP.value: "Drop it. The season is a week shorter.",
        },
    )
    date = DayField(
        required=False,
        help_text="The make-up's date. When pushing back, the new last night, if not the next usual one.",
    )

    def __init__(self, request: HttpRequest, league: League) -> None:
        super().__init__(request, league)
        self.offer_playoff_nights_too("week")
        coming = self.season.calendar.next
        if coming and self.season.nights[coming].kind != NightKind.ROLL_OFF:
            self.initial["week"] = coming


class MakeUpForm(LeagueForm):
    match = forms.TypedChoiceField(coerce=int)
    date = DayField(label="Make-up date", required=False, help_text="Leave it empty until the teams have agreed one.")
    postponed = forms.BooleanField(
        initial=True, required=False, help_text="It stays open when its night is closed. Uncheck to take that back."
    )

    def __init__(self, request: HttpRequest, league: League) -> None:
        super().__init__(request, league)
        season, choices = self.season, {}
        for week, results in season.by_week.items():
            still_open = [result.fact for result in results if not result.fact.final]
            if still_open and not season.calendar.is_carried_in(week):
                choices[f"Week {week}, {short_date(season.nights[week].date)}"] = [
                    (match.id, f"Week {week}: {season.title(match)}") for match in still_open
                ]
        self.fields["match"] = forms.TypedChoiceField(coerce=int, choices=choices)
        for match in (result.fact for result in season.matches):
            if str(match.id) == request.GET.get("match"):
                moved = match.date != season.nights[match.week].date
                self.initial.update(match=match.id, date=match.date if moved else None)
            elif match.week == season.calendar.in_hand and not match.final:
                self.initial.setdefault("match", match.id)


class RollOffForm(LeagueForm):
    teams = TeamsField(help_text="Two bowl a match for points. With more, the most pins with handicap win.")
    decides = forms.TypedChoiceField(label="For", coerce=int, empty_value=None, required=False)
    date = DayField(help_text="The day on which it is bowled. Averages and rosters are those of that day.")
    lane = LaneField()

    def __init__(self, request: HttpRequest, league: League) -> None:
        super().__init__(request, league, {"lane": first_lane(league)})
        self.initial["date"] = date_for_roll_off(self.season, today())
        segments = range(1, len(set(league.rules.segment_starts)) + 2)
        choices = [(str(n), f"First place in segment {n}") for n in segments if len(segments) > 1]
        self.fields["decides"].choices = [*choices, ("", "The title")]  # type: ignore[attr-defined]
        needed = roll_off_needed(self.season) or RollOff(None, [])
        self.initial.update(decides=needed.decides or "", teams=[team.id for team in needed.teams])


def after_the_last(league: League) -> datetime.date | None:
    last = league.nights.exclude(kind__in=PLAYOFF_NIGHTS).order_by("date").last()
    return last.date + weeks_apart(league) * WEEK if last else None
