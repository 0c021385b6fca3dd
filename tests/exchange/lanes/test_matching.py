"""Whose each of a scorer's games is."""

import datetime

import pytest

from league.exchange.findings import About
from league.models import Game, Series
from league.queries.access import COMMAND_LINE
from league.rules.refusal import Refused
from league.services.desk.match_day import postpone
from tests.desk import lineups_of
from tests.files import run_command
from tests.leagues import match_of
from tests.scorers import G90, G150, G159, G300, event, games_on, lanes_league, night, series, take, xml

ZOE, BOB = "Zoë Ibáñez", "Robert Quill"
TEAM_1 = series(1, 1, "Zoe", G159, G150, G300) + series(1, 2, "Bob", G90, G90, G150)
TEAM_1_GAMES = {ZOE: [159, 150, 300], BOB: [90, 90, 150]}


def asks(league, content, **options):
    """What stops the import, which must have saved nothing."""
    before = Game.objects.count(), league.changes.count()
    with pytest.raises(Refused) as refusal:
        take(league, content, **options)
    assert (Game.objects.count(), league.changes.count()) == before
    return str(refusal.value)


def test_a_night_among_other_lanes_days_and_open_play(league):
    content = xml(
        event(series(1, 1, "Zoe", G300), series(1, 2, "Bob", G300), opened="1500", closed="1540"),
        event(series(2, 1, "Kid", G90), opened="1600", closed="1640"),
        event(TEAM_1, series(2, 1, "Ray", G90), series(2, 2, "Uma", G150), series(9, 1, "Zoe", G90, G90)),
        event(series(1, 1, "Zoe", G90), day="20260902"),
    )
    findings = take(league, content)
    assert games_on(league) == TEAM_1_GAMES
    assert games_on(league, 2) == {"Ray McKay Jr.": [90, "", ""], "Uma Van Horn": [150, "", ""]}
    assert Game.objects.get(total=159).balls == G159
    assert list(findings.notes[About.LEFT_OUT]) == [
        "2 games on other lanes: lane 9.",
        "1 game of other days: Wed 2 Sep 2026.",
        "3 games on lanes 1 and 2, taken for open play or practice.",
    ]
    assert "No games for Team 3 and Team 4." in findings.notes[About.LOOK]
    assert not match_of(league).final


def test_teams_that_start_on_each_others_lanes_and_change_every_game(league):
    take(league, "Lane,Name,Game,Score\n2,Zoe,1,101\n1,Ray,1,102\n1,Zoe,2,103\n2,Ray,2,104\n", week=1)
    assert games_on(league)[ZOE] == [101, 103, ""]
    assert games_on(league, 2)["Ray McKay Jr."] == [102, 104, ""]


def test_a_table_with_only_teams_or_only_names(league):
    take(league, "Team,Name,Game,Score\nTeam 4,Nell,1,101\n", week=1)
    take(league, "Name,Game,Score\nOtis Gray,1,102\nZoe,1,103\n", week=1)
    assert games_on(league, 4) == {"Nell Ford": [101, "", ""], "Otis Gray": [102, "", ""]}
    assert games_on(league)[ZOE][0] == 103
    assert "Which team did “Sam Subb” bowl for?" in asks(league, "Name,Game,Score\nSam Subb,2,99\n", week=1)


def test_namesakes_go_by_position_and_without_one_are_a_question(league):
    assert "Who is “Mike” on Team 3?" in asks(league, "Lane,Name,Game,Score\n3,Mike,1,101\n", week=1)
    take(league, xml(event(series(3, 2, "Mike", G90), series(3, 1, "Mike", G150), series(4, 1, "Nell", G90))))
    assert games_on(league, 3) == {"Mike Adler": [150, "", ""], "Mike Brandt": [90, "", ""]}


def test_an_answer_is_remembered_for_that_team_alone(league, tmp_path):
    file = tmp_path / "night.xml"
    file.write_text(night(series(1, 1, "Zoe", G90), series(1, 2, "Ace", G159)))
    assert f'--answer "name:ace on team 1={BOB}"' in asks(league, file.read_text())
    assert "Imported: 4 games added." in run_command("import_scores", "tuesday", file, "--same", f"Ace={BOB}")
    take(league, "Team,Name,Game,Score\n1,Ace,1,111\n", week=2)
    assert Game.objects.get(total=111).series.entry.name == BOB
    assert "Who is “Ace” on Team 4?" in asks(league, "Team,Name,Game,Score\n4,Ace,1,112\n", week=2)


def test_player_2_is_asked_about_every_week(league):
    take(league, "Team,Name,Game,Score\n1,Player 2,1,111\n", week=1, answers={"who:Player 2": BOB})
    take(league, "Team,Name,Game,Score\n1,Player 2,2,112\n", week=1)
    assert games_on(league)[BOB] == [111, 112, ""]
    assert "Who is “Player 2”" in asks(league, "Team,Name,Game,Score\n1,Player 2,1,113\n", week=2)


def test_a_substitute_from_game_2_and_a_newcomer(league):
    content = night(
        series(1, 1, "Newt", G150, G150, G150), series(1, 2, "Bob", G90), series(1, 2, "Sam Subb (sub)", G159, first=2)
    )
    take(league, content, answers={"who:Newt": "Newt Lark", "who:Newt Lark": "Newt Lark"})
    assert games_on(league) == {"Newt Lark": [150, 150, 150], BOB: [90], "Sam Subb": [159, ""]}
    assert take(league, content).summary == ""


