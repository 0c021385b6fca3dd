"""Every public page and the desk, on a phone in the light and at a desk in the dark."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.pages import mid_season, public_paths

WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"], "resultTypes": ["violations"]}
LONG = "Wolfeschlegelsteinhausenbergerdorff"


@pytest.fixture(scope="module")
def league(server):
    """With a bye, bowler points, two halves, and names that cannot wrap."""
    rules = {"points": {"bowler_game": 1}, "standings": {"segment_starts": [3]}}
    server.add_league(**mid_season(5, name=f"{LONG} Memorial League", **rules))
    server.sql(
        f"UPDATE league_team SET name = '{LONG} & Sons' WHERE number = 1",
        f"UPDATE league_entry SET name = '{LONG} 1A' WHERE name = 'Bowler 1A'",
    )
    return "tuesday"


@pytest.fixture(params=[(390, 844, "light"), (1366, 768, "dark")], ids=["phone", "desk"])
def screen(page, request):
    width, height, scheme = request.param
    page.set_viewport_size({"width": width, "height": height})
    page.emulate_media(color_scheme=scheme)
    return page


def faults(page):
    """What axe-core finds against WCAG 2.2 AA, and any sideways scrolling."""
    expect(page.locator("[data-stream]:not([data-live=on])")).to_have_count(0)  # the first update redraws the page
    page.locator("details.more").evaluate_all("all => all.forEach(each => each.open = true)")
    found = [
        f"{fault['id']}: {node['html'][:120]}: {node['failureSummary'][:300]}"
        for fault in Axe().run(page, options=WCAG).response["violations"]
        for node in fault["nodes"][:2]
    ]
    if beyond := page.evaluate("document.documentElement.scrollWidth - innerWidth"):
        found.append(f"scrolls {beyond} px sideways")
    return found


def faults_by_path(page, server, paths):
    found = {}
    for path in paths:
        assert page.goto(server.url + path).ok, path
        found[path] = faults(page)
    return {path: each for path, each in found.items() if each}


def test_public_pages_are_accessible_and_fit_the_screen(server, league, screen):
    ((entry,),) = server.sql(f"SELECT id FROM league_entry WHERE name = '{LONG} 1A'")
    sheets = [f"/leagues/{league}/weeks/{week}/lanes/1/" for week in (2, 3)]
    paths = [*public_paths(league, entry), *sheets, "/overhead/1/", "/accounts/login/"]
    paths += ["/help/guide/the-desk/", "/help/reference/rules/"]
    assert faults_by_path(screen, server, paths) == {}


def test_the_desk_is_accessible_and_fits_the_screen(server, league, sign_in, screen):
    page = sign_in(screen)
    night = [f"/desk/{league}/3/{part}" for part in ("", "grid/", "codes/", "close/", "lanes/", "1/")]
    assert (
        faults_by_path(page, server, ["/", "/desk/", "/desk/open-play/", f"/admin/leagues/{league}/roster/", *night])
        == {}
    )
    for key in "b?":
        page.keyboard.press(key)
        page.locator("dialog[open] h2").wait_for()
        assert faults(page) == []
        page.keyboard.press("Escape")


def test_the_check_finds_a_fault(page):
    page.set_content('<input><hr width="2000">')
    assert {"label:", "scrolls"} <= {fault.split()[0] for fault in faults(page)}
