"""How an import's time and memory grow with its rows: python -m tests.benchmarks.imports"""

import datetime
import os
import platform
import tracemalloc
from time import process_time

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from django.core.management import call_command  # noqa: E402

from league.cli import collect_garbage_less_often  # noqa: E402
from league.demo.simulation import simulate_season  # noqa: E402
from league.exchange.folders import import_files  # noqa: E402
from league.queries.access import COMMAND_LINE  # noqa: E402
from tests.files import bring  # noqa: E402
from tests.rollback import rolled_back  # noqa: E402

SIZES = [(32, 36, 5), (100, 58, 10)]  # teams, weeks, bowlers a team: 5,760 rows, and ten times as many


def measured(prepare, work):
    """The best processor time of three runs, and the peak memory of a fourth."""
    seconds = []
    for traced in (False, False, False, True):
        with rolled_back():
            prepared = prepare()
            if traced:
                tracemalloc.start()
            start = process_time()
            work(prepared)
            seconds.append(process_time() - start)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return min(seconds[:3]), peak / 2**20


def both_ways(teams, weeks, team_size):
    settings = {"name": "Big", "slug": "big", "team_size": team_size}
    files = simulate_season(settings, teams=teams, weeks=weeks, bowled=weeks, first_night=datetime.date(2024, 9, 3))
    scores = files["scores.csv"]
    unscored = files | {"scores.csv": scores.splitlines()[0]}
    rows = scores.count(b"\n") - 1
    yield "import_league", rows, *measured(lambda: files, lambda files: import_files(COMMAND_LINE, files))
    yield (
        "import_scores",
        rows,
        *measured(lambda: import_files(COMMAND_LINE, unscored), lambda league: bring(league, "scores", scores)),
    )


collect_garbage_less_often()  # as the commands do
call_command("migrate", verbosity=0)
print("| Command | Rows | Seconds | Peak MB | Against the first |\n|---|--:|--:|--:|---|")
for small, large in zip(*[list(both_ways(*size)) for size in SIZES], strict=True):
    growth = "{:.1f} × rows, {:.1f} × time, {:.1f} × memory".format(*(large[at] / small[at] for at in (1, 2, 3)))
    for (command, rows, seconds, megabytes), against in ((small, ""), (large, growth)):
        print(f"| `{command}` | {rows:,} | {seconds:.1f} | {megabytes:.0f} | {against} |", flush=True)
print(f"\n{os.cpu_count()} cores, {platform.system()} on {platform.machine()}, Python {platform.python_version()}.")
