"""Moving in from a standing sheet: send it, start its league if there is none, look at what it does, then move in."""

from functools import partial
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.utils.html import format_html

from league.exchange import uploads
from league.exchange.findings import About
from league.exchange.importing import Import
from league.exchange.moving_in.steps import move_in
from league.exchange.reading.fields import tidy
from league.exchange.standing_sheet.doubts import BOWLER_FIGURES, TEAM_FIGURES
from league.exchange.standing_sheet.reader import read_sheet
from league.exchange.standing_sheet.sheet import (
    LABELS,
    SheetRow,
    StandingSheet,
)
from league.exchange.standing_sheet.source import SheetText
from league.forms.move_in import SheetForm, SheetLeagueForm
from league.forms.questions import QuestionsForm
from league.forms.refusals import show_refusal
from league.models import League
from league.queries.office.planning import has_begun
from league.queries.seasons import season_of
from league.rules.refusal import Refused
from league.rules.season.gaps import gaps
from league.rules.words import plain
from league.services.office.leagues import start_league
from league.views.access import actor_of
from league.views.files.review import save_or_review
from league.views.office.access import office_page

TITLE = "Move in from a standing sheet"

_IN_THE_TABLES = (About.TEAMS, About.NEW_BOWLERS)
_LABELS = LABELS | {"average": "average", "handicap": "handicap"}


@office_page
def send(request: HttpRequest, league: League | None = None) -> HttpResponse:
    """Take the sheet, and hold its text for the next page, so that a PDF is read only once."""
    form = SheetForm(label_suffix="")
    if request.method == "POST":
        form = SheetForm(request.POST, request.FILES, label_suffix="")
    if form.is_valid():
        token = uploads.hold(actor_of(request), form.cleaned_data["text"])
        return redirect("move-in-review", league.slug, token) if league else redirect("move-in-start", token)
    context = _context(league) | {"form": form, "has_begun": league and has_begun(league)}
    return render(request, "files/move_in.html", context)


@office_page
def start(request: HttpRequest, token: str) -> HttpResponse:
    """The new-league form, filled in from the sheet."""
    sheet = _held_sheet(request, token)
    if sheet is None:
        return redirect("move-in-new")
    form = SheetLeagueForm(request, sheet)
    if form.is_valid():
        try:
            league = start_league(
                form.actor, form.plan, form.rules, form.cleaned_data["team_names"], form.team_divisions
            )
        except Refused as refusal:
            show_refusal(form, refusal)
        else:
            return redirect("move-in-review", league.slug, token)
    page = {
        "title": "Check the league",
        "intro": "This is filled in from the sheet. Add any position rounds, and the dates to skip from now on. "
        "The first night is counted back from the sheet’s date, so earlier holidays do not matter.",
        "note": _offer_of_league(request, form["name"].value() or "", token),
        "submit": "Next: see what is carried in",
        "back": reverse("move-in-new"),
    }
    return render(request, "office/step.html", _context(None) | page | {"form": form})


def _offer_of_league(request: HttpRequest, name: str, token: str) -> str:
    """A link to the league if it is made already, as it is after the Back button, or when a later sheet is sent."""
    league = actor_of(request).run_leagues().filter(name__iexact=tidy(name)).first()
    if league is None or has_begun(league):
        return ""
    review = reverse("move-in-review", args=[league.slug, token])
    return format_html('{} is made already. <a href="{}">Move this sheet into it</a>.', league, review)


@office_page
def review(request: HttpRequest, league: League, token: str) -> HttpResponse:
    """Show what the sheet would do. It is saved only if the page that was sent showed exactly this outcome."""
    sheet = _held_sheet(request, token)
    if sheet is None:
        return redirect("office-league", league.slug)
    form = QuestionsForm(request.POST)
    page = save_or_review(
        request, Import(actor_of(request), league, partial(move_in, sheet), form.answers), form, token
    )
    if page is None:
        messages.success(request, "The league has moved in. History can undo that.")
        lacks_figures = gaps(season_of(League.objects.get(pk=league.pk)))
        return redirect("office-carried-in" if lacks_figures else "office-league", league.slug)
    page["sections"] = [(about, notes) for about, notes in page["sections"] if about not in _IN_THE_TABLES]
    page["tables"] = _tables(page.setdefault("sheet", sheet))
    return render(request, "files/move_in_review.html", _context(league) | page)


def _context(league: League | None) -> dict[str, Any]:
    return {"league": league, "tab": "import" if league else "leagues", "title": TITLE}


def _held_sheet(request: HttpRequest, token: str) -> StandingSheet | None:
    try:
        return read_sheet(uploads.held(actor_of(request), token, SheetText))
    except Refused as refusal:
        messages.warning(request, str(refusal))
        return None


def _tables(sheet: StandingSheet) -> list[dict[str, Any]]:
    """The teams and the bowlers as they are taken, under their divisions and their teams."""
    team_names = {row.team: row.name for row in sheet.teams}
    teams = [(row.division, row) for row in sheet.teams]
    bowlers = [(team_names.get(row.team, "Substitutes"), row) for row in sheet.bowlers]
    return [
        _table("Team", teams, [*TEAM_FIGURES, "season_won"]),
        _table("Bowler", bowlers, ["average", "handicap", *BOWLER_FIGURES]),
    ]


def _table(noun: str, grouped: list[tuple[str, SheetRow]], keys: list[str]) -> dict[str, Any]:
    """Only the columns that have a figure."""
    taken = [(group, row) for group, row in grouped if not row.doubt]
    keys = [key for key in keys if any(row.figures.get(key) for _, row in taken)]
    rows = []
    for group, row in taken:
        cells = [plain(row.figures[key]) if key in row.figures else "" for key in keys]
        rows.append({"group": group, "name": row.name, "cells": cells})
    return {"noun": noun, "labels": [_LABELS[key] for key in keys], "rows": rows}


urlpatterns = [
    path("admin/move-in/", send, name="move-in-new"),
    path("admin/move-in/<slug:token>/", start, name="move-in-start"),
    path("admin/leagues/<slug:slug>/move-in/", send, name="move-in"),
    path("admin/leagues/<slug:slug>/move-in/<slug:token>/", review, name="move-in-review"),
]
