"""Reading a league back, for tests of what its secretary does."""

from contextlib import contextmanager

from django.apps import apps

from league.models import Change, League, Match
from league.queries.access import COMMAND_LINE
from league.queries.seasons import season_of
from league.rules.entry.cursor import Spot
from league.rules.facts import GameFact
from league.rules.season.standings import standings
from league.services.changes import snapshot
from league.services.desk.closing import close_night
from league.services.desk.scores import set_game
from league.services.history.undo import undo

_STORED = (
    *("League", "Team", "Bowler", "Entry", "Place", "Rerate", "Adjustment", "LeagueNight", "Match", "Series", "Game"),
    *("Payment", "ExtraCharge", "CashLine", "OpeningBalance", "Notice", "Handbook"),
    *("PotEntry", "PotDraw", "BracketSeat", "JackpotTakings", "PotPayout"),
    *("Certification", "Card", "Award", "AwardMark"),
)


def everything():
    """Every stored fact, of every league."""
    return {(name, row.pk): snapshot(row) for name in _STORED for row in apps.get_model("league", name).objects.all()}


@contextmanager
def one_step():
    """The block makes one entry in the history, whose undo restores every row. It is then done again."""
    before, entries = everything(), Change.objects.count()
    yield
    after = everything()
    assert Change.objects.count() == entries + 1
    for expected in (before, after):
        undo(COMMAND_LINE, Change.objects.first(), "Checking")
        assert everything() == expected


def season(league):
    return season_of(League.objects.get(pk=league.pk))


def team(league, number):
    return league.teams.get(number=number)


def entry(league, name):
    return league.entries.get(name=name)


def night(league, week):
    return league.nights.get(week=week)


def pairs(league, week):
    """The team numbers on each pair of lanes; None is the bye."""
    matches = Match.objects.filter(night__league=league, night__week=week).order_by("lane")
    return list(matches.values_list("odd_team__number", "even_team__number"))


def roster(league, number, week):
    known = season(league)
    return {place.position: known.entries[place.entry_id].name for place in known.roster(team(league, number).pk, week)}


def points(league):
    """Points won, by team number, in the order of the table."""
    return {row.team.number: row.record.won for row in standings(season(league)).rows}


def bowl(league, week, *, without=(), close=True):
    """Every game of team N is 140 + 10N. Lanes in `without` are not bowled."""
    for match in night(league, week).matches.exclude(lane__in=without):
        for side, each in enumerate(match.teams):
            for game in league.rules.game_numbers if each else ():
                for place in league.rules.positions:
                    if place in roster(league, each.number, week):
                        set_game(COMMAND_LINE, match, side, Spot(game, place), GameFact(total=140 + 10 * each.number))
    if close:
        close_night(COMMAND_LINE, night(league, week), {})


def bowled(teams, weeks, size=2):
    """The same scores as rows for `make_league`, which is quicker."""
    return [
        (week, number, place, f"Bowler {number}{'ABCD'[place - 1]}", *[140 + 10 * number] * 3)
        for week in range(1, weeks + 1)
        for number in range(1, teams + 1)
        for place in range(1, size + 1)
    ]
