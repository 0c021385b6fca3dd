"""Tables as CSV."""

import csv
import io
from collections.abc import Iterable
from decimal import Decimal

from league.queries.tables import Link, Table
from league.rules.words import plain


def safe_text(text: str) -> str:
    """Text that a spreadsheet would run as a formula, even under apostrophes, gets one more apostrophe."""
    return f"'{text}" if text.lstrip("'").startswith(("=", "+", "-", "@", "\t", "\r")) else text


def unsafe_text(text: str) -> str:
    """What `safe_text` was given."""
    return text[1:] if text.startswith("'") and safe_text(text[1:]) == text else text


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows([_cell(cell) for cell in row] for row in rows)
    return out.getvalue()


def table_csv(table: Table) -> str:
    keys = [column.key for column in table.columns]
    return csv_text([keys, *([row.get(key) for key in keys] for row in table.rows)])


def _cell(cell: object) -> str:
    if isinstance(cell, str | Link):
        return safe_text(str(cell))
    return "" if cell is None else plain(cell) if isinstance(cell, Decimal) else str(cell)
