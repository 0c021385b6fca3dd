"""Declaring a table of the league folder. adjustments.py is the smallest example.

Most tables hold one model, a row for a row: those are a `model_table` of `Stored` columns.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import Model

from league.exchange.identify.people import known_bowler
from league.exchange.identify.teams import known_team
from league.exchange.job import ImportJob
from league.exchange.reading.dates import read_dates
from league.exchange.reading.fields import Reader
from league.exchange.reading.findings import About
from league.exchange.reading.headings import FileColumn, Layout
from league.exchange.reading.rows import FileTable, Row
from league.exchange.spreadsheets import columns
from league.exchange.spreadsheets.tidying import drop_footers
from league.models import League
from league.queries.league_tables import path_to_league, rows_of
from league.rules.money.dates import is_near_season
from league.rules.words import short_date

Rows = Iterable[Mapping[str, Any]]  # to be written, by column key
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


def value(field: str, read: Reader = str, aliases: str = "", *, needed: bool = False, label: str = "") -> Stored:
    """A column that has its field's name. `read` is one of those in reading/fields.py."""
    column = FileColumn(field, label or field.replace("_", " ").capitalize(), read, aliases)
    return Stored(column, field, needed)


def date(field: str = "date", aliases: str = "", *, needed: bool = True) -> Stored:
    return value(field, str, aliases, needed=needed)._replace(is_date=True)


def reference(column: FileColumn, field: str, by: str, find: Finder, *, needed: bool = True) -> Stored:
    """A foreign key, which the file gives by that field of the row that it refers to."""
    return Stored(column, field, needed, f"{field}__{by}", find)


def bowler(field: str = "entry", column: FileColumn = columns.BOWLER, *, needed: bool = True) -> Stored:
    return reference(
        column, field, "name", lambda job, row, key: known_bowler(job, row, row.text(key), key), needed=needed
    )


def team(field: str = "team", column: FileColumn = columns.TEAM, *, needed: bool = True) -> Stored:
    return reference(
        column, field, "number", lambda job, row, key: known_team(job, row, row.text(key), key), needed=needed
    )


def night(field: str = "night", *, needed: bool = True) -> Stored:
    return reference(columns.WEEK, field, "week", _find_night, needed=needed)


def _find_night(job: ImportJob, row: Row, key: str) -> Model | None:
    week = row.get(key)
    if week and week not in job.nights:
        row.refuse(key, f"This league has no week {week}.")
    return job.nights.get(week)


def model_table(
    name: str,
    model: type[Model],
    stored: Sequence[Stored],
    *,
    order_by: Sequence[str] = (),
    noun: str = "",  # counts its rows in an import's summary
    unique: Sequence[str] = (),  # fields that no two rows may have in common
    finish: Callable[[ImportJob, Row, Any], None] | None = None,  # checks or completes a row's instance, unsaved
    only_if_used: Collection[str] = (),
) -> FolderTable:
    """A table with a row for each of the league's rows of that model. A foreign key to the league needs no column."""
    keys = [each.column.key for each in stored]
    needs = [[each.column.key] for each in stored if each.is_needed]
    names = [key for key in keys if key in ("bowler", "team")]
    layout = Layout(name, [each.column for each in stored], [names, *needs] if names else needs, ", ".join(keys))

    def export_rows(league: League) -> Rows:
        lookups = [each.lookup or each.field for each in stored]
        for values in rows_of(model, league.pk).order_by(*order_by, "pk").values_list(*lookups):
            cells = [each.write(cell) if each.write else cell for each, cell in zip(stored, values, strict=True)]
            yield dict(zip(keys, cells, strict=True))

    def import_rows(job: ImportJob, table: FileTable) -> None:
        first_rows: dict[object, Row] = {}
        for row, fields in read_fields(job, table, stored).items():
            if path_to_league(model) == ("league",):
                fields["league"] = job.league
            instance = model(**fields)
            first = first_rows.setdefault(tuple(getattr(instance, field) for field in unique), row)
            if unique and first is not row:
                row.refuse("", f"Row {first.number} has this already.")
            if finish:
                finish(job, row, instance)
            job.add(instance, noun)

    return FolderTable(name, layout, lambda league: keys, export_rows, import_rows, only_if_used)


def read_fields(job: ImportJob, table: FileTable, stored: Sequence[Stored]) -> dict[Row, dict[str, Any]]:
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


def note_far_date(job: ImportJob, row: Row, record: Any) -> None:
    """A date far from the season is kept, since a league's own export may hold it."""
    if job.nights and not is_near_season(record.date, job.night_dates):
        row.note(About.LOOK, f"{short_date(record.date)} is more than a year from the season.", "date")
