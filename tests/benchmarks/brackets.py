"""The full house again, with 40 brackets live in each league and every entrant's phone on their own page of them."""

import asyncio
from time import perf_counter

from tests.benchmarks.full_house import GOALS
from tests.benchmarks.table import Row, p95
from tests.streams import is_on

SCREENS, WEEK = 500, 36
BRACKETS = 40
ENTRIES_EACH = {"big": 2, "other": 4}  # for 160 bowlers and 80. Both leagues, since games end in only some matches

# Timed in the server's own Python, with no request around it.
_DRAW = """
from time import perf_counter
from league.demo.pots import enter_and_draw
from league.queries.access import COMMAND_LINE
from league.queries.seasons import season_of
from league.rules.pots.presets import PRESETS
from league.services.pots.setup import add_pot

add_pot(COMMAND_LINE, League.objects.get(slug={slug!r}), PRESETS["handicap-brackets"])
league = League.objects.get(slug={slug!r})
season_of(league)
start = perf_counter()
enter_and_draw(league, {week}, lambda: {each})
print(1000 * (perf_counter() - start))
"""


async def with_brackets_live(centres):
    """It leaves the brackets drawn, so it is the last part to use the house."""
    house = await centres.house()
    without = await house.run(SCREENS)

    drawing = [
        float(house.server.python(_DRAW.format(slug=slug, week=WEEK, each=each))) for slug, each in ENTRIES_EACH.items()
    ]
    drawn = house.server.sql("SELECT MAX(bracket), COUNT(*) FROM league_bracketseat GROUP BY draw_id")
    assert drawn == [(BRACKETS, 8 * BRACKETS)] * 2
    yield Row(f"Storing and drawing {8 * BRACKETS} entries", drawing, "", "1,000 ms", max(drawing) <= 1000)

    entrants = house.server.sql("SELECT l.slug, e.id FROM league_entry e JOIN league_league l ON l.id = e.league_id")
    entered = {pk for (pk,) in house.server.sql("SELECT entry_id FROM league_potentry")}
    pages = [f"/leagues/{slug}/pots/{WEEK}/bowlers/{pk}/" for slug, pk in entrants if pk in entered]
    pages += [*(f"/leagues/{slug}/pots/" for slug in ENTRIES_EACH), "/lobby/"]
    phones = await house.watched_by([(page, None) for page in pages])
    start = perf_counter()
    run = await house.run(SCREENS)
    latest = await house.load(pages[:-1])  # the lobby's page starts at any slide, so it cannot be compared
    for _ in range(600):
        behind = [page for page, phone in zip(latest, phones, strict=False) if not is_on(latest[page], phone.fragment)]
        if not behind:
            break
        await asyncio.sleep(0.1)
    assert not behind, f"A screen on {behind[0]} did not end on the last version"
    updates = sum(at > start for phone in phones for at in phone.arrivals)
    assert updates, "No game that counts in a bracket ended, so the brackets were not measured"
    for phone in phones:
        phone.transport.close()

    goal = 100 + GOALS[SCREENS][0] * house.floor
    result = f"{p95(run.delays):.0f} ms, against {p95(without.delays):.0f} ms without"
    note = f"With brackets: {len(phones)} more screens had {updates} updates, as {run.games_ended} games ended."
    work = f"Ball to screen, {SCREENS} screens and {BRACKETS} brackets a league"
    yield Row(work, run.delays, result, f"{goal:.0f} ms", p95(run.delays) <= goal, note)
    yield Row("Saving a ball meanwhile", run.saves, f"against {p95(without.saves):.0f} ms at the 95th without")
