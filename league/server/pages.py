"""The public pages that are already made. The front process keeps them, so that they wait for no worker."""

import asyncio
import math
from dataclasses import dataclass
from time import perf_counter
from typing import NamedTuple
from weakref import WeakValueDictionary

from cachetools import LRUCache
from django.contrib.messages.storage.cookie import CookieStorage
from django.db import Error
from django.urls import ResolverMatch
from django.utils.http import parse_etags

from league.queries import topics
from league.server.messages import Answer, Message, cookies, header, session_key
from league.server.reading import lookups
from league.server.workers import Workers
from league.views.public.cached import CachedView

MOST_BYTES = 16 * 1024 * 1024
TRAIL_SECONDS = 10
_OVERHEAD_BYTES = 2000  # of keeping a page, beside its body and its address


class Address(NamedTuple):
    """All that one visitor's copy of a page can differ by from another's."""

    scheme: str
    host: str
    path: str
    query: bytes
    takes_gzip: bool

    @classmethod
    def of(cls, scope: Message) -> "Address":
        takes_gzip = "gzip" in header(scope, b"accept-encoding")
        return cls(scope["scheme"], header(scope, b"host"), scope["path"], scope["query_string"], takes_gzip)


class Moment(NamedTuple):
    """A time, and the version of the topic EDITS as it was read just after."""

    time: float
    edits: str


@dataclass
class KeptPage:
    """A page as a worker made it, and when it was last known to be exact."""

    answer: Answer
    exact_at: Moment
    size: int


def is_for_everyone(scope: Message) -> bool:
    """Whether a request is a plain visit, by someone who is not signed in and has no message waiting."""
    has_message = CookieStorage.cookie_name in cookies(scope)
    return scope["method"] == "GET" and session_key(scope) is None and not has_message


class PageCache:
    """The latest page at each address. Those least recently asked for make room for new ones.

    Whatever is read or rendered for one visitor also serves those who had arrived before it began.
    """

    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        self._pages: LRUCache[Address, KeptPage] = LRUCache(MOST_BYTES, getsizeof=lambda page: page.size)
        self._renewing: WeakValueDictionary[Address, asyncio.Lock] = WeakValueDictionary()
        self._latest = Moment(-math.inf, "")
        self._reading = asyncio.Lock()

    async def respond(self, scope: Message, route: ResolverMatch) -> Answer:
        try:
            answer = await self._page(scope, route)
        except Error:
            return await self._workers.respond(scope)  # Django says what is wrong with the database
        if answer.header(b"etag").decode() in parse_etags(header(scope, b"if-none-match")):
            headers = [(name, value) for name, value in answer.headers if name in (b"etag", b"cache-control", b"vary")]
            return Answer(304, headers, b"")
        return answer

    async def _page(self, scope: Message, route: ResolverMatch) -> Answer:
        view = route.func
        assert isinstance(view, CachedView)
        address = Address.of(scope)
        arrived = perf_counter()
        now = await self._moment_after(arrived)

        def will_do(page: KeptPage) -> bool:
            if page.exact_at.time > arrived:
                return True
            return view.trails and page.exact_at.edits == now.edits and arrived - page.exact_at.time < TRAIL_SECONDS

        page = self._pages.get(address)
        if page and will_do(page):
            return page.answer
        async with self._renewing.setdefault(address, asyncio.Lock()):
            page = self._pages.get(address)
            if page and will_do(page):  # it was renewed while this visitor waited
                return page.answer
            checked = self._latest
            if page and page.answer.header(b"etag").decode() == await lookups.read(view.etag, route.kwargs):
                page.exact_at = checked
                return page.answer
            return await self._render(address, scope)

    async def _render(self, address: Address, scope: Message) -> Answer:
        begun = self._latest
        headers = [(name, value) for name, value in scope["headers"] if name != b"if-none-match"]
        answer = await self._workers.respond(scope | {"headers": headers})
        size = len(answer.body) + len(repr(address)) + _OVERHEAD_BYTES
        if answer.header(b"etag") and not answer.header(b"set-cookie") and size <= MOST_BYTES:
            self._pages[address] = KeptPage(answer, begun, size)
        else:
            self._pages.pop(address, None)
        return answer

    async def _moment_after(self, arrived: float) -> Moment:
        async with self._reading:
            if self._latest.time <= arrived:
                time = perf_counter()
                versions = await lookups.read(topics.versions, [topics.EDITS])
                self._latest = Moment(time, versions[topics.EDITS])
            return self._latest
