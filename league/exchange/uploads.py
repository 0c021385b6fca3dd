"""Files that wait between being sent and being imported, each for the account that sent it."""

import secrets
from collections.abc import Mapping

from django.conf import settings
from django.core.cache.backends.filebased import FileBasedCache

from league.queries.access import Actor

HOURS, MOST = 4, 40


def _store() -> FileBasedCache:
    return FileBasedCache(str(settings.DATA / "uploads"), {"TIMEOUT": HOURS * 3600, "OPTIONS": {"MAX_ENTRIES": MOST}})


def hold(actor: Actor, files: Mapping[str, bytes]) -> str:
    token = secrets.token_hex(12)
    _store().set(f"{actor.user_id}-{token}", dict(files))
    return token


def held(actor: Actor, token: str) -> dict[str, bytes] | None:
    files: dict[str, bytes] | None = _store().get(f"{actor.user_id}-{token[:64]}")
    return files


def release(actor: Actor, token: str) -> None:
    _store().delete(f"{actor.user_id}-{token}")
