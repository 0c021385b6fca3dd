"""A table that has been read from a file, and its rows. Each row is the source of a record."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from league.exchange.findings import About, Findings
from league.exchange.reading.fields import is_nothing, quoted, tidy
from league.exchange.reading.header_row import Header, letter
from league.exchange.reading.headings import Layout
from league.exchange.records import LeagueOutline, Source
from league.rules.name_marks import Mark
from league.rules.refusal import Refused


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
        self.filled_down: set[str] = set()  # the keys of the cells that were empty, and have the text of those above
        self.mark: Mark | None = None  # what was written beside the bowler's name

    def heading(self, key: str) -> str:
        """A table may give its teams under a heading for their names alone."""
        keys = ("team", "team_name", "name") if key == "team" else (key,)
        return next(filter(None, map(self.table.heading, keys)), "")

    def has_any(self, *keys: str) -> bool:
        return not self.cells.keys().isdisjoint(keys)

    def text(self, key: str) -> str:
        return self.cells.get(key, "")

    def text_at(self, index: int) -> str:
        """The cell under that heading, whether or not its column is read."""
        return tidy(self.line[index]) if index < len(self.line) else ""

    def get(self, key: str) -> Any:
        """The cell's value. None if it is empty, or is wrong and has been noted as a problem."""
        if key not in self.cells:
            return None
        try:
            return self.table.layout.by_key[key].read(self.cells[key])
        except Refused as refusal:
            self.refuse(key, str(refusal))
            return None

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
    known: LeagueOutline
    header: Header
    samples: list[str]  # a cell from under each heading
    titles: list[str] = field(default_factory=list)  # the lines above the headings
    rows: list[Row] = field(default_factory=list)

    def has_any(self, *keys: str) -> bool:
        return not self.header.found.keys().isdisjoint(keys)

    def heading(self, key: str) -> str:
        """What the file calls that column, or its letter. Empty if it has no such column."""
        index = self.header.found.get(key)
        if index is None:
            return ""
        return self.header.cells[index] or letter(index)

    def title_of(self, index: int) -> str:
        """How a message names that column."""
        if self.header.cells[index]:
            return quoted(self.header.cells[index])
        return f"the unnamed column that starts {quoted(self.samples[index])}"

    @property
    def unused(self) -> list[int]:
        """The index of each column that has a name or anything in it, and is not read."""
        used = set(self.header.found.values())
        return [at for at, heading in enumerate(self.header.cells) if at not in used and (heading or self.samples[at])]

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

    def fill_down(self, *keys: str, within: str = "") -> None:
        """In each of these columns that is grouped, copy a cell into the empty ones below, as far as `within` holds."""
        for key in filter(self.is_grouped, keys):
            for above, row in pairwise(self.rows):
                if key in above.cells and key not in row.cells and above.text(within) == row.text(within):
                    row.cells[key] = above.cells[key]
                    row.filled_down.add(key)
