"""A bowler on a narrow phone: "This is me", the week in brief, and finding their way about."""

import datetime

import pytest
from playwright.sync_api import expect

from league.queries.clock import today
from tests.browser.test_every_page import faults
from tests.timing import intercept, stop_the_clock

SCORES = [
    (1, 1, 1, "Ana Muñoz", 150, 150, 151),
    (1, 2, 1, "Bo <b>Vale</b>", 160, 160, 160),
    (2, 1, 1, "Ana Muñoz", 187, 201, 160),
    (2, 2, 1, "Bo <b>Vale</b>", 140, 140, 140),
]


def add_league(server, slug, days_to_week_3=1, **options):
    """Two teams of one. Team 2 swept week 1, and Team 1 swept week 2 and leads on pins."""
    bowlers = [
        {"bowler": name, "team": team, "position": 1, "entering_average": 150} for _, team, _, name, *_ in SCORES[:2]
    ]
    first_night = today() + datetime.timedelta(days=days_to_week_3 - 14)
    settings = {"team_size": 1, "weeks": 30, "bowlers": bowlers, "scores": SCORES, "first_night": first_night}
    server.add_league(slug, **settings | options)
    return f"{server.url}/leagues/{slug}/"


def correct_first_game(server, slug, week, total):
    """Team 1's."""
    server.python(
        "from league.queries.access import COMMAND_LINE; from league.services.desk.scores import set_game\n"
        "from league.rules.entry.cursor import Spot; from league.rules.facts import GameFact\n"
        f"match = Match.objects.get(night__league__slug={slug!r}, night__week={week})\n"
        "side = int(match.odd_team.number != 1)\n"
        f"set_game(COMMAND_LINE, match, side, Spot(1, 1), GameFact(total={total}), why='Misread')"
    )


@pytest.fixture(scope="module")
def league(server):
    """Ana also bowls in another league, later in the week."""
    add_league(server, "also", days_to_week_3=3, handicap={"method": "none"})
    address = add_league(server, "singles", standings={"segment_starts": [16]})
    server.sql(
        "UPDATE league_entry SET bowler_id = (SELECT min(bowler_id) FROM league_entry WHERE name = 'Ana Muñoz') "
        "WHERE name = 'Ana Muñoz'"
    )
    return address


@pytest.fixture
def phone(page):
    page.set_viewport_size({"width": 360, "height": 740})
    return page


def choose(page, league, name="Ana Muñoz"):
    page.goto(f"{league}bowlers/")
    page.get_by_role("link", name=name).click()
    page.get_by_role("button", name="This is me").dblclick()
    expect(page.get_by_role("button", name="This is me")).to_have_attribute("aria-pressed", "true")


def test_the_home_page_opens_with_my_next_night_in_every_league_on_this_device_alone(
    server, league, phone, new_context
):
    choose(phone, league)
    assert faults(phone) == []
    phone.get_by_role("link", name="the home page").click()
    mine = phone.get_by_role("region", name="Your leagues")
    expect(mine.get_by_role("heading")).to_contain_text(["Singles", "Also"])
    # 999 pins in 6 games is 166, and 90% of (220 - 166) is 48.
    expect(phone.locator("#in-singles .glance > div")).to_contain_text(
        ["Lanes 1–2 against Team 2", "Won 4–0 against Team 2 187 + 201 + 160 = 548", "1st of 2, 1st half", "166", "48"]
    )
    expect(phone.locator("#in-singles .glance")).to_be_in_viewport(ratio=1)
    expect(phone.locator("#in-also")).not_to_contain_text("Handicap")
    expect(phone.locator(".leagues")).to_contain_text("Week 2, 1st half")
    assert faults(phone) == []
    assert phone.context.cookies() == []

    other = new_context().new_page()
    other.goto(server.url)
    expect(other.get_by_text("Bowl here?")).to_be_visible()
    phone.get_by_role("button", name="Not you?").click()
    phone.reload()
    expect(phone.get_by_text("Bowl here?")).to_be_visible()
    expect(mine).to_be_hidden()


def test_my_rows_stand_out_and_a_second_person_takes_over_the_phone(league, phone):
    phone.emulate_media(color_scheme="dark")
    choose(phone, league, "Bo <b>Vale</b>")
    choose(phone, league)
    for path, name in {"weeks/2/lanes/1/": "Ana", "bowlers/": "Ana", "": "Team 1"}.items():
        phone.goto(league + path)
        expect(phone.locator("tr.mine")).to_contain_text(name)
    assert faults(phone) == []


def test_a_teams_page_leads_with_the_same(league, phone):
    phone.goto(f"{league}teams/2/")
    glance = phone.locator(".glance")
    expect(glance.locator("> div")).to_contain_text(["against Team 1", "Lost 0–4", "2nd"])
    expect(glance).to_be_in_viewport(ratio=1)


def test_the_home_page_says_when_my_scores_cannot_be_had_and_tries_again(server, league, phone):
    choose(phone, league)
    stop_the_clock(phone)
    intercept(phone, f"{server.url}/bowlers/*/", lambda route: route.abort())
    phone.goto(server.url)
    expect(phone.get_by_text("could not be loaded")).to_be_visible()
    phone.unroute_all()
    phone.clock.run_for(30_000)
    expect(phone.locator("#in-singles")).to_contain_text("Won 4–0")
    expect(phone.get_by_text("could not be loaded")).to_be_hidden()


