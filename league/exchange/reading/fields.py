"""What a cell can hold. Each reader takes a cell's text, which is never empty, and gives a value or refuses."""

import re
import unicodedata
import uuid
from collections.abc import Callable, Mapping
from decimal import Decimal
from functools import lru_cache
from typing import Any, TypeVar

from django.core.exceptions import ValidationError
from django.core.validators import validate_email

from league.rules.entry.cells import Cell, read_cell
from league.rules.refusal import Refused
from league.rules.words import listed

T = TypeVar("T")
Reader = Callable[[str], Any]

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_OTHER_MARKS = re.compile(r"x(?P<newcomer>\d{2,3})|i ?(?P<before>\d{1,3})|(?P<after>\d{1,3}) ?i", re.IGNORECASE)
_UNSEEN = re.compile(r"\x1b\[[\d;]*m|[\0-\x08\x0e-\x1b\x7f\u200b\ufeff]")
_NOTHING = re.compile(r"[-–—]+|n/?a|none", re.IGNORECASE)
_NUMBER = re.compile(r"[-+]?(\d{1,12}(\.\d{0,20})?|\.\d{1,20})(e[-+]?0?\d)?", re.IGNORECASE)
# Digits in threes, as in 1,234 or 1.234,50.
_GROUPED = re.compile(r"-?[1-9]\d{0,2}([,. '])\d{3}(?:\1\d{3})*(?P<fraction>(?!\1)[.,]\d+)?")
# A name follows its number after a colon, a bracket or a space. "4-Baggers" is all name, unless Team comes first.
_NUMBERED_TEAM = re.compile(
    r"(?P<word>(?:team|tm|t|no)[\s#.]*|#\s*)?(?P<number>\d{1,3})"
    r"(?:(?:\s*[:)]|\s+[-–.]|[-–.](?(word)|(?=\s)))\s*(?P<name>\D.*))?",
    re.IGNORECASE,
)
NUMBER_RUN_INTO_NAME = re.compile(r"(\d{1,3})[-–.](\D.*)")
_SUBSTITUTES = re.compile(r"\W*((roving )?(subs?|substitutes?)( list| pool)?|spares?|0(\.0+)?)\W*", re.IGNORECASE)


def tidy(text: str) -> str:
    """One line, with single spaces and nothing that cannot be seen."""
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFC", _UNSEEN.sub("", text))
    return " ".join(text.split())


