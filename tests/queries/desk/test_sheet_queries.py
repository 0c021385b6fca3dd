"""What a ball and a sheet ask of the database, and that what they keep is never stale."""

import weakref

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from league.models import Match
from league.queries.access import COMMAND_LINE
from league.queries.desk.earlier_games import history
from league.queries.desk.lineups import match_numbered
from league.rules.entry.cursor import Spot
from league.rules.facts import GameFact
from league.services.desk.scores import set_game
from tests.desk import RemoteScreen, Screen, view_of
from tests.leagues import make_league, match_of
from tests.visitor import Visitor

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("pk", [0, 2**63, 10**30])
def test_a_number_that_no_match_has_finds_none(pk):
    with pytest.raises(Match.DoesNotExist):
        match_numbered(pk)


def test_a_later_sheet_follows_a_game_that_ends_is_taken_back_or_is_typed():
    league = make_league(team_size=1, average={"entering_games": 0})
    first = match_of(league)

    def average():
        teams = view_of(match_of(league, 2)).teams
        return next(team.result.series[0].average.value for team in teams if team.name == first.odd_team.name)

    screen = Screen(first)
    assert average() == 150
    screen.type("X" * 12)
    assert average() == 300
    screen.type("b")
    assert average() == 150
    set_game(COMMAND_LINE, first, 0, Spot(2, 1), GameFact(total=99))
    assert average() == 99


def test_a_matchs_earlier_games_are_let_go_once_they_have_been_read_again():
    match = match_of(make_league())

    def earlier_games():
        return weakref.ref(history(list(match.league.entries.all()), match.league.rules)[1])

    first = earlier_games()
    assert earlier_games()() is first() is not None
    set_game(COMMAND_LINE, match, 0, Spot(1, 1), GameFact(total=99))
    assert earlier_games()() is not None
    assert first() is None


def test_the_queries_for_a_ball_and_the_standings_do_not_grow_with_the_league_or_the_centre(client, manager):
    client.force_login(manager, "django.contrib.auth.backends.ModelBackend")
    public = Visitor()

    def queries(work):
        with CaptureQueriesContext(connection) as made:
            assert work().status_code == 200
        return len([query for query in made if "SAVEPOINT" not in query["sql"] and "FOR UPDATE" not in query["sql"]])

    def counts(slug, teams, weeks):
        scores = [
            (week, team, at + 1, f"Bowler {team}{'AB'[at]}", 150, 160, 170)
            for week in range(1, weeks)
            for team in range(1, teams + 1)
            for at in (0, 1)
        ]
        league = make_league(slug, teams=teams, weeks=weeks, scores=scores)
        clerk = RemoteScreen(client, match_of(league, weeks).pk)
        clerk.send("1>1<")
        Screen(match_of(league, weeks, lane=3)).type("X" * 24)  # games that end on other lanes cost it nothing
        ball = queries(lambda: clerk.send("2"))
        public.get(f"/leagues/{slug}/")
        unchanged = queries(lambda: public.get(f"/leagues/{slug}/"))
        set_game(COMMAND_LINE, match_of(league), 0, Spot(1, 1), GameFact(total=299), why="Misread")
        return ball, unchanged, queries(lambda: public.get(f"/leagues/{slug}/"))

    alone = counts("small", 4, 3)
    assert counts("big", 10, 9) == counts("another", 4, 3) == alone
    assert alone[:2] == (12, 1)
