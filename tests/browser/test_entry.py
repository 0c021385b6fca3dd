"""A clerk at the entry screen, against a real server."""

import datetime

import pytest
from playwright.sync_api import expect

from league.queries.clock import today
from tests.entry_page import GAME, expect_marks, expect_up, keys_for, saved, stored_balls, type_keys
from tests.timing import delayed, stop_the_clock


def test_a_whole_match_typed_at_full_speed_reaches_a_watching_browser(server, entry, new_context):
    sheet, standings = new_context().new_page(), new_context().new_page()
    sheet.goto(f"{server.url}/leagues/{entry.slug}/weeks/1/lanes/1/")
    standings.goto(f"{server.url}/leagues/{entry.slug}/")
    nines, perfect = "9- " * 10, "X " * 9 + "XXX"
    for odd, even in [
        ((GAME, GAME), (nines, nines)),
        ((GAME, nines), (perfect, GAME)),
        ((perfect, GAME), (GAME, GAME)),
    ]:
        for arrow, games in (("ArrowLeft", odd), ("ArrowRight", even)):
            entry.keyboard.press(arrow)
            entry.keyboard.type(keys_for(*games).replace("X", "*", 1).lower())
    saved(entry)
    # Both teams get 126 a game. 334 + 257 + 467 = 1058 against 180 + 467 + 334 = 981.
    expect(sheet.locator("tr.strong").first).to_have_text("Total 460 383 593 1436")
    expect(sheet.locator("tr.strong").last).to_have_text("Total 306 593 460 1359")
    expect(sheet.locator(".points summary")).to_have_text(["3", "1"])
    leader = standings.locator("tbody tr").first
    expect(leader).to_contain_text("Team 1")
    expect(leader).to_contain_text("1436")


def test_keys_typed_into_the_search_box_never_reach_the_sheet(server, entry):
    type_keys(entry, "X")
    entry.get_by_label("Find a bowler").click()
    type_keys(entry, "F7⌫⌫⌫a")
    expect(entry.get_by_label("Find a bowler")).to_have_value("a")
    expect(entry.locator("#dialog")).to_be_hidden()
    saved(entry)
    assert stored_balls(server, entry.match) == {("Bowler 1A", 1): "X"}


def test_keys_behind_an_illegal_ball_wait_however_slowly_they_come(open_match):
    entry = open_match(team_size=4)
    stop_the_clock(entry)
    for key in "75X819/":
        entry.keyboard.press(key)
        entry.clock.run_for(500)
    expect(entry.locator("#refusal")).to_contain_text("Only 3 pins are standing")
    expect(entry.locator("#held b")).to_have_text("X 8 1 9 /")
    entry.keyboard.press("Enter")
    entry.reload()
    expect_marks(entry, "7", "", "", "")
    type_keys(entry, "⌫")
    expect(entry.locator("#keypad [data-ball]:enabled")).to_have_text(["1", "2", "–", "/", "Foul"])
    type_keys(entry, "2 6")  # the right ball goes in, and the next takes its place in the line
    expect(entry.locator("#held b")).to_have_text("X 8 1 9 / 6")
    entry.keyboard.press("Enter")
    expect_marks(entry, "72, 6", "X", "81", "9/")
    saved(entry)
    entry.reload()
    type_keys(entry, "⌫")
    expect(entry.locator("#echo")).to_have_text("Bowler 1A: took back a ball in frame 2")


def test_escape_discards_the_keys_that_wait(entry):
    type_keys(entry, "78X9⌫2")
    entry.keyboard.press("Escape")
    type_keys(entry, "5")
    expect_marks(entry, "72", "5")
    expect(entry.locator("#refusal")).to_be_hidden()


@pytest.mark.parametrize("slip", ["7⌫", "78⌫⌫", "z⌫", "S⌫", "2S⌫⌫", "p⌫"])
def test_backspace_removes_the_last_thing_typed_even_offline(server, entry, slip):
    entry.context.set_offline(True)
    type_keys(entry, f"6 {slip} 3 54 81 72")
    expect_marks(entry, "63, 81", "54, 72")
    expect(entry.locator("#refusal")).to_be_hidden()
    entry.context.set_offline(False)
    saved(entry)
    assert stored_balls(server, entry.match) == {("Bowler 1A", 1): "6381", ("Bowler 1B", 1): "5472"}


def test_the_cursor_offers_no_new_frame_until_everyone_has_bowled_this_one(open_match):
    entry = open_match(team_size=4)
    type_keys(entry, "X")
    entry.get_by_role("button", name="Bowler 1C").click()
    type_keys(entry, "9- 8/")
    expect_marks(entry, "X", "8/", "9-", "")
    expect_up(entry, "Bowler 1D, game 1, frame 1")


