"""The leagues that the benchmark stores, and the clerks who score their last week."""

import datetime
import json
import uuid
from collections import deque
from random import Random

from league.exchange.simulation import bowl_game, simulate_season
from league.queries.clock import today
from scoring import Game
from tests.benchmarks.wire import Connection
from tests.desk import key_form

WEEKS, TEAM_SIZE, GAMES = 36, 5, 3


def season(teams, first_lane=1):
    """Five a team, three games a night, 35 weeks bowled ball by ball, and week 36 tonight."""
    settings = {"name": "Big", "slug": "big", "team_size": TEAM_SIZE, "games_per_night": GAMES}
    first_night = today() - datetime.timedelta(weeks=WEEKS - 1)
    return simulate_season(
        settings, teams=teams, weeks=WEEKS, bowled=WEEKS - 1, first_night=first_night, first_lane=first_lane
    )


def store(server, slug, files):
    toml = files["league.toml"].replace(b'"big"', f'"{slug}"'.encode()).replace(b'"Big"', f'"{slug.title()}"'.encode())
    server.import_files(slug, files | {"league.toml": toml})


def signed_in(server):
    """The headers of a manager's browser."""
    cookies = dict(server.client("manager").cookies)
    session, token = cookies["sessionid"], cookies["csrftoken"]
    return f"Cookie: sessionid={session}; csrftoken={token}\r\nX-CSRFToken: {token}\r\n"


def night_of_balls(random):
    """(side, key, whether it ends a game), in the order that a match bowls them."""
    for _ in range(GAMES):
        games = [(side, Game.from_notation(bowl_game(random, 170))) for _ in range(TEAM_SIZE) for side in (0, 1)]
        for frame in range(10):
            for side, game in games:
                marks = game.frames[frame].marks
                yield from ((side, mark, frame == 9 and at == len(marks)) for at, mark in enumerate(marks, 1))


class Clerk:
    """An entry screen that sends one ball a request."""

    def __init__(self, match, connection):
        self.path, self.connection = f"/match/{match}/keys/", connection
        self.balls = deque(night_of_balls(Random(match)))
        self.sender, self.saved, self.games_ended = uuid.uuid4().hex, 0, 0

    @classmethod
    async def at(cls, server, headers, match):
        return cls(match, await Connection.to(server, headers))

    async def ball(self):
        side, key, last = self.balls.popleft()
        self.games_ended += last
        return await self._send([key], side)

    async def catch_up(self, balls):
        """Enter that many, untimed, in a few requests."""
        for left in range(balls, 0, -40):
            batch = [self.balls.popleft() for _ in range(min(left, 40))]
            await self._send([each for side, key, _ in batch for each in (("ArrowLeft", "ArrowRight")[side], key)], 0)

    async def _send(self, keys, side):
        took = await self.connection.timed(self.path, key_form(self.sender, self.saved + 1, keys, side=side))
        self.saved += len(keys)
        answer = json.loads(self.connection.text)
        assert answer["last"] == self.saved, answer["refusal"]
        return took
