"""The entry screen, at the desk and on a phone."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from league.forms.desk.entry import batch_of
from league.queries.house import sheet_topics
from league.queries.lineups import Lineups, match_numbered
from league.queries.sheets import MatchView
from league.rules.refusal import Refused
from league.services.keys import send_keys
from league.views.access import actor_of
from league.views.desk.seats import Seat, scored_matches, seated
from league.views.desk.sheets import render_sheet
from league.views.feeds import Fragment, feed, link_grant, stream_url, user_grant


def _sheet(view: MatchView, base: str, phone: bool) -> str:
    return render_sheet("desk/sheet.jinja", view=view, base=base, phone=phone)


@feed()
def entry_sheet(match_id: int, base: str, phone: bool) -> Fragment:
    match = match_numbered(match_id)
    return Fragment(_sheet(MatchView(Lineups(match)), base, phone), sheet_topics(match))


@require_safe
@never_cache
@ensure_csrf_cookie
def _screen(request: HttpRequest, seat: Seat) -> HttpResponse:
    view = MatchView(Lineups(seat.match))
    grant = link_grant(seat.match) if seat.phone else user_grant(request, view.league)
    stream = stream_url(entry_sheet, seat.match.pk, seat.base, seat.phone, grant=grant)
    context = {"view": view, "base": seat.base, "phone": seat.phone, "stream": stream}
    return render(request, "desk/entry.html", context | {"sheet": _sheet(view, seat.base, seat.phone)})


screen = seated(_screen)


@login_required
def screen_by_lane(request: HttpRequest, slug: str, week: int, lane: int) -> HttpResponse:
    actor = actor_of(request)
    match = get_object_or_404(scored_matches(actor), night__league__slug=slug, night__week=week, lane=lane)
    return _screen(request, Seat(actor, match))


@seated
@require_POST
def keys(request: HttpRequest, seat: Seat) -> HttpResponse:
    try:
        sender, lineups = send_keys(seat.actor, seat.match, batch_of(request.POST))
    except Refused as refusal:
        return JsonResponse({"refusal": str(refusal)}, status=400)
    answer = {"last": sender.last, "round": sender.round, "side": sender.side, "refusal": sender.refusal}
    return JsonResponse(answer | {"html": _sheet(MatchView(lineups), seat.base, seat.phone)})
