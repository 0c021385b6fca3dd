"""Putting a backup in the database's place."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from django.db import connection
from django.db.migrations.loader import MigrationLoader

from league.exchange.backups import new_path
from league.exchange.copying import (
    applied_migrations,
    copy_of,
    damage,
    database_path,
    file_errors,
    put_in_place,
    with_journals,
)
from league.rules.refusal import Refused


def restore(path: Path) -> Path | None:
    """Make the backup the database. Returns where the one that it replaces is kept, if that held anything."""
    database = database_path()
    with file_errors(f"{path} cannot be read"), path.open("rb") as file:
        if file.read(16) != b"SQLite format 3\0":
            raise Refused(f"{path} is not a Scoresheet backup. For a league's folder or zip, use import_league.")
    if path.samefile(database):
        raise Refused(f"{path} is the database itself. Name a backup.")
    with file_errors(f"{path} cannot be restored"), copy_of(path, database.parent) as (staged, copy):
        _check(path, copy)
        copy.close()
        _refuse_in_use(database)
        kept = _set_aside(database) if database.stat().st_size else None
        for journal in with_journals(database)[1:]:
            journal.unlink(missing_ok=True)
        put_in_place(staged, database)
    return kept


def _check(path: Path, copy: sqlite3.Connection) -> None:
    if not (applied := applied_migrations(copy)):
        raise Refused(f"{path} is a database, but not a Scoresheet backup.")
    if applied - {name for app, name in MigrationLoader(None).disk_migrations if app == "league"}:
        raise Refused(f"{path} was made by a newer version of Scoresheet. Upgrade first.")
    if fault := damage(copy):
        raise Refused(f"{path} is damaged ({fault}). Try another backup.")


def _refuse_in_use(database: Path) -> None:
    """Every connection in write-ahead mode holds a shared lock for as long as it is open, and `serve` keeps one."""
    connection.close()
    with closing(sqlite3.connect(database, timeout=1)) as probe:
        try:
            probe.execute("PRAGMA locking_mode = EXCLUSIVE")
            probe.execute("BEGIN EXCLUSIVE")
        except sqlite3.DatabaseError as error:  # any other error is damage, which is what a restore is for
            if error.sqlite_errorname.startswith("SQLITE_BUSY"):
                raise Refused("Scoresheet is running on this data. Stop it, then restore.") from None


def _set_aside(database: Path) -> Path:
    """Byte for byte, since it may be too damaged to read. A journal is left only by such a one."""
    kept = new_path("before-restore")
    for source, target in zip(with_journals(database)[:2], with_journals(kept), strict=False):
        if source.exists():
            put_in_place(Path(shutil.copy(source, f"{target}.part")), target)
    return kept