def test_the_cursor_follows_a_correction_and_an_arrival(entry):
    type_keys(entry, "X c")
    entry.get_by_label("Frame 1", exact=True).fill("7")
    entry.keyboard.press("Enter")
    expect(entry.locator("#dialog")).to_be_hidden()
    expect_up(entry, "Bowler 1A, game 1, frame 1")
    type_keys(entry, "2 a")
    expect(entry.get_by_role("radio", name="Absent")).to_be_focused()
    entry.keyboard.press("Enter")
    expect_up(entry, "Bowler 1A, game 1, frame 2")
    entry.get_by_role("link", name="Edit Bowler 1B").click()
    entry.locator("#dialog").get_by_role("link", name="Absent").click()
    entry.get_by_role("radio", name="Here").check()
    entry.keyboard.press("Enter")
    expect_up(entry, "Bowler 1B, game 1, frame 1")


def test_a_tool_typed_just_after_a_form_is_for_whoever_is_up_once_the_balls_before_it_are_in(entry):
    type_keys(entry, "X c")
    entry.get_by_label("Frame 1", exact=True).fill("7")
    with delayed(entry, "**/keys/"):
        entry.keyboard.press("Enter")
        expect(entry.locator("#dialog")).to_be_hidden()
        type_keys(entry, "2 a")
    expect(entry.locator("#dialog-title")).to_contain_text("Bowler 1B")


def test_backspace_follows_its_bowler_through_a_change_of_order(server, entry):
    type_keys(entry, "X X o")
    entry.locator("#dialog [data-swaps]").first.select_option(index=1)
    entry.locator("#dialog select:not([data-swaps])").select_option("1")  # from game 1
    entry.locator("#dialog .primary").click()
    expect(entry.locator(".active .who b").first).to_have_text("Bowler 1B")
    saved(entry)
    type_keys(entry, "⌫")
    saved(entry)
    assert stored_balls(server, entry.match) == {("Bowler 1A", 1): "X"}


def test_a_finished_game_stays_on_show_and_can_be_looked_at_again(entry):
    entry.keyboard.type(keys_for(GAME, GAME))
    expect_up(entry, "Bowler 1A, game 2, frame 1")
    expect(entry.locator(".active .frames").first).to_contain_text("167")
    type_keys(entry, "7")
    expect_marks(entry, "7", "")
    entry.keyboard.press("PageUp")
    expect_marks(entry, GAME.replace(" ", ", "))
    type_keys(entry, "2")
    expect_marks(entry, "72", "")


def test_balls_typed_after_a_form_failed_to_open_are_held(server, entry):
    entry.context.set_offline(True)
    type_keys(entry, "a")
    expect(entry.locator("#dialog")).to_contain_text("Not done")
    type_keys(entry, "X72")
    expect(entry.locator("#held b")).to_have_text("X 7 2")
    entry.context.set_offline(False)
    type_keys(entry, "a")
    expect(entry.get_by_role("radio", name="Absent")).to_be_focused()
    entry.keyboard.press("Enter")
    expect_marks(entry, "X, 72")
    saved(entry)
    assert stored_balls(server, entry.match) == {("Bowler 1B", 1): "X72"}


def test_a_match_that_is_not_due_asks_when_it_was_bowled_before_it_takes_balls(server, open_match):
    entry = open_match(first_night=today() + datetime.timedelta(days=7))
    type_keys(entry, "X7")
    expect(entry.locator("#question")).to_contain_text("When was it bowled?")
    expect(entry.locator("#held b")).to_have_text("X 7")
    assert stored_balls(server, entry.match) == {}
    entry.keyboard.press("Enter")
    entry.get_by_role("button", name="Enter the scores").click()
    expect_marks(entry, "X", "7")
    expect(entry.locator("#question")).to_be_hidden()


def test_a_ball_typed_while_a_form_is_saving_or_just_closed_is_kept(entry):
    entry.keyboard.type("a")
    expect(entry.get_by_role("radio", name="Absent")).to_be_focused()
    with delayed(entry, "**/absent/*"):
        entry.keyboard.press("Enter")
        entry.keyboard.type("7/")
        expect(entry.locator("#held b")).to_have_text("7 /")
    expect(entry.locator("#echo")).to_have_text("Bowler 1B: spare in frame 1")
    entry.keyboard.type("c")
    expect(entry.locator("#dialog input:focus")).to_be_visible()
    entry.keyboard.press("Escape")
    entry.keyboard.type("X")
    expect_marks(entry, "7/, X")


