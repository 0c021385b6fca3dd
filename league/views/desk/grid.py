"""The recap grid: a night as game totals."""

import json

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_http_methods, require_safe

from league.forms.desk.entry import spot_of
from league.models import LeagueNight, Match, Place
from league.queries import topics
from league.queries.desk.dating import question_for
from league.queries.desk.lineups import Lineups, match_numbered
from league.queries.desk.sheets import MatchView
from league.queries.tables import Link
from league.rules.entry.cursor import Spot
from league.rules.refusal import AskFirst, NeedsConfirmation, Refused
from league.services.desk.once import save_form
from league.services.desk.scores import GameChanged, type_cell
from league.services.desk.vacancies import type_name
from league.views.access import actor_of
from league.views.desk.access import MatchAccess, scored_night, with_match_access
from league.views.desk.late_balls import proof_for
from league.views.desk.sheets import render_sheet
from league.views.feeds import Fragment, feed, link_grant, stream_url, user_grant
from league.views.office.this_week import checklist_url


@login_required
@require_safe
@never_cache
@ensure_csrf_cookie
def grid(request: HttpRequest, slug: str, week: int) -> HttpResponse:
    night = scored_night(request, slug, week)
    cards = [_card(pk, _desk_base(pk)) for pk in night.matches.order_by("lane").values_list("pk", flat=True)]
    context = {
        "night": night,
        "cards": cards,
        "stream": stream_url(grid_versions, night.pk, grant=user_grant(request, night.league)),
    }
    if actor_of(request).runs(night.league):
        context["done"] = Link("Done: back to this week", checklist_url(night.league, week))
    return render(request, "desk/grid.html", context)


@with_match_access
@require_safe
@never_cache
@ensure_csrf_cookie
def totals(request: HttpRequest, access: MatchAccess) -> HttpResponse:
    """The same grid on a phone, with its one match."""
    match = access.match
    if match.night is None:
        raise Http404
    grant = link_grant(match, access.actor.link_key)
    context = {
        "match": match,
        "phone": True,
        "base": access.base,
        "proof": proof_for(access.actor, match),
        "cards": [_card(match.pk, access.base, phone=True)],
        "stream": stream_url(totals_versions, match.night.league_id, match.pk, access.base, grant=grant),
        "done": Link("Done", access.home) if access.home else None,
    }
    return render(request, "desk/totals.html", context)


def _desk_base(match_id: int) -> str:
    return reverse("match", args=[match_id])


def _card_url(base: str) -> str:
    return f"{base}recap/"


def _card(match_id: int, base: str, *, phone: bool = False) -> dict[str, str]:
    """One match of the grid. Its version is read first, so that the card is never older than it says."""
    topic = topics.match_topic(match_id)
    version = topics.versions([topic])[topic]
    lineups = Lineups(match_numbered(match_id))
    context = {"view": MatchView(lineups), "question": question_for(lineups), "forms_url": base, "phone": phone}
    return {"url": _card_url(base), "version": version, "html": render_sheet("desk/grid_match.jinja", **context)}


@feed(slow=True)
def grid_versions(night_id: int) -> Fragment:
    match_ids = Match.objects.filter(night=night_id).order_by("pk").values_list("pk", flat=True)
    return _versions(LeagueNight.objects.get(pk=night_id).league_id, {pk: _desk_base(pk) for pk in match_ids})


@feed(slow=True)
def totals_versions(league_id: int, match_id: int, base: str) -> Fragment:
    return _versions(league_id, {match_id: base})


def _versions(league_id: int, bases: dict[int, str]) -> Fragment:
    """As JSON, the version of each card and of the league. The grid reads again whatever has moved."""
    league_topic = topics.league_topic(league_id)
    card_topics = {_card_url(base): topics.match_topic(pk) for pk, base in bases.items()}
    versions = topics.versions([league_topic, *card_topics.values()])
    cards = {url: versions[topic] for url, topic in card_topics.items()}
    return Fragment(json.dumps({"league": versions[league_topic], "cards": cards}), list(versions))


@require_http_methods(["GET", "HEAD", "POST"])
def _recap(request: HttpRequest, access: MatchAccess) -> HttpResponse:
    """One match of the grid, after saving one of its cells if one is sent."""
    problem = _save(request, access) if request.method == "POST" else {}
    return JsonResponse(problem | _card(access.match.pk, access.base, phone=access.phone))


recap = with_match_access(_recap, for_script=True)


def _save(request: HttpRequest, access: MatchAccess) -> dict[str, object]:
    """Returns why the cell was not saved, under a key that tells the grid what to offer, or who has joined a team."""
    text, bowler, was, sure = (request.POST.get(name, "") for name in ("text", "bowler", "was", "sure"))
    try:
        side, spot = spot_of(request.POST.get("at", ""))
        if request.POST.get("is_name"):
            place = _save_name(access, side, spot, text, request.POST.get("who", ""), answered=sure)
            return {"joined": place.entry.name} if place else {}
        type_cell(access.actor, access.match, side, spot, text, bowler=bowler, was=was, sure=bool(sure))
    except AskFirst as question:
        return {"ask_first": str(question)}
    except NeedsConfirmation as question:
        if question_for(Lineups(match_numbered(access.match.pk))):  # the card asks this itself, for all its cells
            return {"ask_first": str(question)}
        return {
            "question": str(question),
            "button": question.button,
            "names": question.names,
            "people": question.people,
        }
    except GameChanged as refusal:
        return {"changed": str(refusal)}
    except Refused as refusal:
        return {"refusal": str(refusal)}
    return {}


def _save_name(access: MatchAccess, side: int, spot: Spot, text: str, who: str, answered: str) -> Place | None:
    """Save a name as a desk form is saved. Returns the roster place that it made, if it made one."""
    person_id = int(who) if who.isdecimal() and len(who) < 10 else None

    def apply(sure: bool) -> Place | None:
        return type_name(access.actor, access.match, side, spot, text, person_id=person_id, sure=sure)

    return save_form(access.actor, access.match, None, apply, answered)
