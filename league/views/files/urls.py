from django.urls import path

from league.views.files import backups, folders, tables

urlpatterns = [
    path("admin/leagues/<slug:slug>/import/", tables.send, name="import"),
    path("admin/leagues/<slug:slug>/import/<slug:kind>/", tables.send, name="import"),
    path("admin/leagues/<slug:slug>/import/<slug:kind>/<slug:token>/", tables.review, name="import-review"),
    path("admin/leagues/<slug:slug>/export/", folders.export, name="export"),
    path("admin/import/", folders.send, name="import-league"),
    path("admin/import/<slug:token>/", folders.review, name="import-league-review"),
    path("admin/backup/", backups.listing, name="backups"),
    path("admin/backup/<str:name>", backups.download, name="backup"),
]
