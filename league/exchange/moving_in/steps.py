"""Moving a league in from its standing sheet, as one change: its rules, teams, schedule and rosters."""

import datetime

from league.exchange.checks.carried_in import note_what_is_missing
from league.exchange.job import ImportJob
from league.exchange.kinds import take_bowlers, take_teams
from league.exchange.moving_in.rules import settle_rules
from league.exchange.moving_in.schedule import Reached, follow_on, night_to_night
from league.exchange.moving_in.weeks import last_week_bowled
from league.exchange.questions import Question
from league.exchange.standing_sheet.doubts import Doubts
from league.exchange.standing_sheet.records import bowler_records, is_set_average, note_the_rest, team_records
from league.exchange.standing_sheet.sheet import SheetRow, StandingSheet
from league.exchange.when import week_given, week_question
from league.models import Entry, Rerate
from league.queries.office.planning import has_begun
from league.rules.refusal import Refused
from league.rules.settings import MAX_WEEKS
from league.rules.words import count, listed, short_date

NAMES_SHOWN = 5


def move_in(printed: StandingSheet, job: ImportJob) -> str:
    """The steps of an import for a league that has not bowled here yet."""
    if has_begun(job.league):
        raise Refused(
            f"{job.league} already has scores here, which a standing sheet would count again. "
            "Move in to a new league, or type what this one lacks, from its Overview."
        )
    sheet = job.shown["sheet"] = Doubts(printed, job.findings).settled()
    reached = _reached(job, sheet)
    week = job.shown["week"] = reached.week
    settle_rules(job, sheet, week)

    known = sum(row.team in job.teams for row in sheet.teams)
    take_teams(job, team_records(sheet, job.findings), week)
    job.findings.changed["team"] = min(job.findings.changed["team"], known)  # a name and figures are one change
    job.findings.refuse_if_any()
    follow_on(job, sheet, reached)

    records = bowler_records(sheet, job.rules, job.findings)
    entries = take_bowlers(job, list(records.values()), week + 1)
    set_averages = [row for row in records if is_set_average(row, job.rules) and records[row] in entries]
    _keep_set_averages(job, sheet, {entries[records[row]]: row for row in set_averages}, week + 1)

    note_the_rest(sheet, job.findings)
    note_what_is_missing(job)
    if night := job.nights.get(week + 1):
        job.shown["next_night"] = night
        job.shown["next_matches"] = list(night.matches.select_related("odd_team", "even_team").order_by("lane"))
    return f"Moved in from the standing sheet of week {week}: {job.findings.summary}"


def _reached(job: ImportJob, sheet: StandingSheet) -> Reached:
    named = sheet.banner.week
    if named is not None and not 1 <= named <= MAX_WEEKS:
        raise Refused(f"{sheet.name} is for week {named}, but weeks are numbered from 1 to {MAX_WEEKS}.")
    week = week_given(job, sheet.name, "The sheet’s last week")
    if week is None:
        week = last_week_bowled(sheet, job.rules)
    if week is None:
        week = int(job.findings.ask_or_stop(_week_question(named), sheet.name))
    date = _date(job, sheet)
    if date and named:
        date += (week - named) * night_to_night(job)
    return Reached(week, date)


def _week_question(named: int | None) -> Question:
    if named is None:
        return week_question("It does not say “Week 5 of 30” or the like. Which week does it end with?")
    text = f"The sheet is headed week {named}, and its figures do not show whether that has been bowled. Has it?"
    options = {str(named): f"Yes, week {named + 1} is next", str(named - 1): f"No, week {named} is next"}
    return Question("sheet:week", text, options)


def _date(job: ImportJob, sheet: StandingSheet) -> datetime.date | None:
    dates = sheet.banner.dates(job.night_dates)
    if len(dates) < 2:
        return dates[0] if dates else None
    options = {str(date): short_date(date) for date in dates}
    answer = job.ask(Question("sheet:date", f"Which day is {sheet.banner.date}?", options), sheet.name)
    return datetime.date.fromisoformat(answer) if answer else None


def _keep_set_averages(job: ImportJob, sheet: StandingSheet, rows: dict[Entry, SheetRow], week: int) -> None:
    """An average that is not pins over games is the one for the next night. The sheet does not say for how long."""
    if not rows or week > MAX_WEEKS:
        return
    said = [
        f"{entry} {int(row.figures['average'])}, not {entry.carry_pins // (entry.carry_games or 1)}"
        for entry, row in list(rows.items())[:NAMES_SHOWN]
    ]
    text = (
        f"The sheet gives {count(len(rows), 'bowler')} an average that is not pins over games: {listed(said)}"
        f"{', among others' if len(rows) > NAMES_SHOWN else ''}. They are re-rated to those. For how long?"
    )
    options = {
        "week": f"For week {week}, which is all that the sheet shows",
        "floor": "Until their own average is higher, as under a limit on how far one can drop",
        "none": "Not at all: use pins over games",
    }
    answer = job.ask(Question("sheet:averages", text, options, default="week"), sheet.name)
    if answer not in ("week", "floor"):
        return
    for entry, row in rows.items():
        stored = entry.rerates.filter(first_week=week).first()
        rerate = stored or job.add(Rerate(entry=entry, first_week=week), "re-rating")
        is_floor = answer == "floor"
        job.update(rerate, average=int(row.figures["average"]), at_least=is_floor, last_week=None if is_floor else week)
