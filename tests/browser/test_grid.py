"""A clerk at the recap grid and the payments grid, against a real server."""

import pytest
from playwright.sync_api import expect

from tests.timing import answers_lost, delayed, intercept


@pytest.fixture
def grid(server, page, sign_in, request):
    """The grid of a new league's first night."""
    page.slug = request.node.name[5:45].replace("_", "-").strip("-")
    server.add_league(page.slug, fees={"lineage": "10.00"})
    sign_in(page, "desk").goto(f"{server.url}/desk/{page.slug}/1/grid/")
    expect(page.get_by_label("Bowler 1A, game 1")).to_be_focused()
    return page


@pytest.fixture
def second(grid, new_context, sign_in):
    """Another clerk's copy of it."""
    page = sign_in(new_context().new_page())
    page.goto(grid.url)
    expect(page.get_by_label("Bowler 1A, game 1")).to_be_focused()
    return page


def badge(page):
    return expect(page.locator("#saving"))


def stored(page):
    """What the server holds in every cell."""
    fresh = page.context.new_page()
    fresh.goto(page.url)
    return fresh.locator("#grid input").evaluate_all("cells => cells.map((cell) => cell.dataset.saved).join()")


def test_a_refused_cell_and_the_cursor_survive_a_substitute_on_the_other_team(grid):
    grid.keyboard.type("1450\n160\na\n")
    badge(grid).to_have_text("Not all saved")
    grid.get_by_role("link", name="Bowler 2B").click()
    grid.get_by_label("Who bowls").fill("Sam Sub")
    with delayed(grid, "**/recap/"):
        grid.keyboard.press("Enter")
        expect(grid.locator("#dialog")).to_be_hidden()
        grid.keyboard.type("171\n172\n173\n")
    expect(grid.get_by_role("row").filter(has_text="Sam Sub")).to_contain_text("516")
    expect(grid.get_by_label("Bowler 1A, game 1")).to_have_value("1450")
    expect(grid.locator(".notes p")).to_contain_text(["1450 is more than a game can score"])
    assert stored(grid) == ",160,a140,,,,,,,171,172,173"


def test_what_is_being_typed_survives_another_clerks_totals_and_lineup(grid, second):
    grid.get_by_label("Bowler 1B, game 2").click()
    grid.keyboard.type("17")
    second.keyboard.type("155\n")
    second.get_by_role("link", name="Bowler 2A").click()
    second.get_by_label("Who bowls").fill("Quentin Vale")
    second.keyboard.press("Enter")
    expect(grid.get_by_label("Quentin Vale, game 1")).to_be_visible()
    grid.keyboard.type("8\n")
    expect(second.get_by_label("Bowler 1B, game 2")).to_have_value("178")
    expect(grid.get_by_label("Bowler 1A, game 1")).to_have_value("155")


def test_two_clerks_who_differ_see_both_totals_and_choose(grid, second):
    grid.keyboard.type("150")
    second.keyboard.type("180\n")
    badge(second).to_have_text("Saved")
    grid.keyboard.press("Enter")
    expect(grid.locator(".notes p")).to_contain_text(
        ["150 is not saved. Someone else has just changed Bowler 1A’s game 1 to 180"]
    )
    grid.get_by_role("button", name="Use mine").click()
    expect(second.get_by_label("Bowler 1A, game 1")).to_have_value("150")


def test_a_cell_retyped_while_its_answer_is_lost_ends_on_the_last_total(grid):
    with answers_lost(grid, "**/recap/"):
        grid.keyboard.type("150\n")
        badge(grid).to_contain_text("Offline")
        grid.keyboard.press("Shift+Enter")
        grid.keyboard.type("160\n")
    badge(grid).to_have_text("Saved")
    assert stored(grid).startswith("160,,")


def test_a_cell_that_the_server_fails_on_is_named_a_fault_and_holds_up_no_other(grid):
    intercept(
        grid,
        "**/recap/",
        lambda route: route.fulfill(status=500) if "text=150" in (route.request.post_data or "") else route.continue_(),
    )
    grid.keyboard.type("150\n160\n")
    expect(grid.get_by_role("row").filter(has_text="Bowler 1A").locator("b")).to_have_text("160")
    badge(grid).to_have_text("Server fault: 1 waiting")
    grid.unroute("**/recap/")
    badge(grid).to_have_text("Saved")


def test_totals_typed_offline_outlive_their_tab_and_a_half_typed_one_waits(server, grid):
    context, address = grid.context, grid.url
    context.set_offline(True)
    grid.keyboard.type("151\n152\n15")
    badge(grid).to_have_text("Offline: 2 waiting")
    grid.close()
    context.set_offline(False)
    again = context.new_page()
    again.goto(f"{server.url}/desk/{grid.slug}/1/payments/")
    again.get_by_role("link", name="Recap grid, ").click()
    expect(again).to_have_url(address)
    badge(again).to_have_text("Not all saved")
    expect(again.locator(".notes p")).to_contain_text(["15 is not saved. The page closed while this was being typed"])
    again.get_by_role("button", name="Discard").click()
    assert (stored(again)[:9], again.evaluate("localStorage.length")) == ("151,152,,", 0)


