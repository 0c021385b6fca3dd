"""A league's books: each payer's account, and the fees split into lineage, expenses and prize fund."""

import datetime
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from league.rules.facts import TeamFact
from league.rules.money.dates import nights_as_bowled
from league.rules.money.fees import Charge, charges
from league.rules.money.records import (
    NOTHING,
    CashFact,
    CashKind,
    ExtraFact,
    OpeningFact,
    Payer,
    PaymentFact,
    Record,
    total,
)
from league.rules.season.results import Season


def account_key(entry_id: int | None, team_id: int | None) -> str:
    """The name, in an address or a form, of a bowler's account or else a team's."""
    return f"bowler-{entry_id}" if entry_id else f"team-{team_id}"


@dataclass(eq=False)
class Account:
    payer: Payer
    team: TeamFact | None = None  # the latest that they were on; none for a substitute
    opening: Decimal = NOTHING  # owed when the league moved here
    charges: list[Charge] = field(default_factory=list)
    extras: list[ExtraFact] = field(default_factory=list)
    payments: list[PaymentFact] = field(default_factory=list)

    @property
    def is_team(self) -> bool:
        return isinstance(self.payer, TeamFact)

    @property
    def key(self) -> str:
        return account_key(None, self.payer.id) if self.is_team else account_key(self.payer.id, None)

    @property
    def name(self) -> str:
        if not self.is_team:
            return self.payer.name
        return f"{self.payer.name} ({'team' if self.extras or self.opening else 'vacancy'})"

    @property
    def has_more_than_fees(self) -> bool:
        return bool(self.extras or self.opening)

    @property
    def charged(self) -> Decimal:
        fees = total(charge.amount for charge in self.charges)
        return self.opening + fees + total(extra.amount for extra in self.extras)

    @property
    def paid(self) -> Decimal:
        return total(payment.amount for payment in self.payments)

    @property
    def owing(self) -> Decimal:
        """Negative for one who has paid ahead."""
        return self.charged - self.paid

    @property
    def arrears(self) -> Decimal:
        return max(self.owing, NOTHING)


class Takings(NamedTuple):
    """So many weekly fees, and where they go."""

    fees: int
    charged: Decimal
    lineage: Decimal
    expenses: Decimal
    prize_fund: Decimal

    @classmethod
    def of(cls, fees: Sequence[Charge]) -> "Takings":
        lineage = total(fee.lineage for fee in fees)
        expenses = total(fee.expenses for fee in fees)
        prize_fund = total(fee.prize_fund for fee in fees)
        return cls(len(fees), lineage + expenses + prize_fund, lineage, expenses, prize_fund)


