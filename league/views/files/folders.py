"""A whole league out as a zip, and in again."""

import io

from django.contrib import messages
from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from league.exchange import uploads
from league.exchange.folders import folder_import
from league.exchange.packing import export_zip
from league.forms.files import FolderForm, folder_files
from league.models import League
from league.queries.clock import today
from league.rules.refusal import Refused
from league.views.access import actor_of
from league.views.files.review import for_page, save_or_review
from league.views.office.access import manager_page, office_page

_PAGE = {"title": "Import a league", "tab": "leagues"}


@never_cache
@office_page
def export(request: HttpRequest, league: League) -> HttpResponseBase:
    packed = io.BytesIO(export_zip(actor_of(request), league))
    return FileResponse(packed, as_attachment=True, filename=f"{league.slug}-{today()}.zip")


@manager_page
def send(request: HttpRequest) -> HttpResponse:
    problems: list[str] = []
    if request.method == "POST":
        try:
            files = folder_files(request.FILES.getlist("files"))
            return redirect("import-league-review", uploads.hold(actor_of(request), files))
        except Refused as refusal:
            problems = for_page(refusal.problems)
    return render(request, "files/send_league.html", _PAGE | {"problems": problems})


@manager_page
def review(request: HttpRequest, token: str) -> HttpResponse:
    try:
        files = uploads.held(actor_of(request), token, dict)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect("import-league")
    form = FolderForm(request.POST)
    if not form.is_valid():
        return render(request, "files/review_league.html", _PAGE | {"form": form})
    try:
        names = form.cleaned_data["slug"], form.cleaned_data["name"]
        importing = folder_import(actor_of(request), files, form.answers, *names)
    except Refused as refusal:
        return render(
            request, "files/review_league.html", _PAGE | {"form": form, "problems": for_page(refusal.problems)}
        )
    page = save_or_review(request, importing, form, token)
    if page is None:
        messages.success(request, f"Imported {importing.league}: {importing.findings.summary or 'its rules'}.")
        return redirect("office-league", importing.league.slug)
    return render(request, "files/review_league.html", _PAGE | page | {"new": importing.league})
