"""The account from which the center sends e-mail. It is read afresh each time, so a change needs no restart."""

from email.utils import parseaddr
from typing import NamedTuple

from django.conf import settings

from league.mail_settings import MailServer, is_sender, read_mail_url
from league.settings_file import read_settings


class MailAccount(NamedTuple):
    server: MailServer  # with no host until one is set
    sender: str  # such as Maple Lanes <leagues@example.com>

    @property
    def address(self) -> str:
        return parseaddr(self.sender)[1]


def mail_account() -> MailAccount:
    """What the environment sets, or else what a manager has. A value that league.checks refuses counts as not set."""
    stored = read_settings(settings.DATA)
    url = settings.MAIL_URL_WITH_PASSWORD or stored.get("SCORESHEET_EMAIL_URL", "")
    sender = settings.DEFAULT_FROM_EMAIL or stored.get("SCORESHEET_EMAIL_FROM", "")
    try:
        server = read_mail_url(url)
    except ValueError:
        server = MailServer()
    return MailAccount(server, sender if is_sender(sender) else "")


def can_send() -> bool:
    account = mail_account()
    return bool(account.server.host and account.sender) and not settings.DEMO
