"""The entry screen, at the desk and on a phone."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_http_methods, require_safe

from league.forms.desk.entry import batch_of
from league.queries.desk.entry_screen import sheet_data, shown_disputes
from league.queries.desk.late_balls import what_came_late
from league.queries.desk.sheets import MatchView
from league.rules.entry.ball_states import ball_states
from league.rules.refusal import Refused
from league.services.desk.keys import save_balls, settle_dispute
from league.views.access import actor_of
from league.views.desk.access import MatchAccess, cannot_save, result_url, scored_matches, with_match_access
from league.views.desk.late_balls import proof_for
from league.views.desk.live_view import live_view
from league.views.desk.sheets import render_sheet
from league.views.feeds import Fragment, feed, link_grant, stream_url, user_grant


def _sheet(view: MatchView, base: str, phone: bool, runs: bool, home: str) -> str:
    """`runs` is whether the viewer may correct a final match, and `home` is a captain's own page."""
    data = sheet_data(view.lineups) | {"result": result_url(view.match)}
    return render_sheet(
        "desk/sheet.jinja",
        view=view,
        base=base,
        phone=phone,
        runs=runs,
        home=home,
        data=data,
        disputes=shown_disputes(view.lineups),
        came_late=what_came_late(view.lineups),
    )


@feed()
def entry_sheet(match_id: int, base: str, phone: bool, runs: bool, home: str) -> Fragment:
    view = live_view(match_id)
    return Fragment(_sheet(view, base, phone, runs, home), view.topics)


@require_safe
@never_cache
@ensure_csrf_cookie
def _screen(request: HttpRequest, access: MatchAccess) -> HttpResponse:
    view, runs = live_view(access.match.pk), access.actor.runs(access.match.league)
    grant = link_grant(access.match, access.actor.link_key) if access.phone else user_grant(request, view.league)
    context = {
        "view": view,
        "base": access.base,
        "phone": access.phone,
        "runs": runs,
        "scorer": access.actor.name,
        "proof": proof_for(access.actor, access.match),
        "stream": stream_url(entry_sheet, access.match.pk, access.base, access.phone, runs, access.home, grant=grant),
        "sheet": _sheet(view, access.base, access.phone, runs, access.home),
        "states": ball_states(view.rules.scoring),
    }
    return render(request, "desk/entry.html", context)


screen = with_match_access(_screen)


@login_required
def screen_by_lane(request: HttpRequest, slug: str, week: int, lane: int) -> HttpResponse:
    actor = actor_of(request)
    match = get_object_or_404(scored_matches(actor), night__league__slug=slug, night__week=week, lane=lane)
    return _screen(request, MatchAccess(actor, match))


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def _keys(request: HttpRequest, access: MatchAccess) -> HttpResponse:
    """What the screen's script talks to. It posts balls or the choice in a dispute, and gets the sheet."""
    if request.method != "POST":
        runs = access.actor.runs(access.match.league)
        return JsonResponse({"html": _sheet(live_view(access.match.pk), access.base, access.phone, runs, access.home)})
    try:
        if access.match.final:
            return cannot_save(request, access.match)
        if "dispute" in request.POST:
            keep_sheet = request.POST.get("keep") != "entered"
            settle_dispute(access.actor, access.match, request.POST["dispute"], keep_sheet=keep_sheet)
            return JsonResponse({})
        return JsonResponse(save_balls(access.actor, access.match, batch_of(request.POST))._asdict())
    except Refused as refusal:
        return JsonResponse({"refusal": str(refusal)}, status=400)


keys = with_match_access(_keys, for_script=True)
