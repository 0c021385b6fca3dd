from django.urls import include, path

from league.rules.standings import WHOLE_SEASON
from league.views.public import api, home, paper, people, standings

_league = [
    path("", standings.standings, name="standings"),
    path("season/", standings.standings, {"segment": WHOLE_SEASON}, name="season-standings"),
    path("segments/<int:segment>/", standings.standings, name="segment-standings"),
    path("weeks/<int:week>/", standings.week, name="week"),
    path("weeks/<int:week>/sheet/", paper.standing_sheet, name="standing-sheet"),
    path("weeks/<int:week>/recaps/", paper.recap_sheets, name="recap-sheets"),
    path("leaders/", people.leader_lists, name="leaders"),
    path("honours/", people.honours, name="honours"),
    path("bowlers/", people.averages, name="bowlers"),
    path("bowlers/<int:entry_id>/", people.bowler, name="bowler"),
    path("teams/<int:number>/", people.team, name="team"),
    path("teams/<int:number>/calendar.ics", people.calendar, name="team-calendar"),
    path("schedule/", paper.schedule, name="schedule"),
    path("rules/", paper.rules, name="rules"),
    path("print/", paper.sheets, name="print"),
    path("final-averages/", paper.final_averages, name="final-averages"),
]

_api = [
    path("", api.index, name="api"),
    path("leagues/<slug:slug>/standings/", api.standings, name="api-standings"),
    path("leagues/<slug:slug>/weeks/", api.nights, name="api-weeks"),
    path("leagues/<slug:slug>/weeks/<int:week>/", api.week, name="api-week"),
    path("leagues/<slug:slug>/bowlers/", api.bowlers, name="api-bowlers"),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("lobby/", home.lobby, name="lobby"),
    path("search/", home.search, name="search"),
    path("leagues/<slug:slug>/", include(_league)),
    path("api/v1/", include(_api)),
]
