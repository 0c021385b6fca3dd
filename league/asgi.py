"""The whole server: streams in front, and everything else to Django in a small pool of threads."""

import asyncio
import os
from typing import Any

from a2wsgi import WSGIMiddleware
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "league.settings")
_wsgi: Any = get_wsgi_application()
_django: Any = WSGIMiddleware(_wsgi, workers=6, send_queue_size=0)  # no limit, so a slow reader keeps no thread

import league.urls  # noqa: E402, F401 (loads every view, and so every feed)
from league.live.hub import hub  # noqa: E402
from league.live.stream import PREFIX, Message, Receive, Send, header, refuse, stream  # noqa: E402

MB = 1024 * 1024
BODY_SECONDS = 60
_TOO_MUCH = "That is too much to send. A file can be at most 20 MB."


async def application(scope: Message, receive: Receive, send: Send) -> None:
    if scope["path"].startswith(PREFIX):
        return await stream(scope, receive, send)
    limit = 64 * MB if scope["path"].startswith("/admin/") else MB
    if int(header(scope, b"content-length") or 0) > limit:
        return await refuse(send, 413, _TOO_MUCH)
    # A request gets a thread only once it has all arrived: a few half-sent ones would otherwise freeze the pool.
    body, more = bytearray(), True
    try:
        async with asyncio.timeout(BODY_SECONDS):
            while more:
                message = await receive()
                if message["type"] == "http.disconnect":
                    return None
                body += message.get("body", b"")
                more = message.get("more_body", False)
                if len(body) > limit:
                    return await refuse(send, 413, _TOO_MUCH)
    except TimeoutError:
        return await refuse(send, 408, "The request took too long to arrive. Nothing was saved.")

    async def whole() -> Message:
        return {"type": "http.request", "body": body}

    await _django(scope, whole, send)
    if scope["method"] == "POST":
        hub.nudge()
    return None
