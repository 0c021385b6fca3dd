"""Running the server."""

import socket
import sys
from contextlib import suppress

import uvicorn

OPEN_FILES = 10_240  # every screen is an open socket; macOS refuses more than this
EVENT_LOOP = "league.management.windows:WindowsLoop" if sys.platform == "win32" else "auto"


class _Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        from league.live.hub import hub

        hub.close()
        await super().shutdown(sockets)


def run_server(listener: socket.socket) -> None:
    from league.server.workers import workers_running  # it loads every view, which must wait for the migrations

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
    )
    config.load()
    raise_open_file_limit()
    with workers_running():
        _Server(config).run([listener])


def raise_open_file_limit() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else hard
        with suppress(ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
