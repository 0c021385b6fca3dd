"""Playoffs from the standings to the champions, with a bowler watching."""

from playwright.sync_api import expect

from tests.playoffs import finished_files
from tests.seasons import night as date_of


def save(page):
    page.get_by_role("button", name="Preview").click()
    page.get_by_role("button", name="Save this change").click()
    expect(page.get_by_text("Saved: ")).to_be_visible()


def bowl_and_close(page, address, *games):
    page.goto(f"{address}grid/")
    page.locator("input[data-at]").first.focus()
    page.keyboard.type("".join(f"{game}\n" for game in games))
    expect(page.locator("#saving")).to_have_text("Saved")
    page.goto(f"{address}close/")
    page.get_by_role("button", name="Close week").click()


def test_a_knockout_is_seeded_and_fills_in_live_until_it_has_champions(server, page, sign_in, new_context):
    server.import_files("cup", finished_files(4, slug="cup"))
    watching = new_context().new_page()
    watching.goto(f"{server.url}/leagues/cup/")

    sign_in(page).goto(f"{server.url}/admin/leagues/cup/playoffs/set-up/")
    page.get_by_label("Teams that go on").select_option("3")
    expect(page.get_by_label("Seed 4")).to_be_hidden()
    expect(page.get_by_label("third place")).to_be_hidden()
    page.get_by_label("Seed 1").select_option(label="Team 2")
    expect(page.get_by_label("Seed 2")).to_have_value("1")
    page.get_by_label("First night").fill(str(date_of(4)))
    save(page)
    expect(watching.locator(".bracket .who")).to_have_text(
        ["Team 2", "Bye", "Team 1", "Team 3", "Team 2", "Winner of 2 v 3"]
    )

    bowl_and_close(page, f"{server.url}/desk/cup/4/", 150, 150)
    expect(page.get_by_text("Week 4 is closed. Team 1 and Team 3 are tied in the semi-finals.")).to_be_visible()
    page.goto(f"{server.url}/admin/leagues/cup/")
    page.get_by_role("link", name="Name the winner").click()
    page.get_by_label("Team 3").check()
    save(page)
    expect(watching.locator(".round:last-child .who")).to_have_text(["Team 2", "Team 3"])

    bowl_and_close(page, f"{server.url}/desk/cup/5/", 150, 151)
    expect(page.get_by_text("Week 5 is closed. Champions: Team 3.")).to_be_visible()
    expect(watching.locator(".champions")).to_have_text("Champions Team 3")
