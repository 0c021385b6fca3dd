"""A clerk at the entry screen and the grid, against a real server."""

import pytest
from playwright.sync_api import expect

from league.queries.clock import today
from tests.server import PASSWORD
from tests.timing import answers_lost, delayed, stop_the_clock

GAME = "X 7/ 9- X -8 8/ F6 X X X81"  # 167


def keys_for(*games):
    """One game of a team, frame by frame in turn."""
    return "".join(frame for frames in zip(*map(str.split, games), strict=True) for frame in frames)


def saved(page):
    expect(page.locator("#saving")).to_have_text("Saved")


def marks(page, side=0):
    return page.locator(f'.team[data-side="{side}"] .frames')


def expect_marks(page, *rows, side=0):
    for index, row in enumerate(rows):
        expect(marks(page, side).nth(index)).to_have_attribute("aria-label", row or "No balls yet")


@pytest.fixture
def entry(server, page, sign_in):
    """The entry screen of a new league's first match."""
    slug = f"league-{len(list(server.folder.iterdir()))}"
    server.add_league(slug, teams=4)
    sign_in(page, "desk").goto(f"{server.url}/desk/{slug}/1/1/")
    page.slug = slug
    return page


def test_a_whole_match_typed_at_full_speed_reaches_a_watching_browser(server, entry, new_context):
    sheet, standings = new_context().new_page(), new_context().new_page()
    sheet.goto(f"{server.url}/leagues/{entry.slug}/weeks/1/lanes/1/")
    standings.goto(f"{server.url}/leagues/{entry.slug}/")
    nines, perfect = "9- " * 10, "X " * 9 + "XXX"
    for odd, even in [
        ((GAME, GAME), (nines, nines)),
        ((GAME, nines), (perfect, GAME)),
        ((perfect, GAME), (GAME, GAME)),
    ]:
        for arrow, games in (("ArrowLeft", odd), ("ArrowRight", even)):
            entry.keyboard.press(arrow)
            entry.keyboard.type(keys_for(*games).replace("X", "*", 1).lower())
    saved(entry)
    # Both teams get 126 a game. 334 + 257 + 467 = 1058 against 180 + 467 + 334 = 981.
    expect(sheet.locator("tr.strong").first).to_have_text("Total4603835931436")
    expect(sheet.locator("tr.strong").last).to_have_text("Total3065934601359")
    expect(sheet.locator(".points summary")).to_have_text(["3", "1"])
    leader = standings.locator("tbody tr").first
    expect(leader).to_contain_text("Team 1")
    expect(leader).to_contain_text("1436")


def test_keys_behind_an_illegal_ball_are_held_until_the_clerk_says(entry):
    stop_the_clock(entry)
    entry.keyboard.type("78X9")
    expect(entry.locator("#refusal")).to_contain_text("Only 3 pins are standing")
    expect(entry.locator("#held b")).to_have_text("X 9")
    expect(entry.locator("#keypad [data-ball]:enabled")).to_have_text(["1", "2", "–", "/", "Foul"])
    entry.clock.run_for(400)  # the clerk looks up
    entry.keyboard.type("2")
    entry.keyboard.press("Enter")
    expect_marks(entry, "72, 9", "X")
    entry.reload()
    entry.keyboard.press("Backspace")
    expect(entry.locator("#echo")).to_have_text("Bowler 1A: took back a ball in frame 2")


def test_a_ball_typed_while_a_form_is_saving_or_just_closed_is_kept(entry):
    entry.keyboard.type("a")
    expect(entry.get_by_role("radio", name="Absent")).to_be_focused()
    with delayed(entry, "**/absent/*"):
        entry.keyboard.press("Enter")
        entry.keyboard.type("7/")
        expect(entry.locator("#held b")).to_have_text("7 /")
    expect(entry.locator("#echo")).to_have_text("Bowler 1B: spare in frame 1")
    entry.keyboard.type("c")
    expect(entry.locator("#dialog input:focus")).to_be_visible()
    entry.keyboard.press("Escape")
    entry.keyboard.type("X")
    expect_marks(entry, "7/, X")


