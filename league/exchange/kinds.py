"""Each kind of file's way in: read it as records, identify what they mean, check them, and write them.

A new format needs a reader, and a function here that hands its records to one of the `take_` functions.
For a lane scorer's, that is `import_from_lanes`, and `is_from_lanes` must know the file too.
A new check is one more line in a `take_` function. One about a scorer's own balls or total goes in checks/balls.py.
"""

from league.exchange import qubica, when
from league.exchange.checks import bowlers as bowler_checks
from league.exchange.checks import carried_in, stated, weeks
from league.exchange.checks import games as game_checks
from league.exchange.checks import standings as team_checks
from league.exchange.checks.closed_weeks import note_closed_matches
from league.exchange.checks.series import check_one_team_each, check_sums
from league.exchange.findings import About, Findings
from league.exchange.identify import lane_bowlers, lane_teams, lineups, members, new_teams, series, teams
from league.exchange.identify.nobodies import find_nobodies
from league.exchange.identify.people import entries_called
from league.exchange.job import ImportJob
from league.exchange.reading.headings import Layout
from league.exchange.reading.reader import read_table
from league.exchange.reading.rows import FileTable
from league.exchange.reading.sources import File
from league.exchange.records import GameRecord, LeagueOutline, RosterRecord, SeriesRecord, TeamRecord
from league.exchange.spreadsheets import game_rows, roster, schedule, series_rows, standings
from league.exchange.standing_sheet import printed_schedule
from league.exchange.writing.bowlers import write_figures
from league.exchange.writing.games import write_games
from league.exchange.writing.rosters import write_rosters
from league.exchange.writing.schedule import write_schedule
from league.exchange.writing.series import make_final, write_series
from league.exchange.writing.teams import write_teams
from league.models import Entry
from league.queries.clock import today
from league.rules.refusal import Refused
from league.rules.words import numbered

# Files. An `import_` function is what importing.py runs, and returns the import's line for the history.


def import_spreadsheet(kind: str, file: File, job: ImportJob) -> str:
    """`kind` is one of SPREADSHEETS."""
    before = job.season
    which_weeks = SPREADSHEETS[kind](file, job)
    note_closed_matches(job, before)
    return f"Imported {kind} from {file.name}{which_weeks}: {job.findings.summary or 'lineups changed'}"


def import_from_lanes(file: File, job: ImportJob) -> str:
    if qubica.is_xml(file):
        records = qubica.read(file)
    else:
        job.table = read_table(file, game_rows.LAYOUT, job.findings, outline_of(job))
        records = game_rows.read(job.table)
    taken = take_games(job, records, file.name)
    what = f"Scores from the lanes for {numbered('week', taken)}" if taken else "Scores from the lanes"
    if job.findings.is_unattended:
        return what  # the same each time, so that a night's imports become one line
    return f"{what}, from {file.name}: {job.findings.summary or 'answers remembered'}"


def is_from_lanes(file: File, answers: dict[str, str]) -> bool:
    """Whether a file of scores is a scorer's export, and not a table with a row for each series."""
    return qubica.is_xml(file) or game_rows.has_row_for_each_game(file, Findings(answers, {}))


def _roster(file: File, job: ImportJob) -> str:
    given = when.week_given(job, file.name, "From week (empty for the next to be bowled)")
    week = given or when.first_open_week(job)
    take_bowlers(job, roster.read(_table(job, file, roster.LAYOUT)), week)
    carried_in.note_what_is_missing(job)
    return f", from week {week}"


def _standings(file: File, job: ImportJob) -> str:
    week = when.week_given(job, file.name, "After week", first=0)
    table = _table(job, file, standings.LAYOUT)
    records = standings.read(table)
    job.findings.refuse_if_any()  # a figure that cannot be read is not nought, so nothing can be added up
    if records and when.can_carry_in(job, week):
        standings.ask_for_figures(table)
        team_checks.refuse_percentages(records)
        week = team_checks.settle_week(job, records, file.name) if week is None else week
        team_checks.check_points(job, records, week)
    take_teams(job, records, week)
    carried_in.note_what_is_missing(job)
    return f", after week {week}" if week else ""


