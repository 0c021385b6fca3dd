"""Trying a change to see what it moves. The real service runs, so a preview cannot differ from the result."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from django.db import transaction

from league.models import League
from league.queries.seasons import season_facts
from league.rules.moves import Move, moves
from league.rules.season import Season
from league.services.changes import locked


class Preview(NamedTuple):
    moves: list[Move]
    notes: list[str]  # the warnings that the service returned, if it returns a list of them
    token: str  # names this comparison
    applied: bool


def attempt(league: League, service: Callable[[], object], seen: str | None = None) -> Preview:
    """Run the service and compare. It is kept only if `seen` is the token of this very comparison."""
    with locked(league):
        before = _season(league)
        returned = service()
        notes = [note for note in returned if isinstance(note, str)] if isinstance(returned, list) else []
        moved = moves(before, _season(league))
        token = hashlib.sha256(repr((moved, notes)).encode()).hexdigest()[:32]
        transaction.set_rollback(token != seen)
    league.refresh_from_db()
    return Preview(moved, notes, token, token == seen)


@contextmanager
def trial(league: League | None = None, *, keep: bool) -> Iterator[None]:
    """Run services for real, and unless `keep`, take it all back: a dry run."""
    with locked(league):
        yield
        transaction.set_rollback(not keep)


def _season(league: League) -> Season:
    return Season(season_facts(League.objects.get(pk=league.pk)))
