"""How every public page answers: as HTML, or with ?csv=NAME, one of its tables as a file."""

from collections.abc import Callable, Hashable, Iterator
from typing import Any, TypeVar

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from league.models import League
from league.queries.cache import StampedCache
from league.queries.clock import today
from league.queries.public.leagues import PublicLeague
from league.queries.tables import Table
from league.rules.facts import NightFact
from league.views.access import actor_of, visible_league
from league.views.downloads import csv_download

T = TypeVar("T")
View = Callable[..., HttpResponse]
_rendered = StampedCache(128)


def public_page(view: View) -> View:
    return require_safe(gzip_page(view))


def cached_for_today(league: League, key: Hashable, make: Callable[[], T]) -> T:
    """Until the league's stamp moves or the day ends."""
    return _rendered.get(league, (key, today()), make)


def public_league(request: HttpRequest, slug: str) -> PublicLeague:
    league = visible_league(request, slug)
    return PublicLeague(league, for_staff=league.youth and actor_of(request).scores(league))


def night_of(public: PublicLeague, week: int) -> NightFact:
    if week not in public.season.nights:
        raise Http404
    return public.season.nights[week]


def member_ids(request: HttpRequest, public: PublicLeague) -> dict[int, str] | None:
    """By entry, for those who run the league. The public gets none."""
    league = public.league
    if not actor_of(request).runs(league):
        return None
    return {entry.pk: entry.contact["member_id"] for entry in league.entries.select_related("bowler")}


def league_page(request: HttpRequest, public: PublicLeague, template: str, **context: Any) -> HttpResponse:
    if "csv" in request.GET:
        return download(request, context)
    context |= {"league": public.league, "public": public, "downloads": downloads(context)}
    return render(request, f"public/{template}.html", context)


def downloads(context: dict[str, Any]) -> dict[str, str]:
    """The title of each table on a page that can be had as a file, by its name."""
    return {table.name: table.title for table in _tables(context) if table.name and table.rows}


def download(request: HttpRequest, context: dict[str, Any]) -> HttpResponse:
    table = next((each for each in _tables(context) if each.name and each.name == request.GET["csv"]), None)
    if table is None:
        raise Http404
    name = "-".join([*request.path.strip("/").split("/")[1:], table.name])
    return csv_download(table, name)


def _tables(within: object) -> Iterator[Table]:
    if isinstance(within, Table):
        yield within
    elif isinstance(within, dict | list | tuple):
        for each in within.values() if isinstance(within, dict) else within:
            yield from _tables(each)
