"""Writing what bowlers bring with them: divisions, averages, pins and highs."""

from league.exchange.findings import About
from league.exchange.identify.people import have_bowled
from league.exchange.job import ImportJob
from league.exchange.records import RosterRecord
from league.models import Entry
from league.services.office.carrying_in import was_average_at_the_move


def write_figures(job: ImportJob, entries: dict[RosterRecord, Entry], week: int) -> None:
    """Figures so far are carried in only for a bowler with no games here before that week, or they count twice."""
    bowled = have_bowled(job, week)
    for record, entry in entries.items():
        values = {key: value for key, value in record.defaults.items() if getattr(entry, key) in (None, "")}
        if entry.pk not in bowled:
            values |= record.so_far
        elif record.so_far:
            job.note(About.LEFT_OUT, "Pins, games and highs are not carried in for bowlers who have games here.")
        values |= record.values

        pins = values.get("carry_pins", entry.carry_pins)
        games = values.get("carry_games", entry.carry_games)
        are_pins_missing = games > 0 and pins == 0 and "carry_games" not in record.values
        if pins > 300 * games or are_pins_missing:
            key = "pins" if record.source.heading("pins") else "carry_pins"
            record.source.refuse(key, f"{pins:,} pins cannot come from {games} games.")
            continue
        if record.only_average and entry.entering_average is None and not (games or entry.pk in bowled):
            values.setdefault("entering_average", record.only_average)
        if "carry_games" in values and entry.pk:
            values["awaits_games"] = False
            if job.has_moved_in and was_average_at_the_move(entry, pins, games):
                values.setdefault("entering_average", None)

        before = job.update(entry, **values)
        before.pop("awaits_games", None)
        if before and entry.pk:
            changes = []
            for key, old in before.items():
                new = getattr(entry, key)
                changes.append(f"{key.replace('_', ' ')} {'none' if new is None else new} (was {old or 'none'})")
            job.note(About.BOWLERS, f"{entry}: {', '.join(changes)}", changed="bowler")
    job.flush()
