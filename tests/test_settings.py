"""What a centre sets in the environment, read by real processes."""

import datetime

import pytest
from django.utils import timezone

from league.queries.clock import today
from tests.server import Server


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("SCORESHEET_TIME_ZONE", "America/Springfield"),
        ("SCORESHEET_ADDRESS", "scores.example.com"),
        ("DATABASE_URL", "mysql:///scores"),
    ],
)
def test_a_bad_setting_is_named(tmp_path, name, value):
    assert name in Server(tmp_path, **{name: value}).refusal("serve", "--port", 0)


def test_a_data_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "data").write_text("a file")
    assert "SCORESHEET_DATA" in Server(tmp_path, DATABASE_URL="").refusal("serve", "--port", 0)


def test_a_database_that_is_down_is_said_plainly(tmp_path):
    nobody = f"postgresql:///scores?host={tmp_path}"
    assert "The database cannot be used" in Server(tmp_path, DATABASE_URL=nobody).refusal("serve", "--port", 0)


def test_sqlite_is_asked_to_survive_a_power_cut_on_macos_too(tmp_path):
    ask = "from django.db import connection; print(connection.cursor().execute('PRAGMA {}').fetchone()[0])"
    with Server(tmp_path, DATABASE_URL="") as server:
        assert server.python(ask.format("synchronous")) == "2\n"  # FULL
        assert server.python(ask.format("fullfsync")) == "1\n"


def test_the_time_zone_is_the_centres(tmp_path):
    with Server(tmp_path, SCORESHEET_TIME_ZONE="Pacific/Auckland", DATABASE_URL="") as server:
        zone = server.python("from django.utils import timezone; print(timezone.localtime().tzinfo)")
    assert zone == "Pacific/Auckland\n"


@pytest.mark.parametrize(("utc_hour", "day"), [(3, 1), (6, 1), (9, 1), (10, 2)])
def test_tonight_lasts_until_five_in_the_morning(settings, monkeypatch, utc_hour, day):
    settings.TIME_ZONE = "America/Chicago"
    monkeypatch.setattr(timezone, "now", lambda: datetime.datetime(2026, 9, 2, utc_hour, 30, tzinfo=datetime.UTC))
    assert today() == datetime.date(2026, 9, day)


def test_behind_an_https_proxy_cookies_are_secure_and_the_deployment_check_is_clean(tmp_path):
    address = "https://scores.example.com"
    with Server(tmp_path, SCORESHEET_ADDRESS=address).skip_migrating().start() as server, server.client() as client:
        server.run("check", "--deploy", "--fail-level", "WARNING")
        assert server.printed_link.startswith(f"{address}/accounts/first/")
        assert client.get("/desk/", headers={"Host": "scores.example.com"}).headers["location"] == f"{address}/desk/"

        path = server.printed_link.removeprefix(address)
        proxied = {"Host": "scores.example.com", "X-Forwarded-Proto": "https", "Origin": address}
        form = client.get(path, headers=proxied)
        assert "max-age=" in form.headers["strict-transport-security"]
        token = form.cookies["csrftoken"]
        fields = {"username": "pat", "password1": "ten-pins-down", "password2": "ten-pins-down"}
        made = client.post(path, data=fields, headers=proxied | {"X-CSRFToken": token, "Cookie": f"csrftoken={token}"})
        secure = {cookie.name: cookie.secure for cookie in made.cookies.jar}
        assert secure == {"csrftoken": True, "__Host-sessionid": True}
