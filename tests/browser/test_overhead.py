"""The screen above the lanes, at 1920 x 1080."""

import pytest
from playwright.sync_api import expect

from league.queries.clock import today
from tests.entry_page import GAME, keys_for

LONG_NAME = "Maximiliana Featherstonehaugh-Cholmondeley"
SPILLING = """() => [...document.querySelectorAll(".board, .players, .about, .name, .news, .frames b")]
    .filter((each) => each.scrollWidth > each.clientWidth + 1
        || (each.matches(".board, .players") && each.scrollHeight > each.clientHeight + 1))
    .map((each) => `${each.className}: ${each.textContent.trim().slice(0, 30)}`)"""


@pytest.fixture
def overhead(new_context):
    page = new_context().new_page()
    page.set_viewport_size({"width": 1920, "height": 1080})
    return page


@pytest.mark.parametrize("size", [5, 8])
def test_the_overhead_cuts_off_no_name_total_or_news(server, overhead, size):
    slug, lane = f"tall-{size}", 10 * size + 1
    bowlers = [
        {"bowler": f"{LONG_NAME} {team}{place}", "team": team, "position": place, "entering_average": 150}
        for team in (1, 2)
        for place in range(1, size + 1)
    ]
    server.add_league(slug, team_size=size, bowlers=bowlers, first_night=today())
    keys = "X" * 21 * size + ">" + "X" * 21 * size  # a game and nine frames each
    server.python(
        f"from tests.desk import Screen; matches = Match.objects.filter(night__league__slug={slug!r})\n"
        f"matches.update(lane={lane}); Screen(matches.get(night__week=1)).type({keys!r})"
    )
    overhead.goto(f"{server.url}/overhead/{lane}/")
    expect(overhead.locator(".news")).to_have_text(["Needs 1 pin to lead"] * 2)
    expect(overhead.locator(".player .so-far")).to_have_text(["300 Series 540"] * 2 * size)
    expect(overhead.locator(".totals").last).to_be_in_viewport(ratio=1)
    assert overhead.evaluate(SPILLING) == []
    overhead.context.set_offline(True)
    expect(overhead.get_by_text("Out of date")).to_be_visible()
    assert overhead.get_by_text("Out of date").bounding_box()["height"] > 60


def test_eight_walk_ins_bowl_change_and_play_again_under_an_overhead_screen(server, page, sign_in, overhead):
    overhead.goto(f"{server.url}/overhead/91/")
    sign_in(page, "desk").goto(f"{server.url}/desk/")
    page.get_by_role("link", name="Open play").click()
    page.get_by_label("Lane").first.fill("92")
    page.get_by_label("Names").fill("\n".join("ABCDEFGH"))
    page.get_by_role("button", name="Start bowling").click()
    expect(page.locator("#up")).to_contain_text("A, game 1, frame 1")
    page.keyboard.type(keys_for("9- " * 10, *[GAME] * 7))
    expect(overhead.locator(".score")).to_have_text(["90", *["167"] * 7])
    expect(overhead.locator(".news")).to_have_text("Game 1: B, C, D, E, F, G and H tie with 167")
    assert overhead.evaluate(SPILLING) == []
    page.get_by_role("link", name="Bowlers").click()
    page.get_by_label("Remove A").check()
    page.get_by_label("Name of B").fill("King, Jr.")
    page.keyboard.press("Enter")
    expect(overhead.locator(".name").nth(1)).to_have_text("King, Jr.")
    page.get_by_role("link", name="Play again").click()
    page.locator("#dialog").get_by_role("button", name="Play again").click()
    expect(page.locator("#up")).to_contain_text("King, Jr., game 2, frame 1")
    expect(overhead.locator(".player.up")).to_contain_text("King, Jr.")
