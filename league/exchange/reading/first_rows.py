"""A table's first rows as an import read them, for a person to check against the file."""

from decimal import Decimal
from typing import NamedTuple

from league.exchange.reading.rows import FileTable, Row
from league.rules.refusal import Refused
from league.rules.words import plain

_SHOWN = 5


class FirstRows(NamedTuple):
    columns: list[tuple[str, str]]  # what each is taken for, and its heading in the file if that is different
    rows: list[tuple[int, list[str]]]  # each with its number in the file
    more: int  # rows not shown


def first_rows(table: FileTable) -> FirstRows:
    """Call it after the import has run, since that fills in teams, joins names and drops totals."""
    rows = table.rows[:_SHOWN]
    filled = {key for row in rows for key in (*row.cells, *row.read_as)}
    if any("team" in row.read_as for row in rows):  # it is shown by its name
        filled -= {"team_name", "name"}
    keys = [key for key in table.layout.by_key if key in filled]
    keys.sort(key=lambda key: table.header.found.get(key, -1))
    return FirstRows(
        [_column(table, key) for key in keys],
        [(row.number, [_as_read(row, key) for key in keys]) for row in rows],
        len(table.rows) - len(rows),
    )


def _column(table: FileTable, key: str) -> tuple[str, str]:
    label, heading = table.layout.by_key[key].label, table.heading(key)
    return label, "" if heading.casefold() == label.casefold() else heading


def _as_read(row: Row, key: str) -> str:
    text = row.text(key)
    if key in row.read_as or not text:
        return row.read_as.get(key, "")
    try:
        value = row.table.layout.by_key[key].read(text)
    except Refused:
        return text
    if value is None:
        return ""
    return plain(value) if type(value) in (int, Decimal) else text
