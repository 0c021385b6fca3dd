"""A captain scoring by touch, on a small phone."""

import pytest
from playwright.sync_api import expect

from league.queries.clock import today
from tests.desk import RemoteScreen
from tests.entry_page import GAME, expect_marks, expect_up, keys_for, phone_link, saved, stored_balls, tap_keys
from tests.timing import stop_the_clock

# What Safari lacks on iOS 15.0, and this browser would otherwise supply.
AS_ON_IOS_15 = """
delete AbortSignal.timeout; delete Array.prototype.findLast; delete Array.prototype.at; delete window.structuredClone;
delete HTMLFormElement.prototype.requestSubmit;
delete HTMLDialogElement.prototype.showModal; delete HTMLDialogElement.prototype.close;
"""


@pytest.fixture
def scan(server, new_context):
    """Opens a new league's first match on a phone."""

    def scan(script="", **options):
        slug = f"league-{len(list(server.folder.iterdir()))}"
        server.add_league(slug, first_night=today(), **options)
        phone = new_context(has_touch=True, is_mobile=True).new_page()
        phone.set_viewport_size({"width": 360, "height": 640})
        phone.match = server.match_ids(slug)[0]
        phone.add_init_script(script)
        stop_the_clock(phone)
        phone.goto(phone_link(server, phone.match))
        return phone

    return scan


def switch_to(phone, team):
    phone.get_by_role("button", name=f"{team} · Team {team}").tap()


def test_an_offline_phone_scores_a_whole_match_and_only_its_totals_wait(server, scan):
    phone = scan(team_size=1, games_per_night=2)
    phone.context.set_offline(True)
    tap_keys(phone, "X 7")
    expect_marks(phone, "X, 7")
    expect_up(phone, "Bowler 1A, game 1, frame 2")
    expect(phone.locator("#keypad [data-ball]:enabled")).to_have_text(["1", "2", "–", "/", "Foul"])
    expect(phone.locator("#saving")).to_have_text("Offline: 2 waiting")
    tap_keys(phone, keys_for(GAME)[2:] + "X" * 12)
    switch_to(phone, 2)
    tap_keys(phone, "X" * 12 + keys_for(GAME))
    expect_up(phone, "No balls left to enter")
    phone.context.set_offline(False)
    expect(phone.locator(".active .score:visible")).to_have_text("167")
    game, perfect = keys_for(GAME), "X" * 12
    assert stored_balls(server, phone.match) == {
        ("Bowler 1A", 1): game,
        ("Bowler 1A", 2): perfect,
        ("Bowler 2A", 1): perfect,
        ("Bowler 2A", 2): game,
    }


def test_an_offline_phone_passes_over_an_absentee_until_they_are_chosen(scan):
    phone = scan()
    phone.context.set_offline(True)
    phone.get_by_text("Lineup", exact=True).tap()
    phone.get_by_role("button", name="Pass over for now").tap()
    tap_keys(phone, "X 72")
    expect_marks(phone, "", "X, 72")
    phone.get_by_role("button", name="Bowler 1A").tap()
    tap_keys(phone, "X X X")
    expect_up(phone, "Bowler 1B, game 1, frame 3")


def test_take_back_works_on_the_team_in_view(scan):
    phone = scan()
    for team, key in ((2, "7"), (1, "9"), (2, "⌫")):
        switch_to(phone, team)
        tap_keys(phone, key)
    expect_marks(phone, "9")
    expect_marks(phone, "", side=1)


def test_a_phone_that_scans_again_is_on_its_own_team_and_can_take_back(scan):
    phone = scan()
    switch_to(phone, 2)
    tap_keys(phone, "X")
    saved(phone)
    again = phone.context.new_page()
    again.goto(phone.url)
    expect_up(again, "Bowler 2B, game 1, frame 1")
    tap_keys(again, "⌫")
    expect_up(again, "Bowler 2A, game 1, frame 1")


def test_a_double_tap_gives_only_one_bowler_the_strike(scan):
    phone = scan()
    tap_keys(phone, "X")
    phone.get_by_role("button", name="X, strike").tap()
    expect(phone.locator("#echo")).to_contain_text("A double tap counts once")
    expect_marks(phone, "X", "")
    tap_keys(phone, "4")
    phone.get_by_role("button", name="4", exact=True).tap()  # two balls of one frame can be that quick
    expect_marks(phone, "X", "44")


@pytest.mark.parametrize(("choice", "second_row"), [("Enter them", "7"), ("Discard", "")])
def test_balls_tapped_under_a_withdrawn_code_go_in_only_if_asked(server, scan, choice, second_row):
    phone = scan()
    tap_keys(phone, "X")
    saved(phone)
    phone.context.set_offline(True)
    tap_keys(phone, "7")
    new_link = phone_link(server, phone.match, "another")
    phone.context.set_offline(False)
    expect(phone.get_by_text("The desk has withdrawn this code")).to_be_visible()
    expect(phone.locator("#keypad")).to_be_hidden()
    phone.goto(new_link)
    expect(phone.locator("#old-code b")).to_have_text("Bowler 1B, game 1: 7 in frame 1")
    assert stored_balls(server, phone.match) == {("Bowler 1A", 1): "X"}
    phone.locator("#old-code").get_by_role("button", name=choice).tap()
    expect_marks(phone, "X", second_row)
    saved(phone)
    assert stored_balls(server, phone.match).get(("Bowler 1B", 1), "") == second_row


