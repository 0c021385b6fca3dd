"""A night of pots that does not go to plan."""

import datetime

import pytest
from django.test import Client

from league.models import Change, PotDraw, PotEntry
from league.queries.access import COMMAND_LINE
from league.queries.clock import today
from league.rules.entry.cursor import Spot
from league.rules.facts import Kind
from league.rules.refusal import Refused
from league.services.desk.lineups import mark_away, put_in
from league.services.desk.match_day import say_when_bowled
from league.services.history.undo import undo
from league.services.office.schedule import Snow, postpone_match, snow_week
from tests.clock import Clock
from tests.forms import confirm, send
from tests.leagues import match_of
from tests.office import bowl, night
from tests.pages import text
from tests.pots import JACKPOT, PotsDesk, pots_league

pytestmark = pytest.mark.django_db
OFFICE = "/admin/leagues/tuesday/"
SCORES = [200, 110, 150, 120, 190, 130, 140, 100]
# Game 1's four winners share the bracket's 35.00, and all eight share high games 2 and 3. 1A has high game 1.
ALL_TIED_AFTER_GAME_1 = {"1A": "18.75", "1C": "10.75", "2A": "10.75", "2C": "10.75"}
ALL_TIED_AFTER_GAME_1 |= dict.fromkeys(["1B", "1D", "2B", "2D"], "2.00")


@pytest.fixture
def clock(monkeypatch, settings):
    return Clock(monkeypatch, settings, today())


@pytest.fixture
def desk(clock, client, manager):
    client.force_login(manager)
    desk = PotsDesk(client, pots_league())
    desk.enter_all("Brackets")
    desk.enter_all("High game")
    return desk


@pytest.fixture
def drawn(desk):
    desk.close()
    desk.seat_in_order()
    return desk


def own_page(desk, name):
    return text(Client().get(f"/leagues/tuesday/pots/1/bowlers/{desk.id_of(name)}/"))


def test_a_substitutes_games_are_not_the_members(drawn):
    drawn.bowl(1, SCORES)
    put_in(COMMAND_LINE, match_of(drawn.league), 0, Spot(2, 1), "Sue Spare", average=150)
    drawn.bowl(2, SCORES)
    drawn.bowl(3, SCORES)
    assert drawn.due() == {"1A": "8.00", "1C": "10.00", "2A": "41.00"}


@pytest.mark.parametrize(
    ("whole_night", "on_the_night", "in_the_end"),
    [
        (True, {"1A": "8.00"}, {"1A": "49.00", "2A": "10.00"}),
        (False, ALL_TIED_AFTER_GAME_1, ALL_TIED_AFTER_GAME_1),
    ],
)
def test_games_cut_short_stand_and_the_rest_count_only_if_the_night_moves(
    drawn, clock, whole_night, on_the_night, in_the_end
):
    drawn.bowl(1, SCORES)
    make_up = today() + datetime.timedelta(days=3)
    if whole_night:
        snow_week(COMMAND_LINE, night(drawn.league, 1), Snow.MAKE_UP, make_up)
    else:
        postpone_match(COMMAND_LINE, match_of(drawn.league), True, make_up)
    assert drawn.due() == on_the_night

    clock.advance(3)
    drawn.bowl(2, SCORES)
    drawn.bowl(3, SCORES)
    assert drawn.due() == in_the_end


def test_a_dropped_night_tells_the_bowlers_of_their_refund(drawn):
    snow_week(COMMAND_LINE, night(drawn.league, 1), Snow.DROP, None)
    assert "Week 1 was canceled, so every entry is refunded." in own_page(drawn, "Bowler 1A")


def test_someone_absent_does_not_lead_the_games_still_to_come(drawn):
    mark_away(COMMAND_LINE, match_of(drawn.league), 1, Spot(1, 4), Kind.ABSENT, 3)
    drawn.bowl(1, SCORES[:7])
    lobby = text(Client().get("/lobby/"))
    assert "High game, game 1" in lobby
    assert "High game, game 3" not in lobby
    assert "Game 1 8th, with 0 (absent) Game 2 0 (absent)" in own_page(drawn, "Bowler 2D")


def test_undoing_a_draw_or_an_entry_after_a_score_needs_a_reason(desk):
    entered = Change.objects.first()
    desk.close()
    closed = Change.objects.first()
    desk.bowl(1, [200])
    send(desk.client, f"{OFFICE}pots/weeks/1/draw/", why="Drawn wrongly")
    for change in (Change.objects.first(), closed, entered):
        with pytest.raises(Refused, match="needs a reason"):
            undo(COMMAND_LINE, change)
        preview = desk.client.post(f"{OFFICE}history/{change.pk}/undo/")
        assert "Reason (optional)" not in text(preview)
        confirm(desk.client, preview)
    assert (PotDraw.objects.count(), PotEntry.objects.count()) == (0, 15)


def test_a_jackpot_has_no_public_page_and_stopping_it_says_what_is_left(client, manager):
    client.force_login(manager)
    pots_league([JACKPOT])
    send(client, "/desk/tuesday/1/pots/jackpots/1/", taken="40")
    for page in ("/leagues/tuesday/", "/desk/tuesday/1/pots/payouts/"):
        assert "/leagues/tuesday/pots/" not in client.get(page).text
    assert "Strike pot still holds $36.00" in text(send(client, f"{OFFICE}pots/1/stop/"))


def test_a_merge_gives_an_entrant_the_games_bowled_under_another_spelling(drawn):
    put_in(COMMAND_LINE, match_of(drawn.league), 0, Spot(1, 1), "Al Misspelled", average=150)
    drawn.bowl_the_night()
    assert drawn.due() == {"1C": "10.00", "2A": "49.00"}
    merge = f"{OFFICE}bowlers/{drawn.id_of('Bowler 1A')}/merge/"
    preview = send(drawn.client, merge, other=drawn.id_of("Al Misspelled"))
    assert "Week 1, Bowler 1A nothing due $49.00 due" in text(preview)
    confirm(drawn.client, preview)
    assert drawn.due() == {"1A": "49.00", "2A": "10.00"}


def test_a_match_postponed_before_it_begins_holds_up_nobody_and_its_make_up_wins_nothing(clock, client, manager):
    client.force_login(manager)
    desk = PotsDesk(client, pots_league(teams=4))
    for team in "1234":
        desk.enter(f"Bowler {team}A", "High game", "1")
    desk.close()
    match = match_of(desk.league, lane=3)
    postpone_match(COMMAND_LINE, match, True, today() + datetime.timedelta(days=3))
    bowl(desk.league, 1, without=[3], close=False)
    assert desk.due() == {"2A": "12.00"}

    clock.advance(3)
    say_when_bowled(COMMAND_LINE, match, today())
    bowl(desk.league, 1, without=[1], close=False)
    assert desk.due() == {"2A": "12.00"}
