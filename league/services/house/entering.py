"""Bringing a league's entering averages up to date with the average book."""

from collections.abc import Sequence

from league.models import League
from league.queries.access import Actor
from league.queries.house.known import Revision
from league.services.changes import change, must_run


def revise_entering_averages(actor: Actor, league: League, revisions: Sequence[Revision], why: str = "") -> None:
    """The revisions are worked out before the lock is taken. An average that was typed meanwhile is left alone."""
    must_run(actor, league)
    with change(actor, league, "Took entering averages from the average book", why) as log:
        entries = league.entries.in_bulk([revision.entry.pk for revision in revisions])
        for revision in revisions:
            entry = entries.get(revision.entry.pk)
            if entry and entry.follows_the_book:
                entry.entering_average = entry.book_average = revision.book.average if revision.book else None
                log.save(entry)
