import os

import pytest
from hypothesis import HealthCheck, settings

from league.cli import collect_garbage_less_often
from league.models import User
from league.queries import centre
from tests.leagues import make_league, match_of
from tests.missing import missing
from tests.office import bowled
from tests.postgresql import new_database
from tests.server import Server

settings.register_profile(
    "quick", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")
collect_garbage_less_often()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """In CI a skipped test fails, since a skip would hide that it never ran."""
    report = yield
    if report.skipped and os.environ.get("CI") and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"No test may skip in CI. {report.longrepr[-1]}"
    return report


def pytest_collection_modifyitems(items):
    """A test that may use the database may use the drafts' database too."""
    for item in items:
        marker = item.get_closest_marker("django_db")
        if marker or "db" in item.fixturenames:
            options = marker.kwargs if marker else {}
            item.add_marker(pytest.mark.django_db(databases="__all__", **options), append=False)


@pytest.fixture(autouse=True)
def _default_centre():
    """The process holds the centre's settings, so they would outlast a test's database."""
    yield
    centre.hold(centre.CentreSettings())


@pytest.fixture
def postgresql():
    """The address of an empty PostgreSQL database, whichever database the other tests use."""
    url = os.environ.get("TEST_POSTGRESQL_URL") or os.environ.get("DATABASE_URL")
    if not url:
        missing("PostgreSQL tests need TEST_POSTGRESQL_URL, of an account that may create databases")
    return new_database(url)


@pytest.fixture
def manager(db):
    return User.objects.create_user("manager", role="manager")


@pytest.fixture
def clerk(db):
    return User.objects.create_user("desk", role="desk")


@pytest.fixture
def managing(client, manager):
    """The test client, signed in as a manager."""
    client.force_login(manager)
    return client


@pytest.fixture
def desk(client, clerk):
    """The test client, signed in as desk staff."""
    client.force_login(clerk)
    return client


@pytest.fixture
def league(db):
    """Four teams, half way through four weeks. A test file that needs another league defines its own."""
    return make_league(teams=4, weeks=4, scores=bowled(4, 2))


@pytest.fixture
def match(db):
    """The first match of a league that has not begun."""
    return match_of(make_league())


@pytest.fixture(scope="session")
def _shared_server(tmp_path_factory):
    """One for each process that runs tests, since starting a server takes longer than most tests do."""
    with Server(tmp_path_factory.mktemp("server")) as shared:
        yield shared


@pytest.fixture(scope="module")
def server(_shared_server, tmp_path_factory):
    """Running, with an account for each role and nothing else. Give each test a league of its own."""
    _shared_server.empty(tmp_path_factory.mktemp("leagues"))
    _shared_server.add_accounts()
    return _shared_server if _shared_server.is_running else _shared_server.start()
