"""Reading many tables as they were at one moment, without holding up any write."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction

_BEGIN = {"sqlite": "BEGIN DEFERRED", "postgresql": "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"}


@contextmanager
def one_moment() -> Iterator[None]:
    """Every query in the block sees the same database. `atomic()` will not do: on SQLite it takes the write lock."""
    if not transaction.get_autocommit():  # a transaction is already open
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute(_BEGIN[connection.vendor])
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")
