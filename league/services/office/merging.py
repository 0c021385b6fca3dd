"""Making two spellings one bowler."""

from itertools import groupby

from league.models import Bowler, Change, Entry, Place
from league.models.people import contact_details
from league.queries.access import Actor
from league.queries.league_tables import references_to
from league.queries.office.planning import scores
from league.rules.facts import HIGHS
from league.rules.names import different_generations
from league.rules.refusal import NotAllowed, Refused
from league.rules.settings import MAX_WEEKS
from league.services.changes import Log, change, must_run
from league.services.house.cards import keep_one_card
from league.services.office.contacts import Details, keep_apart, record_contact
from league.services.pots.keeping import join_pot_rows

_OPEN_ENDED = MAX_WEEKS + 1


def merge_entries(actor: Actor, keep: Entry, drop: Entry, why: str = "") -> list[str]:
    """Merge two bowlers of one league, and return warnings. Neither person's other leagues change."""
    league = keep.league
    must_run(actor, league)
    with change(actor, league, f"Merged {drop} into {keep}", why, kind=Change.Kind.CORRECTION) as log:
        pair = league.entries.select_related("bowler").in_bulk([keep.pk, drop.pk])
        if len(pair) < 2:
            raise Refused("Choose two different bowlers of this league.")
        keep, drop = pair[keep.pk], pair[drop.pk]
        _must_be_one_person(keep.name, drop.name, keep.contact, drop.contact)
        _must_not_share_a_game(keep, drop)
        details = _combined(keep.contact, drop.contact)
        warnings = _details_lost(drop.name, keep.contact, drop.contact)
        warnings += join_pot_rows(log, keep, drop)
        keep_one_card(log, keep, drop)
        _hand_over_rows(log, keep, drop)
        _hand_over_places(log, keep, drop)
        log.delete(drop)
        _add_figures(keep, drop)
        keep.no_email |= drop.no_email
        warnings += _choose_person(log, keep, drop)
        record_contact(log, keep, details)
        return warnings


def merge_people(actor: Actor, keep: Bowler, drop: Bowler, why: str = "", *, share: bool = False) -> None:
    """Merge two people across leagues. No result moves, and each league keeps its spelling.

    Each league also keeps the contact details that it had, unless `share` gives them all the merged record's.
    """
    if not actor.is_manager:
        raise NotAllowed("Only a manager can merge bowlers across leagues.")
    with change(actor, None, f"Merged {drop} into {keep}", why, kind=Change.Kind.CORRECTION) as log:
        pair = Bowler.objects.in_bulk([keep.pk, drop.pk])
        if len(pair) < 2:
            raise Refused("Choose two different bowlers.")
        keep, drop = pair[keep.pk], pair[drop.pk]
        _must_be_one_person(keep.name, drop.name, contact_details(keep), contact_details(drop))
        shared = keep.entries.filter(league__entries__bowler=drop).first()
        if shared:
            raise Refused(f"Both are in {shared.league}. Merge them on its Bowlers page first, to see what that moves.")
        details = _combined(contact_details(keep), contact_details(drop))
        for entry in Entry.objects.filter(bowler__in=[keep, drop]).select_related("bowler"):
            _move_to_person(log, entry, keep, share=share)
        log.delete(drop)
        if not share:
            _keep_views(log, keep, details)
        for name, value in details.items():
            setattr(keep, name, value)
        log.save(keep)


def details_lost_in_merge(keep: Bowler, drop: Bowler) -> list[str]:
    """A warning for each of the other person's contact details that the merged record will not hold."""
    return _details_lost(drop.name, contact_details(keep), contact_details(drop))


def _move_to_person(log: Log, entry: Entry, person: Bowler, *, share: bool) -> None:
    if share:
        entry.own_contact = False
    elif entry.bowler != person:
        keep_apart(log, entry, entry.contact)
    entry.bowler = person
    log.save(entry)


