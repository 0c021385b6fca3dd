"""How long a ball waits while the office is busy, with 48 lanes bowling and 200 screens watching."""

import asyncio
import re
from collections import defaultdict
from contextlib import asynccontextmanager, closing, contextmanager
from itertools import count, cycle
from time import perf_counter

from tests.benchmarks.centres import big_past_season, imported_season, renamed, unscored
from tests.benchmarks.full_house import BALLS_A_SECOND
from tests.benchmarks.people import preview_correction
from tests.benchmarks.table import Row, compared, p95
from tests.benchmarks.wire import Connection

SCREENS = 200
SECONDS = 6  # each kind of work is repeated for at least this long


class Night:
    """The lanes bowl steadily. A ball counts toward the work that was going on when it was due."""

    def __init__(self, house):
        self.house, self.server = house, house.server
        self.balls = []  # when each was due, and the milliseconds from then until it was saved
        self.spells = defaultdict(list)  # by work: each start and end
        self.end = float("inf")  # no ball falls due after it

    async def bowl(self, clerk, due):
        while due < self.end:
            if perf_counter() < due:
                await asyncio.sleep(min(0.2, due - perf_counter()))
                continue
            await clerk.ball()
            self.balls.append((due, 1000 * (perf_counter() - due)))
            due += len(self.house.pages) / BALLS_A_SECOND

    @contextmanager
    def during(self, work):
        start = perf_counter()
        yield
        self.spells[work].append((start, perf_counter()))

    def rounds(self, seconds=SECONDS):
        """Counts from 0 until the time is up."""
        end = perf_counter() + seconds
        for number in count():
            if number and perf_counter() > end:
                return
            yield number

    def rows(self):
        goal = 100 + 30 * self.house.floor
        for work, spells in self.spells.items():
            waits = [wait for due, wait in self.balls if any(start <= due < end for start, end in spells)]
            result = f"worst {max(waits):,.0f} ms of {len(waits)} balls"
            met = p95(waits) < goal and max(waits) < 1000
            yield Row(f"A ball while {work}", waits, result, f"95% in {goal:.0f} ms, worst 1 s", met)


@asynccontextmanager
async def bowling(centres):
    house = await centres.house()
    night, screens = Night(house), await house.watched_by(house.audience(SCREENS))
    night.secretary = await Connection.to(house.server, house.headers)
    async with asyncio.TaskGroup() as clerks:
        for number, clerk in enumerate(house.pages):
            clerks.create_task(night.bowl(clerk, perf_counter() + number / BALLS_A_SECOND))
        yield night
        night.end = perf_counter()
    for screen in screens:
        screen.transport.close()


def _upload(server, scores):
    """The address at which the file is reviewed."""
    with closing(server.client("manager")) as client:
        sent = client.post("/admin/leagues/imported/import/scores/", files={"file": ("scores.csv", scores)})
    return sent.headers["Location"]


async def import_and_undo(centres):
    """Another league's 2,048 rows: each is previewed and then saved."""
    scores, imports, undos = imported_season()["scores.csv"], [], []
    async with bowling(centres) as night:
        secretary = night.secretary
        for number in night.rounds(3 * SECONDS):
            review = await asyncio.to_thread(_upload, night.server, scores)
            with night.during("an import is previewed, then saved"):
                imports.append(await secretary.timed(review) + await secretary.save(review, {}))
            history = await secretary.get("/admin/leagues/imported/history/")
            undo = max(re.findall(r'action="([^"]+/(\d+)/undo/)"', history), key=lambda found: int(found[1]))[0]
            with night.during("that import’s undo is previewed, then saved"):
                form = {"why": f"Wrong file {number}"}
                undos.append(await secretary.timed(undo, form) + await secretary.save(undo, form))
    for row in night.rows():
        yield row
    yield Row("Importing 2,048 rows: preview and save", imports)
    yield compared("Undoing that import: preview and save", undos, imports, "the import", 2)


async def corrections(centres):
    async with bowling(centres) as night:
        matches = cycle(night.server.match_ids("big", 1))
        for _ in night.rounds():
            with night.during("a week-1 correction is previewed"):
                await preview_correction(night.secretary, next(matches), 0, 299)
    for row in night.rows():
        yield row


async def exports(centres):
    async with bowling(centres) as night:
        for _ in night.rounds():
            with night.during("the big league is exported"):
                await night.secretary.timed("/admin/leagues/big/export/")
    for row in night.rows():
        yield row


async def backups(centres):
    async with bowling(centres) as night:
        path = night.server.folder / "backup.sqlite3"
        for _ in night.rounds():
            with night.during("a backup is made, by command and by download"):
                await asyncio.to_thread(night.server.run, "backup", path, "--replace")
                await night.secretary.timed("/admin/backup/", {})
    for row in night.rows():
        yield row


def _folder(server, slug, files):
    folder = server.folder / slug
    folder.mkdir()
    for name, content in renamed(slug, files).items():
        (folder / name).write_bytes(content)
    return folder


async def command_line_imports(centres):
    server = (await centres.house()).server
    whole = _folder(server, "whole", big_past_season())
    await asyncio.to_thread(server.import_files, "scored", renamed("scored", unscored(big_past_season())))
    async with bowling(centres) as night:
        with night.during("`import_league` brings in a big season"):
            await asyncio.to_thread(server.run, "import_league", whole)
        with night.during("`import_scores` brings in a big season"):
            await asyncio.to_thread(server.run, "import_scores", "scored", whole / "scores.csv")
    for row in night.rows():
        yield row
