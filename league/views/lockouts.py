"""Limits on wrong passwords. Guesses from outside are counted apart from those on the center's own network."""

from ipaddress import IPv4Address, IPv6Address, IPv6Network
from typing import Any

from axes.handlers.database import AxesDatabaseHandler
from axes.helpers import get_client_username
from axes.models import AccessAttempt
from django.conf import settings
from django.db.models import QuerySet, Sum
from django.http import HttpRequest
from django.utils import timezone

from league.views.network import came_through_proxy, visitor_address

MOST_FROM_AN_ADDRESS = 30  # whatever the names
MOST_FROM_OUTSIDE = 100  # for one name, whatever the addresses: a careless proxy lets a visitor invent those

# An outside address is counted under a stand-in from this unused range, so it can never be one of the center's.
_OUTSIDE = IPv6Network("100:100::/32")
_OUTSIDE_START = "100:100:"


def counted_address(request: HttpRequest) -> str:
    """The address under which a request's wrong passwords are counted."""
    address = visitor_address(request)
    if not (came_through_proxy(request) or address.is_global):
        return str(address)
    # One home has a whole network of IPv6 addresses, named by their first 64 bits.
    number = int(address) if isinstance(address, IPv4Address) else int(address) >> 64
    return str(IPv6Address(int(_OUTSIDE.network_address) + number))


class Lockouts(AxesDatabaseHandler):
    """axes counts by name and address. This adds the two wider limits."""

    def is_locked(self, request: HttpRequest, credentials: dict[str, Any] | None = None) -> bool:
        if super().is_locked(request, credentials):
            return True
        address = counted_address(request)
        recent = AccessAttempt.objects.filter(attempt_time__gte=timezone.now() - settings.AXES_COOLOFF_TIME)
        if _failures(recent.filter(ip_address=address)) >= MOST_FROM_AN_ADDRESS:
            return True
        if not address.startswith(_OUTSIDE_START):
            return False
        name = get_client_username(request, credentials)
        return _failures(recent.filter(username=name, ip_address__startswith=_OUTSIDE_START)) >= MOST_FROM_OUTSIDE


def _failures(attempts: QuerySet[Any]) -> int:
    return attempts.aggregate(total=Sum("failures_since_start"))["total"] or 0
