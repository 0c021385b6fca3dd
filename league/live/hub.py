"""One watcher for the process: it notices writes, renders each watched fragment once, and wakes its screens."""

import asyncio
import logging
import time
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from django.core.exceptions import ObjectDoesNotExist
from django.db import Error

from league.queries import centre, topics
from league.server.reading import Reader, lookups
from league.server.workers import PUBLIC
from league.views.feeds import FEEDS, Feed, Fragment, Grant, Loaded, holds, sharing

POLL = 0.1  # seconds between looks for other processes' writes
SLOW = 1  # a slow feed is rendered at most this often
HEARTBEAT = 15  # between pings, and between checks of every grant
CLOCK = 60  # every feed is rendered at least this often, since the day may have changed

logger = logging.getLogger(__name__)


@dataclass(eq=False, slots=True)
class Screen:
    """One open stream."""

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
    """Every watched fragment in this process, by its feed's name and arguments."""

    def __init__(self) -> None:
        self.channels: dict[tuple[Any, ...], Channel] = {}
        self.closing = False
        self._reader = Reader("watcher")
        self._slow_turn = asyncio.Lock()  # slow feeds take one worker, and leave the other to visitors
        self._watcher: asyncio.Task[None] | None = None
        self._nudged = asyncio.Event()

    async def admits(self, grant: Grant) -> bool:
        return await lookups.read(holds, grant)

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
        house_version, last_heartbeat = None, time.monotonic()
        while self.channels:
            now = time.monotonic()
            self._nudged.clear()
            is_heartbeat = now - last_heartbeat > HEARTBEAT
            try:
                versions = await self._read_versions()
                if is_heartbeat or versions[topics.HOUSE] != house_version:
                    await self._reader.read(centre.refresh)
                    await self._check_grants()
                    house_version = versions[topics.HOUSE]
            except Error as error:  # no heartbeat goes out, so screens say that they are out of date
                logger.error("Live updates cannot read the database: %s", error)
                await asyncio.sleep(SLOW)
                continue
            loaded: Loaded = {}  # all of it is read after these versions were, so none of it is older
            for channel in self.channels.values():
                if self._is_due(channel, versions, now):
                    channel.task = asyncio.create_task(self._render(channel, versions, loaded))
            if is_heartbeat:
                last_heartbeat = now
                for screen in self._screens():
                    screen.wake.set()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._nudged.wait(), POLL)

    async def _read_versions(self) -> dict[str, str]:
        names = {topics.HOUSE}.union(*(channel.seen for channel in self.channels.values()))
        return await self._reader.read(topics.versions, names)

    async def _check_grants(self) -> None:
        grants = {screen.grant for screen in self._screens()}
        ended = await self._reader.read(_ended, grants)
        for screen in self._screens():
            if screen.grant in ended:
                screen.close()

    def _is_due(self, channel: Channel, versions: dict[str, str], now: float) -> bool:
        age = now - channel.rendered_at
        if channel.task or (FEEDS[channel.key[0]].slow and age < SLOW):
            return False
        return age > CLOCK or any(versions.get(name) != seen for name, seen in channel.seen.items())

    async def _render(self, channel: Channel, versions: dict[str, str], loaded: Loaded) -> None:
        name, *arguments = channel.key
        feed = FEEDS[name]
        channel.rendered_at = time.monotonic()
        try:
            if feed.slow:
                async with self._slow_turn:
                    fragment = await PUBLIC.run(feed.render, *arguments)
            else:
                fragment = await self._reader.read(_render_sharing, loaded, feed, arguments)
        except Exception as error:
            if not isinstance(error, ObjectDoesNotExist):
                logger.exception("Could not render %s", channel.key)
            for screen in channel.screens:
                screen.close()
            return
        finally:
            channel.task = None
        # The versions were read before rendering, so a write in between is seen next time. A new topic has none yet.
        channel.seen = {topic: versions.get(topic) for topic in fragment.topics}
        event = b"data: %s\n\n" % b" ".join(fragment.html.encode().split())  # as bytes, a no-break space is kept
        if event != channel.event:
            channel.event = event
            for screen in channel.screens:
                screen.wake.set()


def _render_sharing(loaded: Loaded, feed: Feed, arguments: list[Any]) -> Fragment:
    with sharing(loaded):
        return feed.render(*arguments)


def _ended(grants: set[Grant]) -> set[Grant]:
    return {grant for grant in grants if not holds(grant)}


hub = Hub()
