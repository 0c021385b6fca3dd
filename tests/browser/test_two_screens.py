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

MOST_TURNS = 900
SUBSTITUTE, REPLACED = "Sam Sub", "Bowler 1B"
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
DISPUTES = """() => [...document.querySelectorAll(".dispute")].map((dispute) => [
  dispute.dataset.dispute,
  dispute.querySelector("b").textContent,
  [...dispute.querySelectorAll(".version")].map((each) => [...each.children].map((one) => one.textContent).join("")),
])"""


class Scorer:
    """Someone who has the true games on paper, and types whatever their own screen says is next."""

    def __init__(self, server, match, page, bowled, chance):
        self.server, self.match, self.page = server, match, page
        self.bowled, self.chance = bowled, chance
        self.network = Random(chance.random())
        self.offline, self.unreliable, self.to_take_back = False, True, False
        self.in_mind = ""  # keys that they will type without looking at the screen again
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
        """What the screen shows once it has kept still. If it had stopped, they discard the keys that it holds."""
        seen, before = self.page.evaluate(LOOK), None
        while seen != before:
            self.page.keyboard.press("Escape")
            self.page.clock.fast_forward(2100)
            seen, before = self.page.evaluate(LOOK), seen
        return seen[1]

    def frames_of(self, name, game):
        return self.bowled[REPLACED if name == SUBSTITUTE else name, int(game)]

    def rest_of_frame(self):
        """None if the team has finished, and nothing if the bowler's game is not on show or has someone's slip."""
        up, label = self.look()
        found = re.fullmatch(r"(.*), game (\d+), frame (\d+)", up)
        if not found:
            return None
        if label == "Not on show":
            self.page.keyboard.press("PageUp" if found[2] == "1" else "PageDown")
            return ""
        shown = label.replace(", ", "").replace("No balls yet", "")
        wanted = "".join(self.frames_of(found[1], found[2])[: int(found[3])])
        return wanted.removeprefix(shown) if wanted.startswith(shown) else ""

    def take_turn(self):
        if self.in_mind:
            self.finish_turn()
            return
        self.meet_trouble()
        if self.to_take_back:
            self.finish_turn()
            return
        if self.chance.random() < 0.1:
            self.choose_versions()
        arrow = self.chance.choice("<>")
        type_keys(self.page, arrow + self.chance.choices(["", "v", "p"], [80, 13, 7])[0])  # out of turn, or not there
        keys = self.rest_of_frame()
        self.finished = self.finished | {arrow} if keys is None else self.finished - {arrow}
        if keys:
            self.enter(keys)

    def finish_turn(self):
        type_keys(self.page, "⌫" if self.to_take_back else self.in_mind)
        self.in_mind, self.to_take_back = "", False

    def meet_trouble(self):
        luck = self.chance.random()
        if luck < 0.12:
            self.set_offline(not self.offline)
        elif luck < 0.16 and not self.offline and not self.to_take_back:
            self.page.reload()

    def enter(self, keys):
        luck = self.chance.random()
        if luck < 0.12:  # a legal slip, noticed a little later
            type_keys(self.page, "-" if keys[0] == "F" else "F")
            self.to_take_back = True
        elif luck < 0.18:  # the right ball, taken back by mistake
            type_keys(self.page, keys[0])
            self.to_take_back = True
        elif luck < 0.26:  # an illegal key, with the rest of the frame typed behind it
            type_keys(self.page, f"q{keys[1:]}⌫{keys[0]}")
            if keys[1:] and self.page.get_by_text("Enter puts in the keys").is_visible():
                self.page.keyboard.press("Enter")
        elif luck < 0.5:  # they look away, and the other screen may get in first
            self.in_mind = keys
        else:
            type_keys(self.page, keys if luck < 0.9 else keys[0])

    def choose_versions(self):
        """In each dispute, the longest version that the paper bears out."""
        for dispute, title, versions in [] if self.offline else self.page.evaluate(DISPUTES)[:1]:
            true_game = "".join(self.frames_of(*re.match(r"(.*), game (\d+)", title).groups()))
            right = [version for version in versions if true_game.startswith(version)]
            if right:
                keep = ("sheet", "entered")[versions.index(max(right, key=len))]
                self.catch_up()
                button = f'[data-dispute="{dispute}"] [data-keep="{keep}"]'
                if [dispute, title, versions] in self.page.evaluate(DISPUTES):
                    self.page.evaluate("button => document.querySelector(button)?.click()", button)
                self.catch_up()

    def catch_up(self):
        """Back on a good network, until all that it has typed is in and it has the stored sheet."""

        def is_level():
            self.page.clock.fast_forward(1600)
            return self.page.inner_text("#saving") == "Saved" and sheet_is_current(self.server, self.match, self.page)

        self.unreliable = False
        self.set_offline(False)
        wait_until(is_level)
        self.unreliable = True

    @property
    def is_done(self):
        return len(self.finished) == 2 and not self.to_take_back and not self.in_mind


