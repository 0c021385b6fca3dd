"""Running the server."""

import socket
from contextlib import suppress

import uvicorn

from league.asgi import application
from league.live.hub import hub


class _Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        hub.close()
        await super().shutdown(sockets)


def run_server(host: str, port: int) -> None:
    config = uvicorn.Config(
        application, host, port, lifespan="off", ws="none", log_level="warning", timeout_graceful_shutdown=5
    )
    with suppress(KeyboardInterrupt):
        _Server(config).run()
