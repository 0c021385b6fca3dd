"""Public pages that say which version they are, so that league.server.pages, a proxy or a browser can keep them."""

import hashlib
import json
from collections.abc import Callable, Hashable
from functools import update_wrapper
from typing import Any

from django.contrib.messages import get_messages
from django.http import HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response

from league.queries import centre
from league.queries.clock import today

View = Callable[..., HttpResponse]


class CachedView:
    """A view whose page is the same for everyone who is not signed in, until its version moves or the day ends."""

    def __init__(self, view: View, version_of: Callable[..., Hashable], trails: bool) -> None:
        update_wrapper(self, view)
        self._view = view
        self._version_of = version_of
        self.trails = trails

    def __call__(self, request: HttpRequest, **arguments: Any) -> HttpResponse:
        # The version is read first, so a page can be newer than its version but never older.
        etag = self.etag(arguments) if _is_same_for_everyone(request) else None
        if etag is None:
            return self._view(request, **arguments)
        response = get_conditional_response(request, etag) or self._view(request, **arguments)
        if response.status_code in (200, 304):
            response["ETag"] = etag
            response["Cache-Control"] = "no-cache"  # it may be kept, but must be checked before each use
        return response

    def etag(self, arguments: dict[str, Any]) -> str | None:
        """The page's version now, spelled the same in every process. None if the public can see no such page."""
        version = self._version_of(**arguments)
        if version is None:
            return None
        spelled = json.dumps([version, today(), centre.current().version], default=_spell)
        return f'W/"{hashlib.sha256(spelled.encode()).hexdigest()[:24]}"'


def cached(view: View, version_of: Callable[..., Hashable], *, trails: bool = False) -> View:
    """Let a view's page be kept. `version_of` takes the route's arguments: see league.queries.versions.

    A page that `trails` may be shown for ten seconds after a ball has outdated it, but not after any other change.
    """
    return CachedView(view, version_of, trails)


def _spell(part: object) -> object:
    """A part of a version that JSON has no form for. Each process goes through a set in an order of its own."""
    if isinstance(part, frozenset):
        return sorted(part, key=repr)
    return str(part)


def _is_same_for_everyone(request: HttpRequest) -> bool:
    return request.method in ("GET", "HEAD") and not request.user.is_authenticated and not get_messages(request)
