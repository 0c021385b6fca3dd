"""Scores from the lanes: send a scorer's export, look at what it would do, then bring it in."""

from functools import partial

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from league.exchange import uploads
from league.exchange.importing import Import
from league.exchange.kinds import import_from_lanes
from league.exchange.reading.sources import File
from league.exchange.when import WEEK_KEY
from league.forms.desk.lanes import ExportForm
from league.forms.questions import QuestionsForm
from league.models import LeagueNight
from league.queries.desk.lineup_table import lineup_table
from league.rules.refusal import Refused
from league.services.previews import saved_from
from league.views.access import actor_of
from league.views.desk.access import scored_night
from league.views.downloads import csv_download
from league.views.files.review import save_or_review


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def send(request: HttpRequest, slug: str, week: int) -> HttpResponse:
    night = scored_night(request, slug, week)
    form = ExportForm(request.POST, request.FILES) if request.method == "POST" else ExportForm()
    if form.is_valid():
        file = form.cleaned_data["file"]
        token = uploads.hold(actor_of(request), file)
        return redirect("desk-lanes-review", slug, week, token)
    return render(request, "desk/lanes.html", {"night": night, "form": form})


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def review(request: HttpRequest, slug: str, week: int, token: str) -> HttpResponse:
    """The export comes in only if the page that was sent showed exactly this outcome."""
    night = scored_night(request, slug, week)
    if saved_from(request.POST.get("seen")):
        return _done(request, night, "")
    try:
        file = uploads.held(actor_of(request), token, File)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect("desk-lanes", slug, week)
    form = QuestionsForm(request.POST, fixed={WEEK_KEY: str(week)})
    steps = partial(import_from_lanes, file)
    importing = Import(actor_of(request), night.league, steps, form.answers, is_desk_work=True)
    page = save_or_review(request, importing, form, token)
    if page is None:
        return _done(request, night, importing.findings.summary)
    names = night.league.entries.values_list("name", flat=True)
    return render(request, "desk/lanes_review.html", page | {"night": night, "file": file, "names": names})


def _done(request: HttpRequest, night: LeagueNight, summary: str) -> HttpResponse:
    what = f"From the lanes: {summary}." if summary else "The scores from the lanes are in."
    messages.success(request, f"{what} When the bowling is over, close the night.")
    return redirect("desk-night", night.league.slug, night.week)


@login_required
@require_safe
def lineups(request: HttpRequest, slug: str, week: int) -> HttpResponse:
    table = lineup_table(scored_night(request, slug, week))
    return csv_download(table, f"{slug}-week-{week}-lineups")
