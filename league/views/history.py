"""A league's history, and undoing a change from it."""

from __future__ import annotations

from functools import partial
from typing import Any, NamedTuple

from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path, reverse

from league.models import Change, League
from league.queries.desk.lineups import matches
from league.queries.history.changes import (
    can_undo,
    changes_of,
    entered_matches,
    summarise,
    touches_final_match,
    undone_in,
)
from league.queries.history.wording import worded
from league.queries.pots.nights import touches_begun_pots
from league.rules.refusal import Refused
from league.services.history.undo_previews import attempt_undo
from league.views.access import actor_of
from league.views.office.access import office_page
from league.views.previews import preview_page

FIRST_FEW = 8
PAGE = 40


class HistorySection(NamedTuple):
    title: str
    empty: str  # what it says when it has nothing to list


_SECTIONS = {
    Change.Kind.CORRECTION.value: HistorySection("Corrections", "No result has been corrected."),
    Change.Kind.ENTRY.value: HistorySection("Entry, by match", "No score has been entered at the desk yet."),
    Change.Kind.SETUP.value: HistorySection("League set-up", "Nothing has changed since the league was made."),
    Change.Kind.MONEY.value: HistorySection("Money", "No payment has been recorded here yet."),
    Change.Kind.POTS.value: HistorySection("Brackets and pots", "Nobody has entered a pot yet."),
}


@office_page
def history(request: HttpRequest, league: League) -> HttpResponse:
    """The latest few of each kind, or with `show`, every one of a kind."""
    in_use = {Change.Kind.MONEY.value: league.has_books, Change.Kind.POTS.value: bool(league.rules.pots)}
    kinds = [kind for kind in _SECTIONS if in_use.get(kind, True)]
    show = request.GET.get("show")
    if not show:
        return _render(request, league, [_section(league, kind, FIRST_FEW) for kind in kinds], whole=False)
    if show not in kinds:
        raise Http404
    return _render(request, league, [_section(league, show, PAGE, request.GET.get("page"))], whole=True)


def _section(league: League, kind: str, size: int, number: str | None = None) -> dict[str, Any]:
    is_by_match = kind == Change.Kind.ENTRY
    found: QuerySet[Any] = entered_matches(league) if is_by_match else changes_of(league, kind)
    page = Paginator(found, size).get_page(number)
    listing = {"matches": summarise(list(page))} if is_by_match else _listing(page)
    return {"kind": kind, "page": page, **_SECTIONS[kind]._asdict(), **listing}


@office_page
def match_history(request: HttpRequest, league: League, match_id: int) -> HttpResponse:
    match = get_object_or_404(matches(), pk=match_id, night__league=league)
    page = Paginator(league.changes.filter(match=match), PAGE).get_page(request.GET.get("page"))
    section = {"title": str(match), "empty": "Nothing has been entered for this match.", "page": page}
    return _render(request, league, [section | _listing(page)], whole=True, match=match)


@office_page
def undo_change(request: HttpRequest, league: League, change_id: int) -> HttpResponse:
    entry = get_object_or_404(league.changes, pk=change_id)
    back = reverse("history", args=[league.slug])
    if request.method != "POST":
        return redirect(back)
    run = partial(attempt_undo, actor_of(request), entry)
    needs_reason = touches_final_match(entry) or touches_begun_pots(entry)
    try:
        return preview_page(request, league, f"Undo “{entry}”", run, back, needs_reason=needs_reason)
    except Refused as refusal:
        messages.error(request, f"“{entry}” was not undone. {refusal}")
        return redirect(back)


def _listing(page: Page[Change]) -> dict[str, Any]:
    return {"changes": [(each, can_undo(each.change)) for each in worded(list(page))]}


def _render(request: HttpRequest, league: League, sections: list[dict[str, Any]], **more: Any) -> HttpResponse:
    context = {"league": league, "title": "History", "tab": "history", "sections": sections}
    return render(request, "history/history.html", context | more | {"undone": undone_in(league)})


urlpatterns = [
    path("admin/leagues/<slug:slug>/history/", history, name="history"),
    path("admin/leagues/<slug:slug>/history/matches/<int:match_id>/", match_history, name="match-history"),
    path("admin/leagues/<slug:slug>/history/<int:change_id>/undo/", undo_change, name="undo"),
]
