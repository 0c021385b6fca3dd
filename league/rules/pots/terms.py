"""What a league offers: the [[pots]] blocks of league.toml."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from enum import StrEnum
from fractions import Fraction
from itertools import combinations
from typing import Any

from league.rules.refusal import Refused
from league.rules.values import Choice, Flag, Money, Percent, Setting, Several, Value, Whole
from league.rules.week_rules import LAST_WEEK
from league.rules.words import listed, money, numbered, share

SEATS = 8  # in a bracket
ROUNDS = 3
MOST_ENTRIES = 99  # from one bowler, in one night's brackets
MOST_POTS = 100  # blocks, over a season
LONGEST_NAME = 40


class PotKind(StrEnum):
    BRACKETS = "brackets"
    HIGH_GAME = "high-game"
    HIGH_SERIES = "high-series"
    JACKPOT = "jackpot"


_HIGH = (PotKind.HIGH_GAME, PotKind.HIGH_SERIES)
_BOWLED_FOR = (PotKind.BRACKETS, *_HIGH)
_KIND = Choice({kind.value: kind.value for kind in PotKind})
_WEEK = Whole(1, LAST_WEEK)


@dataclass(frozen=True)
class Pot:
    """One pot's terms. When they change in mid-season, the old and the new are two blocks with one name."""

    name: str
    kind: PotKind
    entry: Decimal = Decimal("0.00")
    handicap: bool = False
    games: tuple[int, ...] = ()  # empty is every game
    prizes: tuple[Decimal, ...] = ()
    byes: bool = False
    shares: tuple[Fraction, ...] = (Fraction(1),)
    keep: Fraction = Fraction(0)
    round_to: Decimal = Decimal("0.01")
    opening: Decimal = Decimal("0.00")
    first_week: int = 1
    last_week: int | None = None

    @property
    def is_brackets(self) -> bool:
        return self.kind is PotKind.BRACKETS

    @property
    def is_jackpot(self) -> bool:
        return self.kind is PotKind.JACKPOT

    @property
    def most_entries(self) -> int:
        return MOST_ENTRIES if self.is_brackets else 1

    def covers(self, week: int) -> bool:
        return self.first_week <= week <= (self.last_week or week)

    def games_on(self, games_per_night: int) -> tuple[int, ...]:
        """The games that decide it on a night of so many. Empty if that night has too few."""
        last = ROUNDS if self.is_brackets else games_per_night
        games = self.games or tuple(range(1, last + 1))
        return games if max(games) <= games_per_night else ()

    @property
    def when(self) -> str:
        if self.last_week is None:
            return "Every night" if self.first_week == 1 else f"From week {self.first_week}"
        if self.first_week == self.last_week:
            return f"Week {self.first_week} only"
        return f"Weeks {self.first_week} to {self.last_week}"

    @property
    def contest(self) -> str:
        """How it is decided, with no word of money."""
        numbers = self.games or (range(1, ROUNDS + 1) if self.is_brackets else ())
        games = numbered("game", numbers) if numbers else "every game"
        return f"{'With handicap' if self.handicap else 'Scratch'}, on {games}."

    @property
    def summary(self) -> str:
        """Its terms in plain words."""
        said = []
        if self.is_jackpot:
            said.append("Drawn on the floor. What is not won carries to the next night.")
        else:
            said += [f"{money(self.entry)} an entry.", self.contest]
        if self.is_brackets:
            said.append(f"Each bracket pays {listed(map(money, self.prizes))}.")
        if self.byes:
            said.append("A bracket may have one empty seat.")
        if self.kind in _HIGH:
            contest = "Each game" if self.kind is PotKind.HIGH_GAME else "The series"
            said.append(f"{contest} pays {listed(map(share, self.shares))}.")
        if self.keep:
            said.append(f"The organizer keeps {share(self.keep)}.")
        if self.opening:
            said.append(f"It starts with {money(self.opening)}.")
        if self.round_to != Pot.round_to:
            said.append(f"Payments are cut down to a multiple of {money(self.round_to)}.")
        return " ".join(said)


def _term(key: str, value: Value, default: Any, label: str, help: str, kinds: Sequence[PotKind]) -> Setting:
    return Setting(key, value, default, label, "{}", help, lambda kind: kind in kinds)


# By the name of a field of Pot. A setting's `applies` takes the kind of pot.
# fmt: off
TERMS = {
    "entry": _term("entry", Money(), "0.00", "Price of an entry", "", _BOWLED_FOR),
    "prizes": _term(
        "prizes", Several(Money()), [], "First and second prize",
        "In each bracket of eight: 25.00, 10.00. The organizer keeps the rest.", [PotKind.BRACKETS]),
    "shares": _term(
        "shares", Several(Percent()), [100], "Each place’s percentage", "From first down: 70, 30", _HIGH),
    "keep": _term("keep", Percent(), 0, "The organizer’s percentage", "", [*_HIGH, PotKind.JACKPOT]),
    "games": _term(
        "games", Several(Whole(1, 12)), [], "Games that count",
        "Leave empty for every game. Brackets take three, and 3, 2, 1 is reverse.", _BOWLED_FOR),
    "round_to": _term(
        "round_to", Money(), "0.01", "Cut payments down to", "0.25 or 1.00 spares the coins.", _BOWLED_FOR),
    "handicap": _term("handicap", Flag(), False, "With handicap", "", _BOWLED_FOR),
    "byes": _term(
        "byes", Flag(), False, "Allow one empty seat in a bracket",
        "It takes an entry’s price off first prize.", [PotKind.BRACKETS]),
    "opening": _term("opening", Money(), "0.00", "In the jackpot to start with", "", [PotKind.JACKPOT]),
}
# fmt: on
_KEYS = ("name", "kind", *TERMS, "from", "to")
_IDLE_IN_A_JACKPOT = ("entry", "round_to")  # a file may give them, but its takings and payment are typed


