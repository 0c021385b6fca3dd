import errno
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psycopg
import pytest
from django.db import DataError, InternalError, OperationalError, connection
from django.test import Client

from league.models import League
from league.services import changes

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    "host",
    ["192.168.1.20:8000", "10.0.0.5", "[::1]:8000", "localhost", "FRONT-DESK:8000", "desk.local", "desk.home.arpa"],
)
def test_any_way_to_reach_the_server_on_its_own_network_works(client, host):
    assert client.get("/healthz", headers={"host": host}).status_code == 200


@pytest.mark.parametrize("host", ["scores.example.com", "192.168.1.20.example.com", "desk.local.example.com"])
def test_a_public_name_is_refused_until_it_is_the_centres_address(client, settings, host):
    response = client.get("/healthz", headers={"host": host})
    assert (response.status_code, "SCORESHEET_ADDRESS" in response.text) == (400, True)
    settings.PHONE_ADDRESS = f"http://{host}:8000"
    assert client.get("/healthz", headers={"host": host}).status_code == 200


def test_a_malformed_host_is_refused(client):
    assert client.get("/healthz", headers={"host": "a b"}).status_code == 400


@pytest.mark.parametrize("path", ["/accounts/login/", "/no/such/page/", "/static/icon.svg"])
def test_the_content_security_policy_allows_no_inline_script(client, path):
    policy = client.head(path)["Content-Security-Policy"]
    assert "default-src 'self';" in policy
    assert "unsafe" not in policy


def test_plain_http_gets_cookies_that_a_browser_will_keep(client):
    assert not client.get("/accounts/login/").cookies["csrftoken"]["secure"]


def test_a_form_with_a_stale_token_is_explained():
    response = Client(enforce_csrf_checks=True).post("/accounts/login/")
    assert (response.status_code, "Nothing was saved" in response.text) == (403, True)


@pytest.mark.parametrize(
    ("error", "status", "words"),
    [
        (OperationalError, 503, "could not be written"),
        (InternalError, 503, "could not be written"),
        (DataError, 400, "cannot be stored"),
        (ZeroDivisionError, 500, "Something went wrong"),
    ],
)
def test_an_error_gets_a_plain_page_without_its_details(monkeypatch, error, status, words):
    def fail():
        raise error("a private detail")

    monkeypatch.setattr(League.objects, "exists", fail)
    response = Client(raise_request_exception=False).get("/healthz")
    assert response.status_code == status
    assert words in response.text
    assert "a private detail" not in response.text


def answer_to(monkeypatch, work):
    """The page for a request in which that work fails. A driver's error is wrapped as Django wraps it."""

    def fail():
        try:
            work()
        except (sqlite3.Error, psycopg.Error) as error:
            raise OperationalError from error

    monkeypatch.setattr(League.objects, "exists", fail)
    response = Client().get("/healthz")
    assert response.status_code == 503
    return response.text


def test_sqlite_busy_is_told_from_sqlite_full(monkeypatch, tmp_path):
    path = tmp_path / "scratch.sqlite3"
    with closing(sqlite3.connect(path)) as one, closing(sqlite3.connect(path, timeout=0)) as other:
        one.execute("BEGIN IMMEDIATE")
        busy = answer_to(monkeypatch, lambda: other.execute("BEGIN IMMEDIATE"))
        one.execute("PRAGMA max_page_count = 1")
        full = answer_to(monkeypatch, lambda: one.execute("CREATE TABLE more (pages)"))
    assert ("is busy" in busy, "disk" in busy, "disk is full" in full) == (True, False, True)


@pytest.mark.parametrize(
    ("error", "words"),
    [
        (OSError(errno.ENOSPC, "No space left on device"), "disk is full"),
        (psycopg.errors.DiskFull(), "disk is full"),
        (psycopg.errors.LockNotAvailable(), "is busy"),
        (psycopg.errors.QueryCanceled(), "is busy"),
        (psycopg.errors.ConnectionTimeout(), "not answering"),
    ],
)
def test_each_fault_is_named(monkeypatch, error, words):
    def fail():
        raise error

    assert words in answer_to(monkeypatch, fail)


@pytest.mark.parametrize(
    ("method", "path"), [("post", "/admin/leagues/tuesday/schedule/snow/"), ("get", "/no-such-page/")]
)
def test_a_database_that_is_down_is_named_outside_a_view_too(manager, method, path):
    def down(*query):
        raise OperationalError from psycopg.OperationalError()

    client = Client(raise_request_exception=False)
    client.force_login(manager)
    with connection.execute_wrapper(down):
        response = getattr(client, method)(path, {"seen": f"{0:032}.{0:032}"})
    assert (response.status_code, "not answering" in response.text) == (503, True)


def test_a_write_does_not_wait_for_ever_for_another_threads(monkeypatch):
    def write():
        with changes.locked():
            pass

    monkeypatch.setattr(changes, "LOCK_SECONDS", 0)
    with ThreadPoolExecutor(1) as other:
        other.submit(changes.write_lock.acquire).result()
        try:
            assert "is busy" in answer_to(monkeypatch, write)
        finally:
            other.submit(changes.write_lock.release).result()
