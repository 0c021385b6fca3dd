"""One request at a time: a ball, and the standings before and after a correction."""

import html
import re
from collections import defaultdict

from tests.benchmarks.centre import Clerk, signed_in
from tests.benchmarks.wire import Connection

ROUNDS, CORRECTIONS = 300, 25
STANDINGS = "/leagues/big/"


class Visit:
    """A bowler, a clerk and a secretary on one server, and how long each kind of request took."""

    async def begin(self, server):
        self.times, headers = defaultdict(list), signed_in(server)
        self.bowler, self.secretary = await Connection.to(server), await Connection.to(server, headers)
        self.clerks = [await Clerk.at(server, headers, match) for match in server.match_ids("big", 36)]
        for number, clerk in enumerate(self.clerks):
            await clerk.catch_up(1 + 11 * number)  # spread through the first game, so that some games end
        self.first_week = server.match_ids("big", 1)
        return self

    async def round(self, number):
        self.times["ball"].append(await self.clerks[number % len(self.clerks)].ball())
        await self.bowler.get(STANDINGS)  # that ball may have ended a game
        self.times["floor"].append(await self.bowler.timed("/healthz"))
        self.times["standings"].append(await self.bowler.timed(STANDINGS))

    async def correction(self, number):
        """One game of week 1, through its preview. That moves the bowler's average in every later week."""
        before = await self.bowler.get(STANDINGS)
        path = f"/match/{self.first_week[number % 16]}/score/?at={number // 16}.1.1"
        was = _field("was", await self.secretary.get(path))
        form = {"was": was, "total": 299, "kind": "bowled", "why": "Misread"}
        await self.secretary.timed(path, form)
        if "Replace them?" in self.secretary.text:
            form["sure"] = _field("sure", self.secretary.text)
            await self.secretary.timed(path, form)
        await self.secretary.timed(path, form | {"seen": _field("seen", self.secretary.text)})
        self.times["corrected"].append(await self.bowler.timed(STANDINGS))
        assert self.bowler.text != before, "The correction moved nothing"


def _field(name, page):
    return html.unescape(re.search(rf'name="{name}" value="([^"]*)"', page)[1])


async def interleaved(*servers):
    """The servers take turns, and swap who goes first, so that the machine's moods fall on both alike."""
    visits = [await Visit().begin(server) for server in servers]
    for work, times in ((Visit.round, ROUNDS), (Visit.correction, CORRECTIONS)):
        for number in range(times):
            for visit in visits[:: 1 if number % 2 else -1]:
                await work(visit, number)
    return [visit.times for visit in visits]
