"""What years of use cost: the staff's first pages beside past leagues, and the disk that a night takes."""

import asyncio
from collections import defaultdict
from statistics import median

from league.server.figures import CHECK_SECONDS
from tests.benchmarks.centres import CURRENT, PAST, TEN_YEARS_PAST
from tests.benchmarks.people import Clerk, preview_correction, signed_in
from tests.benchmarks.table import Row, compared
from tests.benchmarks.wire import Connection

REPEATS = 25
BYTES_A_BALL = 50


async def past_leagues(centres):
    servers = {name: centres.running(name) for name in ("current", "years")}
    managers = {name: await Connection.to(server, signed_in(server)) for name, server in servers.items()}
    for page in ("/desk/", "/admin/"):
        times = defaultdict(list)
        for _ in range(1 + REPEATS):
            for name, manager in managers.items():
                times[name].append(await manager.timed(page))
        work = f"`{page}` with {PAST} past leagues beside {CURRENT} current ones"
        yield compared(work, times["years"][1:], times["current"][1:], f"the {CURRENT} alone", 1.5)


async def managers_page(centres):
    """The server works out changed leagues in the background, and a visit works out any that it has not reached."""
    server = centres.running("ten-years")
    manager, times = await Connection.to(server, signed_in(server)), defaultdict(list)
    await manager.timed("/admin/password_change/")  # so that the first visit does not wait for a worker to start
    first_visit = await manager.timed("/admin/")
    assert "Lineage owed" in manager.text, "The page has no figures"
    for number in range(REPEATS):
        times["floor"] += [await manager.timed("/healthz") for _ in range(10)]
        times["nothing changed"].append(await manager.timed("/admin/"))
        match = server.match_ids(f"current-{number % CURRENT}", 1)[number // CURRENT]
        await manager.save(*await preview_correction(manager, match, 0, 299))
        times["just after a week-1 correction"].append(await manager.timed("/admin/"))
    for number in range(CURRENT):
        await manager.save(*await preview_correction(manager, server.match_ids(f"current-{number}", 2)[0], 0, 299))
    await asyncio.sleep(2 * CHECK_SECONDS)
    times["a minute after a correction in every league"].append(await manager.timed("/admin/"))
    floor = times.pop("floor")
    page = f"The manager's page, with {CURRENT} current leagues and {TEN_YEARS_PAST} past"
    for when, each in times.items():
        yield compared(f"{page}, {when}", each, floor, "floor", 200)
    yield Row(f"{page}, the moment after a restart", [first_visit], f"{first_visit / median(floor):.0f} × floor")


def _bytes_in_use(server):
    """Without the free space that later writes will use."""
    if server.environment.get("DATABASE_URL"):
        return server.sql("VACUUM FULL", "SELECT pg_database_size(current_database())")[0][0]
    pages, free, size = (server.sql(f"PRAGMA {name}")[0][0] for name in ("page_count", "freelist_count", "page_size"))
    return (pages - free) * size


async def disk(centres):
    """The matches bowl side by side, one ball a request."""
    server = centres.running("night")
    headers = signed_in(server)
    before = _bytes_in_use(server)
    clerks = [await Clerk.at(server, headers, match) for match in server.match_ids("night", 6)]
    balls = sum(len(clerk.balls) for clerk in clerks)
    while bowling := [clerk for clerk in clerks if clerk.balls]:
        for clerk in bowling:
            await clerk.ball()
    desk = await Connection.to(server, headers)
    await desk.timed("/desk/night/6/close/", {})
    assert desk.status == 302, "The night did not close"
    each = (_bytes_in_use(server) - before) / balls
    work = f"The database, once a night of {balls:,} balls is closed"
    yield Row(work, (), f"{each:.0f} bytes a ball", f"{BYTES_A_BALL} bytes", each < BYTES_A_BALL)
