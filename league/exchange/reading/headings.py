"""The columns that a table may have, and knowing them by their headings."""

import re
import unicodedata
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from league.exchange.reading.fields import Reader

IGNORE = "ignore"  # what a heading is matched to, to leave its column out

_RATE = re.compile(r"\d+ ?%")  # as in "90% HCP"
_BRACKETS = re.compile(r"(?<=\S)\s*[(\[](.*)[)\]]")
_HANDICAP = r"(?:handicap|hdcp|hcap|hcp|hdc)"
# Most remarks in brackets change nothing, as in "Avg (2025)". These make it another figure, and stand for this word.
_REMARKS = {
    rf"\bscr(?:atch)?\b|\b(?:no|without|w/o|excl\w*)\W*{_HANDICAP}": "scratch",
    rf"{_HANDICAP}\b": "hdcp",
    r"%|\bpct\b|percent": "%",
}


def heading_key(heading: str) -> str:
    """A heading reduced for comparing: the same for "Team #", "team_no" and "TEAM NO.", or "90% HCP" and "HCP".

    "Won %" is not "Won", and "Pins (HDCP)" is not "Pins".
    """
    return _short_heading_key(heading[:100])


@lru_cache(maxsize=4096)
def _short_heading_key(heading: str) -> str:
    text = _RATE.sub("", unicodedata.normalize("NFKC", heading).casefold())
    text = _BRACKETS.sub(_meaning, text)
    text = text.replace("#", "no").replace("number", "no").replace("%", "pct")
    return re.sub(r"[\W_]", "", text)


def _meaning(brackets: re.Match[str]) -> str:
    return next((word for pattern, word in _REMARKS.items() if re.search(pattern, brackets[1])), "")


@dataclass(frozen=True)
class FileColumn:
    """One column that an import understands."""

    key: str  # its heading in a league folder
    label: str  # its name on the preview page
    read: Reader = str
    aliases: str = ""  # other headings, between commas, likeliest first; the key comes before them unless among them
    check: bool = False  # only ever compared with our own figure
    rare: bool = False  # known by its heading, but not offered for other headings

    @cached_property
    def heading_keys(self) -> list[str]:
        """The headings that it goes by, likeliest first."""
        keys = [heading_key(alias) for alias in self.aliases.split(",") if alias]
        if heading_key(self.key) not in keys:
            keys.insert(0, heading_key(self.key))
        return keys


@dataclass(frozen=True)
class Layout:
    """The columns of one kind of table, such as a roster."""

    name: str
    columns: Sequence[FileColumn]  # an earlier one has first claim on a heading
    needs: Sequence[Sequence[str]]  # groups of keys: a file needs one from each. The first says what a row is about
    example: str  # headings that would do

    @cached_property
    def by_key(self) -> dict[str, FileColumn]:
        return {column.key: column for column in self.columns}

    @cached_property
    def _heading_keys(self) -> set[str]:
        return {key for column in self.columns for key in column.heading_keys}

    def knows(self, heading: str) -> bool:
        return heading_key(heading) in self._heading_keys

    def match(self, cells: Sequence[str], taken: Collection[str] = ()) -> dict[str, int]:
        """By column key, the index of the cell that heads it. The columns in `taken` are not looked for."""
        unmatched: dict[str, int] = {}
        for index, cell in enumerate(cells):
            unmatched.setdefault(self._key_of(cell), index)
        found = {}
        for column in self.columns:
            present = [each for each in column.heading_keys if each in unmatched]
            if present and column.key not in taken:
                found[column.key] = unmatched.pop(present[0])
        return found

    def _key_of(self, heading: str) -> str:
        """A figure is scratch unless it says otherwise, so "Game 1 (scratch)" is "Game 1"."""
        key = heading_key(heading)
        return key if key in self._heading_keys else key.removesuffix("scratch") or key

    def missing(self, found: Mapping[str, int]) -> list[str]:
        """The labels of the columns that are needed and were not found."""
        keys = dict.fromkeys(group[0] for group in self.needs if found.keys().isdisjoint(group))
        return [self.by_key[key].label for key in keys]
