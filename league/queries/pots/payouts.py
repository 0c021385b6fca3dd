"""The sheet from which a night's pots are paid out."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from league.rules.figures import Explained
from league.rules.money.records import total
from league.rules.pots.contests import Award
from league.rules.pots.nights import NightPots, Payout
from league.rules.words import listed, money


class PayoutLine(NamedTuple):
    """One bowler's envelope."""

    payout: Payout

    @property
    def cell_id(self) -> str:
        return f"{self.payout.entry_id}-handed"

    @property
    def state_id(self) -> str:
        return f"{self.payout.entry_id}-state"

    @property
    def typed(self) -> str:
        return f"{self.payout.handed_over:.2f}" if self.payout.handed_over else ""

    @property
    def state(self) -> str:
        if not self.payout.left:
            return "✓ Paid" if self.payout.due else ""
        return self.payout.discrepancy.capitalize() or "To pay"

    @property
    def won(self) -> Explained | None:
        awards = [award for award in self.payout.awards if not award.is_refund]
        return _explained(awards) if awards else None

    @property
    def refund(self) -> Explained | None:
        awards = [award for award in self.payout.awards if award.is_refund]
        return _explained(awards) if awards else None

    @property
    def due(self) -> Explained:
        return _explained(self.payout.awards)


def _explained(awards: Sequence[Award]) -> Explained:
    amount = money(total(award.amount for award in awards))
    lines = [award.working for award in awards] or ["As the scores now stand, they won nothing."]
    if len(awards) > 1:
        lines.append(f"In all: {' + '.join(money(award.amount) for award in awards)} = {amount}")
    return Explained(amount, lambda: "\n".join(lines))


class PayoutSheet:
    """Everyone who is due anything, or has been handed anything, by name."""

    def __init__(self, night: NightPots) -> None:
        self.night = night
        self.lines = [PayoutLine(each) for each in night.payouts.values() if each.due or each.handed_over]
        self.with_nothing = [each.name for each in night.payouts.values() if not (each.due or each.handed_over)]

    @property
    def waiting_for(self) -> str:
        """What is not decided yet. Empty once everything is."""
        if not self.night.records.closed and self.night.sums.undecided:
            return "Entries are still open, so nothing in them is decided."
        names = [result.pot.name for result in self.night.results if result.undecided]
        return f"Not all decided yet: {listed(names)}. More may be due." if names else ""

    @property
    def mispaid(self) -> list[str]:
        """Who was paid too much or too little."""
        return [f"{line.payout.name} was {line.payout.discrepancy}." for line in self.lines if line.payout.discrepancy]

    @property
    def to_get_back(self) -> Decimal:
        return total(-line.payout.left for line in self.lines if line.payout.left < 0)

    @property
    def account(self) -> list[tuple[str, Decimal, bool]]:
        """Where the cash came from and where it goes, each with its total. The flag marks a total."""
        night, sums = self.night, self.night.sums
        came = [(result.pot.name, result.taken) for result in night.results]
        came += [(jackpot.pot.name, jackpot.takings.taken) for jackpot in night.jackpots]
        goes = [("Won", sums.won), ("Refunded", sums.refunded), ("Kept by the organizer", sums.kept)]
        if night.jackpots:
            came.append(("Brought forward", sums.brought_forward))
            goes.append(("Carried over", sums.carried))
        if sums.undecided:
            goes.append(("Not decided yet", sums.undecided))
        rows = []
        for title, lines in (("Taken in all", came), ("Accounted for", goes)):
            rows += [(label, amount, False) for label, amount in lines]
            rows.append((title, total(amount for _, amount in lines), True))
        return rows

    @property
    def saved(self) -> dict[str, str]:
        """What each cell holds, by its id."""
        return {line.cell_id: line.typed for line in self.lines}

    @property
    def layout(self) -> object:
        """All that its lines show, besides what has been handed over."""
        lines = [(line.payout.name, line.payout.paid, line.payout.awards) for line in self.lines]
        return lines, self.with_nothing, self.waiting_for