def test_envelopes_typed_offline_outlive_their_tab(server, grid):
    context, address = grid.context, f"{server.url}/desk/{grid.slug}/1/payments/"
    grid.goto(address)
    expect(grid.get_by_label("Bowler 1A", exact=True)).to_be_focused()
    context.set_offline(True)
    grid.keyboard.type("f5\n")
    expect(grid.get_by_role("alert")).to_contain_text("2 not saved yet")
    grid.close()
    context.set_offline(False)
    again = context.new_page()
    again.goto(address)
    expect(again.locator("#drawer dd").nth(1)).to_have_text("$15.00")
    assert [row["paid"] for row in server.report(grid.slug, "dues")] == ["10", "5"]


def test_a_twelve_team_night_goes_into_the_grid_without_the_mouse(server, page, sign_in):
    server.add_league("grid", teams=12, team_size=4)
    sign_in(page, "desk").goto(f"{server.url}/desk/grid/1/grid/")
    for team in range(1, 13):
        for cell in range(12):
            page.keyboard.type("a\n" if (team, cell) == (1, 0) else f"{140 + team + cell}\n")
    expect(page.locator("#saving")).to_have_text("Saved", timeout=120_000)
    pins = {int(row["team"]): (int(row["scratch_pins"]), row["won"]) for row in server.report("grid", "matches")}
    assert pins == {team: (12 * (140 + team) + 66 - (team == 1), "0" if team % 2 else "4") for team in range(1, 13)}
    expect(page.locator(".points b")).to_have_text(["0", "4"] * 6)


def test_the_grid_refuses_301_queries_a_slip_and_asks_before_replacing_balls(grid):
    grid.keyboard.type("X|\n")
    badge(grid).to_have_text("Saved")
    grid.get_by_label("Bowler 1A, game 1").click()
    grid.keyboard.type("190\n301\n45\n")
    notes = grid.locator(".notes p")
    expect(notes).to_contain_text(["make 10 so far. Replace them?", "The most is 300", "45 is far from"])
    grid.get_by_role("button", name="Replace").click()
    grid.get_by_label("Bowler 1A, game 2").fill("201")
    grid.keyboard.press("Enter")
    expect(notes).to_have_count(1)
    expect(grid.locator("tbody tr").first).to_contain_text("436")


def test_a_score_typed_into_a_vacancy_sends_no_later_score_to_the_wrong_bowler(server, page, sign_in):
    bowlers = [{"bowler": f"Bowler {team}B", "team": team, "position": 2, "entering_average": 150} for team in (1, 2)]
    server.add_league("vacancy", bowlers=bowlers)
    sign_in(page, "desk").goto(f"{server.url}/desk/vacancy/1/grid/")
    page.keyboard.type("151\n152\n153\n161\n162\n163\n164\n")
    expect(page.locator("#saving")).to_have_text("Not all saved")
    expect(page.get_by_label("Bowler 2B, game 1")).to_have_value("")
    page.keyboard.type("v\n\n120\n161\n")
    expect(page.locator("#saving")).to_have_text("Saved")
    page.reload()
    typed = page.locator("#grid td input").evaluate_all("cells => cells.map((cell) => cell.value)")
    assert typed == [*["v120"] * 3, "151", "152", "153", *["v120"] * 3, "161", "", ""]


def test_the_score_that_does_not_count_is_struck_out_as_scores_are_typed_and_corrected(server, page, sign_in):
    server.add_league("best-one", counted_scores=1, games_per_night=1)
    sign_in(page, "desk").goto(f"{server.url}/desk/best-one/1/grid/")
    first, second = page.get_by_label("Bowler 1A, game 1"), page.get_by_label("Bowler 1B, game 1")
    expect(first).to_be_focused()
    page.keyboard.type("140\n160\n")
    expect(first).to_have_css("text-decoration-line", "line-through")
    page.reload()
    first.fill("170")
    first.press("Enter")
    expect(second).to_have_css("text-decoration-line", "line-through")
    expect(first).to_have_css("text-decoration-line", "none")
    expect(first.locator("..")).to_have_text("")
    page.goto(f"{server.url}/desk/best-one/1/1/")
    expect(page.get_by_role("link", name="Bowler 1B, game 1")).to_have_css("text-decoration-line", "line-through")


def test_totals_typed_while_a_form_saves_go_in_after_it(grid):
    grid.get_by_role("link", name="Bowler 1A").click()
    grid.get_by_label("Who bowls").fill("Wilma Oakes")
    with delayed(grid, "**/substitute/*"):
        grid.keyboard.type("\n161\n16")
    grid.keyboard.type("2\n163\n141\n")
    expect(grid.get_by_label("Bowler 1B, game 1")).to_have_value("141")
    badge(grid).to_have_text("Saved")
    assert stored(grid).startswith("161,162,163,141,,")


def test_a_name_typed_before_its_form_comes_and_totals_typed_past_its_question_are_kept(grid):
    with delayed(grid, "**/substitute/*"):
        grid.get_by_role("link", name="Bowler 1A").click()
        grid.keyboard.type("Bowlr 2")
    expect(grid.get_by_label("Who bowls")).to_have_value("Bowlr 2")
    grid.get_by_label("Who bowls").fill("Bowlr 2A")
    grid.keyboard.type("\n161\n")
    expect(grid.get_by_role("button", name="Add Bowlr 2A as a new bowler")).to_be_visible()
    grid.keyboard.type("162\n")
    grid.get_by_role("button", name="Cancel").click()
    expect(grid.locator("#held b")).to_have_text("161 162")
    grid.get_by_role("button", name="Enter them").click()
    expect(grid.get_by_role("row").filter(has_text="Bowler 1A").locator("b")).to_have_text("323")
