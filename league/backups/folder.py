"""The backups folder: which copies of the database are kept there, and when they are taken."""

import datetime
import logging
import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.utils import timezone

from league.backups.copying import SUFFIX, back_up, file_errors, is_sqlite
from league.backups.disks import notice_disk
from league.backups.postgresql import DUMP_SUFFIX
from league.backups.scratch import remove_abandoned
from league.queries import centre
from league.rules.refusal import Refused

DAYS_KEPT = 7
WEEKS_KEPT = 4
MONTHS_KEPT = 3
CHECK_SECONDS = 600
_NAME_START = "scoresheet-????-??-??-??????-"  # the date and the time; the kind follows

logger = logging.getLogger(__name__)


class Backup(NamedTuple):
    """A file in the backups folder."""

    path: Path
    taken: datetime.datetime
    size: int

    @property
    def kind(self) -> str:
        return self.path.stem[len(_NAME_START) :].replace("-", " ")

    @property
    def day(self) -> datetime.date:
        """The date in its name, which stays right when the file is copied."""
        return datetime.date.fromisoformat(self.path.name.removeprefix("scoresheet-")[:10])


def backups(kind: str = "*") -> list[Backup]:
    """Newest first. Files under other names are not ours, and are left alone."""
    found = []
    for path in settings.BACKUPS.glob(f"{_NAME_START.replace('?', '[0-9]')}{kind}.*"):
        if path.suffix not in (SUFFIX, DUMP_SUFFIX):
            continue
        about = path.stat()
        found.append(Backup(path, datetime.datetime.fromtimestamp(about.st_mtime, datetime.UTC), about.st_size))
    return sorted(found, reverse=True)


def is_overdue() -> bool:
    latest = max((each.taken for each in backups("daily")), default=None)
    return latest is None or timezone.now() - latest > datetime.timedelta(hours=25)


def file_name(kind: str, moment: datetime.datetime | None = None, suffix: str = SUFFIX) -> str:
    return f"scoresheet-{timezone.localtime(moment):%Y-%m-%d-%H%M%S}-{kind}{suffix}"


def new_path(kind: str, suffix: str = SUFFIX) -> Path:
    """A name in the backups folder that no file has."""
    with file_errors(f"The backups folder, {settings.BACKUPS}, cannot be used"):
        settings.BACKUPS.mkdir(mode=0o700, parents=True, exist_ok=True)
    folder: Path = settings.BACKUPS
    moment = timezone.now()
    while (folder / file_name(kind, moment, suffix)).exists():
        moment += datetime.timedelta(seconds=1)
    return folder / file_name(kind, moment, suffix)


def back_up_for_today() -> None:
    """Old ones go only once it is safely there. A failure must not stop the lanes, so it is only logged."""
    centre.use_time_zone()
    try:
        notice_disk()
        remove_abandoned(settings.DATA)
        remove_abandoned(settings.BACKUPS)
        if any(each.day == timezone.localdate() for each in backups("daily")):
            return
        path = new_path("daily")
        back_up(path)
        remove([each for each in outdated(backups("daily")) if each.path != path])
    except (Refused, OSError, ValueError) as error:
        logger.error("Today's backup failed: %s", error)


def outdated(dailies: list[Backup]) -> list[Backup]:
    """Of the daily backups, newest first, those that are no longer kept."""
    kept = {
        *dailies[:DAYS_KEPT],
        *_first_of_each(dailies, lambda day: (day.isocalendar().year, day.isocalendar().week))[:WEEKS_KEPT],
        *_first_of_each(dailies, lambda day: (day.year, day.month))[:MONTHS_KEPT],
    }
    return [each for each in dailies if each not in kept]


def _first_of_each(dailies: list[Backup], period_of: Callable[[datetime.date], Hashable]) -> list[Backup]:
    """The earliest backup of each week or month, newest first."""
    first: dict[Hashable, Backup] = {}
    for backup in sorted(dailies):
        first.setdefault(period_of(backup.day), backup)
    return sorted(first.values(), reverse=True)


def remove(old: list[Backup]) -> None:
    with file_errors("An old backup cannot be removed"):
        for backup in old:
            backup.path.unlink()


@contextmanager
def daily_backups() -> Iterator[None]:
    """Take each day's backup in the background, for as long as the block runs."""
    stop = threading.Event()

    def watch() -> None:
        back_up_for_today()
        while not stop.wait(CHECK_SECONDS):
            back_up_for_today()

    if is_sqlite():
        threading.Thread(target=watch, name="backups", daemon=True).start()
    try:
        yield
    finally:
        stop.set()
