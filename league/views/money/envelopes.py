"""The desk's grid of one night's payments."""

from decimal import Decimal

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from league.forms.payments import EnvelopeForm
from league.models import LeagueNight
from league.queries.money.books import books_of
from league.rules.money.books import Account, Books
from league.rules.money.drawer import drawer, must_not_be_a_slip
from league.rules.refusal import NeedsConfirmation, Refused
from league.rules.season.fixtures import Fixtures
from league.rules.words import balance, money
from league.services.money.payments import set_envelope
from league.views.access import actor_of, scored_league
from league.views.money.access import find_account, open_books, payer_row


@login_required
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def grid(request: HttpRequest, slug: str, week: int) -> HttpResponse:
    league = scored_league(request, slug)
    night = get_object_or_404(league.nights, week=week)
    books = open_books(league)
    if request.method == "POST":
        return _save(request, night, books)
    context = {
        "league": league,
        "night": night,
        "day": Fixtures(books.season).day_of_night(week),
        "title": f"Week {week} payments",
        "drawer": drawer(books, week),
        "runs": actor_of(request).runs(league),
        "earlier": week - 1 if week - 1 in books.season.nights else None,
        "later": week + 1 if week + 1 in books.season.nights else None,
    }
    return render(request, "money/grid.html", context)


def _save(request: HttpRequest, night: LeagueNight, books: Books) -> HttpResponse:
    """Saves one envelope, and answers with the whole night, which another clerk may be working on too."""
    form, error, asks = EnvelopeForm(request.POST), "", False
    try:
        if not form.is_valid():
            raise Refused(*(str(errors[0]) for errors in form.errors.values()))
        sent = form.cleaned_data
        account = find_account(books, sent["payer"])
        if not sent["sure"]:
            _must_be_likely(books, night.week, account, sent["amount"])
        set_envelope(actor_of(request), night, payer_row(account), sent["amount"], sent["was"])
    except Refused as refusal:
        error, asks = refusal.problems[0], isinstance(refusal, NeedsConfirmation)
    return JsonResponse(_night_as_json(night) | {"error": error, "asks": asks}, status=422 if error else 200)


def _must_be_likely(books: Books, week: int, account: Account, amount: Decimal) -> None:
    """An amount that is in the box already has been asked about."""
    tonight = drawer(books, week)
    for line in (line for team in tonight.teams for line in team.lines if line.account is account):
        if amount != line.paid:
            must_not_be_a_slip(amount, line.due, account.paid - line.paid, tonight.fee)


def _night_as_json(night: LeagueNight) -> dict[str, object]:
    now = drawer(books_of(night.league), night.week)
    lines = {}
    for team in now.teams:
        for line in team.lines:
            lines[line.account.key] = {"paid": line.typed, "left": balance(line.left), "settled": line.left <= 0}
    return {
        "lines": lines,
        "teams": {team.key: money(team.paid) for team in now.teams},
        "drawer": render_to_string("money/drawer.html", {"drawer": now}),
    }
