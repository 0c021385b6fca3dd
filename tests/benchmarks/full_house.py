"""48 lanes bowling ten balls a second in all, with screens watching."""

import asyncio
from bisect import bisect
from itertools import cycle, islice
from statistics import median
from time import perf_counter
from typing import NamedTuple

from tests.benchmarks.people import Clerk, floor_of, signed_in
from tests.benchmarks.table import Row, p95
from tests.benchmarks.wire import Connection, Screen
from tests.streams import is_on, stream_path

SECONDS, BALLS_A_SECOND = 30, 10
GOALS = {500: (30, None), 2000: (80, 450)}  # by screens: floors on top of 100 ms, and megabytes
LEAGUES = ("big", "other")


class Run(NamedTuple):
    delays: list[float]  # milliseconds from sending a ball to its arriving whole, for each screen on its match
    saves: list[float]
    games_ended: int
    megabytes: float
    resident: float
    processes: int
    connections: int


class Usage(NamedTuple):
    megabytes: float  # with what the processes share counted once, where the system can say
    resident: float
    processes: int


def usage_of(server):
    sizes = [process.memory_full_info() for process in server.processes]
    shared_once = sum(getattr(size, "pss", size.rss) for size in sizes)
    return Usage(shared_once / 1e6, sum(size.rss for size in sizes) / 1e6, len(sizes))


class House:
    async def open(self, server):
        self.server, self.headers = server, signed_in(server)
        self.floor = median(await floor_of(server))
        entries = "SELECT e.id FROM league_entry e JOIN league_league l ON l.id = e.league_id WHERE l.slug = 'big'"
        self.bowlers = [pk for (pk,) in server.sql(entries)]
        self.pages = {}  # by clerk: the entry screen, the overhead screen and the public sheet
        matches = [(slug, match) for slug in LEAGUES for match in server.match_ids(slug, 36)]
        for slug, match in matches:
            clerk, lane = await Clerk.at(server, self.headers, match), 2 * len(self.pages) + 1
            await clerk.catch_up(1 + 8 * len(self.pages))  # spread through a game, so that games end all along
            self.pages[clerk] = [f"/match/{match}/", f"/overhead/{lane}/", f"/leagues/{slug}/weeks/36/lanes/{lane}/"]
        return self

    def audience(self, size):
        """(page, the clerk whose balls it shows). Most are bowlers' phones, on the public sheets."""
        standings = [(f"/leagues/{slug}/", None) for slug in islice(cycle(LEAGUES), size // 10)]
        fixed = [(page, clerk) for clerk, pages in self.pages.items() for page in pages[:2]]
        phones = cycle((pages[2], clerk) for clerk, pages in self.pages.items())
        return standings + fixed + list(islice(phones, size - len(standings) - len(fixed)))

    async def load(self, pages):
        staff, public = await Connection.to(self.server, self.headers), await Connection.to(self.server)
        return {page: await (staff if page.startswith("/match/") else public).get(page) for page in pages}

    async def watched_by(self, audience):
        """A screen on each of those pages, once all are showing it."""
        pages = await self.load({page for page, _ in audience})
        screens = [(await Screen.to(self.server)).watch(stream_path(pages[page])) for page, _ in audience]
        await _until(lambda: all(screen.arrivals for screen in screens), "A screen got no snapshot")
        await asyncio.sleep(1)
        return screens

    async def run(self, size):
        audience = self.audience(size)
        screens = await self.watched_by(audience)
        ended = -sum(clerk.games_ended for clerk in self.pages)
        usage, sent, saves = [], {}, []
        start = perf_counter()
        async with asyncio.TaskGroup() as clerks:
            for number, clerk in enumerate(self.pages):
                sent[clerk] = [
                    start + n / BALLS_A_SECOND for n in range(number, SECONDS * BALLS_A_SECOND, len(self.pages))
                ]
                clerks.create_task(_bowl(clerk, sent[clerk], saves))
            while perf_counter() < start + SECONDS:
                await asyncio.sleep(5)
                usage.append(await asyncio.to_thread(usage_of, self.server))
        ended += sum(clerk.games_ended for clerk in self.pages)
        connections = self.server.connections()

        await asyncio.sleep(2)
        pages = await self.load({page for page, _ in audience})
        delays = []
        for screen, (page, clerk) in zip(screens, audience, strict=True):
            assert is_on(pages[page], screen.fragment), f"A screen on {page} did not end on the last version"
            delays += _delays(sent.get(clerk, ()), [at for at in screen.arrivals if at > start])
            screen.transport.close()
        return Run(delays, saves, ended, *map(max, zip(*usage, strict=True)), connections)


async def ball_to_screen(centres):
    house = await centres.house()
    for size, (floors, megabytes) in GOALS.items():
        run, goal = await house.run(size), 100 + floors * house.floor
        wanted = f"100 ms + {floors} × floor = {goal:.0f} ms" + (f", {megabytes} MB" if megabytes else "")
        met = p95(run.delays) <= goal and run.megabytes < (megabytes or float("inf"))
        note = (
            f"{size:,} screens: {len(run.saves)} balls, {run.games_ended} games ended, {run.processes} processes and "
            f"{run.connections} database connections. Their resident sizes, which count shared memory in each, add up "
            f"to {run.resident:.0f} MB. Every screen ended on the last version."
        )
        result = f"{p95(run.delays):.0f} ms, {run.megabytes:.0f} MB"
        yield Row(f"Ball to screen, {size:,} screens", run.delays, result, wanted, met, note)
        yield Row("Saving a ball meanwhile", run.saves)


def _delays(balls, events):
    """Each ball makes one event. Were two merged, or one added, this pairing would overstate and never flatter."""
    return [1000 * (events[min(max(n, bisect(events, at)), len(events) - 1)] - at) for n, at in enumerate(balls)]


async def _bowl(clerk, moments, saves):
    """Delays count from when a ball was due, so a server that holds up its clerks gains nothing by it."""
    for moment in moments:
        await asyncio.sleep(moment - perf_counter())
        saves.append(await clerk.ball())


async def _until(condition, failure):
    deadline = perf_counter() + 60
    while not condition():
        assert perf_counter() < deadline, failure
        await asyncio.sleep(0.1)
