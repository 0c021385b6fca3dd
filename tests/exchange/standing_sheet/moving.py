"""A new league, and moving a sheet into it."""

import datetime
from functools import partial

from league.exchange.importing import Import
from league.exchange.moving_in import steps
from league.management.answers import answers_from
from league.models import Match
from league.queries.access import COMMAND_LINE
from league.rules.settings import Rules
from league.services.office.leagues import Plan, start_league
from tests.exchange.standing_sheet.sheets import read
from tests.files import run_as_command

FIRST_NIGHT = datetime.date(2026, 9, 8)  # so that week 5 is on the sheet's date
NEXT_NIGHT = datetime.date(2026, 10, 13)
WEEK = datetime.timedelta(weeks=1)


def new_league(teams=4, first_date=FIRST_NIGHT, weeks=10, skipped=(), **rules):
    plan = Plan("Mixed", datetime.time(19), first_date, weeks, skipped=skipped)
    names = [f"Team {number}" for number in range(1, teams + 1)]
    return start_league(COMMAND_LINE, plan, Rules.read({"team_size": 3} | rules), names)


def move_in(league, text, answers=(), **flags):
    """Returns the import's job. A refusal is worded as the command's."""
    importing = Import(COMMAND_LINE, league, partial(steps.move_in, read(text)), answers_from(flags) | dict(answers))
    run_as_command(importing)
    league.refresh_from_db()
    return importing.job


def dates(league):
    return dict(league.nights.values_list("week", "date"))


def pairings(league, week):
    matches = Match.objects.filter(night__league=league, night__week=week).order_by("lane")
    return list(matches.values_list("lane", "odd_team__number", "even_team__number"))


def notes(move, about):
    return " ".join(move.findings.notes[about])