@pytest.mark.parametrize("name", ["Sam", "Nell Ford"])
def test_a_substitutes_first_name_or_another_teams_member_is_a_question(league, name):
    assert f"Who is “{name}” on Team 1?" in asks(league, night(series(1, 1, "Zoe", G90), series(1, 2, name, G90)))


def test_a_blind_and_a_pacer_are_nobody(league):
    take(league, night(series(1, 1, "BLIND", 140, 140, 140), series(1, 2, "Bob", G90), series(1, 3, "Coach", G300)))
    assert games_on(league) == {ZOE: ["absent"] * 3, BOB: [90, "", ""]}
    assert league.entries.count() == 9


def test_the_scorers_order_is_taken(league):
    take(league, night(series(1, 1, "Robert", G90), series(1, 2, "Zoe", G150)))
    assert list(games_on(league)) == [BOB, ZOE]
    take(league, night(series(1, 2, "Robert", G90, first=2), series(1, 1, "Zoe", G150, first=2)))
    assert Series.objects.get(entry__name=ZOE).turns == [2, 1, 1]


def test_strangers_on_the_leagues_lanes_are_a_question(league):
    content = xml(event(series(1, 1, "Nell", G90), series(1, 2, "Otis", G90)))
    assert "Are these the games of Team 1?" in asks(league, content)


def test_lanes_that_were_opened_again_in_mid_match(league):
    again = event(series(1, 1, "Zoe", G150, G300), series(1, 2, "Bob", G90, G150), opened="1950")
    content = xml(event(series(1, 1, "Zoe", G159), series(1, 2, "Bob", G90)), again)
    assert "more than once" in asks(league, content)
    take(league, content, answers={"session:team 1 week 1": "in turn"})
    assert games_on(league) == TEAM_1_GAMES


def test_another_days_file_is_refused_until_it_is_said_to_be_a_make_up(league):
    day = datetime.date(2026, 9, 4)
    postpone(COMMAND_LINE, match_of(league), True, None)
    content = night(TEAM_1, day="20260904").replace("<LaneNumber>", "<LaneNumber>1")
    assert "no games of week 1 on Tue 1 Sep 2026. It has 8 games of other days" in asks(league, content, week=1)
    take(league, content, week=1, bowled=day)
    assert games_on(league) == TEAM_1_GAMES
    assert {line.series.date for line in lineups_of(match_of(league)).lines} == {day}


def test_last_weeks_table_sent_again_is_a_question(league):
    content = "Team,Name,Game,Score\n1,Zoe,1,101\n1,Zoe,2,102\n1,Zoe,3,103\n"
    take(league, content, week=1)
    assert "the very scores that the same bowlers have in week 1" in asks(league, content, week=2)


def test_balls_must_make_the_scorers_total(league):
    content = night(series(1, 1, "Zoe", G159, total=169), series(1, 2, "Bob", G90, total=120, handicap=30))
    assert "its balls make 159, but the scorer’s total is 169" in asks(league, content)
    take(league, content, unattended=True)
    assert games_on(league) == {ZOE: ["", "", ""], BOB: [90, "", ""]}
    take(league, content, answers={"counts:Zoe game 1 total 169 team 1 week 1": "total"})
    assert games_on(league)[ZOE][0] == 169


def test_a_total_with_no_balls_may_be_a_blind_score(league):
    assert "a total of 140, but no balls" in asks(league, night(series(1, 1, "Zoe", 140), series(1, 2, "Bob", G90)))


def test_the_handicap_is_taken_off_once_someone_says_so(league):
    content = "Lane,Name,Game,Total,Hdcp\n1,Zoe,1,320,45\n"
    assert "Does the column “Total” have the handicap in it?" in asks(league, content, week=1)
    take(league, content, week=1, answers={"scratch:Total": "handicap"})
    assert games_on(league)[ZOE][0] == 275


def test_balls_score_by_the_leagues_own_rule(db):
    league = lanes_league(scoring="no-tap-9")
    take(league, xml(event(series(1, 1, "Zoe", "9 " * 12, scoring="no-tap-9"), series(2, 1, "Ray", G150))))
    assert games_on(league)[ZOE][0] == 300


def test_a_substitute_on_two_teams_lanes_is_a_question(league):
    rows = "Lane,Name,Game,Score\n1,Zoe,1,150\n1,Sam Subb,1,140\n2,Ray,1,100\n2,Sam Subb,1,110"
    assert asks(league, rows, week=1).count("Who is “Sam Subb”") == 2


def test_a_fourth_game_is_a_question_since_the_first_may_be_practice(league):
    export = night(series(1, 1, "Zoe", G90, G159, G150, G300))
    assert "Which is the league’s first?" in asks(league, export)
    findings = take(league, export, answers={"first-game:team 1 week 1": "1"})
    assert "game 4, since the league bowls 3 games" in " ".join(findings.notes[About.LEFT_OUT])
    assert games_on(league)[ZOE] == [90, 159, 150]
    take(league, export, answers={"first-game:team 1 week 1": "2"})
    take(league, export)
    assert games_on(league)[ZOE] == [159, 150, 300]


def test_games_that_the_lane_counts_on_from_an_earlier_league_are_a_question(league):
    export = night(series(1, 1, "Zoe", G159, G150, G300, first=4))
    assert "Which is the league’s first?" in asks(league, export)
    take(league, export, answers={"first-game:team 1 week 1": "4"})
    assert games_on(league)[ZOE] == [159, 150, 300]
