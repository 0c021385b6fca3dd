"""The secretary's side of the pots: setting them up, and changing a night's entries or draw once it is too late."""

from dataclasses import replace

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse

from league.forms.pots import DrawAgainForm, LateEntryForm, PotForm, StopPotForm
from league.models import League
from league.queries.pots.nights import every_night, night_pots, nights_table
from league.queries.seasons import season_of
from league.rules.pots.presets import CHECK_THE_LAW, PRESETS
from league.rules.pots.terms import Pot
from league.services.pots.drawing import change_entries_late, draw_again
from league.services.pots.setup import add_pot, change_pot, stop_pot
from league.views.office.access import office_page
from league.views.office.steps import step


@office_page
def pots(request: HttpRequest, league: League) -> HttpResponse:
    calendar = season_of(league).calendar
    context = {
        "league": league,
        "tab": "pots",
        "title": "Brackets and pots",
        "law": CHECK_THE_LAW,
        "pots": league.rules.pots,
        "presets": _presets(league),
        "tonight": calendar.in_hand,
        "nights": nights_table(league, every_night(league)),
    }
    return render(request, "pots/office.html", context)


def _presets(league: League) -> dict[str, Pot]:
    """The ready-made pots that suit the league."""
    if league.youth:
        return {}
    if league.rules.has_handicaps:
        return PRESETS
    return {key: replace(pot, handicap=False) for key, pot in PRESETS.items() if key != "handicap-brackets"}


@office_page
def add(request: HttpRequest, league: League, preset: str) -> HttpResponse:
    start = _presets(league).get(preset)
    if start is None:
        raise Http404
    if any(pot.name == start.name and pot.last_week is None for pot in league.rules.pots):
        start = replace(start, name="")
    form = PotForm(request, league, start)
    return step(
        request, league, "pots", f"Add a pot: {PRESETS[preset].name.lower()}", form,
        lambda why: add_pot(form.actor, league, form.pot, why),
        preview=False,
        note=CHECK_THE_LAW,
        submit="Add this pot",
    )  # fmt: skip


def _pot_numbered(league: League, number: int) -> Pot:
    if not 0 < number <= len(league.rules.pots):
        raise Http404
    return league.rules.pots[number - 1]


@office_page
def change(request: HttpRequest, league: League, number: int) -> HttpResponse:
    pot = _pot_numbered(league, number)
    form = PotForm(request, league, pot)
    return step(
        request, league, "pots", f"Change {pot.name}", form,
        lambda why: change_pot(form.actor, league, pot, form.pot, why),
        needs_reason=form.is_valid() and form.reaches_back,
        links=[("Stop offering it", reverse("office-stop-pot", args=[league.slug, number]))],
    )  # fmt: skip


@office_page
def stop(request: HttpRequest, league: League, number: int) -> HttpResponse:
    pot = _pot_numbered(league, number)
    form = StopPotForm(request, league, pot)
    return step(
        request, league, "pots", f"Stop {pot.name}", form,
        lambda why: stop_pot(form.actor, league, pot, form.cleaned_data["week"], why),
        intro="The nights that it has had keep their results.",
    )  # fmt: skip


@office_page
def late_entry(request: HttpRequest, league: League, week: int) -> HttpResponse:
    night = get_object_or_404(league.nights, week=week)
    form = LateEntryForm(request, league, night_pots(league, week))

    def save(_: str) -> list[str]:
        sent = form.cleaned_data
        return change_entries_late(
            form.actor, night, sent["pot"], sent["bowler"], sent["entries"], sent.get("handicap"), sent["why"],
            redraw=sent.get("redraw", False),
        )  # fmt: skip

    grid = reverse("desk-pots", args=[league.slug, week])
    title = f"Late entry or withdrawal, week {week}"
    return step(request, league, "pots", title, form, save, preview=False, done=grid, cancel=grid)


@office_page
def new_draw(request: HttpRequest, league: League, week: int) -> HttpResponse:
    """It has no preview, which would let the secretary choose among draws once the scores are known."""
    night = get_object_or_404(league.nights, week=week)
    form = DrawAgainForm(request, night_pots(league, week))

    def save(_: str) -> None:
        sent = form.cleaned_data
        draw_again(form.actor, night, sent["pot"], sent["why"], sent["token"])

    grid = reverse("desk-pots", args=[league.slug, week])
    return step(
        request, league, "pots", f"New draw, week {week}", form, save,
        preview=False,
        done=grid,
        cancel=grid,
        note="Everyone in that pot gets new seats and opponents. Their handicaps stay.",
        submit="Draw again",
    )  # fmt: skip
