"""The backups that the server keeps, and a fresh one to take away."""

from django.conf import settings
from django.http import FileResponse, Http404, HttpRequest, HttpResponseBase
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from league.exchange import backups, copying
from league.views.office.access import manager_page


@never_cache
@manager_page
def listing(request: HttpRequest) -> HttpResponseBase:
    if request.method == "POST":
        return FileResponse(copying.fresh_backup(), as_attachment=True, filename=backups.file_name("download"))
    context = {
        "title": "Backups",
        "tab": "backups",
        "is_sqlite": copying.is_sqlite(),
        "backups": backups.backups(),
        "overdue": backups.is_overdue(),
        "folder": settings.BACKUPS,
        "days": backups.KEPT["daily"],
    }
    return render(request, "files/backups.html", context)


@never_cache
@manager_page
def download(request: HttpRequest, name: str) -> HttpResponseBase:
    if not (found := next((each for each in backups.backups() if each.path.name == name), None)):
        raise Http404
    return FileResponse(found.path.open("rb"), as_attachment=True)
