from django.urls import include, path

from league.queries import versions
from league.views.pots import desk, office, public
from league.views.public.cached import cached

_desk = [
    path("", desk.entries, name="desk-pots"),
    path("close/", desk.close, name="desk-close-pots"),
    path("reopen/<int:draw_id>/", desk.reopen, name="desk-reopen-pots"),
    path("payouts/", desk.payouts, name="desk-pot-payouts"),
    path("jackpots/<int:number>/", desk.jackpot, name="desk-jackpot"),
]

_office = [
    path("", office.pots, name="office-pots"),
    path("add/<slug:preset>/", office.add, name="office-add-pot"),
    path("<int:number>/", office.change, name="office-pot"),
    path("<int:number>/stop/", office.stop, name="office-stop-pot"),
    path("weeks/<int:week>/late/", office.late_entry, name="office-late-pot-entry"),
    path("weeks/<int:week>/draw/", office.new_draw, name="office-draw-pots-again"),
]

_public = [
    path("", cached(public.night, versions.of_league), name="pots"),
    path("<int:week>/", cached(public.night, versions.of_league), name="pots-week"),
    path("<int:week>/bowlers/<int:entry_id>/", cached(public.bowler, versions.of_league), name="pots-bowler"),
]

urlpatterns = [
    path("desk/<slug:slug>/<int:week>/pots/", include(_desk)),
    path("admin/leagues/<slug:slug>/pots/", include(_office)),
    path("leagues/<slug:slug>/pots/", include(_public)),
]
