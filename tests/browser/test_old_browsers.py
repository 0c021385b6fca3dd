"""What can be tried of old televisions and phones in today's Chromium. `.ci/lint` checks what they can understand."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.pages import mid_season
from tests.server import CHECKOUT
from tests.timing import intercept, stop_the_clock

TELEVISION_FILES = json.loads((CHECKOUT / ".ci/browsers.json").read_text())["televisionFiles"]
SCREENS = ["/overhead/1/", "/lobby/"]


@pytest.fixture(scope="module", autouse=True)
def league(server):
    server.add_league(**mid_season(2, team_size=1))


@pytest.mark.parametrize("path", SCREENS)
def test_a_television_loads_only_files_that_are_checked_for_it_and_a_live_one_never_reloads(server, page, path):
    asked = []
    page.on("request", lambda request: asked.append(request.url.removeprefix(server.url)))
    stop_the_clock(page)
    page.goto(server.url + path)
    expect(page.locator("[data-live=on]")).to_be_attached()
    page.clock.run_for(30_000)
    page.evaluate("fetch('/favicon.ico')")  # whatever the timers asked for has been noted by the time this answers
    loaded = {each.removeprefix("/static/") for each in asked if each.endswith((".css", ".js"))}
    assert "live.js" in loaded
    assert loaded <= set(TELEVISION_FILES)
    assert not [each for each in asked if each.startswith("/healthz")]


def test_where_live_updates_cannot_run_the_overhead_reloads_but_never_into_an_error_page(server, page):
    intercept(page, "**/live.js", lambda route: route.fulfill(content_type="text/javascript", body="too new ?!"))
    stop_the_clock(page)
    page.goto(f"{server.url}/overhead/1/")

    intercept(page, "**/healthz?*", lambda route: route.abort(), times=1)
    page.clock.run_for(5000)
    expect(page.get_by_text("Out of date")).to_be_visible()

    with page.expect_event("load"):
        page.clock.run_for(5000)
    expect(page.get_by_text("Out of date")).to_be_hidden()


def test_with_no_script_the_overhead_asks_for_itself_again_and_the_lobby_for_each_slide_in_turn(server, new_context):
    page = new_context(java_script_enabled=False).new_page()

    def next_path():
        return re.fullmatch(r"\d+; url=(.*)", page.locator("meta[http-equiv=refresh]").get_attribute("content"))[1]

    page.goto(f"{server.url}/overhead/1/")
    assert next_path() == "/overhead/1/"

    page.goto(f"{server.url}/lobby/")
    titles = page.locator(".slide h2").all_inner_texts()
    assert len(titles) > 1
    for title in [*titles[1:], titles[0]]:
        page.goto(f"{server.url}/lobby/{next_path()}")
        assert page.locator(".slide h2").first.inner_text() == title


def test_a_working_is_dotted_by_the_properties_that_safari_knows(server, page):
    page.goto(f"{server.url}/leagues/tuesday/")
    expect(page.locator(".why summary").first).to_have_css("text-decoration-style", "dotted")


def test_a_screen_whose_sign_in_ends_carries_on_with_what_the_public_may_see(server, page, sign_in):
    sign_in(page, "desk").goto(f"{server.url}/overhead/1/")
    screen = page.locator("[data-live=on]")
    staff_stream = screen.get_attribute("data-stream")

    desk = page.context.new_page()
    desk.goto(f"{server.url}/desk/")
    desk.get_by_role("button", name="Sign out").click()
    expect(screen).not_to_have_attribute("data-stream", staff_stream, timeout=60_000)
    expect(screen).to_be_attached()
