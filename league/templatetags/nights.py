"""A night's day, for the desk's pages."""

import datetime

from django import template

from league.models import LeagueNight
from league.queries.desk.night_days import days_of

register = template.Library()


@register.filter
def day(night: LeagueNight) -> datetime.date | None:
    """None while all its matches are postponed with no date."""
    return days_of([night])[night]
