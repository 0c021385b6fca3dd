"""One table of columns and rows, which pages, paper, CSV, JSON and `report` all show."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from league.rules.figures import Explained

CAVEAT = "caveat"


class Column(NamedTuple):
    key: str  # its name in CSV and JSON
    label: str = ""  # its heading on a page; with none, it is only in files
    text: bool = False  # words, set to the left, rather than a number
    minor: bool = False  # a phone shows it only on request


class Link(NamedTuple):
    text: str
    url: str

    def __str__(self) -> str:
        return self.text


class StruckOut(Explained):
    """A score that does not count for its team: crossed out on a page, and plain in a file."""


class Movement(int):
    """Places gained since the week before: an arrow on a page, and a plain number in a file."""


@dataclass
class Table:
    """A cell is None, text, a number, a date, a Link, a Movement, or anything with a `value` and its `working`.

    A table brings its caveats: what it still waits for or was never given, each in a few words with no full stop.
    Whatever shows the table shows them. One that is about a single row goes in that row, under the key CAVEAT.
    """

    title: str
    columns: Sequence[Column]
    rows: Sequence[dict[str, Any]]  # by column key
    empty: str = "Nothing yet."  # what a page says in place of no rows
    name: str = ""  # on a public page, what ?csv= asks for
    footer: Sequence[dict[str, Any]] = ()  # totals, on a page only
    caveats: Sequence[str] = ()
