import datetime

import pytest

from league.models import Adjustment
from league.queries.access import COMMAND_LINE
from league.queries.clock import today
from league.rules.entry.cursor import Spot
from league.rules.facts import GameFact
from league.services.changes import change
from league.services.desk.scores import set_game
from tests.desk import Screen
from tests.files import bring
from tests.leagues import make_league, match_of
from tests.pages import download, mid_season, text

pytestmark = pytest.mark.django_db
URL = "/leagues/tuesday/"


def singles(*nights, weeks=None, **settings):
    """One game a night for one point. Each night lists what each team's one bowler bowls."""
    scores = [
        (week, team, 1, f"Bowler {team}A", score)
        for week, night in enumerate(nights, 1)
        for team, score in enumerate(night, 1)
    ]
    settings = {"team_size": 1, "games_per_night": 1, "points": {"team_series": 0}} | settings
    return make_league(teams=2, weeks=weeks or len(nights), scores=scores, **settings)


def columns(client, *keys, path=URL, name="standings"):
    return [tuple(row[key] for key in keys) for row in download(client, path, name)]


def test_the_table_has_movement_and_next_weeks_average_and_handicap(client):
    singles((150, 140), (100, 200), (100, 200), weeks=5, handicap={"base": 200, "percent": 100})
    assert columns(client, "place", "moved", "name", "won", "lost", "percentage", "average", "handicap") == [
        ("1", "0", "Team 2", "2", "1", "66.6", "180", "20"),
        ("2", "0", "Team 1", "1", "2", "33.3", "116", "84"),
    ]
    assert columns(client, "name", "moved", path=f"{URL}weeks/2/") == [("Team 2", "1"), ("Team 1", "-1")]
    assert 'aria-label="down 1"' in client.get(f"{URL}weeks/2/").text


def test_places_points_and_handicaps_show_their_working(client):
    singles((150, 140), (100, 200), weeks=3)
    page = text(client.get(URL))
    assert "Tied on 1 point; ahead on pins" in page
    assert "Week 1: 1" in page
    assert "200 + 63 = 263 against 100 + 63 = 163: won" in page
    assert "90% of (220 - 150) is 63" in text(client.get(f"{URL}weeks/1/"))


def test_an_absentee_score_and_a_target_show_their_working(client):
    make_league(teams=3, scores=[(1, 3, 1, "Bowler 3A", 100, 100, 100), (1, 3, 2, "Bowler 3B", "a", "a", "a")])
    page = text(client.get(f"{URL}weeks/1/"))
    assert "a140 Entering average 150, with 0 of 3 games bowled; absent, 150 less 10 is 140" in page
    assert "Target 280 Team average 300 less 20 is 280" in page
    assert "bowled 240: unearned" in page


def test_a_tie_for_first_at_the_end_needs_a_roll_off(client):
    singles((150, 140), (100, 200))
    assert "Roll-off needed: Team 2 and Team 1 are tied for first." in text(client.get(URL))
    assert columns(client, "tied_for") == [("1st",), ("1st",)]
    assert "Roll-off" not in text(client.get(f"{URL}weeks/1/"))


def test_a_split_season_has_a_table_for_each_half_and_the_whole(client):
    singles((150, 140), (150, 140), (100, 200), standings={"segment_starts": [3]})
    assert columns(client, "name", "won")[0] == ("Team 2", "1")
    assert columns(client, "name", "won", path=f"{URL}segments/1/")[0] == ("Team 1", "2")
    assert columns(client, "won", path=f"{URL}season/") == [("2",), ("1",)]
    assert "Team 1 won the 1st half." in text(client.get(f"{URL}segments/1/"))
    assert "Roll-off needed: Team 1 and Team 2 meet for the title." in text(client.get(URL))


def test_the_race_agrees_with_each_weeks_table(client):
    league = singles((150, 140), (150, 140), (100, 200), (150, 150), weeks=5)
    with change(COMMAND_LINE, league, "Ruling") as log:
        log.save(Adjustment(team=league.teams.first(), week=3, won=-2, reason="Late fees"))
    assert "Team 1, week 3: -2 won. Late fees" in text(client.get(URL))
    race = download(client, URL, "race")
    assert [row["team_1"] for row in race] == ["0", "0", "1", "0"]
    for row in race:
        won = {team: float(n) for team, n in columns(client, "team", "won", path=f"{URL}weeks/{row['week']}/")}
        assert float(row["team_2"]) == max(won.values()) - won["2"]


def test_while_tonight_is_bowled_last_weeks_results_stay_up(client):
    make_league(**mid_season())
    assert "Week 3 results Week 2 results Week 4 lanes" in text(client.get(URL))
    assert "Standing sheet, week 2" in (page := text(client.get(f"{URL}print/")))
    assert "Recap sheets, week 3" in page


def test_a_page_that_is_not_live_does_not_say_that_a_match_is_in_progress(client):
    league = make_league(first_night=today())
    assert "Not started" in text(client.get("/"))
    Screen(match_of(league)).type("7")
    assert "Game 1, frame 1" in text(client.get("/"))
    assert 'class="live"' not in client.get(f"{URL}weeks/1/").text


def test_a_match_bowled_ahead_counts_without_moving_the_page_to_its_week(client):
    singles((150, 140), (), (), (150, 140), first_night=today() - datetime.timedelta(days=1))
    page = text(client.get(URL))
    assert "Week 1 results Week 2 lanes" in page
    assert "Includes matches bowled ahead for week 4." in page
    assert columns(client, "won")[0] == ("2",)


def test_a_correction_moves_the_standings_and_is_noted_on_its_week_without_its_reason(client):
    league = singles((150, 140), (150, 150), weeks=3)
    assert columns(client, "name")[0] == ("Team 1",)
    before = client.get(URL).text
    assert "corrected" not in text(client.get(f"{URL}weeks/1/"))
    set_game(COMMAND_LINE, match_of(league), 1, Spot(1, 1), GameFact(total=175), why="Misread slip")
    assert client.get(URL).text != before
    assert columns(client, "name")[0] == ("Team 2",)
    page = text(client.get(f"{URL}weeks/1/"))
    assert "A result was corrected on" in page
    assert "Misread" not in page
    assert "corrected" not in text(client.get(f"{URL}weeks/2/"))


def test_an_import_marks_only_the_matches_whose_scores_it_replaced(client):
    league = singles((150, 140), weeks=3)
    rows = b"week,team,position,bowler,game1\n1,2,1,Bowler 2A,175\n2,1,1,Bowler 1A,150\n2,2,1,Bowler 2A,150\n"
    bring(league, "scores", rows)
    assert ["corrected" in text(client.get(f"{URL}weeks/{week}/")) for week in (1, 2)] == [True, False]
