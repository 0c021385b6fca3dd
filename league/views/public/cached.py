"""Public pages, rendered once for each version of what they show and each day.

Only a visitor who is not signed in gets a cached page. Its version is read for every request, so it is never stale.
"""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, NamedTuple

from django.contrib.messages import get_messages
from django.http import HttpRequest, HttpResponse

from league.queries import centre
from league.queries.clock import today

View = Callable[..., HttpResponse]

MOST_BYTES = 16 * 1024 * 1024
MOST_PAGES = 2000


class Page(NamedTuple):
    version: Hashable
    content: bytes
    headers: dict[str, str]


class PageCache:
    """The latest page at each address. Those least recently asked for make room for new ones.

    Pages are rendered one at a time. Python would run several no sooner, and a ball would wait its turn behind each.
    """

    def __init__(self) -> None:
        self._pages: OrderedDict[Hashable, Page] = OrderedDict()
        self._guard = threading.Lock()
        self._rendering = threading.Lock()

    def get(self, address: Hashable, version: Hashable, render: Callable[[], HttpResponse]) -> HttpResponse:
        if found := self._find(address, version):
            return found
        with self._rendering:
            if found := self._find(address, version):  # it was rendered while this visitor waited
                return found
            response = render()
            if response.status_code == 200 and not response.cookies:
                self._keep(address, Page(version, response.content, dict(response.headers)))
            return response

    def _find(self, address: Hashable, version: Hashable) -> HttpResponse | None:
        with self._guard:
            page = self._pages.get(address)
            if page is None or page.version != version:
                return None
            self._pages.move_to_end(address)
        return HttpResponse(page.content, headers=page.headers)

    def _keep(self, address: Hashable, page: Page) -> None:
        with self._guard:
            self._pages[address] = page
            self._pages.move_to_end(address)
            size = sum(len(each.content) for each in self._pages.values())
            while size > MOST_BYTES or len(self._pages) > MOST_PAGES:
                _, oldest = self._pages.popitem(last=False)
                size -= len(oldest.content)


_pages = PageCache()


def cached(view: View, version_of: Callable[..., Hashable]) -> View:
    """`version_of` takes the route's arguments: see league.queries.versions. If it gives None, nothing is cached."""

    @wraps(view)
    def respond(request: HttpRequest, **arguments: Any) -> HttpResponse:
        # The version is read first, so a page can be newer than its version but never older.
        version = version_of(**arguments) if _is_same_for_everyone(request) else None
        if version is None:
            return view(request, **arguments)
        address = (request.build_absolute_uri(), "gzip" in request.headers.get("Accept-Encoding", ""))
        return _pages.get(address, (version, today(), centre.current()), lambda: view(request, **arguments))

    return respond


def _is_same_for_everyone(request: HttpRequest) -> bool:
    return request.method in ("GET", "HEAD") and not request.user.is_authenticated and not get_messages(request)
