"""The recap grid: a night as game totals."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_http_methods, require_safe

from league.forms.desk.entry import spot_of
from league.models import Match
from league.queries.lineups import Lineups, match_numbered, matches
from league.queries.sheets import MatchView
from league.rules.cells import read_cell
from league.rules.refusal import Refused, Unsure
from league.services.scores import set_game
from league.views.desk.seats import Seat, scored_night, seated
from league.views.desk.sheets import render_sheet


@login_required
@require_safe
@never_cache
@ensure_csrf_cookie
def grid(request: HttpRequest, slug: str, week: int) -> HttpResponse:
    night = scored_night(request, slug, week)
    recaps = [(match, _recap(match)) for match in matches().filter(night=night).order_by("lane")]
    return render(request, "desk/grid.html", {"night": night, "recaps": recaps})


def _recap(match: Match) -> str:
    return render_sheet("desk/grid_match.jinja", view=MatchView(Lineups(match)))


@seated
@require_http_methods(["GET", "HEAD", "POST"])
def recap(request: HttpRequest, seat: Seat) -> HttpResponse:
    """One match of the grid, after saving one of its cells if one is sent."""
    answer = _save(request, seat) if request.method == "POST" else {}
    return JsonResponse(answer | {"html": _recap(match_numbered(seat.match.pk))})


def _save(request: HttpRequest, seat: Seat) -> dict[str, str]:
    sent, league = request.POST, seat.match.league
    try:
        game = read_cell(sent.get("text", ""), league.rules.scoring if league else "traditional").game
        side, spot = spot_of(sent.get("at", ""))
        set_game(seat.actor, seat.match, side, spot, game, was=sent.get("was", ""), sure=bool(sent.get("sure")))
    except Unsure as question:
        return {"question": str(question)}
    except Refused as refusal:
        return {"refusal": str(refusal)}
    return {}
