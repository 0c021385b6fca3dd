"""Seating the entries in brackets."""

from collections import Counter
from collections.abc import Collection, Mapping
from itertools import count
from random import Random

from league.rules.pots.records import Seats
from league.rules.pots.terms import SEATS

_SHUFFLES = 10  # swaps for each seat, which leave no trace of the deal
_TRIES = 50  # swaps for each seat at most, in the search for fewer repeated opponents

_Pair = frozenset[int | None]


def _fewest_in_one(byes: bool) -> int:
    return SEATS - 1 if byes else SEATS


def _seats_wanted(entries: Collection[int], brackets: int) -> int:
    """Nobody sits twice in one bracket."""
    return sum(min(bought, brackets) for bought in entries)


def bracket_count(entries: Collection[int], *, byes: bool) -> int:
    """The most brackets that can be filled. `entries` has how many each bowler bought."""
    brackets = 0
    while _seats_wanted(entries, brackets + 1) >= _fewest_in_one(byes) * (brackets + 1):
        brackets += 1
    return brackets


def short_of_another(entries: Collection[int], *, byes: bool) -> int:
    """How many more entries would fill one more bracket, if they came from bowlers who can still be seated."""
    brackets = bracket_count(entries, byes=byes) + 1
    return _fewest_in_one(byes) * brackets - _seats_wanted(entries, brackets)


def draw_brackets(entries: Mapping[int, int], random: Random, *, byes: bool) -> list[Seats]:
    """`entries` has how many each bowler bought."""
    brackets = bracket_count(entries.values(), byes=byes)
    if not brackets:
        return []
    seating = _Seating(_deal(_seats_each(entries, brackets, random), brackets), random)
    seating.shuffle()
    seating.part_repeated_opponents()
    return [seating.bracket_at(first) for first in range(0, brackets * SEATS, SEATS)]


def _seats_each(entries: Mapping[int, int], brackets: int, random: Random) -> dict[int, int]:
    """Whoever has most seats loses one first. Of two with as many, it is the one who has lost fewer so far."""
    bowlers = sorted(entries)
    random.shuffle(bowlers)
    seats = {bowler: min(entries[bowler], brackets) for bowler in bowlers}
    for _ in range(sum(seats.values()) - brackets * SEATS):
        loser = max(bowlers, key=lambda bowler: (seats[bowler], -entries[bowler]))
        seats[loser] -= 1
    return seats


def _deal(seats: Mapping[int, int], brackets: int) -> Seats:
    """Every seat, bracket after bracket. Dealing round the brackets puts nobody, and no empty seat, twice in one."""
    pack: Seats = [bowler for bowler, number in seats.items() for _ in range(number)]
    pack += [None] * (brackets * SEATS - len(pack))
    return [bowler for bracket in range(brackets) for bowler in pack[bracket::brackets]]


class _Seating:
    """A legal draw, which swaps keep legal. An empty seat is treated as one more bowler, so byes are spread too."""

    def __init__(self, seats: Seats, random: Random) -> None:
        self._seats = seats
        self._random = random

    def bracket_at(self, seat: int) -> Seats:
        first = seat - seat % SEATS
        return self._seats[first : first + SEATS]

    def shuffle(self) -> None:
        for _ in range(_SHUFFLES * len(self._seats)):
            one, other = self._any_seat(), self._any_seat()
            if self._may_swap(one, other):
                self._swap(one, other)

    def part_repeated_opponents(self) -> None:
        """Move those who meet more than once, keeping each swap that makes things no worse."""
        meetings = Counter(self._pair_at(seat) for seat in range(0, len(self._seats), 2))
        for attempt in count():
            if 2 * len(meetings) == len(self._seats) or attempt == _TRIES * len(self._seats):
                return
            one, other = self._any_seat(), self._any_seat()
            if meetings[self._pair_at(one)] == 1 or one // 2 == other // 2 or not self._may_swap(one, other):
                continue
            if self._swap_and_count(one, other, meetings) > 0:
                self._swap_and_count(one, other, meetings)

    def _swap_and_count(self, one: int, other: int, meetings: Counter[_Pair]) -> int:
        """Swap two seats and bring `meetings` up to date. Returns how many more repeats there now are."""
        repeats = 0
        for pair in (self._pair_at(one), self._pair_at(other)):
            meetings[pair] -= 1
            repeats -= meetings[pair]
            if not meetings[pair]:
                del meetings[pair]
        self._swap(one, other)
        for pair in (self._pair_at(one), self._pair_at(other)):
            repeats += meetings[pair]
            meetings[pair] += 1
        return repeats

    def _any_seat(self) -> int:
        return self._random.randrange(len(self._seats))

    def _pair_at(self, seat: int) -> _Pair:
        first = seat - seat % 2
        return frozenset(self._seats[first : first + 2])

    def _may_swap(self, one: int, other: int) -> bool:
        if one // SEATS == other // SEATS:
            return True
        return self._seats[one] not in self.bracket_at(other) and self._seats[other] not in self.bracket_at(one)

    def _swap(self, one: int, other: int) -> None:
        self._seats[one], self._seats[other] = self._seats[other], self._seats[one]
