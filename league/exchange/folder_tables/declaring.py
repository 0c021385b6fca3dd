"""Declaring a table of the league folder. rulings.py has the smallest examples.

Most tables hold one model, a row for a row: those are a `model_table` of `Stored` columns.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import Model, QuerySet

from league.exchange.identify.people import known_bowler
from league.exchange.identify.teams import known_team
from league.exchange.job import ImportJob
from league.exchange.reading.dates import read_dates
from league.exchange.reading.fields import Reader
from league.exchange.reading.headings import FileColumn, Layout
from league.exchange.reading.rows import FileTable, Row
from league.exchange.spreadsheets import columns
from league.exchange.spreadsheets.tidying import drop_footers
from league.models import League
from league.queries.league_tables import path_to_league, rows_of

Rows = Iterable[Mapping[str, Any]]  # to be written, by column key
FieldsByRow = dict[Row, dict[str, Any]]  # what has been read, by field
Finder = Callable[[ImportJob, Row, str], Any]  # what a row's cell under that key stands for, or None for a problem


@dataclass(frozen=True)
class FolderTable:
    """One file of a league folder. It is taken literally: nothing in it is guessed."""

    name: str  # the file's, without .csv
    layout: Layout
    keys: Callable[[League], Sequence[str]]  # the columns that an export writes
    export_rows: Callable[[League], Rows]
    import_rows: Callable[[ImportJob, FileTable], None]
    only_if_used: Collection[str] = ()  # columns that an export leaves out when they are empty
    is_needed: bool = False  # a folder must have it
    is_for: Callable[[League], bool] = lambda league: True  # whether an export of that league has it


class Stored(NamedTuple):
    """A column, and the field of the model that it holds."""

    column: FileColumn
    field: str
    is_needed: bool = False  # no cell may be empty. Any other empty cell leaves the field at its default
    lookup: str = ""  # what an export writes, as `values_list` takes it, if that is not the field itself
    find: Finder | None = None  # for a foreign key
    write: Callable[[Any], object] | None = None  # for a value that is not written as it is, such as a list
    is_date: bool = False


def value(field: str, read: Reader = str, aliases: str = "", *, needed: bool = False) -> Stored:
    """A column that has its field's name. `read` is one of those in reading/fields.py."""
    column = FileColumn(field, field.replace("_", " ").capitalize(), read, aliases)
    return Stored(column, field, needed)


def date(field: str = "date", aliases: str = "", *, needed: bool = True) -> Stored:
    return value(field, str, aliases, needed=needed)._replace(is_date=True)


def bowler(*, needed: bool = True) -> Stored:
    return Stored(columns.BOWLER, "entry", needed, "entry__name", _find_bowler)


def team(*, needed: bool = True) -> Stored:
    return Stored(columns.TEAM, "team", needed, "team__number", _find_team)


def night() -> Stored:
    return Stored(columns.WEEK, "night", True, "night__week", _find_night)


def _find_bowler(job: ImportJob, row: Row, key: str) -> Model | None:
    return known_bowler(job, row, row.text(key))


def _find_team(job: ImportJob, row: Row, key: str) -> Model | None:
    return known_team(job, row, row.text(key))


def _find_night(job: ImportJob, row: Row, key: str) -> Model | None:
    week = row.get(key)
    if week and week not in job.nights:
        row.refuse(key, f"This league has no week {week}.")
    return job.nights.get(week)


def declared_table(
    name: str,
    stored: Sequence[Stored],
    export_rows: Callable[[League], Rows],
    import_fields: Callable[[ImportJob, FieldsByRow], None],
    unique: Sequence[str] = (),  # fields that no two rows may have in common
    only_if_used: Collection[str] = (),
) -> FolderTable:
    """A table of those columns, whose rows need more than saving one for one."""
    keys = [each.column.key for each in stored]
    needs = [[each.column.key] for each in stored if each.is_needed]
    names = [key for key in keys if key in ("bowler", "team")]
    layout = Layout(name, [each.column for each in stored], [names, *needs] if names else needs, ", ".join(keys))

    def import_rows(job: ImportJob, table: FileTable) -> None:
        rows = _read_fields(job, table, stored)
        first_rows: dict[object, Row] = {}
        for row, fields in rows.items():
            first = first_rows.setdefault(tuple(map(fields.get, unique)), row)
            if unique and first is not row:
                row.refuse("", f"Row {first.number} has this already.")
        import_fields(job, rows)

    return FolderTable(name, layout, lambda league: keys, export_rows, import_rows, only_if_used)


def model_table(
    name: str,
    model: type[Model],
    stored: Sequence[Stored],
    *,
    order_by: Sequence[str] = (),
    noun: str = "",  # counts its rows in an import's summary
    unique: Sequence[str] = (),
    finish: Callable[[ImportJob, Row, Any], None] | None = None,  # checks or completes a row's instance, unsaved
    only_if_used: Collection[str] = (),
) -> FolderTable:
    """A table with a row for each of the league's rows of that model. A foreign key to the league needs no column."""

    def export_rows(league: League) -> Rows:
        return cells_of(rows_of(model, league.pk).order_by(*order_by, "pk"), stored)

    def import_fields(job: ImportJob, rows: FieldsByRow) -> None:
        for row, fields in rows.items():
            if path_to_league(model) == ("league",):
                fields["league"] = job.league
            instance = job.add(model(**fields), noun)
            if finish:
                finish(job, row, instance)

    return declared_table(name, stored, export_rows, import_fields, unique, only_if_used)


def cells_of(instances: QuerySet[Any], stored: Sequence[Stored]) -> Rows:
    """What an export writes for those instances."""
    for values in instances.values_list(*(each.lookup or each.field for each in stored)):
        cells = zip(stored, values, strict=True)
        yield {each.column.key: each.write(cell) if each.write else cell for each, cell in cells}


def _read_fields(job: ImportJob, table: FileTable, stored: Sequence[Stored]) -> FieldsByRow:
    """The fields that each row sets. A row with a cell that is wrong or missing is a problem, and is left out."""
    if table.has_any("bowler", "team", "date", "week"):  # only those tell a footer from a row
        drop_footers(job, table)
    table.fill_down(*(each.column.key for each in stored if each.is_date and each.is_needed))
    dates = {each.field: read_dates(table, each.column.key, job.night_dates) for each in stored if each.is_date}
    rows = {}
    for row in table.rows:
        fields, is_whole = {}, True
        for each in stored:
            key = each.column.key
            cell = row.need(key) if each.is_needed else row.get(key)
            if cell is None:
                is_whole &= not each.is_needed
                continue
            if each.is_date:
                cell = dates[each.field].get(row)
            elif each.find:
                cell = each.find(job, row, key)
            fields[each.field] = cell
            is_whole &= cell is not None
        if is_whole:
            rows[row] = fields
    return rows


def check_weeks(job: ImportJob, row: Row, spell: Any) -> None:
    """For a model with a first and a last week."""
    if spell.last_week is not None and spell.last_week < spell.first_week:
        row.refuse("last_week", "The last week cannot come before the first.")
