"""Loading a match for whoever may score it: signed-in staff, or a phone that has its code or a captain's link."""

from collections.abc import Callable
from functools import wraps
from typing import NamedTuple

from django.contrib.auth.views import redirect_to_login
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.crypto import constant_time_compare

from league.models import LeagueNight, Match
from league.queries.access import Actor
from league.queries.captains.links import captain_scoring, captain_with_link
from league.queries.desk.entry_screen import sender_of
from league.queries.desk.lineups import matches
from league.queries.desk.pairs import has_ended
from league.views.access import actor_of
from league.views.desk import late_balls, phones

View = Callable[..., HttpResponse]


class MatchAccess(NamedTuple):
    """A match, and someone who may score it."""

    actor: Actor
    match: Match
    home: str = ""  # a captain's own page, if it is their link that opened the match

    @property
    def phone(self) -> bool:
        return bool(self.actor.link_key)

    @property
    def base(self) -> str:
        """The address under which this match is written to."""
        if self.phone:
            return reverse("phone", args=[self.match.pk, self.actor.link_key])
        return reverse("match", args=[self.match.pk])


def phone_url(match: Match) -> str:
    return reverse("phone", args=[match.pk, match.link_key])


def scored_matches(actor: Actor) -> QuerySet[Match]:
    return matches().filter(Q(night=None) | Q(night__league__in=actor.scored_leagues()))


def scored_night(request: HttpRequest, slug: str, week: int) -> LeagueNight:
    nights = LeagueNight.objects.filter(league__in=actor_of(request).scored_leagues()).select_related("league")
    return get_object_or_404(nights, league__slug=slug, week=week)


def with_match_access(view: View, for_script: bool = False) -> View:
    """Turn a route's match id, and its link key if it has one, into the view's MatchAccess.

    A script is refused in JSON, and its match is read without the teams, which a ball or a cell does not need.
    """

    @wraps(view)
    def load(request: HttpRequest, match_id: int, key: str | None = None, **more: str) -> HttpResponse:
        if key is None and not request.user.is_authenticated:
            return redirect_to_login(request.get_full_path())
        rows = Match.objects.select_related("night__league") if for_script else matches()
        match = next(iter(rows.filter(pk=match_id)), None)
        if key is None:
            actor = actor_of(request)
            if match is None or not actor.scores(match.league):
                raise Http404
            return view(request, MatchAccess(actor, match), **more)
        if match and not has_ended(match):
            if constant_time_compare(key, match.link_key):
                letters = phones.letters_of(request)
                response = view(request, MatchAccess(Actor.lane(match, letters), match), **more)
                phones.keep_letters(request, response, letters)
                return response
            if captain := captain_scoring(key, match):
                return view(request, MatchAccess(Actor.captain(captain), match, reverse("captain", args=[key])), **more)
        return cannot_save(request, match, key) if for_script else _link_ended(request, match, key)

    return load


def result_url(match: Match | None, key: str = "") -> str:
    """Where someone with that link key can see how a match came out. Empty until it has ended, or if they cannot."""
    if match is None or not has_ended(match):
        return ""
    night = match.night
    if night is None:
        has_its_code = key and constant_time_compare(key, match.link_key)
        return reverse("open-play-result", args=[match.pk, key]) if has_its_code else ""
    return "" if night.league.hidden else reverse("live-sheet", args=[night.league.slug, night.week, match.lane])


def cannot_save(request: HttpRequest, match: Match | None, key: str = "") -> JsonResponse:
    """Tell an entry screen why it takes no more balls, and how many of its own went in before that."""
    sender = sender_of(match.pk, request.POST.get("sender", "")) if match else None
    said = {
        "reason": "final" if match and has_ended(match) else "withdrawn",
        "result": result_url(match, key),
        "last": sender.last if sender else 0,
    }
    return JsonResponse(said | late_balls.report(request, match), status=403)


def _link_ended(request: HttpRequest, match: Match | None, key: str) -> HttpResponse:
    context = {
        "result": result_url(match, key),
        "home": reverse("captain", args=[key]) if captain_with_link(key) else "",
        "match_id": match.pk if match else 0,
    }
    return render(request, "desk/link_ended.html", context, status=403)
