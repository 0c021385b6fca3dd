"""Server-sent events as plain ASGI."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from django.core.signing import BadSignature

from league.live.hub import Screen, hub
from league.views.feeds import FEEDS, read_stream

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
PREFIX = "/live/"
_HEADERS = [(b"content-type", b"text/event-stream"), (b"cache-control", b"no-store"), (b"x-accel-buffering", b"no")]


async def refuse(send: Send, status: int, text: str) -> None:
    await send({"type": "http.response.start", "status": status, "headers": [(b"content-type", b"text/plain")]})
    await send({"type": "http.response.body", "body": f"{text}\n".encode()})


async def stream(scope: Message, receive: Receive, send: Send) -> None:
    if scope["method"] != "GET":
        return await refuse(send, 405, "A stream can only be read.")
    try:
        key, grant = read_stream(scope["path"].removeprefix(PREFIX))
    except BadSignature:
        return await refuse(send, 404, "There is no such stream.")
    if key[0] not in FEEDS or not await hub.admits(grant):
        return await refuse(send, 404, "There is no such stream.")
    screen = Screen(grant)
    channel = hub.join(key, screen)
    listener = asyncio.create_task(_until_gone(receive, screen))
    try:
        await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
        sent = b""
        while not screen.closed:
            screen.wake.clear()
            body, sent = (b"event: ping\ndata:\n\n" if channel.event is sent else channel.event), channel.event
            await send({"type": "http.response.body", "body": body, "more_body": True})
            await screen.wake.wait()
        await send({"type": "http.response.body"})
    finally:
        listener.cancel()
        hub.leave(channel, screen)
    return None


async def _until_gone(receive: Receive, screen: Screen) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    screen.close()
