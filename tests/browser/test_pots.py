"""A night of brackets in the browser: two clerks and bad Wi-Fi, a bowler's phone, and the payout sheet."""

from playwright.sync_api import expect

from league.queries.clock import today
from tests.browser.test_every_page import faults
from tests.pots import BRACKETS, HIGH_GAME, NAMES
from tests.timing import answers_lost, delayed


def bowl(server):
    """From a file. Bowler 1A has the best score in each, and 2D the worst."""
    rows = ["week,team,position,bowler,game1,game2,game3"]
    for index, name in enumerate(NAMES):
        cells = [str(200 - 10 * index)] * 3
        rows.append(",".join(["1", str(index // 4 + 1), str(index % 4 + 1), name, *cells]))
    file = server.folder / "scores.csv"
    file.write_text("\n".join(rows), encoding="utf-8")
    server.run("import_scores", "tuesday", file)


def test_a_night_goes_from_a_queue_to_the_last_envelope(server, page, sign_in, second_clerk):
    server.add_league(team_size=4, first_night=today(), pots=[BRACKETS, HIGH_GAME])
    sign_in(page, "desk").goto(f"{server.url}/desk/tuesday/1/pots/")
    other = second_clerk(page)
    other.set_viewport_size({"width": 360, "height": 640})
    cash = other.locator("#sums dd").first

    page.keyboard.type("bowler\n")
    expect(page.get_by_text("8 have that name")).to_be_visible()
    with answers_lost(page, "**/pots/"):
        page.keyboard.type(" 1a\n2\n1\n")
        expect(page.get_by_role("row", name="Bowler 1A")).to_contain_text("$13.00")
        expect(page.get_by_text("not saved yet")).to_be_visible()
    expect(cash).to_have_text("$13.00")
    assert faults(other) == []

    # The draw waits for entries that are still on their way.
    with delayed(page, "**/pots/"):
        for name in NAMES[1:]:
            page.keyboard.type(f"{name}\n1\n")
        page.get_by_role("button", name="Close entries and draw").click()
    expect(other.get_by_text("Entries are closed.")).to_be_visible()
    expect(cash).to_have_text("$48.00")

    ((entry,),) = server.sql("SELECT id FROM league_entry WHERE name = 'Bowler 1A'")
    other.goto(f"{server.url}/leagues/tuesday/pots/1/bowlers/{entry}/")
    expect(other.get_by_text("Alive in 1 of 1")).to_be_visible()
    page.get_by_role("link", name="Pay out").click()
    bowl(server)
    expect(other.get_by_text("First in 1 of 1")).to_be_visible()
    other.get_by_text("Bracket 1 · Won").click()
    assert faults(other) == []

    winner = page.get_by_role("row", name="Bowler 1A")
    expect(winner.locator(".due summary")).to_have_text("$33.00")
    for button in page.get_by_role("button", name="Mark paid").all():
        button.dblclick()
    expect(page.locator("#sums dd")).to_have_text(["$0.00", "$5.00"])
    expect(winner).to_contain_text("✓ Paid")
    assert faults(page) == []
