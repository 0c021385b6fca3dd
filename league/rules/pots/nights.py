"""One night's pots worked out: who is owed what, and where all the cash goes."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from league.rules.money.records import NOTHING, total
from league.rules.pots.contests import Award, Bracket, Race
from league.rules.pots.jackpots import JackpotNight, jackpots_by_week, pots_on
from league.rules.pots.records import NightRecords
from league.rules.pots.scores import NightScores, Score
from league.rules.pots.terms import Pot, PotKind
from league.rules.season.results import Season
from league.rules.words import money


def entries_in_words(number: int) -> str:
    return "1 entry" if number == 1 else f"{number} entries"


class PotResult:
    """One pot that is bowled for, on one night. It has no brackets or races until entries close."""

    def __init__(self, pot: Pot, records: NightRecords, night: NightScores) -> None:
        self.pot, self._night, self._closed = pot, night, records.closed
        self.stakes = records.stakes.get(pot.name, {})
        self.games = pot.games_on(night.rules.games_per_night)
        self._seats = records.brackets.get(pot.name, {})

    def handicap(self, entry_id: int) -> int | None:
        """As it was fixed, or until entries close, as it stands. None for a newcomer who has not been given one."""
        if not self.pot.handicap:
            return 0
        stored = self.stakes[entry_id].handicap
        if self._closed and stored is not None:
            return stored
        leagues = self._night.handicap(entry_id)
        return stored if leagues is None else leagues

    def score(self, entry_id: int, game: int) -> Score | None:
        return self._night.score(entry_id, game, self.handicap(entry_id) or 0)

    @cached_property
    def called_off(self) -> str:
        """Why every entry is refunded, if it is."""
        if self._night.season.nights[self._night.week].cancelled:
            return "the night was called off"
        if not self.games:
            return "the night has too few games"
        if not (self._closed and self.stakes):
            return ""
        scores = (self.score(entry_id, game) for entry_id in self.stakes for game in self.games)
        return "nobody in it bowled that day" if all(score and score.why_nothing for score in scores) else ""

    @property
    def is_played(self) -> bool:
        return self._closed and bool(self.stakes) and not self.called_off

    @cached_property
    def brackets(self) -> list[Bracket]:
        if not self.is_played:
            return []
        drawn = sorted(self._seats.items())
        return [Bracket(self.pot, number, seats, self.games, self.score) for number, seats in drawn]

    @cached_property
    def races(self) -> list[Race]:
        if not self.is_played or self.pot.is_brackets:
            return []
        if self.pot.kind is PotKind.HIGH_SERIES:
            return [Race(self.pot, list(self.stakes), self.games, 1, self.score)]
        return [Race(self.pot, list(self.stakes), [game], len(self.games), self.score) for game in self.games]

    @property
    def taken(self) -> Decimal:
        return self.pot.entry * sum(stake.entries for stake in self.stakes.values())

    @cached_property
    def awards(self) -> list[Award]:
        """The prizes that are settled, and the refunds."""
        contests: list[Bracket | Race] = [*self.brackets, *self.races]
        return [*(award for contest in contests for award in contest.awards()), *self._refunds()]

    def _refunds(self) -> Iterator[Award]:
        if self.called_off:
            used, why = Counter[int | None](), f"refunded, as {self.called_off}"
        elif not self._closed:
            return
        elif self.pot.is_brackets:
            used, why = Counter(bowler for seats in self._seats.values() for bowler in seats), "with no seat"
        else:
            used, why = Counter(self.stakes.keys()), "paid twice"
        for entry_id, stake in self.stakes.items():
            spare = stake.entries - used[entry_id]
            if spare > 0:
                amount = self.pot.entry * spare
                working = f"{self.pot.name}: {entries_in_words(spare)} at {money(self.pot.entry)} {why}"
                yield Award(entry_id, amount, f"{working}, {money(amount)} back.", is_refund=True)

    @property
    def undecided(self) -> Decimal:
        """The money in whatever is not settled. The organizer's part of it is not known until then."""
        if not self._closed and not self.called_off:
            return self.taken
        open_races = sum(not race.is_settled for race in self.races)
        if open_races:
            cents = int(self.pot.entry * 100) * len(self.stakes) * open_races // len(self.races)
            return Decimal(cents).scaleb(-2)
        return total(bracket.taken for bracket in self.brackets if not bracket.is_settled)


