"""Putting a roster's bowlers on their teams."""

from collections import defaultdict

from league.exchange.findings import About
from league.exchange.identify.teams import find_or_make
from league.exchange.job import ImportJob
from league.exchange.records import RosterRecord
from league.models import Entry, Place, Team
from league.services.office.members import lineups_following
from league.services.office.rosters import end_places, places_from

_PLACE = "roster place"  # what the summary counts

Roster = list[RosterRecord]
Entries = dict[RosterRecord, Entry]


def write_rosters(job: ImportJob, records: Roster, entries: Entries, new: Entries, week: int) -> None:
    """Change the rosters from that week on. Members who are not listed stay, unless their position is taken."""
    stored = list(places_from(week).filter(team__league=job.league).select_related("entry", "team").order_by("pk"))
    teams_with_roster = set(Place.objects.filter(team__league=job.league).values_list("team", flat=True))
    substitutes = {entry for record, entry in entries.items() if record.is_substitute}
    leaving = {place: "is a substitute" for place in stored if place.entry in substitutes}
    staying = [place for place in stored if place not in leaving]

    held = {(place.entry, place.team, place.position) for place in stored}
    moves = {}
    for team, listed in _by_team(job, records, entries, staying).items():
        for record, position in _positions(job, team, listed, entries, staying).items():
            if record in entries and (entries[record], team, position) not in held:
                # A team's first roster is also the one that it had for any scores entered before.
                first_week = record.first_week or (week if team.pk in teams_with_roster else 1)
                moves[record] = Place(entry=entries[record], team=team, position=position, first_week=first_week)
    movers = {place.entry for place in moves.values()}
    taken = {(place.team, place.position) for place in moves.values() if place.position}
    for place in staying:
        if place.entry not in movers and (place.team, place.position) in taken:
            leaving[place] = f"leaves {place.team}"

    for place, what_happens in leaving.items():
        job.note(About.BOWLERS, f"{place.entry} {what_happens} from week {week}", _PLACE)
    with lineups_following(job.log, job.league):
        end_places(job.log, [place for place in stored if place in leaving or place.entry in movers], week)
        for record, place in moves.items():
            job.add(place)
            if record not in new:
                job.note(About.BOWLERS, f"{place.entry}: {_in_words(place)}, from week {place.first_week}", _PLACE)
        job.flush()
    for record, entry in new.items():
        entering = "" if entry.entering_average is None else f", entering at {entry.entering_average}"
        job.note(About.NEW_BOWLERS, f"{entry}: {_in_words(moves.get(record))}{entering}")


def _in_words(place: Place | None) -> str:
    if place is None:
        return "substitute"
    return f"{place.team}, position {place.position}" if place.position else f"{place.team}, extra member"


def _by_team(job: ImportJob, records: Roster, entries: Entries, places: list[Place]) -> dict[Team, Roster]:
    """Vacancies are among them. A row with a position and no team is for the team that its bowler is on."""
    own_teams = {place.entry: place.team for place in sorted(places, key=lambda place: -place.first_week)}
    records = [record for record in records if record.stands_for or record in entries]
    named = find_or_make(job, [record.team for record in records if record.team and not record.is_substitute])
    listed = defaultdict(list)
    for record in records:
        source, team = record.source, None
        if record.stands_for:
            source.read_as["bowler"] = "A vacancy"
            source.note(About.LEFT_OUT, f"“{record.name}” is no bowler, so its position is left empty.")
        if record.is_substitute:
            source.read_as["team"] = "Substitute"
        elif record.team:
            team = named.get(record.team)
        elif record.position and record in entries:
            team = own_teams.get(entries[record])
        if team:
            source.read_as["team"] = team.name
            listed[team].append(record)
    return listed


def _positions(
    job: ImportJob, team: Team, records: Roster, entries: Entries, places: list[Place]
) -> dict[RosterRecord, int | None]:
    """The file's positions; else the roster's; else the free ones, in the records' order. None is an extra member."""
    found: dict[RosterRecord, int | None] = {}
    for record in records:
        if record.position and record.position in found.values():
            other = next(each for each in found if found[each] == record.position)
            record.source.refuse("position", f"Row {other.source.number} has position {record.position} of {team} too.")
        if record.position:
            found[record] = record.position if record.position in job.rules.positions else None

    held = {place.entry: place.position for place in reversed(places) if place.team == team}
    for record in records:
        if entries.get(record) in held:
            position = held.pop(entries[record])
            if position is None or position not in found.values():
                found.setdefault(record, position)

    # Empty positions first. Only a file that lists a full team pushes out the members whom it does not name.
    unlisted = [position for position in job.rules.positions if position not in found.values()]
    free = [position for position in unlisted if position not in held.values()]
    if len(records) >= job.rules.team_size:
        free += [position for position in unlisted if position not in free]
    for record in records:
        if record not in found:
            found[record] = free.pop(0) if free else None
    return {record: found[record] for record in records}
