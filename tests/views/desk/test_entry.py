"""What an entry screen's script sends, and what it is answered."""

import json

import pytest

from league.models import Game
from league.queries.access import COMMAND_LINE
from league.services.desk.closing import make_final
from league.services.desk.match_day import bowl_now, issue_link, revoke_link
from league.services.desk.open_play import change_people, start_open_play
from tests.desk import Screen, cells, next_ball_form, sheet_in, view_of
from tests.desk_forms import Forms

WHOLE_MATCH = "X" * 72 + ">" + "X" * 72


@pytest.fixture
def link(match):
    issue_link(COMMAND_LINE, match)
    match.refresh_from_db()
    return f"/lane/{match.pk}/{match.link_key}/"


def test_a_ball_is_answered_with_a_bare_acknowledgement(desk, match):
    assert desk.post(f"/match/{match.pk}/keys/", next_ball_form(match, "X7")).json() == {"last": 2, "versions": [1, 0]}
    (odd, _) = sheet_in(desk.get(f"/match/{match.pk}/keys/").json()["html"])["teams"]
    assert (odd["version"], [game["balls"] for game in odd["games"][:2]]) == (1, [["10"], ["7"]])


@pytest.mark.parametrize(
    "spoilt",
    [{"first": 0}, {"first": "9" * 30}, {"sender": ""}, {"screen": "a b"}]
    + [{"edits": text} for text in ("", "7", "[7]", "[{}]", '"X"', "[" * 100_000)],
    ids=lambda spoilt: str(spoilt)[:30],
)
def test_a_request_that_cannot_be_read_enters_nothing(desk, match, spoilt):
    response = desk.post(f"/match/{match.pk}/keys/", next_ball_form(match) | spoilt)
    assert (response.status_code, Game.objects.count()) == (400, 0)
    assert "could not be read" in response.json()["refusal"]


@pytest.mark.parametrize(
    "spoilt", [{"now": ["11"]}, {"now": "1"}, {"now": [[]]}, {"now": ["7", "7"]}, {"side": 2}, {"bowler": 1}], ids=str
)
def test_a_ball_that_cannot_be_read_or_bowled_enters_nothing(desk, match, spoilt):
    form = next_ball_form(match)
    form["edits"] = json.dumps([json.loads(form["edits"])[0] | spoilt])
    assert (desk.post(f"/match/{match.pk}/keys/", form).status_code, Game.objects.count()) == (400, 0)


def test_a_phone_is_told_that_its_code_was_withdrawn_and_what_was_saved_before(client, match, link):
    form = next_ball_form(match)
    client.post(f"{link}keys/", form)
    revoke_link(COMMAND_LINE, match)
    response = client.post(f"{link}keys/", form)
    assert (response.status_code, response.json()) == (403, {"reason": "withdrawn", "result": "", "last": 1})


@pytest.mark.parametrize("hidden", [False, True])
def test_a_phone_is_told_that_the_match_is_final_and_where_the_result_is(client, match, link, hidden):
    Screen(match).type(WHOLE_MATCH)
    make_final(COMMAND_LINE, match)
    match.league.hidden = hidden
    match.league.save(update_fields=["hidden"])
    result = "" if hidden else "/leagues/tuesday/weeks/1/lanes/1/"
    assert client.get(f"{link}keys/").json() == {"reason": "final", "result": result, "last": 0}
    assert ("/leagues/tuesday/" in client.get(link).text) is not hidden


def test_on_a_final_match_only_those_who_may_correct_it_are_offered_forms(desk, manager, match):
    late = next_ball_form(match)
    Screen(match).type(WHOLE_MATCH)
    make_final(COMMAND_LINE, match)
    assert desk.post(f"/match/{match.pk}/keys/", late).json()["reason"] == "final"
    assert cells(match)["Bowler 1A"][0].startswith("X")
    assert "score/?at=" not in desk.get(f"/match/{match.pk}/").text
    desk.force_login(manager)
    assert "score/?at=" in desk.get(f"/match/{match.pk}/").text


def test_a_pre_bowls_code_card_names_todays_lanes(desk, match, link):
    bowl_now(COMMAND_LINE, match, 11)
    assert "Lanes 11–12" in desk.get(f"/match/{match.pk}/code/").text


def test_a_pass_is_on_the_sheet_until_any_screen_chooses_that_bowler(match):
    Screen(match).type("p X X")
    assert view_of(match).teams[0].up == "Bowler 1B, game 1, frame 3"
    Screen(match).type("v X")
    assert view_of(match).teams[0].up == "Bowler 1A, game 1, frame 2"


def test_a_pass_made_offline_is_out_of_date_once_the_bowler_has_bowled(match):
    offline = Screen(match)
    Screen(match).type("X X")
    offline.type("p")
    assert view_of(match).teams[0].up == "Bowler 1A, game 1, frame 2"


def test_a_bowler_who_was_passed_over_is_offered_again_after_coming_late(desk, match):
    Screen(match).type("p X X")
    assert Forms(desk, match)("late") is None
    assert view_of(match).teams[0].up == "Bowler 1A, game 1, frame 3"


def test_a_disputed_game_does_not_hold_up_the_turn_and_its_two_screens_are_told_apart(desk, match):
    offline = Screen(match)
    Screen(match).type("X 72")
    offline.type("X 81 X X X X")
    assert view_of(match).teams[0].up == "Bowler 1A, game 1, frame 4"
    page = desk.get(f"/match/{match.pk}/").text
    assert "by Command line (first screen)" in page
    assert "by Command line (second screen)" in page


def test_walk_ins_are_shown_no_average(desk):
    match = start_open_play(COMMAND_LINE, 5, ["Ann"])
    Screen(match).type("X" * 12)
    change_people(COMMAND_LINE, match, {}, [], ["Bo"])
    assert "Avg " not in desk.get(f"/match/{match.pk}/").text
