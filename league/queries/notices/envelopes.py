"""The headers of an e-mail from the center."""

import email.policy
from collections.abc import Sequence
from email.errors import HeaderParseError
from email.headerregistry import Address, HeaderRegistry, UnstructuredHeader
from email.message import EmailMessage
from email.utils import formatdate, make_msgid, parseaddr
from typing import Any
from urllib.parse import quote


class BadAddress(ValueError):
    """No letter can be sent to it."""


class _OneLine(UnstructuredHeader):
    """A header that holds a link. Python would fold a long one into encoded words, which no mail program follows."""

    def fold(self, *, policy: Any) -> str:
        return f"List-Unsubscribe: {self}{policy.linesep}"


_headers = HeaderRegistry()
_headers.map_to_type("List-Unsubscribe", _OneLine)  # type: ignore[arg-type]  # the registry adds BaseHeader itself
_POLICY = email.policy.SMTP.clone(header_factory=_headers, cte_type="7bit")


def new_message(sender: str, to: str, subject: str, text: str, reply_to: Sequence[str] = ()) -> EmailMessage:
    """With `reply_to`, a bowler's mail program offers to write to the first of them for no more e-mail."""
    name, address = parseaddr(sender)
    origin = _mailbox(address, name)
    message = EmailMessage(_POLICY)
    message["From"] = origin
    message["To"] = _mailbox(to)
    message["Subject"] = " ".join(subject.split())
    message["Date"] = formatdate(localtime=True)
    message["Message-ID"] = make_msgid(domain=origin.domain)  # spam filters distrust a name such as localhost
    if reply_to:
        replies = [_mailbox(each) for each in reply_to]
        message["Reply-To"] = replies
        message["List-Unsubscribe"] = f"<mailto:{quote(replies[0].addr_spec, '@+')}?subject=No%20more%20e-mail>"
    message.set_content(text)
    return message


def _mailbox(address: str, name: str = "") -> Address:
    user, _, domain = address.rpartition("@")
    try:
        return Address(name, addr_spec=f"{user}@{domain.encode('idna').decode()}")
    except (ValueError, HeaderParseError, IndexError):
        raise BadAddress(address) from None
