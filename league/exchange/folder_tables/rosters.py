"""rosters.csv: each bowler's spells on a team, other than the one that bowlers.csv gives."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from league.exchange.folder_tables.declaring import BOWLER, TEAM, FieldsByRow, ModelTable, Stored, check_weeks
from league.exchange.job import ImportJob
from league.exchange.reading.fields import whole_number
from league.exchange.spreadsheets import columns
from league.models import League, Place
from league.rules.settings import MAX_WEEKS

Spell = Mapping[str, Any]  # by column key


def spells(league: League) -> tuple[dict[str, Spell], list[Spell]]:
    """Each bowler's latest spell by name, if it runs to the season's end; and all the other spells."""
    every = sorted(ROSTERS.cells_of(Place.objects.filter(team__league=league)), key=_export_order)
    current = {spell["bowler"]: spell for spell in every if spell["last_week"] is None}
    others = [spell for spell in every if current.get(spell["bowler"]) is not spell]
    return current, others


def _export_order(spell: Spell) -> tuple[Any, ...]:
    return spell["bowler"], spell["first_week"], spell["team"], spell["position"] or 0, spell["last_week"] or 0


def _import_rows(job: ImportJob, rows: FieldsByRow) -> None:
    """In any one week, a bowler has one place and a position has one bowler."""
    held: dict[object, list[Place]] = defaultdict(list)  # by bowler, and by team and position
    for place in Place.objects.filter(team__league=job.league).select_related("entry"):
        for claim in _claims(place):
            held[claim].append(place)
    for row, fields in rows.items():
        place = job.add(Place(**fields))
        check_weeks(job, row, place)
        for claim in _claims(place):
            for other in held[claim]:
                last_week = min(place.last_week or MAX_WEEKS, other.last_week or MAX_WEEKS)
                if max(place.first_week, other.first_week) <= last_week:
                    row.refuse("first_week", f"These weeks overlap a spell of {other.entry}’s.")
            held[claim].append(place)


def _claims(place: Place) -> list[object]:
    return [place.entry_id, (place.team_id, place.position)] if place.position else [place.entry_id]


_WEEKS = [Stored(column.key, column.read, column.aliases) for column in (columns.FIRST_WEEK, columns.LAST_WEEK)]
_COLUMNS = [BOWLER, TEAM, Stored("position", whole_number(1, 10)), *_WEEKS]
ROSTERS: ModelTable = ModelTable(Place, _COLUMNS, export=lambda league: spells(league)[1], save=_import_rows)
