"""The one way to write: `change` owns the lock and the transaction, logs each row, and tells the screens."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.db import OperationalError, connection, transaction

from league.models import Change, League, Match
from league.queries.access import Actor
from league.queries.cache import writing
from league.rules.refusal import NotAllowed
from league.services.history.folding import save_history
from league.services.log import Log, snapshot
from league.services.publishing import announce, publish, renew_stamp

__all__ = [
    "DatabaseBusy",
    "Log",
    "announce",
    "change",
    "changes_made",
    "locked",
    "must_run",
    "must_score",
    "renew_stamp",
    "snapshot",
    "write_lock",
]

LOCK_SECONDS = 20

# Waiting here is several times quicker than waiting on SQLite's lock. Take it before any atomic(), or they deadlock.
write_lock = threading.RLock()

_current: ContextVar[Log | None] = ContextVar("change", default=None)
_made: ContextVar[list[Change] | None] = ContextVar("changes made", default=None)


class DatabaseBusy(OperationalError):
    """Another write in this process has gone on for too long."""


@contextmanager
def locked(league: League | None = None, match: Match | None = None) -> Iterator[None]:
    """A transaction in which nobody else writes to that league, or with no league, to that match.

    Every ball in the house waits for it, so read files and work out seasons outside it.
    """
    if not write_lock.acquire(timeout=LOCK_SECONDS):
        raise DatabaseBusy(f"The write lock was not free within {LOCK_SECONDS} seconds")
    token = writing.set(True)
    try:
        with transaction.atomic():
            _lock_row(league or match)
            yield
    finally:
        writing.reset(token)
        write_lock.release()


def _lock_row(row: League | Match | None) -> None:
    """SQLite has no need: its transaction locks the whole database."""
    if row and connection.features.has_select_for_update:
        list(type(row)._default_manager.select_for_update().filter(pk=row.pk).values_list("pk"))


@contextmanager
def change(
    actor: Actor,
    league: League | None,
    what: str,
    why: str = "",
    *,
    kind: str = Change.Kind.SETUP,
    match: Match | None = None,
) -> Iterator[Log]:
    """Run a write, all or nothing. Read what it depends on inside the block. A nested change joins the outer one.

    A new league is made with `league=None`, then named in `log.entry.league`.
    """
    outer = _current.get()
    if outer:
        if match:
            outer.touch(match)
        yield outer
        return
    log = Log(Change(league=league, match=match, kind=kind, who=actor.name, what=what, why=why.strip()))
    with locked(league, match):
        token = _current.set(log)
        try:
            yield log
        finally:
            _current.reset(token)
        if log.entry.rows or log.changed_a_secret:
            _store(log)
            if match:
                log.touch(match)
        publish(log)


def _store(log: Log) -> None:
    save_history(log)
    made = _made.get()
    if made is not None:
        made.append(log.entry)


@contextmanager
def changes_made() -> Iterator[list[Change]]:
    """A list that collects the changes made inside the block."""
    made: list[Change] = []
    token = _made.set(made)
    try:
        yield made
    finally:
        _made.reset(token)


def must_run(actor: Actor, league: League | None) -> None:
    if not actor.runs(league):
        raise NotAllowed("Only this league's secretary or a manager can do that.")


def must_score(actor: Actor, league: League | None) -> None:
    if not actor.scores(league):
        raise NotAllowed("This account cannot enter scores for this league.")
