"""Read-only JSON of what the public sees, whoever is signed in: docs/reference/api.md."""

import datetime
from collections.abc import Callable
from decimal import Decimal
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse

from league.queries.access import PUBLIC
from league.queries.public import weeks
from league.queries.public.bowlers import bowlers_table
from league.queries.public.leagues import PublicLeague
from league.queries.public.standings import Position
from league.queries.public.sweepers import sweeper_tables
from league.queries.tables import Link, Table
from league.rules.facts import MatchFact
from league.rules.figures import Explained, Figure
from league.rules.match.lineups import SeriesResult
from league.rules.match.matches import SideResult
from league.rules.match.points import Point
from league.rules.season.bonuses import added_up
from league.rules.season.standings import WHOLE_SEASON
from league.rules.season.titles import champion
from league.views.public.pages import View, night_of, public_page

Json = dict[str, Any]
_PARTS = ("standings", "weeks", "bowlers", "playoffs")


def _number(cell: object) -> object:
    """What JSON holds for a cell that is not already a plain value."""
    if isinstance(cell, Figure | Explained | Point | Decimal):
        number = Decimal(str(cell))
        return int(number) if number % 1 == 0 else float(number)
    if isinstance(cell, datetime.date | datetime.time):
        return cell.isoformat()
    raise TypeError(cell)


def endpoint(read: Callable[..., Json]) -> View:
    @public_page
    @wraps(read)
    def view(request: HttpRequest, **arguments: Any) -> HttpResponse:
        try:
            response = JsonResponse(read(request, **arguments), json_dumps_params={"default": _number})
        except Http404:
            response = JsonResponse({"error": "There is no such league, week or segment."}, status=404)
        response["Access-Control-Allow-Origin"] = "*"
        return response

    return view


def _league(slug: str) -> PublicLeague:
    return PublicLeague(get_object_or_404(PUBLIC.visible_leagues(), slug=slug))


def _url(request: HttpRequest, name: str, *arguments: object) -> str:
    return request.build_absolute_uri(reverse(name, args=arguments))


def _rows(request: HttpRequest, table: Table, linked: str) -> list[Json]:
    return [
        {column.key: str(cell) if isinstance(cell := row.get(column.key), Link) else cell for column in table.columns}
        | {"page": request.build_absolute_uri(row[linked].url)}
        for row in table.rows
    ]


def _table(request: HttpRequest, position: Position) -> Json:
    return {
        "week": position.week,
        "segment": position.segment or None,
        "part_bowled": position.unfinished,
        "caveats": position.caveats,
        "roll_off_needed": [team.number for team in position.standings.roll_off_needed],
        "teams": _rows(request, position.table(), "name"),
    }


@endpoint
def index(request: HttpRequest) -> Json:
    return {
        "leagues": [
            {
                "slug": league.slug,
                "name": league.name,
                "page": _url(request, "standings", league.slug),
                **{name: _url(request, f"api-{name}", league.slug) for name in _PARTS},
            }
            for league in PUBLIC.visible_leagues()
        ]
    }


@endpoint
def standings(request: HttpRequest, slug: str) -> Json:
    public = _league(slug)
    parts = {"season": WHOLE_SEASON} | {str(each): each for each in range(1, public.segments + 1)}
    asked = request.GET.get("segment")
    if asked is not None and asked not in parts:
        raise Http404
    winner = champion(public.season)
    table = _table(request, Position(public, segment=parts.get(asked or "")))
    return {"segments": public.segments, "champion": winner and winner.number, **table}


@endpoint
def bowlers(request: HttpRequest, slug: str) -> Json:
    table = bowlers_table(_league(slug))
    return {"bowlers": _rows(request, table, "bowler"), "caveats": table.caveats}


def _night(request: HttpRequest, public: PublicLeague, week: int) -> Json:
    night = night_of(public, week)
    return {
        "week": week,
        "date": public.fixtures.day_of_night(week) or night.date,
        "start_time": public.league.start_time,
        "kind": night.kind,
        "cancelled": night.cancelled,
        "carried_in": public.calendar.is_carried_in(week),
        "part_bowled": week in public.calendar.part_bowled,
        "note": public.night_note(week),
        "counts_in_standings": public.season.rules_for(week).counts_in_standings,
        "url": _url(request, "api-week", public.league.slug, week),
        "page": _url(request, "week", public.league.slug, week),
    }


@endpoint
def nights(request: HttpRequest, slug: str) -> Json:
    public = _league(slug)
    calendar = public.calendar
    return {
        "latest": calendar.through,
        "latest_night": calendar.latest,
        "next_night": calendar.next,
        "weeks": [_night(request, public, week) for week in public.season.nights],
    }


@endpoint
def week(request: HttpRequest, slug: str, week: int) -> Json:
    public = _league(slug)
    night, corrected = _night(request, public, week), weeks.corrections(public)
    matches = []
    for fixture in public.fixtures.in_week(week):
        fact = fixture.match.fact
        matches.append(
            {
                "lane": fact.lane,
                "date": fixture.day or fact.date,
                "has_date": fixture.day is not None,
                "note": fixture.note,
                "state": fixture.state,
                "final": fact.final,
                "postponed": fact.postponed,
                "corrected": corrected.get(fact.id),
                "teams": [_side(public, fact, side) for side in fixture.match.sides],
            }
        )
    table = _table(request, Position(public, week)) if public.calendar.has_reached(week) else None
    rankings = [_rows(request, each, "name") for each in sweeper_tables(public, week)]
    ranking = dict(zip(("teams", "bowlers"), rankings, strict=False)) or None
    return night | {"matches": matches, "standings": table, "ranking": ranking}


def _side(public: PublicLeague, match: MatchFact, side: SideResult) -> Json:
    team = public.season.teams[side.team_id]
    return {
        "team": team.number,
        "name": public.season.team_name(team.id, match.week),
        "lane": match.lane + side.side,
        **side.record._asdict(),
        "bonus": added_up(public.season.bonuses.get(side, [])),
        "scratch_pins": side.scratch_pins,
        "handicap_pins": side.handicap_pins,
        "games": [
            {
                "game": number,
                "scratch": game.scratch,
                "handicap": game.handicap,
                "forfeited": game.forfeited,
                "points": game.point,
            }
            for number, game in enumerate(side.games, 1)
            if game.counts
        ],
        "bowlers": [_series(side, series) for series in side.series if series.fact.position],
    }


def _series(side: SideResult, series: SeriesResult) -> Json:
    return {
        "id": series.fact.entry_id,
        "bowler": series.name,
        "position": series.fact.position,
        "average": series.average,
        "handicap": series.handicap,
        "games": [
            {
                "game": number,
                "kind": slot.kind,
                "score": slot.score,
                "own_score": series.own_score(number),
                "struck_out": side.is_struck_out(series.fact.position, number),
            }
            for number, slot in series.slots.items()
        ],
    }
