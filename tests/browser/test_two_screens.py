"""Two screens score one known match through slips and a bad network. What is stored must be what was bowled."""

import re
from random import Random

import pytest
from playwright.sync_api import expect

from league.demo.simulation import bowl_game
from league.queries.clock import today
from scoring import Game
from tests.entry_page import phone_link, sheet_is_current, stored_balls, type_keys
from tests.server import wait_until
from tests.timing import intercept, stop_the_clock

MOST_TURNS = 600
# Keeps each different thing that the page has shown of who is up and their game.
WATCH = """
window.views = [];
addEventListener("drawn", () => {
  const up = document.getElementById("up").textContent;
  const frames = document.querySelector(".active .up .frames")?.getAttribute("aria-label") ?? "Not on show";
  if (String(views.at(-1)) !== String([up, frames])) views.push([up, frames]);
});
"""
LOOK = "() => [views.length, views.at(-1)]"


class Scorer:
    """Someone who has the true games on paper, and types whatever their own screen says is next."""

    def __init__(self, server, match, page, bowled, chance):
        self.server, self.match, self.page = server, match, page
        self.bowled, self.chance = bowled, chance
        self.network = Random(chance.random())
        self.offline, self.unreliable, self.to_take_back = False, True, False
        self.finished = set()
        intercept(page, "**/keys/", self.carry)

    def carry(self, route):
        luck = self.network.random() if self.unreliable else 1
        if luck < 0.1 and not self.offline:
            route.fetch()  # it arrives, and its answer is lost
        return route.abort() if luck < 0.2 or self.offline else route.continue_()

    def set_offline(self, offline):
        self.offline = offline
        self.page.context.set_offline(offline)

    def look(self):
        """What the screen shows once it has kept still for long enough to be taken in."""
        seen, before = self.page.evaluate(LOOK), None
        while seen != before:
            self.page.clock.fast_forward(2100)
            seen, before = self.page.evaluate(LOOK), seen
        return seen[1]

    def rest_of_frame(self):
        """None if the team has finished, and nothing if the bowler's game is not on show or has someone's slip."""
        up, label = self.look()
        found = re.fullmatch(r"(.*), game (\d+), frame (\d+)", up)
        if not found:
            return None
        if label == "Not on show":
            self.page.keyboard.press("PageUp" if found[2] == "1" else "PageDown")
            return ""
        frames = self.bowled[found[1], int(found[2])]
        shown = label.replace(", ", "").replace("No balls yet", "")
        wanted = "".join(frames[: int(found[3])])
        return wanted.removeprefix(shown) if wanted.startswith(shown) else ""

    def take_turn(self):
        self.meet_trouble()
        if self.to_take_back:
            self.to_take_back = False
            type_keys(self.page, "⌫")
            return
        arrow = self.chance.choice("<>")
        type_keys(self.page, arrow)
        if self.chance.random() < 0.15:
            type_keys(self.page, "v")  # someone bowls out of turn
        keys = self.rest_of_frame()
        self.finished = self.finished | {arrow} if keys is None else self.finished - {arrow}
        if keys:
            self.enter(keys)

    def meet_trouble(self):
        luck = self.chance.random()
        if luck < 0.12:
            self.set_offline(not self.offline)
        elif luck < 0.17 and not self.offline:
            self.reload()

    def reload(self):
        """The new page may have been made before the old one's last ball went in. Its stream brings that ball."""
        self.page.reload()
        wait_until(lambda: sheet_is_current(self.server, self.match, self.page))
        self.look()

    def enter(self, keys):
        luck = self.chance.random()
        if luck < 0.15:  # a legal slip, noticed a little later
            type_keys(self.page, "-" if keys[0] == "F" else "F")
            self.to_take_back = True
        elif luck < 0.22:  # the right ball, taken back by mistake
            type_keys(self.page, keys[0])
            self.to_take_back = True
        elif luck < 0.32:  # an illegal key, with the rest of the frame typed behind it
            type_keys(self.page, f"q{keys[1:]}⌫{keys[0]}")
            self.page.keyboard.press("Enter")
        else:
            type_keys(self.page, keys if luck < 0.85 else keys[0])

    @property
    def is_done(self):
        return len(self.finished) == 2 and not self.to_take_back

    def until_saved(self):
        self.unreliable = False
        self.set_offline(False)
        self.page.clock.resume()
        expect(self.page.locator("#saving")).to_have_text("Saved")


def frames_of(notation):
    return ["".join(frame.marks) for frame in Game.from_notation(notation).frames]


@pytest.mark.parametrize("seed", [1, 2])
def test_the_stored_match_is_the_one_bowled(server, page, sign_in, new_context, seed):
    chance = Random(seed)
    names = [f"Bowler {team}{letter}" for team in (1, 2) for letter in "AB"]
    bowled = {(name, game): frames_of(bowl_game(chance, 170)) for name in names for game in (1, 2)}
    server.add_league(f"seed-{seed}", first_night=today(), games_per_night=2)
    (match,) = server.match_ids(f"seed-{seed}")
    desk, phone = sign_in(page, "desk"), new_context().new_page()
    errors = []
    for each, address in ((desk, f"{server.url}/match/{match}/"), (phone, phone_link(server, match))):
        each.on("pageerror", lambda error: errors.append(error))
        stop_the_clock(each)
        each.add_init_script(WATCH)
        each.goto(address)
    scorers = [Scorer(server, match, each, bowled, chance) for each in (desk, phone)]

    for _ in range(MOST_TURNS):
        busy = [scorer for scorer in scorers if not scorer.is_done]
        if busy:
            chance.choice(busy).take_turn()
    for scorer in scorers:
        scorer.until_saved()

    assert errors == []
    assert stored_balls(server, match) == {game: "".join(frames) for game, frames in bowled.items()}
    for each in (desk, phone):
        expect(each.locator(".dispute, #refusal:visible")).to_have_text([])
