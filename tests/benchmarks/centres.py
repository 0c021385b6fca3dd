"""The servers that the benchmark measures, each with its leagues."""

import asyncio
import datetime
from functools import cache

from league.demo.simulation import simulate_season
from league.queries.clock import today
from tests.benchmarks.full_house import House
from tests.server import Server

CURRENT, PAST, TEN_YEARS_PAST = 20, 80, 180


@cache
def season(teams, first_lane=1, *, team_size=5, weeks=36, ended_weeks_ago=0, lineage=None):
    """A league's files. Every week is bowled ball by ball, except that a current league's last week is tonight."""
    settings = {"name": "Big", "slug": "big", "team_size": team_size, "games_per_night": 3}
    if lineage:
        settings["fees"] = {"lineage": lineage}
    first_night = today() - datetime.timedelta(weeks=weeks - 1 + ended_weeks_ago)
    bowled = weeks if ended_weeks_ago else weeks - 1
    return simulate_season(
        settings, teams=teams, weeks=weeks, bowled=bowled, first_night=first_night, first_lane=first_lane
    )


def unscored(files):
    return files | {"scores.csv": files["scores.csv"].splitlines()[0]}


def renamed(slug, files):
    toml = files["league.toml"].replace(b'"big"', f'"{slug}"'.encode()).replace(b'"Big"', f'"{slug.title()}"'.encode())
    return files | {"league.toml": toml}


def imported_season():
    """2,048 rows of scores."""
    return season(32, 101, team_size=4, weeks=16, ended_weeks_ago=1)


def big_past_season():
    """5,760 rows of scores."""
    return season(32, ended_weeks_ago=60)


def _ordinary(count, name, ended_weeks_ago):
    files = season(10, team_size=4, weeks=30, ended_weeks_ago=ended_weeks_ago)
    return {f"{name}-{number}": files for number in range(count)}


def _ten_years():
    """Twenty leagues a year. This year's pay lineage."""
    leagues = {}
    for year in range(TEN_YEARS_PAST // CURRENT, 0, -1):
        leagues |= _ordinary(CURRENT, f"past-{year}", 52 * year)
    files = season(10, team_size=4, weeks=30, lineage="12.00")
    return leagues | {f"current-{number}": files for number in range(CURRENT)}


LEAGUES = {
    "years": lambda: _ordinary(PAST, "past", 20) | _ordinary(CURRENT, "current", 0),
    "ten-years": _ten_years,
    "ten": lambda: {f"big-{number}": season(32) for number in range(9)} | {"big": season(32)},
    "house": lambda: {"big": season(32), "other": season(16, 33), "imported": unscored(imported_season())},
    "current": lambda: _ordinary(CURRENT, "current", 0),
    "one": lambda: {"big": season(32)},
    "night": lambda: {"night": season(10, weeks=6)},
}


class Centres:
    def __init__(self, folder, stack):
        self.folder, self.stack = folder, stack
        self.servers, self._house = {}, None

    async def stock(self, names):
        """Two at a time, and all before anything is timed."""
        turns = asyncio.Semaphore(2)

        async def stock_one(name):
            async with turns:
                await asyncio.to_thread(self._stock, name)

        await asyncio.gather(*(stock_one(name) for name in LEAGUES if name in names))

    def _stock(self, name):
        server = self.servers[name] = self.stack.enter_context(Server(self.folder / name))
        for slug, files in LEAGUES[name]().items():
            server.import_files(slug, renamed(slug, files))
        server.add_accounts()

    def running(self, name):
        server = self.servers[name]
        return server if server.process else server.start()

    async def house(self):
        """48 lanes, part of the way through their night."""
        self._house = self._house or await House().open(self.running("house"))
        return self._house
