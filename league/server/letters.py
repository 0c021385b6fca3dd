"""Sending queued letters in the background. Writing them works out a season, so that is a worker's job."""

import logging
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager

from league.server.reading import read
from league.server.workers import Worker
from league.services.office.letters import has_letters_to_send, send_queued

CHECK_SECONDS = 1
PAUSE_SECONDS = 60  # after an error

logger = logging.getLogger(__name__)


@contextmanager
def sending_letters() -> Iterator[None]:
    """Look for letters for as long as the block runs. Each run has a worker of its own, which ends with it."""
    stop = threading.Event()

    def watch() -> None:
        while not stop.wait(CHECK_SECONDS):
            try:
                if read(has_letters_to_send):
                    with closing(Worker(niceness=8)) as sender:
                        sender.start(send_queued).result()
            except Exception:  # whatever went wrong, later letters must still go
                if not stop.is_set():
                    logger.exception("Letters could not be sent. The server tries again in a minute.")
                stop.wait(PAUSE_SECONDS)

    threading.Thread(target=watch, name="letters", daemon=True).start()
    try:
        yield
    finally:
        stop.set()