class Books:
    """As they stand now, after a week, or at the end of a day.

    After a week they have its fees and envelopes and earlier ones, and whatever else is dated before the next night.
    """

    def __init__(
        self, season: Season, records: Sequence[Record], week: int | None = None, day: datetime.date | None = None
    ) -> None:
        self.season, self.records, self.week, self.day = season, records, week, day
        self.nights = nights_as_bowled(season)
        self._last_day = day or self._day_before_next_night()
        self.expected = list(charges(season))  # the whole season's, due or not
        self.charges = [each for each in self.expected if each.due and self._holds_charge(each)]
        payments = [self._with_its_night(each) for each in records if isinstance(each, PaymentFact)]
        self.payments = [each for each in payments if self._holds_payment(each)]
        self.extras = [each for each in records if isinstance(each, ExtraFact) and each.date <= self._last_day]
        self.cashbook = [each for each in records if isinstance(each, CashFact) and self._holds_cash(each)]
        self.openings = [each for each in records if isinstance(each, OpeningFact)]
        self.accounts = self._accounts()

    def _day_before_next_night(self) -> datetime.date:
        """The eve of the next night on the schedule, so that a late make-up does not stretch every week after it."""
        if self.week is None:
            return datetime.date.max
        nights = self.season.nights.values()
        last = max((night.date for night in nights if night.week <= self.week), default=datetime.date.min)
        eves = [night.date - datetime.timedelta(days=1) for night in nights if night.date > last]
        return min(eves, default=datetime.date.max)

    def _with_its_night(self, payment: PaymentFact) -> PaymentFact:
        """The payment, dated as the books show it: an envelope that has its night's date moves with the night."""
        scheduled = self.season.nights.get(payment.week or 0)
        if scheduled is None or payment.date != scheduled.date:
            return payment
        return payment._replace(date=self.nights[scheduled.week].date)

    def _holds_charge(self, charge: Charge) -> bool:
        if self.week:
            return charge.week <= self.week
        return charge.day <= self._last_day

    def _holds_payment(self, payment: PaymentFact) -> bool:
        night = self.nights.get(payment.week or 0)
        if self.week and night and night.is_regular:
            return night.week <= self.week
        return payment.date <= self._last_day

    def _holds_cash(self, line: CashFact) -> bool:
        return line.kind is CashKind.OPENING or line.date <= self._last_day

    def _accounts(self) -> dict[Payer, Account]:
        season = self.season
        accounts: dict[Payer, Account] = {entry: Account(entry) for entry in season.entries.values()}
        accounts |= {team: Account(team, team) for team in season.teams.values()}
        for place in sorted(season.facts.places, key=lambda place: place.first_week):
            account = accounts[season.entries[place.entry_id]]
            if not account.team or self.week is None or place.first_week <= self.week:
                account.team = season.teams[place.team_id]
        for opening in self.openings:
            account = accounts[opening.payer]
            account.opening += opening.owing
            account.team = account.team or opening.team
        for charge in self.charges:
            accounts[charge.payer].charges.append(charge)
        for extra in self.extras:
            accounts[extra.payer].extras.append(extra)
        for payment in self.payments:
            accounts[payment.payer].payments.append(payment)
        return accounts

    @property
    def has_extras(self) -> bool:
        """At any date. A league that has none is not shown the pages for them."""
        return any(isinstance(each, ExtraFact) for each in self.records)

    @property
    def has_cashbook(self) -> bool:
        """The same for the cashbook."""
        return any(isinstance(each, CashFact) for each in self.records)

    @property
    def awaits_carrying_in(self) -> bool:
        """Whether the league moved here in mid-season, and has said nothing of its money before then."""
        has_opening_cash = any(line.kind is CashKind.OPENING for line in self.cashbook)
        return bool(self.season.calendar.carried) and not (self.openings or has_opening_cash)

    @property
    def active(self) -> list[Account]:
        """Those charged or paying."""
        return [each for each in self.accounts.values() if each.charged or each.extras or each.payments]

    @property
    def collected(self) -> Decimal:
        return total(payment.amount for payment in self.payments)

    @property
    def arrears(self) -> Decimal:
        return total(account.arrears for account in self.accounts.values())

    @property
    def paid_ahead(self) -> Decimal:
        return total(account.arrears - account.owing for account in self.accounts.values())

    @cached_property
    def so_far(self) -> Takings:
        return Takings.of(self.charges)

    @cached_property
    def at_end(self) -> Takings:
        """If the rosters stay as they are."""
        return Takings.of(self.expected)

    @property
    def extras_charged(self) -> Decimal:
        """One-off charges, less discounts."""
        return total(extra.amount for extra in self.extras)

    @property
    def balances_carried_in(self) -> Decimal:
        return total(opening.owing for opening in self.openings)

    @property
    def assigned_to_fund(self) -> Decimal:
        """What the prize fund has besides its part of the fees."""
        return _assigned(self.cashbook)

    @property
    def fund(self) -> Decimal:
        """All that there is for prizes so far, whether or not any have been paid out."""
        return self.so_far.prize_fund + self.assigned_to_fund

    @property
    def fund_at_end(self) -> Decimal:
        return self.at_end.prize_fund + _assigned(each for each in self.records if isinstance(each, CashFact))

    @property
    def in_hand(self) -> Decimal:
        """What is left of the money collected once the centre and the expenses are paid."""
        return self.collected - self.so_far.lineage - self.so_far.expenses

    @cached_property
    def weeks_carried_in(self) -> dict[TeamFact, Counter[Payer]]:
        """The weeks that each member paid before the league moved here: as stated, or else those on the roster."""
        season = self.season
        stated: dict[TeamFact, Counter[Payer]] = {team: Counter() for team in season.teams.values()}
        for opening in self.openings:
            if opening.team and opening.weeks is not None:
                stated[opening.team][opening.payer] += opening.weeks
        return {team: Counter({**weeks_on_roster(season, team), **weeks}) for team, weeks in stated.items()}


def weeks_on_roster(season: Season, team: TeamFact) -> Counter[Payer]:
    """Of the weeks that were carried in and are not charged here, how many each member was in the usual lineup for."""
    weeks: Counter[Payer] = Counter()
    for week in filter(team.bowls_in, range(1, season.calendar.carried + 1)):
        night = season.nights.get(week)
        if night is None or (night.is_regular and not _was_scored_here(season, week, team)):
            weeks.update(season.entries[place.entry_id] for place in season.members(team.id, week) if place.position)
    return weeks


def _was_scored_here(season: Season, week: int, team: TeamFact) -> bool:
    return any(match.fact.last_bowled and team.id in match.fact.team_ids for match in season.by_week[week])


def _assigned(lines: Iterable[CashFact]) -> Decimal:
    return total(line.prize_fund for line in lines)
