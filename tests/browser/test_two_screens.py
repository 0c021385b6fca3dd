"""Two screens score one known match through slips and a bad network. What is stored must be what was bowled."""

import re
from random import Random
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from league.demo.simulation import bowl_game
from league.queries.clock import today
from scoring import Game
from tests.entry_page import key_names, phone_link, sheet_is_current, stored_balls
from tests.server import wait_until
from tests.timing import stop_the_clock

MOST_TURNS = 900
MOST_CHOICES_LOST = 8  # a choice between versions goes over the same bad network as a ball
SUBSTITUTES = {1: "Sam Sub", 2: "Quin Vega"}  # by seed: a name from another league would be asked about
REPLACED = "Bowler 1B"
# The network and the keys are worked inside the page, since a round trip for each request and key takes far longer.
BAD_NETWORK = """(lucks) => {
  const send = window.fetch;
  window.unreliable = true;
  window.requests = [];
  window.fetch = (url, options) => {
    requests.push(carry(url, options));
    return requests.at(-1);
  };
  async function carry(url, options) {
    if (!window.unreliable || !url.endsWith("/keys/")) return send(url, options);
    sessionStorage.requests = Number(sessionStorage.requests ?? 0) + 1;
    const luck = lucks[sessionStorage.requests % lucks.length];
    if (luck < 0.1) await send(url, options); // it arrives, and its answer is lost
    if (luck < 0.2) throw new TypeError("Failed to fetch");
    return send(url, options);
  }
}"""
# After one real beep, the browser would go on making silence for the rest of the test.
NO_SOUND = "window.AudioContext = class extends OfflineAudioContext { constructor() { super(1, 1, 8000); } };"
# Presses keys, and says what is then on show. A `patient` scorer first lets the screen's requests end.
PRESS = """async ([keys, patient]) => {
  const $ = (selector) => document.querySelector(selector);
  if (patient) await Promise.allSettled(requests.splice(0));
  while (patient && $("#saving").dataset.state === "sending")
    await new Promise((resume) => addEventListener("drawn", resume, { once: true }));
  for (const key of keys) document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  return {
    up: $("#up").textContent,
    frames: $(".active .up .frames")?.getAttribute("aria-label"),
    alert: $("#refusal [role=alert]").textContent,
    badge: $("#saving").textContent,
    is_cut_off: $("#saving").dataset.state === "offline" || $("#sheet").dataset.live === "off",
  };
}"""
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
        self.offline, self.to_take_back = False, False
        self.in_mind = ""  # keys that they will type without looking at the screen again
        self.finished = set()

    def press(self, *keys, patient=False):
        return SimpleNamespace(**self.page.evaluate(PRESS, [list(keys), patient]))

    def type(self, text):
        return self.press(*key_names(text))

    def set_offline(self, offline):
        if offline != self.offline:
            self.offline = offline
            self.page.context.set_offline(offline)

    def look(self, text=""):
        """What the screen shows after those keys. If it had stopped, they discard the keys that it holds."""
        seen = self.press("Escape", *key_names(text), "Escape", patient=True)
        if seen.is_cut_off and not self.offline:
            self.page.clock.fast_forward(2100)  # so that it tries again
        return seen

    def frames_of(self, name, game):
        return self.bowled[REPLACED if name in SUBSTITUTES.values() else name, int(game)]

    def rest_of_frame(self, seen):
        """None if the team has finished, and nothing if the bowler's game is not on show or has someone's slip."""
        found = re.fullmatch(r"(.*), game (\d+), frame (\d+)", seen.up)
        if not found:
            return None
        if seen.frames is None:
            self.press("PageUp" if found[2] == "1" else "PageDown")
            return ""
        shown = seen.frames.replace(", ", "").replace("No balls yet", "")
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
        move = self.chance.choices(["", "v", "p"], [80, 13, 7])[0]  # out of turn, or not there
        keys = self.rest_of_frame(self.look(arrow + move))
        self.finished = self.finished | {arrow} if keys is None else self.finished - {arrow}
        if keys:
            self.enter(keys)

    def finish_turn(self):
        self.type("⌫" if self.to_take_back else self.in_mind)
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
            self.type("-" if keys[0] == "F" else "F")
            self.to_take_back = True
        elif luck < 0.18:  # the right ball, taken back by mistake
            self.type(keys[0])
            self.to_take_back = True
        elif luck < 0.26:  # an illegal key, with the rest of the frame typed behind it
            seen = self.type(f"q{keys[1:]}⌫{keys[0]}")
            if seen.alert.startswith("Enter puts in the keys"):
                self.press("Enter")
        elif luck < 0.5:  # they look away, and the other screen may get in first
            self.in_mind = keys
        else:
            self.type(keys if luck < 0.9 else keys[0])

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
            seen = self.press(patient=True)
            if seen.badge == "Saved" and sheet_is_current(self.server, self.match, self.page):
                return True
            self.page.clock.fast_forward(1600)
            return False

        self.page.evaluate("unreliable = false")
        self.set_offline(False)
        wait_until(is_level)
        self.page.evaluate("unreliable = true")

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
    desk.type(desk.rest_of_frame(desk.look(">")))
    phone.look(">")
    phone.type("FF")
    phone.type(phone.rest_of_frame(phone.look()))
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
            shown.add(scorer.look(arrow).up)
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
        each.add_init_script(NO_SOUND)
        network = Random(chance.random())
        each.add_init_script(f"({BAD_NETWORK})({[network.random() for _ in range(500)]})")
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
            change_lineup(secretary, match, phone, "substitute", bowler=SUBSTITUTES[seed], first=2, joins="substitute")
        chance.choice(busy).take_turn()
    bring_level(scorers)
    for _ in range(len(desk.page.evaluate(DISPUTES)) + MOST_CHOICES_LOST):
        desk.choose_versions()
    assert desk.page.evaluate(DISPUTES) == []
    bring_level(scorers)

    assert errors == []
    stored = {}
    for (name, game), balls in stored_balls(server, match).items():
        stored[REPLACED if name in SUBSTITUTES.values() else name, game] = balls
    assert stored == {game: "".join(frames) for game, frames in bowled.items()}
    expect_one_who_is_up(scorers, overhead)
