"""What a league that has moved in still lacks, and figures that come for it after it has bowled here."""

from league.exchange.findings import About
from league.exchange.identify.people import have_bowled
from league.exchange.job import ImportJob
from league.exchange.questions import Question
from league.exchange.records import BowlerRecord
from league.models import Entry
from league.rules.season.bowlers import bowler_record
from league.rules.season.carried_in import Figures
from league.rules.season.gaps import gaps
from league.rules.words import count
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


def settle_late_figures(job: ImportJob, entries: dict[BowlerRecord, Entry], week: int) -> None:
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
    for record, here in late.items() if answer else ():
        pins, games = record.so_far.pop("carry_pins"), record.so_far.pop("carry_games")
        if answer == "now":
            pins, games = pins - here.pins, games - here.games
        else:
            record.stated.clear()  # they were so at the move, and are not now
        if pins < 0 or games < 0 or bool(pins) != bool(games):
            record.source.refuse("games", f"{record.name} has {here.pins:,} pins in {count(here.games, 'game')} here.")
        else:
            record.values |= {"carry_pins": pins, "carry_games": games}
