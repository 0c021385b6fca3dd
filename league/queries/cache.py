"""Things worked out from a league, cached until its stamp moves or the centre's settings change."""

import threading
from collections.abc import Callable, Hashable
from contextvars import ContextVar
from typing import Any, NamedTuple, TypeVar

from cachetools import LRUCache

from league.models import League
from league.queries import centre

T = TypeVar("T")

# Inside a write the rows are ahead of the stamp, and may yet be rolled back: nothing is read from or put in a cache.
writing: ContextVar[bool] = ContextVar("writing", default=False)


_TRIES = 3  # to work a value out while its league keeps changing


class _Stamped(NamedTuple):
    stamp: str
    settings: centre.CentreSettings  # another process may have the new stamp a moment before it has the new settings
    value: Any

    def holds_for(self, league: League) -> bool:
        return self.stamp == league.stamp and self.settings == centre.current()


class StampedCache:
    """A bounded dict of live objects: Django's local cache would unpickle on every read."""

    def __init__(self, size: int) -> None:
        self._values: LRUCache[Hashable, _Stamped] = LRUCache(size)
        self._guard = threading.Lock()

    def get(self, league: League, key: Hashable, make: Callable[[], T]) -> T:
        """`make()`, or what it gave before. If the league changes meanwhile, it is refreshed and `make` runs again."""
        if writing.get():
            return make()
        found = self._find(league, key)
        if found is None or not found.holds_for(league):
            found = self._fill(league, key, make)
        value: T = found.value
        return value

    def has(self, league: League, key: Hashable) -> bool:
        """Whether `get` would have nothing to work out."""
        found = self._find(league, key)
        return found is not None and found.holds_for(league)

    def latest(self, league: League, key: Hashable) -> Any:
        """What was last cached, however stale, or None: something to work the next value out from."""
        found = None if writing.get() else self._find(league, key)
        return found.value if found else None

    def _find(self, league: League, key: Hashable) -> _Stamped | None:
        with self._guard:
            return self._values.get((league.pk, key))

    def _fill(self, league: League, key: Hashable, make: Callable[[], Any]) -> _Stamped:
        for _ in range(_TRIES):
            made = _Stamped(league.stamp, centre.current(), make())
            if League.objects.filter(pk=league.pk, stamp=made.stamp).exists():
                with self._guard:
                    self._values[league.pk, key] = made
                break
            league.refresh_from_db()
        return made
