"""Who wins a bracket, a high game or a high series, and how much."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from league.rules.pots.records import Seats
from league.rules.pots.scores import Score
from league.rules.pots.terms import Pot
from league.rules.words import count, cut, listed, money, ordinal, share

ScoreOf = Callable[[int, int], Score | None]  # given a bowler and a game; None while it is not settled


class Award(NamedTuple):
    """One sum that goes to a bowler."""

    entry_id: int
    amount: Decimal
    working: str
    is_refund: bool = False


class Placing(NamedTuple):
    """One bowler's place in a ranking."""

    entry_id: int
    total: int
    place: int
    tied: int  # how many have that total, this bowler included


def placings(totals: Mapping[int, int]) -> list[Placing]:
    """The best first."""
    in_order = sorted(totals.values(), reverse=True)
    found = [
        Placing(entry_id, total, in_order.index(total) + 1, in_order.count(total)) for entry_id, total in totals.items()
    ]
    return sorted(found, key=lambda placing: placing.place)


def _amount(exact: Fraction) -> str:
    """17.50, or 2.66… where it is not a whole number of cents."""
    return money(cut(exact)) + ("" if Fraction(cut(exact)) == exact else "…")


def _prize(pot: Pot, placing: Placing, prizes: Sequence[Fraction], what: str, score: str, source: str) -> Award | None:
    """Tied bowlers pool the places that they cover. `source` says how the prizes came about, if that needs saying."""
    covered = prizes[placing.place - 1 : placing.place - 1 + placing.tied]
    if not any(covered):
        return None
    exact = sum(covered, Fraction(0)) / placing.tied
    amount = pot.round_to * (exact // Fraction(pot.round_to))
    if placing.tied == 1:
        working = f"{what}: {ordinal(placing.place)} with {score}, {_amount(exact)}"
    else:
        pooled = " + ".join(map(_amount, covered))
        working = f"{what}: tied for {ordinal(placing.place)} with {score}. "
        working += f"{pooled} shared by {placing.tied} is {_amount(exact)}"
    if amount != exact:
        working += f", cut down to {money(amount)}"
    return Award(placing.entry_id, amount, f"{working}. {source}".strip())


@dataclass(eq=False)
class Bout:
    """One match of a bracket."""

    game: int
    scores: dict[int, Score | None] = field(default_factory=dict)  # of those known to be in it
    awaited: list["Bout"] = field(default_factory=list)  # the undecided matches whose winners will join it

    @cached_property
    def is_decided(self) -> bool:
        return not self.awaited and None not in self.scores.values()

    @property
    def totals(self) -> dict[int, int]:
        return {entry_id: score.total for entry_id, score in self.scores.items() if score is not None}

    @cached_property
    def winners(self) -> list[int]:
        """Everyone tied for the best score, once that is known. Someone with a bye need not wait for a score."""
        if not self.awaited and len(self.scores) == 1:
            return list(self.scores)
        if not self.is_decided:
            return []
        return [placing.entry_id for placing in placings(self.totals) if placing.place == 1]

    def is_beaten(self, entry_id: int) -> bool:
        """Whether someone has a better score, even if another's is still to come."""
        totals = self.totals
        return entry_id in totals and totals[entry_id] < max(totals.values())


class Bracket:
    """Eight seats, played through as far as the scores allow."""

    def __init__(self, pot: Pot, number: int, seats: Seats, games: Sequence[int], score_of: ScoreOf) -> None:
        self.pot, self.number, self.seats = pot, number, seats
        first = []
        for seat in range(0, len(seats), 2):
            pair = filter(None, seats[seat : seat + 2])
            first.append(Bout(games[0], {entry_id: score_of(entry_id, games[0]) for entry_id in pair}))
        second = [_bout_after(first[:2], games[1], score_of), _bout_after(first[2:], games[1], score_of)]
        self.final = _bout_after(second, games[2], score_of)
        self.rounds = [first, second, [self.final]]

    @property
    def is_settled(self) -> bool:
        return self.final.is_decided

    def bouts_of(self, entry_id: int) -> list[Bout]:
        """The matches that a bowler has reached, in order."""
        return [bout for bouts in self.rounds for bout in bouts if entry_id in bout.scores]

    def is_alive(self, entry_id: int) -> bool:
        """Whether they have won it, or still can."""
        bouts = self.bouts_of(entry_id)
        return bool(bouts) and not bouts[-1].is_beaten(entry_id)

    @cached_property
    def finish(self) -> list[Placing]:
        """The finalists, once it is settled."""
        return placings(self.final.totals) if self.is_settled else []

    @property
    def taken(self) -> Decimal:
        return self.pot.entry * (len(self.seats) - self.seats.count(None))

    def awards(self) -> Iterator[Award]:
        pot, empty = self.pot, self.seats.count(None)
        prizes = [Fraction(prize) for prize in pot.prizes]
        prizes[0] = max(prizes[0] - Fraction(pot.entry) * empty, Fraction(0))
        for placing in self.finish:
            source = ""
            if empty and placing.place == 1:
                source = f"First prize is {money(pot.prizes[0])}, less {money(pot.entry * empty)} for "
                source += f"{count(empty, 'empty seat')}."
            score = self.final.scores[placing.entry_id]
            assert score is not None
            if award := _prize(pot, placing, prizes, f"{pot.name}, bracket {self.number}", score.working, source):
                yield award


def _bout_after(earlier: Sequence[Bout], game: int, score_of: ScoreOf) -> Bout:
    bout = Bout(game)
    for each in earlier:
        if each.winners or each.is_decided:
            bout.scores |= {entry_id: score_of(entry_id, game) for entry_id in each.winners}
        else:
            bout.awaited.append(each)
    return bout


class Race:
    """One ranking in a high pot: a single game, or the series. `parts` is how many such share the pool."""

    def __init__(self, pot: Pot, entrants: Sequence[int], games: Sequence[int], parts: int, score_of: ScoreOf) -> None:
        self.pot, self.games, self._parts = pot, games, parts
        self.title = f"{pot.name}, game {games[0]}" if parts > 1 else pot.name
        self.scores = {entry_id: [score_of(entry_id, game) for game in games] for entry_id in entrants}
        self.is_settled = all(None not in own for own in self.scores.values())

    @cached_property
    def ranking(self) -> list[Placing]:
        """Those who have bowled a game, by what they have so far. The absent join them once it is settled."""
        totals = {}
        for entry_id, own in self.scores.items():
            settled = [score for score in own if score is not None]
            if self.is_settled or any(not score.why_nothing for score in settled):
                totals[entry_id] = sum(score.total for score in settled)
        return placings(totals)

    def working(self, placing: Placing) -> str:
        settled = [score.working for score in self.scores[placing.entry_id] if score is not None]
        return settled[0] if len(settled) == 1 else f"{' + '.join(settled)} = {placing.total}"

    def awards(self) -> Iterator[Award]:
        if not self.is_settled:
            return
        pot = self.pot
        pool = Fraction(pot.entry) * len(self.scores) * (1 - pot.keep) / self._parts
        source = f"The pool is {len(self.scores)} × {money(pot.entry)}"
        if pot.keep:
            source += f", less {share(pot.keep)}"
        if self._parts > 1:
            source += f", over {self._parts} games"
        source += f": {_amount(pool)}."
        if len(pot.shares) > 1:
            source += f" Places take {listed(map(share, pot.shares))}."
        prizes = [pool * part for part in pot.shares]
        for placing in self.ranking:
            if placing.place > len(prizes):
                return
            if award := _prize(pot, placing, prizes, self.title, self.working(placing), source):
                yield award
