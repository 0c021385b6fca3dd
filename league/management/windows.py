"""The event loop that the server uses on Windows.

Python's own closes the listening socket for good when one connection is dropped as it is being accepted
(https://github.com/python/cpython/issues/93821). Its other loop cannot watch more than 512 sockets.
"""

import asyncio
import logging
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from ssl import SSLContext
from typing import Any

if sys.platform == "win32":
    from asyncio import ProactorEventLoop as UsualLoop
else:  # so that the tests can run it
    from asyncio import SelectorEventLoop as UsualLoop

PAUSE_SECONDS = 0.02  # after an error, in case it is one that lasts

logger = logging.getLogger(__name__)


class Acceptor:
    """Accepts connections until it is closed, whatever happens to any one of them."""

    def __init__(
        self, listener: socket.socket, protocol_factory: Callable[[], asyncio.Protocol], ssl: SSLContext | None
    ) -> None:
        listener.setblocking(False)
        self._protocol_factory, self._ssl = protocol_factory, ssl
        self._opening: set[asyncio.Task[None]] = set()  # the loop itself holds a task only weakly
        self._task = asyncio.create_task(self._accept_all(listener))

    async def _accept_all(self, listener: socket.socket) -> None:
        while True:
            try:
                connection, _ = await asyncio.get_running_loop().sock_accept(listener)
            except OSError as error:
                logger.warning("A connection was lost as it arrived: %s", error)
                await asyncio.sleep(PAUSE_SECONDS)
            else:
                task = asyncio.create_task(self._open(connection))
                self._opening.add(task)
                task.add_done_callback(self._opening.discard)

    async def _open(self, connection: socket.socket) -> None:
        """An https handshake waits for the browser, which may refuse the certificate. No other connection waits."""
        with suppress(OSError):
            await asyncio.get_running_loop().connect_accepted_socket(self._protocol_factory, connection, ssl=self._ssl)

    def close(self) -> None:
        self._task.cancel()

    async def wait_closed(self) -> None:
        await asyncio.wait([self._task])


class WindowsLoop(UsualLoop):
    """The usual loop, whose servers go on listening after a connection fails."""

    async def create_server(self, protocol_factory: Any, *, sock: socket.socket, **options: Any) -> Acceptor:  # type: ignore[override]
        return Acceptor(sock, protocol_factory, options.get("ssl"))
