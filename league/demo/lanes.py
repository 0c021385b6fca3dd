"""The demo's lanes, which go on bowling by themselves, apart from one pair that is left for the visitor."""

import threading
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from random import Random

from league.demo.simulation import bowl_game
from league.models import League, Match, Sender
from league.queries import centre
from league.queries.access import Actor
from league.queries.clock import today
from league.queries.desk.disputes import BallEdit, takes_balls
from league.queries.desk.lineups import Lineups, match_numbered
from league.queries.desk.pairs import matches_on
from league.queries.desk.who_is_up import team_sheet
from league.rules.entry.balls import Balls, bowl, play
from league.rules.refusal import Refused
from league.services.changes import DatabaseBusy
from league.services.desk.keys import Batch, save_balls
from scoring import Ball

SECONDS_A_BALL = 1.5  # in the whole house, so each pair sees one about every quarter of a minute
USUAL_SKILL = 160
_ACTOR = Actor("Demo lanes", "desk")


class Lanes:
    """Enters balls for today's matches, just as an entry screen does."""

    def __init__(self, seed: int | None = None) -> None:
        self._random = Random(seed)
        self._sender = uuid.uuid4().hex[:16]
        self._sent: dict[int, int] = {}  # by match: how many balls
        tonight = matches_on(League.objects.all(), today()).exclude(night=None).filter(final=False).order_by("lane")
        matches = list(tonight)
        self.visitors = next((match for match in matches if all(match.teams)), None)
        self._turns = [match.pk for match in matches if match != self.visitors]

    def roll(self) -> bool:
        """Bowl one ball, on the next pair in turn. False once there is none left to bowl."""
        while self._turns:
            match_id = self._turns.pop(0)
            if self._roll_on(match_id):
                self._turns.append(match_id)
                return True
        return False

    def _roll_on(self, match_id: int) -> bool:
        """A match is left alone once it is over, or someone has keyed a ball into it."""
        sender = f"{self._sender}-{match_id}"
        if Sender.objects.filter(match=match_id).exclude(pk=sender).exists():
            return False
        try:
            match = match_numbered(match_id)
            edits = list(self._next_balls(Lineups(match)))
            if match.final or not edits:
                return False
            batch = Batch(sender, sender, self._sent.get(match_id, 0) + 1, [self._random.choice(edits)])
            self._sent[match_id] = save_balls(_ACTOR, match, batch).last
        except (Match.DoesNotExist, Refused):
            return False
        return True

    def _next_balls(self, lineups: Lineups) -> Iterator[BallEdit]:
        """A ball for whoever is up on each side. A team waits for the other to end a game."""
        scoring = lineups.rules.scoring
        up = {side: spot for side in lineups.sides if (spot := team_sheet(lineups, side).cursor)}
        for side, spot in up.items():
            line = lineups.in_bowling_order(side)[spot]
            game = line.game(spot.game)
            if spot.game == min(each.game for each in up.values()) and takes_balls(game, scoring):
                skill = (line.series.entry and line.series.entry.entering_average) or USUAL_SKILL
                was = tuple(play(game.balls, scoring).balls)
                yield BallEdit(side, spot, line.key, was, _with_one_more(self._random, was, scoring, skill))


def _with_one_more(random: Random, balls: Balls, scoring: str, skill: int) -> Balls:
    """The next ball is taken from an invented frame: its first at a full rack, or else as good a try at the spare."""
    game = bowl(balls, scoring)
    while True:
        first, *second = play(bowl_game(random, skill, frames=1), "traditional").balls
        if game.fresh_rack:
            return bowl((*balls, Ball(first.pins)), scoring).balls
        if second:
            missed = 10 - first.pins - second[0].pins
            return bowl((*balls, Ball(max(game.pins_standing - missed, 0))), scoring).balls


@contextmanager
def bowling(lanes: Lanes) -> Iterator[None]:
    """Bowl in the background, for as long as the block runs."""
    stop = threading.Event()

    def keep_rolling() -> None:
        while not stop.wait(SECONDS_A_BALL):
            centre.use_time_zone()
            with suppress(DatabaseBusy):  # the next ball will do
                if not lanes.roll():
                    return

    bowler = threading.Thread(target=keep_rolling, name="lanes", daemon=True)
    bowler.start()
    try:
        yield
    finally:
        stop.set()
        bowler.join()
