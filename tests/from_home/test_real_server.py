"""One real server, reached from the center's network, by its own https, and through a real Caddy."""

import re
import ssl

import httpx
import pytest
from cryptography import x509

from league.queries.clock import today
from tests.desk import RemoteScreen
from tests.mail import MailServer, free_port
from tests.notices.league import ADDRESSES, LEAGUE
from tests.proxy import Proxy
from tests.server import PASSWORD, Server, wait_until
from tests.streams import stream_path, watching

FROM_HOME = "/admin/centre/from-home/"


@pytest.fixture(scope="module")
def proxy(tmp_path_factory):
    with Proxy(tmp_path_factory.mktemp("proxy")) as stopped:
        yield stopped


@pytest.fixture(scope="module")
def center(tmp_path_factory, proxy):
    with Server(tmp_path_factory.mktemp("center"), SSL_CERT_FILE=str(proxy.authority)) as server:
        server.add_accounts()
        server.add_league(first_night=today(), team_size=1)
        server.https_port = free_port()
        yield server.start("--https-port", server.https_port)


@pytest.fixture
def managing(center, proxy):
    client = center.client("manager")
    yield client
    save_address(client, "")
    proxy.stop()


def other_device(url, verify=False):
    """It comes from another loopback address than the server's."""
    transport = httpx.HTTPTransport(local_address="127.0.0.2", verify=verify)
    return httpx.Client(base_url=url, transport=transport, trust_env=False, timeout=60)


def sign_in(client):
    client.headers["Origin"] = str(client.base_url)
    client.headers["X-CSRFToken"] = client.get("/accounts/login/").cookies["csrftoken"]
    client.post("/accounts/login/", data={"username": "manager", "password": PASSWORD})
    client.headers["X-CSRFToken"] = client.cookies["csrftoken"]
    return client


def save_address(managing, address):
    return managing.post(FROM_HOME, data={"public_address": address}, follow_redirects=True).text


def test_bowlers_watch_through_the_proxy_and_a_phone_scores_on_when_it_stops(center, proxy, managing):
    proxy.start(center.port)
    assert f"{proxy.url} reaches this server" in save_address(managing, f" LOCALHOST:{proxy.port}/")
    assert f"QR code for localhost:{proxy.port}" in managing.get(f"{FROM_HOME}poster/").text
    home, [match, *_] = proxy.client(), center.match_ids("tuesday")
    wait_until(lambda: "strict-transport-security" in home.get("/").headers)
    code = re.search(r"/lane/\d+/[^/]+/", managing.post(f"/match/{match}/code/", follow_redirects=True).text)[0]
    phone = other_device(center.url)
    phone.headers["X-CSRFToken"] = phone.get(code).cookies["csrftoken"]
    scorer, sheet = RemoteScreen(managing, match), "/leagues/tuesday/weeks/1/lanes/1/"
    scorer.client, scorer.path = phone, f"{code}keys/"
    with watching(home, stream_path(home.get(sheet).text)) as screen:
        screen.next()
        assert scorer.type("X") is None
        screen.until_same_as(managing.get(sheet).text)
    assert "Sign out" in sign_in(home).get("/").text  # not the page that was kept for the public
    assert home.post("/admin/centre/", content=b"x" * 2_000_000).status_code != 413
    proxy.stop()
    assert scorer.type("XX") is None
    assert center.sql("SELECT balls FROM league_game WHERE balls <> ''")[0][0].count("X") == 3
    assert "Nothing answers there" in managing.post(FROM_HOME, data={"check": ""}, follow_redirects=True).text


@pytest.mark.parametrize(
    ("extra", "said"),
    [
        ("header_up Host 127.0.0.1", "must pass on the Host header"),
        ("header_up X-Forwarded-Proto http", "must send X-Forwarded-Proto"),
        ("header_up Host localhost\nrewrite /centre/reach/?question=another", "not this server"),
    ],
)
def test_a_proxy_that_is_set_up_wrongly_is_told_apart_and_not_saved(center, proxy, managing, extra, said):
    proxy.start(center.port, extra)
    assert said in save_address(managing, proxy.url)
    assert center.sql("SELECT count(*) FROM league_centre WHERE public_address <> ''") == [(0,)]


def test_a_proxy_to_the_wrong_port_is_said_and_the_manager_can_insist(center, proxy, managing):
    proxy.start(free_port())
    assert "cannot reach this server" in save_address(managing, proxy.url)
    managing.post(FROM_HOME, data={"public_address": proxy.url, "anyway": proxy.url})
    assert center.sql("SELECT public_address FROM league_centre") == [(proxy.url,)]


def test_another_device_signs_in_only_by_the_servers_own_certificate_which_can_sign_nothing(center):
    url = f"https://127.0.0.1:{center.https_port}"
    assert (
        f'href="{url}/accounts/login/?next=/desk/"'
        in other_device(center.url).get("/desk/", follow_redirects=True).text
    )
    pem = ssl.get_server_certificate(("127.0.0.1", center.https_port))
    extensions = x509.load_pem_x509_certificate(pem.encode()).extensions
    assert not extensions.get_extension_for_class(x509.BasicConstraints).value.ca
    assert not extensions.get_extension_for_class(x509.KeyUsage).value.key_cert_sign
    tablet = sign_in(other_device(url, ssl.create_default_context(cadata=pem)))
    with watching(tablet, "/desk/") as screen:
        screen.until("Team 1")
    assert (center.folder / "data/certificate.pem").stat().st_mode & 0o077 == 0


def is_connected(process, port):
    return ("127.0.0.1", port) in [each.raddr for each in process.net_connections()]


def test_letters_go_on_after_the_page_has_answered(center, managing):
    center.add_league("mailed", **LEAGUE)
    with MailServer() as mail:
        account = {"provider": "other", "host": "127.0.0.1", "port": mail.port, "address": "leagues@maple.test"}
        managing.post("/admin/centre/mail/", data=account)
        mail.open.clear()
        assert managing.post("/admin/leagues/mailed/email/").status_code == 302
        assert mail.is_waiting.wait(60)
        front, *others = center.processes
        assert not is_connected(front, mail.port)  # making letters is slow, and would hold up the balls
        assert any(is_connected(each, mail.port) for each in others)
        mail.open.set()
        wait_until(lambda: mail.addresses == ADDRESSES)
