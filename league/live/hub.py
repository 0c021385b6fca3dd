"""One watcher for the process: it notices writes, renders each watched fragment once, and wakes its screens."""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, TypeVar

from django.core.exceptions import ObjectDoesNotExist
from django.db import Error, connection

from league.queries import topics
from league.views.feeds import FEEDS, Grant, holds

POLL, SLOW, HEARTBEAT, CLOCK = 0.1, 1, 15, 60  # seconds
T = TypeVar("T")
logger = logging.getLogger(__name__)


@dataclass(eq=False, slots=True)
class Screen:
    grant: Grant
    wake: asyncio.Event = field(default_factory=asyncio.Event)
    closed: bool = False

    def close(self) -> None:
        self.closed = True
        self.wake.set()


@dataclass(eq=False)
class Channel:
    """One fragment and its screens. Only the latest event is kept: a slow screen skips to it."""

    key: tuple[Any, ...]
    screens: set[Screen] = field(default_factory=set)
    event: bytes = b""
    seen: dict[str, str | None] = field(default_factory=dict)  # each topic's version when last rendered
    rendered_at: float = -CLOCK
    task: asyncio.Task[None] | None = None


class Hub:
    def __init__(self) -> None:
        self.channels: dict[tuple[Any, ...], Channel] = {}
        self.closing = False
        self._quick = ThreadPoolExecutor(1, "watcher")
        self._slow = ThreadPoolExecutor(1, "standings")
        self._watcher: asyncio.Task[None] | None = None
        self._nudged = asyncio.Event()

    async def admits(self, grant: Grant) -> bool:
        return await _run(self._quick, lambda: holds(grant))

    def join(self, key: tuple[Any, ...], screen: Screen) -> Channel:
        channel = self.channels.setdefault(key, Channel(key))
        channel.screens.add(screen)
        if self.closing:
            screen.close()
        if self._watcher is None or self._watcher.done():
            self._watcher = asyncio.create_task(self._watch())
        if not channel.event:
            self.nudge()
        return channel

    def leave(self, channel: Channel, screen: Screen) -> None:
        channel.screens.discard(screen)
        if not channel.screens:
            del self.channels[channel.key]

    def nudge(self) -> None:
        """Look for writes now. Those of other processes wait for the next poll."""
        self._nudged.set()

    def close(self) -> None:
        """End every stream, or the server would wait for them for ever."""
        self.closing = True
        for screen in self._screens():
            screen.close()

    def _screens(self) -> list[Screen]:
        return [screen for channel in self.channels.values() for screen in channel.screens]

    async def _watch(self) -> None:
        house, beat = None, time.monotonic()
        while self.channels:
            now = time.monotonic()
            self._nudged.clear()
            names = {topics.HOUSE}.union(*(channel.seen for channel in self.channels.values()))
            try:
                versions = await _run(self._quick, lambda: topics.versions(names))  # noqa: B023
                beats = now - beat > HEARTBEAT
                if beats or versions[topics.HOUSE] != house:
                    await self._check_grants()
                    house = versions[topics.HOUSE]
            except Error as error:  # no heartbeat goes out, so screens say that they are out of date
                logger.error("Live updates cannot read the database: %s", error)
                await asyncio.sleep(SLOW)
                continue
            for channel in self.channels.values():
                if self._due(channel, versions, now):
                    channel.task = asyncio.create_task(self._render(channel, versions))
            if beats:
                beat = now
                for screen in self._screens():
                    screen.wake.set()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._nudged.wait(), POLL)

    async def _check_grants(self) -> None:
        grants = {screen.grant for screen in self._screens()}
        ended = await _run(self._quick, lambda: {grant for grant in grants if not holds(grant)})
        for screen in self._screens():
            if screen.grant in ended:
                screen.close()

    def _due(self, channel: Channel, versions: dict[str, str], now: float) -> bool:
        age = now - channel.rendered_at
        if channel.task or (FEEDS[channel.key[0]].slow and age < SLOW):
            return False
        return age > CLOCK or any(versions.get(name) != seen for name, seen in channel.seen.items())

    async def _render(self, channel: Channel, versions: dict[str, str]) -> None:
        feed, channel.rendered_at = FEEDS[channel.key[0]], time.monotonic()
        try:
            fragment = await _run(self._slow if feed.slow else self._quick, lambda: feed.render(*channel.key[1:]))
        except Exception as error:
            if not isinstance(error, ObjectDoesNotExist):
                logger.exception("Could not render %s", channel.key)
            for screen in channel.screens:
                screen.close()
            return
        finally:
            channel.task = None
        # The versions were read before rendering, so a write in between is seen next time. A new topic has none yet.
        channel.seen = {name: versions.get(name) for name in fragment.topics}
        event = b"data: %s\n\n" % b" ".join(fragment.html.encode().split())  # as bytes, a no-break space is kept
        if event != channel.event:
            channel.event = event
            for screen in channel.screens:
                screen.wake.set()


async def _run(pool: ThreadPoolExecutor, work: Callable[[], T]) -> T:
    def guarded() -> T:
        try:
            return work()
        except Error:
            connection.close()  # the next use opens a new one
            raise

    return await asyncio.get_running_loop().run_in_executor(pool, guarded)


hub = Hub()