def test_a_phone_is_shown_the_way_to_the_result_when_the_match_is_made_final(server, scan):
    phone = scan(team_size=1, games_per_night=1)
    expect(phone.locator("#sheet")).to_have_attribute("data-live", "on")
    desk = server.client("desk")
    RemoteScreen(desk, phone.match).type("X" * 12 + ">" + "9-" * 10)
    desk.post(f"/match/{phone.match}/final/")
    phone.get_by_role("link", name="See the result").tap()
    expect(phone.locator(".badge")).to_contain_text("Final")


def test_correct_opens_whoever_just_bowled_and_can_be_saved_after_that_game_changes(server, scan):
    phone = scan()
    tap_keys(phone, "72")
    phone.get_by_role("link", name="Correct").tap()
    expect(phone.locator("#dialog-title")).to_have_text("Bowler 1A, game 1")
    RemoteScreen(server.client("desk"), phone.match).type("X 9")
    phone.get_by_label("Frame 1", exact=True).fill("81")
    phone.get_by_role("button", name="Save").tap()
    expect(phone.locator("#dialog")).to_contain_text("Someone else has just changed")
    phone.get_by_label("Frame 1", exact=True).fill("81")
    phone.get_by_label("Frame 2", exact=True).fill("9")
    phone.get_by_role("button", name="Save").tap()
    expect_marks(phone, "81, 9", "X")


def test_everything_is_in_reach_and_the_page_keeps_still(scan):
    phone = scan(team_size=4)
    switch_to(phone, 2)
    for name in ("Correct", "Absent", "Substitute"):
        tool = phone.get_by_role("link", name=name)
        expect(tool).to_be_in_viewport(ratio=1)
        assert tool.bounding_box()["height"] >= 44
    edit = phone.get_by_role("link", name="Edit Bowler 2A").bounding_box()
    assert min(edit["width"], edit["height"]) >= 44
    tap_keys(phone, "X 7/ 9- X 8")
    expect(phone.locator(".active .score").first).to_have_text("26")
    assert phone.evaluate("[scrollY, sheet.scrollTop, document.documentElement.scrollWidth]") == [0, 0, 360]


def test_balls_and_forms_work_without_what_ios_15_lacks(server, scan):
    phone = scan(AS_ON_IOS_15)
    phone.get_by_role("link", name="Absent").tap()
    phone.locator("#dialog .primary").tap()
    expect(phone.locator("#dialog")).to_be_hidden()
    expect_up(phone, "Bowler 1B, game 1, frame 1")
    tap_keys(phone, "8S/")
    saved(phone)
    assert stored_balls(server, phone.match) == {("Bowler 1B", 1): "S8/"}


def test_a_lead_off_starts_the_next_game_with_one_tap_and_the_anchor_still_finishes(server, scan):
    phone = scan()
    RemoteScreen(server.client("desk"), phone.match).type("9-" * 19)
    expect_up(phone, "Bowler 1B, game 1, frame 10")
    phone.get_by_role("button", name="Bowler 1A").tap()
    tap_keys(phone, "X")
    expect_up(phone, "Bowler 1B, game 1, frame 10")
    tap_keys(phone, "8- 7")
    saved(phone)
    stored = stored_balls(server, phone.match)
    assert (stored["Bowler 1A", 2], stored["Bowler 1B", 1][-2:], stored["Bowler 1B", 2]) == ("X", "8-", "7")


def test_the_buttons_are_for_an_absentee_who_was_tapped(scan):
    phone = scan()
    phone.get_by_role("link", name="Absent").tap()
    phone.locator("#dialog .primary").tap()
    expect_up(phone, "Bowler 1B, game 1, frame 1")
    phone.get_by_role("button", name="Bowler 1A").tap()
    phone.get_by_role("link", name="Substitute").tap()
    expect(phone.locator("#dialog-title")).to_have_text("In place of Bowler 1A")


def test_balls_that_came_too_late_are_listed_until_dismissed_and_the_desk_is_told(server, scan):
    phone = scan(team_size=1, games_per_night=1)
    context, link, match = phone.context, phone.url, phone.match
    context.set_offline(True)
    tap_keys(phone, "X 72 9⌫8/ 6")
    phone.close()
    desk = server.client("desk")
    RemoteScreen(desk, match).type("9-" * 10 + ">" + "9-" * 10)
    desk.post(f"/match/{match}/final/")
    context.set_offline(False)
    lost = "Bowler 1A, game 1: X in frame 1, 72 in frame 2, 8/ in frame 3, 6 in frame 4"
    for _ in range(2):
        again = context.new_page()
        again.goto(link)
        expect(again.locator("#unsaved .leftover")).to_contain_text("The desk has been told")
        expect(again.locator("#unsaved .leftover li")).to_have_text(lost)
    assert lost in desk.get(f"/match/{match}/").text
    again.get_by_role("button", name="Dismiss").tap()
    assert again.evaluate("Object.keys(localStorage)") == ["scoresheet-phone"]


def test_open_play_ends_with_its_winner_and_play_again_in_view(server, new_context):
    desk = server.client("desk")
    started = desk.post("/desk/open-play/", data={"lane": 31, "names": "Ann\nBo\nCy\nDi\nEd\nFlo"})
    match = int(started.headers["Location"].split("/")[2])
    phone = new_context(has_touch=True, is_mobile=True).new_page()
    phone.set_viewport_size({"width": 360, "height": 640})
    RemoteScreen(desk, match).type("11" * 59 + "7")
    phone.goto(phone_link(server, match))
    phone.get_by_role("button", name="2", exact=True).tap()
    expect(phone.locator(".game-over").get_by_text("Flo wins with 27")).to_be_in_viewport(ratio=1)
    expect(phone.get_by_role("link", name="Play again").first).to_be_in_viewport(ratio=1)
