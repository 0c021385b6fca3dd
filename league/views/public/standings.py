"""The standings, now and after any week."""

import datetime
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.safestring import mark_safe

from league.models import League
from league.queries import topics
from league.queries.public import weeks
from league.queries.public.brief import brief_page
from league.queries.public.directory import leaders_of
from league.queries.public.leagues import PublicLeague
from league.queries.public.standings import Position
from league.queries.public.sweepers import sweeper_tables
from league.queries.tables import Table
from league.rules.season.standings import WHOLE_SEASON
from league.views.access import visible_league
from league.views.feeds import Fragment, feed, reader_grant, stream_url
from league.views.public.pages import (
    cached_for_today,
    download,
    downloads,
    league_page,
    night_of,
    public_league,
    public_page,
)


@public_page
def standings(request: HttpRequest, slug: str, segment: int | None = None) -> HttpResponse:
    league = visible_league(request, slug)
    if (segment or 0) > len(set(league.rules.segment_starts)) + 1:
        raise Http404
    if "csv" in request.GET:
        return download(request, _standings(league, segment))

    stream = stream_url(standings_feed, league.pk, segment, grant=reader_grant(request, league))
    context = {"league": league, "fragment": _fragment(league, segment), "stream": stream}
    if segment is None:
        context["share_summary"] = leaders_of(league).summary
    return render(request, "public/standings.html", context)


@feed(slow=True)
def standings_feed(league_id: int, segment: int | None) -> Fragment:
    return Fragment(_fragment(League.objects.get(pk=league_id), segment), [topics.season_topic(league_id)])


def _fragment(league: League, segment: int | None) -> str:
    def draw() -> str:
        context = _standings(league, segment)
        return render_to_string("public/standings_now.html", context | {"downloads": downloads(context)})

    return mark_safe(cached_for_today(league, segment, draw))


def _standings(league: League, segment: int | None) -> dict[str, Any]:
    public = PublicLeague(league)
    position = Position(public, segment=segment)
    calendar = public.calendar
    shown = [calendar.latest, calendar.last_finished, calendar.next] if position.is_current else [position.week]
    begun = range(1, public.rules.segment_of(calendar.through) + 1) if public.segments > 1 else ()
    segments = [(each, f"{public.url}segments/{each}/") for each in begun]
    segments += [(WHOLE_SEASON, f"{public.url}season/")] if segments else []
    return {
        "public": public,
        "position": position,
        "standings": position.table(),
        "race": position.race(),
        "brief_week": calendar.last_finished if position.is_current and _was_bowled_here(public) else None,
        "nights": [
            _night(public, week)
            for week in dict.fromkeys(shown)
            if week and week in public.season.nights and not calendar.is_carried_in(week)
        ],
        "segments": [(public.segment_name(each), url, each == position.segment) for each, url in segments],
    }


def _was_bowled_here(public: PublicLeague) -> bool:
    """Whether the last night to finish has scores, which one that was carried in has not."""
    return any(match.fact.last_bowled for match in public.season.by_week.get(public.calendar.last_finished or 0, ()))


def _night(public: PublicLeague, week: int) -> tuple[int, datetime.date | None, str, Table, bool]:
    """A night's results or lanes. A sweeper's result is its ranking of the teams, and is flagged as one."""
    rankings = sweeper_tables(public, week)
    table = rankings[0] if rankings else weeks.matches_table(public, week, f"week-{week}")
    return week, public.fixtures.day_of_night(week), public.night_note(week), table, bool(rankings)


@public_page
def week(request: HttpRequest, slug: str, week: int) -> HttpResponse:
    public = public_league(request, slug)
    night = night_of(public, week)
    corrected = weeks.corrections(public)
    matches = [
        weeks.match_row(public, match)
        | {
            "corrected": corrected.get(match.fact.id),
            "recaps": [(weeks.recap_table(public, match, side), side) for side in match.sides],
        }
        for match in public.season.by_week[week]
        if match.fact.series or match.fact.id in corrected
    ]
    brief = brief_page(public, week)
    position = Position(public, week) if public.calendar.has_reached(week) else None
    return league_page(
        request,
        public,
        "week",
        night=night,
        day=public.fixtures.day_of_night(week),
        rules=public.season.rules_for(week),
        brief=brief,
        share_summary=brief and brief.summary,
        note=public.night_note(week),
        results=weeks.matches_table(public, week, "results"),
        rankings=sweeper_tables(public, week),
        matches=matches,
        corrected=[match for match in matches if match["corrected"]],
        scores=weeks.scores_table(public, public.season.by_week[week]),
        position=position,
        standings=position and position.table(),
    )
