"""The backup that comes before a new version changes the database."""

import json
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from league.backups.copying import back_up, file_errors, is_sqlite, put_in_place
from league.backups.folder import backups, new_path, remove
from league.backups.postgresql import DUMP_SUFFIX, dump
from league.backups.scratch import scratch_file

UPGRADES_KEPT = 5
KIND = "before-upgrade"


def back_up_before_upgrade() -> Path | None:
    """Where the database is kept as the last version left it, or None if it holds nothing yet.

    After an interrupted upgrade the database is half old and half new. Then the first try's backup is the true one, so
    none is taken and none removed.
    """
    applied = sorted(f"{app}.{name}" for app, name in MigrationRecorder(connection).applied_migrations())
    if not any(name.startswith("league.") for name in applied):
        return None
    if _note().exists():
        begun = json.loads(_note().read_text())
        if begun["applied"] != applied and Path(begun["backup"]).exists():
            return Path(begun["backup"])
    path = _take()
    with file_errors(f"{_note()} cannot be written"), scratch_file(settings.DATA) as staged:
        staged.write_text(json.dumps({"applied": applied, "backup": str(path)}))
        put_in_place(staged, _note())
    return path


def forget_upgrade() -> None:
    """For when the database is whole: up to date, or restored."""
    _note().unlink(missing_ok=True)


def _note() -> Path:
    """A file that is there from an upgrade's backup to its end."""
    return Path(settings.DATA, "upgrading.json")


def _take() -> Path:
    if is_sqlite():
        path = new_path(KIND)
        back_up(path)
    else:
        path = new_path(KIND, DUMP_SUFFIX)
        dump(path)
    earlier = [each for each in backups(KIND) if each.path != path]
    remove(earlier[UPGRADES_KEPT - 1 :])
    return path
