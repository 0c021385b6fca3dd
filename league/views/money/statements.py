"""The secretary's books: statements, arrears, the cashbook and the payout sheet."""

import datetime
from decimal import Decimal
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from league.forms.payments import PaymentForm
from league.models import League
from league.queries.clock import today
from league.queries.money.books import MONEY_TABLES
from league.rules.money.books import Books, account_key
from league.rules.money.cash import Cash
from league.rules.money.drawer import must_not_be_a_slip
from league.rules.money.payouts import payouts
from league.rules.money.statements import by_team, by_week, extra_groups, fee_periods, statement
from league.rules.refusal import Refused
from league.rules.settings import MAX_WEEKS
from league.rules.values import Whole
from league.rules.words import money
from league.services.money.payments import record_payment, remove_payment
from league.views.access import actor_of
from league.views.downloads import csv_download
from league.views.money.access import find_account, open_books, payer_row
from league.views.office.access import office_page


def _books(request: HttpRequest, league: League) -> Books:
    """As they stand now, or on the date or after the week in the query string."""
    if not request.GET.get("date"):
        return open_books(league, _week(request))
    try:
        return open_books(league, day=datetime.date.fromisoformat(request.GET["date"]))
    except ValueError:
        raise Refused("The date must be written as 2026-09-21.") from None


def _week(request: HttpRequest) -> int | None:
    try:
        return Whole(1, MAX_WEEKS).read(request.GET["week"]) if request.GET.get("week") else None
    except ValueError as expected:
        raise Refused(f"The week must be {expected}.") from None


def _page(request: HttpRequest, league: League, books: Books, name: str, title: str, **more: Any) -> HttpResponse:
    context = {"league": league, "books": books, "title": title, "tab": "money", "part": name, "today": today()}
    return render(request, f"money/{name}.html", context | more)


@office_page
@require_safe
def league_statement(request: HttpRequest, league: League) -> HttpResponse:
    books = _books(request, league)
    calendar = books.season.calendar
    context = {
        "weeks": by_week(books),
        "latest": books.season.nights.get(calendar.night_for_fees() or 0),
        "periods": fee_periods(books.season),
        "rules": books.season.rules_for(books.week or calendar.night_for_fees()),
        "cash": Cash(books),
    }
    return _page(request, league, books, "league", "League statement", **context)


@office_page
@require_safe
def charges(request: HttpRequest, league: League) -> HttpResponse:
    books = _books(request, league)
    return _page(request, league, books, "charges", "Charges and discounts", groups=extra_groups(books))


@office_page
@require_safe
def cashbook(request: HttpRequest, league: League) -> HttpResponse:
    books = _books(request, league)
    return _page(request, league, books, "cashbook", "Cashbook", cash=Cash(books))


@office_page
@require_safe
def season_account(request: HttpRequest, league: League) -> HttpResponse:
    books = _books(request, league)
    return _page(request, league, books, "season", "Season’s account", cash=Cash(books))


@office_page
@require_safe
def arrears(request: HttpRequest, league: League) -> HttpResponse:
    books = _books(request, league)
    behind = sorted((each for each in books.active if each.arrears), key=lambda each: -each.arrears)
    return _page(request, league, books, "arrears", "Who owes what", behind=behind, teams=by_team(books))


@office_page
@require_safe
def payout_sheet(request: HttpRequest, league: League) -> HttpResponse:
    books = open_books(league, _week(request))
    owed = books.season.calendar.owed()
    return _page(request, league, books, "payouts", "Payout sheet", payouts=payouts(books), make_ups=owed)


@office_page
def account_statement(request: HttpRequest, league: League, key: str) -> HttpResponse:
    books = _books(request, league)
    account = find_account(books, key)
    form = PaymentForm(request.POST if request.method == "POST" else None, initial={"date": today()})
    if form.is_valid():
        sent = form.cleaned_data
        try:
            is_resent = sent["page"] and league.changes.filter(preview=sent["page"]).exists()
            if not (sent["sure"] or is_resent):
                _must_be_likely(league, key, sent["amount"])
            record_payment(actor_of(request), payer_row(account), sent["date"], sent["amount"], sent["page"])
        except Refused as refusal:
            form.show_refusal(refusal)
        else:
            messages.success(request, f"Recorded {money(sent['amount'])} for {account.name}.")
            return redirect(request.path)
    lines = statement(books, account)
    response = _page(request, league, books, "account", account.name, account=account, lines=lines, form=form)
    response.status_code = 400 if form.non_field_errors() else 200
    return response


def _must_be_likely(league: League, key: str, amount: Decimal) -> None:
    """By the account as it is now, whatever week the page shows."""
    books = open_books(league)
    account = find_account(books, key)
    fee = books.season.rules_for(books.season.calendar.night_for_fees()).weekly_fee
    must_not_be_a_slip(amount, account.owing, account.paid, fee)


@office_page
@require_POST
def remove(request: HttpRequest, league: League, payment_id: int) -> HttpResponse:
    payment = get_object_or_404(league.payments, pk=payment_id)
    remove_payment(actor_of(request), league, payment_id)
    messages.success(request, f"Removed {payment}. History can undo that.")
    key = account_key(payment.entry_id, payment.team_id)
    return redirect("money-account", league.slug, key)


@office_page
@require_safe
def report(request: HttpRequest, league: League, name: str) -> HttpResponse:
    if name not in MONEY_TABLES:
        raise Http404
    table = MONEY_TABLES[name](_books(request, league))
    return csv_download(table, f"{league.slug}-{name}")
