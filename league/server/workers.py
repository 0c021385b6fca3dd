"""The worker processes, as the front process sees them. All that can be slow runs in one."""

import asyncio
import logging
import multiprocessing
import os
import sys
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from ctypes import c_bool
from multiprocessing.context import BaseContext
from typing import Any, TypeVar

from league.queries.public.directory import work_out_listings
from league.server import worker
from league.server.messages import Answer, Message, refusal

T = TypeVar("T")
logger = logging.getLogger(__name__)

_STOPPED = "The server could not finish that. Look at what is saved, then try again."

# On Linux, workers are forked from one process that has loaded everything, so they start at once and share its memory.
# That process is reached by a socket in the temporary folder, and a socket's whole path can have only 107 bytes.
_processes: BaseContext = multiprocessing.get_context("spawn")
if sys.platform == "linux" and len(os.fsencode(tempfile.gettempdir())) <= 70:
    _processes = multiprocessing.get_context("forkserver")
    _processes.set_forkserver_preload([worker.__name__])


class Worker:
    """One process, which starts with its first job. It is a pool of its own, since one death breaks a whole pool."""

    def __init__(self, niceness: int) -> None:
        self._niceness = niceness
        self._process: ProcessPoolExecutor | None = None
        self._has_written = _processes.RawValue(c_bool)  # in shared memory, so it outlasts the process

    @property
    def has_written(self) -> bool:
        """Whether its latest request has begun to write to the database."""
        return bool(self._has_written.value)

    def start(self, work: Callable[..., T], *arguments: Any) -> Future[T]:
        if self._process is None:
            self._process = ProcessPoolExecutor(1, _processes, worker.begin, (self._niceness, self._has_written))
        self._has_written.value = False
        return self._process.submit(worker.run, work, *arguments)

    def close(self) -> None:
        """End the process, once it has done its job."""
        if self._process:
            self._process.shutdown()
            self._process = None

    async def run(self, work: Callable[..., T], *arguments: Any) -> T:
        """Raises BrokenProcessPool if the process has died. The next job gets a new one."""
        try:
            return await asyncio.wrap_future(self.start(work, *arguments))
        except BrokenProcessPool:
            logger.error("A worker process has died, and is being replaced.")
            self._process = None
            raise


class Workers:
    """The workers kept for one kind of work, so that no other kind can use them up. Jobs wait their turn in order."""

    def __init__(self, count: int, niceness: int) -> None:
        self.all = [Worker(niceness) for _ in range(count)]
        # The worker that was used last is used next. Its caches are warm, and a spare one starts only if it is needed.
        self._idle: asyncio.LifoQueue[Worker] = asyncio.LifoQueue()
        for each in reversed(self.all):
            self._idle.put_nowait(each)
        self._turns = asyncio.Semaphore(count)  # a queue alone would let a new job go before one that is waiting

    async def run(self, work: Callable[..., T], *arguments: Any) -> T:
        """A job whose worker dies is tried once more, unless it may have saved something already."""
        async with self._turns:
            chosen = self._idle.get_nowait()
            try:
                return await chosen.run(work, *arguments)
            except BrokenProcessPool:
                if chosen.has_written:
                    raise
                return await chosen.run(work, *arguments)
            finally:
                self._idle.put_nowait(chosen)

    async def respond(self, scope: Message, body: bytes = b"") -> Answer:
        try:
            return await self.run(worker.respond, scope, body)
        except BrokenProcessPool:
            return refusal(503, _STOPPED)


# The desk and the office write, and every ball waits while they do. So they go before the pages that are only read.
# A much lower priority would starve them on a machine that is busy with other programs.
DESK = Workers(1, niceness=2)
OFFICE = Workers(2, niceness=4)
PUBLIC = Workers(2, niceness=8)


@contextmanager
def workers_running() -> Iterator[None]:
    """Start a worker of each kind, and stop them all after the block. The home page's seasons are loaded first."""
    os.environ["PYTHONSAFEPATH"] = "1"  # or a new worker would look for modules in the current folder first
    try:
        first_jobs: dict[str, Future[Any]] = {
            "the desk": DESK.all[0].start(os.getpid),
            "the office": OFFICE.all[0].start(os.getpid),
            "public pages": PUBLIC.all[0].start(work_out_listings),
        }
        for kind, job in first_jobs.items():
            error = job.exception()
            if error:  # the server still starts: a dead worker is replaced, and a page loads what it lacks
                logger.error("The worker for %s could not get ready.", kind, exc_info=error)
        yield
    finally:
        for process in multiprocessing.active_children():
            process.kill()
