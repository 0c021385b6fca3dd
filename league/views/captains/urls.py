from django.urls import path

from league.views.captains import links, page, signatures

urlpatterns = [
    path("captain/<slug:key>/", page.captains_page, name="captain"),
    path("desk/<slug:slug>/<int:week>/captains/", signatures.signatures, name="desk-signatures"),
    path("admin/leagues/<slug:slug>/captains/", links.links, name="office-captains"),
    path("admin/leagues/<slug:slug>/captains/name/", links.name, name="office-name-captains"),
]
