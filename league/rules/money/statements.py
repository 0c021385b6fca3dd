"""The books laid out to be read: one account line by line, accounts by team, and the league week by week."""

import datetime
from bisect import bisect_right
from collections import defaultdict
from decimal import Decimal
from itertools import groupby
from typing import NamedTuple

from league.rules.facts import NightFact, TeamFact
from league.rules.money.books import Account, Books, Takings
from league.rules.money.records import NOTHING, ExtraFact, PaymentFact, total
from league.rules.season.fixtures import Fixtures
from league.rules.season.results import Season
from league.rules.settings import Rules
from league.rules.words import count, listed


class StatementLine(NamedTuple):
    date: datetime.date | None  # none for a balance carried in
    what: str
    charged: Decimal = NOTHING
    extra: ExtraFact | None = None
    payment: PaymentFact | None = None
    owing: Decimal = NOTHING  # after it


def statement(books: Books, account: Account) -> list[StatementLine]:
    """In date order, a night's fee before its payment."""
    events = [StatementLine(None, "Carried in", account.opening)] if account.opening else []
    for charge in account.charges:
        what = f"Week {charge.week}, {charge.team.name}" + (f" ({charge.why})" if charge.why else "")
        events.append(StatementLine(charge.day, what, charge.amount))
    for extra in account.extras:
        events.append(StatementLine(extra.date, extra.reason, extra.amount, extra))
    for payment in account.payments:
        events.append(StatementLine(payment.date, "Payment" if payment.amount >= 0 else "Refund", payment=payment))
    lines, owing = [], NOTHING
    for event in sorted(events, key=lambda event: event.date or datetime.date.min):
        owing += -event.payment.amount if event.payment else event.charged
        lines.append(event._replace(owing=owing))
    return lines


class ExtraGroup(NamedTuple):
    """The same one-off charge, on the same day, for one or more payers."""

    date: datetime.date
    reason: str
    each: Decimal
    extras: list[ExtraFact]
    accounts: list[Account]

    @property
    def who(self) -> str:
        teams = sum(account.is_team for account in self.accounts)
        numbers = {"bowler": len(self.accounts) - teams, "team": teams}
        return listed(count(number, noun) for noun, number in numbers.items() if number)

    @property
    def amount(self) -> Decimal:
        return self.each * len(self.extras)


def extra_groups(books: Books) -> list[ExtraGroup]:
    groups = defaultdict(list)
    for extra in books.extras:
        groups[extra.date, extra.reason, extra.amount].append(extra)
    return [ExtraGroup(*key, extras, [books.accounts[each.payer] for each in extras]) for key, extras in groups.items()]


class FeePeriod(NamedTuple):
    """A run of weeks with the same fee."""

    first: int
    last: int
    rules: Rules


def fee_periods(season: Season) -> list[FeePeriod]:
    """Of the weeks that are charged here."""

    def parts(week: int) -> tuple[Decimal, ...]:
        rules = season.rules_for(week)
        return rules.lineage, rules.expenses, rules.prize_fund

    charged = [week for week in season.weeks if not season.calendar.is_carried_in(week)]
    runs = [list(run) for _, run in groupby(charged, parts)]
    return [FeePeriod(run[0], run[-1], season.rules_for(run[0])) for run in runs]


class TeamAccounts(NamedTuple):
    team: TeamFact | None  # None for the substitutes
    accounts: list[Account]

    @property
    def arrears(self) -> Decimal:
        """One member's payment ahead does not cover for another."""
        return total(account.arrears for account in self.accounts)


def by_team(books: Books) -> list[TeamAccounts]:
    """Every member, and anyone else who has been charged or has paid."""
    found: dict[TeamFact | None, list[Account]] = {team: [] for team in (*books.season.teams.values(), None)}
    for account in books.accounts.values():
        if account.charges or account.payments or account.has_more_than_fees or (account.team and not account.is_team):
            found[account.team].append(account)
    return [TeamAccounts(team, accounts) for team, accounts in found.items() if accounts]


class WeekTakings(NamedTuple):
    night: NightFact
    day: datetime.date | None  # None while all its matches are postponed with no date agreed
    takings: Takings
    collected: Decimal


def by_week(books: Books) -> list[WeekTakings]:
    """Each week with a fee or a payment. One that is no envelope goes with the latest night up to its date."""
    nights = sorted(books.nights.values(), key=lambda night: night.date)
    dates = [night.date for night in nights]
    fees, paid = defaultdict(list), defaultdict(list)
    for charge in books.charges:
        fees[charge.week].append(charge)
    for payment in books.payments if nights else ():
        by_date = nights[max(bisect_right(dates, payment.date) - 1, 0)]
        paid[books.nights.get(payment.week or 0, by_date).week].append(payment.amount)
    fixtures = Fixtures(books.season)
    return [
        WeekTakings(night, fixtures.day_of_night(night.week), Takings.of(fees[night.week]), total(paid[night.week]))
        for night in nights
        if fees[night.week] or paid[night.week]
    ]
