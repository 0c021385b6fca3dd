"""Names typed into the grid, and two captains' phones."""

import pytest
from playwright.sync_api import expect

from league.queries.clock import today
from tests.browser.test_every_page import faults
from tests.timing import delayed

ANN = {"bowler": "Ann Archer", "team": 1, "position": 1}


def saved(page):
    expect(page.locator("#saving")).to_have_text("Saved")


def games(page, name):
    return [page.get_by_label(f"{name}, game {number}").input_value() for number in (1, 2, 3)]


def test_names_and_scores_typed_ahead_of_the_server_go_to_the_right_bowlers(server, page, sign_in):
    server.add_league("opening", bowlers=[ANN], first_night=today())
    sign_in(page).goto(f"{server.url}/desk/opening/1/grid/")
    with delayed(page, "**/recap/"):
        page.keyboard.type(
            "101\n102\n103\nLou Baker\n111\n112\n113\nAnn Archar\n121\n122\n123\nSam Spare (sub)\n131\n13"
        )
    page.get_by_role("button", name="Add Ann Archar as a new bowler").wait_for()
    expect(page.get_by_label("Sam Spare, game 2")).to_be_focused()
    page.keyboard.type("2\n133\n")
    page.get_by_role("button", name="Add Ann Archar as a new bowler").click()
    expect(page.get_by_text("Ann Archar has joined the team.")).to_be_visible()
    page.get_by_text("Lou Baker has joined").get_by_role("button", name="No, only a substitute").click()
    saved(page)

    page.reload()
    for first, name in {101: "Ann Archer", 111: "Lou Baker", 121: "Ann Archar", 131: "Sam Spare"}.items():
        assert games(page, name) == [str(first + game) for game in range(3)]
    page.goto(f"{server.url}/desk/opening/2/grid/")
    assert sorted(page.locator(".recap th a").all_inner_texts()) == ["Ann Archar", "Ann Archer"]


def test_a_name_that_would_change_a_finished_game_waits_for_a_yes(server, page, sign_in):
    server.add_league("short", bowlers=[ANN], scores=[(1, 1, 1, "Ann Archer", "9- " * 10)], first_night=today())
    sign_in(page).goto(f"{server.url}/desk/short/1/grid/")
    page.locator("[data-name][data-at='0.1.2']").fill("Max Dunn")
    page.keyboard.type("\n111\n")
    expect(page.locator(".notes p")).to_contain_text(["This changes a game that is over. Team 1, game 1:"])
    page.get_by_role("button", name="Change the finished game").click()
    expect(page.get_by_text("Max Dunn has joined the team.")).to_be_visible()
    saved(page)
    page.reload()
    assert games(page, "Max Dunn") == ["111", "", ""]


@pytest.fixture
def phones(server, page, sign_in, new_context, request):
    """Both captains of a league's only match, each on their own page."""
    slug = f"captains-{len(request.node.name)}"
    server.add_league(slug, team_size=1, first_night=today())
    sign_in(page).goto(f"{server.url}/admin/leagues/{slug}/captains/name/")
    for team in (1, 2):
        page.get_by_label(f"{team}. Team {team}").select_option(label=f"Bowler {team}A")
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".address")).to_have_count(2)
    found = []
    for link in page.locator(".address").all_inner_texts():
        found.append(new_context().new_page())
        found[-1].set_viewport_size({"width": 360, "height": 640})
        found[-1].goto(link)
    page.get_by_role("link", name="Overview").click()
    return found


def test_totals_typed_offline_are_saved_and_agreed_and_the_week_is_closed_and_printed(page, phones):
    one, two = phones
    one.get_by_role("link", name="Enter game totals").click()
    one.get_by_label("Bowler 1A, game 1").click()
    assert faults(one) == []
    one.context.set_offline(True)
    one.keyboard.type("150\n151\n152\n160\n161\n162")
    expect(one.locator("#saving")).to_contain_text("Offline")
    one.context.set_offline(False)
    expect(one.locator("#saving")).to_have_text("Saved")
    one.get_by_role("link", name="Done").click()  # with 162 still in its box
    expect(one.get_by_role("button", name="Agree")).to_be_visible()
    assert faults(one) == []
    one.get_by_role("button", name="Agree").dblclick()
    expect(one.locator(".word").first).to_contain_text("Agreed")

    two.reload()
    expect(two.get_by_role("row", name="Bowler 2A")).to_contain_text("162")
    two.get_by_text("Query: something is wrong").click()
    two.get_by_label("What should the secretary check?").fill("Game 3 was 172")
    two.get_by_role("button", name="Send the query").click()
    expect(two.get_by_text("Your query is with the secretary.")).to_be_visible()

    page.context.add_init_script("window.print = () => (document.title = 'printed')")
    page.reload()
    expect(page.locator("#captains")).to_contain_text("Game 3 was 172")
    assert faults(page) == []
    page.get_by_role("button", name="Close week 1").click()
    page.get_by_role("button", name="Print next week’s pack").click()
    expect(page).to_have_title("printed")
    page.get_by_role("link", name="Back to this week").click()
    expect(page.locator(".checklist .done")).to_have_text(["Scores in: done", "Close: done", "Print: done"])


@pytest.mark.parametrize("page_was_left", [False, True])
def test_totals_that_came_after_closing_reach_the_secretary(page, phones, page_was_left):
    phone = phones[0]
    phone.get_by_role("link", name="Enter game totals").click()
    phone.get_by_label("Bowler 1A, game 1").click()
    phone.context.set_offline(True)
    phone.keyboard.type("150\n160\n")
    totals = phone.url
    phone.on("dialog", lambda dialog: dialog.accept())
    if page_was_left:
        phone.goto("about:blank")
    page.get_by_role("link", name="Open at the desk").click()
    page.get_by_role("link", name="Close the night").click()
    for choice in page.get_by_label("Absent: use absentee scores").all():
        choice.check()
    page.get_by_role("button", name="Close week 1").click()
    expect(page.get_by_text("Week 1 is closed.").first).to_be_visible()

    phone.context.set_offline(False)
    if page_was_left:
        phone.goto(totals)
    else:
        expect(phone.get_by_text("The secretary has been sent it")).to_have_count(2)
        phone.reload()
    expect(phone.locator("#unsaved-totals")).to_contain_text("Bowler 1A, game 2: 160. The secretary has been sent it.")
    page.reload()
    page.get_by_role("link", name="See them").click()
    expect(page.locator(".late-balls li")).to_contain_text(["Bowler 1A, game 1: 150", "Bowler 1A, game 2: 160"])