def test_a_form_takes_keys_from_the_moment_it_shows(entry):
    stop_the_clock(entry)
    entry.keyboard.type("b")
    expect(entry.get_by_label("Who bowls")).to_be_visible()
    entry.keyboard.type("Sam Sub\n")
    expect(entry.locator("#up")).to_have_text("Sam Sub, game 1, frame 1")


def test_the_lineup_changes_without_leaving_the_screen(entry):
    entry.keyboard.type("a")
    expect(entry.get_by_role("radio", name="Absent")).to_be_focused()
    entry.keyboard.press("Enter")
    expect(entry.locator("#dialog")).to_be_hidden()
    expect(entry.locator(".no-frames")).to_have_text("Absent")
    entry.keyboard.type("b")
    entry.get_by_label("Who bowls").fill("Sam Sub")
    entry.keyboard.press("Enter")
    expect(entry.locator("#dialog")).to_be_hidden()
    entry.keyboard.type("X")
    expect(entry.locator("#echo")).to_have_text("Sam Sub: strike in frame 1")
    entry.keyboard.type("l4")
    entry.wait_for_url("**/1/3/#even")
    expect(entry.locator("#up")).to_have_text("Bowler 4A, game 1, frame 1")


def test_the_address_follows_a_match_that_is_moved(server, entry):
    entry.get_by_text("More", exact=True).click()
    entry.get_by_role("link", name="Move to other lanes").click()
    entry.get_by_label("To lane", exact=True).fill("9")
    entry.keyboard.press("Enter")
    expect(entry).to_have_url(f"{server.url}/desk/{entry.slug}/1/9/")


def test_balls_typed_offline_survive_a_closed_tab_and_go_in_once(server, page, sign_in):
    server.add_league("offline")
    url = f"http://lanes.test:{server.port}"
    sign_in(page, "desk", url).goto(f"{url}/desk/offline/1/1/")
    assert page.evaluate("isSecureContext") is False
    page.context.set_offline(True)
    page.keyboard.type("1213141516" + "2122232425")
    expect(page.locator("#saving")).to_have_text("Offline: 20 waiting")
    page.close()
    page.context.set_offline(False)
    for _ in range(2):
        again = page.context.new_page()
        again.goto(f"{url}/desk/offline/1/1/")
        expect_marks(again, "12, 14, 16, 22, 24", "13, 15, 21, 23, 25")
        saved(again)
    assert again.evaluate("localStorage.length") == 0


def test_a_lost_answer_does_not_enter_a_ball_twice(entry):
    with answers_lost(entry, "**/keys/"):
        entry.keyboard.type("X")
        expect(entry.locator("#saving")).to_contain_text("Offline")
        entry.keyboard.type("7")
    saved(entry)
    expect_marks(entry, "X", "7")


def test_keys_left_for_a_match_that_moved_on_are_shown_as_a_conflict(server, entry, new_context, sign_in):
    address = entry.url
    entry.context.set_offline(True)
    entry.keyboard.type("X72")
    entry.close()
    other = sign_in(new_context().new_page())
    other.goto(address)
    other.keyboard.type("X")
    expect_marks(other, "X")
    entry.context.set_offline(False)
    desk = entry.context.new_page()
    desk.goto(f"{server.url}/desk/")
    expect(desk.locator("#unsaved b")).to_have_text("X 7 2")
    desk.locator("#unsaved a").click()
    expect(desk.locator("#refusal")).to_contain_text("Someone else has just written")
    expect(desk.locator("#held b")).to_have_text("X 7 2")
    expect_marks(desk, "X", "")


def test_an_expired_sign_in_loses_nothing(entry):
    entry.context.clear_cookies(name="sessionid")
    entry.keyboard.type("X72")
    entry.get_by_role("link", name="sign in again").click()
    entry.get_by_label("Username").fill("desk")
    entry.get_by_label("Password").fill(PASSWORD)
    entry.keyboard.press("Enter")
    expect_marks(entry, "X", "72")


