"""A jackpot, carried from night to night."""

from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from league.rules.money.records import NOTHING
from league.rules.pots.records import NightRecords, Takings
from league.rules.pots.terms import Pot, offered
from league.rules.season.results import Season
from league.rules.words import cut


class JackpotNight(NamedTuple):
    pot: Pot
    brought_forward: Decimal
    takings: Takings

    @property
    def on_offer(self) -> Decimal:
        """All that can be won tonight."""
        return self.brought_forward + cut(Fraction(self.takings.taken) * (1 - self.pot.keep))

    @property
    def carried(self) -> Decimal:
        return max(self.on_offer - self.takings.won, NOTHING)

    @property
    def overpaid(self) -> Decimal:
        """What the organizer is short by, once an earlier night has been corrected."""
        return max(self.takings.won - self.on_offer, NOTHING)


def pots_on(season: Season, week: int, records: NightRecords) -> list[Pot]:
    """Those on offer that night, and any other that has taken money for it."""
    pots = {pot.name: pot for pot in offered(season.rules.pots, week, season.roster_weeks[week])}
    for pot in season.rules.pots:
        if pot.name in records.stakes or pot.name in records.jackpots:
            pots.setdefault(pot.name, pot)
    return list(pots.values())


def jackpots_by_week(season: Season, records: Mapping[int, NightRecords]) -> dict[int, list[JackpotNight]]:
    """Every night's. They carry in the order of the nights' dates, and through a night that was cancelled."""
    found: dict[int, list[JackpotNight]] = {}
    carried: dict[str, Decimal] = {}
    dates = {week: season.calendar.dates.get(week, night.date) for week, night in season.nights.items()}
    for week in sorted(dates, key=lambda week: (dates[week], week)):
        own = records.get(week, NightRecords())
        found[week] = []
        for pot in pots_on(season, week, own):
            if pot.is_jackpot:
                takings = own.jackpots.get(pot.name, Takings(NOTHING))
                night = JackpotNight(pot, carried.get(pot.name, pot.opening), takings)
                carried[pot.name] = night.carried
                found[week].append(night)
    return found