def _schedule(file: File, job: ImportJob) -> str:
    if printed_schedule.is_printed_schedule(file):
        records = printed_schedule.read(file, job.findings, outline_of(job))
    else:
        records = schedule.read(_table(job, file, schedule.LAYOUT))
    weeks.check_season_dates(job, records)
    write_schedule(job, records)
    return ""


def _scores(file: File, job: ImportJob) -> str:
    week = when.week_of_scores(job, file.name)
    table = _table(job, file, series_rows.LAYOUT)
    if not table.has_any("week", "date"):
        week = when.week_of_undated_scores(job, week, file.name)
    taken = take_series(job, series_rows.read(table, week))
    if len(taken) > 3:
        return f", {len(taken)} weeks from {taken[0]} to {taken[-1]}"
    return f", {numbered('week', taken)}" if taken else ""


# What a league's Import tab offers, by the word in its address. Each says which weeks it was for.
SPREADSHEETS = {"scores": _scores, "roster": _roster, "schedule": _schedule, "standings": _standings}


def outline_of(job: ImportJob) -> LeagueOutline:
    """What a reader is told of the league."""
    return LeagueOutline(
        rules=job.rules,
        today=today(),
        dates={week: night.date for week, night in job.nights.items()},
        teams={number: team.name for number, team in job.teams.items()},
        teams_called=lambda text: [team.number for team in teams.teams_called(job, text)],
        bowlers_called=lambda name: [entry.name for entry in entries_called(job, name)],
    )


def _table(job: ImportJob, file: File, layout: Layout) -> FileTable:
    """The file's table, which must have rows."""
    job.table = read_table(file, layout, job.findings, outline_of(job))
    if not (job.table.rows or job.findings.problems):
        raise Refused(f"{file.name} has column names, but no rows under them.")
    return job.table


# Records


def take_teams(job: ImportJob, records: list[TeamRecord], week: int | None) -> None:
    """Teams, with their figures after that week."""
    records = new_teams.settle_standings_teams(job, records)
    found = teams.identify_listed(job, records)
    team_checks.label_pins(job, records, week)
    if when.can_carry_in(job, week):
        team_checks.check_pins(job, records)
        carried_in.settle_earlier_points(job, records, week or 0)
        write_teams(job, found, week or 0)
        return
    write_teams(job, found, None)
    why = f"Week {when.first_week_with_scores(job)} has scores here, so the file’s points and pins are only checked."
    job.note(About.LOOK, f"{why} To carry them in, give a week before that one (--week).")
    stated.compare_teams(job, found, week)


def take_bowlers(job: ImportJob, records: list[RosterRecord], week: int) -> dict[RosterRecord, Entry]:
    """A roster that holds from that week."""
    bowler_checks.must_be_bowlers(job, records)
    nobodies = find_nobodies(job, [record for record in records if not record.uid])
    records = [record for record in records if record not in nobodies]
    new_teams.settle_roster_teams(job, records)
    entries = members.identify(job, records)
    bowler_checks.check_averages(job, entries, week)
    bowler_checks.settle_missing_pins(job, entries, week)
    carried_in.settle_late_figures(job, entries, week)
    new = {record: entry for record, entry in entries.items() if entry.pk is None}
    write_figures(job, entries, week)
    write_rosters(job, records, entries, new, week)
    stated.compare_bowlers(job, entries, week)
    return entries


def take_series(job: ImportJob, records: list[SeriesRecord]) -> list[int]:
    """Whole series. Returns their weeks."""
    nobodies = find_nobodies(job, records)
    records = [record for record in records if record not in nobodies]
    check_sums(job, records)
    finder = series.SeriesFinder(job, job.season, records)
    found = finder.identify()
    weeks.refuse_cancelled(job, found)
    found = weeks.settle_other_nights(job, found, finder)
    found = weeks.without_carried_weeks(job, found)
    found = weeks.without_repeats(job, found)
    placed = lineups.find_positions(job, job.season, found)
    weeks.settle_dates(job, found)
    weeks.check_dates_bowled(found)
    weeks.keep_dates_begun(found)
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
    sides = game_checks.settle_other_nights(job, sides)
    for side in sides:
        game_checks.keep_league_games(side)
        game_checks.hold_unfinished_totals(job, side)
        game_checks.settle_days(side)
    lane_bowlers.identify(job, sides)
    sides = game_checks.without_repeats(job, sides, file_name)
    return write_games(job, sides)
