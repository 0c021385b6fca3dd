"""Importing a roster, scores, a schedule or standings: send it, look at what it would do, then import it."""

from functools import partial
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from league.exchange import uploads
from league.exchange.importing import Import
from league.exchange.kinds import import_spreadsheet, is_from_lanes
from league.exchange.reading.first_rows import first_rows
from league.exchange.reading.sources import File
from league.exchange.standing_sheet.printed_schedule import is_printed_schedule
from league.forms.files import TableForm
from league.forms.questions import QuestionsForm
from league.models import League
from league.queries.seasons import season_of
from league.rules.refusal import Refused
from league.views.access import actor_of
from league.views.files.review import save_or_review
from league.views.office.access import office_page

_TITLES = {
    "scores": "Import scores",
    "roster": "Import a roster",
    "schedule": "Import a schedule",
    "standings": "Import standings",
}


@office_page
def send(request: HttpRequest, league: League, kind: str = "") -> HttpResponse:
    """Take a file or pasted rows, and hold them for the review page."""
    if not kind:
        kind = "scores" if league.entries.exists() else "roster"
    context = _context(league, kind)
    form = TableForm(label_suffix="")
    if request.method == "POST":
        form = TableForm(request.POST, request.FILES, label_suffix="")
    if kind == "schedule":
        form.fields["file"].widget.attrs["accept"] += ",.pdf"
    if form.is_valid():
        file = form.cleaned_data["file"]
        token = uploads.hold(actor_of(request), file)
        if kind == "scores" and (week := _week_for_lanes(league, file)):
            return redirect("desk-lanes-review", league.slug, week, token)
        return redirect("import-review", league.slug, kind, token)
    return render(request, "files/send.html", context | {"form": form, "kinds": list(_TITLES)})


def _week_for_lanes(league: League, file: File) -> int | None:
    """The night in hand, if the file is a lane scorer's export. The desk has the page for those."""
    try:
        if not is_from_lanes(file, {}):
            return None
    except Refused:
        return None  # the review page says why it cannot be read
    calendar = season_of(league).calendar
    return calendar.in_hand or calendar.latest


@office_page
def review(request: HttpRequest, league: League, kind: str, token: str) -> HttpResponse:
    """Show what a held file would do. It is imported only if the page that was sent showed exactly this outcome."""
    context = _context(league, kind)
    form = QuestionsForm(request.POST)
    try:
        file = uploads.held(actor_of(request), token, File)
        if not (kind == "schedule" and is_printed_schedule(file)):
            _ = file.grids  # what is no table at all is refused on the page that sent it
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect("import", league.slug, kind)
    importing = Import(actor_of(request), league, partial(import_spreadsheet, kind, file), form.answers)
    page = save_or_review(request, importing, form, token)
    if page is None:
        messages.success(request, f"Imported: {importing.findings.summary or file.name}. It can be undone here.")
        return redirect("history", league.slug)
    table = importing.job.table if importing.job else None
    context |= {"file": file, "first_rows": first_rows(table) if table else None}
    return render(request, "files/review.html", context | page)


def _context(league: League, kind: str) -> dict[str, Any]:
    if kind not in _TITLES:
        raise Http404
    return {"league": league, "tab": "import", "kind": kind, "title": _TITLES[kind]}
