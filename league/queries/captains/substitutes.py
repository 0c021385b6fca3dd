"""Whom a captain can ask to fill in."""

import datetime
from typing import NamedTuple

from django.db.models import F, Q

from league.models import League, Place
from league.rules.figures import Figure
from league.rules.season.results import Season


class FreeSubstitute(NamedTuple):
    name: str
    average: Figure | None
    phone: str  # only for those who are willing to be called


def free_substitutes(league: League, season: Season, week: int, day: datetime.date) -> list[FreeSubstitute]:
    """The league's bowlers who have no team and no other game on that day. Those who can be called come first."""
    busy = {place.entry_id for team in season.teams for place in season.roster(team, week)}
    for match in season.matches:
        busy.update(series.entry_id for series in match.fact.series if series.date == day and series.entry_id)
    entries = league.entries.exclude(pk__in=busy).exclude(bowler__in=_in_other_leagues(league, day))
    found = []
    for entry in entries.filter(pk__in=season.entries).select_related("bowler"):
        average = season.averages(week).going_in(season.entries[entry.pk], day)
        found.append(FreeSubstitute(entry.name, average, entry.contact["phone"] if entry.shares_phone else ""))
    return sorted(found, key=lambda each: (not each.phone, each.name.casefold()))


def _in_other_leagues(league: League, day: datetime.date) -> list[int]:
    """The people whose team in another league bowls here on that day, within two hours of this league's start."""
    week = F("team__league__nights__week")
    places = Place.objects.filter(
        Q(last_week=None) | Q(last_week__gte=week),
        team__league__nights__date=day,
        team__league__nights__cancelled=False,
        first_week__lte=week,
    )
    rows = places.exclude(team__league=league).values_list("entry__bowler", "team__league__start_time")
    return [person for person, start in rows if abs(_minutes(start) - _minutes(league.start_time)) < 120]


def _minutes(time: datetime.time) -> int:
    return time.hour * 60 + time.minute
