"""A match for those who only watch: its public sheet, and the screen over its lanes."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from league.queries import topics
from league.queries.desk.lineups import matches
from league.queries.desk.overhead import OverheadTeam, name_size
from league.queries.desk.pairs import on_pair
from league.queries.youth import shorten_match
from league.rules.settings import MAX_LANE
from league.views.access import actor_of, visible_league
from league.views.desk.live_view import watched_view
from league.views.desk.sheets import render_sheet
from league.views.feeds import Fragment, feed, public_grant, reader_grant, stream_url, user_grant, viewer


@feed()
def public_sheet(match_id: int) -> Fragment:
    view = watched_view(match_id)
    return Fragment(render_sheet("sheet/public.jinja", view=view, explain=True), view.topics)


@require_safe
def live_sheet(request: HttpRequest, slug: str, week: int, lane: int) -> HttpResponse:
    league = visible_league(request, slug)
    match = get_object_or_404(matches(), night__league=league, night__week=week, lane=lane)
    shorten_match(match)
    stream = stream_url(public_sheet, match.pk, grant=reader_grant(request, league))
    context = {"league": league, "match": match, "sheet": public_sheet(match.pk).html, "stream": stream}
    return render(request, "sheet/live.html", context)


@feed()
def overhead_sheet(lane: int, user_id: int | None) -> Fragment:
    views = [watched_view(match.pk) for match in on_pair(viewer(user_id).visible_leagues(), lane)]
    teams = [OverheadTeam(team) for view in views for team in view.teams]
    html = render_sheet("sheet/overhead_pair.jinja", teams=teams, lane=lane, name_size=name_size)
    watched = [name for view in views for name in view.topics]
    return Fragment(html, [topics.HOUSE, topics.pair_topic(lane), *watched])


@require_safe
def overhead(request: HttpRequest, lane: int) -> HttpResponse:
    """Signed in, it shows hidden leagues too."""
    if not 1 <= lane <= MAX_LANE:
        raise Http404
    odd_lane = lane - 1 + lane % 2
    user_id = actor_of(request).user_id
    grant = user_grant(request) if user_id else public_grant()
    stream = stream_url(overhead_sheet, odd_lane, user_id, grant=grant)
    context = {"lane": odd_lane, "sheet": overhead_sheet(odd_lane, user_id).html, "stream": stream}
    return render(request, "sheet/overhead.html", context)