def test_the_week_in_brief_heads_its_page_and_copies_without_https(league, phone):
    phone.goto(league.replace("127.0.0.1", "lanes.test"))
    phone.get_by_role("link", name="Week 2 in brief").click()
    expect(phone.locator("#brief dl")).to_be_in_viewport(ratio=1)
    phone.get_by_text("Copy as text").click()
    expect(phone.locator("#brief").get_by_role("status")).to_contain_text("Copied")
    phone.set_content("<textarea></textarea>")
    phone.get_by_role("textbox").press("ControlOrMeta+v")
    assert phone.get_by_role("textbox").input_value().splitlines() == [
        "Singles: week 2 in brief",
        "New leader: Team 1 (taking over from Team 2)",
        "High game: Ana Muñoz (201)",
        "High series: Ana Muñoz (548)",
        "Most over average: Ana Muñoz (+98: 548 in 3 games, on an average of 150)",
        "Sweeps: Team 1 (4–0)",
    ]


def test_the_week_in_brief_is_a_lobby_slide(server, league, page):
    stop_the_clock(page)
    page.goto(f"{server.url}/lobby/")
    expect(page.locator("[data-stream]")).to_have_attribute("data-live", "on")
    for _ in range(page.locator(".slide").evaluate_all("all => all.findIndex(each => each.matches('.brief'))")):
        page.keyboard.press("ArrowRight")
    slide = page.locator(".slide:visible")
    expect(slide.get_by_role("heading")).to_contain_text("Week 2 in brief")
    expect(slide.get_by_role("row", name="High series Ana Muñoz (548)")).to_be_in_viewport(ratio=1)


def test_the_standings_have_one_row_of_tabs_team_numbers_and_downloads_at_the_foot(league, phone):
    phone.goto(league)
    tabs = phone.locator(".tabs :is(a, summary):visible")
    assert len({round(tab.bounding_box()["y"]) for tab in tabs.all()}) == 1
    for heading in ("No.", "Won", "Lost"):
        expect(phone.locator(".standings").get_by_role("columnheader", name=heading, exact=True)).to_be_in_viewport()
    expect(phone.locator('a[href^="?csv"]:visible')).to_have_count(0)
    phone.get_by_text("Download as CSV").click()
    with phone.expect_download() as download:
        phone.locator('a[href="?csv=standings"]').click()
    assert "Team 1" in download.value.path().read_text(encoding="utf-8-sig")
    phone.get_by_text("More", exact=True).click()
    phone.get_by_role("link", name="Rules").click()
    expect(phone).to_have_url(f"{league}rules/")


def test_search_finds_a_team(server, league, phone):
    phone.goto(league)
    phone.get_by_role("searchbox").fill("TEAM 2")
    phone.keyboard.press("Enter")
    phone.get_by_role("listitem").filter(has_text="Singles").get_by_role("link").click()
    expect(phone).to_have_url(f"{league}teams/2/")


@pytest.mark.parametrize("width", [360, 1366])
def test_a_long_schedule_keeps_its_headings(league, page, width):
    page.set_viewport_size({"width": width, "height": 500})
    page.goto(f"{league}schedule/")
    page.locator(".long tbody tr").last.scroll_into_view_if_needed()
    expect(page.locator(".long tbody tr").first).not_to_be_in_viewport()
    expect(page.get_by_role("columnheader", name="1–2")).to_be_in_viewport(ratio=0.9)


def test_an_open_working_and_my_mark_stay_with_the_team_when_the_rows_reorder(server, phone):
    league = add_league(server, "reordered", days_to_week_3=5)
    choose(phone, league)
    phone.goto(league)
    rows = phone.locator(".standings tbody tr")
    rows.first.locator("td.text + td summary").click()
    expect(phone.locator(".why[open] p")).to_have_text("Week 2: 4")
    correct_first_game(server, "reordered", 2, 0)
    expect(rows.get_by_role("link")).to_have_text(["Team 2", "Team 1"])
    expect(rows.last.locator("td.text + td .why[open] p")).to_have_text("Week 2: 2")
    expect(rows.last).to_have_class("mine")


def test_a_match_card_says_which_pins_it_shows(server, phone):
    tonight = [(3, 1, 1, "Ana Muñoz", 200, "7|2|", ""), (3, 2, 1, "Bo <b>Vale</b>", 150, "7|1|", "")]
    league = add_league(server, "tonight", days_to_week_3=0, scores=SCORES + tonight, handicap={"method": "none"})
    card = phone.locator(".matches li", has=phone.locator('a[href^="/leagues/tonight/weeks/3/"]'))
    for address, which, pins in [
        (server.url, "Pins, game 2 only", "9 pins"),
        (league, "Pins, 1 of 3 games", "200 pins"),
    ]:
        phone.goto(address)
        expect(card).to_contain_text(which)
        expect(card.locator("div", has_text="Team 1").locator("small")).to_have_text(pins)
