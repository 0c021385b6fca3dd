"""The cells that a page's table and the `report` of the same thing have in common."""

from typing import Any

from league.rules.facts import HIGHS
from league.rules.season.bowlers import BowlerRecord
from league.rules.season.team_records import Standing

HIGH_KEYS = [f"high_{name}" for name in HIGHS]


def standing_cells(row: Standing) -> dict[str, Any]:
    return {
        "place": row.place,
        "team": row.team.number,
        "name": row.team.name,
        "division": row.team.division or None,
        **{column: row.points(column) if row.knows(column) else None for column in row.record._fields},
        "bonus": row.bonus,
        "scratch_pins": row.known("scratch_pins"),
        "handicap_pins": row.known("handicap_pins"),
        **{f"high_{name}": pins for name, pins in row.highs.items()},
    }


def bowler_cells(record: BowlerRecord) -> dict[str, Any]:
    return {
        "bowler": record.entry.name,
        "games": record.games,
        "pins": record.pins,
        "average": record.average,
        **{f"high_{name}": record.high(name) for name in HIGHS},
    }
