"""Bowlers joining, leaving and changing team. None of it rewrites a game."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from django.db.models import Q

from league.models import (
    AwardMark,
    Bowler,
    Captain,
    Card,
    Entry,
    ExtraCharge,
    League,
    OpeningBalance,
    Place,
    Rerate,
    Series,
    Team,
)
from league.queries.access import Actor
from league.queries.house.known import Known
from league.queries.league_tables import references_to
from league.queries.office.planning import roster_weeks, scores
from league.rules.facts import PlaceFact
from league.rules.refusal import Refused
from league.services.changes import Log, change, must_run
from league.services.office.carrying_in import await_games
from league.services.office.contacts import contact_on_joining, name_on_joining
from league.services.office.pairings import drop_lineups, pairing_of
from league.services.office.rosters import end_places, enter, find_entry, places_from, put_on_roster, tidy_name

FIRST_EMPTY = 0  # as a position
# Any other row that refers to a bowler keeps them in the league, so a new kind of record is never lost with them.
_GO_WITH_A_BOWLER = (Place, Rerate, Captain, Card, AwardMark, ExtraCharge, OpeningBalance)


class Named(NamedTuple):
    """A bowler as typed. `person` is who the secretary said it is, when the name was near someone's."""

    name: str
    entering_average: int | None = None
    person: Bowler | None = None
    share_contact: bool = False  # whether this league is to see that person's contact details
    known: Known | None = None  # how that person was offered, with the entering average that the book gives them


def join(
    actor: Actor, league: League, named: Named, team: Team | None, position: int | None, week: int, why: str = ""
) -> None:
    """With no team, as a substitute."""
    must_run(actor, league)
    with change(actor, league, "", why) as log:
        entry = entry_for(actor, log, league, named) if named.person else _enter_new(log, league, named)
        log.entry.what = f"{entry} joined {f'{team} from week {week}' if team else 'as a substitute'}"
        if team:
            move(actor, entry, team, position, week)


def move(actor: Actor, entry: Entry, team: Team | None, position: int | None, week: int, why: str = "") -> None:
    """With no team, the bowler leaves the roster, and keeps an average for bowling as a substitute."""
    league = entry.league
    must_run(actor, league)
    what = f"{entry} {f'moved to {team}' if team else 'left the roster'} from week {week}"
    with change(actor, league, what, why) as log, lineups_following(log, league):
        own = places_from(week).filter(entry=entry)
        if team is None:
            if not own.exists():
                raise Refused(f"{entry} is not on a team in week {week} or later.")
            end_places(log, own, week)
            return
        _must_be_bowling(team, week)
        if position == FIRST_EMPTY:
            taken = places_from(week).filter(team=team).exclude(entry=entry).values_list("position", flat=True)
            if (position := min(set(league.rules.positions).difference(taken), default=None)) is None:
                raise Refused(f"{team} has no empty place. Choose the position to take over, or Extra member.")
        put_on_roster(log, entry, team, position, week)


def set_roster(actor: Actor, team: Team, lineup: Sequence[Named | None], week: int, why: str = "") -> list[str]:
    """The team's lineup from that week on, by position. None is a vacancy."""
    league, notes = team.league, []
    must_run(actor, league)
    with (
        change(actor, league, f"Set the roster of {team} from week {week}", why) as log,
        lineups_following(log, league),
    ):
        _must_be_bowling(team, week)
        held = places_from(week).filter(team=team, first_week__lte=week)
        seen = set()
        for position, named in enumerate(lineup, 1):
            if named is None:
                if held.filter(position=position).exists():
                    end_places(log, places_from(week).filter(team=team, position=position), week)
                continue
            entry = entry_for(actor, log, league, named)
            if entry in seen:
                raise Refused(f"{entry} is down twice. For a namesake, add Jr., Sr. or an initial.")
            seen.add(entry)
            if not held.filter(entry=entry, position=position).exists():
                left = places_from(week).filter(entry=entry).exclude(team=team)
                notes += [f"{entry} leaves {place.team} for {team}." for place in left]
                put_on_roster(log, entry, team, position, week)
        await_games(log, league)
    return notes


