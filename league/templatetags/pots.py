"""Brackets and pots on pages that are about something else. A league without them shows nothing, and runs no query."""

from typing import Any

from django import template

from league.models import League
from league.queries.pots import nights
from league.queries.pots.public import current_night

register = template.Library()
register.filter(nights.shows_pots)


@register.inclusion_tag("pots/card.html")
def pots_card(league: League, entry_id: int) -> dict[str, Any]:
    """Where a bowler stands in the latest night's pots, leading to their live page."""
    night = current_night(league)
    if night is None or entry_id not in night.entrants:
        return {}
    return {"week": night.week, "address": night.link(entry_id).url, "pots": night.of_bowler(entry_id)}
