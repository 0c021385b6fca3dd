"""The recap grid: a night as game totals."""

import json

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_http_methods, require_safe

from league.forms.desk.entry import spot_of
from league.models import LeagueNight, Match
from league.queries import topics
from league.queries.desk.dating import question_for
from league.queries.desk.lineups import Lineups, match_numbered
from league.queries.desk.sheets import MatchView
from league.rules.refusal import AskFirst, NeedsConfirmation, Refused
from league.services.desk.scores import GameChanged, type_cell
from league.views.desk.access import MatchAccess, scored_night, with_match_access
from league.views.desk.sheets import render_sheet
from league.views.feeds import Fragment, feed, stream_url, user_grant


@login_required
@require_safe
@never_cache
@ensure_csrf_cookie
def grid(request: HttpRequest, slug: str, week: int) -> HttpResponse:
    night = scored_night(request, slug, week)
    cards = [_card(pk) for pk in night.matches.order_by("lane").values_list("pk", flat=True)]
    stream = stream_url(grid_versions, night.pk, grant=user_grant(request, night.league))
    return render(request, "desk/grid.html", {"night": night, "cards": cards, "stream": stream})


def _card_url(match_id: int) -> str:
    return reverse("match-recap", args=[match_id])


def _card(match_id: int) -> dict[str, str]:
    """One match of the grid. Its version is read first, so that the card is never older than it says."""
    topic = topics.match_topic(match_id)
    version = topics.versions([topic])[topic]
    lineups = Lineups(match_numbered(match_id))
    html = render_sheet("desk/grid_match.jinja", view=MatchView(lineups), question=question_for(lineups))
    return {"url": _card_url(match_id), "version": version, "html": html}


@feed(slow=True)
def grid_versions(night_id: int) -> Fragment:
    """As JSON, the version of each card and of the league. The grid reads again whatever has moved."""
    league_topic = topics.league_topic(LeagueNight.objects.get(pk=night_id).league_id)
    match_ids = Match.objects.filter(night=night_id).order_by("pk").values_list("pk", flat=True)
    card_topics = {_card_url(pk): topics.match_topic(pk) for pk in match_ids}
    versions = topics.versions([league_topic, *card_topics.values()])
    cards = {url: versions[topic] for url, topic in card_topics.items()}
    return Fragment(json.dumps({"league": versions[league_topic], "cards": cards}), list(versions))


@with_match_access
@require_http_methods(["GET", "HEAD", "POST"])
def recap(request: HttpRequest, access: MatchAccess) -> HttpResponse:
    """One match of the grid, after saving one of its cells if one is sent."""
    problem = _save(request, access) if request.method == "POST" else {}
    return JsonResponse(problem | _card(access.match.pk))


def _save(request: HttpRequest, access: MatchAccess) -> dict[str, str]:
    """Returns why the cell was not saved, under a key that tells the grid what to offer."""
    text, bowler, was, sure = (request.POST.get(name, "") for name in ("text", "bowler", "was", "sure"))
    try:
        side, spot = spot_of(request.POST.get("at", ""))
        type_cell(access.actor, access.match, side, spot, text, bowler=bowler, was=was, sure=bool(sure))
    except AskFirst as question:
        return {"ask_first": str(question)}
    except NeedsConfirmation as question:
        if question_for(Lineups(match_numbered(access.match.pk))):  # the card asks this itself, for all its cells
            return {"ask_first": str(question)}
        return {"question": str(question), "button": question.button}
    except GameChanged as refusal:
        return {"changed": str(refusal)}
    except Refused as refusal:
        return {"refusal": str(refusal)}
    return {}
