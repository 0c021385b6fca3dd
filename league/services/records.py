"""What the admin's own forms save: details that move no result."""

from collections.abc import Mapping
from typing import Any

from league.models import Bowler, League
from league.queries.access import Actor
from league.rules.refusal import NotAllowed, Refused
from league.services.changes import change, must_run


def edit_league(actor: Actor, league: League, fields: Mapping[str, Any]) -> None:
    """Its name, start time and whether it is hidden."""
    must_run(actor, league)
    with change(actor, league, f"Changed the details of {league}") as log:
        stored = League.objects.get(pk=league.pk)
        for name, value in fields.items():
            setattr(stored, name, value)
        log.save(stored)


def may_edit(actor: Actor, person: Bowler) -> bool:
    """A person who is also in someone else's league is a manager's to change."""
    if actor.is_manager:
        return True
    return bool(person.pk) and person.entries.exists() and not person.entries.exclude(league__in=actor.run_leagues())


def save_person(actor: Actor, person: Bowler) -> None:
    if not may_edit(actor, person):
        raise NotAllowed(f"{person} is in other leagues too, so only a manager can change their details.")
    with change(actor, None, f"{'Changed the details of' if person.pk else 'Added'} {person}") as log:
        log.save(person)


def delete_person(actor: Actor, person: Bowler) -> None:
    must_run(actor, None)
    with change(actor, None, f"Deleted {person}") as log:
        must_be_in_no_league(person)
        log.delete(person)


def must_be_in_no_league(person: Bowler) -> None:
    if entry := person.entries.first():
        raise Refused(
            f"{person} is in {entry.league}, so cannot be deleted. "
            "Take them off their team there, or merge them with the right spelling."
        )
