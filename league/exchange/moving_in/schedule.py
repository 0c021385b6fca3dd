"""Making a league's schedule follow on from its standing sheet: the weeks' numbers and dates, and the lanes."""

import datetime
from typing import NamedTuple

from league.exchange.findings import About
from league.exchange.identify.teams import is_unused
from league.exchange.job import ImportJob
from league.exchange.questions import Question
from league.exchange.reading.dates import possible_dates
from league.exchange.standing_sheet.sheet import PrintedWeek, StandingSheet
from league.models import LeagueNight, Match, Team
from league.queries.office.planning import first_lane, weeks_apart
from league.rules.facts import NightKind
from league.rules.schedule.planning import Pairing, weekly_dates
from league.rules.settings import MAX_LANE, MAX_WEEKS
from league.rules.words import short_date
from league.services.office.pairings import pairings_of, redraw_from, set_pairings

WEEK = datetime.timedelta(weeks=1)
LONGEST_BREAK = 4 * WEEK  # nights that start later than this after the sheet are a slip, not a holiday

Dates = dict[int, datetime.date]  # of every regular week
Draw = dict[int, dict[int, Pairing]]  # by week and lane, with team ids. Empty for a position round


class Reached(NamedTuple):
    """The last night that the sheet includes."""

    week: int
    date: datetime.date | None


def follow_on(job: ImportJob, sheet: StandingSheet, reached: Reached) -> None:
    """Change only what disagrees with the sheet, and not even that if the secretary says to keep it."""
    next_week = reached.week + 1
    coming = _numbered(sheet.coming, reached.week)
    dates = _dates(job, sheet, reached, coming)
    printed: Draw = {}
    for week, each in coming.items():
        if week in dates and (each.pairings or each.is_position_round):
            printed[week] = _by_team_id(job, each.pairings)
    spare_teams = _spare_teams(job, sheet)

    options = {"sheet": "Yes", "keep": "No, leave the schedule as it is"}
    text = "Make the coming weeks’ dates and lanes follow on from the sheet?"
    question = Question("schedule:follow", text, options, default="sheet")
    rows_before = job.rows_written
    is_kept = question.option(job.findings.given_for(question.key)) == "keep"
    if not is_kept:
        _apply(job, dates, printed, spare_teams, _first_lane(job, sheet), next_week)
    if is_kept or job.rows_written > rows_before:
        job.ask(question, sheet.name)

    if next_week not in job.nights:
        job.note(About.LOOK, f"The schedule has no week {next_week}. Add any weeks that are left to bowl.")
    elif next_week not in printed:
        advice = "Compare Schedule with the league’s own before that night."
        job.note(About.LOOK, f"The sheet does not give the lanes for week {next_week}. {advice}")


def night_to_night(job: ImportJob) -> datetime.timedelta:
    """A week, or two for a league that bowls every other week."""
    return weeks_apart(job.league) * WEEK


def _numbered(coming: list[PrintedWeek], week_reached: int) -> dict[int, PrintedWeek]:
    weeks, week = {}, week_reached
    for each in coming:
        week = each.week or week + 1
        if week_reached < week <= MAX_WEEKS:
            weeks[week] = each
    return weeks


def _by_team_id(job: ImportJob, pairings: dict[int, Pairing]) -> dict[int, Pairing]:
    ids = {number: team.pk for number, team in job.teams.items()}
    return {lane: (ids.get(odd or 0), ids.get(even or 0)) for lane, (odd, even) in pairings.items()}


def _regular_nights(job: ImportJob) -> dict[int, LeagueNight]:
    return {week: night for week, night in sorted(job.nights.items()) if night.fact.is_regular}


def _dates(job: ImportJob, sheet: StandingSheet, reached: Reached, coming: dict[int, PrintedWeek]) -> Dates:
    """The league's nights after the sheet's date are its next weeks, in turn, so its holidays stay free."""
    own = {week: night.date for week, night in _regular_nights(job).items()}
    day = reached.date
    if day is None:
        return own
    step = night_to_night(job)
    later = sorted(date for date in own.values() if date > day)
    if later and own.get(reached.week + 1) == later[0] and later[0] - day > step - WEEK:  # it follows on already
        dates = {week: date for week, date in own.items() if week <= reached.week}
    else:
        dates = {week: day - (reached.week - week) * step for week in range(1, reached.week + 1)}
        later = [date for date in later if not (date - day) % step]
        if later and later[0] - day > LONGEST_BREAK:
            later = []

    last_week = min(sheet.banner.weeks or max(own, default=0), MAX_WEEKS)
    for week in range(reached.week + 1, last_week + 1):
        printed = _printed_date(coming.get(week), day)
        day = printed or min((date for date in later if date > day), default=day + step)
        dates[week] = day
    return {week: date for week, date in dates.items() if week in own or week not in job.nights}


