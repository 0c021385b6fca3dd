"""Reading the database from outside a request."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from django.db import Error, connection

from league.queries import centre

T = TypeVar("T")


def read(work: Callable[..., T], *arguments: Any) -> T:
    """Call `work` with what Django gives a request: the center's time zone, and a new connection after an error."""
    centre.use_time_zone()
    try:
        return work(*arguments)
    except Error:
        connection.close()
        raise


class Reader:
    """A thread of the front process, for short reads that the event loop must not wait for."""

    def __init__(self, name: str) -> None:
        self._thread = ThreadPoolExecutor(1, name)

    async def read(self, work: Callable[..., T], *arguments: Any) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, read, work, *arguments)


lookups = Reader("lookups")  # for a row or two, such as a page's version
