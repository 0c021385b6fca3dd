"""Which database this thread's queries go to: the real one, or its own draft (see `league.services.drafts`)."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from django.db import DEFAULT_DB_ALIAS
from django.db.models import Model

DRAFT = "draft"

# A key of settings.DATABASES. Code that may run on a draft names it for each transaction and each piece of plain SQL.
database: ContextVar[str] = ContextVar("database", default=DEFAULT_DB_ALIAS)


@contextmanager
def real_database() -> Iterator[None]:
    """Read from the real database in the block, even inside a draft."""
    chosen = database.set(DEFAULT_DB_ALIAS)
    try:
        yield
    finally:
        database.reset(chosen)


class Router:
    """Sends every query to that database, wherever the row in hand was read."""

    def db_for_read(self, model: type[Model], **hints: Any) -> str:
        return database.get()

    db_for_write = db_for_read

    def allow_relation(self, first: Model, second: Model, **hints: Any) -> bool:
        return True  # a draft's rows have the ids of the real ones
