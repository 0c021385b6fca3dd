"""The private file of settings in the data folder, which the server and every command read.

It holds what must be known before the database opens, and the mail password, which must stay out of backups. Its keys
are the names of environment variables, and a variable that is set wins.
"""

import os
import tempfile
import tomllib
from collections.abc import Mapping
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import dj_database_url
import tomli_w
from filelock import FileLock

from league.rules.refusal import Refused

FILE_NAME = "settings.toml"
NAMES = ("DATABASE_URL", "SCORESHEET_BACKUPS", "SCORESHEET_EMAIL_URL", "SCORESHEET_EMAIL_FROM")
USES_POSTGRESQL = "uses-postgresql"  # a file beside it, which says that any SQLite database there is out of date


def read_settings(folder: Path) -> dict[str, str]:
    """A refusal names the cause and quotes no value, since one may be a password."""
    path = folder / FILE_NAME
    try:
        stored = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except FileNotFoundError:
        return {}
    except OSError as error:
        raise Refused(f"Cannot use {path}: {error.strerror}.") from None
    except ValueError as error:
        raise Refused(f"{path} cannot be read: {error}. Write each line as NAME = 'value'.") from None
    for name, value in stored.items():
        if name not in NAMES:
            raise Refused(f"{path} has {name}, but can hold only {', '.join(NAMES)}.")
        if not isinstance(value, str):
            raise Refused(f"In {path}, the value of {name} must be in quotes.")
    return stored


def save_settings(folder: Path, changes: Mapping[str, str]) -> None:
    """Change some settings, all or none. An empty value removes one."""
    with FileLock(folder / f".{FILE_NAME}.lock"), tempfile.TemporaryDirectory(dir=folder) as scratch:
        wanted = read_settings(folder) | dict(changes)
        staged = Path(scratch, FILE_NAME)
        staged.touch(mode=0o600)
        with staged.open("wb") as file:
            tomli_w.dump({name: value for name, value in wanted.items() if value}, file)
            file.flush()
            os.fsync(file.fileno())
        staged.replace(folder / FILE_NAME)


def read_database_url(url: str) -> dict[str, Any]:
    """Django's settings for a PostgreSQL database. Raises ValueError with the cause, which never quotes the address."""
    if not url.startswith(("postgres://", "postgresql://")):
        raise ValueError("it must look like postgresql://user:password@host/database, or be unset for SQLite")
    if not find_spec("psycopg"):
        raise ValueError("the driver is missing. Install Scoresheet's [postgresql] extra")
    try:
        return dict(dj_database_url.parse(url, conn_max_age=None, conn_health_checks=True))
    except ValueError:
        raise ValueError("its host or port cannot be read. In a password, write / as %2F and # as %23") from None
