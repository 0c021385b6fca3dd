"""Trying a change to see what it moves. The real service runs, so a preview cannot differ from the result."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import groupby
from typing import NamedTuple

from django.db import transaction

from league.models import League
from league.queries.money import books_for
from league.queries.seasons import season_facts
from league.rules.books import Books
from league.rules.moves import Move, dues_moves, moves
from league.rules.season import Season
from league.services.changes import locked


class Preview(NamedTuple):
    moves: list[Move]
    notes: list[str]  # the warnings that the service returned, if it returns a list of them
    token: str  # names this comparison
    applied: bool

    @property
    def groups(self) -> dict[str, list[Move]]:
        return {heading: list(found) for heading, found in groupby(self.moves, lambda move: move.heading)}


def attempt(league: League, service: Callable[[], object], seen: str | None = None) -> Preview:
    """Run the service and compare. It is kept only if `seen` is the token of this very comparison.

    It shows money, so it is only for those who run the league.
    """
    with locked(league):
        before = _books(league)
        returned = service()
        notes = [note for note in returned if isinstance(note, str)] if isinstance(returned, list) else []
        after = _books(league)
        moved = moves(before.season, after.season) + dues_moves(before, after)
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


def _books(league: League) -> Books:
    return books_for(league, Season(season_facts(League.objects.get(pk=league.pk))))
