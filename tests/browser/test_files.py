from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.files import ROSTER


def accessible(page):
    page.wait_for_load_state()
    results = Axe().run(page)
    assert results.violations_count == 0, results.generate_report()


def test_a_secretary_uploads_a_roster_pastes_scores_settles_a_spelling_and_undoes_it(server, page, sign_in):
    server.add_league("pasted", bowlers=[])
    sign_in(page).goto(f"{server.url}/admin/leagues/pasted/")
    page.get_by_role("navigation", name="This league").get_by_role("link", name="Import").click()
    accessible(page)
    page.get_by_label("Choose a file").set_input_files(
        {"name": "roster.csv", "mimeType": "text/csv", "buffer": ROSTER.encode()}
    )
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_text("Zoë Ibáñez: Team 1, position 1, entering at 165")).to_be_visible()
    page.get_by_role("button", name="Import").click()

    page.get_by_role("navigation", name="This league").get_by_role("link", name="Import").click()
    page.get_by_label("Or paste").fill("Who\tGm1\tGm2\tGm3\nIBANEZ, ZOE\t279\t150\t160\nTom Odel\t100\t100\t100")
    page.get_by_role("button", name="Preview").click()
    page.get_by_label("Who", exact=True).select_option("Bowler")
    page.get_by_label("Week (for a file").fill("1")
    page.keyboard.press("Enter")
    page.get_by_role("radio", name="Tom O'Dell").check()
    accessible(page)
    page.get_by_role("button", name="Check again").first.click()
    page.get_by_text("Everything that moves").click()
    accessible(page)
    page.get_by_label("Reason").fill("From paper")
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_text("Imported: 6 games added")).to_be_visible()
    assert [row["pins"] for row in server.report("pasted", "bowlers")] == ["300", "589"]

    page.get_by_role("button", name="Undo").first.click()
    page.get_by_role("button", name="Save this change").click()
    expect(page.get_by_text("Saved: Undo")).to_be_visible()
    assert server.report("pasted", "bowlers") == []
