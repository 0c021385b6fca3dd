"""Copying and checking the whole SQLite database while it is in use."""

import io
import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.db import connection

from league.backups.scratch import scratch_file
from league.rules.refusal import Refused

SUFFIX = ".sqlite3"
PAGES_AT_ONCE = 512  # 2 MB


def is_sqlite() -> bool:
    return connection.vendor == "sqlite"


def database_path() -> Path:
    if not is_sqlite():
        raise Refused("This center's data is in PostgreSQL. Back it up with pg_dump, and restore it with pg_restore.")
    return Path(settings.DATABASES["default"]["NAME"])


def back_up(path: Path, *, replace: bool = False) -> None:
    """Write a backup to `path`, which is then whole, or else is left as it was."""
    database = database_path()
    with file_errors(f"{path} cannot be written"):
        if path.is_dir():
            raise Refused(f"{path} is a folder. Name a file in it, such as {path / f'scoresheet{SUFFIX}'}.")
        if path.resolve() in [database, *journals_of(database)]:
            raise Refused(f"{path} is the database itself. Choose another path.")
        if path.exists() and not replace:
            raise Refused(f"{path} is already there. Choose another path, or give --replace.")
        path.parent.mkdir(parents=True, exist_ok=True)
        with scratch_file(path.parent) as staged:
            _write_backup(database, staged)
            put_in_place(staged, path)


class _ScratchReader(io.FileIO):
    """A scratch file, open for reading, which goes when it is closed."""

    def __init__(self, path: Path, cleanup: ExitStack) -> None:
        self._cleanup = cleanup
        super().__init__(path)

    def close(self) -> None:
        super().close()
        self._cleanup.close()


def fresh_backup() -> io.FileIO:
    """A backup to download: an open file, which is gone once it is closed."""
    database = database_path()
    with file_errors("The backup cannot be written"), ExitStack() as cleanup:
        staged = cleanup.enter_context(scratch_file(settings.DATA))
        _write_backup(database, staged)
        return _ScratchReader(staged, cleanup.pop_all())


def _write_backup(database: Path, staged: Path) -> None:
    """Copy one moment of the database, check the copy, and take the sign-ins out of it."""
    with open_copy(database, staged) as copy:
        if not applied_migrations(copy):
            raise Refused(f"There is nothing in {database.parent} to back up. Is SCORESHEET_DATA right?")
        fault = damage(copy)
        if fault:
            raise Refused(f"The database is damaged ({fault}), so it was not backed up. Restore a backup.")
        if _has_table(copy, "django_session"):  # whoever found the file could sign in with these
            copy.executescript("PRAGMA secure_delete = ON; DELETE FROM django_session")


def damage(database: sqlite3.Connection) -> str:
    """The first fault that SQLite finds in its own file, or nothing."""
    (fault,) = database.execute("PRAGMA integrity_check(1)").fetchone()
    if fault != "ok":
        return str(fault).splitlines()[-1]
    orphan = database.execute("PRAGMA foreign_key_check").fetchone()
    return f"a row of {orphan[0]} refers to one that is missing" if orphan else ""


def _has_table(database: sqlite3.Connection, name: str) -> bool:
    return bool(database.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [name]).fetchone())


def applied_migrations(database: sqlite3.Connection) -> set[str]:
    if not _has_table(database, "django_migrations"):
        return set()
    return {name for (name,) in database.execute("SELECT name FROM django_migrations WHERE app = 'league'")}


@contextmanager
def open_copy(source: Path, staged: Path) -> Iterator[sqlite3.Connection]:
    """Copy a database into a scratch file, and open the copy. It is one file, with no journal beside it."""
    try:
        with closing(sqlite3.connect(staged, isolation_level=None)) as copy:
            copy.execute("PRAGMA fullfsync = ON")
            _copy_in_steps(source, copy, staged)
            copy.execute("PRAGMA journal_mode = DELETE")
            yield copy
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorname.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            raise Refused(f"{source} is damaged or was cut short ({error}).") from None
        raise Refused(f"{source} cannot be copied to {staged.parents[1]}: {error}.") from None


def _copy_in_steps(source: Path, copy: sqlite3.Connection, staged: Path) -> None:
    """Each step goes to the disk at once. Otherwise a ball, which waits for the disk, would queue behind them all."""
    with closing(sqlite3.connect(source, timeout=20, isolation_level=None)) as original, staged.open("rb+") as file:
        # One read transaction keeps the steps to one moment. Writers do not wait for it.
        original.execute("BEGIN")
        original.execute("SELECT count(*) FROM sqlite_master").fetchall()
        original.backup(copy, pages=PAGES_AT_ONCE, progress=lambda *counts: os.fsync(file.fileno()))


def put_in_place(staged: Path, path: Path) -> None:
    with staged.open("rb+") as file:
        os.fsync(file.fileno())
    staged.replace(path)


def write_ahead_log(database: Path) -> Path:
    return database.with_name(f"{database.name}-wal")


def journals_of(database: Path) -> list[Path]:
    """The files that SQLite keeps beside a database."""
    return [write_ahead_log(database), database.with_name(f"{database.name}-shm")]


@contextmanager
def file_errors(what: str) -> Iterator[None]:
    """Turn an error from the system into a refusal that begins with `what`."""
    try:
        yield
    except OSError as error:
        raise Refused(f"{what}: {error.strerror}.") from None
