"""Asking what a column holds, when its heading is unknown and it could be one that the table lacks."""

from collections.abc import Collection, Mapping
from decimal import Decimal

from league.exchange.questions import Question
from league.exchange.reading.fields import is_nothing, number_in
from league.exchange.reading.headings import IGNORE, heading_key
from league.exchange.reading.rows import FileTable

Figures = list[Decimal | None]  # a column's, row by row

_MOST_COLUMNS = 20  # that are looked at


def spare_columns(table: FileTable) -> list[int]:
    """The columns that are not read, unless someone has said to leave them out."""
    return [index for index in table.unused if index not in table.header.told][:_MOST_COLUMNS]


def figures_of(table: FileTable, key: str, *, thousands: bool = False) -> Figures:
    return [number_in(row.text(key), thousands=thousands) for row in table.rows]


def spare_figures(table: FileTable, low: int, high: int) -> dict[int, Figures]:
    """By index, the spare columns that mostly hold numbers in that range, and are no percentage or count of rows."""
    found = {}
    for index in spare_columns(table):
        texts = [row.text_at(index) for row in table.rows]
        filled = sum(bool(text) and not is_nothing(text) for text in texts)
        figures = [number_in(text, thousands=low >= 100 or high > 9_999) for text in texts]
        fitting = sum(figure is not None and low <= figure <= high for figure in figures)
        counts_rows = len(texts) > 2 and figures in (list(range(len(texts))), list(range(1, len(texts) + 1)))
        if fitting > filled / 2 and "pct" not in heading_key(table.header.cells[index]) and not counts_rows:
            found[index] = figures
    return found


def ask_about_columns(table: FileTable, candidates: Mapping[str, Collection[int]]) -> None:
    """`candidates` has, by key, the columns that could hold it. With the answers, the file is read afresh."""
    for index in spare_columns(table):
        keys = [key for key in candidates if index in candidates[key] and not table.has_any(key)]
        if not keys:
            continue
        options = {key: table.layout.by_key[key].label for key in keys}
        text = f"No column is headed {' or '.join(options.values())}. What does {table.title_of(index)} hold?"
        options[IGNORE] = "Something else: leave it out"
        question = Question(f"heading:{table.header.names[index]}", text, options)
        table.findings.ask(question, f"{table.name}, the column that starts {table.samples[index][:20]}")
    if any(key.startswith("heading:") for key in table.findings.questions):
        table.findings.refuse_if_any()