def _keep_views(log: Log, person: Bowler, new_details: Details) -> None:
    """The person's record is about to gain details that its leagues did not enter."""
    if new_details != contact_details(person):
        for entry in person.entries.filter(own_contact=False):
            keep_apart(log, entry, contact_details(person))


def _must_be_one_person(name: str, other_name: str, details: Details, other_details: Details) -> None:
    if different_generations(name, other_name):
        raise Refused(f"{name} and {other_name} are different generations. If one is misnamed, rename them first.")
    member_ids = {details["member_id"], other_details["member_id"]} - {""}
    if len(member_ids) > 1:
        raise Refused(f"{name} and {other_name} have different member IDs. If one is wrong, clear it first.")


def _must_not_share_a_game(keep: Entry, drop: Entry) -> None:
    games = scores().values_list("series__match__night__week", "series__match", "number")
    both = set(games.filter(series__entry=keep)) & set(games.filter(series__entry=drop))
    if both:
        week, _, number = min(both)
        raise Refused(f"{keep} and {drop} both bowled game {number} in week {week}, so they are two people.")


def _combined(preferred: Details, other: Details) -> dict[str, str]:
    return {name: value or other[name] for name, value in preferred.items()}


def _details_lost(other_name: str, preferred: Details, other: Details) -> list[str]:
    warnings = []
    for name in ("email", "phone"):
        if preferred[name] and other[name] not in ("", preferred[name]):
            warnings.append(
                f"The {name} that stays is {preferred[name]}. {other_name} had {other[name]}: note it if you need it."
            )
    return warnings


def _hand_over_rows(log: Log, keep: Entry, drop: Entry) -> None:
    for row, field in references_to(drop):
        if not isinstance(row, Place):
            row.refresh_from_db()  # one row may refer to them twice
            setattr(row, field, keep)
            log.save(row)


def _hand_over_places(log: Log, keep: Entry, drop: Entry) -> None:
    """A bowler holds one place a week, so where both spellings had one, the kept spelling's stands."""
    taken = {week for place in keep.places.all() for week in _weeks(place)}
    for place in drop.places.all():
        log.delete(place)
        for clashes, run in groupby(_weeks(place), lambda week: week in taken):
            if not clashes:
                weeks = list(run)
                last = None if weeks[-1] == _OPEN_ENDED else weeks[-1]
                log.save(
                    Place(entry=keep, team=place.team, position=place.position, first_week=weeks[0], last_week=last)
                )


def _weeks(place: Place) -> range:
    last = _OPEN_ENDED if place.last_week is None else place.last_week
    return range(place.first_week, last + 1)


def _add_figures(keep: Entry, drop: Entry) -> None:
    keep.carry_pins += drop.carry_pins
    keep.carry_games += drop.carry_games
    keep.division = keep.division or drop.division
    keep.earlier_games = keep.earlier_games or drop.earlier_games
    if keep.entering_average is None:
        keep.entering_average, keep.book_average = drop.entering_average, drop.book_average
    for high in HIGHS:
        name = f"high_{high}"
        highs = [pins for pins in (getattr(keep, name), getattr(drop, name)) if pins]
        setattr(keep, name, max(highs, default=None))


def _choose_person(log: Log, keep: Entry, drop: Entry) -> list[str]:
    """Save the entry that stays, as the person whom other leagues know, and delete the other person if nobody does."""
    spare, spare_was_seen = drop.bowler, not drop.own_contact
    if spare.entries.exists() and keep.bowler.entries.count() == 1:
        spare, spare_was_seen = keep.bowler, not keep.own_contact
        keep.bowler, keep.own_contact = drop.bowler, drop.own_contact
    log.save(keep, check=True)
    if spare.entries.exists():
        return ["Both spellings are in other leagues too, and stay two people there. A manager can merge them."]
    # Details that this league could not see are not its to delete.
    if spare_was_seen or not any(contact_details(spare).values()):
        log.delete(spare)
    return []
