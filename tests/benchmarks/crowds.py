"""How long the bowlers wait for their pages."""

import asyncio
from itertools import cycle
from random import Random
from statistics import median
from time import perf_counter

from tests.benchmarks.full_house import usage_of
from tests.benchmarks.meanwhile import bowling
from tests.benchmarks.one_by_one import LEADERS, LEAGUE_PAGES, STANDINGS
from tests.benchmarks.people import floor_of
from tests.benchmarks.table import Row, compared, p95
from tests.benchmarks.wire import Connection

PHONES = 200
BURSTS = 3
BROWSING_SECONDS, SECONDS_A_PAGE = 30, 10
MADE_PAGE, SECONDS_BETWEEN_LOOKS = "/leagues/imported/schedule/", 0.05  # of a league that is not bowling
STARTS, CRAWLS = 3, 4
MOST_GROWTH = 0.03  # of the memory, between the last two crawls


def _within(work, times, floor, goal):
    """A row of whose times 95% may be at most `goal` times the floor."""
    floors = p95(times) / floor
    return Row(work, times, f"95% in {floors:,.0f} × floor", f"{goal:,} × floor", floors <= goal)


def _pages_of(bowler):
    return [STANDINGS, LEADERS, f"/leagues/big/bowlers/{bowler}/"]


async def _open_in_turn(server, pages):
    phone = await Connection.to(server)
    times = [await phone.timed(page) for page in pages]
    phone.transport.close()
    return times


async def _burst(server, each_phones_pages):
    """Every phone at once. Returns the time of each page."""
    phones = await asyncio.gather(*(_open_in_turn(server, pages) for pages in each_phones_pages))
    return [time for times in phones for time in times]


async def _look_until_done(server, crowd):
    """The times of a new phone on a made page at each tick, whether or not the last has had its answer."""
    looks = []
    while not crowd.done():
        looks.append(asyncio.create_task(_open_in_turn(server, [MADE_PAGE])))
        await asyncio.sleep(SECONDS_BETWEEN_LOOKS)
    return [time for (time,) in await asyncio.gather(*looks)]


async def all_at_once(centres):
    """Each burst has addresses of its own, so that it finds none of its pages made."""
    times, made = [], []
    async with bowling(centres) as night:
        bowlers = cycle(night.house.bowlers)
        await _open_in_turn(night.server, [MADE_PAGE])
        for number in range(BURSTS):
            pages = [[f"{page}?{number}" for page in _pages_of(next(bowlers))] for _ in range(PHONES)]
            with night.during(f"{PHONES} phones open standings, leaders and a bowler’s page"):
                crowd = asyncio.create_task(_burst(night.server, pages))
                made += await _look_until_done(night.server, crowd)
            times += crowd.result()
    for row in night.rows():
        yield row
    yield _within("Those phones’ pages", times, night.house.floor, 2000)
    yield _within("A page that is already made, meanwhile", made, night.house.floor, 50)


async def browsing(centres):
    random, times = Random(1), []

    async def browse(server, pages):
        due = perf_counter() + random.uniform(0, SECONDS_A_PAGE)
        for page in pages:
            await asyncio.sleep(due - perf_counter())
            times.extend(await _open_in_turn(server, [page]))
            due += SECONDS_A_PAGE

    async with bowling(centres) as night:
        bowlers, count = cycle(night.house.bowlers), BROWSING_SECONDS // SECONDS_A_PAGE
        pages = [random.sample(_pages_of(next(bowlers)), count) for _ in range(PHONES)]
        await asyncio.gather(*(browse(night.server, each) for each in pages))
    yield _within(f"{PHONES} phones, a page every {SECONDS_A_PAGE} s", times, night.house.floor, 150)


async def on_a_week(centres):
    times = []
    async with bowling(centres) as night:
        for _ in night.rounds():
            with night.during(f"{PHONES} phones open a week’s page"):
                times += await _burst(night.server, [["/leagues/big/weeks/35/"]] * PHONES)
    for row in night.rows():
        yield row
    yield Row("Those phones’ pages", times)


async def first_home_page(centres):
    server, times, starts = centres.servers["current"], [], []
    for _ in range(STARTS):
        if server.is_running:
            server.stop()
        begun = perf_counter()
        server.start()
        starts.append(perf_counter() - begun)
        times += await _open_in_turn(server, ["/"])
    row = compared("The first home page after start-up, 20 leagues", times, await floor_of(server), "floor", 300)
    yield row._replace(note=f"With 20 leagues, start-up took {median(starts):.1f} s. It works their seasons out.")


async def crawl(centres):
    """Every kind of page of each league. Each crawl has addresses of its own, so that all is rendered again."""
    server, sizes = centres.running("current"), []
    leagues = server.sql(
        "SELECT l.slug, min(e.id) FROM league_league l JOIN league_entry e ON e.league_id = l.id GROUP BY l.slug"
    )
    kinds = LEAGUE_PAGES.replace("/35/", "/29/").replace("/36/", "/30/")
    pages = [f"/leagues/{slug}/{page}" for slug, entry in leagues for page in kinds.format(bowler=entry).split()]
    for number in range(CRAWLS):
        anew = [f"{page}?{number}" for page in pages]
        await _burst(server, [anew[: len(anew) // 2], anew[len(anew) // 2 :]])
        sizes.append(usage_of(server).megabytes)
    result = ", ".join(f"{size:.0f}" for size in sizes) + " MB"
    met = sizes[-1] <= sizes[-2] * (1 + MOST_GROWTH)
    yield Row(
        f"Memory after each of {CRAWLS} crawls of 20 leagues", (), result, f"{MOST_GROWTH:.0%} more in the last", met
    )
