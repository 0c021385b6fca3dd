"""What the roster sheet shows: every team's bowlers in one week, and then the substitutes."""

from typing import TypedDict

from league.models import Entry, League
from league.queries.captains.links import captains_of
from league.rules.season.results import Season

SPARE_SUBSTITUTE_ROWS = 4


class ShownRow(TypedDict):
    position: int | None  # None for an extra member or a substitute
    entry: int | None
    cells: dict[str, str | int | bool | None]  # by column


class ShownTeam(TypedDict):
    number: int  # 0 for the substitutes
    name: str
    division: str
    captain: str  # the number of the captain's row, from 1. Empty for none
    rows: list[ShownRow]


def week_for_sheet(season: Season) -> int:
    """The night being bowled until it is closed, since its names may still be coming in. Otherwise the next."""
    latest = season.calendar.latest
    if latest and not season.calendar.is_carried_in(latest):
        waiting = [match for match in season.by_week[latest] if not match.fact.final and not match.fact.postponed]
        if any(len(match.sides) == 2 for match in waiting):
            return season.calendar.roster_week(latest)
    return season.calendar.first_open_week


def sheet_teams(league: League, season: Season, week: int) -> list[ShownTeam]:
    """A team that joins later shows the bowlers that it will start with."""
    unplaced = {entry.pk: entry for entry in league.entries.select_related("bowler")}
    entries = dict(unplaced)
    captains = {captain.team_id: captain.entry_id for captain in captains_of(league)}
    teams: list[ShownTeam] = []
    for team in season.teams.values():
        if team.last_week is not None and team.last_week < week:
            continue
        members = season.members(team.id, max(week, team.first_week))
        holders = {place.position: entries[place.entry_id] for place in members}
        rows = [_row(position, holders.get(position)) for position in season.rules.positions]
        rows += [_row(None, entries[place.entry_id]) for place in members if place.position is None]
        captain = ""
        for number, row in enumerate(rows, 1):
            unplaced.pop(row["entry"] or 0, None)
            if row["entry"] and row["entry"] == captains.get(team.id):
                captain = str(number)
        teams.append(
            {"number": team.number, "name": team.name, "division": team.division, "captain": captain, "rows": rows}
        )
    rows = [_row(None, entry) for entry in unplaced.values()]
    rows += [_row(None, None) for _ in range(SPARE_SUBSTITUTE_ROWS)]
    teams.append({"number": 0, "name": "Substitutes", "division": "", "captain": "", "rows": rows})
    return teams


def _row(position: int | None, entry: Entry | None) -> ShownRow:
    if entry is None:
        return {"position": position, "entry": None, "cells": {}}
    cells: dict[str, str | int | bool | None] = {
        "name": entry.name,
        "average": entry.entering_average,
        "division": entry.division,
        "shares_phone": entry.shares_phone,
        **entry.contact,
    }
    return {"position": position, "entry": entry.pk, "cells": cells}
