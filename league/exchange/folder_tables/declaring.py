"""Declaring a table of the league folder. rulings.py has the smallest examples.

Most tables hold one model, a row for a row: those are a `ModelTable`, and the model says how each cell is read.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from django.db.models import Model, QuerySet

from league.exchange.identify.people import known_bowler
from league.exchange.identify.teams import known_team
from league.exchange.job import ImportJob
from league.exchange.reading import fields
from league.exchange.reading.dates import read_dates
from league.exchange.reading.headings import FileColumn, Layout
from league.exchange.reading.rows import FileTable, Row
from league.exchange.spreadsheets import columns
from league.exchange.spreadsheets.tidying import drop_footers
from league.models import League
from league.queries.league_tables import path_to_league, rows_of

Rows = Iterable[Mapping[str, Any]]  # to be written, by column key
FieldsByRow = dict[Row, dict[str, Any]]  # what has been read, by field


class FolderTable(NamedTuple):
    """One file of a league folder. It is taken literally: nothing in it is guessed."""

    layout: Layout
    keys: Sequence[str]  # the columns that an export writes
    export_rows: Callable[[League], Rows]
    import_rows: Callable[[ImportJob, FileTable], None]
    only_if_used: Collection[str] = ()  # columns that an export leaves out when they are empty


@dataclass(frozen=True)
class Stored:
    """A column. What is not given here comes from the model's field of the same name."""

    key: str
    read: fields.Reader | None = None
    aliases: str = ""
    is_needed: bool | None = None  # whether no cell may be empty. An empty one leaves the field at its default
    field: str = ""
    lookup: str = ""  # what an export writes, as `values_list` takes it
    find: Callable[[ImportJob, Row], Any] | None = None  # what the cell stands for, or None for a problem
    write: Callable[[Any], object] | None = None  # for a value that is not written as it is, such as a list


def _find_night(job: ImportJob, row: Row) -> Model | None:
    week = row.get("week")
    if week not in job.nights:
        row.refuse("week", f"This league has no week {week}.")
    return job.nights.get(week)


WEEK = Stored("week", columns.WEEK.read, columns.WEEK.aliases)
NIGHT = replace(WEEK, field="night", lookup="night__week", find=_find_night)
BOWLER = Stored("bowler", columns.NAME, columns.BOWLER.aliases, field="entry", lookup="entry__name")
BOWLER = replace(BOWLER, find=lambda job, row: known_bowler(job, row, row.text("bowler")))
TEAM = Stored("team", columns.NAME, columns.TEAM.aliases, lookup="team__number")
TEAM = replace(TEAM, find=lambda job, row: known_team(job, row, row.text("team")))


def _reader_for(field: Any) -> fields.Reader:
    """A date is left as text, since day and month are told apart for its whole column."""
    if field.choices:
        return fields.choice({value: value for value, _ in field.choices})
    if field.get_internal_type() == "BooleanField":
        return fields.flag
    if field.get_internal_type() == "DecimalField":
        most = 10 ** (field.max_digits - field.decimal_places) - 1
        return fields.amount(-most, most)
    return fields.text_up_to(field.max_length) if field.max_length else str


@dataclass
class ModelTable:
    """A FolderTable with a row for each of the league's rows of a model. The league itself needs no column."""

    model: type[Model]
    columns: Sequence[Any]  # each a Stored. A bare key will do, except for a whole number, whose range must be given
    order_by: Sequence[str] = ()
    noun: str = ""  # counts its rows in an import's summary
    unique: Sequence[str] = ()  # fields that no two rows may have in common
    finish: Callable[[ImportJob, Row, Any], None] | None = None  # checks or completes a row's instance, unsaved
    only_if_used: Collection[str] = ()
    export: Callable[[League], Rows] | None = None  # if not every row is written, or not as it is
    save: Callable[[ImportJob, FieldsByRow], None] | None = None  # if not every row is simply added

    @cached_property
    def _fields(self) -> dict[str, Any]:
        return {field.name: field for field in self.model._meta.concrete_fields}

    @cached_property
    def stored(self) -> list[Stored]:
        """The columns, with all that the model says of them."""
        stored = []
        for each in self.columns:
            column = Stored(each) if isinstance(each, str) else each
            name = column.field or column.key
            field = self._fields.get(name)
            is_needed = column.is_needed
            if is_needed is None:
                is_needed = bool(field and not (field.blank or field.null or field.has_default()))
            stored.append(replace(column, field=name, read=column.read or _reader_for(field), is_needed=is_needed))
        return stored

    @cached_property
    def keys(self) -> list[str]:
        return [each.key for each in self.stored]

    @cached_property
    def layout(self) -> Layout:
        labeled = []
        for each in self.stored:
            label = each.key.replace("_", " ").capitalize()
            labeled.append(FileColumn(each.key, label, each.read or str, each.aliases))
        needs = [[each.key] for each in self.stored if each.is_needed]
        names = [key for key in self.keys if key in ("bowler", "team")]
        return Layout("", labeled, [names, *needs] if names else needs, ", ".join(self.keys))

    def export_rows(self, league: League) -> Rows:
        if self.export:
            return self.export(league)
        return self.cells_of(rows_of(self.model, league.pk).order_by(*self.order_by, "pk"))

    def cells_of(self, instances: QuerySet[Any]) -> Rows:
        """What an export writes for those instances."""
        for values in instances.values_list(*(each.lookup or each.field for each in self.stored)):
            cells = zip(self.stored, values, strict=True)
            yield {each.key: each.write(cell) if each.write else cell for each, cell in cells}

    def import_rows(self, job: ImportJob, table: FileTable) -> None:
        rows = self._read(job, table)
        first_rows: dict[object, Row] = {}
        for row, values in rows.items():
            first = first_rows.setdefault(tuple(map(values.get, self.unique)), row)
            if self.unique and first is not row:
                row.refuse("", f"Row {first.number} has this already.")
        if self.save:
            self.save(job, rows)
            return
        for row, values in rows.items():
            if path_to_league(self.model) == ("league",):
                values["league"] = job.league
            instance = job.add(self.model(**values), self.noun)
            if self.finish:
                self.finish(job, row, instance)

    def _read(self, job: ImportJob, table: FileTable) -> FieldsByRow:
        """The fields that each row sets. A row with a cell that is wrong or missing is a problem, and is left out."""
        if table.has_any("bowler", "team", "date", "week"):  # only those tell a footer from a row
            drop_footers(table)
        table.fill_down("date")
        date_keys = [name for name, field in self._fields.items() if field.get_internal_type() == "DateField"]
        dates = {key: read_dates(table, key) for key in date_keys}
        rows = {}
        for row in table.rows:
            values, problems = {}, len(job.findings.problems)
            for each in self.stored:
                cell = row.need(each.key) if each.is_needed else row.get(each.key)
                if cell is not None and each.key in dates:
                    values[each.field] = dates[each.key].get(row)
                elif cell is not None:
                    values[each.field] = each.find(job, row) if each.find else cell
            if len(job.findings.problems) == problems and None not in values.values():
                rows[row] = values
        return rows


def check_weeks(job: ImportJob, row: Row, spell: Any) -> None:
    """For a model with a first and a last week."""
    if spell.last_week is not None and spell.last_week < spell.first_week:
        row.refuse("last_week", "The last week cannot come before the first.")
