"""Figures from before a move that need more than copying: those it lacks, those that come late, and earlier points."""

from decimal import Decimal

from league.exchange.findings import About
from league.exchange.identify.people import have_bowled
from league.exchange.job import ImportJob
from league.exchange.questions import Question
from league.exchange.records import RosterRecord, TeamRecord
from league.exchange.when import points_on_offer
from league.models import Entry
from league.rules.season.bowlers import bowler_record
from league.rules.season.carried_in import ALL_EARLIER, Figures
from league.rules.season.gaps import gaps
from league.rules.words import count, plain
from league.services.office.carrying_in import await_games


def note_what_is_missing(job: ImportJob) -> None:
    """The last step of an import that can carry figures in."""
    if not job.has_moved_in:
        return
    job.flush()
    await_games(job.log, job.league)
    for gap in gaps(job.season_now()):
        whose = f", for {gap.whose}" if gap.whose else ""
        job.note(About.MISSING, f"{gap.name[0].upper()}{gap.name[1:]}{whose}")


def settle_late_figures(job: ImportJob, entries: dict[RosterRecord, Entry], week: int) -> None:
    """Take the pins, games and highs of bowlers who moved in without them, although they have games here."""
    if not job.has_moved_in:
        return
    season, bowled = job.season_now(), have_bowled(job, week)
    without_games = {each.id for each in season.carried_in.without(Figures.GAMES)}
    late = {}
    for record, entry in entries.items():
        if entry.pk not in bowled:
            continue
        # A high is the best so far, so it does no harm if it was bowled here.
        highs = [key for key in record.so_far if key.startswith("high_") and getattr(entry, key) is None]
        record.values |= {key: record.so_far.pop(key) for key in highs}
        if entry.pk in without_games and record.so_far.keys() >= {"carry_pins", "carry_games"}:
            late[record] = bowler_record(season, season.entries[entry.pk], week - 1)
    if not late:
        return

    moved = season.carried_in.week
    text = (
        f"The file has pins and games for {count(len(late), 'bowler')} who moved in without them, and have bowled "
        "here since. How far do they go?"
    )
    options = {"move": f"To week {moved}, before the move", "now": f"To week {week - 1}: take off what was bowled here"}
    answer = next(iter(late)).source.ask(Question("roster:late", text, options), "games")
    if answer is None:
        return
    for record, here in late.items():
        pins, games = record.so_far.pop("carry_pins"), record.so_far.pop("carry_games")
        if answer == "now":
            pins, games = pins - here.pins, games - here.games
        else:
            record.stated.clear()  # they were so at the move, and are not now
        if pins < 0 or games < 0 or bool(pins) != bool(games):
            record.source.refuse("games", f"{record.name} has {here.pins:,} pins in {count(here.games, 'game')} here.")
        else:
            record.values |= {"carry_pins": pins, "carry_games": games}


def settle_earlier_points(job: ImportJob, records: list[TeamRecord], week: int) -> None:
    """Give each team the `earlier_points` that those columns show."""
    segment = job.rules.segment_of(week)
    won = sum(record.figures.get("won", 0) for record in records)
    won_this_year = sum(record.figures.get("season_won", 0) for record in records)
    has_earlier = 0 < won < won_this_year
    if week and won_this_year and not won:
        _settle_year_alone(job, records, week)
    if has_earlier and segment == 1:
        doubt = f"The file has more points for the year than in its standings, but week {week} is in the first part."
        job.note(About.LOOK, f"{doubt} They are left out. Set where the points start again under Rules, and resend it.")
        return

    for record in records:
        figures, points = record.figures, {}
        for each in range(1, segment):
            if f"won_{each}" in figures:
                points[str(each)] = _stored(figures[f"won_{each}"], figures.get(f"lost_{each}"))
        if has_earlier and "season_won" in figures:
            earlier_won = figures["season_won"] - figures.get("won", 0)
            has_lost = "season_lost" in figures and "lost" in figures
            earlier_lost = figures["season_lost"] - figures["lost"] if has_lost else None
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
