"""Finding the row that names a table's columns, which may lie under titles and may be two rows deep."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import islice, pairwise, zip_longest
from typing import NamedTuple

from league.exchange.findings import Findings
from league.exchange.questions import plain_key
from league.exchange.reading.fields import tidy
from league.exchange.reading.headings import IGNORE, Layout, heading_key
from league.exchange.reading.sources import MAX_COLUMNS, Grid
from league.rules.refusal import Refused

_TITLE_ROWS = 50  # how far down the headings may be


class Header(NamedTuple):
    """A row that may be the headings."""

    grid: Grid
    number: int  # 0 if the file has none
    cells: list[str]
    depth: int = 1  # how many rows it takes up, ending with row `number`
    found: Mapping[str, int] = {}  # by column key, the index of its cell
    told: Mapping[int, str] = {}  # by index: the key, or IGNORE, that someone has given, now or for an earlier file

    @property
    def names(self) -> list[str]:
        """A different name for each column: its heading, or its letter where that will not do."""
        keys = [heading_key(cell) for cell in self.cells]
        times = Counter(keys)
        names = []
        for index, key in enumerate(keys):
            has_own_name = self.number and key and times[key] == 1
            names.append(self.cells[index] if has_own_name else f"Column {letter(index)}")
        return names


def letter(index: int) -> str:
    """A column's name in a spreadsheet: A to Z, then AA."""
    last = chr(ord("A") + index % 26)
    return last if index < 26 else letter(index // 26 - 1) + last


def columns_key(layout: Layout, headings: Sequence[str]) -> str:
    """The key under which a league remembers what the columns under these headings hold."""
    return f"columns:{layout.name} {' '.join(heading_key(heading) or '_' for heading in headings)}"


def merit(layout: Layout, header: Header) -> tuple[int, int, int]:
    """Fewest columns missing, then most columns known. With none known, most cells filled."""
    filled = 0 if header.found else sum(bool(cell) for cell in header.cells)
    return -len(layout.missing(header.found)), len(header.found), filled


def find_header(grid: Grid, layout: Layout, findings: Findings) -> Header:
    """The row near the top that names most columns, or failing that, the first of the fullest."""
    rows = _top_rows(grid)
    candidates = [rows[0]]
    for above, row in pairwise(rows):
        joined = _joined(layout, above.cells, row.cells) if above.number == row.number - 1 else row.cells
        if joined != row.cells:  # it comes first, so that it wins a tie
            candidates.append(row._replace(cells=joined, depth=2))
        candidates.append(row)
    matched = [_matched(each, layout, findings) for each in candidates]
    return max(matched, key=lambda each: merit(layout, each))


def lettered(grid: Grid, layout: Layout, findings: Findings) -> Header:
    """Headings for a table that has none: its columns' letters."""
    width = max(len(row.cells) for row in _top_rows(grid))
    return _matched(Header(grid, 0, [letter(index) for index in range(width)]), layout, findings)


def _top_rows(grid: Grid) -> list[Header]:
    rows = [Header(grid, 0, [])]
    with suppress(Refused):  # split at the wrong separator, good quotation marks can look unclosed
        for number, line in islice(grid.lines(), _TITLE_ROWS):
            rows.append(Header(grid, number, [tidy(cell) for cell in line[:MAX_COLUMNS]]))
    return rows


def _told(header: Header, layout: Layout, findings: Findings) -> dict[int, str]:
    """What a person says of the columns now comes before what the league remembers."""
    given = {}
    for index, title in enumerate(header.names):
        key = findings.given.get(plain_key(f"heading:{title}"))
        if key:
            given[index] = key
    told = {}
    remembered = findings.remembered_for(columns_key(layout, header.cells)) or ""
    for index, key in enumerate(remembered.split()[: len(header.cells)]):
        if key == IGNORE or (key in layout.by_key and key not in given.values()):
            told[index] = key
    return told | given


def _matched(header: Header, layout: Layout, findings: Findings) -> Header:
    """The header with its columns found: as someone has told, or else by their headings."""
    told = _told(header, layout, findings)
    found = {key: index for index, key in told.items() if key != IGNORE}
    if header.number:
        others = ["" if index in told else cell for index, cell in enumerate(header.cells)]
        found |= layout.match(others, taken=found)
        # Bare numbers head games and lanes, but a row of nothing else is data.
        if all(header.cells[index][:1].isdigit() for index in found.values()):
            found = {}
    return header._replace(found=found, told=told)


def _joined(layout: Layout, upper: list[str], lower: list[str]) -> list[str]:
    """Headings that take two rows, as Scratch over Pins. A word that spans columns is written over the first."""
    if sum(map(bool, lower)) < 2:
        return lower
    headings, spanning = [], ""
    for top, bottom in zip_longest(upper, lower, fillvalue=""):
        spanning = top or spanning
        whole = f"{spanning} {bottom}".strip() if bottom else top
        is_told_apart = bool(top) and ("%" in top or lower.count(bottom) > 1)
        headings.append(whole if layout.knows(whole) or is_told_apart else bottom)
    return headings if any(new != old for new, old in zip_longest(headings, lower, fillvalue="")) else lower
