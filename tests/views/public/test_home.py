import datetime
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from league.models import Team
from league.queries import topics
from league.queries.access import COMMAND_LINE
from league.queries.public import directory
from league.rules.entry.cursor import Spot
from league.rules.facts import GameFact
from league.services.desk import match_day
from league.services.desk.scores import set_game
from league.views.public.home import home_feed
from league.views.screens.lobby import lobby_feed
from tests.desk import Screen
from tests.leagues import edit, make_league, match_of
from tests.pages import CLEAN, mid_season, text
from tests.visitor import Visitor

pytestmark = pytest.mark.django_db


def test_home_shows_the_game_and_frame_and_follows_each_ball(client):
    league = make_league(**mid_season(2, team_size=1))
    assert "Game 2, frame 2" in text(client.get("/"))
    screen = Screen(match := match_of(league, 3))
    screen.type("X > X")
    assert "Game 2, frame 3" in text(client.get("/"))
    assert f"match:{match.pk}" in set(home_feed(None).topics) & set(lobby_feed().topics)


def test_a_match_bowled_ahead_shows_on_the_lanes_it_is_using(client):
    league = make_league(**mid_season())
    match_day.bowl_now(COMMAND_LINE, match_of(league, 4), 21)
    assert 'href="/leagues/tuesday/weeks/4/lanes/1/">Lanes 21–22' in client.get("/").text


def test_a_finished_season_is_listed_apart(client):
    make_league("long-ago", first_night=mid_season()["first_night"].replace(year=2020, day=1))
    page = text(client.get("/"))
    assert "Finished seasons Long-Ago" in page
    assert "Champions" not in page


def won_by_team_1(slug, year=2020):
    """A season of one match, which Team 1 wins by two games to one."""
    scores = [(1, 1, 1, "Bowler 1A", 160, 160, 140), (1, 2, 1, "Bowler 2A", 150, 150, 150)]
    return make_league(slug, team_size=1, weeks=1, scores=scores, first_night=datetime.date(year, 9, 1))


def queries_for_home():
    with CaptureQueriesContext(connection) as queries:
        home_feed(None)
    return len(queries)


def test_a_finished_season_names_its_champion_and_follows_a_correction():
    league, visitor = won_by_team_1("long-ago"), Visitor()
    assert "Long-Ago Ended 1 Sep 2020 Champions: Team 1" in text(visitor.get("/"))
    watched = home_feed(None).topics
    before = topics.versions(watched)
    set_game(COMMAND_LINE, match_of(league), 0, Spot(1, 1), GameFact(total=100), why="Misread")
    assert "Champions: Team 2" in text(visitor.get("/"))
    assert topics.versions(watched) != before


def test_a_youth_leagues_champion_has_its_short_name(client):
    league = won_by_team_1("juniors")
    edit(league, league.entries.get(name="Bowler 1A"), name="Amy Archer")
    edit(league, Team.objects.get(number=1), name="Amy Archer")
    edit(league, league, youth=True)
    assert "Champions: Amy A." in text(client.get("/"))


def test_finished_seasons_cost_no_query_once_their_champions_are_known():
    won_by_team_1("one")
    home_feed(None)
    with_one = queries_for_home()
    won_by_team_1("two")
    won_by_team_1("three")
    home_feed(None)
    assert queries_for_home() == with_one


def test_only_the_latest_finished_seasons_are_worked_out(client, monkeypatch):
    monkeypatch.setattr(directory, "MOST_CHAMPIONS", 1)
    won_by_team_1("older", 2019)
    won_by_team_1("newer")
    page = text(client.get("/"))
    assert "Newer Ended 1 Sep 2020 Champions: Team 1 Older Ended 1 Sep 2019" in page
    assert page.count("Champions") == 1


def test_the_warm_up_leaves_the_home_page_no_season_to_load():
    won_by_team_1("long-ago")
    make_league(**mid_season())
    directory.work_out_listings()
    with CaptureQueriesContext(connection) as queries:
        home_feed(None)
    assert not [query for query in queries if "league_place" in query["sql"]]


def test_the_lobby_marks_a_300_in_progress_a_clean_game_and_a_personal_best(client):
    options = mid_season(2, team_size=1)
    options["scores"] = [(week, 2, 1, "Bowler 2A", 200, 200, 200) for week in (1, 2, 4)]
    options["scores"] += [(3, 1, 1, "Bowler 1A", CLEAN, "X|X|X|X|X|X|X|", ""), (3, 2, 1, "Bowler 2A", 201, 200, "")]
    make_league(**options)
    lines = [" ".join(line.split()[:3] + line.split()[6:]) for line in rows(client.get("/lobby/"))[:4]]
    assert lines[0].startswith("Bowler 1A")
    assert lines[0].endswith("in progress")
    assert lines[1:] == ["217 Bowler 1A Clean game", "201 Bowler 2A Personal best", "200 Bowler 2A"]


def rows(response):
    cells = response.text.split("<tbody>")[1].split("</tr>")
    return [re.sub(r"<[^>]+>", " ", row) for row in cells]


def test_the_lobby_splits_a_long_table_evenly(client):
    make_league(**mid_season(14) | {"scores": []})
    assert [part.split("</tbody>")[0].count("<tr>") for part in client.get("/lobby/").text.split("<tbody>")[1:]] == [
        7,
        7,
    ]


@pytest.mark.parametrize("query", ["munoz", "MUÑOZ, ana", "  an mu ", "Ana Munos", "ana\x00"])
def test_search_forgives_case_accents_order_and_a_slip(client, query):
    make_league(bowlers=[{"bowler": "Ana Muñoz"}, {"bowler": "Ivo Marsh"}])
    page = text(client.get("/search/", {"q": query}))
    assert "Ana Muñoz Tuesday" in page
    assert "Ivo" not in page


def test_search_says_when_it_finds_nobody_and_refuses_a_query_longer_than_a_name(client):
    make_league()
    assert "Nobody is called “%”" in text(client.get("/search/", {"q": "%"}))
    assert client.get("/search/", {"q": "x" * 101}).status_code == 400
