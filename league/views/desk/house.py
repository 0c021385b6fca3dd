"""The house at a glance: tonight, or any other night."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from league.forms.desk.entry import LaneForm
from league.models import Match
from league.queries import topics
from league.queries.clock import today
from league.queries.current import FORGOTTEN, current_leagues, past_leagues
from league.queries.desk.closing import nights_left_open, postponed_matches
from league.queries.desk.lineups import matches
from league.queries.desk.night_days import days_of, nights_by_league
from league.queries.desk.pairs import matches_on, on_pair
from league.queries.desk.summaries import summaries, watched
from league.rules.settings import MAX_LANE
from league.views.access import actor_of
from league.views.desk.access import scored_night
from league.views.feeds import Fragment, feed, stream_url, user_grant, viewer

NIGHTS_LISTED = 6


def _summaries(found: list[Match], **context: Any) -> Fragment:
    html = render_to_string("desk/summaries.html", {"summaries": summaries(found), **context})
    watching = {topics.HOUSE}.union(*watched(found).values())
    return Fragment(html, list(watching))


@feed(slow=True)
def tonights_summaries(user_id: int) -> Fragment:
    actor = viewer(user_id)
    found = list(matches_on(actor.scored_leagues(), today()))
    days = days_of([match.night for match in found if match.night])
    nights = [night for night, day in days.items() if day == today()]
    leagues = list(current_leagues(actor.scored_leagues(), FORGOTTEN).values_list("pk", flat=True))
    make_ups = [match for match in postponed_matches(leagues) if match not in found]
    left_open = nights_left_open(leagues, today())[:NIGHTS_LISTED]
    bowled = [each.match for each in summaries(make_ups) if each.is_settled]
    return _summaries(found, tonight=True, nights=nights, left_open=left_open, make_ups=make_ups, bowled=bowled)


@feed(slow=True)
def nights_summaries(night_id: int) -> Fragment:
    return _summaries(list(matches().filter(night=night_id)))


@login_required
@require_safe
def desk(request: HttpRequest) -> HttpResponse:
    actor = actor_of(request)
    if "lane" in request.GET:
        return _jump(request)
    assert actor.user_id
    leagues = actor.scored_leagues()
    shown = leagues.filter(slug=request.GET["league"]) if "league" in request.GET else current_leagues(leagues)
    context = {
        "today": today(),
        "has_league_tonight": matches_on(leagues, today()).exclude(night=None).exists(),
        "leagues": nights_by_league(shown),
        "past": past_leagues(leagues),
        "summaries": tonights_summaries(actor.user_id).html,
        "stream": stream_url(tonights_summaries, actor.user_id, grant=user_grant(request)),
    }
    return render(request, "desk/house.html", context)


def _jump(request: HttpRequest) -> HttpResponse:
    """To what is on that lane now; from a night's screens, failing that, to that night's match there."""
    form, leagues = LaneForm(request.GET), actor_of(request).scored_leagues()
    if not form.is_valid():
        messages.error(request, f"Lanes are numbered from 1 to {MAX_LANE}.")
        return redirect("desk")
    lane, night = form.cleaned_data["lane"], form.cleaned_data["night"]
    found = sorted(on_pair(leagues, lane), key=lambda match: match.lane != lane)
    if not found and night:
        found = list(matches().filter(night=night, night__league__in=leagues, lane=lane - 1 + lane % 2))
    if not found:
        messages.warning(request, f"Nothing is on lane {lane} tonight.")
        return redirect("desk")
    return redirect(found[0].desk_url + ("" if lane % 2 else "#even"))


@login_required
@require_safe
def night(request: HttpRequest, slug: str, week: int) -> HttpResponse:
    night = scored_night(request, slug, week)
    context = {
        "night": night,
        "summaries": nights_summaries(night.pk).html,
        "stream": stream_url(nights_summaries, night.pk, grant=user_grant(request, night.league)),
    }
    return render(request, "desk/night.html", context)
