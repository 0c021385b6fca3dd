"""Member IDs, emails and phone numbers. A league sees only those that it entered, or that a manager shared with it."""

from collections.abc import Collection, Mapping
from typing import Any

from league.models import Bowler, Entry
from league.models.people import contact_details
from league.queries.access import Actor
from league.rules.refusal import Refused
from league.services.changes import Log, change, must_run

Details = Mapping[str, str]  # by the names in CONTACT_DETAILS


def edit_contact(actor: Actor, entry: Entry, details: Details, why: str = "") -> list[str]:
    """Change what one league has for a bowler. No other league's view of them changes. Returns any warning."""
    must_run(actor, entry.league)
    with change(actor, entry.league, f"Changed the contact details of {entry}", why) as log:
        entry = Entry.objects.select_related("bowler").get(pk=entry.pk)
        member_id = details.get("member_id", "")
        is_new_id = member_id != entry.contact["member_id"]
        _refuse_member_id_in_use(entry, member_id)
        record_contact(log, entry, details)
    if is_new_id and is_someone_elses(member_id, entry.bowler):
        return [
            f"{member_id} is also on record in another league. It is saved for {entry} in {entry.league} alone. "
            "Check it against their card: if the two are one bowler, a manager can merge them."
        ]
    return []


def is_someone_elses(member_id: str, person: Bowler) -> bool:
    """Whether another person's record holds that member ID. Only one can, so a league then keeps its own copy."""
    return bool(member_id) and Bowler.objects.filter(member_id=member_id).exclude(pk=person.pk).exists()


def _refuse_member_id_in_use(entry: Entry, member_id: str) -> None:
    for other in entry.league.entries.exclude(pk=entry.pk).select_related("bowler"):
        if member_id and other.contact["member_id"] == member_id:
            raise Refused(f"{other} has that member ID. If they are one bowler, merge them.")


def record_contact(log: Log, entry: Entry, details: Details) -> bool:
    """Store details that the entry's league gave, where no other league sees them. Returns whether any changed."""
    wanted = {**entry.contact, **details}
    if wanted == entry.contact:
        return False
    if _can_go_on_person(entry, wanted["member_id"]):
        _assign(entry.bowler, wanted)
        log.save(entry.bowler)
    else:
        keep_apart(log, entry, wanted)
    return True


def _can_go_on_person(entry: Entry, member_id: str) -> bool:
    if entry.own_contact:
        return False
    if entry.bowler.entries.filter(own_contact=False).exclude(pk=entry.pk).exists():
        return False
    return not is_someone_elses(member_id, entry.bowler)


def keep_apart(log: Log, entry: Entry, details: Details) -> None:
    """From now on the entry's league sees these details, and not the person's."""
    entry.own_contact = True
    _assign(entry, details)
    log.save(entry)


def _assign(holder: Bowler | Entry, details: Details) -> None:
    for name, value in details.items():
        setattr(holder, name, value)


def share_contact(log: Log, person: Bowler, shared_with: Collection[Entry]) -> None:
    """Let just those entries' leagues see the person's details. The others go back to what they entered themselves."""
    for entry in person.entries.all():
        if entry in shared_with:
            entry.own_contact = False
            log.save(entry)
        elif not entry.own_contact:
            # The member ID stays, since the league's final averages go to the association under it.
            keep_apart(log, entry, {"member_id": entry.member_id or person.member_id})


def carried_contact(entry: Entry) -> dict[str, Any]:
    """The fields that give a new entry the same view of the person as this one has, and the same wish about e-mail."""
    details = contact_details(entry) if entry.own_contact else {}
    return {"own_contact": entry.own_contact, "no_email": entry.no_email, **details}


def contact_on_joining(actor: Actor, person: Bowler, *, share: bool = False) -> dict[str, Any]:
    """The fields of a new entry for a known person. It shows no details, or with `share`, those that the actor sees."""
    known = _latest_entry(actor, person)
    no_email = bool(known and known.no_email)
    if share and _sees_record(actor, person):
        return {"own_contact": False, "no_email": no_email}
    if share and known:
        return carried_contact(known)
    return {"own_contact": True, "no_email": no_email}


def name_on_joining(actor: Actor, person: Bowler) -> str:
    """What the actor knows a person as: by the name on their record only if the actor may see that."""
    if _sees_record(actor, person):
        return person.name
    known = _latest_entry(actor, person)
    return known.name if known else ""


def _sees_record(actor: Actor, person: Bowler) -> bool:
    return actor.is_manager or person.entries.filter(league__in=actor.run_leagues(), own_contact=False).exists()


def _latest_entry(actor: Actor, person: Bowler) -> Entry | None:
    return person.entries.filter(league__in=actor.run_leagues()).order_by("-pk").first()
