"""Handing letters to the mail server, and what its answers mean (RFC 5321, with the status codes of RFC 3463)."""

import re
import smtplib
import socket
import ssl
from contextlib import suppress
from email.message import EmailMessage
from enum import Enum, auto

from league.mail_settings import MailServer

ANSWER_SECONDS = 20
CLOSING = 421  # the server is ending the connection, whatever it was asked
NOT_SIGNED_IN = 530

_STATUS = re.compile(r"[245]\.(\d{1,3}\.\d{1,3})\b")
_READERS_STATUSES = ("1.1", "1.2", "1.3", "1.6", "1.10", "2.1", "2.2")  # no such mailbox, or it is closed or full
_SENDERS_STATUSES = ("1.7", "1.8", "4.5", "5.3")  # a bad sender, or too much mail
# Providers agree on no code for a spent quota or a sender that they do not allow, but they do on the words.
_SENDERS_WORDS = re.compile(r"sender|send ?as|relay|quota|limit|too many|not verified", re.IGNORECASE)
_READERS_WORDS = re.compile(r"mailbox|user unknown|gr[ae]ylist", re.IGNORECASE)


class Scope(Enum):
    """What a failure holds for."""

    LETTER = auto()  # the next letter may go
    CLOSED = auto()  # the server closed the connection without taking the letter: a new one may take it
    BROKEN = auto()  # the connection broke, perhaps after the letter was taken
    EVERYTHING = auto()  # no letter will go


class NotSent(Exception):
    """A letter did not go. Its message is for the secretary."""

    def __init__(self, problem: str, scope: Scope, *, is_temporary: bool = False) -> None:
        super().__init__(problem)
        self.scope, self.is_temporary = scope, is_temporary


class MailConnection:
    """It opens for the first letter, and again after a break."""

    def __init__(self, server: MailServer, seconds: int = ANSWER_SECONDS) -> None:
        self._server, self._seconds = server, seconds
        self._name = f"The mail server {server.host}:{server.port}"
        self._smtp: smtplib.SMTP | None = None

    def close(self) -> None:
        if self._smtp:
            with suppress(OSError):
                self._smtp.quit()
            self._smtp.close()
        self._smtp = None

    def send(self, message: EmailMessage) -> None:
        """Raises NotSent."""
        smtp = self._smtp or self._open()
        try:
            smtp.send_message(message)
        except smtplib.SMTPRecipientsRefused as error:
            [(code, words)] = error.recipients.values()
            raise self._refusal("address", code, words) from None
        except smtplib.SMTPSenderRefused as error:
            raise self._refusal("sender", error.smtp_code, error.smtp_error) from None
        except smtplib.SMTPDataError as error:
            raise self._refusal("letter", error.smtp_code, error.smtp_error) from None
        except smtplib.SMTPNotSupportedError:
            raise NotSent("The mail server cannot send to an address with such letters.", Scope.LETTER) from None
        except OSError:
            self.close()
            raise NotSent(f"{self._name} stopped answering.", Scope.BROKEN, is_temporary=True) from None

    def _open(self) -> smtplib.SMTP:
        server = self._server
        try:
            if server.use_ssl:
                context = ssl.create_default_context()
                self._smtp = smtplib.SMTP_SSL(server.host, server.port, timeout=self._seconds, context=context)
            else:
                self._smtp = smtplib.SMTP(server.host, server.port, timeout=self._seconds)
            if server.use_tls:
                self._smtp.starttls(context=ssl.create_default_context())
            if server.password:
                _sign_in(self._smtp, server)
        except (OSError, UnicodeError) as error:
            self.close()
            raise self._why_not_open(error) from None
        return self._smtp

    def _why_not_open(self, error: Exception) -> NotSent:
        is_temporary = True
        match error:
            case smtplib.SMTPResponseException() if _is_temporary(error.smtp_code):
                problem = f"says to try later: {_answer(error.smtp_code, error.smtp_error)}"
            case smtplib.SMTPAuthenticationError():
                problem = f"refused the user or password: {_answer(error.smtp_code, error.smtp_error)}"
                is_temporary = False
            case smtplib.SMTPResponseException():
                problem = f"answered: {_answer(error.smtp_code, error.smtp_error)}"
                is_temporary = False
            case smtplib.SMTPNotSupportedError() | ssl.SSLError():
                problem = f"cannot be used safely, so no password or letter was sent: {error}"
                is_temporary = False
            case socket.gaierror() | UnicodeError():
                problem = "was not found. Check its name, and that the internet is working."
            case TimeoutError() | smtplib.SMTPServerDisconnected():
                problem = "stopped answering."
            case _:
                problem = f"cannot be reached: {getattr(error, 'strerror', None) or error}."
        return NotSent(f"{self._name} {problem}", Scope.EVERYTHING, is_temporary=is_temporary)

    def _refusal(self, what: str, code: int, words: bytes | str) -> NotSent:
        """`what` is the step that was refused: the sender, the address or the letter."""
        answer = _answer(code, words)
        scope = Scope.EVERYTHING if _is_about_the_sender(what, code, answer) else Scope.LETTER
        if code == CLOSING:
            self.close()
            scope = Scope.CLOSED
        if _is_temporary(code):
            return NotSent(f"The mail server says to try later: {answer}", scope, is_temporary=True)
        if scope is Scope.EVERYTHING:
            return NotSent(f"{self._name} will not take mail from this sender: {answer}", scope)
        return NotSent(f"The mail server refused the {what}: {answer}", scope)


def _sign_in(smtp: smtplib.SMTP, server: MailServer) -> None:
    """Try one way only. `login` tries each, and a server that hangs up after the first takes its reason with it."""
    smtp.ehlo_or_helo_if_needed()
    offered = smtp.esmtp_features.get("auth", "").upper().split()
    ways = {"PLAIN": smtp.auth_plain, "LOGIN": smtp.auth_login, "CRAM-MD5": smtp.auth_cram_md5}
    way = next((each for each in ways if each in offered), None)
    if way is None:
        raise smtplib.SMTPNotSupportedError("it offers no sign-in by password.")
    smtp.user, smtp.password = server.user, server.password
    smtp.auth(way, ways[way])  # type: ignore[arg-type]  # the stubs give the three different signatures


def _is_temporary(code: int) -> bool:
    return 400 <= code < 500


def _is_about_the_sender(what: str, code: int, answer: str) -> bool:
    """Whether every other letter would get the same answer. Many servers judge the sender only at a later step."""
    status = _STATUS.search(answer)
    detail = status[1] if status else ""
    words = re.sub(r"\S+@\S+", "", answer)
    if what == "sender" or code == NOT_SIGNED_IN or detail in _SENDERS_STATUSES:
        return True
    if what == "address" and (detail in _READERS_STATUSES or _READERS_WORDS.search(words)):
        return False
    return bool(_SENDERS_WORDS.search(words))


def _answer(code: int, words: bytes | str) -> str:
    text = words.decode(errors="replace") if isinstance(words, bytes) else words
    return " ".join(f"{code} {text}".replace("\0", "").split())[:300]
