"""The centre's idea of today."""

import datetime

from django.utils import timezone

from league.rules.facts import DAY_STARTS


def today() -> datetime.date:
    return (timezone.localtime() - DAY_STARTS).date()
