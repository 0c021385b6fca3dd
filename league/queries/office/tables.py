"""What a secretary's pages show: the rosters and the weeks."""

import datetime
from collections import defaultdict
from typing import NamedTuple

from django.urls import reverse

from league.models import League
from league.queries.tables import Column, Link, Table
from league.rules.amendments import special_night
from league.rules.facts import EntryFact, MatchFact, NightFact, TeamFact
from league.rules.figures import Figure
from league.rules.names import name_key
from league.rules.playoffs.names import playoff_night_name
from league.rules.schedule.planning import position_order
from league.rules.season.bowlers import bowler_record
from league.rules.season.expected import scored_on
from league.rules.season.fixtures import Fixtures
from league.rules.season.results import Season
from league.rules.week_rules import WeekRules


class Member(NamedTuple):
    position: int | None
    entry: EntryFact | None  # None is a vacancy
    average: Figure | None


class ScheduleRow(NamedTuple):
    night: NightFact
    day: datetime.date | None  # not the night's own date once all its matches have moved
    matches: list[tuple[str, MatchFact] | None]  # for each pair of lanes: the teams' numbers, and the match
    status: str
    special: WeekRules | None  # what makes it a fun night or a sweeper
    playoff: str  # such as "Semi-finals"


def lineup(season: Season, team: TeamFact, week: int) -> list[Member]:
    """Every position, then any extra members."""
    members = [
        Member(place.position, entry := season.entries[place.entry_id], scored_on(season, entry, week)[0])
        for place in season.roster(team.id, week)
    ]
    held = {member.position: member for member in members}
    regulars = [held.get(position, Member(position, None, None)) for position in season.rules.positions]
    return regulars + [member for member in members if member.position is None]


def bowlers_table(league: League, season: Season, wanted: str = "", substitutes: bool = False) -> Table:
    week, rows = season.calendar.first_open_week, []
    teams = {place.entry_id: season.teams[place.team_id] for place in season.facts.places if place.holds_in(week)}
    words = name_key(wanted).split()
    for entry in season.entries.values():
        team = teams.get(entry.id)
        if not (substitutes and team) and all(
            word in name_key(f"{entry.name} {team.name if team else ''}") for word in words
        ):
            average, handicap = scored_on(season, entry, week)
            rows.append(
                {
                    "name": Link(entry.name, reverse("office-bowler", args=[league.slug, entry.id])),
                    "team": team.name if team else "Substitute",
                    "division": entry.division,
                    "entering": entry.entering_average,
                    "games": bowler_record(season, entry).games,
                    "average": average,
                    "handicap": handicap,
                }
            )
    columns = [Column("name", "Bowler", True), Column("team", "Team", True)]
    if any(row["division"] for row in rows):
        columns.append(Column("division", "Division", True))
    columns += [Column(key, key.title()) for key in ("entering", "games", "average", "handicap")]
    empty = "Nobody matches." if season.entries else "No bowlers yet. Type each team's roster, or import a spreadsheet."
    return Table("Bowlers", columns, rows, empty)


def weeks(season: Season) -> tuple[list[int], list[ScheduleRow]]:
    """The odd lanes in use, and a row for each week."""
    by_week: dict[int, dict[int, MatchFact]] = defaultdict(dict)
    for match in season.facts.matches:
        by_week[match.week][match.lane] = match
    lanes, coming = sorted({match.lane for match in season.facts.matches}), season.calendar.in_hand

    def cell(match: MatchFact | None) -> tuple[str, MatchFact] | None:
        if match is None:
            return None
        return "–".join(str(season.teams[each].number) if each else "bye" for each in match.team_ids), match

    def status(night: NightFact) -> str:
        matches = by_week[night.week].values()
        if night.cancelled:
            return "Dropped"
        if season.calendar.is_carried_in(night.week):
            return "Carried in"
        if matches and all(match.final for match in matches):
            return "Final"
        return "Next" if night.week == coming else ""

    rows = []
    for week, night in season.nights.items():
        cells = [cell(by_week[week].get(lane)) for lane in lanes]
        special = special_night(season.rules, week) if night.is_regular else None
        day = Fixtures(season).day_of_night(week)
        rows.append(ScheduleRow(night, day, cells, status(night), special, playoff_night_name(season, week)))
    return lanes, rows


def position_table(season: Season, week: int) -> Table:
    order, by_percentage = position_order(season, week)
    columns = [Column("seed", "Order"), Column("team", "Team", True)]
    if any(season.divisions):
        columns.append(Column("division", "Division", True))
    columns.append(Column("won", "Won"))
    if any(row.bonus.value for row in order):
        columns.append(Column("bonus", "Bonus"))
    columns += [Column("share", "% won"), Column("games", "Games"), Column("pins", "Pins")]
    rows = [
        {
            "seed": seed,
            "team": row.team.name,
            "division": row.team.division,
            "won": row.points("won"),
            "bonus": row.bonus,
            "share": row.percentage,
            "games": row.games,
            "pins": None if row.known("handicap_pins") is None else f"{row.handicap_pins:,}",
        }
        for seed, row in enumerate(order, 1)
    ]
    return Table(
        "By percentage, since teams have bowled unequal games" if by_percentage else "The standings", columns, rows
    )
