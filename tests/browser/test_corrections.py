from playwright.sync_api import expect

from tests.leagues import misread_145


def cells(page, what):
    return page.get_by_role("row").filter(has=page.get_by_text(what, exact=True)).locator("td")


def test_an_old_score_is_corrected_through_the_preview_and_undone(server, page, sign_in):
    server.add_league("misread", **misread_145())

    def reports():
        return [server.report("misread", name) for name in ("standings", "series")]

    before = reports()
    sign_in(page).goto(f"{server.url}/desk/misread/3/1/")
    page.get_by_role("link", name="Bowler 1A, game 1: 145").click()
    page.get_by_label("Or a total").fill("175")
    page.get_by_role("button", name="Preview the change").click()
    expect(cells(page, "Week 4, Bowler 1A (Team 1, position 1)")).to_contain_text(["handicap 63", "handicap 60"])
    expect(cells(page, "Week 4, Team 1, game 1")).to_contain_text(["won 850–848", "lost 847–848"])
    page.get_by_role("button", name="Save this change").click()
    expect(page.locator("#why:invalid")).to_be_focused()
    assert reports() == before

    page.keyboard.type("The recap sheet says 175\n")
    expect(page.get_by_role("link", name="Bowler 1A, game 1: 175")).to_be_visible()
    assert [row["won"] for row in server.report("misread", "standings")] == ["10.5", "5.5"]
    page.goto(f"{server.url}/leagues/misread/weeks/3/")
    expect(page.get_by_text("Corrected", exact=True)).to_be_visible()

    page.goto(f"{server.url}/admin/leagues/misread/history/")
    corrections = page.locator("#correction li")
    expect(corrections).to_contain_text(["Why: The recap sheet says 175"])
    expect(cells(page, "Bowler 1A, game 1")).to_have_text(["145", "175"])
    corrections.get_by_role("button", name="Undo").click()
    expect(cells(page, "Week 4, Team 1, game 1")).to_contain_text(["lost 847–848", "won 850–848"])
    page.get_by_label("Reason").fill("That was another bowler's line")
    page.get_by_role("button", name="Save this change").click()
    expect(corrections).to_contain_text(["Undid: Bowler 1A, game 1: 175", "Undone"])
    assert reports() == before
