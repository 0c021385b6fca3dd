"""A real SMTP server on loopback, which keeps what it is sent."""

import asyncio
import email
import email.policy
import socket
import threading

from aiosmtpd.controller import Controller

SENDER = "Maple Lanes <leagues@maple.test>"


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def use_mail_server(settings, url):
    """As SCORESHEET_EMAIL_URL and SCORESHEET_EMAIL_FROM would."""
    settings.MAIL_URL_WITH_PASSWORD = url
    settings.DEFAULT_FROM_EMAIL = SENDER


class MailServer:
    """It refuses the addresses in `unknown`, and hangs up on those in `fatal`. While `open` is clear, it waits."""

    def __init__(self, **options):
        self.letters, self.unknown, self.fatal = [], set(), set()
        self.open, self.is_waiting = threading.Event(), threading.Event()
        self.open.set()
        self.port = free_port()
        self.url = f"smtp://127.0.0.1:{self.port}"
        self._controller = Controller(
            self, "127.0.0.1", self.port, server_hostname="mail.test", ready_timeout=60, **options
        )

    def __enter__(self):
        self._controller.start()
        return self

    def __exit__(self, *error):
        self.open.set()
        self._controller.stop()

    @property
    def addresses(self):
        return sorted(letter["To"] for letter in self.letters)

    def body(self, address, kind="plain"):
        [letter] = [each for each in self.letters if each["To"] == address]
        return letter.get_body([kind]).get_content().replace("\r\n", "\n")

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address in self.unknown:
            return "550 No such mailbox"
        if address in self.fatal:
            server.transport.abort()
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.is_waiting.set()
        await asyncio.to_thread(self.open.wait)
        letter = email.message_from_bytes(envelope.content, policy=email.policy.default)
        assert envelope.rcpt_tos == [letter["To"]]
        self.letters.append(letter)
        return "250 OK"
