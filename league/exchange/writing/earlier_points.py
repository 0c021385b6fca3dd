"""The points of the segments before the one that is carried in, from year-to-date or first-half columns."""

from decimal import Decimal
from typing import Any

from league.exchange.job import ImportJob
from league.exchange.reading.findings import About
from league.exchange.records import TeamRecord
from league.rules.season.carried_in import ALL_EARLIER
from league.rules.words import plain


def earlier_points(job: ImportJob, records: list[TeamRecord], week: int) -> dict[TeamRecord, dict[str, Any]]:
    """The fields that those columns give each team."""
    segment = job.rules.segment_of(week)
    won = sum(record.so_far.get("carry_won", 0) for record in records)
    won_this_year = sum(record.year.get("season_won", 0) for record in records)
    has_earlier = bool(won) and won_this_year > won
    if segment == 1 and won_this_year and not won:
        return {record: _whole_year(record) for record in records}
    if segment == 1:
        if has_earlier:
            job.note(
                About.LOOK,
                f"The file has more points for the year than in its standings, but here week {week} is in the "
                "season’s first part, so they are left out. "
                "Set where the points start again under Rules, and send it again.",
            )
        return {}

    found = {}
    for record in records:
        year, points = record.year, {}
        for each in range(1, segment):
            if f"won_{each}" in year:
                points[str(each)] = _stored(year[f"won_{each}"], year.get(f"lost_{each}"))
        if has_earlier and "season_won" in year:
            earlier_won = year["season_won"] - record.so_far.get("carry_won", 0)
            has_lost = "season_lost" in year and "carry_lost" in record.so_far
            earlier_lost = year["season_lost"] - record.so_far["carry_lost"] if has_lost else None
            if min(earlier_won, earlier_lost or 0) < 0:
                record.source.refuse("season_won", "The points for the year cannot be fewer than this part’s.")
            points[str(ALL_EARLIER)] = _stored(earlier_won, earlier_lost)
        if points:
            found[record] = {"earlier_points": points}
    return found


def _whole_year(record: TeamRecord) -> dict[str, Any]:
    """After the last night of a first half, the standings may already have started again from 0."""
    return {"carry_won": record.year.get("season_won", 0), "carry_lost": record.year.get("season_lost", 0)}


def _stored(won: Decimal, lost: Decimal | None) -> list[str | None]:
    return [plain(won), None if lost is None else plain(lost)]
