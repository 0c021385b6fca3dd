import re

import pytest
from django.utils.html import strip_tags

from league.models import Change, Game, User
from league.queries.access import Actor
from league.queries.history.wording import worded
from league.rules.entry.cursor import Spot
from league.rules.facts import GameFact
from league.services.desk import lineups, order
from league.services.desk.scores import set_game
from league.services.office import members, rulings
from tests.amending import whole_season
from tests.desk import Screen
from tests.leagues import make_league, match_of

HISTORY = "/admin/leagues/tuesday/history/"
WEEK_1 = [(1, team, place, f"Bowler {team}{'AB'[place - 1]}", 145, 150, 150) for team in (1, 2) for place in (1, 2)]


@pytest.fixture
def league(client, manager):
    client.force_login(manager)
    return make_league(scores=WEEK_1)


def correct(league, manager, total, why="Misread recap"):
    set_game(Actor.of(manager), match_of(league), 0, Spot(1, 1), GameFact(total=total), why=why)
    return Change.objects.first()


def words(response):
    return " ".join(strip_tags(response.text.replace("><", "> <")).split())


def differences():
    return [tuple(each) for each in worded([Change.objects.first()])[0].differences]


def test_the_making_of_a_league_lists_no_rows(league):
    assert differences() == []


def test_corrections_come_first_with_who_before_after_and_why_and_entry_is_grouped_by_match(client, league, manager):
    correct(league, manager, 175)
    screen = Screen(match_of(league, 2))
    for key in "72X":
        screen.type(key)
    page = words(client.get(HISTORY))
    assert re.search(
        r"Corrections 1 .*manager .*Week 1: Team 1 v Team 2 Why: Misread recap .*Bowler 1A, game 1 145 175 Undo "
        r"Entry, by match 1 .*Week 2: Team 2 v Team 1 3 Command line",
        page,
    )
    assert "Bowler 2A, game 1 7 7 2" in words(client.get(f"{HISTORY}matches/{match_of(league, 2).pk}/"))


def test_changes_are_worded_with_todays_names(league, manager):
    entry = correct(league, manager, 175)
    members.edit_entry(Actor.of(manager), league.entries.get(name="Bowler 1A"), {"name": "Ann", "carry_games": 3})
    assert differences() == [("Ann: name", "Bowler 1A", "Ann"), ("Ann: games carried in", "0", "3")]
    assert worded([entry])[0].differences == [("Ann, game 1", "145", "175")]


def test_a_rows_fields_are_listed_in_one_order_however_the_database_keeps_them(league, manager):
    carried = {"carry_pins": 450, "carry_games": 3}
    members.edit_entry(Actor.of(manager), league.entries.get(name="Bowler 1A"), carried)
    entry = Change.objects.first()
    for row in entry.rows:
        row["after"] = dict(reversed(row["after"].items()))
    assert [now for _, _, now in worded([entry])[0].differences] == ["450", "3"]


def test_rules_and_lineups_are_worded_for_bowlers(league, manager):
    actor = Actor.of(manager)
    rulings.amend_rules(actor, league, whole_season(handicap_base=200))
    assert differences() == [("Base", "The handicap base is 220.", "The handicap base is 200.")]
    lineups.put_in(actor, match_of(league), 0, Spot(1, 1), "Zed", lineups.Joins.CORRECTION, average=160, why="Mix-up")
    assert differences() == [
        ("Zed", "", "entering average 160"),
        ("Zed: bowler", "Bowler 1A", "Zed"),
        ("Zed: absentee score of", "", "Bowler 1A"),
    ]


def test_a_change_of_order_from_a_later_game_is_worded(league, manager):
    match = match_of(league, 2)
    set_game(Actor.of(manager), match, 0, Spot(1, 1), GameFact(total=150))
    order.reorder(Actor.of(manager), match, 0, [2, 1], first_game=2)
    assert ("Bowler 2A: turn in each game", "", "1, 2, 2") in differences()


def test_a_long_history_is_paged_in_a_fixed_number_of_queries(client, league, manager, django_assert_max_num_queries):
    for total in range(100, 143):
        correct(league, manager, total)
    with django_assert_max_num_queries(22):
        assert "Page 1 of 2" in words(client.get(f"{HISTORY}?show=correction&page=x"))
    assert client.get(f"{HISTORY}?show=correction&page=2").text.count("Misread recap") == 3
    assert client.get(f"{HISTORY}?show=money").status_code == 404


def test_an_undo_goes_through_the_preview_and_needs_a_reason_in_a_final_match(client, league, manager):
    address = f"{HISTORY}{correct(league, manager, 175).pk}/undo/"
    preview = client.post(address)
    assert "game 1 175 145" in words(preview)
    seen = preview.context["preview"].token
    client.post(address, {"seen": seen})
    assert Game.objects.filter(total=175).exists()
    assert "Undone" in words(client.post(address, {"seen": seen, "why": "It was 145"}, follow=True))
    assert not Game.objects.filter(total=175).exists()


def test_a_refused_undo_says_why(client, league, manager):
    first = correct(league, manager, 175)
    correct(league, manager, 180)
    assert "changed again since: Bowler 1A, game 1" in words(client.post(f"{HISTORY}{first.pk}/undo/", follow=True))


def test_a_secretary_cannot_reach_another_leagues_changes_through_their_own(client, league, manager):
    entry = correct(league, manager, 175)
    secretary = User.objects.create_user("other", role="secretary")
    make_league("other").secretaries.add(secretary)
    client.force_login(secretary)
    assert client.get(HISTORY).status_code == 404
    assert client.post(f"/admin/leagues/other/history/{entry.pk}/undo/").status_code == 404
    assert client.get(f"/admin/leagues/other/history/matches/{entry.match_id}/").status_code == 404
