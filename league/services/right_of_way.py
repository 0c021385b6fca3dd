"""Balls go first: while one is being saved, other work pauses at its next query.

Python runs one thread at a time, so a ball would otherwise share the processor with every page being rendered.
"""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from django.db import connections

from league.queries.databases import database

LONGEST_PAUSE = 0.1  # seconds, at each query

holds_write_lock: ContextVar[bool] = ContextVar("holds the write lock", default=False)

_balls: set[object] = set()  # those being saved
_ball_saved = threading.Condition()


@contextmanager
def going_first() -> Iterator[None]:
    """Work that is giving way pauses for as long as this block runs."""
    ball = object()
    _balls.add(ball)
    try:
        yield
    finally:
        with _ball_saved:
            _balls.remove(ball)
            _ball_saved.notify_all()


@contextmanager
def giving_way() -> Iterator[None]:
    """This thread's queries wait for the balls, except under the write lock, which the balls are waiting for."""
    with connections[database.get()].execute_wrapper(_pause):
        yield


def _pause(execute: Callable[..., Any], *query: Any) -> Any:
    if _balls and not holds_write_lock.get():
        with _ball_saved:
            _ball_saved.wait_for(lambda: not _balls, LONGEST_PAUSE)
    return execute(*query)
