"""What each way of reaching the server is allowed: its own machine, the center's network, and a proxy."""

import datetime

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from league.models import User
from league.queries import addresses, centre
from league.queries.access import COMMAND_LINE
from league.services.office.centre import set_centre
from league.views.accounts import secret_path
from league.views.lockouts import MOST_FROM_AN_ADDRESS, MOST_FROM_OUTSIDE
from tests.leagues import make_league
from tests.server import PASSWORD

pytestmark = pytest.mark.django_db
PUBLIC = "https://scores.example.com"
LOCAL = "http://192.168.1.20:8000"
HTTPS = {"wsgi.url_scheme": "https"}


@pytest.fixture(autouse=True)
def _serving(db, monkeypatch):
    monkeypatch.setenv(addresses.FOUND_ADDRESS, LOCAL)
    monkeypatch.setenv(addresses.STAFF_PORT, "8443")
    set_centre(COMMAND_LINE, {"public_address": PUBLIC})
    User.objects.create_user("pat", password=PASSWORD, role="manager")


class Visitor(Client):
    """A browser, as the server sees it once uvicorn has read a trusted proxy's headers."""

    def request(self, **request):
        return super().request(**request | self.defaults)

    def sign_in(self, name="pat", password=PASSWORD):
        return self.post("/accounts/login/", {"username": name, "password": password})


def on_wifi(address="192.168.1.77", **others):
    return Visitor(REMOTE_ADDR=address, HTTP_HOST="192.168.1.20:8000", SERVER_NAME="192.168.1.20", **others)


def at_home(address="203.0.113.9"):
    return Visitor(REMOTE_ADDR=address, HTTP_HOST="scores.example.com", HTTP_X_FORWARDED_FOR=address, **HTTPS)


def test_the_lanes_get_plain_http_while_the_public_address_gets_only_https():
    make_league()
    for page in ("/", "/leagues/tuesday/", "/overhead/1/", "/lobby/"):
        inside, outside = on_wifi().get(page), at_home().get(page)
        assert (inside.status_code, outside.status_code) == (200, 200)
        assert "Strict-Transport-Security" not in inside
        assert "max-age" in outside["Strict-Transport-Security"]
    assert Client().get("/lobby/?slide=2", HTTP_HOST="scores.example.com").url == f"{PUBLIC}/lobby/?slide=2"
    assert "Strict-Transport-Security" not in on_wifi(**HTTPS).get("/")  # it would forbid the warning's way past


def test_codes_keep_the_local_address_and_shared_links_take_the_public_one(monkeypatch):
    make_league()
    desk = at_home()
    desk.sign_in()
    page = desk.post("/desk/tuesday/1/codes/", follow=True).text
    assert f'href="{LOCAL}/lane/' in page
    assert addresses.shared_address() == PUBLIC
    monkeypatch.delenv(addresses.FOUND_ADDRESS)  # a rented server
    assert f'href="{PUBLIC}/lane/' in desk.get("/desk/tuesday/1/codes/").text


@pytest.mark.parametrize("page", ["/desk/", "/admin/", "/admin/login/", "/admin/league/user/", "/accounts/login/"])
def test_on_the_wifi_a_staff_page_leads_to_the_explanation_and_never_to_a_password_box(page):
    text = on_wifi().get(page, follow=True).text
    assert 'href="https://192.168.1.20:8443/accounts/login/' in text
    assert "your browser will warn you" in text
    assert 'type="password"' not in text


def test_a_password_or_a_printed_link_signs_nobody_in_over_the_wifi(settings):
    settings.DEMO = True
    User.objects.create_user("manager", role="manager")
    assert on_wifi().sign_in().status_code == 403
    for route in ("demo-sign-in", "first-account"):
        assert "private connection" in on_wifi().get(secret_path(route)).text
    assert not Session.objects.exists()


def test_a_sign_in_that_has_crossed_the_wifi_is_ended():
    tablet = on_wifi()
    tablet.force_login(User.objects.get())
    assert tablet.get("/desk/").status_code == 302
    assert not Session.objects.exists()


