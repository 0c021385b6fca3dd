import pytest
from django.test import Client

from league.models import User
from league.queries.access import COMMAND_LINE
from league.services.captains.naming import name_captain
from tests.clock import Clock
from tests.leagues import FIRST_NIGHT, make_league
from tests.office import entry, team


@pytest.fixture
def clock(monkeypatch, settings):
    return Clock(monkeypatch, settings, FIRST_NIGHT)


@pytest.fixture
def league(db, clock):
    """On its first night. Teams 1 and 2 meet on lanes 1-2, and each has its first bowler for captain."""
    league = make_league(teams=4)
    for number in (1, 2):
        name_captain(COMMAND_LINE, team(league, number), entry(league, f"Bowler {number}A"))
    return league


@pytest.fixture
def secretary(league):
    account = User.objects.create_user("secretary", role="secretary")
    league.secretaries.add(account)
    client = Client()
    client.force_login(account)
    return client
