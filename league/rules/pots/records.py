"""What is stored of a night's pots, as plain values. Pots go by their names, and bowlers by their entries' ids."""

from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

Seats = list[int | None]  # who has each of a bracket's eight seats


class Stake(NamedTuple):
    """One bowler's entries in one pot."""

    entries: int
    handicap: int | None = None  # fixed when entries close; before that, only one that the clerk gave a newcomer


class Takings(NamedTuple):
    """One night of a jackpot."""

    taken: Decimal
    winner_id: int | None = None
    won: Decimal = Decimal("0.00")


@dataclass
class NightRecords:
    closed: bool = False
    stakes: dict[str, dict[int, Stake]] = field(default_factory=dict)  # by pot, then by bowler
    brackets: dict[str, dict[int, Seats]] = field(default_factory=dict)  # by pot, then by number
    jackpots: dict[str, Takings] = field(default_factory=dict)
    handed_over: dict[int, Decimal] = field(default_factory=dict)  # by bowler
