"""A table that has been read from a file, and its rows. Each row is the source of a record."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import pairwise
from typing import Any

from league.exchange.csv_out import original_text
from league.exchange.reading.fields import is_nothing, number_in, quoted, tidy
from league.exchange.reading.findings import About, Findings
from league.exchange.reading.headings import Layout
from league.exchange.records import Source
from league.rules.name_marks import Mark
from league.rules.refusal import Refused
from league.rules.words import listed

_SUMS = r"(?:sub-?)?totals?|averages?|avg|sum|handicap|hdcp|hcp"
_BESIDE = r"check|grand|team|league|scratch|games?|series|pins|bowlers|by|per|with|for|of|\d+"
_FOOTER = re.compile(
    rf"(?:(?:{_BESIDE})\W+){{0,3}}(?:{_SUMS})(?:\W+(?:{_SUMS}|{_BESIDE})){{0,4}}\W*"  # Team scratch total
    rf"|(?:{_SUMS}|notes?|source):.*"  # Note: ...
    r"|(?:printed|exported|generated|created|updated|prepared)(?::| on| by| at| from| \d).*"
    r"|page \d.*|\d+ (?:bowlers|teams|rows|records)\b.*|end of .*|```\w*",
    re.IGNORECASE,
)
_OWN_TOTAL = re.compile(r"(.+?)[ :–-]+(?:team )?(?:sub-?)?totals?\W*", re.IGNORECASE)  # Pin Pals total


class Row(Source):
    """One line of a table, with its cells by column key. No cell is empty."""

    def __init__(
        self, table: "FileTable", number: int, cells: dict[str, str], line: Sequence[str], *, after_gap: bool = False
    ) -> None:
        super().__init__(table.findings, table.name, number)
        self.table = table
        self.cells = cells
        self.line = line  # every cell as written, under the table's headings
        self.after_gap = after_gap  # an empty row comes just before it
        self.mark: Mark | None = None  # what was written beside the bowler's name

    def heading(self, key: str) -> str:
        return self.table.heading(key)

    def has_any(self, *keys: str) -> bool:
        return not self.cells.keys().isdisjoint(keys)

    def text(self, key: str) -> str:
        return self.cells.get(key, "")

    def text_at(self, index: int) -> str:
        """The cell under that heading, whether or not its column is read."""
        return tidy(self.line[index]) if index < len(self.line) else ""

    def get(self, key: str) -> Any:
        """The cell's value. None if it is empty, or is wrong and has been noted as a problem."""
        try:
            return self._read(key)
        except Refused as refusal:
            self.refuse(key, str(refusal))
            return None

    def can_read(self, key: str) -> bool:
        """Whether `get` would find no problem with the cell. Nothing is noted."""
        try:
            self._read(key)
        except Refused:
            return False
        return True

    def _read(self, key: str) -> Any:
        return self.table.layout.by_key[key].read(self.cells[key]) if key in self.cells else None

    def need(self, key: str) -> Any:
        """Like `get`, but an empty cell is a problem too."""
        value = self.get(key)
        is_empty = key not in self.cells or is_nothing(self.cells[key])
        if value is None and is_empty:
            self.refuse(key, f"The {self.table.layout.by_key[key].label.lower()} is missing.")
        return value

    def values(self, *keys: str) -> dict[str, Any]:
        """The values of those of these cells that have one."""
        values = {key: self.get(key) for key in keys if key in self.cells}
        return {key: value for key, value in values.items() if value is not None}

    def texts(self, *keys: str) -> dict[str, str]:
        """Those of these cells that have anything in them, as written."""
        return {key: self.cells[key] for key in keys if key in self.cells}

    def leave_out(self, why: str) -> None:
        """Say that the row is not imported. `why` follows its text, as "is a total" would."""
        text = ", ".join(filter(None, map(tidy, self.line or self.cells.values())))
        if text:
            self.note(About.LEFT_OUT, f"{quoted(text)} {why}.")


