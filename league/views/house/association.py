"""What a league owes its association: cards, and word of awards."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from league.forms.house.association import CardsForm, CertificationForm, LostAwardForm, MarkAwardsForm
from league.forms.office.base import OfficeForm
from league.forms.refusals import show_refusal
from league.models import Card, League
from league.queries.clock import today
from league.queries.house.awards import awards_of, list_for_association, lists_for_banquet
from league.queries.house.cards import card_lines, dues_worksheet, paid_elsewhere
from league.queries.seasons import season_of
from league.rules.refusal import Refused
from league.rules.words import count
from league.services.house import cards as service
from league.services.house.awards import dismiss_lost_award, mark_awards
from league.views.access import actor_of
from league.views.downloads import csv_download
from league.views.office.access import office_page
from league.views.office.steps import step
from league.views.previews import previewed


def _page(request: HttpRequest, league: League, template: str, tab: str, title: str, **context: Any) -> HttpResponse:
    return render(request, f"house/{template}.html", {"league": league, "tab": tab, "title": title, **context})


def _must_be_certified(league: League) -> None:
    if not league.is_certified:
        raise Http404


@office_page
def certification(request: HttpRequest, league: League) -> HttpResponse:
    form = CertificationForm(request, league)
    return step(
        request, league, "league", "Certification", form,
        lambda why: service.certify(form.actor, league, form.cleaned_data),
        done=reverse("cards", args=[league.slug]),
        preview=False,
        intro="A certified league keeps each bowler’s association card, and is told who has bowled without one.",
        links=[("This league is not certified", "remove/")] if league.is_certified else [],
    )  # fmt: skip


@office_page
def uncertify(request: HttpRequest, league: League) -> HttpResponse:
    form = OfficeForm(request)
    return step(
        request, league, "league", "Remove the certification", form,
        lambda why: service.uncertify(form.actor, league),
        preview=False,
        intro="Cards are no longer shown or asked for. What has been recorded is kept, and so are any charges.",
        submit="Remove it",
    )  # fmt: skip


@office_page
def cards(request: HttpRequest, league: League) -> HttpResponse:
    _must_be_certified(league)
    form = CardsForm(request, league)
    if form.is_valid():
        try:
            return _save_cards(request, league, form)
        except Refused as refusal:
            show_refusal(form, refusal)
    season = season_of(league)
    lines, elsewhere = card_lines(league, season), paid_elsewhere(form.actor, league, season)
    return _page(
        request,
        league,
        "cards",
        "cards",
        "Association cards",
        form=form,
        ticked=request.POST.getlist("bowlers"),
        lines=[(line, elsewhere.get(line.entry.bowler_id)) for line in lines],
        missing=len([line for line in lines if line.is_missing]),
        to_send=len([line for line in lines if line.send_by]),
    )


def _save_cards(request: HttpRequest, league: League, form: CardsForm) -> HttpResponse:
    """A change to what bowlers owe is previewed first."""
    entries, status, date = list(form.cleaned_data["bowlers"]), form.cleaned_data["status"], form.cleaned_data["date"]
    charge = form.cleaned_data["charge"]

    def save(why: str) -> list[str]:
        return service.set_cards(form.actor, league, entries, status, date, charge=charge, why=why)

    title = f"{count(len(entries), 'card')} marked “{status.label if status else 'No card'}”"
    adds_charges = status is Card.Status.PAID and charge
    charged = league.charges.filter(entry__in=entries, reason=service.CHARGE_REASON)
    removes_charges = status in (None, Card.Status.ELSEWHERE) and charged.exists()
    if adds_charges or removes_charges:
        return previewed(request, league, title, save, request.path)
    warnings = save("")
    messages.success(request, f"Saved: {title}.")
    for warning in warnings:
        messages.warning(request, warning)
    return redirect(request.path)


@office_page
def worksheet(request: HttpRequest, league: League) -> HttpResponse:
    _must_be_certified(league)
    table = dues_worksheet(card_lines(league, season_of(league)), league.certification.card_fee)
    if "csv" in request.GET:
        return csv_download(table, f"{league.slug}-dues")
    return _page(request, league, "worksheet", "cards", table.title, worksheet=table, today=today())


@office_page
def awards(request: HttpRequest, league: League) -> HttpResponse:
    lost = LostAwardForm(request)
    if lost.is_valid():
        dismiss_lost_award(actor_of(request), league, lost.cleaned_data["lost"])
        return redirect(request.path)
    found = awards_of(league, season_of(league))
    form = MarkAwardsForm(request, found)
    if form.is_valid():
        mark_awards(form.actor, league, form.cleaned_data["awards"], form.cleaned_data["progress"])
        messages.success(request, f"Saved: {count(len(form.cleaned_data['awards']), 'award')} marked.")
        return redirect(request.path)
    # The 300s and 800s that the association is waiting for come first, then the latest.
    earned = sorted(found.earned, key=lambda each: (each.is_urgent, each.date), reverse=True)
    losses = [(mark.id, found.loss_in_words(mark)) for mark in found.taken_away]
    return _page(request, league, "awards", "awards", "Awards", form=form, earned=earned, losses=losses)


@office_page
def awards_for_association(request: HttpRequest, league: League) -> HttpResponse:
    """Those still to report, or with ?all, the season's."""
    found, shows_all = awards_of(league, season_of(league)), "all" in request.GET
    table = list_for_association(league, [each for each in found.earned if shows_all or not each.reported])
    if "csv" in request.GET:
        return csv_download(table, f"{league.slug}-awards")
    context = {"awards": table, "shows_all": shows_all, "today": today()}
    return _page(request, league, "awards_for_association", "awards", "Awards for the association", **context)


@office_page
def awards_for_banquet(request: HttpRequest, league: League) -> HttpResponse:
    found = awards_of(league, season_of(league))
    context = {"lists": lists_for_banquet(found), "today": today()}
    return _page(request, league, "awards_for_banquet", "awards", "Awards for the banquet", **context)