def _printed_date(week: PrintedWeek | None, night_before: datetime.date) -> datetime.date | None:
    soon = weekly_dates(night_before + WEEK, 6)
    readings = possible_dates(week.date, soon) if week and week.date else []
    return next((date for date in readings if date in soon), None)


def _spare_teams(job: ImportJob, sheet: StandingSheet) -> list[Team]:
    """Teams that the new-league form made and nobody has used. Any other that the sheet lacks stays, with a note."""
    on_sheet = {row.team for row in sheet.teams}
    spare = []
    for number, team in job.teams.items():
        if number in on_sheet:
            continue
        if is_unused(team) and not team.adjustments.exists():
            spare.append(team)
        else:
            job.note(About.LOOK, f"Team {number}, {team}, is not on the sheet. It stays, with nothing carried in.")
    return spare


def _first_lane(job: ImportJob, sheet: StandingSheet) -> int:
    lanes = [lane for each in sheet.coming for lane in each.pairings]
    lane = min(lanes, default=sheet.banner.first_lane or 0)
    return lane if lane % 2 and lane + len(job.teams) < MAX_LANE else first_lane(job.league)


def _is_as_printed(night: LeagueNight | None, pairings: dict[int, Pairing]) -> bool:
    if night is None:
        return False
    return pairings_of(night) == pairings if pairings else night.kind == NightKind.POSITION


def _apply(job: ImportJob, dates: Dates, printed: Draw, spare_teams: list[Team], lane: int, next_week: int) -> None:
    matches = Match.objects.filter(night__league=job.league, night__week__gte=next_week)
    drawn = {team for pairing in matches.values_list("odd_team", "even_team") for team in pairing if team}
    has_other_draw = drawn and (drawn != {team.pk for team in job.teams.values()} or lane != first_lane(job.league))
    has_other_matches = not all(_is_as_printed(job.nights.get(week), printed[week]) for week in printed)
    draw_from = min((week for week in dates if week >= next_week and week not in job.nights), default=0)

    _set_nights(job, dates, next_week)
    if spare_teams:
        _remove_teams(job, spare_teams)
    if spare_teams or has_other_draw:
        draw_from = next_week
        redraw_from(job.log, job.league, 1, lane)
    elif draw_from:
        redraw_from(job.log, job.league, draw_from, lane)
    for week, pairings in printed.items():
        if not _is_as_printed(job.nights[week], pairings):
            _pair(job, job.nights[week], pairings)
    if has_other_matches:  # the draw here is not the league's own, so the rest is drawn to put off meeting again
        draw_from = max(printed) + 1
        redraw_from(job.log, job.league, draw_from, lane)
    if draw_from in dates:
        job.findings.changed["lane schedule"] = 1
        whose = f"The matches from week {draw_from} on are drawn by Scoresheet, from lane {lane}."
        job.note(About.SCHEDULE, f"{whose} If the league has a printed schedule, import it or type it in.")


def _set_nights(job: ImportJob, dates: Dates, next_week: int) -> None:
    own = _regular_nights(job)
    for week in own.keys() - dates.keys():
        set_pairings(job.log, own[week], {})
        job.delete(job.nights.pop(week))
        job.findings.removed["week"] += 1
    moved = [week for week, date in dates.items() if job.update(job.night(week, date), date=date)]
    job.findings.changed["week"] += len(moved)
    if moved and next_week in dates:
        job.note(About.SCHEDULE, f"The dates move so that week {next_week} is on {short_date(dates[next_week])}.")
    if dates and own.keys() != dates.keys():
        end = f"week {max(dates)}, on {short_date(dates[max(dates)])}"
        instead = f", and not with week {max(own)}" if own else ""
        advice = "For a holiday, push the weeks back under Schedule."
        job.note(About.SCHEDULE, f"The season ends with {end}{instead}. {advice}")


def _remove_teams(job: ImportJob, teams: list[Team]) -> None:
    for night in job.nights.values():
        set_pairings(job.log, night, {})
    for team in teams:
        job.delete(job.teams.pop(team.number))
        job.findings.removed["team"] += 1
        job.note(About.SCHEDULE, f"{team} is not on the sheet, and is removed.")


def _pair(job: ImportJob, night: LeagueNight, pairings: dict[int, Pairing]) -> None:
    set_pairings(job.log, night, pairings)
    job.findings.changed["lane schedule"] = 1
    if pairings:
        job.note(About.SCHEDULE, f"Week {night.week} takes its matches and lanes from the sheet.")
    else:
        job.update(night, kind=NightKind.POSITION.value)
        job.note(About.SCHEDULE, f"Week {night.week} is a position round.")
