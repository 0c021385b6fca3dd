"""Copies of the whole SQLite database: taking one while it is in use, keeping some, and putting one back."""

import datetime
import logging
import os
import shutil
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import IO, NamedTuple

from django.conf import settings
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from league.rules.refusal import Refused

KEPT = {"daily": 30, "before-upgrade": 5}  # what a restore replaces is never removed
CHECK_SECONDS = 600
SUFFIX = ".sqlite3"

logger = logging.getLogger(__name__)


class Backup(NamedTuple):
    path: Path
    taken: datetime.datetime
    size: int

    @property
    def kind(self) -> str:
        return self.path.stem.split("-", 5)[-1].replace("-", " ")


def is_sqlite() -> bool:
    return connection.vendor == "sqlite"


def _database() -> Path:
    if not is_sqlite():
        raise Refused("This centre's data is in PostgreSQL. Back it up with pg_dump, and restore it with pg_restore.")
    return Path(settings.DATABASES["default"]["NAME"])


def back_up(path: Path, *, replace: bool = False) -> None:
    """One moment of the database, checked. Writers do not wait for it, and `path` is whole or is left as it was."""
    database = _database()
    with _file_errors(f"{path} cannot be written"):
        if path.is_dir():
            raise Refused(f"{path} is a folder. Name a file in it, such as {path / f'scoresheet{SUFFIX}'}.")
        if path.resolve() in _with_journals(database):
            raise Refused(f"{path} is the database itself. Choose another path.")
        if path.exists() and not replace:
            raise Refused(f"{path} is already there. Choose another path, or give --replace.")
        path.parent.mkdir(parents=True, exist_ok=True)
        with _copy_of(database, path.parent) as (staged, copy):
            if not _migrations(copy):
                raise Refused(f"There is nothing in {database.parent} to back up. Is SCORESHEET_DATA right?")
            if fault := damage(copy):
                raise Refused(f"The database is damaged ({fault}), so it was not backed up. Restore a backup.")
            if _has_table(copy, "django_session"):  # whoever found the file could sign in with these
                copy.executescript("PRAGMA secure_delete = ON; DELETE FROM django_session")
            copy.close()
            _put(staged, path)


def fresh_backup() -> IO[bytes]:
    """An open file, which is gone once it is closed."""
    with _file_errors("The backup cannot be written"), TemporaryDirectory(dir=settings.DATA) as scratch:
        back_up(path := Path(scratch) / "backup")
        taken = TemporaryFile(dir=settings.DATA)  # noqa: SIM115
        with path.open("rb") as file:
            shutil.copyfileobj(file, taken)
    taken.seek(0)
    return taken


def restore(path: Path) -> Path | None:
    """Make the backup the database. Returns where the one that it replaces is kept, if that held anything."""
    database = _database()
    with _file_errors(f"{path} cannot be read"), path.open("rb") as file:
        if file.read(16) != b"SQLite format 3\0":
            raise Refused(f"{path} is not a Scoresheet backup. For a league's folder or zip, use import_league.")
    if path.samefile(database):
        raise Refused(f"{path} is the database itself. Name a backup.")
    with _file_errors(f"{path} cannot be restored"), _copy_of(path, database.parent) as (staged, copy):
        _check(path, copy)
        copy.close()
        _refuse_in_use(database)
        kept = _set_aside(database) if database.stat().st_size else None
        for journal in _with_journals(database)[1:]:
            journal.unlink(missing_ok=True)
        _put(staged, database)
    return kept


def _check(path: Path, copy: sqlite3.Connection) -> None:
    if not (applied := _migrations(copy)):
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
    kept = _new_path("before-restore")
    for source, target in zip(_with_journals(database)[:2], _with_journals(kept), strict=False):
        if source.exists():
            _put(Path(shutil.copy(source, f"{target}.part")), target)
    return kept


def damage(database: sqlite3.Connection) -> str:
    """The first fault that SQLite finds in its own file, or nothing."""
    if (fault := database.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
        return str(fault).splitlines()[-1]
    orphan = database.execute("PRAGMA foreign_key_check").fetchone()
    return f"a row of {orphan[0]} refers to one that is missing" if orphan else ""


def _has_table(database: sqlite3.Connection, name: str) -> bool:
    return bool(database.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [name]).fetchone())


def _migrations(database: sqlite3.Connection) -> set[str]:
    if not _has_table(database, "django_migrations"):
        return set()
    return {name for (name,) in database.execute("SELECT name FROM django_migrations WHERE app = 'league'")}


@contextmanager
def _copy_of(source: Path, folder: Path) -> Iterator[tuple[Path, sqlite3.Connection]]:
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


def _put(staged: Path, path: Path) -> None:
    with staged.open("rb+") as file:
        os.fsync(file.fileno())
    staged.replace(path)


def _with_journals(database: Path) -> list[Path]:
    return [database.with_name(database.name + ending) for ending in ("", "-wal", "-shm")]


@contextmanager
def _file_errors(what: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refused(f"{what}: {error.strerror}.") from None


# The backups folder


def backups(kind: str = "*") -> list[Backup]:
    """Newest first. Files under other names are not ours, and are left alone."""
    found = []
    for path in settings.BACKUPS.glob(f"scoresheet-????-??-??-??????-{kind}{SUFFIX}"):
        about = path.stat()
        found.append(Backup(path, datetime.datetime.fromtimestamp(about.st_mtime, datetime.UTC), about.st_size))
    return sorted(found, reverse=True)


def is_overdue() -> bool:
    latest = max((each.taken for each in backups("daily")), default=None)
    return latest is None or timezone.now() - latest > datetime.timedelta(hours=25)


def file_name(kind: str, later: int = 0) -> str:
    return f"scoresheet-{timezone.localtime() + datetime.timedelta(seconds=later):%Y-%m-%d-%H%M%S}-{kind}{SUFFIX}"


def _new_path(kind: str) -> Path:
    with _file_errors(f"The backups folder, {settings.BACKUPS}, cannot be used"):
        settings.BACKUPS.mkdir(mode=0o700, parents=True, exist_ok=True)
    paths: Iterator[Path] = (settings.BACKUPS / file_name(kind, later) for later in count())
    return next(path for path in paths if not path.exists())


def keep(kind: str) -> Path:
    """One more of that kind. The oldest go only once it is safely there."""
    back_up(path := _new_path(kind))
    with _file_errors("An old backup cannot be removed"):
        for old in [each.path for each in backups(kind) if each.path != path][KEPT[kind] - 1 :]:
            old.unlink()
    return path


def keep_todays() -> None:
    """A failure must not stop the lanes: it is logged, shown to managers, and tried again."""
    try:
        if not any(each.path.name.startswith(f"scoresheet-{timezone.localdate()}") for each in backups("daily")):
            keep("daily")
    except (Refused, OSError) as error:
        logger.error("Today's backup failed: %s", error)


@contextmanager
def daily_backups() -> Iterator[None]:
    """For as long as the block runs."""
    stop = threading.Event()

    def watch() -> None:
        while not stop.wait(CHECK_SECONDS):
            keep_todays()

    if is_sqlite():
        keep_todays()
        threading.Thread(target=watch, name="backups", daemon=True).start()
    try:
        yield
    finally:
        stop.set()
