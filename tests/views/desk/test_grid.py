"""Totals typed into the recap grid or the Score form, over whatever is there."""

import datetime

import pytest

from league.queries.access import COMMAND_LINE
from league.queries.clock import today
from league.services.desk.match_day import postpone
from tests.desk import Screen, cells, view_of
from tests.desk_forms import Forms, said_against, scores, shown
from tests.leagues import make_league, match_of


@pytest.fixture
def do(client, clerk, match):
    client.force_login(clerk)
    return Forms(client, match)


def test_a_total_typed_over_a_late_bowlers_game_is_what_it_counts(do, match):
    do("late", frame=4)
    question = do.cell("0.1.1", "170")["question"]
    assert "part of a game that counts 170 in all" in question
    assert do.cell("0.1.1", "170", sure="yes") == {}
    assert scores(match)[0] == 170
    assert do.cell("0.1.1", "171") == {}
    assert (cells(match)["Bowler 1A"][0], view_of(match).teams[0].result.series[0].fact.scores) == ("t171", [])


def test_the_score_form_also_takes_a_total_over_a_late_game_as_what_it_counts(do, match):
    do("late", frame=4)
    assert do("score", total=170, sure=do("score", total=170)) is None
    assert scores(match)[0] == 170


@pytest.mark.parametrize("text", ["136", "p136"])
def test_typing_what_a_part_games_cell_already_shows_keeps_its_balls(do, match, text):
    Screen(match).type("X")
    do("left", kind="hurt")
    assert do.cell("0.1.1", text) == {}
    assert (scores(match)[0], cells(match)["Bowler 1A"][0]) == (136, "hurt 9: X")


def test_more_pins_than_the_frames_bowled_can_make_are_refused(do, match):
    assert "cannot make more than 30" in do("score", total=250, kind="late", missed=9)
    assert "cannot make more than 30" in do.cell("0.1.1", "late 9: 250")["refusal"]
    assert do("score", total=20, kind="late", missed=9) is None
    assert scores(match)[0] == 20 + 126


@pytest.mark.parametrize(("theirs", "said"), [("180", "180"), ("a", "absent"), ("X|7", "X 7, ball by ball")])
def test_a_cell_that_someone_else_changed_says_what_they_entered(do, theirs, said):
    do.cell("0.1.1", theirs)
    assert do.cell("0.1.1", "150", was="|") == {
        "changed": f"Someone else has just changed Bowler 1A’s game 1 to {said}."
    }


def test_a_correction_to_a_game_that_has_moved_on_keeps_both_and_can_be_saved(client, match):
    phone = Forms(client, match, phone=True)
    Screen(match).type("72 X")
    fields = phone.open("score") | {"frame1": "81"}
    Screen(match).type("9/")
    refused = phone.post("score", "0.1.1", fields)
    assert "to 72 9/, ball by ball. The form now has that" in said_against(refused)
    assert said_against(phone.post("score", "0.1.1", shown(refused.context["form"]))) is None
    assert cells(match)["Bowler 1A"][0] == "8|1|9|/"


def test_a_total_follows_its_bowler_through_a_change_of_order_and_goes_to_nobody_else(do, match):
    do("order", place1=2, place2=1)
    assert do.cell("0.1.1", "155", bowler="Bowler 1A") == {}
    do("substitute", bowler="Sam Sub")
    assert do.cell("0.1.1", "166", bowler="Bowler 1B") == {"refusal": "Sam Sub now has that place in game 1."}
    assert cells(match) == {"Sam Sub": ["", "", ""], "Bowler 1A": ["155", "", ""]}


def test_the_grid_asks_when_a_postponed_match_was_bowled_before_it_takes_a_score(client, clerk):
    client.force_login(clerk)
    do = Forms(client, match_of(make_league(first_night=today() - datetime.timedelta(days=10))))
    postpone(COMMAND_LINE, do.match, True, None)
    assert "data-asks" in client.get("/desk/tuesday/1/grid/").text
    assert list(do.cell("0.1.1", "150")) == ["ask_first"]
    assert do("when") is None
    assert do.cell("0.1.1", "150") == {}
    assert view_of(do.match).teams[0].result.series[0].fact.date == today()


def test_desk_staff_are_offered_nothing_on_a_final_match_that_they_may_not_use(client, clerk, manager):
    bowled = [(1, team, place, f"Bowler {team}{'AB'[place - 1]}", 150, 150, 150) for team in (1, 2) for place in (1, 2)]
    match = match_of(make_league(scores=bowled))
    offered = {}
    for user in (clerk, manager):
        client.force_login(user)
        text = client.get(match.desk_url).text + client.get("/desk/tuesday/1/grid/").text
        offered[user] = {action for action in ("reopen", "postpone", "forfeit", "score") if f"/{action}/" in text}
    assert offered == {clerk: set(), manager: {"reopen", "postpone", "forfeit", "score"}}
