from django.urls import include, path

from league.rules.standings import WHOLE_SEASON
from league.views.public import home, standings

_league = [
    path("", standings.standings, name="standings"),
    path("season/", standings.standings, {"segment": WHOLE_SEASON}, name="season-standings"),
    path("segments/<int:segment>/", standings.standings, name="segment-standings"),
    path("weeks/<int:week>/", standings.week, name="week"),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("lobby/", home.lobby, name="lobby"),
    path("search/", home.search, name="search"),
    path("leagues/<slug:slug>/", include(_league)),
]
