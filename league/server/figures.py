"""Working out the manager's figures in the background. Each league needs its season, and a house may have twenty."""

import asyncio
import logging

from league.queries.house.figures import leagues_to_work_out, work_out_ahead
from league.server.workers import OFFICE

CHECK_SECONDS = 30

logger = logging.getLogger(__name__)


async def keep_figures_ready() -> None:
    """Keep them in the office worker that was used last, which is the one that gets the next request.

    Each league is a job of its own, so a request never waits for more than one.
    """
    while True:
        try:
            for league_id in await OFFICE.run(leagues_to_work_out):
                await OFFICE.run(work_out_ahead, league_id)
        except Exception:  # the page works out whatever is missing, and later checks must still run
            logger.exception("The manager's figures could not be worked out ahead.")
        await asyncio.sleep(CHECK_SECONDS)
