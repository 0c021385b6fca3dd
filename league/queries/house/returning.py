"""Who could come back for a league's next season, and on what average."""

import datetime
from collections.abc import Collection

from league.models import League
from league.queries.access import Actor
from league.queries.house.known import Known, KnownPeople
from league.rules.facts import PlaceFact, TeamFact
from league.rules.house.average_book import Entering
from league.rules.season.bowlers import bowler_record
from league.rules.season.results import Season


def final_rosters(season: Season) -> dict[TeamFact, list[PlaceFact]]:
    """Of the teams that finished the season."""
    end = max(season.weeks, default=1)
    return {team: season.roster(team.id, end) for team in season.teams.values() if team.bowls_in(end)}


def final_substitutes(season: Season) -> list[int]:
    """The entries that have bowled, and are on none of those teams."""
    members = {place.entry_id for roster in final_rosters(season).values() for place in roster}
    return [pk for pk, entry in season.entries.items() if pk not in members and bowler_record(season, entry).games]


def next_averages(actor: Actor, last: League, season: Season, nights: Collection[datetime.date]) -> dict[int, Known]:
    """By last season's entry: the entering average that the league's rule gives for a season on those nights."""
    known = KnownPeople(actor, last, Entering(last.rules, min(nights), max(nights), last.pk))
    people = known.described({entry.bowler_id: entry.name for entry in season.entries.values()})
    return dict(zip(season.entries, people, strict=True))
