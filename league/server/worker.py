"""What runs inside a worker process, one job at a time."""

import asyncio
import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from ctypes import c_bool
from functools import cache
from typing import Any, TypeVar

import psutil
from a2wsgi import WSGIMiddleware
from django.db import Error, connection

from league.server.startup import django_application  # isort: split

from league.queries import centre
from league.server.messages import Answer, Message, receiver_of
from league.server.reading import read

T = TypeVar("T")

_has_written = c_bool()  # shared with the front process, which reads it if this one dies


def begin(niceness: int, has_written: c_bool) -> None:
    """Make this process a worker: it gives way to the front process, and ends when that does."""
    global _has_written
    _has_written = has_written
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches every process, and the front one stops the rest
    if sys.platform == "win32":
        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(niceness)
    # Old seasons are freed only by a full collection. A command can put that off, but a worker runs for months.
    young, middle, _ = gc.get_threshold()
    gc.set_threshold(young, middle, 3)
    threading.Thread(target=_end_with_the_front, daemon=True).start()


def _end_with_the_front() -> None:
    front = multiprocessing.parent_process()
    assert front is not None
    front.join()
    os._exit(1)


def run(work: Callable[..., T], *arguments: Any) -> T:
    """Do one job by the center's settings as they are now, since another worker may just have changed them."""
    with suppress(Error):  # the job will meet the same error, and knows what to say
        read(centre.refresh)
    return read(work, *arguments)


def respond(scope: Message, body: bytes) -> Answer:
    """Django's answer to a request."""
    messages: list[Message] = []

    async def send(message: Message) -> None:
        messages.append(message)

    loop, application = _django()
    loop.run_until_complete(application(scope, receiver_of(body), send))
    start, *chunks = messages
    return Answer(start["status"], start["headers"], b"".join(chunk["body"] for chunk in chunks))


@cache
def _django() -> tuple[asyncio.AbstractEventLoop, Any]:
    """Django in one lasting thread, which keeps its database connection. Each worker makes its own."""
    return asyncio.new_event_loop(), WSGIMiddleware(_django_noting_writes, workers=1)


def _django_noting_writes(environ: Any, start_response: Any) -> Any:
    with connection.execute_wrapper(_note_write):
        return django_application(environ, start_response)


def _note_write(execute: Callable[..., Any], sql: str, *others: Any) -> Any:
    if sql.startswith(("INSERT", "UPDATE", "DELETE")):
        _has_written.value = True
    return execute(sql, *others)
