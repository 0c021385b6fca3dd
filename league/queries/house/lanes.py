"""The week's lanes, from every league's schedule."""

import datetime
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from django.db.models import Q
from django.db.models.functions import Coalesce

from league.models import League, LeagueNight, Match
from league.queries import centre
from league.queries.office.planning import first_lane, teams_in
from league.rules.facts import NightKind
from league.rules.house.lanes import Booking, Shift, pairs_shown, shifts, time_on_the_lanes

WEEK = datetime.timedelta(weeks=1)


class Day(NamedTuple):
    date: datetime.date
    shifts: list[Shift]


class WeekOfLanes:
    """Seven days, from the one given."""

    def __init__(self, first_day: datetime.date) -> None:
        dates = [first_day + datetime.timedelta(days=number) for number in range(7)]
        self.first_day, self.last_day = dates[0], dates[-1]
        self.earlier, self.later = first_day - WEEK, first_day + WEEK
        self.house_lanes = centre.current().lanes
        bookings = [*_matches(self.first_day, self.last_day), *_rounds_not_drawn(self.first_day, self.last_day)]
        self.pairs = pairs_shown(bookings, self.house_lanes)
        by_day = defaultdict(list)
        for booking in bookings:
            by_day[booking.start.date()].append(booking)
        self.days = [Day(date, shifts(by_day[date], self.pairs, self.house_lanes)) for date in dates]

    @property
    def problems(self) -> list[tuple[datetime.datetime, str]]:
        """Each clash, and each want of lanes that the house has not, with when it begins."""
        found: dict[tuple[datetime.date, str], datetime.datetime] = {}
        for day in self.days:
            for shift in day.shifts:
                for problem in shift.problems:
                    found.setdefault((day.date, problem), shift.start)
        return [(start, problem) for (_, problem), start in found.items()]


def _matches(first_day: datetime.date, last_day: datetime.date) -> Iterator[Booking]:
    """Each on its own day. A make-up has no time of its own, so it is shown at its league's."""
    days = (first_day, last_day)
    nights = LeagueNight.objects.filter(date__range=days)
    matches = Match.objects.filter(Q(date__range=days) | Q(date=None, night__in=nights), night__cancelled=False)
    matches = matches.exclude(postponed=True, date=None).exclude(odd_team=None, even_team=None)
    rows = list(matches.values_list("night__league", "night__week", Coalesce("date", "night__date"), "lane"))
    leagues = League.objects.in_bulk({league_id for league_id, _, _, _ in rows})
    rules = {pk: league.rules for pk, league in leagues.items()}
    for league_id, week, day, lane in rows:
        if league_id in leagues:
            yield _booking(leagues[league_id], day, lane, time_on_the_lanes(rules[league_id].for_week(week)))


def _rounds_not_drawn(first_day: datetime.date, last_day: datetime.date) -> Iterator[Booking]:
    """A position round is paired only when the week before is over, but its league will want its usual lanes."""
    nights = LeagueNight.objects.filter(date__range=(first_day, last_day), cancelled=False, matches=None)
    for night in nights.filter(kind=NightKind.POSITION).select_related("league"):
        league = night.league
        start, teams = first_lane(league), teams_in(league, night.week).count()
        for lane in range(start, start + teams, 2):
            yield _booking(league, night.date, lane, time_on_the_lanes(league.rules.for_week(night.week)))


def _booking(league: League, day: datetime.date, lane: int, length: datetime.timedelta) -> Booking:
    start = datetime.datetime.combine(day, league.start_time)
    return Booking(league.name, league.slug, lane, start, start + length)
