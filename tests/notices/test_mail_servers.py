"""Mail servers as they really answer, and letters that go on without the page."""

import datetime
import re

import pytest
from django.db.models import F

from league.models import Letter, Notice, User
from league.queries.access import COMMAND_LINE
from league.services.office.centre import set_centre
from league.services.office.contacts import edit_contact
from league.services.office.letters import RETRY_MINUTES, send_queued
from tests.mail import MailServer, use_mail_server
from tests.notices.league import ADDRESSES

ADA, BO, CY = ADDRESSES
PAGE = "/admin/leagues/tuesday/email/"


class Scripted(MailServer):
    """It gives the answers in `script`, by step, and then behaves. None in a list lets one through."""

    def __init__(self):
        super().__init__()
        self.script, self.tried, self.raw = {}, 0, []

    def _next(self, step):
        answers = self.script.get(step)
        return answers.pop(0) if answers else None

    async def handle_MAIL(self, server, session, envelope, address, options):
        self.tried += 1
        answer = self._next("MAIL")
        envelope.mail_from = None if answer else address
        return answer or "250 OK"

    async def handle_RCPT(self, *arguments):
        return self._next("RCPT") or await super().handle_RCPT(*arguments)

    async def handle_DATA(self, server, session, envelope):
        self.raw.append(envelope.content.decode("ascii"))
        return self._next("DATA") or await super().handle_DATA(server, session, envelope)


@pytest.fixture
def mail(settings):
    with Scripted() as server:
        use_mail_server(settings, server.url)
        yield server


def press_send(client):
    client.post(PAGE)
    send_queued()
    return client.get(PAGE).text


def hours_pass():
    Letter.objects.update(when=F("when") - datetime.timedelta(hours=3))
    send_queued()


def test_the_page_only_queues_and_the_server_sends_each_once(secretary, mail):
    secretary.post(PAGE)
    assert "You can leave this page" in secretary.post(PAGE, follow=True).text
    assert mail.tried == 0
    send_queued()
    assert mail.addresses == ADDRESSES
    assert "Everyone with an address has had it." in secretary.get(PAGE).text


@pytest.mark.parametrize(
    ("step", "answer"),
    [("RCPT", "450 4.2.0 Recipient address rejected: Greylisted"), ("DATA", "451 4.3.0 Local error")],
)
def test_a_4xx_is_try_later_and_the_server_does(secretary, mail, step, answer):
    mail.script = {step: [answer]}
    page = press_send(secretary)
    assert f"says to try later: {answer}. The server will try again by itself." in page
    assert "refused" not in page
    send_queued()
    assert mail.addresses == [BO, CY]
    hours_pass()
    assert mail.addresses == ADDRESSES


def test_trying_later_ends_and_is_left_to_the_secretary(secretary, mail):
    mail.script = {"MAIL": ["451 Not now"] * 20}
    press_send(secretary)
    for _ in range(len(RETRY_MINUTES) + 3):
        hours_pass()
    assert mail.tried == len(RETRY_MINUTES) + 1
    page = secretary.get(PAGE).text
    assert ("451 Not now" in page, "by itself" in page, "Send 3 letters" in page) == (True, False, True)


@pytest.mark.parametrize("step", ["MAIL", "RCPT", "DATA"])
def test_a_421_skips_nobody(secretary, mail, step):
    closing = "421 4.7.0 Too many messages on one connection"
    mail.script = {step: [None, closing, None, closing]}
    press_send(secretary)
    assert mail.addresses == ADDRESSES


def test_a_server_that_keeps_closing_is_left_for_later(secretary, mail):
    mail.script = {"RCPT": ["421 Shutting down"] * 2}
    assert "try later: 421 Shutting down" in press_send(secretary)
    assert (mail.tried, mail.addresses) == (2, [])
    hours_pass()
    assert mail.addresses == ADDRESSES


@pytest.mark.parametrize(
    ("step", "answer"),
    [
        ("DATA", "550 5.4.5 Daily user sending limit exceeded"),
        ("DATA", "554 5.2.0 SubmissionQuotaExceededException"),
        ("DATA", "554 5.2.252 SendAsDenied"),
        ("RCPT", "553 5.7.1 Sender address rejected: not owned by user"),
        ("RCPT", "554 5.7.1 Relay access denied"),
        ("RCPT", "451 4.7.1 Rate limit reached"),
        ("MAIL", "550 No"),
    ],
)
def test_a_quota_or_a_refused_sender_stops_the_run(secretary, mail, step, answer):
    mail.script = {step: [None, answer]}
    page = press_send(secretary)
    assert (mail.tried, mail.addresses) == (2, [ADA])
    assert (page.count(answer), "refused the address" in page) == (1, False)
    press_send(secretary)
    assert mail.addresses == ADDRESSES


@pytest.mark.parametrize(
    "answer",
    ["552 5.2.2 Over quota", "550 5.1.1 User unknown in relay recipient table", "550 No user <sender.limit@b.test>"],
)
def test_one_bowlers_trouble_stops_nobody_else(secretary, mail, answer):
    mail.script = {"RCPT": [answer]}
    assert "refused the address" in press_send(secretary)
    assert mail.addresses == [BO, CY]


def test_what_is_withdrawn_while_it_waits_is_not_sent(secretary, league, mail):
    notice = league.notices.create(text="No bowling", last_day=datetime.date(2026, 9, 8))
    secretary.post(f"/admin/leagues/tuesday/notices/{notice.pk}/email/")
    secretary.post(PAGE)
    Notice.objects.update(text="Bowling after all")
    league.entries.filter(name="Ada Vale").update(no_email=True)
    send_queued()
    assert (mail.addresses, Letter.objects.count()) == ([BO, CY], 2)


def test_letters_left_in_an_old_backup_do_not_go_by_themselves(secretary, mail, clock):
    secretary.post(PAGE)
    clock.advance()
    send_queued()
    assert (mail.tried, "if it is still wanted" in secretary.get(PAGE).text) == (0, True)


def test_list_unsubscribe_survives_a_long_address(secretary, mail):
    address = "the.secretary.of.the.tuesday.mixed.league@maple-lanes-family-bowling-center.example.test"
    User.objects.update(email=address)
    press_send(secretary)
    [header] = re.findall(r"(?m)^List-Unsubscribe:.*\r\n(?! )", mail.raw[0])
    assert header == f"List-Unsubscribe: <mailto:{address}?subject=No%20more%20e-mail>\r\n"


def test_an_accented_domain_is_reached_and_an_impossible_address_costs_one_letter(secretary, league, mail):
    edit_contact(COMMAND_LINE, league.entries.get(name="Ada Vale"), {"email": "ada@müller.test"})
    league.entries.filter(name="Cy Müller").update(own_contact=True, email="cy@@")
    assert "not an address that a letter can be sent to" in press_send(secretary)
    assert mail.addresses == ["ada@xn--mller-kva.test", BO]


def test_letters_lead_to_the_public_address(secretary, mail):
    set_centre(COMMAND_LINE, {"public_address": "https://scores.example.com"})
    press_send(secretary)
    assert "live scores: https://scores.example.com/leagues/tuesday/\n" in mail.body(ADA)
    assert 'href="https://scores.example.com/leagues/tuesday/"' in mail.body(ADA, "html")
