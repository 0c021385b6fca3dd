import pytest

from league.models import Change, Game, Series
from league.queries.access import COMMAND_LINE, Actor
from league.rules.cursor import Spot
from league.rules.facts import GameFact, Kind
from league.rules.refusal import NotAllowed
from league.services.keys import send_keys
from league.services.lineups import mark_away
from league.services.scores import set_game
from tests.desk import Screen, cells, view_of
from tests.leagues import make_league, match_of

pytestmark = pytest.mark.django_db
PERFECT_PAIR = "X" * 24


@pytest.fixture
def match():
    return match_of(make_league())


def test_looking_at_a_match_makes_no_rows(match):
    assert view_of(match).teams[0].up == "Bowler 1A, game 1, frame 1"
    assert not Series.objects.exists()


def test_the_cursor_moves_on_when_a_frame_ends_and_each_team_has_its_own(match):
    assert Screen(match).type("7/ 8S > F9 < 1 X") is None
    assert cells(match) == {"Bowler 1A": ["7|/|X", "", ""], "Bowler 1B": ["S8|1", "", ""]}
    assert cells(match, 1)["Bowler 2A"][0] == "F|9"
    assert [team.up for team in view_of(match).teams] == ["Bowler 1B, game 1, frame 2", "Bowler 2B, game 1, frame 1"]


def test_the_cursor_passes_over_an_absentee_and_on_to_the_next_game(match):
    mark_away(COMMAND_LINE, match, 0, Spot(1, 1), Kind.ABSENT, 1)
    Screen(match).type("X" * 12 + "5")
    assert cells(match) == {"Bowler 1A": ["a", "5", ""], "Bowler 1B": ["X X X X X X X X X XXX", "", ""]}


def test_up_and_down_pick_a_bowler_who_is_catching_up(match):
    Screen(match).type("v X ^ X ^ 9")
    assert cells(match)["Bowler 1B"][0] == "X|X|9"


def test_backspace_returns_to_the_bowler_and_team_of_the_last_ball(match):
    screen = Screen(match)
    screen.type("X 72 >")
    screen.type("b 1")
    assert cells(match)["Bowler 1B"][0] == "7|1"
    assert screen.type("bbb b") == "This screen has no ball to take back."
    assert not Game.objects.exists()


def test_taking_back_the_last_ball_of_a_game_takes_back_its_point(match):
    screen = Screen(match)
    screen.type(PERFECT_PAIR + ">" + "-" * 40)
    assert view_of(match).result.score == "1–0"
    screen.type("b")
    assert view_of(match).result.score == "0–0"


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ("78", "Only 3 pins are standing in frame 1 for Bowler 1A."),
        ("7X", "Bowler 1A is on a second ball, so it cannot be a strike. Press / for a spare."),
        ("7S/S", "The last ball in frame 1 was a second ball, so it is not a split."),
    ],
)
def test_an_illegal_key_is_refused_and_those_behind_it_are_not_applied(match, keys, said):
    screen = Screen(match)
    assert screen.type(keys + "11") == said
    before = cells(match)
    assert "1" not in before["Bowler 1A"][0] + before["Bowler 1B"][0]
    sender, _ = send_keys(COMMAND_LINE, match, screen.sent)  # the answer was lost, and the browser asks again
    assert (sender.refusal, sender.last, cells(match)) == (said, len(keys), before)


def test_a_resent_batch_enters_only_what_is_new(match):
    screen = Screen(match)
    screen.type("X > 7")
    send_keys(COMMAND_LINE, match, screen.sent)
    send_keys(COMMAND_LINE, match, screen.sent._replace(keys=[*screen.sent.keys, "2"]))
    assert (cells(match)["Bowler 1A"][0], cells(match, 1)["Bowler 2A"][0]) == ("X", "7|2")


def test_the_second_clerk_to_enter_a_ball_is_told_and_keeps_the_key(match):
    first, second = Screen(match), Screen(match)
    first.type("X")
    assert "(Bowler 1A: strike in frame 1)" in second.type("X")
    assert (cells(match)["Bowler 1B"][0], second.batch.first) == ("", 1)
    assert second.type("9") is None


def test_two_clerks_can_take_a_team_each(match):
    first, second = Screen(match), Screen(match)
    assert [first.type("X"), second.type(">X"), first.type("9"), second.type("8")] == [None] * 4


def test_backspace_does_not_reach_into_a_game_that_was_corrected(match):
    screen = Screen(match)
    screen.type("7")
    set_game(COMMAND_LINE, match, 0, Spot(1, 1), GameFact(total=150), sure=True)
    assert "changed since" in screen.look().type("b")


def test_keys_are_held_if_a_restore_lost_earlier_ones(match):
    screen = Screen(match)
    screen.type("X")
    screen.batch = screen.batch._replace(first=9)
    assert "missing some earlier keys" in screen.type("X")


def test_only_a_finished_game_renews_the_season(match):
    screen, league = Screen(match), match.league
    screen.type("X")
    league.refresh_from_db()
    stamps = [league.stamp]
    for keys in ("X" * 19, "X"):
        screen.type(keys)
        league.refresh_from_db()
        stamps.append(league.stamp)
    assert stamps[0] == stamps[1] != stamps[2]


def test_a_phone_scores_its_own_match_in_its_lanes_name():
    league = make_league(teams=4)
    own, other = match_of(league), match_of(league, lane=3)
    own.link_key = "key"
    own.save()
    assert Screen(own, Actor.lane(own)).type("X") is None
    assert Change.objects.first().who == "Lane 1 phone"
    assert "no longer scores" in Screen(other, Actor.lane(own)).type("X")
    with pytest.raises(NotAllowed):
        Screen(own, Actor()).type("X")


def test_an_empty_place_is_vacant_and_scores_without_a_key():
    bowlers = [{"bowler": "Ann", "team": 1, "position": 2, "entering_average": 150}]
    match = match_of(make_league(bowlers=bowlers))
    Screen(match).type("X" * 12)
    assert cells(match)["Vacant"] == ["v", "v", "v"]
    assert view_of(match).teams[0].games[0].result.scratch == 420