def safe_text(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run as a formula.

    Such text that already has apostrophes in front gets one more, so that `original_text` can tell.
    """
    return f"'{text}" if text.lstrip("'").startswith(_FORMULA_STARTS) else text


def original_text(text: str) -> str:
    """The reverse of `safe_text`."""
    return text[1:] if text.startswith("'") and safe_text(text[1:]) == text else text


def quoted(text: str) -> str:
    """A cell's text for a message: in quotation marks, and cut short if it is long."""
    return f"“{text}”" if len(text) <= 60 else f"“{text[:60]}…”"


def is_nothing(text: str) -> bool:
    """Whether a cell holds a dash or a word for "none"."""
    return bool(_NOTHING.fullmatch(text))


def text_up_to(longest: int) -> Callable[[str], str]:
    def read(text: str) -> str:
        if len(text) > longest:
            raise Refused(f"{quoted(text)} is too long: {longest} characters at most.")
        return text

    return read


def number_in(text: str, *, thousands: bool = False) -> Decimal | None:
    """The number in a cell, with a decimal point or comma. With `thousands`, 1,234 and 1.234 are not fractions."""
    text = re.sub(r" ?(½|(?<= )1/2)$", ".5", text.replace("−", "-"))
    grouped = _GROUPED.fullmatch(text)
    if grouped and (thousands or grouped["fraction"]):
        text = text.replace(grouped[1], "")
    text = text.replace(",", ".")
    return Decimal(text) if _NUMBER.fullmatch(text) else None


def series_gap(series: str, games: Mapping[int, str]) -> Decimal | None:
    """The series less the games. None unless there is a series, and nothing but plain numbers for games."""
    total = number_in(series, thousands=True) if series else None
    if not (total and games):
        return None
    scores = [number_in(text) for text in games.values()]
    if None in scores:
        return None
    return total - sum(filter(None, scores))


def whole_number(low: int, high: int, prefix: str = "") -> Callable[[str], int | None]:
    """A reader of whole numbers. `prefix` is a pattern for what may come first, as in "Week 3"."""

    @lru_cache(maxsize=256)  # a season's rows repeat a few weeks and positions
    def read(text: str) -> int | None:
        if is_nothing(text):
            return None
        digits = re.sub(rf"(?i)^({prefix})\W*(?=\d)", "", text) if prefix else text
        number = number_in(digits, thousands=high > 999)
        if number is None or number % 1 or not low <= number <= high:
            raise Refused(f"{quoted(text)} is not a whole number from {low} to {high:,}.")
        return int(number)

    return read


def number_and_name(text: str) -> tuple[int | None, str]:
    """A team's number, from "3", "3.0" or "Team 3", and any name after it, as in "3 - Gutter Crew"."""
    found = _NUMBERED_TEAM.fullmatch(text)
    if found:
        return int(found["number"]), found["name"] or ""
    number = number_in(text)
    if number is None or number % 1:
        return None, ""
    return int(number), ""


def is_no_team(text: str) -> bool:
    """Whether a team's cell holds a word for having none, such as Subs."""
    return bool(_SUBSTITUTES.fullmatch(text)) or is_nothing(text)


def is_book_average(text: str) -> bool:
    """Whether an average is marked as a book or entering one, as in bk165 or 165e."""
    return bool(re.fullmatch(r"(?i)(bk|book|b|e|ent)\W*\d.*|.*\d ?(bk|b|e)", text))


def average(text: str) -> int | None:
    """165, bk165 or 165.7, whose fraction is dropped."""
    if is_nothing(text) or text.lower() == "new":
        return None
    digits = re.sub(r"(?i)^[a-z]+\W*|[ a-z]+$", "", text) if is_book_average(text) else text.strip("*")
    number = number_in(digits)
    if number is None or not 0 <= number <= 300:
        raise Refused(f"{quoted(text)} is not an average from 0 to 300.")
    return int(number)


def amount(low: int, high: int) -> Callable[[str], Decimal | None]:
    """Money or points: 12.50, $12.50, 12,50, 32½, or (5.00) for a refund."""

    def read(text: str) -> Decimal | None:
        if is_nothing(text):
            return None
        bare = re.sub(r" ?[$£€] ?", "", text)
        bare = re.sub(r"^\((.*)\)$", r"-\1", bare)
        grouped = _GROUPED.fullmatch(bare)
        if grouped and not grouped["fraction"]:
            raise Refused(f"{quoted(text)} could be thousands or a fraction. Write it as 1234 or as 12.34.")
        number = number_in(bare)
        if number is None or not low <= number <= high or number * 100 % 1:
            raise Refused(f"{quoted(text)} is not a number from {low:,} to {high:,} with at most two decimals.")
        return number

    return read


@lru_cache(maxsize=1024)  # a season's typed totals have only a few hundred different values
def read_game_cell(text: str, scoring: str) -> Cell:
    """As the grid reads it, with other programs' marks: x150 is a newcomer's 150, and i142, for injured, is p142."""
    if found := _OTHER_MARKS.fullmatch(text):
        text = found["newcomer"] or f"p{found['before'] or found['after']}"
    return read_cell(text, scoring)


def choice(meanings: Mapping[str, T]) -> Callable[[str], T]:
    """A reader of one of these words, in any capitals."""

    def read(text: str) -> T:
        key = text.casefold().rstrip(".")
        if key not in meanings:
            raise Refused(f"{quoted(text)} is not one of {listed(meanings)}.")
        return meanings[key]

    return read


flag = choice(dict.fromkeys(("yes", "y", "true", "1", "x"), True) | dict.fromkeys(("no", "n", "false", "0"), False))


def email(text: str) -> str:
    try:
        validate_email(text_up_to(254)(text))
    except ValidationError:
        raise Refused(f"{quoted(text)} is not an email address.") from None
    return text


def person_id(text: str) -> uuid.UUID:
    """The id by which a league folder names a person."""
    try:
        return uuid.UUID(text)
    except ValueError:
        raise Refused(f"{quoted(text)} is not an id that an export wrote. Leave it empty.") from None
