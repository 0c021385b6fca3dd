"""The kinds of value that a league setting can take.

Each reads a value as league.toml, the database or a form gives it, and raises ValueError with what it expected.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from itertools import groupby
from math import floor
from typing import Any, NamedTuple

from league.rules.words import listed, money, ordinal, plain, share


class Value:
    def read(self, raw: Any) -> Any:
        raise NotImplementedError

    def write(self, value: Any) -> Any:
        """As TOML and JSON hold it."""
        return value

    def say(self, value: Any) -> str:
        return str(value)


def _matching(raw: object, pattern: str, expected: str) -> str:
    text = str(raw).strip()
    if not re.fullmatch(pattern, text, re.ASCII):
        raise ValueError(expected)
    return text


@dataclass(frozen=True)
class Whole(Value):
    low: int
    high: int

    def read(self, raw: Any) -> int:
        expected = f"a whole number from {self.low} to {self.high}"
        number = int(_matching(raw, r"\d{1,9}", expected))
        if not self.low <= number <= self.high:
            raise ValueError(expected)
        return number


class Flag(Value):
    def read(self, raw: Any) -> bool:
        if not isinstance(raw, bool):
            raise ValueError("true or false")
        return raw


@dataclass(frozen=True)
class Choice(Value):
    labels: Mapping[str, str]

    def read(self, raw: Any) -> str:
        choice = str(raw).strip().lower()
        if choice not in self.labels:
            raise ValueError(f"one of {', '.join(self.labels)}")
        return choice

    def say(self, value: str) -> str:
        return self.labels[value]


class Percent(Value):
    def read(self, raw: Any) -> Fraction:
        expected = 'a percentage from 0 to 100, or a fraction such as "2/3"'
        text = _matching(raw, r"\d{1,3}(\.\d{1,2})? ?%?|\d{1,3}/[1-9]\d{0,2}", expected)
        fraction = Fraction(text) if "/" in text else Fraction(text.rstrip(" %")) / 100
        if fraction > 1:
            raise ValueError(expected)
        return fraction

    def write(self, value: Fraction) -> int | str:
        text = share(value).rstrip("%")
        return int(text) if text.isdigit() else text

    def say(self, value: Fraction) -> str:
        return share(value)


class Points(Value):
    def read(self, raw: Any) -> Decimal:
        return Decimal(_matching(raw, r"\d{1,2}(\.[05]0?)?", "a whole or half number from 0 to 99.5"))

    def write(self, value: Decimal) -> int | float:
        return int(value) if value % 1 == 0 else float(value)  # a half is exact as a float

    def say(self, value: Decimal) -> str:
        return plain(value)


class Money(Value):
    def read(self, raw: Any) -> Decimal:
        if re.search(r"\d,\d", str(raw)):
            raise ValueError("an amount with no comma inside it (1000, not 1,000)")
        amount = _matching(str(raw).strip("$£€ "), r"\d{1,7}|\d{0,7}\.\d{1,2}", 'an amount such as "12.50"')
        return Decimal(amount).quantize(Decimal("0.01"))

    def write(self, value: Decimal) -> str:
        return f"{value:.2f}"

    def say(self, value: Decimal) -> str:
        return money(value)


@dataclass(frozen=True)
class Several(Value):
    each: Value

    def read(self, raw: Any) -> tuple[Any, ...]:
        items = self._split(raw) if isinstance(raw, str) else raw
        if not isinstance(items, list | tuple) or len(items) > 100:
            raise ValueError("a list of at most 100")
        try:
            return tuple(self.each.read(item) for item in items)
        except ValueError as error:
            raise ValueError(f"a list (a comma and a space between items), each {error}") from None

    def _split(self, text: str) -> list[str]:
        """A bare comma parts items as in 3,2,1. In money or among spaces it may belong to a number: 1,000 or 1 0,5."""
        has_bare_commas = not isinstance(self.each, Money) and " " not in text.strip()
        return [item for item in re.split(r"[,\s;]" if has_bare_commas else r",\s|[\s;]", text) if item]

    def write(self, value: tuple[Any, ...]) -> list[Any]:
        return [self.each.write(item) for item in value]

    def say(self, value: tuple[Any, ...]) -> str:
        return listed(self.each.say(item) for item in value)


class ByPlace(Several):
    """One value for each place, from first down."""

    def say(self, value: tuple[Any, ...]) -> str:
        runs, above = [], 0
        for item, run in groupby(value):
            first, last = above + 1, above + len(list(run))
            places = ordinal(first) if first == last else f"{ordinal(first)} to {ordinal(last)}"
            runs.append(f"{self.each.say(item)} for {places}")
            above = last
        return listed(runs)


@dataclass(frozen=True)
class Divisions(Value):
    """Division name (in lower case) to its own base, percent and maximum."""

    parts: Mapping[str, Value]

    def read(self, raw: Any) -> dict[str, dict[str, Any]]:
        if not isinstance(raw, dict) or not all(
            isinstance(own, dict) and own.keys() <= self.parts.keys() for own in raw.values()
        ):
            raise ValueError(f"a table for each division, with any of {listed(self.parts)}")
        return {
            name.strip().casefold(): {key: part.read(own[key]) for key, part in self.parts.items() if key in own}
            for name, own in sorted(raw.items())
        }

    def write(self, value: Mapping[str, Mapping[str, Any]]) -> dict[str, dict[str, Any]]:
        return {name: {key: self.parts[key].write(item) for key, item in own.items()} for name, own in value.items()}

    def say(self, value: Mapping[str, Mapping[str, Any]]) -> str:
        return "; ".join(
            f"{name}, {listed(f'{key} {self.parts[key].say(item)}' for key, item in own.items())}"
            for name, own in value.items()
        )


class Deduction(NamedTuple):
    """What is taken off an average: so many pins for each bowler, or a share of it."""

    pins: int = 0
    part: Fraction | None = None

    def taken_from(self, average: int, bowlers: int = 1) -> int:
        """What is left, with any fraction dropped."""
        if self.part is None:
            return average - self.pins * bowlers
        return floor(average * (1 - self.part))

    def __str__(self) -> str:
        return str(self.pins) if self.part is None else share(self.part)


class PinsOrPercent(Value):
    def read(self, raw: Any) -> Deduction:
        try:
            return Deduction(part=Percent().read(raw)) if "%" in str(raw) else Deduction(Whole(0, 300).read(raw))
        except ValueError:
            raise ValueError('a whole number of pins from 0 to 300, or a percentage such as "10%"') from None

    def write(self, value: Deduction) -> int | str:
        return value.pins if value.part is None else str(value)


@dataclass(frozen=True)
class Setting:
    """One rule: its key in league.toml, its field on the form and its sentence on the rules page."""

    key: str  # dotted, as in league.toml
    value: Value
    default: Any  # as in league.toml; None when the setting may be left unset
    label: str
    says: str  # a sentence around {}; for a flag, "when on|when off"
    help: str
    applies: Callable[[Any], object]  # given the Rules: whether it is worth saying

    def read(self, raw: Any) -> Any:
        """An empty value is the default."""
        raw = self.default if raw in (None, "") else raw
        return None if raw is None else self.value.read(raw)

    def sentence(self, value: Any) -> str:
        if isinstance(value, bool):
            return self.says.split("|")[0 if value else 1]
        return "" if value in (None, (), {}) else self.says.format(self.value.say(value))

    def sentence_or_none(self, value: Any) -> str:
        """The same, where it must be said that the setting has no value."""
        return self.sentence(value) or f"{self.label}: none."
