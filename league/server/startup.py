"""What every process of the server loads before it answers anything. Importing this module sets Django up."""

import gc
import os
from typing import Any

from django.core.wsgi import get_wsgi_application
from django.db.backends.signals import connection_created

from league.cli import collect_garbage_less_often

LOCK_SECONDS = 20  # as long as SQLite waits
STATEMENT_SECONDS = 60


def limit_postgresql(connection: Any, **signal: Any) -> None:
    """Have PostgreSQL end a query that waits or runs for too long. A command, such as a migration, has no limit."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"SET lock_timeout = '{LOCK_SECONDS}s'; SET statement_timeout = '{STATEMENT_SECONDS}s'")


os.environ.setdefault("DJANGO_SETTINGS_MODULE", "league.settings")
collect_garbage_less_often()
django_application: Any = get_wsgi_application()
connection_created.connect(limit_postgresql)

import league.urls  # noqa: E402, F401 (loads every view, and so every feed)

gc.freeze()  # what is loaded by now stays for good, so the collector need not look at it again
