"""Each kind of file's way in: read it as records, identify what they mean, check them, and write them.

A new format needs a reader, and a function here that hands its records to one of the `take_` functions.
A new check is one more line in a `take_` function. importing.py runs them all, for the page and the command alike.
"""

from collections.abc import Callable

from league.exchange import qubica
from league.exchange.checks import bowlers as bowler_checks
from league.exchange.checks import games as game_checks
from league.exchange.checks import stated, sums, weeks
from league.exchange.checks.carried_in import note_what_is_missing, settle_late_figures
from league.exchange.checks.closed_weeks import watching_closed_weeks
from league.exchange.checks.two_teams import check_one_team_each
from league.exchange.identify import lane_bowlers, lane_teams, lineups, members, series, teams
from league.exchange.job import ImportJob
from league.exchange.reading.findings import About, Findings
from league.exchange.reading.sources import File
from league.exchange.records import BowlerRecord, GameRecord, SeriesRecord, TeamRecord
from league.exchange.spreadsheets import game_rows, roster, schedule, series_rows, standings
from league.exchange.standing_sheet import printed_schedule
from league.exchange.when import can_carry_in, first_open_week, first_week_with_scores, week_given, weeks_in_words
from league.exchange.writing.bowlers import write_figures
from league.exchange.writing.games import write_games
from league.exchange.writing.rosters import write_rosters
from league.exchange.writing.schedule import write_schedule
from league.exchange.writing.series import make_final, write_series
from league.exchange.writing.teams import write_teams
from league.models import Entry
from league.rules.words import numbered

# Files


def import_roster(file: File, job: ImportJob) -> str:
    with watching_closed_weeks(job):
        week = week_given(job, file.name, "From week (empty for the next to be bowled)") or first_open_week(job)
        take_bowlers(job, roster.read(job, file, week), week)
        note_what_is_missing(job)
    return _history_line(job, f"roster from {file.name}, from week {week}")


def import_standings(file: File, job: ImportJob) -> str:
    with watching_closed_weeks(job):
        records, week = standings.read(job, file)
        take_teams(job, records, week)
        note_what_is_missing(job)
    when = f", after week {week}" if week else ""
    return _history_line(job, f"standings from {file.name}{when}")


def import_schedule(file: File, job: ImportJob) -> str:
    with watching_closed_weeks(job):
        if printed_schedule.is_printed_schedule(file):
            records = printed_schedule.read(file, job.teams, job.night_dates, job.findings)
        else:
            records = schedule.read(job, file)
        write_schedule(job, records)
    return _history_line(job, f"schedule from {file.name}")


def import_series(file: File, job: ImportJob) -> str:
    with watching_closed_weeks(job):
        taken = take_series(job, series_rows.read(job, file))
    when = f", {weeks_in_words(taken)}" if taken else ""
    return _history_line(job, f"scores from {file.name}{when}")


def import_from_lanes(file: File, job: ImportJob) -> str:
    records = qubica.read(file) if qubica.is_xml(file) else game_rows.read(job, file)
    taken = take_games(job, records, file.name)
    what = f"Scores from the lanes for {numbered('week', taken)}" if taken else "Scores from the lanes"
    if job.findings.is_unattended:
        return what  # the same each time, so that a night's imports become one line
    return f"{what}, from {file.name}: {job.findings.summary or 'answers remembered'}"


# What a league's Import tab offers, by the word in its address.
SPREADSHEETS: dict[str, Callable[[File, ImportJob], str]] = {
    "scores": import_series,
    "roster": import_roster,
    "schedule": import_schedule,
    "standings": import_standings,
}


def is_from_lanes(file: File, answers: dict[str, str]) -> bool:
    """Whether a file of scores is a scorer's export, and not a table with a row for each series."""
    return qubica.is_xml(file) or game_rows.has_row_for_each_game(file, Findings(answers))


def _history_line(job: ImportJob, what: str) -> str:
    return f"Imported {what}: {job.findings.summary or 'lineups changed'}"


# Records


def take_teams(job: ImportJob, records: list[TeamRecord], week: int | None) -> None:
    """Teams, with their figures after that week."""
    found = teams.identify_listed(job, teams.settle_standings_teams(job, records))
    if can_carry_in(job, week):
        write_teams(job, found, week or 0)
        return
    write_teams(job, found, None)
    job.note(
        About.LOOK,
        f"Week {first_week_with_scores(job)} has scores here, so the file’s points and pins are only checked. "
        "To carry them in, give a week before that one (--week).",
    )
    stated.compare_teams(job, found, week)


def take_bowlers(job: ImportJob, records: list[BowlerRecord], week: int) -> dict[BowlerRecord, Entry]:
    """A roster that holds from that week."""
    bowler_checks.must_be_bowlers(job, records)
    teams.settle_roster_teams(job, records)
    entries = members.identify(job, records)
    bowler_checks.settle_missing_pins(job, entries, week)
    settle_late_figures(job, entries, week)
    new = dict.fromkeys(record for record, entry in entries.items() if entry.pk is None)
    write_figures(job, entries, week)
    write_rosters(job, records, entries, new, week)
    stated.compare_bowlers(job, entries, week)
    return entries


def take_series(job: ImportJob, records: list[SeriesRecord]) -> list[int]:
    """Whole series. Returns their weeks."""
    sums.check_series(job, records)
    finder = series.SeriesFinder(job, records)
    found = finder.identify()
    weeks.refuse_cancelled(job, found)
    found = weeks.settle_other_nights(job, found, finder)
    found = weeks.without_carried_weeks(job, found)
    found = weeks.without_repeats(job, found)
    placed = lineups.find_positions(job, found, finder)
    weeks.settle_dates(job, found)
    check_one_team_each(job, found)
    changed = write_series(job, placed)
    if not job.findings.problems:
        stated.compare_series(job, placed)
        make_final(job, changed)
    return sorted({each.week for each in found})


def take_games(job: ImportJob, records: list[GameRecord], file_name: str) -> list[int]:
    """Games that may still be in progress. Returns the weeks that they change."""
    sides = lane_teams.identify(job, records, file_name)
    sides = game_checks.open_to_change(job, sides)
    for side in sides:
        game_checks.keep_league_games(side)
        game_checks.hold_unfinished_totals(job, side)
    lane_bowlers.identify(job, sides)
    sides = game_checks.without_repeats(job, sides, file_name)
    sides = game_checks.settle_days(job, sides)
    return write_games(job, sides)
