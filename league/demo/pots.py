"""Invented entries for a night's brackets and pots."""

from collections.abc import Callable
from random import Random

from league.models import Change, League, PotEntry
from league.queries.access import Actor
from league.queries.pots.nights import night_pots
from league.services.changes import change
from league.services.pots.drawing import close_entries

_ORGANIZER = Actor("Demo", "manager")


def enter_and_draw(league: League, week: int, entries: Callable[[], int]) -> None:
    """Everyone with a handicap buys `entries()` in each bracket pot, and enters each other pot if that is not 0."""
    night, pots = league.nights.get(week=week), night_pots(league, week)
    rows = []
    for entry_id in sorted(pots.scores.bowlers):
        if pots.scores.handicap(entry_id) is None:
            continue
        for result in pots.results:
            bought = min(entries(), result.pot.most_entries)
            if bought:
                rows.append(PotEntry(night=night, pot=result.pot.name, entry_id=entry_id, entries=bought))
    with change(_ORGANIZER, league, f"Took the entries for week {week}", kind=Change.Kind.POTS) as log:
        log.create_all(rows)
    close_entries(_ORGANIZER, night, "These entries are invented.", random=Random(week))
