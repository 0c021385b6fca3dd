"""The standings on the smallest phone."""

import datetime

from playwright.sync_api import expect

from league.queries.clock import today
from tests.leagues import league_files
from tests.pages import mid_season

NAMES = ["The Gutter Snipes of Maplewood Heights", "Split Happens", "Thompson Plumbing & Heating Supply", "Pin Pals"]
NOTICE = "The lanes are being resurfaced this month, so practice starts ten minutes later than usual. Please be kind."


def test_six_teams_and_their_points_are_in_view_with_nothing_off_to_the_side(server, page):
    name, until = "Tuesday Night Mixed Handicap League 2026-27", today() + datetime.timedelta(days=7)
    notices = [{"text": NOTICE, "last_day": until}, {"text": "The banquet is on May 7.", "last_day": until}]
    league = mid_season(8, name=name, notices=notices, standings={"segment_starts": [4]})
    files = league_files("small", **league)
    for number, team in enumerate(NAMES * 2, 1):
        row = f"{number},Team {number}".encode()
        files["teams.csv"] = files["teams.csv"].replace(row, f"{number},{team} {number}".encode())
    server.import_files("small", files)
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto(f"{server.url}/leagues/small/")
    rows = page.locator(".standings tbody tr")
    expect(page.get_by_text("Week 3 is only part bowled")).to_be_in_viewport(ratio=1)
    for index in range(6):
        expect(rows.nth(index).get_by_role("link")).to_be_in_viewport(ratio=1)
        expect(rows.nth(index).locator("td.text + td summary")).to_be_in_viewport(ratio=1)
    for box in (page.locator("html"), page.locator(".standings .scroll")):
        assert box.evaluate("box => box.scrollWidth <= box.clientWidth")

    page.get_by_role("note").click()
    expect(page.get_by_text(NOTICE)).to_be_in_viewport(ratio=1)
    page.get_by_text("Show every column").click()
    expect(page.get_by_role("columnheader", name="Handicap")).to_be_visible()
