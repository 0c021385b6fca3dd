"""The backups that the server keeps, and a fresh one to take away."""

from django.conf import settings
from django.http import FileResponse, Http404, HttpRequest, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from league.backups import copying
from league.backups import folder as backups
from league.backups.disks import accept_disk
from league.views.office.access import manager_page


@never_cache
@manager_page
def listing(request: HttpRequest) -> HttpResponseBase:
    if "accept-disk" in request.POST:
        accept_disk()
        return redirect("backups")
    if request.method == "POST":
        return FileResponse(copying.fresh_backup(), as_attachment=True, filename=backups.file_name("download"))
    context = {
        "title": "Backups",
        "tab": "backups",
        "is_sqlite": copying.is_sqlite(),
        "backups": backups.backups(),
        "overdue": backups.is_overdue(),
        "folder": settings.BACKUPS,
        "days": backups.DAYS_KEPT,
        "weeks": backups.WEEKS_KEPT,
        "months": backups.MONTHS_KEPT,
    }
    return render(request, "files/backups.html", context)


@never_cache
@manager_page
def download(request: HttpRequest, name: str) -> HttpResponseBase:
    for backup in backups.backups():
        if backup.path.name == name:
            return FileResponse(backup.path.open("rb"), as_attachment=True)
    raise Http404
