"""The centre's settings as this process holds them, so that reading them takes no query.

A command reads them once. A server reads them again every second, since another process may have changed them.
"""

import hashlib
import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from django.conf import settings
from django.db import Error, connection
from django.utils import timezone

from league import VERSION
from league.models.centre import Centre
from league.rules import currency, date_style
from league.rules.colours import DEFAULT_BAR, shades_of

CHECK_SECONDS = 1
logger = logging.getLogger(__name__)


class CentreSettings(NamedTuple):
    """What a manager has stored. `shown_name` lets the environment win."""

    name: str = ""
    time_zone: str = ""
    dates: str = ""
    accent: str = ""
    logo: str = ""
    lanes: int | None = None  # None until a manager says
    currency: str = "$"
    public_address: str = ""  # read it through league.queries.addresses
    private_network: bool = False
    searchable: bool = False

    @property
    def shown_name(self) -> str:
        return settings.CENTRE_NAME or self.name or "Scoresheet"

    @property
    def bar_colour(self) -> str:
        return shades_of(self.accent).bar if self.accent else DEFAULT_BAR

    @property
    def version(self) -> str:
        """The same in every process that has the same settings. An upgrade changes it too."""
        return hashlib.sha256(repr((VERSION, self.shown_name, *self)).encode()).hexdigest()[:12]


_current = CentreSettings()
_reading = threading.Lock()  # so that an earlier read cannot replace a later one


def current() -> CentreSettings:
    return _current


def refresh() -> None:
    """Read the settings from the database."""
    with _reading:
        stored = Centre.objects.values_list(*CentreSettings._fields).first()
        hold(CentreSettings(*stored or ()))


def hold(new: CentreSettings) -> None:
    """Make these the settings of this process."""
    global _current
    date_style.current = new.dates  # first, or a page in the old style could be cached under the new settings
    currency.sign = new.currency
    _current = new
    use_time_zone()


def use_time_zone() -> None:
    """Django keeps a time zone for each thread, so each request or piece of background work starts with this."""
    if _current.time_zone and not settings.CENTRE_TIME_ZONE:
        timezone.activate(_current.time_zone)
    else:
        timezone.deactivate()


@contextmanager
def kept_fresh() -> Iterator[None]:
    """Read the settings in the background, for as long as the block runs."""
    stop = threading.Event()

    def watch() -> None:
        while not stop.wait(CHECK_SECONDS):
            try:
                refresh()
            except Error as error:
                logger.debug("The center's settings cannot be read: %s", error)
                connection.close()  # the next use opens a new one

    threading.Thread(target=watch, name="centre", daemon=True).start()
    try:
        yield
    finally:
        stop.set()
