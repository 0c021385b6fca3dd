"""A season worked out from the one before is the season worked out afresh."""

import datetime
import random

import pytest

from league.models import Entry, Game, LeagueNight, Match, Rerate, Series
from league.queries.seasons import season_facts, season_of
from league.rules.differences import moves
from league.rules.season.results import Season
from tests.leagues import FIRST_NIGHT, edit, make_league

pytestmark = pytest.mark.django_db


@pytest.fixture
def league():
    pins = random.Random(1)
    scores = [
        (week, team, place + 1, f"Bowler {team}{'AB'[place]}", *pins.sample(range(100, 250), 3))
        for week in range(1, 5)
        for team in range(1, 7)
        for place in range(2)
    ]
    return make_league(teams=6, weeks=5, scores=scores)


def test_after_any_edit_nothing_differs_from_a_fresh_season(league):
    chance = random.Random(2)

    def any_of(model):
        return chance.choice(list(model.objects.order_by("pk")))

    def day():
        return FIRST_NIGHT + datetime.timedelta(days=chance.randrange(40))

    edits = [
        lambda: edit(league, any_of(Game), total=chance.randrange(300)),
        lambda: edit(league, any_of(Game), kind="absent", total=None),
        lambda: edit(league, any_of(Series), date=day()),
        lambda: edit(league, any_of(Series), average_override=chance.randrange(300)),
        lambda: edit(league, any_of(Series), entry=any_of(Entry)),
        lambda: edit(league, any_of(Entry), entering_average=chance.randrange(300)),
        lambda: edit(league, Rerate(entry=any_of(Entry)), average=chance.randrange(300), first_week=2),
        lambda: edit(league, any_of(Match), date=day()),
        lambda: edit(league, match := any_of(Match), forfeited_by=match.odd_team),
        lambda: edit(league, any_of(LeagueNight), date=day()),
        lambda: edit(league, any_of(LeagueNight), cancelled=chance.random() < 0.3),
        lambda: edit(league, league, settings=league.settings | {"absent.deduction": chance.randrange(50)}),
    ]
    for make in edits * 4:
        season_of(league)
        make()
        assert moves(season_of(league), Season(season_facts(league))) == []


def test_a_correction_scores_only_that_bowlers_matches_again(league):
    before = season_of(league)
    game = Game.objects.filter(series__match__night__week=2).first()
    edit(league, game, total=game.total + 30)
    again = [match for match in season_of(league).matches if match not in before.matches]
    assert [match.fact.week for match in again] == [2, 3, 4]
