"""Tables as CSV."""

import csv
import io
from collections.abc import Iterable
from decimal import Decimal

from league.exchange.reading.fields import safe_text
from league.queries.tables import Link, Table
from league.rules.words import plain


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    for row in rows:
        writer.writerow([_cell(cell) for cell in row])
    return out.getvalue()


def table_csv(table: Table) -> str:
    """The table under a row of its columns' keys."""
    keys = [column.key for column in table.columns]
    rows = [[row.get(key) for key in keys] for row in table.rows]
    return csv_text([keys, *rows])


def _cell(cell: object) -> str:
    if cell is None:
        return ""
    if isinstance(cell, str | Link):
        return safe_text(str(cell))
    if isinstance(cell, Decimal):
        return plain(cell)
    return str(cell)
