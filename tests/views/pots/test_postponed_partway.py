"""A match that is postponed after it has begun, while the rest of its night goes on.

Four teams of two are in one bracket, seated 1A 3A, 1B 3B, 2A 4A, 2B 4B, and in a high game worth 8.00 a game.
Teams 3 and 4 are the ones postponed.
"""

import datetime

import pytest
from django.test import Client

from league.models import BracketSeat, Change, Series
from league.queries.access import COMMAND_LINE
from league.queries.clock import today
from league.services.history.undo import undo
from tests.clock import Clock
from tests.desk import Screen
from tests.desk_forms import Forms
from tests.leagues import match_of
from tests.pages import text
from tests.pots import PotsDesk, pots_league

pytestmark = pytest.mark.django_db
NIGHT = datetime.date(2026, 9, 1)
MAKE_UP = datetime.date(2026, 9, 4)
EVERY_GAME = {"1A": 180, "3A": 250, "1B": 170, "3B": 100, "2A": 160, "4A": 110, "2B": 150, "4B": 120}  # by seat
# 3A, 1B, 2A and 2B win game 1. 3A has the high game whenever theirs counts, and otherwise 1A has.
ONE_GAME_COUNTS = {"1A": "16.00", "1B": "25.00", "2A": "10.00", "3A": "8.00"}
TWO_GAMES_COUNT = {"1A": "8.00", "2A": "25.00", "3A": "26.00"}
ALL_GAMES_COUNT = {"2A": "10.00", "3A": "49.00"}


@pytest.fixture
def clock(monkeypatch, settings):
    return Clock(monkeypatch, settings, NIGHT)


@pytest.fixture
def desk(clock, client, manager):
    client.force_login(manager)
    desk = PotsDesk(client, pots_league(teams=4, team_size=2))
    for name in EVERY_GAME:
        for pot in ("Brackets", "High game"):
            assert not desk.enter(f"Bowler {name}", pot, "1")["error"]
    desk.close()
    for seat, name in enumerate(EVERY_GAME, 1):
        BracketSeat.objects.filter(pot_entry__entry__name=f"Bowler {name}").update(seat=seat)
    return desk


@pytest.fixture
def do(desk):
    """The forms of the match that is postponed, once the other has been bowled."""
    bowl(Forms(desk.client, match_of(desk.league)), 1, 2, 3)
    return Forms(desk.client, match_of(desk.league, lane=3))


def bowl(do, *games):
    for game in games:
        for side, team in enumerate(do.match.teams):
            for place, letter in enumerate("AB", 1):
                assert do.cell(f"{side}.{game}.{place}", str(EVERY_GAME[f"{team.number}{letter}"])) == {}


def close_leaving_open(desk, *lanes):
    assert desk.client.post("/desk/tuesday/1/close/", {f"postponed-{lane}": "on" for lane in lanes}).status_code == 302


def make_up(do, clock, *games):
    clock.day = MAKE_UP
    assert do("when", date=MAKE_UP) is None
    bowl(do, *games)


def days_bowled(match):
    match.refresh_from_db()
    return {series.date or match.day for series in Series.objects.filter(match=match)}


@pytest.mark.parametrize("date", [MAKE_UP, ""])
@pytest.mark.parametrize(("before", "after", "due"), [([1], [2, 3], ONE_GAME_COUNTS), ([1, 2], [3], TWO_GAMES_COUNT)])
def test_the_rest_holds_up_nobody_and_wins_nothing(desk, do, clock, date, before, after, due):
    bowl(do, *before)
    assert do("postpone", date=date) is None
    own_page = f"/leagues/tuesday/pots/1/bowlers/{desk.id_of('Bowler 3A')}/"
    assert desk.due() == due
    assert "0 (postponed)" in text(Client().get(own_page))

    make_up(do, clock, *after)
    assert do("final") is None
    assert desk.due() == due
    assert "0 (bowled on another day)" in text(Client().get(own_page))
    assert days_bowled(do.match) == {NIGHT}


def test_closing_the_night_postpones_it_in_the_same_way(desk, do, clock):
    bowl(do, 1)
    close_leaving_open(desk, 3)
    assert desk.due() == ONE_GAME_COUNTS
    make_up(do, clock, 2, 3)
    assert desk.due() == ONE_GAME_COUNTS


def test_a_game_stopped_in_the_middle_is_part_of_the_rest(desk, do, clock):
    bowl(do, 1)
    Screen(do.match).type("XXXX")
    assert do("postpone") is None
    make_up(do, clock)
    Screen(do.match).type("X" * 20)
    assert desk.due() == ONE_GAME_COUNTS


@pytest.mark.parametrize(
    ("action", "fields"), [("when", {}), ("bowl-now", {"lane": 7}), ("postpone", {"postponed": "", "date": ""})]
)
def test_a_match_that_goes_on_that_day_counts_in_full(desk, do, action, fields):
    bowl(do, 1)
    assert do("postpone", date=MAKE_UP) is None
    assert do(action, **fields) is None
    assert desk.due() == {"3A": "8.00"}
    bowl(do, 2, 3)
    assert desk.due() == ALL_GAMES_COUNT


def test_undoing_the_postponement_brings_the_rest_back(desk, do):
    bowl(do, 1)
    assert do("postpone", date=MAKE_UP) is None
    undo(COMMAND_LINE, Change.objects.first())
    bowl(do, 2, 3)
    assert desk.due() == ALL_GAMES_COUNT


def test_it_may_go_on_and_be_postponed_again(desk, do):
    bowl(do, 1)
    close_leaving_open(desk, 3)
    assert do("when") is None
    bowl(do, 2)
    assert do("postpone") is None
    assert desk.due() == TWO_GAMES_COUNT
    assert "data-asks" in desk.client.get("/desk/tuesday/1/grid/").text


@pytest.mark.parametrize(("typed_first", "typed_late"), [([], [1, 2]), ([1], [2])])
def test_totals_of_the_night_that_are_typed_after_the_postponement_count(desk, do, clock, typed_first, typed_late):
    bowl(do, *typed_first)
    assert do("postpone") is None
    clock.advance()
    assert do("when", date=NIGHT) is None
    bowl(do, *typed_late)
    make_up(do, clock, 3)
    assert desk.due() == TWO_GAMES_COUNT


def test_later_answers_and_dates_leave_the_make_ups_games_out(desk, do, clock):
    bowl(do, 1)
    assert do("postpone") is None
    make_up(do, clock, 2)
    assert do("postpone") is None
    clock.advance()
    assert do("when", date=NIGHT) is None
    assert do("when", date=today()) is None
    bowl(do, 3)
    assert desk.due() == ONE_GAME_COUNTS

    assert do("postpone", postponed="", date=today()) is None
    assert desk.due() == ONE_GAME_COUNTS
    assert days_bowled(do.match) == {NIGHT}


def test_a_night_whose_every_match_is_postponed_waits_and_counts_in_full(desk, clock):
    matches = [Forms(desk.client, match_of(desk.league, lane=lane)) for lane in (1, 3)]
    for do in matches:
        bowl(do, 1)
    close_leaving_open(desk, 1, 3)
    assert desk.due() == {"3A": "8.00"}
    for do in matches:
        make_up(do, clock, 2, 3)
        assert do("final") is None
    assert desk.due() == ALL_GAMES_COUNT
