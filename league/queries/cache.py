"""Things worked out from a league, kept until its stamp moves."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from contextvars import ContextVar
from typing import Any, TypeVar

from league.models import League

T = TypeVar("T")

# Inside a write the rows are ahead of the stamp, and may yet be rolled back: nothing is read from or put in a cache.
writing: ContextVar[bool] = ContextVar("writing", default=False)


class StampedCache:
    """A bounded dict of live objects: Django's local cache would unpickle on every read."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._kept: OrderedDict[Hashable, tuple[str, Any]] = OrderedDict()
        self._guard = threading.Lock()
        self._filling: dict[int, threading.RLock] = {}

    def get(self, league: League, key: Hashable, make: Callable[[], T]) -> T:
        """`make()`, or what it gave before. If the league changes meanwhile, it is refreshed and `make` runs again."""
        if writing.get():
            return make()
        key = (league.pk, key)
        if (found := self._find(key, league.stamp)) is None:
            with self._filling.setdefault(league.pk, threading.RLock()):  # one thread fills a miss; the rest wait
                found = self._find(key, league.stamp) or self._fill(league, key, make)
        value: T = found[1]
        return value

    def latest(self, league: League, key: Hashable) -> Any:
        """What was last kept, however stale, or None: something to work the next value out from."""
        found = None if writing.get() else self._kept.get((league.pk, key))
        return found[1] if found else None

    def _find(self, key: Hashable, stamp: str) -> tuple[str, Any] | None:
        with self._guard:
            found = self._kept.get(key)
            if found is None or found[0] != stamp:
                return None
            self._kept.move_to_end(key)
            return found

    def _fill(self, league: League, key: Hashable, make: Callable[[], Any]) -> tuple[str, Any]:
        for _ in range(3):
            stamp, value = league.stamp, make()
            if League.objects.filter(pk=league.pk, stamp=stamp).exists():
                with self._guard:
                    self._kept[key] = (stamp, value)
                    self._kept.move_to_end(key)
                    if len(self._kept) > self._size:
                        self._kept.popitem(last=False)
                break
            league.refresh_from_db()
        return stamp, value