def test_a_form_takes_keys_from_the_moment_it_shows(entry):
    stop_the_clock(entry)
    entry.keyboard.type("b")
    expect(entry.get_by_label("Who bowls")).to_be_visible()
    entry.keyboard.type("Sam Sub\n")
    expect(entry.locator("#up")).to_have_text("Sam Sub, game 1, frame 1")


def test_the_lineup_changes_without_leaving_the_screen(entry):
    entry.keyboard.type("a")
    expect(entry.get_by_role("radio", name="Absent")).to_be_focused()
    entry.keyboard.press("Enter")
    expect(entry.locator("#dialog")).to_be_hidden()
    expect(entry.locator(".no-frames:visible")).to_have_text("Absent")
    entry.keyboard.type("b")
    entry.get_by_label("Who bowls").fill("Robin Reserve")
    entry.keyboard.press("Enter")
    expect(entry.locator("#dialog")).to_be_hidden()
    entry.keyboard.type("X")
    expect(entry.locator("#echo")).to_have_text("Robin Reserve: strike in frame 1")
    entry.keyboard.type("l4")
    entry.wait_for_url("**/1/3/#even")
    expect(entry.locator("#up")).to_have_text("Bowler 4A, game 1, frame 1")


def test_the_address_follows_a_match_that_is_moved(server, entry):
    entry.get_by_text("More", exact=True).click()
    entry.get_by_role("link", name="Move to other lanes").click()
    entry.get_by_label("To lane", exact=True).fill("9")
    entry.keyboard.press("Enter")
    expect(entry).to_have_url(f"{server.url}/desk/{entry.slug}/1/9/")


def test_two_clerks_who_enter_the_same_balls_agree_and_later_keys_keep_their_order(server, open_match, second_clerk):
    first = open_match(team_size=4)
    second = second_clerk(first)
    first.context.set_offline(True)
    type_keys(first, "81 7/ X 9- > X X 72 9/")
    type_keys(second, "81 7/ v")
    saved(second)
    first.context.set_offline(False)
    type_keys(first, "63")
    for page in (first, second):
        expect_marks(page, "81", "7/", "X", "9-")
        expect_marks(page, "X, 63", "X", "72", "9/", side=1)
        expect(page.locator(".dispute, #held-keys:visible")).to_have_count(0)


def test_both_clerks_see_a_disputed_game_and_one_click_settles_it(server, entry, second_clerk):
    second = second_clerk(entry)
    second.context.set_offline(True)
    type_keys(second, "72 X 9/")
    type_keys(entry, "81")
    saved(entry)
    second.context.set_offline(False)
    for page in (entry, second):
        versions = page.locator(".dispute button")
        expect(versions).to_contain_text(["81 9/ On the sheet, by desk", "72 9/ Also entered, by manager"])
    expect_marks(entry, "81", "X")
    entry.get_by_role("button", name="Also entered").click()
    for page in (entry, second):
        expect(page.locator(".dispute")).to_have_count(0)
        expect_marks(page, "72, 9/", "X")


def test_revoking_a_code_asks_first_and_stops_the_phone(entry, new_context):
    entry.get_by_role("button", name="Phone code").click()
    phone = new_context().new_page()
    phone.goto(entry.locator(".codes a").get_attribute("href"))
    entry.locator(".codes summary").click()
    type_keys(phone, "X")
    expect(phone.locator(".active .score").first).to_have_text("10")
    entry.get_by_role("button", name="Yes, revoke it").click()
    expect(phone.get_by_text("The desk has withdrawn this code")).to_be_visible()


def test_escape_clears_an_illegal_key(entry):
    type_keys(entry, "78")
    entry.keyboard.press("Escape")
    type_keys(entry, "2")
    expect_marks(entry, "72")


def test_a_form_that_the_server_never_sends_can_be_cancelled_and_scoring_goes_on(entry):
    with delayed(entry, "**/absent/*"):
        type_keys(entry, "a")
        entry.get_by_role("button", name="Cancel").click()
        type_keys(entry, "X")
        expect_marks(entry, "X")


def test_a_second_enter_does_not_answer_a_question(server, entry):
    type_keys(entry, "b")
    entry.get_by_label("Who bowls").fill("Bowlr 3A")
    entry.keyboard.press("Enter")
    expect(entry.locator("[data-question]")).to_be_focused()
    entry.keyboard.press("Enter")
    entry.get_by_role("button", name="Use Bowler 3A", exact=True).click()
    entry.get_by_role("button", name="Use Bowler 3A anyway").click()
    expect_up(entry, "Bowler 3A, game 1, frame 1")
    assert server.sql("SELECT name FROM league_entry WHERE name = 'Bowlr 3A'") == []
