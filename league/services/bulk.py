"""Writing tens of thousands of rows in a fraction of a second.

`bulk_create` takes over a second for a big season's games, nearly all of it in building models and SQL, and every ball
in the house would wait for that. These functions take plain dicts, by column name, and send plain SQL.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from django.apps import apps
from django.db import connections, models
from django.db.models import Model

from league.models.history import LoggedRow, State
from league.queries.databases import database
from league.queries.history.changes import parents_of

_BATCH = 500
# The database takes these fields' values just as Python and JSON hold them.
_PLAIN = (models.IntegerField, models.CharField, models.BooleanField, models.ForeignKey)

Values = Mapping[str, Any]
NewIds = dict[str, dict[int, int]]  # by model name: the id that each row was given, by its id in the log


def insert(model: type[Model], rows: Sequence[Values]) -> list[int]:
    """Insert rows that all have the same columns, and return their ids. Other columns take their defaults."""
    ids = []
    with connections[database.get()].cursor() as cursor:
        for statement, values in _inserts(model, rows):
            cursor.execute(f"{statement} RETURNING id", values)
            ids += sorted(pk for (pk,) in cursor.fetchall())
    return ids


def insert_or_update(model: type[Model], rows: Sequence[Values], *, unique: str, update: str) -> None:
    """The same, but where a row with those `unique` columns is there already, it gets the assignments in `update`."""
    with connections[database.get()].cursor() as cursor:
        for statement, values in _inserts(model, rows):
            cursor.execute(f"{statement} ON CONFLICT ({unique}) DO UPDATE SET {update}", values)


def _inserts(model: type[Model], rows: Sequence[Values]) -> Iterator[tuple[str, list[Any]]]:
    """An INSERT statement and its values, for each batch of the rows."""
    if not rows:
        return
    fields = [field for field in model._meta.concrete_fields if field.attname in rows[0] or not field.primary_key]
    values = list(zip(*(_column(field, rows) for field in fields), strict=True))
    names = ", ".join(_quoted(field.attname) for field in fields)
    placeholders = f"({', '.join(['%s'] * len(fields))})"
    for start in range(0, len(values), _BATCH):
        batch = values[start : start + _BATCH]
        statement = f"INSERT INTO {_quoted(model._meta.db_table)} ({names}) VALUES "
        yield statement + ", ".join([placeholders] * len(batch)), [value for row in batch for value in row]


def replay(rows: Sequence[LoggedRow], *, keep_ids: bool = False) -> list[LoggedRow]:
    """Make the writes that a log describes, in order. Returns the log with the ids that its new rows were given.

    `keep_ids` is for an undo, whose new rows are old ones brought back.
    """
    new_ids: NewIds = defaultdict(dict)
    written = []
    for (name, is_new, is_gone), run in groupby(rows, _operation):
        model = apps.get_model("league", name)
        alike = _with_new_parents(list(run), parents_of(name), new_ids)
        if is_new and keep_ids:
            insert(model, [{"id": row["id"], **(row["after"] or {})} for row in alike])
        elif is_new:
            given = insert(model, [row["after"] or {} for row in alike])
            new_ids[name].update(zip((row["id"] for row in alike), given, strict=True))
        for row in alike:
            row["id"] = new_ids[name].get(row["id"], row["id"])
        if is_gone:
            model._default_manager.filter(pk__in=[row["id"] for row in alike]).only("pk").delete()
        elif not is_new:
            _update(model, alike)
        written += alike
    return written


def _operation(row: LoggedRow) -> tuple[str, bool, bool]:
    return row["model"], row["before"] is None, row["after"] is None


def _with_new_parents(rows: list[LoggedRow], parents: Mapping[str, str], new_ids: NewIds) -> list[LoggedRow]:
    """Copies of the rows, in which each reference to a new row has the id that it was given."""
    renumbered = [(column, new_ids[parent]) for column, parent in parents.items() if new_ids[parent]]

    def translated(state: State | None) -> State | None:
        if state is None or not renumbered:
            return state
        return state | {column: ids[state[column]] for column, ids in renumbered if state.get(column) in ids}

    return [
        {"model": row["model"], "id": row["id"], "before": translated(row["before"]), "after": translated(row["after"])}
        for row in rows
    ]


def _update(model: type[Model], rows: list[LoggedRow]) -> None:
    updates = [{"id": row["id"], **(row["after"] or {})} for row in rows]
    with connections[database.get()].cursor() as cursor:
        for columns, run in groupby(updates, lambda values: values.keys() - {"id"}):
            alike = list(run)
            fields = [field for field in model._meta.concrete_fields if field.attname in columns]
            assignments = ", ".join(f"{_quoted(field.attname)} = %s" for field in fields)
            values = zip(*(_column(field, alike) for field in fields), (each["id"] for each in alike), strict=True)
            cursor.executemany(f"UPDATE {_quoted(model._meta.db_table)} SET {assignments} WHERE id = %s", list(values))


def _column(field: "models.Field[Any, Any]", rows: Sequence[Values]) -> list[Any]:
    """One field's value in each row, as the database takes it."""
    name = field.attname
    values = [row[name] if name in row else field.get_default() for row in rows]
    if isinstance(field, _PLAIN):
        return values
    connection = connections[database.get()]
    different = {repr(value): value for value in values if value is not None}  # there are few, and each is slow
    prepared = {key: field.get_db_prep_save(field.to_python(value), connection) for key, value in different.items()}
    return [prepared.get(repr(value)) for value in values]


def _quoted(name: str) -> str:
    return f'"{name}"'