@dataclass(eq=False)
class FileTable:
    name: str  # the file's
    layout: Layout
    findings: Findings
    sheet: str
    headings: list[str]  # as written
    found: dict[str, int]  # by column key, the index of its heading
    samples: list[str] = field(default_factory=list)  # a cell from under each heading
    left_out_on_purpose: set[int] = field(default_factory=set)  # the columns that someone said to ignore
    titles: list[Row] = field(default_factory=list)  # the rows above the headings
    rows: list[Row] = field(default_factory=list)

    def has_any(self, *keys: str) -> bool:
        return not self.found.keys().isdisjoint(keys)

    def heading(self, key: str) -> str:
        """What the file calls that column, or its letter. Empty if it has no such column."""
        if key not in self.found:
            return ""
        index = self.found[key]
        return self.headings[index] or letter(index)

    def title_of(self, index: int) -> str:
        """How a message names that column."""
        if self.headings[index]:
            return quoted(self.headings[index])
        return f"the unnamed column that starts {quoted(self.samples[index])}"

    @property
    def unused(self) -> list[int]:
        """The index of each column that has a name or anything in it, and is not read."""
        used = set(self.found.values())
        return [at for at, heading in enumerate(self.headings) if at not in used and (heading or self.samples[at])]

    def note_unused_columns(self) -> None:
        if self.unused:
            self.findings.note(About.LEFT_OUT, self._about_unused())

    def _about_unused(self) -> str:
        names = listed(self.headings[at] or self.title_of(at) for at in self.unused)
        return f"{self.name}: nothing is taken from {names}."

    def rematch(self, columns: Mapping[str, int | None]) -> None:
        """Read these columns from under other headings, or with None, not at all."""
        self.findings.notes[About.LEFT_OUT].pop(self._about_unused(), None)
        for key, index in columns.items():
            self.found.pop(key, None)
            for row in self.rows:
                row.cells.pop(key, None)
                if index is not None and row.text_at(index):
                    row.cells[key] = original_text(row.text_at(index))
            if index is not None:
                self.found[key] = index
        self.note_unused_columns()

    def drop_footers(self, is_known: Callable[[str], bool]) -> None:
        """Leave out totals and printed footers, unless a bowler or team has that very name."""

        def is_footer(row: Row) -> bool:
            if "uid" in row.cells:
                return False
            names = [row.cells[key] for key in self.layout.needs[0] if key in row.cells]
            cells = names or [*row.cells.values(), *(row.text_at(index) for index in unused)]
            return any(map(is_total, cells))

        def is_total(cell: str) -> bool:
            owner = _OWN_TOTAL.fullmatch(cell[:200])
            return bool(_FOOTER.fullmatch(cell[:200]) or (owner and is_known(owner[1]))) and not is_known(cell)

        unused = self.unused
        self.drop(is_footer)

    def drop_sums(self, keys: Iterable[str]) -> None:
        """Leave out each row with no name whose figures under these keys are the sums of the rows above it."""
        keys = [key for key in keys if key in self.found]
        group, whole = dict.fromkeys(keys, Decimal(0)), dict.fromkeys(keys, Decimal(0))
        rows_in_group, sums = 0, set()
        for row in self.rows:
            figures = {key: number_in(row.text(key), thousands=True) or Decimal(0) for key in keys if key in row.cells}
            if row.has_any(*self.layout.needs[0]):
                rows_in_group += 1
                for key, figure in figures.items():
                    group[key] += figure
                    whole[key] += figure
            elif any(figures.values()) and rows_in_group != 1:
                if figures.items() <= group.items() or figures.items() <= whole.items():
                    sums.add(row)
                rows_in_group, group = 0, dict.fromkeys(keys, Decimal(0))
        self.drop(sums.__contains__)

    def drop(self, is_unwanted: Callable[[Row], bool], why: str = "is taken for a title or a total") -> None:
        """Leave rows out, and say so."""
        wanted = []
        for row in self.rows:
            if is_unwanted(row):
                row.leave_out(why)
            else:
                wanted.append(row)
        self.rows = wanted

    def is_grouped(self, key: str) -> bool:
        """Whether the column is filled in only on the first row of each group."""
        neighbours = [(above, below) for above, below in pairwise(row.text(key) for row in self.rows) if above]
        if not neighbours or neighbours[0][1]:
            return False
        return all(above != below for above, below in neighbours)

    def fill_down(self, *keys: str) -> None:
        """In each of these columns that is grouped, copy a cell into the empty ones below it."""
        for key in filter(self.is_grouped, keys):
            for above, row in pairwise(self.rows):
                if key in above.cells:
                    row.cells.setdefault(key, above.cells[key])


def letter(index: int) -> str:
    """A column's name in a spreadsheet: A to Z, then AA."""
    last = chr(ord("A") + index % 26)
    return last if index < 26 else letter(index // 26 - 1) + last
