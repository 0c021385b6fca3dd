import argparse
import asyncio
import os
import platform
import sqlite3
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from time import perf_counter

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from league.management.server import raise_open_file_limit  # noqa: E402
from tests.benchmarks import brackets, crowds, full_house, meanwhile, one_by_one, table, years  # noqa: E402
from tests.benchmarks.centres import Centres  # noqa: E402

# By name, in the order run: what gives the rows, and the servers that it needs.
PARTS = {
    "requests": (one_by_one.single_requests, "one", "ten"),
    "pages": (one_by_one.pages_again, "house"),
    "screens": (full_house.ball_to_screen, "house"),
    "phones": (crowds.all_at_once, "house"),
    "browsing": (crowds.browsing, "house"),
    "week": (crowds.on_a_week, "house"),
    "import": (meanwhile.import_and_undo, "house"),
    "correction": (meanwhile.corrections, "house"),
    "export": (meanwhile.exports, "house"),
    "backup": (meanwhile.backups, "house"),
    "commands": (meanwhile.command_line_imports, "house"),
    "leaders": (one_by_one.leaders_after_a_game, "house"),
    "brackets": (brackets.with_brackets_live, "house"),
    "home": (crowds.first_home_page, "current"),
    "crawl": (crowds.crawl, "current"),
    "years": (years.past_leagues, "current", "years"),
    "manager": (years.managers_page, "ten-years"),
    "disk": (years.disk, "night"),
}


def chosen_parts():
    parser = argparse.ArgumentParser("python -m tests.benchmarks", description="Print docs/performance.md's table.")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of: {', '.join(PARTS)}. By default, all")
    asked = parser.parse_args().parts
    if unknown := [name for name in asked if name not in PARTS]:
        parser.error(f"there is no part called {unknown[0]}")
    return [part for name, part in PARTS.items() if name in asked or not asked]


def machine():
    database = "PostgreSQL" if os.environ.get("DATABASE_URL") else f"SQLite {sqlite3.sqlite_version}"
    return (
        f"{os.cpu_count()} cores, {platform.system()} on {platform.machine()}, Python {platform.python_version()}, "
        f"Django {django.get_version()}, {database}."
    )


async def main(parts, stack):
    start, notes = perf_counter(), []
    centres = Centres(Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="scoresheet-benchmark-"))), stack)
    print("Storing leagues", file=sys.stderr)
    await centres.stock({name for _, *names in parts for name in names})
    print(table.HEAD)
    for measure, *_ in parts:
        async for row in measure(centres):
            print(row, flush=True)
            notes.append(row.note)
    print()
    for note in filter(None, [*notes, machine(), f"The run took {perf_counter() - start:.0f} seconds."]):
        print(f"- {note}")


if __name__ == "__main__":
    raise_open_file_limit()
    with ExitStack() as stack:
        asyncio.run(main(chosen_parts(), stack))
