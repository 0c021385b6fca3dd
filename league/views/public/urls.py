from collections.abc import Callable, Hashable
from typing import Any

from django.urls import URLPattern, include, path

from league.queries import versions
from league.rules.season.standings import WHOLE_SEASON
from league.views.public import api, home, paper, people, playoffs, playoffs_api, standings
from league.views.public.cached import View, cached
from league.views.screens import lobby


def _page(
    route: str,
    view: View,
    name: str,
    version_of: Callable[..., Hashable] = versions.of_league,
    trails: bool = False,
    **fixed: Any,
) -> URLPattern:
    return path(route, cached(view, version_of, trails=trails), fixed, name=name)


_league = [
    _page("", standings.standings, "standings"),
    _page("season/", standings.standings, "season-standings", segment=WHOLE_SEASON),
    _page("segments/<int:segment>/", standings.standings, "segment-standings"),
    _page("weeks/<int:week>/", standings.week, "week"),
    _page("weeks/<int:week>/sheet/", paper.standing_sheet, "standing-sheet"),
    _page("weeks/<int:week>/recaps/", paper.recap_sheets, "recap-sheets"),
    _page("playoffs/", playoffs.playoffs, "playoffs"),
    _page("leaders/", people.leader_lists, "leaders", trails=True),
    _page("honours/", people.honours, "honours", trails=True),
    _page("bowlers/", people.averages, "bowlers", trails=True),
    _page("bowlers/<int:entry_id>/", people.bowler, "bowler", versions.of_bowler, trails=True),
    _page("teams/<int:number>/", people.team, "team", trails=True),
    _page("teams/<int:number>/calendar.ics", people.calendar, "team-calendar"),
    _page("schedule/", paper.schedule, "schedule"),
    _page("rules/", paper.rules, "rules"),
    _page("print/", paper.sheets, "print"),
    _page("final-averages/", paper.final_averages, "final-averages"),
]

_api = [
    _page("", api.index, "api", versions.of_centre),
    _page("leagues/<slug:slug>/standings/", api.standings, "api-standings"),
    _page("leagues/<slug:slug>/weeks/", api.nights, "api-weeks"),
    _page("leagues/<slug:slug>/weeks/<int:week>/", api.week, "api-week"),
    _page("leagues/<slug:slug>/bowlers/", api.bowlers, "api-bowlers", trails=True),
    _page("leagues/<slug:slug>/playoffs/", playoffs_api.playoffs, "api-playoffs"),
]

urlpatterns = [
    _page("", home.home, "home", versions.of_lanes, trails=True),
    _page("lobby/", lobby.lobby, "lobby", versions.of_lanes),
    _page("bowlers/<int:bowler_id>/", home.person, "person", versions.of_person, trails=True),
    _page("search/", home.search, "search", versions.of_centre, trails=True),
    path("leagues/<slug:slug>/", include(_league)),
    path("api/v1/", include(_api)),
]
