"""Making a league's schedule follow on from its standing sheet: the weeks' numbers and dates, and the lanes."""

import datetime
from collections.abc import Collection
from typing import NamedTuple

from league.exchange.job import ImportJob
from league.exchange.reading.dates import possible_dates
from league.exchange.reading.findings import About
from league.exchange.reading.questions import Option, Question
from league.exchange.standing_sheet.lanes import PrintedWeek
from league.exchange.standing_sheet.sheet import StandingSheet
from league.models import LeagueNight, Match, Team
from league.queries.office.planning import first_lane, weeks_apart
from league.rules.facts import NightKind
from league.rules.schedule.planning import Pairing, weekly_dates
from league.rules.settings import MAX_LANE, MAX_WEEKS
from league.rules.words import short_date
from league.services.office.pairings import pairings_of, redraw_from, set_pairings

WEEK = datetime.timedelta(weeks=1)
LONGEST_BREAK = 4 * WEEK  # nights that start later than this after the sheet are a slip, not a holiday
FOLLOW, KEEP = "sheet", "keep"


class Reached(NamedTuple):
    """The last night that the sheet includes."""

    week: int
    date: datetime.date | None


class _Plan(NamedTuple):
    """The schedule as the sheet has it."""

    dates: dict[int, datetime.date]  # of every regular week
    coming: dict[int, dict[int, Pairing]]  # by week and lane, with team ids. Empty for a position round
    spare_teams: list[Team]
    lane: int


def follow_on(job: ImportJob, sheet: StandingSheet, reached: Reached) -> None:
    """Change only what disagrees with the sheet, and not even that if the secretary says to keep it."""
    coming = _numbered(sheet.coming, reached.week)
    dates = _dates(job, sheet, reached, coming)
    pairings = {
        week: _by_team_id(job, each.pairings)
        for week, each in coming.items()
        if week in dates and (each.pairings or each.is_position_round)
    }
    plan = _Plan(dates, pairings, _spare_teams(job, sheet), _first_lane(job, sheet))
    if _differs(job, plan, reached):
        options = [Option(FOLLOW, "Yes"), Option(KEEP, "No, leave the schedule as it is")]
        text = "Make the coming weeks’ dates and lanes follow on from the sheet?"
        if job.ask(Question("schedule:follow", text, options, default=FOLLOW), sheet.name) == FOLLOW:
            _apply(job, plan, reached)
    if reached.week + 1 not in job.nights:
        job.note(About.LOOK, f"The schedule has no week {reached.week + 1}. Add any weeks that are left to bowl.")
    elif reached.week + 1 not in pairings:
        job.note(
            About.LOOK,
            f"The sheet does not give the lanes for week {reached.week + 1}. "
            "Compare Schedule with the league’s own before that night.",
        )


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


def _dates(
    job: ImportJob, sheet: StandingSheet, reached: Reached, coming: dict[int, PrintedWeek]
) -> dict[int, datetime.date]:
    """The league's nights after the sheet's date are its next weeks, in turn, so its holidays stay free."""
    own = {week: night.date for week, night in _regular_nights(job).items()}
    day = reached.date
    if day is None:
        return own
    step = night_to_night(job)
    dates, later = _so_far_and_later(own, reached.week, day, step)
    last_week = min(sheet.banner.weeks or max(own, default=0), MAX_WEEKS)
    for week in range(reached.week + 1, last_week + 1):
        printed = _printed_date(coming.get(week), day)
        day = printed or min((date for date in later if date > day), default=day + step)
        dates[week] = day
    return {week: date for week, date in dates.items() if week in own or week not in job.nights}


