"""The treasurer's forms. They also open for a league with no fee, whose books they begin."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from league.forms.books import CarryInForm, CashForm, ChargeForm, Movement
from league.models import CashLine, League
from league.queries.clock import today
from league.queries.money.books import books_of, carried_in_version
from league.queries.seasons import season_of
from league.rules.money.books import account_key
from league.rules.money.carried import carried_lines
from league.rules.money.cash import Cash
from league.rules.money.drawer import night_for_charge
from league.rules.money.payouts import payouts
from league.rules.refusal import Refused
from league.rules.words import money
from league.services.money import carrying_in, cashbook, charges
from league.views.access import actor_of
from league.views.office.access import office_page

_LINES_A_PAGE = 300  # Django takes a thousand fields in one form, and a line has up to three


def _sent(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


def _address(league: League, name: str, *args: object) -> str:
    """That page of the books, or the league's own if it has no books."""
    return (
        reverse(name, args=[league.slug, *args]) if league.has_books else reverse("office-league", args=[league.slug])
    )


def _form_page(request: HttpRequest, league: League, name: str, title: str, **more: Any) -> HttpResponse:
    context = {"league": league, "title": title, "tab": "money", "back": _address(league, "money")}
    return render(request, f"money/{name}.html", context | more)


@office_page
def add_charge(request: HttpRequest, league: League) -> HttpResponse:
    season = season_of(league)
    form = ChargeForm(league, season, _sent(request), initial={"date": today(), "who": request.GET.get("for")})
    if form.is_valid():
        sent = form.cleaned_data
        charge = form.payers(), sent["date"], sent["amount"], sent["reason"], sent["page"]
        try:
            charges.add_charge(actor_of(request), league, *charge, sure=sent["sure"])
        except Refused as refusal:
            form.show_refusal(refusal)
        else:
            night = night_for_charge(season, sent["date"])
            grid = f" It shows in week {night.week}’s payments." if night else ""
            messages.success(request, f"Saved: {sent['reason']}.{grid}")
            return redirect("money-charges", league.slug)
    return _form_page(request, league, "form", "Add a charge or discount", form=form)


@office_page
@require_POST
def remove_charge(request: HttpRequest, league: League) -> HttpResponse:
    """From one payer's statement, or for everyone from the list of charges."""
    for_everyone = "everyone" in request.POST
    charge = league.charges.filter(pk=_number(request.POST.get("charge", ""))).first()
    if charge is None:
        messages.warning(request, "That charge has already been removed.")
        return redirect(_address(league, "money-charges"))
    charges.remove_charge(actor_of(request), league, charge.pk, for_everyone=for_everyone)
    messages.success(request, f"Removed {charge.reason}. History can undo that.")
    key = account_key(charge.entry_id, charge.team_id)
    return redirect(_address(league, "money-charges") if for_everyone else _address(league, "money-account", key))


def _number(text: str) -> int:
    return int(text) if text.isascii() and text.isdigit() and len(text) < 18 else 0


@office_page
def cash_line(request: HttpRequest, league: League) -> HttpResponse:
    """A new line of the cashbook, or with `?line=`, one to correct or remove."""
    books = books_of(league)
    owed = Cash(books).lineage_owed
    line, initial = CashLine(league=league), dict[str, Any](date=today())
    if "remove" in request.POST:
        cashbook.remove_cash_line(actor_of(request), league, _number(request.GET.get("line", "")))
        messages.success(request, "Removed that line. History can undo that.")
        return redirect(_address(league, "money-cashbook"))
    if "line" in request.GET:
        line = get_object_or_404(league.cashbook, pk=_number(request.GET["line"]))
        initial = CashForm.values_of(line)
    elif "lineage" in request.GET:
        initial |= {"movement": Movement.LINEAGE.value, "amount": owed}
    elif "prizes" in request.GET:
        initial |= {"movement": Movement.PRIZES.value, "amount": payouts(books).unpaid}
    title = "Correct a line of the cashbook" if line.pk else "Record money in or out"
    form = CashForm(_sent(request), initial=initial)
    if form.is_valid():
        sent = form.cleaned_data
        try:
            cashbook.save_cash_line(actor_of(request), form.fill(line), sent["page"], sure=sent["sure"])
        except Refused as refusal:
            form.show_refusal(refusal)
        else:
            messages.success(request, f"Saved: {line.reason}.")
            return redirect("money-cashbook", league.slug)
    intro = f"Not for bowlers’ fees. Lineage not yet recorded as paid to the center: {money(owed)}." if owed > 0 else ""
    return _form_page(request, league, "form", title, form=form, intro=intro, removable=bool(line.pk))


@office_page
def carry_in(request: HttpRequest, league: League) -> HttpResponse:
    version = carried_in_version(league)  # before the rows that it covers
    books = books_of(league)
    page = Paginator(carried_lines(books), _LINES_A_PAGE).get_page(request.GET.get("page"))
    form = CarryInForm(books, list(page), _sent(request), initial={"version": version})
    if form.is_valid():
        sent = form.cleaned_data
        carried = sent["cash"], sent["prize_fund"], form.balances(), sent["version"], sent["page"]
        try:
            carrying_in.carry_in(actor_of(request), league, *carried, sure=sent["sure"])
        except Refused as refusal:
            form.show_refusal(refusal)
        else:
            messages.success(request, "Saved what was carried in.")
            more = f"{request.path}?page={page.number + 1}"
            return redirect(more if page.has_next() else _address(league, "money"))
    carried_weeks = books.season.calendar.carried
    return _form_page(request, league, "carry_in", "Carry in the money", form=form, page=page, carried=carried_weeks)
