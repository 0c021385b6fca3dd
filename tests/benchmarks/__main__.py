import asyncio
import os
import platform
import sqlite3
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from statistics import median, quantiles

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from league.management.server import raise_open_file_limit  # noqa: E402
from tests.benchmarks.centre import season, store  # noqa: E402
from tests.benchmarks.full_house import House  # noqa: E402
from tests.benchmarks.one_by_one import interleaved  # noqa: E402
from tests.server import Server  # noqa: E402

WORK = {
    "ball": ("Saving a ball in week 36", 6),
    "standings": ("Standings, nothing changed", 2),
    "corrected": ("Standings just after a week-1 correction", 60),
}
SCREENS = {500: (30, None), 2000: (80, 200)}  # the goal's floors on top of 100 ms, and its megabytes


def p95(times):
    return quantiles(times, n=20)[-1]


def both(times):
    return (
        f"{median(times):.2f} | {p95(times):.2f}" if median(times) < 10 else f"{median(times):.0f} | {p95(times):.0f}"
    )


def verdict(met):
    return "met" if met else "**missed**"


def table(one, ten, runs):
    floor = median(one["floor"])
    yield "| Work | Median, ms | 95th percentile, ms | Result | Goal | |\n|---|--:|--:|---|---|---|"
    yield f"| The floor: `/healthz` | {both(one['floor'])} | | | |"
    for work, (name, goal) in WORK.items():
        floors = median(one[work]) / floor
        yield f"| {name} | {both(one[work])} | {floors:.1f} × floor | {goal} × floor | {verdict(floors <= goal)} |"
    for work, (name, _) in WORK.items():
        ratio = median(ten[work]) / median(one[work])
        result = f"{ratio:.2f} × one league | 1.2 × | {verdict(ratio <= 1.2)}"
        yield f"| {name}, ten leagues | {both(ten[work])} | {result} |"
    for size, run in runs.items():
        floors, megabytes = SCREENS[size]
        goal = 100 + floors * floor
        result = f"{p95(run.delays):.0f} ms, {run.megabytes:.0f} MB"
        wanted = f"100 ms + {floors} × floor = {goal:.0f} ms" + (f", {megabytes} MB" if megabytes else "")
        met = p95(run.delays) <= goal and run.megabytes < (megabytes or float("inf"))
        yield f"| Ball to screen, {size:,} screens | {both(run.delays)} | {result} | {wanted} | {verdict(met)} |"
        yield f"| Saving a ball meanwhile | {both(run.saves)} | | | |"
    yield ""
    for size, run in runs.items():
        yield (
            f"- {size:,} screens: {len(run.saves)} balls, {run.games_ended} games ended, {run.threads} threads and "
            f"{run.connections} database connections. Every screen ended on the last version."
        )
    database = "PostgreSQL" if os.environ.get("DATABASE_URL") else f"SQLite {sqlite3.sqlite_version}"
    yield (
        f"- {os.cpu_count()} cores, {platform.system()} on {platform.machine()}, Python {platform.python_version()}, "
        f"Django {django.get_version()}, {database}."
    )


def stocked(stack, folder, leagues):
    server = stack.enter_context(Server(folder))
    for slug, files in leagues.items():
        store(server, slug, files)
    server.add_accounts()
    return server


async def main(stack):
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="scoresheet-benchmark-")))
    print("Storing leagues", file=sys.stderr)
    big = season(32)
    centres = {
        "ten": {f"big-{number}": big for number in range(9)} | {"big": big},
        "one": {"big": big},
        "house": {"big": big, "other": season(16, first_lane=33)},
    }
    ten, one, full = await asyncio.gather(
        *(asyncio.to_thread(stocked, stack, folder / name, leagues) for name, leagues in centres.items())
    )
    print("Timing single requests", file=sys.stderr)
    times = await interleaved(one.start(), ten.start())
    one.stop(), ten.stop()
    print("Filling the house", file=sys.stderr)
    house = await House().open(full.start())
    print("\n".join(table(*times, {size: await house.run(size) for size in SCREENS})))


raise_open_file_limit()
with ExitStack() as stack:
    asyncio.run(main(stack))
