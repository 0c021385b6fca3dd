"""A number that can show its working."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from league.rules.words import cut, plain


@dataclass(slots=True, eq=False)
class Figure:
    """Made by the calculation itself, whose inputs `words` closes over. Nothing is worded until someone asks."""

    value: int
    words: Callable[[], str]
    provisional: bool = False

    @property
    def working(self) -> str:
        return self.words() + (". Provisional until the series ends" if self.provisional else "")

    def __str__(self) -> str:
        return str(self.value)


@dataclass(slots=True, eq=False)
class Explained:
    """The same for anything else that is shown: points, a percentage, a note."""

    value: Decimal | str
    words: Callable[[], str]
    provisional: bool = False

    @property
    def working(self) -> str:
        return self.words() + (". Provisional" if self.provisional else "")

    def __str__(self) -> str:
        return self.value if isinstance(self.value, str) else plain(self.value)


def rounded(value: int, exact: Fraction, rounding: str = "drop") -> str:
    """A result, with what a calculator shows if that differs: "150 (150.55…, fraction dropped)"."""
    if value == exact:
        return str(value)
    fits_two_places = 100 % exact.denominator == 0
    shown = plain(cut(exact)) if fits_two_places else f"{cut(exact)}…"
    return f"{value} ({shown}, {'to the nearest pin' if rounding == 'nearest' else 'fraction dropped'})"


def sum_of(numbers: Sequence[int | Decimal]) -> str:
    """150 + 160 = 310. One number stands alone."""
    terms = " + ".join(map(plain, numbers))
    return f"{terms} = {plain(sum(numbers))}" if len(numbers) > 1 else terms


def itemised(parts: Sequence[tuple[str, Decimal]]) -> str:
    """Points by where they came from, and their total."""
    said = " · ".join(f"{source}: {plain(points)}" for source, points in parts)
    return f"{said}\nIn all: {plain(sum(points for _, points in parts))}" if len(parts) > 1 else said or "None yet"
