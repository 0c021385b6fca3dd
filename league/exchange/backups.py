"""The backups folder: which copies of the database are kept there, and when they are taken."""

import datetime
import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.utils import timezone

from league.exchange.copying import (
    SUFFIX,
    back_up,
    file_errors,
    is_sqlite,
)
from league.rules.refusal import Refused

KEPT = {"daily": 30, "before-upgrade": 5}  # what a restore replaces is never removed
CHECK_SECONDS = 600

logger = logging.getLogger(__name__)


class Backup(NamedTuple):
    path: Path
    taken: datetime.datetime
    size: int

    @property
    def kind(self) -> str:
        return self.path.stem.split("-", 5)[-1].replace("-", " ")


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


def new_path(kind: str) -> Path:
    with file_errors(f"The backups folder, {settings.BACKUPS}, cannot be used"):
        settings.BACKUPS.mkdir(mode=0o700, parents=True, exist_ok=True)
    paths: Iterator[Path] = (settings.BACKUPS / file_name(kind, later) for later in count())
    return next(path for path in paths if not path.exists())


def keep(kind: str) -> Path:
    """One more of that kind. The oldest go only once it is safely there."""
    back_up(path := new_path(kind))
    with file_errors("An old backup cannot be removed"):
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
