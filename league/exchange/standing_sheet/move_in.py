"""Moving a league in from its standing sheet, as one change: its rules, teams, schedule and rosters."""

import datetime
from typing import NamedTuple

from league.exchange.checks.carried_in import note_what_is_missing
from league.exchange.job import ImportJob
from league.exchange.kinds import take_bowlers, take_teams
from league.exchange.reading.findings import About
from league.exchange.reading.questions import Option, Question
from league.exchange.standing_sheet import notes
from league.exchange.standing_sheet.doubts import Doubts, settle_total_pins
from league.exchange.standing_sheet.records import bowler_records, is_set_average, team_records
from league.exchange.standing_sheet.rules import settle_rules
from league.exchange.standing_sheet.schedule import Reached, follow_on, night_to_night
from league.exchange.standing_sheet.sheet import StandingSheet
from league.exchange.standing_sheet.tables import SheetRow
from league.exchange.standing_sheet.weeks import banner_dates, last_week_bowled
from league.exchange.when import week_given, week_question
from league.models import Entry, Match, Rerate
from league.queries.office.planning import has_begun
from league.rules.refusal import Refused
from league.rules.settings import MAX_WEEKS
from league.rules.words import count, listed, short_date

NAMES_SHOWN = 5


class NextNight(NamedTuple):
    week: int
    date: datetime.date
    matches: list[Match]


class MoveIn:
    """A standing sheet for a league that has not bowled here yet. Give `steps` to an `Import`."""

    def __init__(self, sheet: StandingSheet) -> None:
        self.printed = sheet
        self.sheet = sheet  # with the answers about its rows in doubt
        self.week = 0  # the last that it includes
        self.next_night: NextNight | None = None

    def steps(self, job: ImportJob) -> str:
        if has_begun(job.league):
            raise Refused(
                f"{job.league} already has scores here, which a standing sheet would count again. "
                "Move in to a new league, or type what this one lacks, from its Overview."
            )
        sheet = self.sheet = Doubts(self.printed, job.findings).settled()
        reached = _reached(job, sheet)
        self.week = reached.week
        settle_rules(job, sheet, reached.week)
        settle_total_pins(sheet, job.rules, job.findings)

        known = sum(row.team in job.teams for row in sheet.teams)
        take_teams(job, team_records(sheet, job.findings), reached.week)
        job.findings.changed["team"] = min(job.findings.changed["team"], known)  # a name and figures are one change
        job.findings.refuse_if_any()
        follow_on(job, sheet, reached)

        records = bowler_records(sheet, job.rules, job.findings)
        entries = take_bowlers(job, list(records.values()), reached.week + 1)
        set_averages = [row for row in records if is_set_average(row, job.rules) and records[row] in entries]
        _keep_set_averages(job, sheet, {entries[records[row]]: row for row in set_averages}, reached.week + 1)

        for text in notes.worth_a_look(sheet):
            job.note(About.LOOK, text)
        for text in notes.left_out(sheet):
            job.note(About.LEFT_OUT, text)
        note_what_is_missing(job)
        night = job.nights.get(reached.week + 1)
        if night:
            matches = night.matches.select_related("odd_team", "even_team").order_by("lane")
            self.next_night = NextNight(night.week, night.date, list(matches))
        return f"Moved in from the standing sheet of week {reached.week}: {job.findings.summary}"


def _reached(job: ImportJob, sheet: StandingSheet) -> Reached:
    named = sheet.banner.week
    if named is not None and not 1 <= named <= MAX_WEEKS:
        raise Refused(f"{sheet.name} is for week {named}, but weeks are numbered from 1 to {MAX_WEEKS}.")
    week = week_given(job, sheet.name, "The sheet’s last week")
    if week is None:
        week = last_week_bowled(sheet, job.rules)
    if week is None:
        week = int(job.findings.settle(_week_question(named), sheet.name))
    date = _date(job, sheet)
    if date and named:
        date += (week - named) * night_to_night(job)
    return Reached(week, date)


def _week_question(named: int | None) -> Question:
    if named is None:
        return week_question("It does not say “Week 5 of 30” or the like. Which week does it end with?")
    text = f"The sheet is headed week {named}, and its figures do not show whether that has been bowled. Has it?"
    options = [
        Option(str(named), f"Yes, week {named + 1} is next"),
        Option(str(named - 1), f"No, week {named} is next"),
    ]
    return Question("sheet:week", text, options)


def _date(job: ImportJob, sheet: StandingSheet) -> datetime.date | None:
    dates = banner_dates(sheet.banner, job.night_dates)
    if len(dates) < 2:
        return dates[0] if dates else None
    options = [Option(str(date), short_date(date)) for date in dates]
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
    options = [
        Option("week", f"For week {week}, which is all that the sheet shows"),
        Option("floor", "Until their own average is higher, as under a limit on how far one can drop"),
        Option("none", "Not at all: use pins over games"),
    ]
    answer = job.ask(Question("sheet:averages", text, options, default="week"), sheet.name)
    for entry, row in rows.items() if answer in ("week", "floor") else ():
        values = {"average": int(row.figures["average"]), "at_least": answer == "floor"}
        last_week = None if answer == "floor" else week
        stored = entry.rerates.filter(first_week=week).first()
        if stored:
            job.update(stored, last_week=last_week, **values)
        else:
            job.add(Rerate(entry=entry, first_week=week, last_week=last_week, **values), "re-rating")
