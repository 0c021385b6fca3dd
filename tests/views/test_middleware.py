import pytest
from django.db import DataError, InternalError, OperationalError
from django.test import Client

from league.models import League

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
