"""Nothing from another screen moves the cursor under a key: the screen stops, and holds what is typed."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from league.queries.clock import today
from tests.desk import RemoteScreen
from tests.entry_page import expect_up, saved, sheet_is_current, stored_balls, type_keys
from tests.server import wait_until
from tests.timing import delayed


class Desk:
    """An entry screen that has been open for a while, on a match that someone else is scoring too."""

    def __init__(self, server, match, page, client):
        self.server, self.match, self.page, self.client = server, match, page, client
        page.goto(f"{server.url}/match/{match}/")
        expect(page.locator("#sheet")).to_have_attribute("data-live", "on")

    def type(self, keys):
        type_keys(self.page, keys)
        saved(self.page)

    def expect_held(self, keys):
        expect(self.page.locator("#held b")).to_have_text(keys)

    def enter_held(self):
        self.page.keyboard.press("Enter")
        saved(self.page)

    def substitute(self, name):
        """The other screen puts that bowler in the first place."""
        typed = {"bowler": name, "first": 1, "joins": "substitute"}
        assert self.client.post(f"/match/{self.match}/substitute/?at=0.1.1", data=typed).status_code == 302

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
        desk = Desk(server, server.match_ids(slug)[0], sign_in(page, "desk"), client)
        desk.slug = slug
        yield desk


def test_a_key_typed_after_someone_elses_ball_waits_for_the_clerk(desk):
    desk.hears("X")
    expect(desk.page.locator("#refusal")).to_be_hidden()  # so far it only watches
    desk.type("X")
    expect(desk.page.locator("#refusal")).to_contain_text(
        "Here it was Bowler 1A, game 1, frame 1. Now it is Bowler 1B, game 1, frame 1."
    )
    desk.page.keyboard.press("Escape")
    desk.type("9")
    assert desk.stored == {"1A": "X", "1B": "9"}
    desk.hears("-")
    desk.page.get_by_role("button", name="Go on with Bowler 1C").click()
    desk.type("8")
    assert desk.stored == {"1A": "X", "1B": "9-", "1C": "8"}


def test_a_frame_typed_past_a_dispute_reaches_its_own_bowlers(desk):
    desk.type("11 12 13")
    offline = desk.other_screen()
    desk.type("21 23 23")
    desk.hears("21 22 23  31 32 33  41 42 43", offline)
    desk.type("51 52 53")
    desk.expect_held("5 1 5 2 5 3")
    desk.enter_held()
    desk.expect_held("5 2 5 3")
    expect(desk.page.locator("#refusal")).to_contain_text("two versions of Bowler 1B’s game 1")
    desk.page.get_by_role("button", name="This screen’s version").click()
    desk.page.get_by_role("button", name="Enter them from Bowler 1B").click()
    saved(desk.page)
    assert desk.stored == {"1A": "1121314151", "1B": "1223324252", "1C": "1323334353"}


def test_frames_typed_after_a_substitute_was_put_in_elsewhere_are_not_given_to_the_substitute(desk):
    desk.page.context.set_offline(True)
    type_keys(desk.page, "11 12 13")
    desk.substitute("Sam Sub")
    desk.page.context.set_offline(False)
    expect(desk.page.locator(".dispute")).to_be_visible()
    desk.type("21 22 23")
    desk.expect_held("2 1 2 2 2 3")
    desk.page.get_by_role("button", name="Also entered").click()
    desk.page.get_by_role("button", name="Enter them from Sam Sub").click()
    saved(desk.page)
    assert desk.stored == {"ub": "1121", "1B": "1222", "1C": "1323"}


def test_a_change_further_down_the_order_stops_the_screen_when_its_turn_comes(desk):
    desk.hears("v 9-")
    expect_up(desk.page, "Bowler 1A, game 1, frame 1")
    desk.type("X 72 81")
    desk.expect_held("7 2 8 1")
    assert desk.stored == {"1A": "X", "1B": "9-"}


def test_the_bowler_chosen_with_a_click_gets_the_next_balls(desk):
    desk.type("X")
    desk.hears("9-")
    desk.page.get_by_role("button", name="Bowler 1B", exact=False).first.click()
    desk.type("8-")
    assert desk.stored == {"1A": "X", "1B": "9-8-"}


def test_backspace_works_as_soon_as_someone_elses_slip_has_gone(desk):
    desk.type("7")
    other = desk.other_screen()
    desk.hears("F", other)
    desk.hears("b", other)
    desk.type("⌫")
    assert desk.stored == {}


def test_a_screens_own_balls_and_forms_never_stop_it(desk):
    with delayed(desk.page, "**/live/**"):
        desk.page.reload()
        desk.type("X a")
        expect(desk.page.get_by_role("radio", name="Absent")).to_be_focused()
        desk.page.keyboard.press("Enter")
        desk.type("72 81")
    wait_until(lambda: desk.stored == {"1A": "X81", "1C": "72"})


def test_a_watching_sheet_follows_a_pass_and_agrees_with_the_screen_after_a_form(desk, new_context):
    sheet = new_context().new_page()
    sheet.goto(f"{desk.server.url}/leagues/{desk.slug}/weeks/1/lanes/1/")
    desk.type("p X X X")
    expect(sheet.locator(".up").first).to_contain_text("Bowler 1C")
    desk.type("o")
    desk.page.get_by_role("button", name="Save").click()
    expect(desk.page.locator("#dialog")).to_be_hidden()
    saved(desk.page)
    expect_up(desk.page, "Bowler 1C, game 1, frame 2")
    expect(sheet.locator(".up").first).to_contain_text("Bowler 1C")
