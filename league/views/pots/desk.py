"""The desk's side of a night's pots: the grid of entries, the draw, and the payout sheet.

Both pages are grids of cells that save one at a time. Every answer has the whole night: what each cell holds, the
small parts that follow from the cells, and the lines themselves if the page's are no longer the right ones.
"""

import hashlib
from collections.abc import Callable
from typing import Any, NamedTuple

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from league.forms.pots import CloseEntriesForm, EntriesCellForm, HandicapCellForm, JackpotForm, PayoutCellForm
from league.forms.refusals import show_refusal
from league.models import Entry, LeagueNight, PotDraw
from league.queries import topics
from league.queries.pots.grid import EntriesGrid, cell_id
from league.queries.pots.nights import has_a_score, night_pots
from league.queries.pots.payouts import PayoutSheet
from league.rules.refusal import NeedsConfirmation, Refused
from league.services.pots.drawing import close_entries, draw_needs_secretary, reopen_entries
from league.services.pots.entries import give_handicap, set_entries
from league.services.pots.paying import set_jackpot, set_payout
from league.views.access import actor_of
from league.views.desk.access import scored_night
from league.views.feeds import Fragment, feed, stream_url, user_grant


class _Showing(NamedTuple):
    """One of the two pages, as the night now stands."""

    lines_template: str
    context: dict[str, Any]
    layout: object  # all that the lines show besides the cells and the parts
    cells: dict[str, str]  # by id
    parts: dict[str, str]  # HTML, by the id of its element

    @property
    def shape(self) -> str:
        return hashlib.sha256(repr(self.layout).encode()).hexdigest()[:16]


def _night_with_pots(request: HttpRequest, slug: str, week: int) -> LeagueNight:
    night = scored_night(request, slug, week)
    if not night.league.rules.pots:
        raise Http404
    return night


@feed(slow=True)
def pots_versions(league_id: int) -> Fragment:
    """It only says that something has moved. The page then reads the night again, in its turn among its edits."""
    versions = topics.versions([topics.pots_topic(league_id), topics.season_topic(league_id)])
    return Fragment(" ".join(versions.values()), list(versions))


def _page(request: HttpRequest, night: LeagueNight, template: str, showing: _Showing, **more: Any) -> HttpResponse:
    stream = stream_url(pots_versions, night.league_id, grant=user_grant(request, night.league))
    return render(request, template, showing.context | {"shape": showing.shape, "stream": stream} | more)


def _answer(request: HttpRequest, save: Callable[[], None], show: Callable[[], _Showing]) -> HttpResponse:
    """Save the cell that was sent, if one was, and answer with the whole night."""
    error, asks = "", False
    try:
        if request.method == "POST":
            save()
    except Refused as refusal:
        error, asks = refusal.problems[0], isinstance(refusal, NeedsConfirmation)
    showing = show()
    answer = {"cells": showing.cells, "parts": showing.parts, "shape": showing.shape, "error": error, "asks": asks}
    if showing.shape != (request.POST or request.GET).get("shape"):
        answer["lines"] = render_to_string(showing.lines_template, showing.context, request)
    return JsonResponse(answer, status=422 if error else 200)


def _is_from_script(request: HttpRequest) -> bool:
    return request.method == "POST" or "shape" in request.GET


def _cleaned(form: forms.Form) -> dict[str, Any]:
    if not form.is_valid():
        raise Refused(*(str(errors[0]) for errors in form.errors.values()))
    return form.cleaned_data


def _bowler_of_cell(request: HttpRequest, night: LeagueNight) -> Entry:
    number = request.POST.get("cell", "").partition("-")[0]
    if not (number.isascii() and number.isdigit()):
        raise Http404
    return get_object_or_404(night.league.entries, pk=int(number[:18]))


# Entries


@login_required
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def entries(request: HttpRequest, slug: str, week: int) -> HttpResponse:
    night = _night_with_pots(request, slug, week)
    if _is_from_script(request):
        return _answer(request, lambda: _save_entries(request, night), lambda: _entries_now(request, night))
    showing = _entries_now(request, night)
    pots = showing.context["grid"].night
    if pots.jackpots and not pots.results:
        return redirect("desk-pot-payouts", slug, week)
    return _page(request, night, "pots/entries.html", showing)


