"""Keeping the ids of removed rows for the undo that may bring them back.

A database never gives an id twice, until its count is lost: `loaddata` loses it, and so does a migration that rebuilds
a SQLite table. The count then starts again after the highest id that is left.
"""

from typing import Any

from django.apps import apps as current_apps
from django.apps.registry import Apps
from django.db import connections

_COUNT_FROM = {
    "postgresql": [
        "SELECT setval(counter, greatest(%(highest)s, nextval(counter))) "
        "FROM pg_get_serial_sequence(%(table)s, 'id') AS counter"
    ],
    "sqlite": [
        "DELETE FROM sqlite_sequence WHERE name = %(table)s AND seq < %(highest)s",
        "INSERT INTO sqlite_sequence (name, seq) SELECT %(table)s, %(highest)s "
        "WHERE %(table)s NOT IN (SELECT name FROM sqlite_sequence)",
    ],
}


def reserve_logged_ids(using: str, apps: Apps = current_apps, **signal: Any) -> None:
    """Have each table's next id come after all those that the history names. It runs after every `migrate`."""
    try:
        changes = apps.get_model("league", "Change").objects.using(using)
    except LookupError:
        return  # the history's table has not been made yet
    highest: dict[str, int] = {}
    for rows in changes.order_by().values_list("rows", flat=True).iterator(chunk_size=100):
        for row in rows:
            highest[row["model"]] = max(row["id"], highest.get(row["model"], 0))
    with connections[using].cursor() as cursor:
        for name, pk in highest.items():
            for statement in _COUNT_FROM[connections[using].vendor]:
                cursor.execute(statement, {"table": apps.get_model("league", name)._meta.db_table, "highest": pk})
