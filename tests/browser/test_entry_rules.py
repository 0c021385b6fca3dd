"""The browser follows a game, draws it and finds who is up just as the server does."""

import json
from itertools import product
from random import Random

import pytest

from league.rules.entry.ball_states import ball_states
from league.rules.entry.balls import BALL_NAMED, ball_names, bowl, play
from league.rules.entry.cells import from_balls
from league.rules.entry.cursor import Spot, TeamSheet, Turn
from league.rules.facts import GameFact, Kind
from league.templatetags.sheets import frames
from scoring import Ball, Scoring, ScoringError

PLAIN_BALLS = [ball for ball in BALL_NAMED.values() if not ball.split]
FOLLOW = """async ([table, games]) => {
  const { follow, lastBall } = await import("/static/desk/entry-game.js");
  const { framesHtml } = await import("/static/desk/entry-frames.js");
  return JSON.stringify(JSON.parse(games).map(({ balls, totals }) => {
    const position = follow(table, balls);
    return {
      frame: position.frame,
      legal: Object.keys(position.next?.moves ?? {}).sort(),
      keys: position.next?.keys ?? {},
      canSplit: balls.length > 0 && lastBall(table, balls).canSplit,
      html: framesHtml(table, { balls, position, missed: 0 }, { balls, totals }),
    };
  }));
}"""
WHO_IS_UP = """async ([table, sheets]) => {
  const { follow } = await import("/static/desk/entry-game.js");
  const { whoIsUp } = await import("/static/desk/entry-cursor.js");
  return sheets.map((team) => {
    for (const game of team.games) {
      const position = follow(table, game.balls);
      game.turn = game.takesBalls && position.next ? position : null;
    }
    const up = whoIsUp(team);
    return up ? [up.game, up.bowler] : null;
  });
}"""


@pytest.fixture
def scripts(server, page):
    page.goto(f"{server.url}/accounts/login/")
    return page


def is_legal(balls, scoring):
    try:
        bowl(balls, scoring)
    except ScoringError:
        return False
    return True


def every_way_through_a_frame(before, scoring):
    frame = bowl(before, scoring).frame_number
    yield before
    for ball in PLAIN_BALLS:
        if is_legal((*before, ball), scoring):
            if bowl((*before, ball), scoring).frames[frame - 1].is_complete:
                yield (*before, ball)
            else:
                yield from every_way_through_a_frame((*before, ball), scoring)


def random_balls(chance, scoring, most):
    balls = ()
    while len(balls) < most and not bowl(balls, scoring).is_over:
        ball = chance.choice([*BALL_NAMED.values(), *[Ball(10)] * 5])
        if is_legal((*balls, ball), scoring):
            balls += (ball,)
    return balls


def by_the_engine(balls, scoring):
    game = bowl(balls, scoring)
    legal = ball_names(ball for ball in PLAIN_BALLS if is_legal((*balls, ball), scoring))
    keys = {name: name for name in legal if name != "10"}
    if legal:
        keys |= {"-": "0", "X" if game.fresh_rack else "/": str(game.pins_standing)}
    can_split = bool(balls) and is_legal((*balls[:-1], Ball(balls[-1].pins, balls[-1].foul, split=True)), scoring)
    html = frames(from_balls(game), scoring)
    return {"frame": game.frame_number, "legal": sorted(legal), "keys": keys, "canSplit": can_split, "html": html}


@pytest.mark.parametrize("scoring", [each.value for each in Scoring])
def test_the_table_of_states_agrees_with_the_engine(scripts, scoring):
    chance = Random(scoring)
    games = [random_balls(chance, scoring, chance.randint(1, 21)) for _ in range(100)]
    for frames_before in (0, 8, 9):
        games += every_way_through_a_frame((Ball(10),) * frames_before, scoring)
    sent = [{"balls": ball_names(balls), "totals": bowl(balls, scoring).running_totals()} for balls in games]
    followed = json.loads(scripts.evaluate(FOLLOW, [ball_states(scoring), json.dumps(sent)]))
    for balls, found in zip(games, followed, strict=True):
        found["html"] = found["html"].replace(' class=""', "")
        assert found == by_the_engine(balls, scoring), ball_names(balls)


def random_sheet(chance):
    games = {}
    for spot in product((1, 2), (1, 2, 3)):
        balls = random_balls(chance, "traditional", chance.choice([0, 1, 2, 3, 14, 21, 21]))
        games[Spot(*spot)] = GameFact(Kind.ABSENT) if chance.random() < 0.15 else from_balls(bowl(balls, "traditional"))
    latest = Turn(chance.randint(1, 2), chance.randint(0, 3), chance.randint(1, 2))
    passed = chance.sample((1, 2, 3), chance.choice([0, 0, 1, 2]))
    return TeamSheet("traditional", games, latest, [spot for spot in games if spot.place in passed])


def as_the_browser_has_it(sheet):
    games = [
        {
            "game": spot.game,
            "bowler": spot.place,
            "balls": ball_names(play(game.balls, sheet.scoring).balls),
            "takesBalls": game.kind is Kind.BOWLED,
        }
        for spot, game in sheet.games.items()
    ]
    latest = {"game": sheet.latest.game, "bowler": sheet.latest.place, "frame": sheet.latest.frame}
    return {"games": games, "latest": latest, "passed": [spot.place for spot in sheet.passed]}


def test_the_browser_and_the_overhead_agree_on_who_is_up(scripts):
    chance = Random(1)
    sheets = [random_sheet(chance) for _ in range(600)]
    found = scripts.evaluate(WHO_IS_UP, [ball_states("traditional"), [*map(as_the_browser_has_it, sheets)]])
    assert [each and Spot(*each) for each in found] == [sheet.cursor for sheet in sheets]
