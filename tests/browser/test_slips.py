"""A second tap, an Enter or a closed tab does nothing that its clerk did not mean."""

from contextlib import closing

from playwright.sync_api import expect

from league.queries.clock import today
from tests.desk import RemoteScreen
from tests.entry_page import expect_up, phone_link, saved, stored_balls, type_keys
from tests.timing import delayed

# A finger cannot be timed from here, so the page says what one would hit as the first tap ends.
NOTE_WHAT_IS_UNDER_THE_FINGER = """addEventListener("click", ({ clientX, clientY }) => {
  window.underFinger = document.elementFromPoint(clientX, clientY).tagName;
})"""


def test_a_double_tap_on_a_forms_button_does_not_reach_the_keypad_beneath(server, new_context):
    server.add_league("double-tap", first_night=today())
    match = server.match_ids("double-tap")[0]
    phone = new_context(has_touch=True, is_mobile=True).new_page()
    phone.set_viewport_size({"width": 360, "height": 640})
    phone.goto(phone_link(server, match))
    phone.locator("#tools").get_by_role("link", name="Absent").tap()
    expect(phone.get_by_role("radio", name="Absent")).to_be_focused()
    phone.evaluate(NOTE_WHAT_IS_UNDER_THE_FINGER)
    phone.get_by_role("button", name="Cancel").tap()
    assert phone.evaluate("underFinger") == "HTML"
    phone.locator('#keypad [data-key="X"]').tap()
    saved(phone)
    assert stored_balls(server, match) == {("Bowler 1A", 1): "X"}


def test_enter_puts_in_held_keys_after_a_version_is_chosen_by_keyboard(server, entry):
    with closing(server.client("manager")) as client:
        other = RemoteScreen(client, entry.match)
        type_keys(entry, "11")
        saved(entry)
        other.type("12 13 21 23")
    expect_up(entry, "Bowler 1A, game 1, frame 3")
    type_keys(entry, "31 33")
    entry.get_by_role("button", name="This screen’s version").press("Enter")
    expect(entry.locator(".dispute")).to_be_hidden()
    saved(entry)
    entry.keyboard.press("Enter")
    expect_up(entry, "Bowler 1A, game 1, frame 4")
    saved(entry)
    assert stored_balls(server, entry.match) == {("Bowler 1A", 1): "112131", ("Bowler 1B", 1): "132333"}


def test_enter_puts_in_held_keys_after_a_form_was_opened_with_the_mouse(server, entry):
    entry.locator("#tools").get_by_role("link", name="Absent").click()
    expect(entry.get_by_role("radio", name="Absent")).to_be_focused()
    entry.get_by_role("button", name="Cancel").click()
    type_keys(entry, "75 X ⌫ 2")
    entry.keyboard.press("Enter")
    expect_up(entry, "Bowler 1A, game 1, frame 2")
    saved(entry)
    assert stored_balls(server, entry.match) == {("Bowler 1A", 1): "72", ("Bowler 1B", 1): "X"}


def test_totals_typed_at_a_form_outlast_their_tab(server, page, sign_in):
    server.add_league("closed-tab")
    address = f"{server.url}/desk/closed-tab/1/grid/"
    sign_in(page, "desk").goto(address)
    with delayed(page, "**/substitute/*"):
        page.get_by_role("link", name="Bowler 1A").click()
        page.keyboard.type("161\n162\n")
    grid = page.context.new_page()
    page.close()
    grid.goto(address)
    expect(grid.locator("#held b")).to_have_text("161 162")
    grid.get_by_role("button", name="Enter them").click()
    expect(grid.get_by_role("row").filter(has_text="Bowler 1A").locator("b")).to_have_text("323")
    saved(grid)
    grid.reload()
    expect(grid.get_by_label("Bowler 1A, game 3")).to_be_focused()
    expect(grid.locator("#held")).to_be_hidden()
