"""captains.csv and signatures.csv. Captains' links are secrets, and stay behind."""

import datetime
import json
from dataclasses import replace
from typing import Any, get_args, get_origin, get_type_hints, is_typeddict

from django.utils import timezone

from league.exchange.folder_tables.declaring import BOWLER, TEAM, WEEK, ModelTable, Stored
from league.exchange.job import ImportJob
from league.exchange.reading.fields import quoted, whole_number
from league.exchange.reading.rows import Row
from league.models import Captain, Match, Signature
from league.rules.match.signed_figures import SignedFigures
from league.rules.refusal import Refused
from league.rules.settings import MAX_LANE


def _read_moment(text: str) -> datetime.datetime:
    try:
        moment = datetime.datetime.fromisoformat(text)
    except ValueError:
        moment = None
    if moment is None or not 1970 <= moment.year < 2200:
        raise Refused(f"{quoted(text)} is not a date and time such as 2026-09-01T21:30.")
    return moment if timezone.is_aware(moment) else timezone.make_aware(moment)


def _read_figures(text: str) -> Any:
    try:
        figures = json.loads(text)
    except (ValueError, RecursionError):
        figures = None
    if not _fits(figures, SignedFigures):
        raise Refused("These figures are not as an export wrote them. Export the league again, or remove this row.")
    return figures


def _fits(found: Any, wanted: Any) -> bool:
    """Whether something read from JSON is of that type."""
    if is_typeddict(wanted):
        fields = get_type_hints(wanted)
        has_its_keys = isinstance(found, dict) and found.keys() == fields.keys()
        return has_its_keys and all(_fits(found[key], kind) for key, kind in fields.items())
    if get_origin(wanted) is list:
        return isinstance(found, list) and all(_fits(item, get_args(wanted)[0]) for item in found)
    return isinstance(found, wanted)


def _find_match(job: ImportJob, row: Row) -> Match | None:
    week, lane = row.get("week"), row.get("lane")
    match = Match.objects.filter(night__league=job.league, night__week=week, lane=lane).first()
    if match is None:
        row.refuse("lane", f"Week {week} has no match on lane {lane}.")
    return match


_SIGNATURE_COLUMNS = [
    replace(WEEK, field="match", lookup="match__night__week"),  # with the lane, it gives the match
    Stored("lane", whole_number(1, MAX_LANE + 1), field="match", lookup="match__lane", find=_find_match),
    TEAM,
    "answer",
    "who",
    Stored("when", _read_moment, is_needed=True, write=datetime.datetime.isoformat),
    "note",
    Stored("figures", _read_figures, is_needed=True, write=lambda figures: json.dumps(figures, sort_keys=True)),
]
TABLES = {
    "captains": ModelTable(Captain, [TEAM, BOWLER], ["team__number"], "captain", unique=["team"]),
    "signatures": ModelTable(Signature, _SIGNATURE_COLUMNS, noun="signature"),
}
