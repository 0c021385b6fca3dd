"""The dates in a season's books: which can be meant, and which a night's money has."""

import datetime
from collections.abc import Collection

from league.rules.facts import NightFact
from league.rules.season.fixtures import Fixtures
from league.rules.season.results import Season

_YEAR = datetime.timedelta(days=366)


def is_near_season(date: datetime.date, nights: Collection[datetime.date]) -> bool:
    """Deposits come before the first night and the banquet after the last, but not by more than a year."""
    return min(nights) - _YEAR <= date <= max(nights) + _YEAR


def nights_as_bowled(season: Season) -> dict[int, NightFact]:
    """By week: each night with the calendar's day for its date. One put off with no date agreed keeps its own."""
    fixtures = Fixtures(season)
    nights = {}
    for week, night in season.nights.items():
        nights[week] = night._replace(date=fixtures.day_of_night(week) or night.date)
    return nights
