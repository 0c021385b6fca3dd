"""Offering the people already known wherever a name is typed. static/house/known.js draws the list."""

from django.urls import reverse

from league.models import League


def known_attrs(league: League, who_field: str, average_field: str = "") -> dict[str, str]:
    """For a name's input. Choosing someone sends their id as `who_field`, and shows their average in the other."""
    return {
        "data-known": reverse("known-people", args=[league.slug]),
        "data-who": who_field,
        "data-average": average_field,
    }