def _save_entries(request: HttpRequest, night: LeagueNight) -> None:
    actor, entry, cell = actor_of(request), _bowler_of_cell(request, night), request.POST["cell"]
    if cell == cell_id(entry.pk, None):
        sent = _cleaned(HandicapCellForm(request.POST))
        give_handicap(actor, night, entry, sent["text"], sent["was"])
        return
    sent = _cleaned(EntriesCellForm(request.POST))
    name = next((pot.name for pot in night.league.rules.pots if cell == cell_id(entry.pk, pot.name)), "")
    set_entries(actor, night, name, entry, sent["text"] or 0, sent["was"] or 0, sure=sent["sure"])


def _entries_now(request: HttpRequest, night: LeagueNight) -> _Showing:
    league = night.league
    pots = night_pots(league, night.week)
    grid = EntriesGrid(league, pots)
    state = {
        "draw_id": PotDraw.objects.filter(night=night).values_list("pk", flat=True).first(),
        "has_begun": has_a_score(league, pots, [game for result in pots.results for game in result.games]),
        "needs_reason": draw_needs_secretary(night, pots),
        "runs": actor_of(request).runs(league),
    }
    context = {"night": night, "league": league, "grid": grid, **state}
    parts: dict[str, str] = {"sums": render_to_string("pots/entries_sums.html", context)}
    return _Showing("pots/entries_lines.html", context, (state, grid.layout), grid.saved, parts)


@login_required
@require_POST
def close(request: HttpRequest, slug: str, week: int) -> HttpResponse:
    night = _night_with_pots(request, slug, week)
    try:
        sent = _cleaned(CloseEntriesForm(request.POST))
        for note in close_entries(actor_of(request), night, sent["why"], keep_those_away=sent["keep_those_away"]):
            messages.warning(request, note)
    except NeedsConfirmation as question:
        return render(request, "pots/not_bowling.html", {"night": night, "question": question})
    except Refused as refusal:
        messages.error(request, f"Entries are still open. {refusal}")
    return redirect("desk-pots", slug, week)


@login_required
@require_POST
def reopen(request: HttpRequest, slug: str, week: int, draw_id: int) -> HttpResponse:
    night = _night_with_pots(request, slug, week)
    try:
        reopen_entries(actor_of(request), night, draw_id)
    except Refused as refusal:
        messages.error(request, str(refusal))
    return redirect("desk-pots", slug, week)


# Paying out


@login_required
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def payouts(request: HttpRequest, slug: str, week: int) -> HttpResponse:
    night = _night_with_pots(request, slug, week)
    if _is_from_script(request):
        return _answer(request, lambda: _save_payout(request, night), lambda: _payouts_now(night))
    return _page(request, night, "pots/payouts.html", _payouts_now(night))


def _save_payout(request: HttpRequest, night: LeagueNight) -> None:
    entry, sent = _bowler_of_cell(request, night), _cleaned(PayoutCellForm(request.POST))
    set_payout(actor_of(request), night, entry, sent["text"], sent["was"], sure=sent["sure"])


def _payouts_now(night: LeagueNight) -> _Showing:
    sheet = PayoutSheet(night_pots(night.league, night.week))
    context = {"night": night, "league": night.league, "sheet": sheet}
    parts: dict[str, str] = {
        "sums": render_to_string("pots/payouts_sums.html", context),
        "account": render_to_string("pots/account.html", context),
    }
    parts |= {line.state_id: line.state for line in sheet.lines}
    return _Showing("pots/payouts_lines.html", context, sheet.layout, sheet.saved, parts)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def jackpot(request: HttpRequest, slug: str, week: int, number: int) -> HttpResponse:
    night = _night_with_pots(request, slug, week)
    pots = night_pots(night.league, week)
    if not 0 < number <= len(pots.jackpots):
        raise Http404
    form = JackpotForm(pots, pots.jackpots[number - 1], request.POST if request.method == "POST" else None)
    if form.is_valid():
        sent = form.cleaned_data
        try:
            for warning in set_jackpot(actor_of(request), night, sent["pot"], form.takings, sent["was"]):
                messages.warning(request, warning)
            return redirect("desk-pot-payouts", slug, week)
        except Refused as refusal:
            show_refusal(form, refusal)
    return render(request, "pots/jackpot.html", {"night": night, "form": form})
