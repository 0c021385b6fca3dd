"""The day of each night, for the desk, which works out a whole season only when it must."""

import datetime
from collections.abc import Sequence

from django.db.models import Exists, F, OuterRef, QuerySet

from league.models import League, LeagueNight, Match
from league.queries.seasons import season_of
from league.rules.season.fixtures import Fixtures


def days_of(nights: Sequence[LeagueNight]) -> dict[LeagueNight, datetime.date | None]:
    """As the calendar gives them. It is asked only about a night that all its matches may have left."""
    matches = Match.objects.filter(night=OuterRef("pk"))
    staying = matches.filter(date=None, postponed=False, odd_team__isnull=False, even_team__isnull=False)
    staying = staying.exclude(series__date__gt=F("night__date"))
    emptied = LeagueNight.objects.filter(Exists(matches), ~Exists(staying), league__in={n.league_id for n in nights})
    emptied_ids = set(emptied.values_list("pk", flat=True))

    days: dict[LeagueNight, datetime.date | None] = {}
    for night in nights:
        if night.pk in emptied_ids:
            days[night] = Fixtures(season_of(night.league)).day_of_night(night.week)
        else:
            days[night] = night.date
    return days


def nights_by_league(leagues: QuerySet[League]) -> dict[League, list[tuple[LeagueNight, datetime.date | None]]]:
    """Each league's nights, each with its day."""
    leagues = leagues.prefetch_related("nights")
    days = days_of([night for league in leagues for night in league.nights.all()])
    found = {}
    for league in leagues:
        found[league] = [(night, days[night]) for night in league.nights.all()]
    return found