def _must_be_bowling(team: Team, week: int) -> None:
    team.refresh_from_db()
    if team.last_week is not None and team.last_week < week:
        raise Refused(f"{team} withdrew after week {team.last_week}. Choose another team, or replace that one.")


def entry_for(actor: Actor, log: Log, league: League, named: Named) -> Entry:
    person = named.person
    entry = league.entries.filter(bowler=person).first() if person else find_entry(league, named.name)
    if entry is None:
        return enter_known(actor, log, league, named, person) if person else _enter_new(log, league, named)
    if named.entering_average is not None:
        entry.entering_average = named.entering_average
        log.save(entry, check=True)
    return entry


def _enter_new(log: Log, league: League, named: Named) -> Entry:
    return enter(log, league, named.name, named.entering_average)


def enter_known(actor: Actor, log: Log, league: League, named: Named, person: Bowler) -> Entry:
    """A known person keeps the spelling that was offered, unless a namesake here has it.

    Their entering average is the average book's, unless one was typed.
    """
    name = named.known.name if named.known else name_on_joining(actor, person)
    if not name or find_entry(league, name):
        name = named.name
    contact = contact_on_joining(actor, person, share=named.share_contact)
    book_average = named.known.average if named.known else None
    average = book_average if named.entering_average is None else named.entering_average
    return enter(log, league, name, average, person, book_average=book_average, **contact)


@contextmanager
def lineups_following(log: Log, league: League) -> Iterator[None]:
    """A pre-bowl stores a lineup ahead of its night. Its other places follow what the block does to the rosters."""

    def rosters() -> list[PlaceFact]:
        rows = Place.objects.filter(team__league=league).exclude(position=None)
        return [PlaceFact(*row) for row in rows.values_list("entry", "team", "position", "first_week", "last_week")]

    def holder(places: list[PlaceFact], series: Series) -> int | None:
        assert series.match.night
        where = (pairing_of(series.match)[series.side], series.position)
        week = weeks[series.match.night.week]
        return next((each.entry_id for each in places if each[1:3] == where and each.holds_in(week)), None)

    before, weeks = rosters(), roster_weeks(league)
    yield
    after, scored = rosters(), scores().filter(series__match__night__league=league, series__match__final=False)
    waiting = Series.objects.filter(match__night__league=league, match__final=False, guest="").exclude(
        Q(pk__in=scored.values("series")) | Q(match__in=scored.filter(series__date=None).values("series__match"))
    )
    rows = waiting.select_related("match__night").order_by("pk")
    drop_lineups(log, [series for series in rows if series.entry_id == holder(before, series) != holder(after, series)])


def edit_entry(actor: Actor, entry: Entry, fields: Mapping[str, Any], why: str = "") -> None:
    """Name, division, entering average and what was carried in."""
    must_run(actor, entry.league)
    with change(actor, entry.league, f"Changed the details of {entry}", why) as log:
        entry = Entry.objects.get(pk=entry.pk)
        person, name = entry.bowler, tidy_name(fields.get("name", entry.name))
        if (other := find_entry(entry.league, name)) and other != entry:
            raise Refused(f"{other} is already in this league. If they are one bowler, merge them.")
        if person.name == entry.name and person.entries.count() == 1:
            person.name = name
            log.save(person)
        for field, value in {**fields, "name": name}.items():
            setattr(entry, field, value)
        log.save(entry, check=True)


def remove_entry(actor: Actor, entry: Entry, why: str = "") -> None:
    """For a bowler entered by mistake."""
    must_run(actor, entry.league)
    with change(actor, entry.league, f"Removed {entry}", why) as log:
        under_way = Q(match__final=True) | Q(match__in=scores().values("series__match"))
        lineups = list(entry.series.all())
        others = [row for row, _ in references_to(entry) if row not in lineups]
        if entry.series.filter(under_way).exists() or not all(isinstance(row, _GO_WITH_A_BOWLER) for row in others):
            raise Refused(
                f"{entry} has scores, payments or pot entries, so cannot be removed. "
                "Take them off their team from a given week, or merge them with the right spelling."
            )
        drop_lineups(log, entry.series.all())
        for row in (*others, entry):
            log.delete(row)
        person = entry.bowler
        if not (person.entries.exists() or person.member_id or person.email or person.phone):
            log.delete(person)
