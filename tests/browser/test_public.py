"""A bowler reading the pages, and a secretary printing them."""

import io
from contextlib import closing

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.desk import RemoteScreen
from tests.leagues import league_files
from tests.pages import mid_season
from tests.timing import delayed, stop_the_clock


def test_a_working_opens_from_the_keyboard_with_no_javascript(server, new_context):
    server.add_league("plain", **mid_season())
    page = new_context(java_script_enabled=False).new_page()
    page.set_viewport_size({"width": 390, "height": 844})
    page.goto(f"{server.url}/leagues/plain/weeks/1/")
    working = page.get_by_text("90% of (220 - 150) is 63").first
    expect(working).to_be_hidden()
    working.locator("../summary").press("Enter")
    expect(working).to_be_in_viewport(ratio=1)
    page.get_by_role("searchbox").fill("2b")
    page.keyboard.press("Enter")
    page.get_by_role("link", name="Bowler 2B").first.click()
    expect(page.get_by_role("img", name="Scores and running average")).to_be_visible()


def test_home_and_the_lobby_follow_the_balls_and_the_lobby_turns_its_slides(server, page, context):
    server.add_league("live", **mid_season(2, team_size=1))
    lobby = context.new_page()
    stop_the_clock(lobby)
    lobby.goto(f"{server.url}/lobby/")
    page.goto(server.url)
    card = page.locator(".matches li", has=page.locator('a[href^="/leagues/live/"]'))
    expect(card).to_contain_text("Game 2, frame 2")
    with closing(server.client("desk")) as client:
        assert RemoteScreen(client, server.match_ids("live", 3)[0]).type("XXXXX > X") is None
    expect(card).to_contain_text("Game 2, frame 3")
    slide = lobby.locator(".slide:visible")
    expect(slide.get_by_role("cell", name="300", exact=True)).to_have_count(1)
    lobby.get_by_role("button", name="Pause").click()
    shown = slide.inner_text()
    lobby.clock.run_for(12_000)
    assert slide.inner_text() == shown
    lobby.get_by_role("button", name="Pause").click()
    lobby.clock.run_for(12_000)
    assert slide.inner_text() != shown


def press_during_an_update(server, page, slug):
    """The mouse goes down on a team's name, and then the standings change."""
    server.add_league(slug, **mid_season())
    stop_the_clock(page)
    with delayed(page, "**/live/**"):
        page.goto(f"{server.url}/leagues/{slug}/")
        page.locator(".standings").get_by_role("link", name="Team 1").hover()
        page.mouse.down()
        server.python(
            "from league.queries.access import COMMAND_LINE; from league.services.changes import change\n"
            f"team = Team.objects.get(league__slug={slug!r}, number=2); team.name = 'Renamed'\n"
            "with change(COMMAND_LINE, team.league, 'Renamed it') as log: log.save(team)"
        )
    expect(page.locator("[data-stream]")).to_have_attribute("data-live", "on")


def test_a_live_update_does_not_swallow_a_click(server, page):
    press_during_an_update(server, page, "clicked")
    page.mouse.up()
    expect(page.get_by_role("heading", level=1)).to_contain_text("Team 1")


def test_a_button_held_down_delays_an_update_by_a_second_at_most(server, page):
    press_during_an_update(server, page, "leant-on")
    page.clock.run_for(1100)
    expect(page.locator(".standings")).to_contain_text("Renamed")


def printed(page, url):
    """The text of each page, on Letter and then on A4."""
    page.goto(url)
    files = (PdfReader(io.BytesIO(page.pdf(format=size))) for size in ("Letter", "A4"))
    return [["".join(each.extract_text().split()) for each in file.pages] for file in files]


def twelve_teams_of_four():
    options = mid_season(12, team_size=4)
    options["bowlers"] = [
        {"bowler": name, "team": team, "position": place, "division": ("men", "women")[place % 2]}
        for week, team, place, name, *_ in options["scores"]
        if week == 1
    ]
    return options


def test_the_standing_sheet_for_twelve_teams_of_four_is_two_pages(server, page):
    server.add_league("twelve", **twelve_teams_of_four())
    for front, back in printed(page, f"{server.url}/leagues/twelve/weeks/2/sheet/"):
        assert [part for part in ("Standings", "results", "lanes", "Women") if part not in front] == []
        assert (front + back).count("PinsGmsAvg") == 12
        assert "Bowler12D" in back


def test_long_team_names_take_no_more_paper_and_each_page_names_its_league_and_week(server, page):
    files = league_files("sponsored", **twelve_teams_of_four())
    files["teams.csv"] = files["teams.csv"].replace(b",Team", b",Northside Plumbing & Heating Supply Co")
    server.import_files("sponsored", files)
    for pages in printed(page, f"{server.url}/leagues/sponsored/weeks/2/sheet/"):
        assert ["Sponsored" in each and "StandingsheetWeek2" in each for each in pages] == [True, True]
        assert "NorthsidePlumbing&HeatingSupplyCo12" in pages[0]


@pytest.mark.parametrize("size", [5, 7, 10])  # the largest team at each height of row
def test_a_recap_sheet_is_one_page_even_with_a_bye(server, page, size):
    server.add_league(f"of-{size}", teams=3, team_size=size)
    for pages in printed(page, f"{server.url}/leagues/of-{size}/weeks/1/recaps/"):
        assert [each.count("signature") for each in pages] == [2, 1]


def test_a_hidden_leagues_page_says_why_it_has_stopped_once_its_reader_signs_out(server, page, sign_in):
    server.add_league("private")
    server.sql("UPDATE league_league SET hidden = TRUE WHERE slug = 'private'")
    sign_in(page, "desk").goto(f"{server.url}/leagues/private/")
    expect(page.locator("[data-live=on]")).to_be_attached()

    desk = page.context.new_page()
    desk.goto(f"{server.url}/desk/")
    desk.get_by_role("button", name="Sign out").click()
    expect(page.locator("#stale")).to_contain_text("your sign-in or link has ended")
    page.set_viewport_size({"width": 360, "height": 640})
    expect(page.locator("#stale")).to_be_in_viewport(ratio=1)
