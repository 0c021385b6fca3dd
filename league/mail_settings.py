"""The mail server and the sender, as SCORESHEET_EMAIL_URL and SCORESHEET_EMAIL_FROM write them."""

import re
from typing import NamedTuple
from urllib.parse import quote, unquote, urlsplit


class MailServer(NamedTuple):
    host: str = ""
    port: int = 25
    user: str = ""
    password: str = ""
    use_ssl: bool = False
    use_tls: bool = False


_PLAIN = MailServer(port=25)
_ENCRYPTED = MailServer(port=465, use_ssl=True)
_STARTTLS = MailServer(port=587, use_tls=True)
_SCHEMES = {
    "smtp": _PLAIN,
    "smtps": _ENCRYPTED,
    "smtp+ssl": _ENCRYPTED,
    "smtp+tls": _STARTTLS,
    "smtp+starttls": _STARTTLS,
    "submission": _STARTTLS,
}
_MAILBOX = r"[\w.+'=-]+@[\w.-]+"
_SENDER = re.compile(rf'{_MAILBOX}|("[^"\r\n]*" *|[^"<>,;:@\r\n]*)<{_MAILBOX}>')


def is_sender(text: str) -> bool:
    """Whether it is one address, with or without a name."""
    return bool(_SENDER.fullmatch(text))


def write_mail_url(host: str, port: int, user: str, password: str) -> str:
    """The port says how the connection is encrypted. With no password there is no sign-in."""
    scheme = {_ENCRYPTED.port: "smtps", _STARTTLS.port: "smtp+tls"}.get(port, "smtp")
    account = f"{quote(user, safe='')}:{quote(password, safe='')}@" if password else ""
    return f"{scheme}://{account}[{host}]:{port}" if ":" in host else f"{scheme}://{account}{host}:{port}"


def read_mail_url(url: str) -> MailServer:
    """Raises ValueError with the cause, which never quotes the address: it may hold a password."""
    try:
        parts = urlsplit(url.strip())
        port = parts.port
    except ValueError:
        raise ValueError("its host or port cannot be read") from None
    if parts.scheme not in _SCHEMES:
        raise ValueError("it must begin with smtp://, smtps:// or smtp+tls://")
    if not parts.hostname:
        raise ValueError("it names no host")
    if parts.path.strip("/") or parts.query or parts.fragment:
        raise ValueError("something follows the host and port")
    user, password = unquote(parts.username or ""), unquote(parts.password or "")
    if bool(user) != bool(password):
        raise ValueError("it needs both a user and a password, or neither")
    if not (user + password).isascii():
        raise ValueError("its user and password can have only ASCII characters")
    usual = _SCHEMES[parts.scheme]
    if password and usual is _PLAIN:
        usual = usual._replace(use_tls=True)  # a password never goes in clear
    return usual._replace(host=parts.hostname, port=port or usual.port, user=user, password=password)
