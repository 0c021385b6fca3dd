import datetime

import pytest

from tests.clock import Clock


@pytest.fixture(autouse=True)
def clock(monkeypatch, settings):
    """It is April, and the seasons of 2026-27 are ending."""
    return Clock(monkeypatch, settings, datetime.date(2027, 4, 15))


@pytest.fixture
def office(client, manager, clock):
    client.force_login(manager)
    return client
