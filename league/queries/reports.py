"""The reports of the `report` command, as tables."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from league.models import League
from league.queries.cells import HIGH_KEYS, bowler_cells, standing_cells
from league.queries.public.bowlers import carried_caveats
from league.queries.seasons import season_of
from league.queries.tables import Column, Table
from league.rules.season.bonuses import added_up
from league.rules.season.bowlers import bowler_records
from league.rules.season.caveats import not_carried_in, still_to_bowl
from league.rules.season.standings import segment_weeks, standings


def _table(title: str, keys: str, rows: list[dict[str, Any]]) -> Table:
    return Table(title, [Column(key) for key in keys.split()], rows)


def standings_report(league: League, week: int | None) -> Table:
    season = season_of(league)
    table = standings(season, week)
    rows = [standing_cells(row) for row in table.rows]
    keys = f"place team name won lost unearned scratch_pins handicap_pins {' '.join(HIGH_KEYS)} bonus division"
    last = min(table.week, season.calendar.through)
    weeks = [each for each in segment_weeks(season, table.segment) if each <= last]
    caveats = still_to_bowl(season, weeks) + not_carried_in(season, table.segment, last)
    return replace(_table("Standings", keys, rows), caveats=caveats)


def matches_report(league: League, week: int | None) -> Table:
    season = season_of(league)
    rows = [
        {
            "week": match.fact.week,
            "team": season.teams[side.team_id].number,
            "scratch_pins": side.scratch_pins,
            "handicap_pins": side.handicap_pins,
            **side.record._asdict(),
            "bonus": added_up(season.bonuses.get(side, [])),
        }
        for match, side in season.sides(last=week)
        if side.has_result
    ]
    return _table("Matches", "week team scratch_pins handicap_pins won lost unearned bonus", rows)


def series_report(league: League, week: int | None) -> Table:
    season = season_of(league)
    rows = [
        {
            "week": match.fact.week,
            "team": season.teams[side.team_id].number,
            "position": series.fact.position,
            "bowler": series.entry.name if series.entry else series.fact.guest,
            "average": series.average,
            "handicap": series.handicap,
            **{f"game{number}": slot.score for number, slot in series.slots.items()},
            "points": side.position_points(series.fact.position),
        }
        for match in season.matches
        if week is None or match.fact.week <= week
        for side in match.sides
        for series in side.series
    ]
    games = " ".join(f"game{number}" for number in range(1, season.rules.most_games + 1))
    return _table("Series", f"week team position bowler average handicap {games} points", rows)


def bowlers_report(league: League, week: int | None) -> Table:
    season = season_of(league)
    records = [record for record in bowler_records(season, week) if record.games]
    rows = [bowler_cells(record) | {"high_game": record.highs.get("scratch_game")} for record in records]
    return replace(_table("Bowlers", "bowler games pins average high_game", rows), caveats=carried_caveats(season))


REPORTS: dict[str, Callable[[League, int | None], Table]] = {
    "standings": standings_report,
    "matches": matches_report,
    "series": series_report,
    "bowlers": bowlers_report,
}
