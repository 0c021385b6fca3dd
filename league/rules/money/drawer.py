"""One night's envelopes: what each should hold, team by team, and what the drawer should hold in all."""

import datetime
from collections import defaultdict
from decimal import Decimal
from typing import NamedTuple

from league.rules.facts import NightFact, TeamFact
from league.rules.money.books import Account, Books, Takings
from league.rules.money.dates import nights_as_bowled
from league.rules.money.fees import Charge
from league.rules.money.records import NOTHING, ExtraFact, Payer, PaymentFact, total
from league.rules.refusal import NeedsConfirmation
from league.rules.season.results import Season
from league.rules.words import money

_USUAL_WEEKS_AHEAD = 5


class Due(NamedTuple):
    account: Account
    why: str
    before: Decimal  # owed from earlier weeks; negative when paid ahead
    fee: Decimal
    extras: list[ExtraFact]  # those that are first asked for tonight
    paid: Decimal  # on the night

    @property
    def tonight(self) -> Decimal:
        return self.fee + total(extra.amount for extra in self.extras)

    @property
    def due(self) -> Decimal:
        return self.before + self.tonight

    @property
    def left(self) -> Decimal:
        return self.due - self.paid

    @property
    def typed(self) -> str:
        return f"{self.paid:.2f}" if self.paid else ""


class TeamDues(NamedTuple):
    team: TeamFact | None  # None for the substitutes
    lines: list[Due]

    @property
    def key(self) -> int:
        return self.team.number if self.team else 0

    @property
    def paid(self) -> Decimal:
        return total(line.paid for line in self.lines)


class Drawer(NamedTuple):
    teams: list[TeamDues]  # in lane order
    takings: Takings
    fee: Decimal  # the night's, in full
    with_lineage: int  # how many of its fees the centre has a part of

    @property
    def cash(self) -> Decimal:
        return total(team.paid for team in self.teams)

    @property
    def kept(self) -> Decimal:
        """What the league has left once the centre is paid."""
        return self.cash - self.takings.lineage

    @property
    def short(self) -> Decimal:
        """How much more the drawer needs before it can pay the center."""
        return max(-self.kept, NOTHING)

    @property
    def kept_once_paid(self) -> Decimal:
        """What the league will have left if every envelope comes in full."""
        return max(self.kept + self.to_collect, NOTHING)

    @property
    def to_collect(self) -> Decimal:
        return total(line.left for team in self.teams for line in team.lines if line.left > 0)


def _teams_tonight(season: Season, week: int, tonight: list[Charge]) -> dict[Payer, TeamFact]:
    """Each payer has one line: with the team where they are first charged tonight, or else with their own."""
    teams: dict[Payer, TeamFact] = {}
    for charge in tonight:
        teams.setdefault(charge.payer, charge.team)
    for team in season.teams.values():
        for place in season.roster(team.id, week):
            teams.setdefault(season.entries[place.entry_id], team)
    return teams


def night_for_charge(season: Season, date: datetime.date) -> NightFact | None:
    """The night on which a one-off charge is first asked for: the first from its date on, or else the last."""
    as_bowled = nights_as_bowled(season)
    nights = [as_bowled[week] for week in season.weeks if not season.calendar.is_carried_in(week)]
    nights += [as_bowled[night.week] for night in season.playoff_nights]
    nights.sort(key=_when)
    return next((night for night in nights if night.date >= date), nights[-1] if nights else None)


def must_not_be_a_slip(amount: Decimal, owing: Decimal, paid: Decimal, fee: Decimal) -> None:
    """Asks about a payment of far more than is owed, as 2000 is for 20.00, and a refund of more than was paid."""
    owed = max(owing, NOTHING)
    if amount > owed + _USUAL_WEEKS_AHEAD * (fee or owed):
        raise NeedsConfirmation(f"{money(amount)} is far more than the {money(owed)} owed. Is that right?")
    if amount < -max(paid, -owing, NOTHING):
        raise NeedsConfirmation(f"A refund of {money(-amount)} is more than the {money(paid)} paid. Is that right?")


def _when(night: NightFact) -> tuple[datetime.date, int]:
    return night.date, night.week


def _is_paid_before(books: Books, payment: PaymentFact, night: NightFact) -> bool:
    own = books.nights.get(payment.week or 0)
    return _when(own) < _when(night) if own else payment.date <= night.date


def _owed_before(books: Books, night: NightFact) -> dict[Payer, Decimal]:
    """An earlier night's fees count once its envelopes have been taken, even if its scores are not in yet."""
    owed = {payer: account.opening for payer, account in books.accounts.items()}
    collected = {payment.week for payment in books.payments}
    for charge in books.expected:
        if (charge.due or charge.week in collected) and _when(books.nights[charge.week]) < _when(night):
            owed[charge.payer] += charge.amount
    for payment in books.payments:
        if _is_paid_before(books, payment, night):
            owed[payment.payer] -= payment.amount
    return owed


def _extras(books: Books, night: NightFact) -> tuple[list[ExtraFact], list[ExtraFact]]:
    """The one-off charges that were asked for on earlier nights, and those that are new on this one."""
    asked_on = {date: night_for_charge(books.season, date) or night for date in {each.date for each in books.extras}}
    earlier = [each for each in books.extras if _when(asked_on[each.date]) < _when(night)]
    return earlier, [each for each in books.extras if asked_on[each.date] == night]


def _due(account: Account, week: int, before: Decimal, tonight: list[Charge], extras: list[ExtraFact]) -> Due:
    fees = [charge for charge in tonight if charge.payer is account.payer]
    without_fee = "" if account.is_team else "no fee tonight"
    return Due(
        account,
        why=fees[-1].why if fees else without_fee,
        before=before,
        fee=total(charge.amount for charge in fees),
        extras=[extra for extra in extras if extra.payer is account.payer],
        paid=total(payment.amount for payment in account.payments if payment.week == week),
    )


def drawer(books: Books, week: int) -> Drawer:
    """Envelopes come in before the first game ends, so the night's fees are asked for whether or not they are due."""
    season, night = books.season, books.nights[week]
    tonight = [charge for charge in books.expected if charge.week == week]
    homes = _teams_tonight(season, week, tonight)
    before = _owed_before(books, night)
    earlier_extras, new_extras = _extras(books, night)
    for extra in earlier_extras:
        before[extra.payer] += extra.amount
    lines = defaultdict(list)
    for payer in dict.fromkeys([*homes, *books.accounts]):
        line = _due(books.accounts[payer], week, before[payer], tonight, new_extras)
        if payer in homes or line.before > 0 or line.extras or line.paid:
            lines[homes.get(payer, line.account.team)].append(line)
    teams = [TeamDues(team, each) for team, each in lines.items()]
    rules = season.rules_for(week)
    with_lineage = sum(charge.lineage == rules.lineage for charge in tonight)
    return Drawer(teams, Takings.of(tonight), rules.weekly_fee, with_lineage)
