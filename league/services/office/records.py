"""What the admin's own forms save: details that move no result."""

from collections.abc import Collection, Mapping
from typing import Any

from league.models import Bowler, Entry, League
from league.queries.access import Actor
from league.rules.refusal import NotAllowed, Refused
from league.services.changes import change, must_run
from league.services.office.contacts import share_contact


def edit_league(actor: Actor, league: League, fields: Mapping[str, Any]) -> None:
    """Its name, start time, and whether it is hidden or for youth."""
    must_run(actor, league)
    with change(actor, league, f"Changed the details of {league}") as log:
        stored = League.objects.get(pk=league.pk)
        for name, value in fields.items():
            setattr(stored, name, value)
        log.save(stored)


def may_edit(actor: Actor, person: Bowler) -> bool:
    """A secretary may change a person's record if only their own leagues see it."""
    if actor.is_manager:
        return True
    if person.pk is None:
        return False
    sharing = person.entries.filter(own_contact=False)
    return sharing.exists() and not sharing.exclude(league__in=actor.run_leagues()).exists()


def save_person(actor: Actor, person: Bowler, shared_with: Collection[Entry] | None = None) -> None:
    """`shared_with` is a manager's choice of the person's entries whose leagues see these contact details."""
    if not may_edit(actor, person):
        raise NotAllowed(f"{person} is in other leagues too, so only a manager can change their details.")
    what = f"Changed the details of {person}" if person.pk else f"Added {person}"
    with change(actor, None, what) as log:
        log.save(person)
        if shared_with is not None:
            must_run(actor, None)
            share_contact(log, person, shared_with)


def delete_person(actor: Actor, person: Bowler) -> None:
    must_run(actor, None)
    with change(actor, None, f"Deleted {person}") as log:
        must_be_in_no_league(person)
        log.delete(person)


def must_be_in_no_league(person: Bowler) -> None:
    entry = person.entries.first()
    if entry:
        raise Refused(
            f"{person} is in {entry.league}, so cannot be deleted. "
            "Take them off their team there, or merge them with the right spelling."
        )
