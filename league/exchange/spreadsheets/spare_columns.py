"""Asking which column holds a figure, when none is headed as it should be."""

from collections.abc import Sequence
from decimal import Decimal

from league.exchange.reading.fields import is_nothing, number_in
from league.exchange.reading.headings import heading_key
from league.exchange.reading.questions import Option, Question, flag
from league.exchange.reading.rows import FileTable, letter

Figures = list[Decimal | None]  # a column's, row by row
Readings = dict[Option, dict[str, int | None]]  # for each answer: the index from which to read each column, if any

ACCEPT = "right"  # the answer that the file is right as it is
_MOST_COLUMNS = 20  # that are tried in place of another


def spare_columns(table: FileTable) -> list[int]:
    """The columns that are not read, unless someone has said to leave them out."""
    return [index for index in table.unused if index not in table.left_out_on_purpose][:_MOST_COLUMNS]


def figures_of(table: FileTable, key: str, *, thousands: bool = False) -> Figures:
    return [number_in(row.text(key), thousands=thousands) for row in table.rows]


def spare_figures(table: FileTable, low: int, high: int) -> dict[int, Figures]:
    """By index, the spare columns that mostly hold numbers in that range. A percentage is never one of them."""
    found = {}
    for index in spare_columns(table):
        texts = [row.text_at(index) for row in table.rows]
        filled = sum(bool(text) and not is_nothing(text) for text in texts)
        figures = [number_in(text, thousands=low >= 100 or high > 9_999) for text in texts]
        fitting = sum(figure is not None and low <= figure <= high for figure in figures)
        if fitting > filled / 2 and "pct" not in heading_key(table.headings[index]) and not _counts_rows(figures):
            found[index] = figures
    return found


def _counts_rows(figures: Figures) -> bool:
    return len(figures) > 2 and figures in (list(range(len(figures))), list(range(1, len(figures) + 1)))


def column_value(table: FileTable, index: int) -> str:
    """Stands for a column in an answer, which holds only while the column keeps its place and its name."""
    return f"{letter(index)} {heading_key(table.headings[index])}".strip()


def ask_for_column(table: FileTable, key: str, candidates: Sequence[int]) -> None:
    """Ask whether one of these holds what no heading names, and read it if so."""
    if not candidates:
        return
    readings: Readings = {}
    for index in candidates:
        heading = table.headings[index]
        is_named = bool(heading) and table.headings.count(heading) == 1
        label = f"{table.title_of(index)}, such as {table.samples[index][:20]}" if heading else table.title_of(index)
        column_flag = flag("--column", f"{heading}={key}") if is_named else ""
        readings[Option(column_value(table, index), label, column_flag, remember=True)] = {key: index}
    readings[Option("none", "None does", remember=True)] = {}
    text = f"No column is headed {table.layout.by_key[key].label}. Which one holds that?"
    settle_columns(table, f"column:{key} {column_value(table, candidates[0])}", text, readings, table.name)


def settle_columns(table: FileTable, key: str, text: str, readings: Readings, where: str) -> str:
    """Ask which way to read the table, and read it that way. Returns the answer."""
    answer = table.findings.settle(Question(key, text, list(readings)), where)
    for option, columns in readings.items():
        if option.value == answer and columns:
            table.rematch(columns)
    return answer
