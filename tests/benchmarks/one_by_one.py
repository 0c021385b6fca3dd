"""One request at a time, in a quiet house."""

from collections import defaultdict

from tests.benchmarks.people import Clerk, preview_correction, signed_in
from tests.benchmarks.table import Row, compared
from tests.benchmarks.wire import Connection

ROUNDS, CORRECTIONS, REPEATS, GAMES_ENDED = 300, 25, 40, 15
STANDINGS, LEADERS = "/leagues/big/", "/leagues/big/leaders/"
WORK = {
    "ball": ("Saving a ball in week 36", 10),
    "standings": ("Standings, nothing changed", 2),
    "corrected": ("Standings just after a week-1 correction", 60),
}
LEAGUE_PAGES = (
    "season/ weeks/35/ weeks/35/sheet/ weeks/36/recaps/ weeks/36/lanes/1/ leaders/ honours/ bowlers/ bowlers/{bowler}/ "
    "teams/1/ teams/1/calendar.ics schedule/ rules/ print/ final-averages/"
)
OTHER_PAGES = "/ /lobby/ /search/?q=an /api/v1/ /api/v1/leagues/big/standings/ /api/v1/leagues/big/weeks/35/"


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
        await self.bowler.timed(STANDINGS)  # that ball may have ended a game
        self.times["floor"].append(await self.bowler.timed("/healthz"))
        self.times["standings"].append(await self.bowler.timed(STANDINGS))

    async def correction(self, number):
        """One game of week 1, through its preview. That moves the bowler's average in every later week."""
        before = await self.bowler.get(STANDINGS)
        path, form = await preview_correction(self.secretary, self.first_week[number % 16], number // 16, 299)
        await self.secretary.save(path, form)
        self.times["corrected"].append(await self.bowler.timed(STANDINGS))
        assert self.bowler.text != before, "The correction moved nothing"


async def single_requests(centres):
    """The servers take turns, and swap who goes first, so that the machine's moods fall on both alike."""
    one, ten = visits = [await Visit().begin(centres.running(name)) for name in ("one", "ten")]
    for work, times in ((Visit.round, ROUNDS), (Visit.correction, CORRECTIONS)):
        for number in range(times):
            for visit in visits[:: 1 if number % 2 else -1]:
                await work(visit, number)
    yield Row("The floor: `/healthz`", one.times["floor"])
    for work, (name, goal) in WORK.items():
        yield compared(name, one.times[work], one.times["floor"], "floor", goal)
    for work, (name, _) in WORK.items():
        yield compared(f"{name}, ten leagues", ten.times[work], one.times[work], "one league", 1.2)


async def pages_again(centres):
    """Every kind of public page in turn with the floor. The slowest is the one shown."""
    house = await centres.house()
    phone, times = await Connection.to(house.server), defaultdict(list)
    pages = [f"/leagues/big/{page}" for page in LEAGUE_PAGES.format(bowler=house.bowlers[0]).split()]
    pages += OTHER_PAGES.split()
    for _ in range(1 + REPEATS):
        for page in [*pages, "/healthz"]:
            times[page].append(await phone.timed(page))
    slowest = max(pages, key=lambda page: sorted(times[page])[REPEATS // 2])
    work = f"The slowest of {len(pages)} public pages, nothing changed: `{slowest}`"
    yield compared(work, times[slowest][1:], times["/healthz"][1:], "floor", 3)


async def leaders_after_a_game(centres):
    house = await centres.house()
    phone, times, floors = await Connection.to(house.server), [], []
    await phone.timed(LEADERS)
    for number, clerk in enumerate(list(house.pages)[:GAMES_ENDED]):
        await clerk.end_a_game()
        floors += [await phone.timed("/healthz") for _ in range(10)]
        times.append(await phone.timed(f"{LEADERS}?{number}"))  # at its own address, the kept page would do
    yield compared("Leaders, made again just after a game ends", times, floors, "floor", 100)
