"""A secretary's whole season, from an empty database."""

import re

import pytest
from playwright.sync_api import expect

from tests.server import PASSWORD, Server

TEAMS = ["Aces", "Bears", "Comets", "Dukes", "Eagles", "Foxes", "Giants"]
ROSTERS = {
    "Aces": ["Ann Archer", "Bob Quill"],
    "Bears": ["Cy Moss", "Dee Vance"],
    "Comets": ["Eve Thorn", "Fitz Lund"],
    "Dukes": ["Gus Ortiz", "Hal Price"],
    "Eagles": ["Ida Wren", "Jo Nakamura"],
    "Foxes": ["Kit Sable", "Lou Dunn"],
    "Giants": ["Max Yates", "Nell Finch"],
}
# Everyone enters on 150, then bowls the same game every time: the Aces 110, the Bears 120 and so on. At 90%, the
# higher team wins all four points in any week, and every team reaches its target against the bye.
GAME = {name: 110 + 10 * TEAMS.index(team) for team, names in ROSTERS.items() for name in names}


@pytest.fixture
def empty_centre(tmp_path):
    with Server(tmp_path) as server:
        yield server.start()


class Secretary:
    def __init__(self, page, public):
        self.page, self.public = page, public

    def follow(self, *names):
        for name in names:
            self.page.get_by_role("main").get_by_role("link", name=name, exact=True).first.click()

    def press(self, name):
        self.page.get_by_role("button", name=name).click()

    def fill(self, fields):
        for label, value in fields.items():
            self.page.get_by_label(label, exact=True).fill(str(value))

    def team(self, name, step):
        self.follow("Teams")
        self.page.get_by_role("region", name=name).get_by_role("link", name=step).click()

    def preview_and_save(self, *shown):
        self.press("Preview")
        for text in shown:
            expect(self.page.get_by_role("main")).to_contain_text(text)
        self.press("Save this change")
        expect(self.page.get_by_text("Saved: ")).to_be_visible()

    def bowl(self, week, games):
        page = self.page
        self.follow("Overview")
        hub = page.url
        self.follow("Enter scores")
        page.wait_for_url(f"**/{week}/grid/")
        for label in page.locator("input[data-at]").evaluate_all("cells => cells.map(cell => cell.ariaLabel)"):
            page.keyboard.type(f"{games[label.split(',')[0]]}\n")
        expect(page.locator("#saving")).to_have_text("Saved", timeout=120_000)
        page.goto(page.url.replace("/grid/", "/close/"))
        expect(page.get_by_text("Every score is in.")).to_be_visible()
        self.press(f"Close week {week}")
        page.wait_for_url(lambda url: "/close/" not in url)
        page.goto(hub)

    def week(self, week):
        self.follow("Schedule")
        return self.page.get_by_role("row").filter(has=self.page.get_by_role("link", name=f"Week {week}"))

    def standings(self, slug="friday-pairs-2026"):
        """As the public reads them: each team, with its points won and lost."""
        self.public.goto(f"/leagues/{slug}/")
        head, *rows = self.public.evaluate(  # in one step, or a live update could replace the rows half-way
            "[...document.querySelectorAll('.standings tr')].map(r => [...r.cells].map(c => c.innerText.trim()))"
        )
        return ", ".join("{Team} {Won}-{Lost}".format_map(dict(zip(head, row, strict=True))) for row in rows)


def test_a_season_from_an_empty_database_to_the_next(empty_centre, page, new_context):
    page.goto(empty_centre.printed_link)
    pat = Secretary(page, new_context(base_url=empty_centre.url).new_page())
    page.locator("[name=username]").fill("pat")
    page.locator("[name=password1]").fill(PASSWORD)
    page.locator("[name=password2]").fill(PASSWORD)
    page.keyboard.press("Enter")

    pat.follow("New league")
    page.get_by_label("Day", exact=True).select_option("Friday")
    pat.fill(
        {
            "Name": "Friday Pairs 2026",
            "First night": "2026-01-02",
            "Nights of bowling": 4,
            "Dates to skip": "23 Jan 2026",
            "First lane": 9,
            "Position rounds": 4,
            "Number of teams": 7,
            "Bowlers on a team": 2,
            "Team names": "\n".join(TEAMS),
        }
    )
    pat.press("Start the league")
    pat.follow("Type them in")
    for team, names in enumerate(ROSTERS.values(), 1):
        for position, name in enumerate(names, 1):
            page.get_by_label(f"Team {team}, bowler {position}: Name").fill(name)
            page.get_by_label(f"Team {team}, bowler {position}: Entering average").fill("150")
    pat.press("Save the sheet")
    expect(pat.week(1).locator(".pair")).to_have_text(["1–2", "3–4", "5–6", "7–bye"])
    assert pat.standings() == ", ".join(f"{team} 0-0" for team in TEAMS)

    pat.bowl(1, GAME)
    assert pat.standings() == "Giants 4-0, Foxes 4-0, Dukes 4-0, Bears 4-0, Eagles 0-4, Comets 0-4, Aces 0-4"
    pat.bowl(2, GAME)  # 6-7, 1-bye, 2-3, 4-5
    after_two = "Giants 8-0, Foxes 4-4, Eagles 4-4, Dukes 4-4, Comets 4-4, Bears 4-4, Aces 4-4"
    assert pat.standings() == after_two

    pat.follow("Snow week")
    pat.preview_and_save("Fri, Jan 16, 2026", "Fri, Jan 30, 2026")
    expect(pat.week(3)).to_contain_text("Fri, Jan 30, 2026")  # the skipped date stays free
    expect(pat.week(4)).to_contain_text("Fri, Feb 6, 2026")
    assert pat.standings() == after_two

    pat.team("Aces", "Roster")
    pat.fill({"Bowler 2": "Opal Hart"})
    page.get_by_label("Entering average").nth(1).fill("150")
    pat.preview_and_save("Aces, position 2 to week 2", "Aces, position 2 from week 3")
    assert pat.standings() == after_two

    pat.team("Bears", "Withdraw")
    pat.preview_and_save("Bears to week 2")
    expect(pat.week(3).locator(".pair")).to_have_text(["5–bye", "7–3", "1–4", "6–bye"])
    assert pat.standings() == after_two

    pat.bowl(3, GAME | {"Opal Hart": 160})  # with 63 she is on 223, and the Aces beat the Dukes 432 to 424
    assert pat.standings() == "Giants 12-0, Foxes 8-4, Eagles 8-4, Aces 8-4, Dukes 4-8, Comets 4-8, Bears 4-4"

    pat.follow("Pair it")
    pat.preview_and_save("Giants v Foxes", "Eagles v Aces", "Dukes v Comets")
    pat.bowl(4, GAME | {"Opal Hart": 130})
    final = "Giants 16-0, Eagles 12-4, Foxes 8-8, Dukes 8-8, Aces 8-8, Comets 4-12, Bears 4-4"
    assert pat.standings() == final
    expect(pat.public.get_by_text("Giants won the league.")).to_be_visible()

    pat.follow("Start next season")
    expect(page.get_by_label("Name", exact=True)).to_have_value("Friday Pairs 2027")
    pat.press("Start the league")
    pat.follow("Teams")
    aces = page.get_by_role("region", name="Aces").locator("tbody tr")
    # Twelve games and six are too few for a new average, so each keeps the one that they entered with.
    expect(aces).to_have_text([re.compile(r"Ann Archer\s*150"), re.compile(r"Opal Hart\s*150")])
    assert pat.standings("friday-pairs-2027") == ", ".join(f"{team} 0-0" for team in TEAMS if team != "Bears")
    assert pat.standings() == final
