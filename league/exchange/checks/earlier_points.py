"""The points of the segments before the one that is carried in, from year-to-date or first-half columns."""

from decimal import Decimal

from league.exchange.findings import About
from league.exchange.job import ImportJob
from league.exchange.questions import Question
from league.exchange.records import TeamRecord
from league.exchange.when import points_on_offer
from league.rules.season.carried_in import ALL_EARLIER
from league.rules.words import plain


def settle_earlier_points(job: ImportJob, records: list[TeamRecord], week: int) -> None:
    """Give each team the `earlier_points` that those columns show."""
    segment = job.rules.segment_of(week)
    won = sum(record.figures.get("won", 0) for record in records)
    won_this_year = sum(record.figures.get("season_won", 0) for record in records)
    has_earlier = 0 < won < won_this_year
    if week and won_this_year and not won:
        _settle_year_alone(job, records, week)
    if has_earlier and segment == 1:
        doubt = (
            f"The file has more points for the year than in its standings, but week {week} is in the first part here."
        )
        job.note(
            About.LOOK, f"{doubt} They are left out. Set where the points start again under Rules, and send it again."
        )
        return

    for record in records:
        figures, points = record.figures, {}
        for each in range(1, segment):
            if f"won_{each}" in figures:
                points[str(each)] = _stored(figures[f"won_{each}"], figures.get(f"lost_{each}"))
        if has_earlier and "season_won" in figures:
            earlier_won = figures["season_won"] - figures.get("won", 0)
            earlier_lost = (
                figures["season_lost"] - figures["lost"] if figures.keys() >= {"season_lost", "lost"} else None
            )
            if min(earlier_won, earlier_lost or 0) < 0:
                record.source.refuse("season_won", "The points for the year cannot be fewer than this part’s.")
            points[str(ALL_EARLIER)] = _stored(earlier_won, earlier_lost)
        if points:
            record.values.setdefault("earlier_points", points)


def _settle_year_alone(job: ImportJob, records: list[TeamRecord], week: int) -> None:
    """After a segment's last night, the standings may already have started again from 0.

    In the first segment the year's points are its own. In a later one, nothing shows how many of them are.
    """
    is_first = job.rules.segment_of(week) == 1
    on_offer = points_on_offer(job.rules, week, job.nights.values())
    if not (is_first and all("season_lost" in record.figures for record in records)):
        lacking = "points lost" if is_first else f"points for the part of the season that has week {week}"
        text = f"The file has points won for the year, but no {lacking}. What is carried in?"
        options = {"rest": f"Those, and as lost, the rest of the {plain(on_offer)} on offer"} if is_first else {}
        options["none"] = "Not the year’s points: I will type each part’s, from the league’s Overview"
        most_won = max(record.figures.get("season_won", 0) for record in records)
        default = "rest" if is_first and most_won <= on_offer and not job.rules.has_bonus_points else None
        if records[0].source.ask(Question("standings:year", text, options, default), "season_won") != "rest":
            return
    for record in records:
        won = record.figures.get("season_won", Decimal(0))
        record.figures |= {"won": won, "lost": record.figures.get("season_lost", max(on_offer - won, 0))}


def _stored(won: Decimal, lost: Decimal | None) -> list[str | None]:
    return [plain(won), None if lost is None else plain(lost)]