@dataclass
class Payout:
    """One bowler's night, over all the pots."""

    entry_id: int
    name: str
    paid: Decimal = NOTHING
    handed_over: Decimal = NOTHING
    awards: list[Award] = field(default_factory=list)

    @property
    def won(self) -> Decimal:
        return total(award.amount for award in self.awards if not award.is_refund)

    @property
    def refund(self) -> Decimal:
        return total(award.amount for award in self.awards if award.is_refund)

    @property
    def due(self) -> Decimal:
        return self.won + self.refund

    @property
    def left(self) -> Decimal:
        """Negative if they were paid too much."""
        return self.due - self.handed_over

    @property
    def discrepancy(self) -> str:
        """Empty unless they have been paid, and not what is due."""
        if not self.handed_over or not self.left:
            return ""
        return f"paid {money(abs(self.left))} too {'little' if self.left > 0 else 'much'}"


class Sums(NamedTuple):
    """Brought forward + taken = won + refunded + kept + carried + undecided."""

    brought_forward: Decimal
    taken: Decimal
    won: Decimal
    refunded: Decimal
    kept: Decimal
    carried: Decimal
    undecided: Decimal


class NightPots:
    """All of one night's pots. `records` needs every night's jackpots, and only this night's entries."""

    def __init__(self, season: Season, week: int, records: Mapping[int, NightRecords]) -> None:
        self.season, self.week = season, week
        self._all_records = records
        self.records = records.get(week, NightRecords())
        self.entrants = {entry_id for stakes in self.records.stakes.values() for entry_id in stakes}
        self.scores = NightScores(season, week, self.entrants)
        pots = pots_on(season, week, self.records)
        self._has_jackpot = any(pot.is_jackpot for pot in pots)
        results = [PotResult(pot, self.records, self.scores) for pot in pots if not pot.is_jackpot]
        self.results = [result for result in results if result.games or result.stakes]

    @cached_property
    def jackpots(self) -> list[JackpotNight]:
        return jackpots_by_week(self.season, self._all_records)[self.week] if self._has_jackpot else []

    def named(self, name: str) -> PotResult | None:
        return next((result for result in self.results if result.pot.name == name), None)

    @cached_property
    def payouts(self) -> dict[int, Payout]:
        """By name: everyone who entered, won or was handed anything."""
        awards = [*(award for result in self.results for award in result.awards), *self._jackpot_awards()]
        everyone = self.entrants | self.records.handed_over.keys() | {award.entry_id for award in awards}
        payouts = {pk: Payout(pk, entry.name) for pk, entry in self.season.entries.items() if pk in everyone}
        for result in self.results:
            for entry_id, stake in result.stakes.items():
                payouts[entry_id].paid += result.pot.entry * stake.entries
        for award in awards:
            payouts[award.entry_id].awards.append(award)
        for entry_id, amount in self.records.handed_over.items():
            payouts[entry_id].handed_over = amount
        return payouts

    def _jackpot_awards(self) -> Iterator[Award]:
        for jackpot in self.jackpots:
            _, winner_id, won = jackpot.takings
            if winner_id and won:
                working = f"{jackpot.pot.name}: {money(won)} of the {money(jackpot.on_offer)} in it."
                yield Award(winner_id, won, working)

    @cached_property
    def sums(self) -> Sums:
        brought_forward = total(jackpot.brought_forward for jackpot in self.jackpots)
        taken = total(result.taken for result in self.results)
        taken += total(jackpot.takings.taken for jackpot in self.jackpots)
        won = total(payout.won for payout in self.payouts.values())
        refunded = total(payout.refund for payout in self.payouts.values())
        carried = total(jackpot.carried for jackpot in self.jackpots)
        undecided = total(result.undecided for result in self.results)
        kept = brought_forward + taken - won - refunded - carried - undecided
        return Sums(brought_forward, taken, won, refunded, kept, carried, undecided)

    @property
    def to_hand_over(self) -> Decimal:
        return total(max(payout.left, NOTHING) for payout in self.payouts.values())

    @property
    def in_hand(self) -> Decimal:
        """The cash that the organizer should be holding now."""
        return self.sums.brought_forward + self.sums.taken - total(self.records.handed_over.values())
