"""The cash that a league should hold: what came in and went out, and whose it is."""

import datetime
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from league.rules.money.books import Books
from league.rules.money.records import NOTHING, CashFact, CashKind, total

_HEADINGS = {CashKind.LINEAGE: "Lineage paid to the center", CashKind.PRIZES: "Prize money paid out"}


class Sum(NamedTuple):
    what: str
    amount: Decimal


class LedgerLine(NamedTuple):
    date: datetime.date
    what: str
    amount: Decimal  # negative when paid out
    cash: CashFact | None = None  # none for bowlers' payments
    held: Decimal = NOTHING  # after it


@dataclass(frozen=True)
class Cash:
    books: Books

    def _of_kind(self, kind: CashKind) -> Decimal:
        return total(line.amount for line in self.books.cashbook if line.kind is kind)

    @property
    def opening(self) -> Decimal:
        return self._of_kind(CashKind.OPENING)

    @property
    def _movements(self) -> list[Sum]:
        found = [
            Sum("Bowlers’ payments" if each.amount > 0 else "Refunds", each.amount) for each in self.books.payments
        ]
        for line in self.books.cashbook:
            if line.kind is not CashKind.OPENING:
                found.append(Sum(_HEADINGS.get(line.kind, line.reason), line.amount))
        return found

    @property
    def income(self) -> list[Sum]:
        return _by_heading(each for each in self._movements if each.amount > 0)

    @property
    def spending(self) -> list[Sum]:
        return _by_heading(Sum(what, -amount) for what, amount in self._movements if amount < 0)

    @property
    def money_in(self) -> Decimal:
        return total(each.amount for each in self.income)

    @property
    def money_out(self) -> Decimal:
        return total(each.amount for each in self.spending)

    @property
    def held(self) -> Decimal:
        return self.books.collected + total(line.amount for line in self.books.cashbook)

    @property
    def lineage_owed(self) -> Decimal:
        return self.books.so_far.lineage + self._of_kind(CashKind.LINEAGE)

    @property
    def prizes_paid(self) -> Decimal:
        return NOTHING - self._of_kind(CashKind.PRIZES)

    @property
    def general_fund(self) -> Decimal:
        """What is left for running the league: its part of the fees, and all that is not the prize fund's."""
        books = self.books
        others = self.opening + self._of_kind(CashKind.OTHER) - books.assigned_to_fund
        return books.so_far.expenses + books.extras_charged + books.balances_carried_in + others

    @property
    def parts(self) -> list[Sum]:
        """Whose the cash is. They add up to `held`."""
        parts = [
            Sum("Prize fund", self.books.fund),
            Sum("Prize money paid out", -self.prizes_paid),
            Sum("Lineage still owed to the center", self.lineage_owed),
            Sum("For running the league", self.general_fund),
            Sum("Fees paid ahead", self.books.paid_ahead),
            Sum("Arrears, not yet collected", -self.books.arrears),
        ]
        return [part for part in parts if part.amount]

    @property
    def ledger(self) -> list[LedgerLine]:
        """Every movement by date, to set beside the bank's statement. A night's envelopes are one line."""
        books = self.books
        lines = []
        envelopes: dict[tuple[datetime.date, int], Decimal] = defaultdict(Decimal)
        for payment in books.payments:
            if payment.week:
                envelopes[payment.date, payment.week] += payment.amount
            else:
                what = f"{'Payment by' if payment.amount > 0 else 'Refund to'} {payment.payer.name}"
                lines.append(LedgerLine(payment.date, what, payment.amount))
        for (date, week), amount in sorted(envelopes.items()):
            lines.append(LedgerLine(date, f"Week {week}’s envelopes", amount))
        lines += [LedgerLine(line.date, line.reason, line.amount, line) for line in books.cashbook]
        lines.sort(key=lambda line: (not (line.cash and line.cash.kind is CashKind.OPENING), line.date))
        ledger, held = [], NOTHING
        for line in lines:
            held += line.amount
            ledger.append(line._replace(held=held))
        return ledger


def _by_heading(sums: Iterable[Sum]) -> list[Sum]:
    """Those with the same words, in any capitals, added together."""
    found: dict[str, Sum] = {}
    for what, amount in sums:
        so_far = found.get(what.casefold(), Sum(what, NOTHING))
        found[what.casefold()] = Sum(so_far.what, so_far.amount + amount)
    return list(found.values())