def test_the_second_of_two_clerks_is_told_and_shown_the_sheet(entry, new_context, sign_in):
    second = sign_in(new_context().new_page())
    second.route("**/live/**", lambda route: route.abort())
    second.goto(entry.url)
    entry.keyboard.type("X")
    expect_marks(entry, "X")
    second.keyboard.type("X")
    expect(second.locator("#refusal")).to_contain_text("Bowler 1A: strike in frame 1")
    expect_marks(second, "X", "")
    second.keyboard.press("Escape")
    second.keyboard.type("9")
    expect_marks(entry, "X", "9")


def test_a_phone_scores_through_its_link_and_only_that(server, entry, new_context):
    entry.get_by_role("button", name="Phone code").click()
    link = entry.locator(".codes a").get_attribute("href")
    phone = new_context(has_touch=True, is_mobile=True).new_page()
    phone.set_viewport_size({"width": 390, "height": 844})
    _, match, key, _ = link.rsplit("/", 3)
    assert phone.goto(f"{server.url}/lane/{int(match) + 1}/{key}/").status == 403
    phone.goto(link)
    for name in ("8", "Split", "Spare", "2 · Team 2", "X, strike"):
        phone.get_by_role("button", name=name, exact=True).tap()
    expect_marks(phone, "8/")
    expect_marks(phone, "X", side=1)
    assert phone.evaluate("document.documentElement.scrollWidth") == 390
    entry.get_by_role("button", name="Revoke").click()
    expect(entry.get_by_text("no longer works")).to_be_visible()
    phone.get_by_role("button", name="7", exact=True).tap()
    expect(phone.get_by_text("This link no longer scores this match")).to_be_visible()
    assert phone.reload().status == 403
    entry.get_by_role("link", name="Back to the match").click()
    expect_marks(entry, "X", "", side=1)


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


def test_the_grid_refuses_301_queries_a_slip_and_asks_before_replacing_balls(entry):
    entry.keyboard.type("X")
    saved(entry)
    entry.goto(entry.url.removesuffix("1/") + "grid/")
    entry.keyboard.type("190\n301\n45\n")
    notes = entry.locator(".notes p")
    expect(notes).to_contain_text(["make 10 so far. Replace them?", "The most is 300", "45 is far from"])
    entry.get_by_role("button", name="Replace").click()
    entry.get_by_label("Bowler 1A, game 2").fill("201")
    entry.keyboard.press("Enter")
    expect(notes).to_have_count(1)
    expect(entry.locator("tbody tr").first).to_contain_text("436")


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
    typed = page.locator("#grid input").evaluate_all("cells => cells.map((cell) => cell.value)")
    assert typed == [*["v120"] * 3, "151", "152", "153", *["v120"] * 3, "161", "", ""]


@pytest.mark.parametrize("size", [4, 5, 6])
def test_an_overhead_screen_never_scrolls(server, page, size):
    server.add_league(f"tall-{size}", team_size=size, first_night=today())
    server.python(f"Match.objects.filter(night__league__slug='tall-{size}').update(lane={10 * size + 1})")
    page.set_viewport_size({"width": 1920, "height": 1080})
    page.goto(f"{server.url}/overhead/{10 * size + 2}/")
    expect(page.locator(".bowler")).to_have_count(2 * size)
    expect(page.locator(".running").last).to_be_in_viewport(ratio=1)


def test_eight_walk_ins_bowl_and_play_again_under_an_overhead_screen(server, page, sign_in, new_context):
    overhead = new_context().new_page()
    overhead.set_viewport_size({"width": 1920, "height": 1080})
    overhead.goto(f"{server.url}/overhead/91/")
    sign_in(page, "desk").get_by_role("link", name="Open play").click()
    page.get_by_label("Lane").first.fill("92")
    page.get_by_label("Names").fill("\n".join("ABCDEFGH"))
    page.get_by_role("button", name="Start bowling").click()
    expect(page.locator("#up")).to_have_text("A, game 1, frame 1")
    page.keyboard.type(keys_for(*[GAME] * 8))
    expect(overhead.locator(".score")).to_have_text(["167"] * 8)
    expect(overhead.locator(".running")).to_be_in_viewport(ratio=1)
    page.get_by_role("link", name="Play again").click()
    page.locator("#dialog").get_by_role("button", name="Play again").click()
    expect(page.locator("#up")).to_have_text("A, game 2, frame 1")
