"""Walk-ins, and what the overhead screen shows."""

import datetime

import pytest
from django.test import Client
from django.utils import timezone

from league.models import League, Match, Series
from league.queries.access import COMMAND_LINE, PUBLIC
from league.queries.clock import today
from league.queries.desk.pairs import on_pair
from league.services.desk.open_play import start_open_play
from tests.desk import Screen, cells, view_of
from tests.desk_forms import Forms, order, scores
from tests.leagues import make_league, match_of
from tests.pages import text

NINES, EIGHTS = "9-", "8-"


@pytest.fixture
def do(client, clerk):
    """The forms of Ann and Bo's open play on lane 2."""
    client.force_login(clerk)
    return Forms(client, start_open_play(COMMAND_LINE, 2, ["Ann", "Bo"]))


@pytest.fixture
def at(monkeypatch):
    """Set today's clock."""
    day = today()

    def at(hour, minute=0):
        moment = datetime.datetime.combine(day, datetime.time(hour, minute), timezone.get_current_timezone())
        monkeypatch.setattr(timezone, "now", lambda: moment)

    return at


@pytest.fixture
def tonight(db):
    """A league match on lanes 1 and 2 at seven."""
    match = match_of(make_league(first_night=today()))
    League.objects.update(start_time=datetime.time(19))
    return match


def field(kind, name):
    return f"{kind}{Series.objects.get(guest=name).pk}"


def winners(match):
    return [f"{win.title}: {win.said}" for win in view_of(match).winners]


def overhead():
    return on_pair(PUBLIC.visible_leagues(), 1)


def test_a_comma_is_part_of_a_name_and_a_form_sent_twice_starts_one_game(client, do):
    for _ in range(2):
        client.post("/desk/open-play/", {"lane": 9, "names": "King, Jr.\r\nBo"})
    assert order(Match.objects.get(lane=9), 1) == ["King, Jr.", "Bo"]


def test_people_are_added_renamed_and_removed_during_a_game(client, do):
    match, phone = do.match, Forms(client, do.match, phone=True)
    Screen(match).type("X 72")
    assert phone("people", added="Cy\nDi", **{field("name", "Ann"): "Anne"}) is None
    assert phone("people", **{field("remove", "Bo"): "on", field("name", "Cy"): ""}) is None
    assert order(match, 1) == ["Anne", "Bo", "Di"]
    assert [scores(match, place=place) for place in (1, 2, 3)] == [[10], [9], [None]]
    assert "Two people are called di" in phone("people", added="di")
    assert "One to 8 people" in phone("people", **{field("remove", name): "on" for name in ("Anne", "Di")})


def test_between_games_a_newcomer_waits_for_the_next_and_a_leaver_can_come_back(do):
    match = do.match
    Screen(match).type((NINES + EIGHTS) * 10)
    assert do("people", added="Cy", **{field("remove", "Ann"): "on"}) is None
    assert do("again") is None
    Screen(match).type((NINES + NINES) * 10)
    assert winners(match) == ["Game 1: Ann wins with 90", "Game 2: Bo and Cy tie with 90", "Overall: Bo wins with 170"]
    assert do("people", added="ann") is None
    assert do("again") is None
    Screen(match).type("X")
    assert (list(cells(match)), scores(match)) == (["Ann", "Bo", "Cy"], [90, None, 10])


def test_play_again_asks_in_the_middle_of_a_game_and_then_ends_it(do):
    assert do("again") == "Game 1 has not begun yet."
    Screen(do.match).type("72 X")
    question = do("again")
    assert question == "Game 1 is not over for Ann and Bo. End it here, and start the next?"
    assert winners(do.match) == []
    assert do("again", sure=question) is None
    Screen(do.match).type("5")
    assert (scores(do.match), winners(do.match)) == ([9, 5], ["Game 1: Bo wins with 10"])


def test_after_finish_the_phone_leads_to_the_result_and_no_other_key_does(client, do):
    match, phone = do.match, Client()
    link = Forms(client, match, phone=True).base
    Screen(match).type((NINES + EIGHTS) * 10)
    assert do("finish") is None
    result = f"/open-play/{match.pk}/{match.link_key}/"
    assert result in phone.get(link).text
    assert "Game 1: Ann wins with 90" in text(phone.get(result))
    assert phone.get(f"/open-play/{match.pk}/guess/").status_code == 404


def test_the_code_of_open_play_that_nobody_finished_stops_with_its_day(client, do):
    link = Forms(client, do.match, phone=True).base
    Match.objects.update(date=today() - datetime.timedelta(days=1))
    assert [Client().get(link + action).status_code for action in ("", "people/")] == [403, 403]


def test_open_play_gives_the_overhead_up_to_the_league_and_never_takes_it_back(at, tonight):
    at(15)
    walk_ins = start_open_play(COMMAND_LINE, 2, ["Ann"])
    assert overhead() == [walk_ins]
    at(18, 45)
    assert overhead() == [tonight]
    at(19, 30)
    Screen(walk_ins).type("X")
    assert overhead() == [tonight]


def test_open_play_has_the_overhead_once_the_league_is_done_and_someone_comes(at, tonight):
    at(15)
    walk_ins = start_open_play(COMMAND_LINE, 2, ["Ann"])
    at(21)
    Screen(tonight).type(NINES * 60 + ">" + NINES * 60)
    assert overhead() == [tonight]
    at(21, 10)
    newcomers = start_open_play(COMMAND_LINE, 1, ["Bo"])
    assert overhead() == [newcomers, walk_ins]


def test_starting_on_a_lane_that_a_league_has_or_soon_needs_asks_first(client, clerk, at, tonight):
    at(18)
    client.force_login(clerk)
    typed = {"lane": 2, "names": "Ann"}
    question = client.post("/desk/open-play/", typed).context["question"]
    assert question.startswith("A league match has lane 2 from 19:00")
    assert client.post("/desk/open-play/", typed | {"sure": question}).status_code == 302
    assert client.post("/desk/open-play/", typed | {"lane": 3}).status_code == 302


def test_the_overhead_shows_the_series_so_far_and_who_is_up_between_games(client, tonight):
    Screen(tonight).type((NINES + EIGHTS) * 10 + ">" + EIGHTS * 20)
    between = text(client.get("/overhead/1/"))
    assert "▶ Bowler 1A" in between
    assert "Bowler 1A is up in game 2" in between
    Screen(tonight).type("72")
    shown = text(client.get("/overhead/1/"))
    assert "Bowler 1A 90 Series 99" in shown
    assert "G1 won 296 Series 431" in shown  # 170 and 9, with 126 a game
