"""Brackets and pots for everyone: a night's page, which is also the sheet to print, and each bowler's own."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from league.models import League
from league.queries import topics
from league.queries.pots.nights import shows_pots
from league.queries.pots.public import PublicNight, drawn_weeks, public_night
from league.queries.seasons import season_of
from league.templatetags.bowling import table
from league.views.access import visible_league
from league.views.desk.sheets import render_sheet
from league.views.feeds import Fragment, feed, reader_grant, stream_url
from league.views.public.pages import public_page


def _league_with_pots(request: HttpRequest, slug: str) -> League:
    league = visible_league(request, slug)
    if not shows_pots(league):
        raise Http404
    return league


def _drawn(league: League, week: int | None) -> PublicNight | None:
    """That night, or with None the latest, if its entries have closed."""
    weeks = drawn_weeks(league)
    if week is None and weeks:
        week = weeks[-1]
    return public_night(league, week) if week and week in weeks else None


def _why_no_draw(league: League, week: int | None) -> str:
    if week is not None and week not in season_of(league).calendar.dates:
        return f"Week {week} was canceled, so every entry is refunded."
    return "The draw appears here as soon as entries close. Ask at the desk to enter."


@public_page
def night(request: HttpRequest, slug: str, week: int | None = None) -> HttpResponse:
    league = _league_with_pots(request, slug)
    if week is not None:
        get_object_or_404(league.nights, week=week)
    context = {
        "league": league,
        "fragment": _night_html(league, week),
        "stream": stream_url(pots_feed, league.pk, week, grant=reader_grant(request, league)),
    }
    return render(request, "pots/night.html", context)


@feed(slow=True)
def pots_feed(league_id: int, week: int | None) -> Fragment:
    return Fragment(_night_html(League.objects.get(pk=league_id), week), [topics.season_topic(league_id)])


def _night_html(league: League, week: int | None) -> str:
    weeks = drawn_weeks(league)
    night, why_none = _drawn(league, week), _why_no_draw(league, week)
    return render_sheet("pots/night.jinja", league=league, night=night, why_none=why_none, weeks=weeks, table=table)


@public_page
def bowler(request: HttpRequest, slug: str, week: int, entry_id: int) -> HttpResponse:
    league = _league_with_pots(request, slug)
    get_object_or_404(league.nights, week=week)
    context = {
        "league": league,
        "entry": get_object_or_404(league.entries, pk=entry_id),
        "week": week,
        "fragment": _own_html(league, week, entry_id),
        "stream": stream_url(own_pots_feed, league.pk, week, entry_id, grant=reader_grant(request, league)),
    }
    return render(request, "pots/bowler.html", context)


@feed(slow=True)
def own_pots_feed(league_id: int, week: int, entry_id: int) -> Fragment:
    return Fragment(_own_html(League.objects.get(pk=league_id), week, entry_id), [topics.season_topic(league_id)])


def _own_html(league: League, week: int, entry_id: int) -> str:
    night, why_none = _drawn(league, week), _why_no_draw(league, week)
    return render_sheet("pots/bowler.jinja", night=night, why_none=why_none, entry_id=entry_id)
