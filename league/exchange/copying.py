"""Copying and checking the whole SQLite database while it is in use."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import IO

from django.conf import settings
from django.db import connection

from league.rules.refusal import Refused

SUFFIX = ".sqlite3"


def is_sqlite() -> bool:
    return connection.vendor == "sqlite"


def database_path() -> Path:
    if not is_sqlite():
        raise Refused("This centre's data is in PostgreSQL. Back it up with pg_dump, and restore it with pg_restore.")
    return Path(settings.DATABASES["default"]["NAME"])


def back_up(path: Path, *, replace: bool = False) -> None:
    """One moment of the database, checked. Writers do not wait for it, and `path` is whole or is left as it was."""
    database = database_path()
    with file_errors(f"{path} cannot be written"):
        if path.is_dir():
            raise Refused(f"{path} is a folder. Name a file in it, such as {path / f'scoresheet{SUFFIX}'}.")
        if path.resolve() in with_journals(database):
            raise Refused(f"{path} is the database itself. Choose another path.")
        if path.exists() and not replace:
            raise Refused(f"{path} is already there. Choose another path, or give --replace.")
        path.parent.mkdir(parents=True, exist_ok=True)
        with copy_of(database, path.parent) as (staged, copy):
            if not applied_migrations(copy):
                raise Refused(f"There is nothing in {database.parent} to back up. Is SCORESHEET_DATA right?")
            if fault := damage(copy):
                raise Refused(f"The database is damaged ({fault}), so it was not backed up. Restore a backup.")
            if _has_table(copy, "django_session"):  # whoever found the file could sign in with these
                copy.executescript("PRAGMA secure_delete = ON; DELETE FROM django_session")
            copy.close()
            put_in_place(staged, path)


def fresh_backup() -> IO[bytes]:
    """An open file, which is gone once it is closed."""
    with file_errors("The backup cannot be written"), TemporaryDirectory(dir=settings.DATA) as scratch:
        back_up(path := Path(scratch) / "backup")
        taken = TemporaryFile(dir=settings.DATA)  # noqa: SIM115
        with path.open("rb") as file:
            shutil.copyfileobj(file, taken)
    taken.seek(0)
    return taken


def damage(database: sqlite3.Connection) -> str:
    """The first fault that SQLite finds in its own file, or nothing."""
    if (fault := database.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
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
def copy_of(source: Path, folder: Path) -> Iterator[tuple[Path, sqlite3.Connection]]:
    """A copy that is one file, in the folder where it is wanted, so that a rename puts it in place."""
    with TemporaryDirectory(prefix=".scoresheet-", dir=folder) as scratch:
        (staged := Path(scratch) / "copy").touch(mode=0o600)
        with closing(sqlite3.connect(staged, isolation_level=None)) as copy:
            try:
                with closing(sqlite3.connect(source, timeout=20)) as original:
                    original.backup(copy)
                copy.execute("PRAGMA journal_mode = DELETE")
                yield staged, copy
            except sqlite3.DatabaseError as error:
                if error.sqlite_errorname.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
                    raise Refused(f"{source} is damaged or was cut short ({error}).") from None
                raise Refused(f"{source} cannot be copied to {folder}: {error}.") from None


def put_in_place(staged: Path, path: Path) -> None:
    with staged.open("rb+") as file:
        os.fsync(file.fileno())
    staged.replace(path)


def with_journals(database: Path) -> list[Path]:
    return [database.with_name(database.name + ending) for ending in ("", "-wal", "-shm")]


@contextmanager
def file_errors(what: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refused(f"{what}: {error.strerror}.") from None
