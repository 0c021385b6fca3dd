"""Another screen's balls never move the cursor under a key. The page's clock moves only when a test says so."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from league.queries.clock import today
from tests.desk import RemoteScreen
from tests.entry_page import expect_up, saved, sheet_is_current, stored_balls, type_keys
from tests.server import wait_until
from tests.timing import answers_delayed, delayed, stop_the_clock


class Desk:
    """An entry screen that has been open for a while, on a match that someone else is scoring too."""

    def __init__(self, server, match, page, client):
        self.server, self.match, self.page, self.client = server, match, page, client
        stop_the_clock(page)
        page.goto(f"{server.url}/match/{match}/")
        expect(page.locator("#sheet")).to_have_attribute("data-live", "on")
        self.wait(5)

    def type(self, keys):
        type_keys(self.page, keys)
        saved(self.page)

    def wait(self, seconds):
        self.page.clock.fast_forward(round(1000 * seconds))

    def other_screen(self):
        return RemoteScreen(self.client, self.match)

    def hears(self, keys, other=None):
        """The other screen types those keys, and its sheet arrives here."""
        assert (other or self.other_screen()).type(keys) is None
        self.catch_up()

    def catch_up(self):
        wait_until(lambda: sheet_is_current(self.server, self.match, self.page))

    @property
    def stored(self):
        """Game 1's balls, by the end of each bowler's name."""
        return {name[-2:]: balls for (name, _), balls in stored_balls(self.server, self.match).items()}


@pytest.fixture
def desk(server, page, sign_in):
    slug = f"league-{len(list(server.folder.iterdir()))}"
    server.add_league(slug, team_size=3, first_night=today())
    with closing(server.client("manager")) as client:
        yield Desk(server, server.match_ids(slug)[0], sign_in(page, "desk"), client)


def test_a_key_typed_as_someone_elses_ball_arrives_is_the_same_ball(desk):
    desk.hears("X")
    expect_up(desk.page, "Bowler 1B, game 1, frame 1")
    desk.type("X")
    assert desk.stored == {"1A": "X"}
    desk.wait(3)
    desk.type("9")
    assert desk.stored == {"1A": "X", "1B": "9"}


def test_an_answer_that_comes_between_two_keys_does_not_move_the_cursor(desk):
    desk.type("F")
    with answers_delayed(desk.page, "**/keys/"):
        type_keys(desk.page, "⌫")
        wait_until(lambda: sheet_is_current(desk.server, desk.match, desk.page) and not desk.stored)
        desk.hears("72")
        desk.wait(3)
        expect_up(desk.page, "Bowler 1A, game 1, frame 1")  # its take-back hides the other screen's 72
        type_keys(desk.page, "7")
    saved(desk.page)
    desk.type("2")
    assert desk.stored == {"1A": "72"}
    desk.wait(3)
    expect_up(desk.page, "Bowler 1B, game 1, frame 1")


def test_a_slip_and_its_backspace_count_as_typing(desk):
    desk.type("7")
    desk.hears("2")
    desk.wait(0.5)
    desk.type("5")
    desk.wait(1)
    desk.type("⌫")
    desk.wait(1.3)
    expect_up(desk.page, "Bowler 1A, game 1, frame 1")
    desk.type("2")
    assert desk.stored == {"1A": "72"}


def test_the_bowler_chosen_with_an_arrow_gets_the_next_balls(desk):
    desk.type("X")
    desk.hears("v 9-")
    desk.type("v 9-")
    assert desk.stored == {"1A": "X", "1C": "9-"}


def test_the_bowler_chosen_with_a_click_gets_the_next_balls(desk):
    desk.type("X")
    desk.hears("v 9-")
    desk.page.get_by_role("button", name="Bowler 1C").click()
    desk.type("9-")
    assert desk.stored == {"1A": "X", "1C": "9-"}


def test_the_ball_after_passing_over_goes_to_the_bowler_on_show(desk):
    desk.hears("X")
    desk.type("p")  # too soon to have seen that strike, so it is meant for the first bowler
    expect_up(desk.page, "Bowler 1B, game 1, frame 1")
    desk.type("7")
    assert desk.stored == {"1A": "X", "1B": "7"}


def test_backspace_works_as_soon_as_someone_elses_slip_has_gone(desk):
    desk.type("7")
    other = desk.other_screen()
    desk.hears("F", other)
    desk.wait(3)
    desk.hears("b", other)
    desk.type("⌫")
    assert desk.stored == {}


def test_a_page_that_has_only_just_opened_goes_by_the_latest_sheet(desk):
    """After a reload, the ball that arrives may be this screen's own last one."""
    with delayed(desk.page, "**/live/**"):
        desk.page.reload()
        desk.other_screen().type("X")
    desk.catch_up()
    desk.type("X")
    assert desk.stored == {"1A": "X", "1B": "X"}
