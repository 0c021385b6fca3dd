"""A league's books, and the reports made from them. They are never for the public."""

import datetime
import hashlib
from collections.abc import Callable

from league.models import League
from league.queries.seasons import season_of
from league.queries.tables import Column, Table
from league.rules.facts import SeasonFacts
from league.rules.money.books import Books
from league.rules.money.cash import Cash
from league.rules.money.payouts import Payouts, payouts
from league.rules.money.records import CashFact, CashKind, ExtraFact, OpeningFact, Payer, PaymentFact, Record
from league.rules.season.results import Season


def books_of(league: League, week: int | None = None, day: datetime.date | None = None) -> Books:
    season = season_of(league)
    return Books(season, money_records(league, season.facts), week, day)


def books_for(league: League, season: Season) -> Books:
    return Books(season, money_records(league, season.facts))


def money_records(league: League, facts: SeasonFacts) -> list[Record]:
    """Each kind in date order. One whose payer is newer than the season is left out."""

    def payer_of(entry_id: int | None, team_id: int | None) -> Payer | None:
        return facts.entries.get(entry_id) if entry_id else facts.teams.get(team_id or 0)

    records: list[Record] = []
    payments = league.payments.order_by("date", "id").values_list("id", "entry", "team", "date", "amount", "week")
    for pk, entry_id, team_id, date, amount, week in payments:
        if payer := payer_of(entry_id, team_id):
            records.append(PaymentFact(pk, payer, date, amount, week))
    for charge in league.charges.order_by("date", "id"):
        if payer := payer_of(charge.entry_id, charge.team_id):
            records.append(ExtraFact(charge.pk, payer, charge.date, charge.amount, charge.reason))
    for line in league.cashbook.order_by("date", "id"):
        records.append(CashFact(line.pk, line.date, line.amount, line.reason, CashKind(line.kind), line.prize_fund))
    for balance in league.balances.order_by("id"):
        if payer := payer_of(balance.entry_id, balance.team_id):
            records.append(OpeningFact(payer, facts.teams.get(balance.team_id or 0), balance.weeks, balance.owing))
    return records


def carried_in_version(league: League) -> str:
    """Changes whenever what the league has carried in does."""
    cash = league.cashbook.filter(kind=CashKind.OPENING).order_by("pk").values_list()
    rows = [*cash, *league.balances.order_by("pk").values_list()]
    return hashlib.sha256(repr(rows).encode()).hexdigest()[:16] if rows else ""


def dues_table(books: Books) -> Table:
    rows = [
        {
            "bowler": None if account.is_team else account.name,
            "charged": account.charged,
            "paid": account.paid,
            "owing": account.owing,
            "team": account.team.number if account.team else None,
        }
        for account in books.active
    ]
    return Table("Dues", [Column(key) for key in ("bowler", "charged", "paid", "owing", "team")], rows)


def payouts_table(books: Books) -> Table:
    """A sum that waits for figures that were not carried in is blank."""
    sheet = payouts(books)
    waiting = {each.kind for each in sheet.withheld}
    rows = [
        {
            "team": payout.team.number,
            "amount": None if waiting & {"place", "points"} else payout.won_for("place", "points"),
            "name": payout.team.name,
            "place_money": None if "place" in waiting else payout.won_for("place"),
            "point_money": None if "points" in waiting else payout.won_for("points"),
            "list_money": payout.won_for("list"),
        }
        for payout in sheet.teams
    ]
    keys = ("team", "amount", "name", "place_money", "point_money", "list_money")
    return Table("Payouts", [Column(key) for key in keys], rows, caveats=_withheld(sheet))


def _withheld(sheet: Payouts) -> list[str]:
    return [f"{each.what}: waits for {each.waits_for}" for each in sheet.withheld]


def envelopes_table(books: Books) -> Table:
    """The payout sheet's lines, which add up to its total."""
    sheet = payouts(books)
    groups = [(payout.team.number, payout.envelopes) for payout in sheet.teams]
    rows = [
        {
            "bowler": envelope.payee.name,
            "team": team,
            "weeks": envelope.weeks,
            "team_share": envelope.share,
            "own_prizes": envelope.own,
            "amount": envelope.amount,
            "arrears": envelope.arrears,
        }
        for team, envelopes in (*groups, (None, sheet.others))
        for envelope in envelopes
        if envelope.amount
    ]
    keys = ("bowler", "team", "weeks", "team_share", "own_prizes", "amount", "arrears")
    return Table("Envelopes", [Column(key) for key in keys], rows, caveats=_withheld(sheet))


def cash_table(books: Books) -> Table:
    rows = [
        {"date": line.date, "reason": line.what, "amount": line.amount, "held": line.held}
        for line in Cash(books).ledger
    ]
    return Table("Cash", [Column(key) for key in ("date", "reason", "amount", "held")], rows)


def _report(table: Callable[[Books], Table]) -> Callable[[League, int | None], Table]:
    return lambda league, week: table(books_of(league, week))


MONEY_TABLES = {"dues": dues_table, "payouts": payouts_table, "envelopes": envelopes_table, "cash": cash_table}
MONEY_REPORTS = {name: _report(table) for name, table in MONEY_TABLES.items()}
