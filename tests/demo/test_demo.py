from random import Random
from statistics import mean

import pytest

from league.demo.captains import stock_captains
from league.demo.centre import stock_demo
from league.demo.house import stock_house
from league.demo.simulation import bowl_game, simulate_season
from league.models import Captain, League, Match
from league.models import Game as GameRow
from league.queries.access import COMMAND_LINE
from league.queries.captains.page import CaptainsPage
from league.queries.clock import today
from league.queries.house.average_book import games_in_year
from league.queries.house.lapsed import lapsed_bowlers
from league.queries.house.tasks import house_tasks
from league.queries.pots.nights import night_pots
from league.queries.seasons import season_of
from league.rules.house.average_book import bowling_year, by_league
from league.rules.playoffs.outcome import playoffs_of
from scoring import Game
from tests.leagues import FIRST_NIGHT


def test_the_demo_is_three_invented_leagues_with_tonight_in_progress(db):
    mixed, trios, doubles = stock_demo()
    assert mixed.rules.weekly_fee
    brackets = night_pots(mixed, 12).results[0].brackets
    assert len(brackets) > 5
    assert not any(bracket.is_settled for bracket in brackets)
    assert trios.rules.has_bowler_points
    for league in (mixed, trios):
        season = season_of(league)
        assert "invented" in league.name
        assert {match.settled for match in season.matches if match.fact.date < today()} == {True}
        assert {match.settled for match in season.matches if match.fact.date == today()} == {False}
        assert any(
            season.is_substitute(bowled_series)
            for all_series in season.all_series.values()
            for bowled_series in all_series
        )
        games = GameRow.objects.filter(series__match__night__league=league)
        assert games.filter(kind="absent").exists()
        assert games.filter(balls__contains="S").exists()
        assert games.filter(total=None, kind="bowled", series__match__night__date=today()).exists()
    lanes = list(Match.objects.filter(night__date=today()).values_list("lane", flat=True))
    assert len(lanes) == len(set(lanes)) == 14

    season = season_of(doubles)
    assert ("invented" in doubles.name, season.divisions, bool(season.bonuses)) == (True, ["East", "West"], True)
    first, tonight, final = playoffs_of(season).rounds
    assert all(pairing.winner for pairing in first.pairings)
    assert (tonight.night.date, tonight.is_drawn, final.is_drawn) == (today(), True, False)
    assert [bool(pairing.match.fact.last_bowled and not pairing.winner) for pairing in tonight.pairings] == [True] * 2

    stock_house(mixed, trios, doubles)
    last_year = bowling_year(today()) - 1
    assert any(len(by_league(bowled)) > 1 for bowled in games_in_year(last_year).values())
    assert "Cora Lindenmoor" in [str(row["bowler"]) for row in lapsed_bowlers(last_year + 1).rows]
    to_do = " ".join(
        what for league in League.objects.all() for what, _, _ in house_tasks(COMMAND_LINE, league, season_of(league))
    )
    for expected in ("’s 300 game", "bowled without a card", "2 cards not sent in", "local award"):
        assert expected in to_do

    stock_captains(mixed)
    page = CaptainsPage(Captain.objects.get(team__number=1))
    assert [(card.can_score, card.own.is_query) for card in page.cards] == [(True, False), (False, True)]
    assert any(substitute.phone for substitute in page.coming.substitutes)


def test_a_seed_always_gives_the_same_season():
    def season(seed):
        settings = {"name": "Test", "slug": "test", "team_size": 2}
        return simulate_season(settings, teams=3, weeks=2, bowled=2, first_night=FIRST_NIGHT, seed=seed)

    assert season(1) == season(1) != season(2)


@pytest.mark.parametrize("skill", [120, 160, 200, 220])
def test_a_simulated_bowler_averages_about_their_skill(skill):
    random = Random(1)
    scores = [Game.from_notation(bowl_game(random, skill)).final_score() for _ in range(300)]
    assert mean(scores) == pytest.approx(skill, abs=7)
