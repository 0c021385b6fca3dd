"""Watching a page's event stream as its screen would."""

import html
import re
import time
from contextlib import contextmanager

from tests.pages import words

PATIENCE = 60  # seconds


def stream_path(page):
    return html.unescape(re.search(r'data-stream="([^"]+)"', page)[1])


def is_on(page, fragment):
    """Whether a stream's event is what that page has, white space aside."""
    return "".join(fragment.split()) in "".join(page.split())


class Screen:
    def __init__(self, response):
        self._lines = response.iter_lines()
        self.showing = None

    def _events(self):
        deadline = time.monotonic() + PATIENCE
        for line in self._lines:  # pings keep it turning
            assert time.monotonic() < deadline, f"Still showing {self.showing}"
            if line.startswith("data: "):
                self.showing = line.removeprefix("data: ")
                yield self.showing

    def next(self):
        return next(self._events())

    def until(self, text):
        shown = text in words(self.showing or "")
        assert shown or any(text in words(each) for each in self._events()), "The stream ended"

    def until_same_as(self, page):
        up_to_date = self.showing and is_on(page, self.showing)
        assert up_to_date or any(is_on(page, each) for each in self._events()), "The stream ended"

    def until_closed(self):
        """What arrived before the end."""
        return list(self._events())


@contextmanager
def watching(client, path):
    """`path` is a page's address, or its stream's."""
    if not path.startswith("/live/"):
        path = stream_path(client.get(path).raise_for_status().text)
    with client.stream("GET", path) as response:
        yield Screen(response.raise_for_status())
