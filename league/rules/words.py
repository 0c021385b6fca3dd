"""Numbers as bowlers say them."""

import datetime
from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction

from league.rules import currency, date_style


def plain(number: Decimal | int) -> str:
    """32.5 or 32, never 32.50."""
    return f"{Decimal(number).normalize():f}"


def count(number: Decimal | int, noun: str) -> str:
    plural = f"{noun}es" if noun.endswith("tch") else f"{noun}s"
    return f"{Decimal(number).normalize():,f} {noun if number == 1 else plural}"


def short_date(date: datetime.date, *, weekday: bool = True, year: bool = True) -> str:
    """Tue 1 Sep 2026, or in an American centre, Tue, Sep 1, 2026."""
    is_american = date_style.current == date_style.AMERICAN
    day = f"{date:%b} {date.day}" if is_american else f"{date.day} {date:%b}"
    parts = [f"{date:%a}" if weekday else "", day, str(date.year) if year else ""]
    return (", " if is_american else " ").join(filter(None, parts))


def money(amount: Decimal) -> str:
    """$1,250.00 or -$3.00, with the center's own sign."""
    space = "\N{NO-BREAK SPACE}" if currency.sign[-1:].isalpha() else ""
    return f"{'-' if amount < 0 else ''}{currency.sign}{space}{abs(amount):,.2f}"


def balance(owing: Decimal) -> str:
    """What someone owes, who may have paid up or paid ahead."""
    return f"{money(-owing)} ahead" if owing < 0 else money(owing) if owing else "paid up"


def cut(number: Fraction, places: int = 2) -> Decimal:
    """A fraction for display. Bowling drops the rest rather than rounding up."""
    whole = abs(number.numerator) * 10**places // number.denominator  # several times quicker than with fractions
    return Decimal(whole if number.numerator >= 0 else -whole).scaleb(-places)


def share(fraction: Fraction) -> str:
    """90% or 2/3."""
    return f"{plain(cut(fraction * 100))}%" if (fraction * 10_000).denominator == 1 else str(fraction)


def ordinal(number: int) -> str:
    suffix = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"


def listed(items: Iterable[object]) -> str:
    """A, B and C."""
    *rest, last = [str(item) for item in items] or [""]
    return f"{', '.join(rest)} and {last}" if rest else last


def numbered(noun: str, numbers: Sequence[int]) -> str:
    """game 2, or games 2 and 3."""
    return f"{noun}{'' if len(numbers) == 1 else 's'} {listed(numbers)}"
