"""One thing to be e-mailed: who is to have it, who has had it, and each one's letter."""

import datetime
import hashlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from email.utils import make_msgid, parseaddr
from pathlib import Path
from typing import Any, NamedTuple

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.mail import EmailMultiAlternatives
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.safestring import SafeString

from league.models import Entry, League
from league.models.notices import Letter, Notice
from league.queries import centre
from league.queries.current import current_leagues
from league.rules.colours import DEFAULT_ACCENT
from league.rules.plain_text import paragraphs

ABANDONED_AFTER = datetime.timedelta(minutes=10)  # a letter that has been "sending" for so long lost its process
_INTERRUPTED = "Sending was interrupted, so this letter may not have arrived."


class Reader(NamedTuple):
    """A bowler who is to have a letter."""

    entry: Entry
    address: str

    @property
    def digest(self) -> str:
        """Stands for the address in a Letter, so that a deleted address is gone."""
        return hashlib.sha256(self.address.lower().encode()).hexdigest()


class MailingProgress(NamedTuple):
    sent: list[Reader]
    sending: list[Reader]
    waiting: list[Reader]  # those who have not had it, the failed included
    failed: dict[str, list[Reader]]  # by the problem


def missing_settings() -> list[str]:
    """The variables that have to be set before anything can be sent."""
    values = {"SCORESHEET_EMAIL_URL": settings.EMAIL_HOST, "SCORESHEET_EMAIL_FROM": settings.DEFAULT_FROM_EMAIL}
    return [name for name, value in values.items() if not value]


@dataclass
class Mailing:
    about: str  # names it in Letter rows, for good
    league: League | None  # None for the whole centre
    subject: str
    template: str  # the name of its two templates in letters/
    context_for: Callable[[Entry], dict[str, Any]]

    def __post_init__(self) -> None:
        leagues = [self.league] if self.league else current_leagues(League.objects.all())
        entries = list(Entry.objects.filter(league__in=leagues).select_related("bowler").order_by("name", "pk"))
        self.want_none = _each_person_once(entry for entry in entries if entry.no_email)
        declined = {entry.bowler_id for entry in self.want_none}
        willing = [entry for entry in entries if entry.bowler_id not in declined]
        self.readers = [
            Reader(entry, entry.contact["email"])
            for entry in _each_person_once(entry for entry in willing if entry.contact["email"])
        ]
        reached = {reader.entry.bowler_id for reader in self.readers}
        self.lack_address = _each_person_once(entry for entry in willing if entry.bowler_id not in reached)
        secretaries = self.league.secretaries.filter(is_active=True).exclude(email="") if self.league else ()
        self.reply_to = [each.email for each in secretaries] or [_sender()]

    def progress(self) -> MailingProgress:
        letters = {(each.bowler_id, each.address): each for each in Letter.objects.filter(about=self.about)}
        found = MailingProgress([], [], [], {})
        for reader in self.readers:
            letter = letters.get((reader.entry.bowler_id, reader.digest))
            if letter is None:
                found.waiting.append(reader)
            elif letter.state == Letter.State.SENT:
                found.sent.append(reader)
            elif letter.state == Letter.State.SENDING and letter.when > timezone.now() - ABANDONED_AFTER:
                found.sending.append(reader)
            else:
                found.waiting.append(reader)
                found.failed.setdefault(letter.problem or _INTERRUPTED, []).append(reader)
        return found

    def bodies(self, entry: Entry) -> tuple[str, SafeString]:
        """One bowler's letter as plain text, and as the HTML that goes inside its page."""
        shared = {"centre": centre.current().shown_name, "league": self.league, "reply_to": self.reply_to[0]}
        context = shared | {"name": entry.name} | self.context_for(entry)
        text = render_to_string(f"letters/{self.template}.txt", context)
        return paragraphs(text) + "\n", render_to_string(f"letters/{self.template}.html", context)

    def message_for(self, reader: Reader) -> EmailMultiAlternatives:
        text, html = self.bodies(reader.entry)
        subject = " ".join(self.subject.split())
        headers = {
            "List-Unsubscribe": f"<mailto:{self.reply_to[0]}?subject=No%20more%20e-mail>",
            # Django would name this machine, and spam filters distrust a name such as localhost.
            "Message-ID": make_msgid(domain=_sender().rpartition("@")[2].encode("idna").decode()),
        }
        message = EmailMultiAlternatives(subject, text, to=[reader.address], reply_to=self.reply_to, headers=headers)
        page = {"subject": subject, "body": html, "styles": _styles(centre.current().accent or DEFAULT_ACCENT)}
        message.attach_alternative(render_to_string("letters/page.html", page), "text/html")
        return message


def _sender() -> str:
    return parseaddr(settings.DEFAULT_FROM_EMAIL)[1]


def _each_person_once(entries: Iterable[Entry]) -> list[Entry]:
    first: dict[int, Entry] = {}
    for entry in entries:
        first.setdefault(entry.bowler_id, entry)
    return list(first.values())


def _styles(accent: str) -> SafeString:
    """A letter carries its styles, since it cannot reach the server."""
    styles = Path(str(finders.find("letters/letter.css"))).read_text(encoding="utf-8")
    return SafeString(f"<style>{styles}.letter .letter-head {{ border-bottom: 3px solid {accent}; }}</style>")


def notice_mailing(notice: Notice) -> Mailing:
    """A notice whose words have changed is news again."""
    words = hashlib.sha256(notice.text.encode()).hexdigest()[:8]
    sender = notice.league.name if notice.league else centre.current().shown_name
    subject = f"{sender}: {notice}"
    return Mailing(f"notice {notice.pk}, {words}", notice.league, subject, "notice", lambda entry: {"notice": notice})
