"""A sheet as lines of words, and the figures that words can be."""

import re
from decimal import Decimal
from typing import NamedTuple

from league.exchange.reading.fields import number_in

HALF = "½"

_FIGURE = re.compile(r"(bk|[a-z])?([-−]?(?:\d[\d,.]*½?|½|\.\d+))(bk|[a-z]|%)?\*?", re.IGNORECASE)
_BLANK = re.compile(r"[-–—_]+")  # a dash for nothing, or a line to write a score on


class Word(NamedTuple):
    """A word, and where it stands across the page, in points. Pasted text has no places: both are 0."""

    text: str
    left: float = 0
    right: float = 0

    def joined_to(self, following: "Word", space: str = "") -> "Word":
        return Word(self.text + space + following.text, self.left, following.right)


class SheetLine(NamedTuple):
    """A line that is not empty."""

    number: int
    words: tuple[Word, ...]

    @property
    def text(self) -> str:
        return text_of_words(self.words)


class PrintedFigure(NamedTuple):
    value: Decimal
    mark: str = ""  # the bk of bk165, the a of an absentee's a140, or %
    has_fraction: bool = False  # as printed, so that 4.0 has one


def text_of_words(words: tuple[Word, ...] | list[Word]) -> str:
    return " ".join(word.text for word in words)


def figure_in(word: Word) -> PrintedFigure | None:
    found = _FIGURE.fullmatch(word.text)
    if not found:
        return None
    value = number_in(found[2], thousands="," in word.text)
    if value is None:
        return None
    return PrintedFigure(value, (found[1] or found[3] or "").casefold(), value.as_tuple().exponent != 0)


def is_blank(word: Word) -> bool:
    return bool(_BLANK.fullmatch(word.text))
