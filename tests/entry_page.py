"""Reading and working an entry screen in a browser."""

from playwright.sync_api import expect

GAME = "X 7/ 9- X -8 8/ F6 X X X81"  # 167


def keys_for(*games):
    """One game of a team, frame by frame in turn."""
    return "".join(frame for frames in zip(*map(str.split, games), strict=True) for frame in frames)


def saved(page):
    expect(page.locator("#saving")).to_have_text("Saved")


def expect_up(page, words):
    expect(page.locator("#up")).to_have_text(words)


def expect_marks(page, *rows, side=0):
    """The first rows of the game on show."""
    frames = page.locator(f'.team[data-side="{side}"] .frames')
    for index, row in enumerate(rows):
        expect(frames.nth(index)).to_have_attribute("aria-label", row or "No balls yet")


def key_names(text):
    """< > ^ v are the arrows, ⌫ is Backspace, and spaces are for reading."""
    named = {"<": "ArrowLeft", ">": "ArrowRight", "^": "ArrowUp", "v": "ArrowDown", "⌫": "Backspace"}
    return [named.get(key, key) for key in text.replace(" ", "")]


def type_keys(page, text):
    for key in key_names(text):
        page.keyboard.press(key)


def tap_keys(phone, text):
    """At a thumb's pace, on a phone whose clock is stopped."""
    for key in text.replace(" ", ""):
        phone.clock.fast_forward(400)
        phone.locator(f'#keypad [data-key="{"Backspace" if key == "⌫" else key}"]').tap()


def stored_balls(server, match):
    """By bowler and game, as marks with nothing between them."""
    rows = server.sql(
        "SELECT e.name, g.number, g.balls FROM league_game g JOIN league_series s ON s.id = g.series_id "
        f"JOIN league_entry e ON e.id = s.entry_id WHERE s.match_id = {match} AND g.balls <> ''"
    )
    return {(name, number): balls.replace("|", "").replace(" ", "") for name, number, balls in rows}


def sheet_is_current(server, match, page):
    """Whether the page has been sent the stored sheet. It may still be holding other screens' balls back."""
    data = page.evaluate("JSON.parse(document.getElementById('sheet-data').textContent)")
    shown = {(team["side"], team["version"]) for team in data["teams"]}
    return shown >= set(server.sql(f"SELECT side, version FROM league_sheet WHERE match_id = {match}"))


def phone_link(server, match, key="code"):
    """Give the match that code, which withdraws any other."""
    server.sql(f"UPDATE league_match SET link_key = '{key}' WHERE id = {match}")
    return f"{server.url}/lane/{match}/{key}/"
