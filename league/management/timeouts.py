"""Time limits on the server's use of PostgreSQL, so that a database in trouble gives errors and holds no thread."""

import logging
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any
from weakref import WeakSet

import psycopg
from django.db.backends.signals import connection_created
from psycopg.conninfo import make_conninfo
from psycopg.pq import TransactionStatus

LOCK_SECONDS = 20  # as long as SQLite waits
STATEMENT_SECONDS = 60
CHECK_SECONDS = 2

logger = logging.getLogger(__name__)


class Watchdog:
    """Cuts the connections that wait on a database that has fallen silent.

    PostgreSQL applies the other limits itself, so they fail along with it. The driver can only limit how long it takes
    to connect. So while any query waits, this tries a new connection, and takes a timeout to mean silence.
    """

    def __init__(self) -> None:
        self._connections: WeakSet[psycopg.Connection[Any]] = WeakSet()
        self._lock = threading.Lock()
        self._address = ""  # of the database, as the newest connection found it

    def add(self, connection: Any, **signal: Any) -> None:
        """Put limits on one of Django's connections as it opens. A draft's is in memory, and needs none."""
        if connection.vendor != "postgresql":
            return
        with connection.cursor() as cursor:
            opened: psycopg.Connection[Any] = cursor.connection
            with self._lock:
                self._address = make_conninfo(opened.info.dsn, password=opened.info.password)
                self._connections.add(opened)
            cursor.execute(f"SET lock_timeout = '{LOCK_SECONDS}s'; SET statement_timeout = '{STATEMENT_SECONDS}s'")

    def watch(self, stop: threading.Event) -> None:
        while not stop.wait(CHECK_SECONDS):
            if self._waiting() and _is_silent(self._address):
                logger.error("The database has stopped answering.")
                for connection in self._waiting():
                    _cut(connection)

    def _waiting(self) -> list[psycopg.Connection[Any]]:
        with self._lock:
            return [each for each in self._connections if each.info.transaction_status == TransactionStatus.ACTIVE]


def _is_silent(address: str) -> bool:
    """Any answer will do, even a refusal."""
    try:
        psycopg.connect(address).close()
    except psycopg.OperationalError as error:
        return isinstance(error, psycopg.errors.ConnectionTimeout)
    return False


def _cut(connection: psycopg.Connection[Any]) -> None:
    """Its thread then gets an error, and closes it. Closing it from here would not be safe."""
    with suppress(OSError, psycopg.Error), socket.socket(fileno=socket.dup(connection.fileno())) as line:
        line.shutdown(socket.SHUT_RDWR)


@contextmanager
def postgresql_timeouts() -> Iterator[None]:
    """They hold for connections opened while the block runs."""
    watchdog, stop = Watchdog(), threading.Event()
    connection_created.connect(watchdog.add)
    threading.Thread(target=watchdog.watch, args=[stop], name="watchdog", daemon=True).start()
    try:
        yield
    finally:
        stop.set()
        connection_created.disconnect(watchdog.add)
