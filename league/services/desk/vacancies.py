"""Naming a vacant place in the grid. Whoever takes it joins the team, unless they are only a substitute."""

import re

from league.models import Change, Entry, Match, Place
from league.queries.access import Actor
from league.queries.history.changes import ids_in
from league.rules.entry.cursor import Spot
from league.rules.refusal import Refused
from league.services.changes import Log
from league.services.desk.editing import editing
from league.services.desk.lineups import Joins, put_in
from league.services.office.rosters import tidy_name

# Without brackets, the word has to follow a whole name, since it could be a surname.
_MARKED_AS_SUBSTITUTE = re.compile(
    r"(.*?)\s*\((?:s|sub|substitute)\.?\)|(\S+ .*?)[ ,-]+sub(?:stitute)?\.?", re.IGNORECASE
)


def type_name(
    actor: Actor, match: Match, side: int, spot: Spot, text: str, *, person_id: int | None = None, sure: bool
) -> Place | None:
    """Save a name typed into the grid: "Pat Doe", or for a substitute, "Pat Doe (sub)". Sent twice, it acts once.

    Returns the roster place that it made, if it made one.
    """
    name = tidy_name(text)
    is_substitute = _MARKED_AS_SUBSTITUTE.fullmatch(name)
    if is_substitute:
        name = is_substitute[1] or is_substitute[2] or ""
    if sum(letter.isalpha() for letter in name) < 2:
        raise Refused("That place is vacant. Type its bowler’s name first, or press Enter to leave it vacant.")
    with editing(actor, match, sure=sure) as edit:
        line = edit.lineups.holder(side, spot)
        if line.is_vacancy:
            joins = Joins.SUBSTITUTE if is_substitute else Joins.REGULAR
            put_in(actor, match, side, spot, name, joins, person_id=person_id, sure=sure)
            return Place.objects.filter(pk__in=ids_in(edit.log.entry.rows, "place")).first()
        is_chosen = line.series.entry is not None and line.series.entry.bowler_id == person_id
        if line.name.casefold() != name.casefold() and not is_chosen:
            raise Refused(f"{line.name} now has that place. Open the name to put someone else in it.")
        if is_substitute and line.series.entry:
            _take_back_joining(edit.log, match, line.series.entry)
        return None


def _take_back_joining(log: Log, match: Match, entry: Entry) -> None:
    """Only a place that was made at this match goes, so nobody can take a regular off a team this way."""
    made_here = set()
    for change in Change.objects.filter(match=match, kind=Change.Kind.ENTRY, action=""):
        made_here |= ids_in([row for row in change.rows if row["before"] is None], "place")
    for place in entry.places.filter(pk__in=made_here):
        log.entry.what = f"{entry} is only a substitute for {place.team}"
        log.delete(place)
