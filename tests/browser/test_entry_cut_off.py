"""An entry screen that cannot save for a while: no network, a fault in the server, or a sign-in that has ended."""

from playwright.sync_api import expect

from league.queries.clock import today
from tests.entry_page import expect_marks, saved, stored_balls, type_keys
from tests.server import PASSWORD, wait_until
from tests.timing import answers_lost, intercept, stop_the_clock


def test_balls_typed_offline_survive_a_closed_tab_and_go_in_once(server, page, sign_in):
    server.add_league("offline", first_night=today())
    url = f"http://lanes.test:{server.port}"
    sign_in(page, "desk", url).goto(f"{url}/desk/offline/1/1/")
    assert page.evaluate("isSecureContext") is False
    page.context.set_offline(True)
    page.keyboard.type("1213141516" + "2122232425")
    expect(page.locator("#saving")).to_have_text("Offline: 20 waiting")
    page.close()
    page.context.set_offline(False)
    for _ in range(2):
        again = page.context.new_page()
        again.goto(f"{url}/desk/offline/1/1/")
        expect_marks(again, "12, 14, 16, 22, 24", "13, 15, 21, 23, 25")
        saved(again)
    assert again.evaluate("localStorage.length") == 0


def test_a_lost_answer_does_not_enter_a_ball_twice(entry):
    with answers_lost(entry, "**/keys/"):
        entry.keyboard.type("X")
        expect(entry.locator("#saving")).to_contain_text("Offline")
        entry.keyboard.type("7")
    saved(entry)
    expect_marks(entry, "X", "7")


def test_balls_left_by_a_closed_tab_go_in_from_any_desk_page(server, entry, second_clerk):
    other = second_clerk(entry)
    entry.context.set_offline(True)
    type_keys(entry, "X72")
    entry.close()
    entry.context.set_offline(False)
    entry.context.new_page().goto(f"{server.url}/desk/")
    expect_marks(other, "X", "72")


def test_offline_goes_from_the_badge_though_the_first_look_at_the_sheet_fails(entry):
    expect(entry.locator("#sheet")).to_have_attribute("data-live", "on")
    with answers_lost(entry, "**/keys/"):
        entry.evaluate("dispatchEvent(new Event('offline'))")
        expect(entry.locator("#saving")).to_have_text("Offline")
        with entry.expect_event("requestfailed", lambda request: request.url.endswith("/keys/")):
            entry.evaluate("dispatchEvent(new Event('online'))")
        expect(entry.locator("#sheet")).to_have_attribute("data-live", "on")
    saved(entry)


def test_a_fault_in_the_server_is_named_and_not_retried_for_ever(server, entry):
    stop_the_clock(entry)
    tries = []

    def fail(route):
        tries.append(route.request.method)
        route.fulfill(status=500, body="Broken")

    intercept(entry, "**/keys/", fail)
    type_keys(entry, "X")
    expect(entry.locator("#saving")).to_have_text("Server fault: 1 waiting")
    for _ in range(10):
        entry.clock.run_for(1500)
    assert tries.count("POST") <= 3
    entry.unroute("**/keys/")
    entry.get_by_role("button", name="Try again").click()
    entry.clock.resume()
    saved(entry)
    assert stored_balls(server, entry.match) == {("Bowler 1A", 1): "X"}


def test_balls_go_in_by_themselves_once_the_database_is_back(server, entry):
    stop_the_clock(entry)
    tries = []

    def fail(route):
        tries.append(route.request.method)
        route.fulfill(status=503, body="The database is not answering.")

    def has_tried_often():
        entry.clock.run_for(1500)
        return tries.count("POST") > 5

    intercept(entry, "**/keys/", fail)
    type_keys(entry, "X")
    expect(entry.locator("#saving")).to_have_text("Server fault: 1 waiting")
    wait_until(has_tried_often)
    entry.unroute("**/keys/")
    entry.clock.resume()
    saved(entry)
    assert stored_balls(server, entry.match) == {("Bowler 1A", 1): "X"}


def test_an_expired_sign_in_loses_nothing(entry):
    entry.context.clear_cookies(name="sessionid")
    entry.keyboard.type("X72")
    entry.get_by_role("link", name="sign in again").click()
    entry.get_by_label("Username").fill("desk")
    entry.get_by_label("Password").fill(PASSWORD)
    entry.keyboard.press("Enter")
    expect_marks(entry, "X", "72")
