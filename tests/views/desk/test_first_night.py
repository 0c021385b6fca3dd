"""The first night, when half the names are unknown."""

import pytest

from league.models import Change
from league.queries.access import COMMAND_LINE
from league.services.history.undo import undo
from tests.clock import Clock
from tests.desk import Screen, cells, view_of
from tests.desk_forms import Forms
from tests.leagues import FIRST_NIGHT, make_league, match_of
from tests.office import roster, season
from tests.pages import text

ANN = {"bowler": "Ann Archer", "team": 1, "position": 1, "entering_average": 150}


@pytest.fixture
def league(client, manager, monkeypatch, settings):
    """Ann is on Team 1, which meets Team 2 on lanes 1-2. Teams 3 and 4 have nobody."""
    Clock(monkeypatch, settings, FIRST_NIGHT)
    client.force_login(manager)
    return make_league(teams=4, bowlers=[ANN])


def cell(client, match, at, typed, **more):
    answer = client.post(f"/match/{match.pk}/recap/", {"at": at, "text": typed, "was": "|", **more}).json()
    return {key: value for key, value in answer.items() if key not in ("html", "url", "version")}


def name(client, match, at, typed, **more):
    return cell(client, match, at, typed, is_name="yes", **more)


def test_recaps_have_blank_lines_and_no_guessed_totals(client, league):
    page = client.get("/leagues/tuesday/weeks/1/recaps/")
    assert not any(word in text(page) for word in ("Vacant", "v120", "Target", "legal lineup", "Team average"))
    [(_, _, first), (_, _, second)] = page.context["sheets"][0]["sides"]
    assert [str(row.get("bowler", "")) for row in first.rows] == ["Ann Archer", "", ""]
    assert [list(row) for row in second.footer] == [["bowler"]] * 4
    assert "A place that nobody fills scores 120" in text(page)


def test_teams_with_no_names_are_not_all_bowled(client, league):
    assert "All bowled" not in text(client.get("/desk/tuesday/1/")) + text(client.get("/"))
    assert "Ready to make final" not in text(client.get("/desk/tuesday/1/"))
    assert season(league).calendar.latest is None
    for game in (1, 2, 3):
        cell(client, match_of(league), f"0.{game}.1", "150")
    assert view_of(match_of(league)).status == "Waiting for names"
    assert "0 of 2 matches. No names yet for Team 2, Team 3, Team 4." in text(client.get("/admin/leagues/tuesday/"))
    assert "No names yet for Team 2, Team 3, Team 4." in text(client.get("/desk/tuesday/1/close/"))


def test_a_name_typed_into_a_vacant_place_is_still_there_next_week(client, league):
    match = match_of(league)
    assert name(client, match, "1.1.2", " Bob  Baker ") == {"joined": "Bob Baker"}
    assert name(client, match, "1.1.2", "bob baker") == {}  # sent again, or by the other captain
    assert cell(client, match, "1.1.2", "170", bowler="Bob Baker") == {}
    assert cells(match, 1)["Bob Baker"][0] == "170"
    assert roster(league, 2, 2) == {2: "Bob Baker"}
    assert "Bob Baker now has that place" in name(client, match, "1.1.2", "Cy Young")["refusal"]


def test_one_undo_takes_back_the_name_and_the_joining(client, league):
    name(client, match_of(league), "1.1.2", "Bob Baker")
    assert Change.objects.first().title == "Bob Baker joined Team 2 from week 1"
    undo(COMMAND_LINE, Change.objects.first())
    assert (roster(league, 2, 1), league.entries.count()) == ({}, 1)


@pytest.mark.parametrize("typed", [["Sam Spare (sub)"], ["Sam Spare sub"], ["Sam Spare", "Sam Spare (sub)"]])
def test_a_substitute_bowls_and_does_not_join(client, league, typed):
    for each in typed:
        assert "refusal" not in name(client, match_of(league), "0.1.2", each)
    assert "Sam Spare" in cells(match_of(league))
    assert roster(league, 1, 2) == {1: "Ann Archer"}


def test_sub_can_be_a_surname(client, league):
    assert name(client, match_of(league), "0.1.2", "Sam Sub") == {"joined": "Sam Sub"}


