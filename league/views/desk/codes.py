"""QR codes that let a phone score one match."""

from typing import Any, NamedTuple

import segno
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from league.models import Match
from league.queries.addresses import lanes_address
from league.queries.desk.lineups import lane_today, matches
from league.services.desk.match_day import issue_link, revoke_link
from league.views.access import actor_of
from league.views.desk.access import MatchAccess, phone_url, scored_night, with_match_access


@with_match_access
def match_code(request: HttpRequest, access: MatchAccess) -> HttpResponse:
    return _codes(request, [] if access.match.final else [access.match], back=access.match.desk_url)


@login_required
def night_codes(request: HttpRequest, slug: str, week: int) -> HttpResponse:
    night = scored_night(request, slug, week)
    return _codes(request, list(matches().filter(night=night, final=False).order_by("lane")), night=night)


class Card(NamedTuple):
    """One match's code, to print or to hold up."""

    match: Match
    lane: int  # where the match is today
    link: str
    image: str


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def _codes(request: HttpRequest, found: list[Match], **context: Any) -> HttpResponse:
    """A POST makes the codes that are missing, or revokes the one that it names."""
    if request.method == "POST":
        for match in found:
            if "revoke" not in request.POST:
                issue_link(actor_of(request), match)
            elif request.POST["revoke"] == str(match.pk):
                revoke_link(actor_of(request), match)
                messages.success(request, f"The code for lane {lane_today(match)} no longer works.")
        return redirect(request.path)
    address = lanes_address() or request.build_absolute_uri("/").rstrip("/")
    cards = [_card(match, address) for match in found if match.link_key]
    context |= {"cards": cards, "missing": len(found) - len(cards), "reachable": bool(lanes_address())}
    return render(request, "desk/codes.html", context)


def _card(match: Match, address: str) -> Card:
    link = address + phone_url(match)
    image = segno.make(link, error="m").svg_data_uri(light="#fff", omitsize=True)
    return Card(match, lane_today(match), link, image)