def bring_level(scorers):
    for scorer in scorers:
        scorer.finish_turn()
    for scorer in [*scorers, scorers[0]]:
        scorer.catch_up()


def quarrel(desk, phone):
    """Offline, the phone has a wrong frame and goes on. The desk has the right one, and nobody chooses for a while."""
    phone.set_offline(True)
    for scorer in (desk, phone):
        type_keys(scorer.page, ">")
    keys = desk.rest_of_frame()
    type_keys(desk.page, keys)
    phone.look()
    type_keys(phone.page, "FF")
    type_keys(phone.page, phone.rest_of_frame())
    bring_level([desk, phone])
    assert desk.page.evaluate(DISPUTES)


def change_lineup(client, match, phone, action, **typed):
    """While the phone is offline."""
    phone.set_offline(True)
    assert client.post(f"/match/{match}/{action}/?at=0.2.2", data=typed).status_code == 302


def expect_one_who_is_up(scorers, overhead):
    for side, arrow in enumerate("<>"):
        shown = set()
        for scorer in scorers:
            type_keys(scorer.page, arrow)
            shown.add(scorer.look()[0])
        assert len(shown) == 1, shown
        board, name = overhead.locator(".board").nth(side), shown.pop().split(",")[0]
        if name == "No balls left to enter":
            expect(board.locator(".player.up")).to_have_count(0)
        else:
            expect(board).to_contain_text(re.compile(rf"▶\s*{name}|{name} is up in game"))


def frames_of(notation):
    return ["".join(frame.marks) for frame in Game.from_notation(notation).frames]


@pytest.mark.parametrize("seed", [1, 2])
def test_the_stored_match_is_the_one_bowled(server, page, sign_in, new_context, seed):
    chance = Random(seed)
    names = [f"Bowler {team}{letter}" for team in (1, 2) for letter in "AB"]
    bowled = {(name, game): frames_of(bowl_game(chance, 170)) for name in names for game in (1, 2)}
    server.add_league(f"seed-{seed}", first_night=today(), games_per_night=2)
    (match,) = server.match_ids(f"seed-{seed}")
    secretary, lane = server.client("manager"), 2 * seed + 9
    secretary.post(f"/match/{match}/move/", data={"lane": lane})
    overhead = new_context().new_page()
    overhead.goto(f"{server.url}/overhead/{lane}/")
    errors, scorers = [], []
    pages = sign_in(page, "desk"), new_context().new_page()
    for each, address in zip(pages, (f"{server.url}/match/{match}/", phone_link(server, match)), strict=True):
        each.on("pageerror", lambda error: errors.append(error))
        stop_the_clock(each)
        each.add_init_script(WATCH)
        each.goto(address)
        scorers.append(Scorer(server, match, each, bowled, chance))
    desk, phone = scorers

    quarrel(desk, phone)
    for turn in range(MOST_TURNS):
        busy = [scorer for scorer in scorers if not scorer.is_done]
        if not busy:
            break
        if turn % 30 == 10:
            bring_level(scorers)
            expect_one_who_is_up(scorers, overhead)
        if turn == 11:
            change_lineup(secretary, match, phone, "order", place1=2, place2=1, first=2)
        if turn == 71:  # about when game 2 begins
            change_lineup(secretary, match, phone, "substitute", bowler=SUBSTITUTE, first=2, joins="substitute")
        chance.choice(busy).take_turn()
    bring_level(scorers)
    while desk.page.evaluate(DISPUTES):
        before = desk.page.evaluate(DISPUTES)
        desk.choose_versions()
        assert desk.page.evaluate(DISPUTES) != before
    bring_level(scorers)

    assert errors == []
    stored = {}
    for (name, game), balls in stored_balls(server, match).items():
        stored[REPLACED if name == SUBSTITUTE else name, game] = balls
    assert stored == {game: "".join(frames) for game, frames in bowled.items()}
    expect_one_who_is_up(scorers, overhead)