def test_over_https_the_cookie_is_secure_and_signing_out_removes_it():
    tablet = on_wifi(**HTTPS)
    cookies = tablet.sign_in().cookies
    assert "sessionid" not in cookies
    assert cookies["__Host-sessionid"]["secure"]
    assert not cookies["csrftoken"]["secure"]  # the same device may score by a lane's code, over plain http
    assert "no-store" in tablet.get("/desk/")["Cache-Control"]
    assert tablet.post("/accounts/logout/").cookies["__Host-sessionid"]["max-age"] == 0


def test_the_servers_own_machine_needs_nothing_but_a_proxy_on_it_is_not_that_machine():
    assert Visitor().sign_in().status_code == 302
    assert on_wifi("192.168.1.20").sign_in().status_code == 302
    assert Visitor(HTTP_X_FORWARDED_FOR="127.0.0.1").sign_in().status_code == 403


def test_a_manager_may_declare_the_network_private_but_not_the_internet(managing):
    managing.post("/admin/centre/from-home/", {"public_address": PUBLIC, "private_network": "on"})
    tablet = on_wifi()
    assert tablet.sign_in().status_code == 302
    assert tablet.get("/desk/").status_code == 200
    assert on_wifi("8.8.8.8").sign_in().status_code == 403


def test_a_strangers_guesses_lock_out_only_that_stranger():
    for _ in range(8):
        at_home().sign_in(password="wrong")
    assert at_home().sign_in().status_code == 429
    assert at_home("203.0.113.10").sign_in().status_code == 302
    assert on_wifi(**HTTPS).sign_in().status_code == 302


def test_guesses_across_names_are_limited_for_each_address_and_for_each_ipv6_network():
    for number in range(MOST_FROM_AN_ADDRESS):
        assert at_home(f"2001:db8::{number}").sign_in(f"name{number}", "wrong").status_code == 200
    assert at_home("2001:db8::ffff").sign_in().status_code == 429
    assert at_home("2001:db8:0:1::1").sign_in().status_code == 302


def test_an_outsider_who_claims_the_centers_addresses_is_limited_and_locks_out_nobody_there():
    for number in range(MOST_FROM_OUTSIDE):
        at_home(f"192.168.1.{77 + number // 8}").sign_in(password="wrong")
    assert at_home("192.168.1.200").sign_in().status_code == 429
    assert on_wifi(**HTTPS).sign_in().status_code == 302


def test_a_sign_in_lasts_fourteen_days_from_its_last_use(monkeypatch):
    def at(**later):
        monkeypatch.setattr(timezone, "now", lambda: start + datetime.timedelta(**later))
        return desk.get("/desk/")

    start, desk = timezone.now(), Visitor()
    desk.sign_in()
    assert "sessionid" not in at(minutes=30).cookies  # no write for every request
    assert at(days=7).cookies["sessionid"]["max-age"] == 14 * 24 * 60 * 60
    assert at(days=14, hours=1).status_code == 200
    assert at(days=29).status_code == 302


def test_pages_say_noindex_until_a_manager_chooses_otherwise(managing):
    make_league()
    listed, never = ["/", "/leagues/tuesday/"], ["/accounts/login/", "/api/v1/", "/overhead/1/"]
    assert {at_home().get(page)["X-Robots-Tag"] for page in listed + never} == {"noindex"}
    managing.post("/admin/centre/from-home/", {"public_address": PUBLIC, "searchable": "on"})
    assert [page for page in listed + never if "X-Robots-Tag" in at_home().get(page)] == never


def test_the_first_account_page_sets_up_the_center(client):
    User.objects.all().delete()
    account = {"username": "pat", "password1": PASSWORD, "password2": PASSWORD}
    basics = {"name": "Maple Lanes", "time_zone": "America/Chicago", "lanes": 24, "dates": "american"}
    assert "Not saved yet" in client.post(secret_path("first-account"), account | basics | {"lanes": 0}).text
    assert not User.objects.exists()
    client.post(secret_path("first-account"), account | basics)
    assert basics.items() <= centre.current()._asdict().items()
