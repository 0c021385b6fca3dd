"""Making two spellings one bowler."""

from itertools import groupby

from league.models import Bowler, Change, Entry, Payment, Place, Rerate, Series
from league.queries.access import Actor
from league.queries.planning import scores
from league.rules.facts import HIGHS
from league.rules.names import different_generations
from league.rules.refusal import NotAllowed, Refused
from league.rules.settings import MAX_WEEKS
from league.rules.words import listed
from league.services.changes import Log, change, must_run

_OPEN_ENDED = MAX_WEEKS + 1
_DETAILS = ("member_id", "email", "phone")


def merge_entries(actor: Actor, keep: Entry, drop: Entry, why: str = "") -> list[str]:
    """Within one league. Neither person's other leagues change."""
    league = keep.league
    must_run(actor, league)
    with change(actor, league, f"Merged {drop} into {keep}", why, kind=Change.Kind.CORRECTION) as log:
        pair = league.entries.select_related("bowler").in_bulk([keep.pk, drop.pk])
        if len(pair) < 2:
            raise Refused("Choose two different bowlers of this league.")
        keep, drop = pair[keep.pk], pair[drop.pk]
        _must_be_one_person(keep.name, drop.name, keep.bowler, drop.bowler)
        games = scores().values_list("series__match__night__week", "series__match", "number")
        if both := set(games.filter(series__entry=keep)) & set(games.filter(series__entry=drop)):
            week, _, number = min(both)
            raise Refused(f"{keep} and {drop} both bowled game {number} in week {week}, so they are two people.")
        rows: list[Series | Rerate | Payment] = [*drop.series.all(), *drop.rerates.all(), *drop.payments.all()]
        for row in rows:
            row.entry = keep
            log.save(row)
        _hand_over_places(log, keep, drop)
        log.delete(drop)
        _add_figures(keep, drop)
        # The person who lives on is the one whom other leagues know.
        person, spare = keep.bowler, drop.bowler
        if spare.entries.exists() and person.entries.count() == 1:
            person, spare = spare, person
        keep.bowler = person
        log.save(keep, check=True)
        if spare.entries.exists():
            return ["Both spellings are in other leagues too, and stay two people there. A manager can merge them."]
        if person.entries.exclude(league__in=actor.run_leagues()).exists():
            log.delete(spare)  # the details that stay are other secretaries' too
            lost = [detail for name in _DETAILS if (detail := getattr(spare, name)) not in ("", getattr(person, name))]
            return [f"{keep} is in other leagues too, so ask a manager to record {listed(lost)}."] if lost else []
        _absorb(log, person, spare)
        return []


def merge_people(actor: Actor, keep: Bowler, drop: Bowler, why: str = "") -> None:
    """Across leagues. No result moves, since an average belongs to one league, and each league keeps its spelling."""
    if not actor.is_manager:
        raise NotAllowed("Only a manager can merge bowlers across leagues.")
    with change(actor, None, f"Merged {drop} into {keep}", why, kind=Change.Kind.CORRECTION) as log:
        pair = Bowler.objects.in_bulk([keep.pk, drop.pk])
        if len(pair) < 2:
            raise Refused("Choose two different bowlers.")
        keep, drop = pair[keep.pk], pair[drop.pk]
        _must_be_one_person(keep.name, drop.name, keep, drop)
        if shared := keep.entries.filter(league__entries__bowler=drop).first():
            raise Refused(f"Both are in {shared.league}. Merge them on its Bowlers page first, to see what that moves.")
        for entry in drop.entries.all():
            entry.bowler = keep
            log.save(entry)
        _absorb(log, keep, drop)


def _must_be_one_person(name: str, other_name: str, person: Bowler, other: Bowler) -> None:
    if different_generations(name, other_name):
        raise Refused(f"{name} and {other_name} are different generations. If one is misnamed, rename them first.")
    if person.member_id and other.member_id:
        raise Refused(f"{name} and {other_name} have different member IDs. If one is wrong, clear it first.")


def _hand_over_places(log: Log, keep: Entry, drop: Entry) -> None:
    """A bowler holds one place a week, so where both spellings had one, the kept spelling's stands."""

    def weeks(place: Place) -> range:
        return range(place.first_week, (_OPEN_ENDED if place.last_week is None else place.last_week) + 1)

    taken = {week for place in keep.places.all() for week in weeks(place)}
    for place in drop.places.all():
        log.delete(place)
        for clashes, run in groupby(weeks(place), taken.__contains__):
            if not clashes:
                spell = list(run)
                last = None if spell[-1] == _OPEN_ENDED else spell[-1]
                log.save(
                    Place(entry=keep, team=place.team, position=place.position, first_week=spell[0], last_week=last)
                )


def _add_figures(keep: Entry, drop: Entry) -> None:
    keep.carry_pins += drop.carry_pins
    keep.carry_games += drop.carry_games
    keep.division = keep.division or drop.division
    if keep.entering_average is None:
        keep.entering_average = drop.entering_average
    for name in (f"high_{high}" for high in HIGHS):
        setattr(keep, name, max(filter(None, (getattr(keep, name), getattr(drop, name))), default=None))


def _absorb(log: Log, person: Bowler, spare: Bowler) -> None:
    log.delete(spare)
    for name in _DETAILS:
        setattr(person, name, getattr(person, name) or getattr(spare, name))
    log.save(person)