def test_the_grid_takes_nobody_off_a_team(client, league):
    name(client, match_of(league), "0.1.1", "Ann Archer (sub)")
    other = match_of(league, lane=3)
    question = name(client, other, "0.1.1", "Ann Archer")["question"]
    assert "would bowl for two teams" in question
    assert name(client, other, "0.1.1", "Ann Archer", sure=question) == {}
    assert (roster(league, 1, 2), roster(league, 3, 2)) == ({1: "Ann Archer"}, {})


@pytest.mark.parametrize("typed", ["150", "a", "(sub)", "x" * 101])
def test_what_is_no_name_makes_no_bowler(client, league, typed):
    assert "refusal" in name(client, match_of(league), "0.1.2", typed)
    assert league.entries.count() == 1


@pytest.mark.parametrize(("chosen", "members"), [({}, 2), ({"joins": "substitute"}, 1)])
def test_the_form_for_a_vacant_place_also_joins_unless_told_otherwise(client, league, chosen, members):
    address = f"/match/{match_of(league).pk}/substitute/?at=0.1.2"
    form = client.get(address).context["form"]
    shown = {field.name: field.value() or "" for field in form}
    assert client.post(address, shown | {"bowler": "Bob Baker"} | chosen).status_code == 302
    assert len(roster(league, 1, 2)) == members


def type_row(client, match, side, place, bowler, games=(1, 2, 3)):
    """A name and its totals, none of which may be asked about."""
    assert "question" not in name(client, match, f"{side}.1.{place}", bowler)
    for game in games:
        assert cell(client, match, f"{side}.{game}.{place}", "150") == {}


@pytest.mark.parametrize("games", [(1,), (1, 2, 3)])
def test_a_first_recap_is_typed_row_by_row_with_no_question(client, league, games):
    rows = [(0, 1, "Ann Archer"), (0, 2, "Bob Baker"), (1, 1, "Cy Young"), (1, 2, "Di Prince")]
    for side, place, bowler in rows:
        type_row(client, match_of(league), side, place, bowler, games)
    assert list(cells(match_of(league), 1)) == ["Cy Young", "Di Prince"]


def test_the_form_for_a_vacant_place_asks_no_more_than_the_grid(client, league):
    type_row(client, match_of(league), 0, 1, "Ann Archer")
    assert Forms(client, match_of(league))("substitute", "0.1.2", bowler="Bob Baker") is None


def test_any_other_change_to_a_first_recap_is_asked_about(client, league):
    type_row(client, match_of(league), 0, 1, "Ann Archer")
    assert "This changes a game that is over." in Forms(client, match_of(league))("average", handicap=0)


def test_a_name_for_a_game_that_was_scored_ball_by_ball_without_them_is_asked_about(client, league):
    match = match_of(league)
    Screen(match).type("9-" * 10)
    asked = name(client, match, "0.1.2", "Bob Baker")
    assert asked["question"] == "This changes a game that is over. Team 1, game 1: 363 becomes unfinished."
    assert asked["button"] == "Change the finished game"
    assert (list(cells(match)), league.entries.count()) == (["Ann Archer", "Vacant"], 1)
    for _ in range(2):
        assert "question" not in name(client, match, "0.1.2", "Bob Baker", sure=asked["question"])
    assert roster(league, 1, 1) == {1: "Ann Archer", 2: "Bob Baker"}


def test_a_yes_to_another_question_does_not_change_a_finished_game(client, league):
    match = match_of(league)
    near_name = name(client, match, "0.1.2", "Ann Archar")["question"]
    Screen(match).type("9-" * 10)
    asked = name(client, match, "0.1.2", "Ann Archar", sure=near_name)
    assert asked["question"].startswith("Did you mean Ann Archer? This changes a game that is over.")
    assert asked["names"] == ["Ann Archer"]


def test_a_team_that_has_bowled_short_before_is_asked_about_once_its_game_is_over(client, manager):
    client.force_login(manager)
    bowlers = [ANN, {"bowler": "Cy Young", "team": 2, "position": 1, "entering_average": 150}]
    scores = [(1, 1, 1, "Ann Archer", 150, 150, 150), (1, 2, 1, "Cy Young", 150, 150, 150)]
    match = match_of(make_league(bowlers=bowlers, scores=scores), week=2)
    assert name(client, match, "1.1.2", "Di Prince") == {"joined": "Di Prince"}
    for at, total in {"0.1.1": "250", "1.1.1": "100", "1.1.2": "100"}.items():
        cell(client, match, at, total)
    assert "Points for game 1: 1–0 becomes 0–0." in name(client, match, "0.1.2", "Bob Baker")["question"]
