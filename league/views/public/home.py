"""The centre as a whole: its leagues, what is on now, one person in all of them, and finding a name."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string

from league.queries import topics
from league.queries.public import people
from league.queries.public.directory import find, finished_seasons, listings
from league.queries.public.tonight import Tonight
from league.queries.youth import leagues_shown_together
from league.rules.refusal import Refused
from league.views.access import actor_of
from league.views.feeds import Fragment, feed, public_grant, stream_url, user_grant, viewer
from league.views.public.pages import public_page

LONGEST_NAME = 100


@public_page
def home(request: HttpRequest) -> HttpResponse:
    user_id = actor_of(request).user_id
    stream = stream_url(home_feed, user_id, grant=user_grant(request) if user_id else public_grant())
    return render(request, "public/home.html", {"fragment": home_feed(user_id).html, "stream": stream})


@feed(slow=True)
def home_feed(user_id: int | None) -> Fragment:
    actor = viewer(user_id)
    tonight, leagues = Tonight(actor.visible_leagues()), listings(actor.visible_leagues())
    current = [each for each in leagues if each.current]
    context = {
        "actor": actor,
        "today": tonight.day,
        "boards": tonight.boards(),
        "current": current,
        "finished": finished_seasons(leagues),
    }
    watched = [*tonight.topics, *(topics.season_topic(each.league.pk) for each in current)]
    return Fragment(render_to_string("public/home_now.html", context), watched)


@public_page
def person(request: HttpRequest, bowler_id: int) -> HttpResponse:
    """The same for every visitor, so it can be cached. Only the device knows whose page it is."""
    found = people.person(leagues_shown_together(actor_of(request).visible_leagues(), bowler_id), bowler_id)
    if found is None:
        raise Http404
    return render(request, "public/person.html", {"person": found})


@public_page
def search(request: HttpRequest) -> HttpResponse:
    query = request.GET.get("q", "").strip()
    if len(query) > LONGEST_NAME:
        raise Refused(f"A name has at most {LONGEST_NAME} characters.")
    actor = actor_of(request)
    found = find(actor.visible_leagues(), query, actor.scored_leagues())
    return render(request, "public/search.html", {"query": query, "found": found})
