from django.urls import path
from django.views.decorators.gzip import gzip_page

from league.queries import versions
from league.views.desk import actions, closing, codes, entry, grid, house, lanes, open_play
from league.views.public.cached import cached
from league.views.screens import watching

urlpatterns = [
    path("desk/", house.desk, name="desk"),
    path("desk/open-play/", open_play.start, name="open-play"),
    path("desk/<slug:slug>/<int:week>/", house.night, name="desk-night"),
    path("desk/<slug:slug>/<int:week>/<int:lane>/", entry.screen_by_lane, name="desk-match"),
    path("desk/<slug:slug>/<int:week>/grid/", grid.grid, name="desk-grid"),
    path("desk/<slug:slug>/<int:week>/codes/", codes.night_codes, name="desk-codes"),
    path("desk/<slug:slug>/<int:week>/lanes/", lanes.send, name="desk-lanes"),
    path("desk/<slug:slug>/<int:week>/lanes/<slug:token>/", lanes.review, name="desk-lanes-review"),
    path("desk/<slug:slug>/<int:week>/lineups.csv", lanes.lineups, name="desk-lineups"),
    path("desk/<slug:slug>/<int:week>/close/", closing.close, name="desk-close"),
    path("match/<int:match_id>/", entry.screen, name="match"),
    path("match/<int:match_id>/keys/", entry.keys, name="match-keys"),
    path("match/<int:match_id>/recap/", grid.recap, name="match-recap"),
    path("match/<int:match_id>/code/", codes.match_code, name="match-code"),
    path("match/<int:match_id>/<slug:action>/", actions.act, name="match-action"),
    path("lane/<int:match_id>/<slug:key>/", entry.screen, name="phone"),
    path("lane/<int:match_id>/<slug:key>/keys/", entry.keys, name="phone-keys"),
    path("lane/<int:match_id>/<slug:key>/totals/", grid.totals, name="phone-totals"),
    path("lane/<int:match_id>/<slug:key>/recap/", grid.recap, name="phone-recap"),
    path("lane/<int:match_id>/<slug:key>/<slug:action>/", actions.act, name="phone-action"),
    path(
        "leagues/<slug:slug>/weeks/<int:week>/lanes/<int:lane>/",
        cached(gzip_page(watching.live_sheet), versions.of_match),
        name="live-sheet",
    ),
    path("open-play/<int:match_id>/<slug:key>/", open_play.result, name="open-play-result"),
    path("overhead/<int:lane>/", watching.overhead, name="overhead"),
]
