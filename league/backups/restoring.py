"""Putting a backup in the database's place."""

import pkgutil
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from django.db import connection

from league import migrations
from league.backups.copying import (
    applied_migrations,
    damage,
    database_path,
    file_errors,
    journals_of,
    open_copy,
    put_in_place,
    write_ahead_log,
)
from league.backups.folder import new_path
from league.backups.scratch import scratch_file
from league.backups.upgrades import forget_upgrade
from league.rules.refusal import Refused


def restore(path: Path) -> Path | None:
    """Make the backup the database. Returns where the one that it replaces is kept, if that held anything."""
    database = database_path()
    with file_errors(f"{path} cannot be read"), path.open("rb") as file:
        if file.read(16) != b"SQLite format 3\0":
            raise Refused(f"{path} is not a Scoresheet backup. For a league's folder or zip, use import_league.")
    if path.samefile(database):
        raise Refused(f"{path} is the database itself. Name a backup.")
    with file_errors(f"{path} cannot be restored"), scratch_file(database.parent) as staged:
        with open_copy(path, staged) as copy:
            _check(path, copy)
        _refuse_in_use(database)
        kept = _set_aside(database) if database.stat().st_size else None
        for journal in journals_of(database):
            journal.unlink(missing_ok=True)
        put_in_place(staged, database)
        forget_upgrade()
    return kept


def _check(path: Path, copy: sqlite3.Connection) -> None:
    applied = applied_migrations(copy)
    if not applied:
        raise Refused(f"{path} is a database, but not a Scoresheet backup.")
    known = {module.name for module in pkgutil.iter_modules(migrations.__path__)}
    if applied - known:
        raise Refused(f"{path} was made by a newer version of Scoresheet. Upgrade first.")
    fault = damage(copy)
    if fault:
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
    """Copy the database to the backups folder byte for byte, since it may be too damaged to read."""
    kept = new_path("before-restore")
    _copy_file(database, kept)
    if write_ahead_log(database).exists():  # only a damaged database still has one
        _copy_file(write_ahead_log(database), write_ahead_log(kept))
    return kept


def _copy_file(source: Path, target: Path) -> None:
    with scratch_file(target.parent) as staged:
        shutil.copyfile(source, staged)
        put_in_place(staged, target)