def read_pot(raw: Mapping[str, Any]) -> Pot:
    """One block, or Refused with all that is wrong with it."""
    block = {str(key).lower(): value for key, value in raw.items() if value not in (None, "")}
    name = " ".join(str(block.get("name", "")).split())
    if not 0 < len(name) <= LONGEST_NAME or not name.isprintable():
        raise Refused(f"Each pot needs a name of at most {LONGEST_NAME} characters.")
    problems = [f"{key} is not one of {', '.join(_KEYS)}." for key in block if key not in _KEYS]

    def read(key: str, value: Value, default: Any) -> Any:
        typed = block.get(key, default)
        try:
            return None if typed is None else value.read(typed)
        except ValueError as expected:
            problems.append(f"{key} must be {expected}, not {typed!r}.")
            return None

    kind = read("kind", _KIND, "")
    first_week, last_week = read("from", _WEEK, 1), read("to", _WEEK, None)
    terms = {key: read(key, term.value, term.default) for key, term in TERMS.items()}
    if not problems:
        pot = Pot(name, PotKind(kind), first_week=first_week, last_week=last_week, **terms)
        problems += _conflicts(pot)
    if problems:
        raise Refused(*(f"Pot “{name}”: {problem}" for problem in problems))
    return pot


def _conflicts(pot: Pot) -> Iterator[str]:
    """Terms that are each allowed, but not together."""
    for key, term in TERMS.items():
        is_allowed = term.applies(pot.kind) or key in _IDLE_IN_A_JACKPOT
        if not is_allowed and getattr(pot, key) != term.read(None):
            yield f"{key} does not apply to {pot.kind}. Leave it out."
    if pot.last_week is not None and pot.last_week < pot.first_week:
        yield "its last week cannot come before its first."
    if not pot.is_jackpot and not pot.entry:
        yield "an entry needs a price."
    if not pot.round_to:
        yield "payments cannot be cut down to a multiple of nothing. 0.01 pays to the cent."
    if len(set(pot.games)) < len(pot.games):
        yield "a game can count only once."
    if sum(pot.shares) != 1:
        yield "the places’ percentages must add up to 100. The organizer’s comes off first."
    if pot.is_brackets:
        yield from _bracket_conflicts(pot)


def _bracket_conflicts(pot: Pot) -> Iterator[str]:
    taken = pot.entry * SEATS
    if pot.games and len(pot.games) != ROUNDS:
        yield "brackets take exactly three games."
    if len(pot.prizes) not in (1, 2):
        yield "brackets need a first and a second prize, such as 25.00, 10.00."
    elif pot.entry and sum(pot.prizes) > taken:
        yield f"the prizes come to more than the {money(taken)} that a bracket takes."
    elif pot.prizes[0] < pot.prizes[-1]:
        yield "first prize cannot be less than second."
    elif pot.byes and pot.prizes[0] < pot.entry:
        yield "an empty seat takes an entry’s price off first prize, which is too small for that."


def write_pot(pot: Pot) -> dict[str, Any]:
    """As TOML and JSON hold it."""
    block: dict[str, Any] = {"name": pot.name, "kind": pot.kind.value}
    for key, term in TERMS.items():
        if term.applies(pot.kind) or getattr(pot, key) != term.read(None):
            block[key] = term.value.write(getattr(pot, key))
    if pot.first_week > 1:
        block["from"] = pot.first_week
    if pot.last_week:
        block["to"] = pot.last_week
    return block


class PotBlocks(Value):
    """A list of Pots."""

    def read(self, raw: Any) -> tuple[Pot, ...]:
        is_blocks = isinstance(raw, list | tuple) and all(isinstance(block, dict) for block in raw)
        if not is_blocks or len(raw) > MOST_POTS:
            raise Refused(f"pots must be at most {MOST_POTS} [[pots]] blocks.")
        pots = tuple(read_pot(block) for block in raw)
        for one, other in combinations(pots, 2):
            if one.name.casefold() != other.name.casefold():
                continue
            at_once = one.covers(other.first_week) or other.covers(one.first_week)
            if at_once or (one.name, one.kind) != (other.name, other.kind):
                raise Refused(f"There is already a pot called “{one.name}”. Give this one another name.")
        return pots

    def write(self, value: Sequence[Pot]) -> list[dict[str, Any]]:
        return [write_pot(pot) for pot in value]

    def say(self, value: Sequence[Pot]) -> str:
        return " ".join(f"{pot.name} ({pot.when.lower()}): {pot.summary}" for pot in value)


def offered(pots: Sequence[Pot], week: int, roster_week: int) -> list[Pot]:
    """The pots of one night. A roll-off has those of `roster_week`, and any that are for itself alone."""
    found = {pot.name: pot for pot in pots if pot.covers(roster_week)}
    found |= {pot.name: pot for pot in pots if pot.first_week == pot.last_week == week}
    return list(found.values())


def for_next_season(pots: Sequence[Pot]) -> tuple[Pot, ...]:
    """Those that were still on offer. What a jackpot starts with is for the secretary to say."""
    return tuple(replace(pot, first_week=1, opening=Pot.opening) for pot in pots if pot.last_week is None)
