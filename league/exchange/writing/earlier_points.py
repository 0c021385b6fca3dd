"""The points of the segments before the one that is carried in, from year-to-date or first-half columns."""

from decimal import Decimal
from typing import Any

from league.exchange.job import ImportJob
from league.exchange.reading.findings import About
from league.exchange.reading.questions import Option, Question
from league.exchange.records import TeamRecord
from league.exchange.when import points_on_offer
from league.rules.season.carried_in import ALL_EARLIER
from league.rules.words import plain


def earlier_points(job: ImportJob, records: list[TeamRecord], week: int) -> dict[TeamRecord, dict[str, Any]]:
    """The fields that those columns give each team."""
    segment = job.rules.segment_of(week)
    won = sum(record.so_far.get("carry_won", 0) for record in records)
    won_this_year = sum(record.year.get("season_won", 0) for record in records)
    has_earlier = bool(won) and won_this_year > won
    if won_this_year and not won:
        _settle_year_alone(job, records, week)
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


def _settle_year_alone(job: ImportJob, records: list[TeamRecord], week: int) -> None:
    """After a segment's last night, the standings may already have started again from 0.

    In the first segment the year's points are its own. In a later one, nothing shows how many of them are.
    """
    is_first = job.rules.segment_of(week) == 1
    on_offer = points_on_offer(job, week)
    if not (is_first and all("season_lost" in record.year for record in records)):
        lacking = "points lost" if is_first else f"points for the part of the season that has week {week}"
        text = f"The file has points won for the year, but no {lacking}. What is carried in?"
        options = [Option("none", "Not the year’s points: I will type each part’s, from the league’s Overview")]
        if is_first:
            options.insert(0, Option("rest", f"Those, and as lost, the rest of the {plain(on_offer)} on offer"))
        most_won = max(record.year.get("season_won", 0) for record in records)
        default = "rest" if is_first and most_won <= on_offer and not job.rules.has_bonus_points else None
        if records[0].source.ask(Question("standings:year", text, options, default), "season_won") != "rest":
            return
    for record in records:
        won = record.year.get("season_won", Decimal(0))
        record.so_far |= {"carry_won": won, "carry_lost": record.year.get("season_lost", max(on_offer - won, 0))}


def _stored(won: Decimal, lost: Decimal | None) -> list[str | None]:
    return [plain(won), None if lost is None else plain(lost)]
