"""Files that wait between being sent and being imported, each for the account that sent it."""

import secrets
from typing import TypeVar

from django.conf import settings
from django.core.cache.backends.filebased import FileBasedCache

from league.queries.access import Actor
from league.rules.refusal import Refused

T = TypeVar("T")

HOURS = 4
MOST_FILES = 40


def _store() -> FileBasedCache:
    limits = {"TIMEOUT": HOURS * 3600, "OPTIONS": {"MAX_ENTRIES": MOST_FILES}}
    return FileBasedCache(str(settings.DATA / "uploads"), limits)


def hold(actor: Actor, sent: object) -> str:
    """Store a file, a folder's files or a sheet's text for a few hours, and return the token that fetches it."""
    token = secrets.token_hex(12)
    _store().set(f"{actor.user_id}-{token}", sent)
    return token


def held(actor: Actor, token: str, kind: type[T]) -> T:
    """Raises Refused if it is someone else's or of another kind, has been imported or waited too long."""
    sent = _store().get(f"{actor.user_id}-{token[:64]}")
    if not isinstance(sent, kind):
        raise Refused("That file is no longer here: it has been imported, or it waited too long. Send it again.")
    return sent


def release(actor: Actor, token: str) -> None:
    _store().delete(f"{actor.user_id}-{token}")
