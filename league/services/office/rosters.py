"""Who is in a league, and on which team from which week: steps that other services take inside their change."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Q, QuerySet

from league.models import Bowler, Entry, League, Place, Team
from league.rules.refusal import Refused
from league.rules.settings import MAX_BOWLERS
from league.services.changes import Log


def tidy_name(name: str) -> str:
    name = " ".join(name.replace("\0", "").split())
    if not 0 < len(name) <= 100:
        raise Refused("Type a name of up to 100 letters.")
    return name


def find_entry(league: League, name: str) -> Entry | None:
    wanted = tidy_name(name).casefold()
    return next((entry for entry in league.entries.all() if entry.name.casefold() == wanted), None)


def enter(
    log: Log,
    league: League,
    name: str,
    entering_average: int | None = None,
    bowler: Bowler | None = None,
    **fields: Any,
) -> Entry:
    """Bring a bowler into the league: a new person, unless one is given."""
    name = tidy_name(name)
    if existing := find_entry(league, name):
        raise Refused(f"{existing.name} is already in this league. For a namesake, add Jr., Sr. or an initial.")
    if league.entries.count() >= MAX_BOWLERS:
        raise Refused(f"A league can have at most {MAX_BOWLERS:,} bowlers.")
    bowler = bowler or log.save(Bowler(name=name))
    entry = Entry(league=league, bowler=bowler, name=name, entering_average=entering_average, **fields)
    return log.save(entry, check=True)


def places_from(week: int) -> QuerySet[Place]:
    """Roster places that hold in that week or later."""
    return Place.objects.filter(Q(last_week=None) | Q(last_week__gte=week))


def end_places(log: Log, places: Iterable[Place], week: int) -> None:
    """Make these places stop before that week."""
    for place in places:
        if place.first_week >= week:
            log.delete(place)
        else:
            place.last_week = week - 1
            log.save(place)


def put_on_roster(log: Log, entry: Entry, team: Team, position: int | None, week: int) -> None:
    """From that week the bowler holds this position and no other, and whoever held it leaves the roster."""
    displaced = Q(team=team, position=position) if position else Q()
    end_places(log, places_from(week).filter(Q(entry=entry) | displaced), week)
    log.save(Place(entry=entry, team=team, position=position, first_week=week), check=True)
