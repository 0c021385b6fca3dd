"""Closing the connections that would otherwise stay open for ever."""

import asyncio

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

REQUEST_SECONDS = 30.0  # to send a request's headers
READ_SECONDS = 60.0  # to take any more of a response, once the network's buffers are full


class Connection(HttpToolsProtocol):
    """uvicorn's HTTP, with deadlines for a client that asks for nothing and for one that has stopped reading.

    uvicorn itself times only the pause after a response, and has no public way to add these. So pyproject.toml caps its
    version. The methods here are asyncio's and httptools' callbacks.
    """

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._request_deadline = _Deadline(transport, REQUEST_SECONDS)
        self._read_deadline = _Deadline(transport, READ_SECONDS)
        self._in_body = False
        self._request_deadline.start()

    def data_received(self, data: bytes) -> None:
        if not self._in_body:
            self._request_deadline.start()
        super().data_received(data)

    def on_message_begin(self) -> None:
        self._request_deadline.start()  # it may have arrived along with the request before it
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        self._request_deadline.cancel()
        self._in_body = True  # league.server.bodies times the body
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._in_body = False
        super().on_message_complete()

    def pause_writing(self) -> None:
        self._read_deadline.start()
        super().pause_writing()

    def resume_writing(self) -> None:
        self._read_deadline.cancel()
        super().resume_writing()

    def connection_lost(self, exc: Exception | None) -> None:
        self._request_deadline.cancel()
        self._read_deadline.cancel()
        super().connection_lost(exc)


class _Deadline:
    """Drops a connection so many seconds after it is started. Starting it again gives no more time."""

    __slots__ = ("_seconds", "_timer", "_transport")

    def __init__(self, transport: asyncio.Transport, seconds: float) -> None:
        self._transport = transport
        self._seconds = seconds
        self._timer: asyncio.TimerHandle | None = None

    def start(self) -> None:
        if self._timer is None:
            self._timer = asyncio.get_running_loop().call_later(self._seconds, self._transport.abort)

    def cancel(self) -> None:
        if self._timer is not None:
            self._timer.cancel()
            self._timer = None
