"""The centre's idea of today."""

import datetime

from django.utils import timezone

DAY_STARTS = datetime.timedelta(hours=5)  # a league night that runs past midnight is still tonight


def today() -> datetime.date:
    return (timezone.localtime() - DAY_STARTS).date()
