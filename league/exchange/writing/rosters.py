"""Putting a roster's bowlers on their teams."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from league.exchange.identify.teams import find_or_make
from league.exchange.job import ImportJob
from league.exchange.reading.findings import About
from league.exchange.records import BowlerRecord
from league.models import Entry, Place, Team
from league.services.office.members import lineups_following
from league.services.office.rosters import end_places, places_from

_PLACE = "roster place"  # what the summary counts


class _Spot(NamedTuple):
    team: Team
    position: int | None  # None is for an extra member

    def __str__(self) -> str:
        return f"{self.team}, position {self.position}" if self.position else f"{self.team}, extra member"


def write_rosters(
    job: ImportJob,
    records: list[BowlerRecord],
    entries: dict[BowlerRecord, Entry],
    new: Collection[BowlerRecord],
    week: int,
) -> None:
    """Change the rosters from that week on. Members who are not listed stay, unless their position is taken."""
    with lineups_following(job.log, job.league):
        rosters = _Rosters(job, week, entries)
        spots = {}
        for team, listed in rosters.by_their_teams(records).items():
            for record, position in rosters.positions(team, listed).items():
                if record in entries:
                    spots[record] = _Spot(team, position)
        moving = [record for record, spot in spots.items() if not rosters.holds(entries[record], spot)]
        for record in moving:
            rosters.end(rosters.by_entry[entries[record].pk])
        for record in moving:
            place = rosters.put(entries[record], spots[record], record.first_week)
            if record not in new:
                job.note(About.BOWLERS, f"{entries[record]}: {spots[record]}, from week {place.first_week}", _PLACE)
        job.flush()

    for record in new:
        entry = entries[record]
        entering = "" if entry.entering_average is None else f", entering at {entry.entering_average}"
        job.note(About.NEW_BOWLERS, f"{entry}: {spots.get(record, 'substitute')}{entering}")


class _Rosters:
    """The league's places that hold in a week or later, and the file's bowlers who are to fill them."""

    def __init__(self, job: ImportJob, week: int, entries: dict[BowlerRecord, Entry]) -> None:
        self.job = job
        self.week = week
        self.entries = entries
        self.by_entry: dict[int, list[Place]] = defaultdict(list)
        self.by_team: dict[int, list[Place]] = defaultdict(list)
        self.teams_with_roster = set(Place.objects.filter(team__league=job.league).values_list("team", flat=True))
        for place in places_from(week).filter(team__league=job.league).select_related("entry", "team").order_by("pk"):
            self.by_entry[place.entry_id].append(place)
            self.by_team[place.team_id].append(place)

    def by_their_teams(self, records: list[BowlerRecord]) -> dict[Team, list[BowlerRecord]]:
        """Vacancies are among them. Anyone listed as a substitute leaves their team."""
        listed = defaultdict(list)
        for record in records:
            source, entry = record.source, self.entries.get(record)
            if record.is_vacancy:
                source.read_as["bowler"] = "A vacancy"
                source.note(About.LEFT_OUT, f"“{record.name}” is no bowler, so its position is left empty.")
            elif entry is None:
                continue
            places = self.by_entry[entry.pk] if entry else []
            team = None
            if record.is_substitute:
                self.end(places, "is a substitute")
                source.read_as["team"] = "Substitute"
            elif record.team:
                team = find_or_make(self.job, record.team)
            elif places and record.position:  # a new position on the team that they are on
                team = min(places, key=lambda place: place.first_week).team
            if team:
                source.read_as["team_name" if source.heading("team_name") else "team"] = team.name
                listed[team].append(record)
        return listed

    def positions(self, team: Team, records: list[BowlerRecord]) -> dict[BowlerRecord, int | None]:
        """The file's positions; else the roster's; else the free ones, in the order of the records."""
        rules = self.job.rules
        found = self._stated_positions(team, records)
        held = {place.entry_id: place.position for place in reversed(self.by_team[team.pk])}
        for record in records:
            if record in self.entries and self.entries[record].pk in held:
                position = held.pop(self.entries[record].pk)
                if position is None or position not in found.values():
                    found.setdefault(record, position)

        # Empty positions first. Only a file that lists a full team pushes out the members whom it does not name.
        unlisted = [position for position in rules.positions if position not in found.values()]
        free = [position for position in unlisted if position not in held.values()]
        if len(records) >= rules.team_size:
            free += [position for position in unlisted if position not in free]
        for record in records:
            if record not in found:
                found[record] = free.pop(0) if free else None
        return {record: found[record] for record in records}

    def _stated_positions(self, team: Team, records: list[BowlerRecord]) -> dict[BowlerRecord, int | None]:
        found: dict[BowlerRecord, int | None] = {}
        holders: dict[int, BowlerRecord] = {}
        for record in records:
            position = record.position
            if position is None:
                continue
            found[record] = None
            if position in holders:
                other = holders[position].source.number
                record.source.refuse("position", f"Position {position} of {team} is also in row {other}.")
            elif position in self.job.rules.positions:
                found[record] = position
                holders[position] = record
        return found

    def holds(self, entry: Entry, spot: _Spot) -> bool:
        return any(_Spot(place.team, place.position) == spot for place in self.by_entry[entry.pk])

    def put(self, entry: Entry, spot: _Spot, first_week: int | None) -> Place:
        """Give the bowler that spot. Whoever holds it leaves the team."""
        team, position = spot
        if position:
            self.end([place for place in self.by_team[team.pk] if place.position == position], f"leaves {team}")
        # A team's first roster is also the one that it had for any scores entered before.
        usual_week = self.week if team.pk in self.teams_with_roster else 1
        return self.job.add(Place(entry=entry, team=team, position=position, first_week=first_week or usual_week))

    def end(self, places: list[Place], what_happens: str = "") -> None:
        """Stop these places before the week. With `what_happens`, such as "leaves Pin Pals", each is noted."""
        for place in list(places):
            self.by_entry[place.entry_id].remove(place)
            self.by_team[place.team_id].remove(place)
            end_places(self.job.log, [place], self.week)
            if what_happens:
                self.job.note(About.BOWLERS, f"{place.entry} {what_happens} from week {self.week}", _PLACE)
