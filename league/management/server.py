"""Running the server."""

import asyncio
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

import uvicorn

OPEN_FILES = 10_240  # every screen is an open socket; macOS refuses more than this
EVENT_LOOP = "league.management.windows:WindowsLoop" if sys.platform == "win32" else "auto"


class StaffListener(NamedTuple):
    """Where the server also answers https, with a certificate of its own."""

    listener: socket.socket
    certificate: Path


class _StaffServer(uvicorn.Server):
    """The same application over https. The main server stops it."""

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield


class _Server(uvicorn.Server):
    def __init__(self, staff: StaffListener | None) -> None:
        super().__init__(_config())
        self._staff_sockets = [staff.listener] if staff else []
        self._staff = _StaffServer(_config(ssl_certfile=staff.certificate)) if staff else None
        self._staff_serving: asyncio.Task[None] | None = None

    async def main_loop(self) -> None:
        from league.server.figures import keep_figures_ready

        if self._staff:
            self._staff_serving = asyncio.create_task(self._staff.serve(self._staff_sockets))
        keeping_ready = asyncio.create_task(keep_figures_ready())
        await super().main_loop()
        keeping_ready.cancel()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        from league.live.hub import hub

        hub.close()
        if self._staff:
            self._staff.should_exit = True
        await super().shutdown(sockets)
        if self._staff_serving:
            await self._staff_serving


def run_server(listener: socket.socket, staff: StaffListener | None = None) -> None:
    # These load every view, which must wait for the migrations.
    from league.server.letters import sending_letters
    from league.server.workers import workers_running

    server = _Server(staff)
    raise_open_file_limit()
    with workers_running(), sending_letters():
        server.run([listener])


def _config(**options: Any) -> uvicorn.Config:
    config = uvicorn.Config(
        "league.asgi:application",
        loop=EVENT_LOOP,
        http="league.server.connections:Connection",
        lifespan="off",
        ws="none",
        log_level="warning",
        access_log=False,
        server_header=False,
        timeout_keep_alive=75,  # a desk keeps its connection between balls
        timeout_graceful_shutdown=5,
        **options,
    )
    config.load()
    return config


def raise_open_file_limit() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else hard
        with suppress(ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
