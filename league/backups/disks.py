"""Whether the backups folder is on the disk that it was meant for.

With a disk unplugged, its mount point is an ordinary folder on the main disk, and backups go there without complaint.
"""

import os
from pathlib import Path

from django.conf import settings

from league.backups.copying import file_errors


def is_off_its_disk() -> bool:
    """Whether a folder that the center chose has left its disk, or has only ever been seen on the database's."""
    if settings.BACKUPS.is_relative_to(settings.DATA):
        return False
    disk, remembered = _disk_of(settings.BACKUPS), _remembered_disk()
    if disk is None:
        return True
    if remembered:
        return not disk.is_relative_to(remembered)
    return disk == _disk_of(settings.DATA)


def notice_disk() -> None:
    """Remember the folder's disk, once it is seen to have one of its own."""
    is_new = _disk_of(settings.BACKUPS) not in (_remembered_disk(), _disk_of(settings.DATA))
    if is_new and not is_off_its_disk():
        accept_disk()


def accept_disk() -> None:
    """Take the disk that the folder is on now for the right one."""
    disk = _disk_of(settings.BACKUPS)
    if disk:
        with file_errors(f"{_note()} cannot be written"):
            _note().write_text(f"{settings.BACKUPS}\n{disk}", encoding="utf-8")


def _note() -> Path:
    return Path(settings.DATA, "backup-disk")


def _remembered_disk() -> Path | None:
    if not _note().exists():
        return None
    folder, _, disk = _note().read_text(encoding="utf-8").partition("\n")
    return Path(disk) if folder == str(settings.BACKUPS) else None


def _disk_of(folder: Path) -> Path | None:
    """Where the folder's disk is mounted. None for a drive letter that is not there."""
    return next((each for each in (folder, *folder.parents) if os.path.ismount(each) and each.exists()), None)
