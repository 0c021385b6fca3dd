"""Putting a row's figures under its table's columns.

In a PDF each figure belongs to the heading above it. In pasted text an empty cell has vanished, so every way to put the
figures under the columns, in order, is offered, and the row's arithmetic has to choose.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cache, cached_property
from itertools import chain, pairwise
from typing import NamedTuple

from league.exchange.standing_sheet.headings import REPEATABLE, SPACE, Budget, Columns, Headings
from league.exchange.standing_sheet.lines import HALF, PrintedFigure, Word, figure_in, is_blank
from league.exchange.standing_sheet.sheet import LABELS, SheetRow, StandingSheet

# In points.
OVERHANG = 6  # how far short of the first heading a figure under it may end
LEAN = 6  # how far to the right of its heading's end a figure usually ends
EMPTY_CELL = 15  # what it counts as, in distance, to leave empty a column that seldom is


class Holds(NamedTuple):
    """What a column can hold."""

    most: int
    least: int = 0
    fractions: bool = False
    marks: str = ""  # a pattern for the letters that may go with a figure
    often_empty: bool = False


_ANYTHING = Holds(10**8, -(10**8), fractions=True, marks="%", often_empty=True)


@dataclass
class RowReading:
    """One way to put a row's figures under the columns."""

    cells: list[tuple[str, PrintedFigure]]  # each after its column's key
    gaps: int = 0  # how much in it is unusual, such as an empty cell in a column that seldom has one
    name: str = ""
    is_possible: bool = True  # whether each column can hold what is under it

    @cached_property
    def values(self) -> dict[str, Decimal]:
        return {key: figure.value for key, figure in self.cells}

    def under(self, key: str) -> list[PrintedFigure]:
        return [figure for each, figure in self.cells if each == key]

    def in_order(self, *keys: str) -> bool:
        """Whether none of these figures is above a later one. Sheets print 0 for none."""
        figures = [self.values[key] for key in keys if self.values.get(key)]
        return figures == sorted(figures)


def name_ends(words: Sequence[Word], headings: Headings) -> list[int]:
    """Where a row's name may end and its figures start. A name may end in a number, as "Route 66" does."""
    figures = [index for index, word in enumerate(words) if index and (figure_in(word) or is_blank(word))]
    if headings.is_placed and headings.lower:
        return [index for index in figures if words[index].right > headings.lower[0].left - OVERHANG][:1]
    return figures


def readings(
    words: Sequence[Word], headings: Headings, columns: Columns, holds: Mapping[str, Holds], budget: Budget
) -> Iterator[RowReading]:
    """The ways to read a row's figures: one where it is known where they stand."""
    words = _with_signs_joined(words, headings.is_placed)
    if headings.is_placed:
        yield _reading_by_place(words, columns, holds)
        return
    for joined in _with_halves_joined([word for word in words if not is_blank(word)]):
        figures = [figure for figure in map(figure_in, joined) if figure]
        if len(figures) == len(joined):
            yield from _readings_in_order(figures, [column.key for column in columns], holds, budget)


def _with_signs_joined(words: Sequence[Word], is_placed: bool) -> list[Word]:
    """A % belongs to the figure before it, and so does a ½ that is printed hard by."""
    joined: list[Word] = []
    for word in words:
        if joined and (word.text == "%" or (word.text == HALF and is_placed and word.left - joined[-1].right < SPACE)):
            joined[-1] = joined[-1].joined_to(word)
        else:
            joined.append(word)
    return joined


def _reading_by_place(words: list[Word], columns: Columns, holds: Mapping[str, Holds]) -> RowReading:
    reading = RowReading([], is_possible=len(words) <= len(columns))
    if not reading.is_possible:
        return reading
    for word, column in zip(words, _nearest_columns(words, columns, holds), strict=True):
        figure = figure_in(word)
        if figure:
            reading.cells.append((column.key, figure))
        if column.key in holds and not is_blank(word) and not (figure and _can_hold(holds[column.key], figure)):
            reading.is_possible = False
    return reading


