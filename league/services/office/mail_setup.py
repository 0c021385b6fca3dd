"""A manager's settings for e-mail. They are in no history, which is no place for a password."""

from collections.abc import Mapping
from contextlib import closing

from django.conf import settings

from league.queries import centre
from league.queries.access import Actor
from league.queries.notices.envelopes import BadAddress, new_message
from league.queries.notices.mail_account import can_send, mail_account
from league.rules.refusal import NotAllowed, Refused
from league.services.office.letters import NOT_SET_UP
from league.services.office.mail_server import MailConnection, NotSent
from league.settings_file import save_settings

TEST_SECONDS = 10  # for each answer: a manager is waiting, perhaps behind a proxy


def set_mail(actor: Actor, chosen: Mapping[str, str]) -> None:
    """`chosen` has the names of the settings file."""
    if not actor.is_manager:
        raise NotAllowed("Only a manager can set up e-mail.")
    save_settings(settings.DATA, chosen)


def send_test(actor: Actor, to: str) -> None:
    """Raises Refused with the mail server's reason if it does not take the letter."""
    if not actor.is_manager:
        raise NotAllowed("Only a manager can send a test.")
    if not can_send():
        raise Refused(NOT_SET_UP)
    account, name = mail_account(), centre.current().shown_name
    text = f"E-mail from {name} works. Secretaries can now send each week’s results from their league’s E-mail tab.\n"
    try:
        with closing(MailConnection(account.server, TEST_SECONDS)) as server:
            server.send(new_message(account.sender, to, f"{name}: a test", text))
    except BadAddress as error:
        raise Refused(f"{error} is not an address that a letter can carry.") from None
    except NotSent as failure:
        raise Refused(str(failure)) from None
