"""The front process. It keeps the sockets, streams, balls and made pages, and hands all slow work to the workers."""

import re
import sys
from contextlib import suppress
from typing import Any

from a2wsgi import WSGIMiddleware
from django.db import Error
from django.urls import Resolver404, ResolverMatch, resolve

from league.server.startup import django_application  # isort: split

from league.live.hub import hub
from league.live.stream import PREFIX, stream
from league.queries import centre
from league.server.bodies import SCORERS_FILES, NotReceived, read_body
from league.server.messages import Answer, Application, Message, Receive, Send, receiver_of
from league.server.pages import PageCache, is_for_everyone
from league.server.reading import lookups
from league.server.workers import DESK, OFFICE, PUBLIC
from league.views.public.cached import CachedView

# A thread gives up Python's interpreter lock for every row that it reads, and by default waits 5 ms to get it back.
sys.setswitchinterval(0.0002)


def _django_in_threads(count: int, chunks_ahead: int = 0) -> Any:
    """`chunks_ahead` is how far a thread may get ahead of its reader. With 0 it never waits for one."""
    return WSGIMiddleware(django_application, workers=count, send_queue_size=chunks_ahead)


# What the front process answers itself, by the start of its path. Each has its own threads, which no other can use up.
IN_FRONT: dict[re.Pattern[str], Application] = {
    re.compile(r"/(match/\d+|lane/\d+/[^/]+)/keys/"): _django_in_threads(2),
    re.compile(r"/static/|/centre/|/healthz"): _django_in_threads(3),
    re.compile(r"/admin/backup/"): _django_in_threads(3, chunks_ahead=16),  # too big to pass between processes
}

_pages = PageCache(PUBLIC)


async def application(scope: Message, receive: Receive, send: Send) -> None:
    if scope["path"].startswith(PREFIX):
        await stream(scope, receive, send)
        return
    try:
        body = await read_body(scope, receive)
    except NotReceived as refused:
        await refused.answer.send_to(send)
        return

    if threads := _threads_for(scope["path"]):
        await threads(scope, receiver_of(body), send)
    else:
        answer = await _answer(scope, body)
        await answer.send_to(send)
    if scope["method"] == "POST":
        hub.nudge()


def _threads_for(path: str) -> Application | None:
    for pattern, threads in IN_FRONT.items():
        if pattern.match(path):
            return threads
    return None


async def _answer(scope: Message, body: bytes) -> Answer:
    """The answer of the right kind of worker, or a page that one has made already."""
    path = scope["path"]
    if path.startswith(("/admin/", "/accounts/")) or SCORERS_FILES.match(path):
        answer = await OFFICE.respond(scope, body)
        if scope["method"] == "POST":
            with suppress(Error):
                await lookups.read(centre.refresh)  # it may have changed the center's settings
        return answer
    if path.startswith(("/desk/", "/match/", "/lane/", "/captain/")):
        return await DESK.respond(scope, body)
    route = _cached_route(path)
    if route and is_for_everyone(scope):
        return await _pages.respond(scope, route)
    return await PUBLIC.respond(scope, body)


def _cached_route(path: str) -> ResolverMatch | None:
    try:
        route = resolve(path)
    except Resolver404:
        return None
    return route if isinstance(route.func, CachedView) else None
