"""Finding the row that names a table's columns, which may lie under titles and may be two rows deep."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice, pairwise, zip_longest
from typing import NamedTuple

from league.exchange.reading.fields import tidy
from league.exchange.reading.findings import Findings
from league.exchange.reading.headings import IGNORE, Layout, heading_key
from league.exchange.reading.rows import letter
from league.exchange.reading.sources import MAX_COLUMNS, Grid
from league.rules.refusal import Refused

_TITLE_ROWS = 50  # how far down the headings may be


class Header(NamedTuple):
    """A row that may be the headings."""

    grid: Grid
    number: int  # 0 if the file has none
    cells: list[str]
    found: dict[str, int]  # by column key, the index of its cell
    depth: int = 1  # how many rows it takes up, ending with row `number`
    is_remembered: bool = False  # the league was told what these columns hold, for an earlier file

    @property
    def titles(self) -> list[str]:
        """A different name for each column: its heading, or its letter where that will not do."""
        keys = [heading_key(cell) for cell in self.cells]
        times = Counter(keys)
        titles = []
        for index, key in enumerate(keys):
            has_own_name = self.number and key and times[key] == 1
            titles.append(self.cells[index] if has_own_name else f"Column {letter(index)}")
        return titles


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
    return _matched(Header(grid, 0, [letter(index) for index in range(width)], {}), layout, findings)


def _top_rows(grid: Grid) -> list[Header]:
    rows = [Header(grid, 0, [], {})]
    with suppress(Refused):  # split at the wrong separator, good quotation marks can look unclosed
        for number, line in islice(grid.lines(), _TITLE_ROWS):
            rows.append(Header(grid, number, [tidy(cell) for cell in line[:MAX_COLUMNS]], {}))
    return rows


def told_columns(header: Header, findings: Findings) -> dict[int, str]:
    """By index: the key, or IGNORE, that someone has just given for a column."""
    told = {}
    for index, title in enumerate(header.titles):
        key = findings.given.get(f"heading:{heading_key(title)}")
        if key:
            told[index] = key
    return told


def _matched(header: Header, layout: Layout, findings: Findings) -> Header:
    """What a person says comes first, then what the league remembers, and then the headings themselves."""
    told = told_columns(header, findings)
    remembered = (findings.remembered_for(columns_key(layout, header.cells)) or "").split()
    if remembered and all(key == IGNORE or key in layout.by_key for key in remembered):
        kept = {index: key for index, key in enumerate(remembered[: len(header.cells)]) if key not in told.values()}
        found = {key: index for index, key in (kept | told).items() if key != IGNORE}
        return header._replace(found=found, is_remembered=True)

    found = {key: index for index, key in told.items() if key != IGNORE}
    if header.number:
        others = ["" if index in told else cell for index, cell in enumerate(header.cells)]
        found |= layout.match(others, taken=found)
        # Bare numbers head games and lanes, but a row of nothing else is data.
        if all(header.cells[index][:1].isdigit() for index in found.values()):
            found = {}
    return header._replace(found=found)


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
