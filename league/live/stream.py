"""Server-sent events as plain ASGI."""

import asyncio

from django.core.signing import BadSignature
from django.db import Error

from league.live.hub import Screen, hub
from league.server.messages import Message, Receive, Send, header, refusal
from league.views.feeds import FEEDS, read_stream
from league.views.network import UNKNOWN_HOST, is_known_host

PREFIX = "/live/"
_PING = b"event: ping\ndata:\n\n"
_HEADERS = [(b"content-type", b"text/event-stream"), (b"cache-control", b"no-store"), (b"x-accel-buffering", b"no")]


async def stream(scope: Message, receive: Receive, send: Send) -> None:
    if not is_known_host(header(scope, b"host")):
        return await refusal(400, UNKNOWN_HOST).send_to(send)
    if scope["method"] != "GET":
        return await refusal(405, "A stream can only be read.").send_to(send)
    try:
        key, grant = read_stream(scope["path"].removeprefix(PREFIX))
        admitted = key[0] in FEEDS and await hub.admits(grant)
    except BadSignature:
        admitted = False
    except Error:
        return await refusal(503, "The database cannot be read.").send_to(send)
    if not admitted:
        return await refusal(404, "There is no such stream.").send_to(send)
    screen = Screen(grant)
    channel = hub.join(key, screen)
    listener = asyncio.create_task(_until_gone(receive, screen))
    try:
        await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
        sent = b""
        while not screen.closed:
            screen.wake.clear()
            body = _PING if channel.event is sent else channel.event
            sent = channel.event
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
