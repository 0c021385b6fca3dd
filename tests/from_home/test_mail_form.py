"""Setting up e-mail in a form, against a mail server on this machine."""

import ssl

import pytest
import trustme
from aiosmtpd.smtp import AuthResult

from league.mail_settings import MailServer as Parsed
from league.models import Change
from league.queries.notices.mail_account import can_send, mail_account
from tests.mail import MailServer

pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data", "ignore:Requiring AUTH")
PAGE = "/admin/centre/mail/"
SECRET = "p%40ss/#? word"


@pytest.fixture
def mail(monkeypatch, tmp_path):
    """It offers STARTTLS, but would take a password without it. Like Yahoo's, it hangs up after a wrong one."""
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))

    def check(server, session, envelope, mechanism, given):
        running.encrypted.append(session.ssl is not None)
        if given.password.decode() == SECRET:
            return AuthResult(success=True)
        server.transport.write(b"535 5.7.9 Application-specific password required\r\n")
        server.transport.close()
        return AuthResult(success=False)

    with MailServer(authenticator=check, auth_require_tls=False, tls_context=context) as running:
        running.encrypted = []
        yield running


def fields(mail, **others):
    usual = {"provider": "other", "host": "127.0.0.1", "port": mail.port, "password": SECRET, "test": ""}
    return usual | {"address": "leagues@maple.test", "name": "Lanes, Müller & Co."} | others


def test_the_form_sends_a_test_over_starttls_and_never_shows_the_password(managing, mail, settings):
    page = managing.post(PAGE, fields(mail, test_to="pat@maple.test"), follow=True).text
    assert "a test is on its way to pat@maple.test" in page
    assert (mail.addresses, mail.encrypted) == (["pat@maple.test"], [True])
    assert mail.letters[0]["From"].addresses[0].display_name == "Lanes, Müller & Co."
    assert "40ss" not in page + managing.post(PAGE, fields(mail, address="not one")).text
    assert (settings.DATA / "settings.toml").stat().st_mode & 0o077 == 0
    assert not Change.objects.exists()


def test_a_refused_sign_in_shows_the_servers_own_reason(managing, mail):
    page = managing.post(PAGE, fields(mail, password="my usual one"), follow=True).text
    assert "refused the user or password: 535 5.7.9 Application-specific password required" in page


def test_no_password_goes_to_a_server_that_offers_no_encryption(managing):
    given = []
    with MailServer(authenticator=lambda *all_of_it: given.append(all_of_it), auth_require_tls=False) as plain:
        page = managing.post(PAGE, fields(plain), follow=True).text
    assert "cannot be used safely" in page
    assert (given, plain.letters) == ([], [])


def test_an_empty_password_keeps_the_saved_one_but_only_for_the_same_server(managing, mail):
    managing.post(PAGE, fields(mail))
    managing.post(PAGE, fields(mail, password="", name="Maple Lanes"))
    assert mail.encrypted == [True, True]
    assert "Type the app password" in managing.post(PAGE, fields(mail, password="", provider="smtp.aol.com")).text
    with MailServer() as other:
        managing.post(PAGE, fields(other, password=""))
    assert mail_account().server.password == ""


@pytest.mark.parametrize(
    ("provider", "expected"),
    [
        ("smtp.gmail.com", Parsed("smtp.gmail.com", 587, "me@maple.test", "abcdefgh", use_tls=True)),
        ("smtp.aol.com", Parsed("smtp.aol.com", 465, "me@maple.test", "abcd efgh", use_ssl=True)),
    ],
)
def test_a_ready_made_provider_needs_only_an_address_and_a_password(managing, provider, expected):
    managing.post(PAGE, {"provider": provider, "address": "me@maple.test", "password": "abcd efgh "})
    assert mail_account() == (expected, "me@maple.test")
    managing.post(PAGE, {"forget": ""})
    assert not can_send()


def test_the_environment_wins(managing, mail, settings):
    managing.post(PAGE, fields(mail))
    settings.MAIL_URL_WITH_PASSWORD = "smtp://relay.test"
    assert mail_account().server.host == "relay.test"
    page = managing.get(PAGE).text
    assert ("SCORESHEET_EMAIL_URL, which wins" in " ".join(page.split()), 'name="password"' in page) == (True, False)


def test_the_demo_saves_and_sends_nothing(managing, mail, settings):
    settings.DEMO = True
    managing.post(PAGE, fields(mail))
    assert (mail.letters, mail_account().sender) == ([], "")