def _so_far_and_later(
    own: dict[int, datetime.date], week_reached: int, day: datetime.date, step: datetime.timedelta
) -> tuple[dict[int, datetime.date], list[datetime.date]]:
    """The dates of the weeks that are carried in, and those of the league's own nights that can follow them."""
    later = sorted(date for date in own.values() if date > day)
    if later and own.get(week_reached + 1) == later[0] and later[0] - day > step - WEEK:
        return {week: date for week, date in own.items() if week <= week_reached}, later
    so_far = {week: day - (week_reached - week) * step for week in range(1, week_reached + 1)}
    later = [date for date in later if not (date - day) % step]
    return so_far, later if later and later[0] - day <= LONGEST_BREAK else []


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
        if team.name == f"Team {number}" and not (team.places.exists() or team.adjustments.exists()):
            spare.append(team)
        else:
            job.note(About.LOOK, f"Team {number}, {team}, is not on the sheet. It stays, with nothing carried in.")
    return spare


def _first_lane(job: ImportJob, sheet: StandingSheet) -> int:
    lanes = [lane for each in sheet.coming for lane in each.pairings]
    lane = min(lanes, default=sheet.banner.first_lane or 0)
    return lane if lane % 2 and lane + len(job.teams) < MAX_LANE else first_lane(job.league)


def _differs(job: ImportJob, plan: _Plan, reached: Reached) -> bool:
    own = {week: night.date for week, night in _regular_nights(job).items()}
    return own != plan.dates or _needs_new_draw(job, plan, reached) or bool(_weeks_paired_otherwise(job, plan))


def _needs_new_draw(job: ImportJob, plan: _Plan, reached: Reached) -> bool:
    """Whether the weeks to come are drawn for other teams or other lanes than the sheet's."""
    matches = Match.objects.filter(night__league=job.league, night__week__gt=reached.week)
    drawn = {team for pairing in matches.values_list("odd_team", "even_team") for team in pairing if team}
    if drawn and (drawn != {team.pk for team in job.teams.values()} or plan.lane != first_lane(job.league)):
        return True
    return bool(plan.spare_teams)


def _weeks_paired_otherwise(job: ImportJob, plan: _Plan) -> list[int]:
    def is_as_printed(week: int) -> bool:
        if week not in job.nights:
            return False
        if not plan.coming[week]:
            return job.nights[week].kind == NightKind.POSITION
        return pairings_of(job.nights[week]) == plan.coming[week]

    return [week for week in plan.coming if not is_as_printed(week)]


def _apply(job: ImportJob, plan: _Plan, reached: Reached) -> None:
    next_week = reached.week + 1
    is_new_draw = _needs_new_draw(job, plan, reached)
    differing = _weeks_paired_otherwise(job, plan)
    added = _set_nights(job, plan.dates, next_week)
    _remove_teams(job, plan.spare_teams)
    draw_from = next_week if is_new_draw else min((week for week in added if week >= next_week), default=0)
    if draw_from:
        redraw_from(job.log, job.league, 1 if is_new_draw else draw_from, plan.lane)
    for week in _weeks_paired_otherwise(job, plan):
        _pair(job, job.nights[week], plan.coming[week])
    if differing:  # the draw here is not the league's own, so the rest is drawn to put off meeting again
        draw_from = max(plan.coming) + 1
        redraw_from(job.log, job.league, draw_from, plan.lane)
    if draw_from in plan.dates:
        job.findings.changed["lane schedule"] = 1
        job.note(
            About.SCHEDULE,
            f"The matches from week {draw_from} on are drawn by Scoresheet, from lane {plan.lane}. "
            "If the league has a printed schedule, import it or type it in.",
        )


def _set_nights(job: ImportJob, dates: dict[int, datetime.date], next_week: int) -> Collection[int]:
    """Returns the weeks that are new."""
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
        last = max(dates)
        instead = f", and not with week {max(own)}" if own else ""
        job.note(
            About.SCHEDULE,
            f"The season ends with week {last}, on {short_date(dates[last])}{instead}. "
            "For a holiday, push the weeks back under Schedule.",
        )
    return dates.keys() - own.keys()


def _remove_teams(job: ImportJob, teams: list[Team]) -> None:
    if not teams:
        return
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