def _nearest_columns(words: list[Word], columns: Columns, holds: Mapping[str, Holds]) -> Columns:
    """A column for each word, in order, that leaves the words nearest to their headings in all.

    BLS centers a heading and sets figures to the right, so a figure alone can be nearer to its neighbor's heading.
    """

    @cache
    def best_from(word_index: int, column_index: int) -> tuple[float, Columns]:
        if column_index == len(columns):
            return 0, ()
        column = columns[column_index]
        choices = []
        if word_index < len(words):
            distance, rest = best_from(word_index + 1, column_index + 1)
            choices.append((distance + abs(words[word_index].right - column.right - LEAN), (column, *rest)))
        if len(columns) - column_index > len(words) - word_index:
            distance, rest = best_from(word_index, column_index + 1)
            is_often_empty = holds.get(column.key, _ANYTHING).often_empty
            choices.append((distance if is_often_empty else distance + EMPTY_CELL, rest))
        return min(choices)

    return best_from(0, 0)[1]


def _with_halves_joined(words: list[Word]) -> Iterator[list[Word]]:
    """Each way to take a ½ that stands apart: "32 ½" is one figure or two."""
    for index, (whole, half) in enumerate(pairwise(words)):
        if half.text == HALF and whole.text.isdigit():
            for rest in _with_halves_joined(words[index + 2 :]):
                yield [*words[:index], whole.joined_to(half), *rest]
                yield [*words[:index], whole, half, *rest]
            return
    yield words


def _readings_in_order(
    figures: list[PrintedFigure], keys: list[str], holds: Mapping[str, Holds], budget: Budget
) -> Iterator[RowReading]:
    """Each way to put all the figures, in order, under columns that can hold them."""

    def fill(cells: list[tuple[str, PrintedFigure]], index: int, gaps: int) -> Iterator[RowReading]:
        budget.spend()
        figures_left = len(figures) - len(cells)
        if figures_left > len(keys) - index:
            return
        if index == len(keys):
            yield RowReading(cells, gaps)
            return
        key = keys[index]
        column = holds.get(key, _ANYTHING)
        if figures_left and _can_hold(column, figures[len(cells)]):
            yield from fill([*cells, (key, figures[len(cells)])], index + 1, gaps)
        # Among columns of one kind it makes no odds which are empty, so only the last ones are tried.
        following = index + 1
        while key in REPEATABLE and keys[following : following + 1] == [key]:
            following += 1
        yield from fill(cells, following, gaps + (not column.often_empty))

    return fill([], 0, 0)


def _can_hold(column: Holds, figure: PrintedFigure) -> bool:
    if figure.mark and not re.fullmatch(column.marks, figure.mark):
        return False
    if figure.has_fraction and not column.fractions:
        return False
    return column.least <= figure.value <= column.most


def best_readings(tables: list[list[list[RowReading]]]) -> list[list[RowReading]]:
    """`tables` has each row's readings under each layout. Keeps the layouts by which the most rows add up.

    Returns, for each row, those of its readings that have the fewest gaps.
    """
    merits = []
    for table in tables:
        gaps = [min(reading.gaps for reading in found) for found in table if found]
        merits.append((len(gaps), -sum(gaps)))
    best = [table for table, merit in zip(tables, merits, strict=True) if merit == max(merits)]
    kept = []
    for by_layout in zip(*best, strict=True):
        own = list(chain.from_iterable(by_layout))
        fewest = min((reading.gaps for reading in own), default=0)
        kept.append([reading for reading in own if reading.gaps == fewest])
    return kept


def take_figures(sheet: StandingSheet, row: SheetRow, found: list[RowReading], needed: Sequence[str]) -> None:
    """Give a row the figures on which all its readings agree. An empty cell agrees with 0.

    If they differ on a figure that is `needed`, the row is in doubt, and has none.
    """
    doubtful = []
    for key in dict.fromkeys(key for reading in found for key in reading.values if key not in REPEATABLE):
        values = {reading.values.get(key, Decimal(0)) for reading in found}
        if len(values) == 1:
            row.figures[key] = values.pop()
        else:
            doubtful.append(key)
    if set(doubtful) & set(needed):
        row.figures, row.doubt = {}, "Its figures could be read in more than one way."
    else:
        sheet.unclear_figures |= dict.fromkeys(key for key in doubtful if key in LABELS)
