"""One thing to be e-mailed: who is to have it, who has had it, and each one's letter."""

import hashlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from email.message import EmailMessage
from pathlib import Path
from typing import Any, NamedTuple

from django.contrib.staticfiles import finders
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from league.models import Entry, League
from league.models.notices import Letter, Notice
from league.queries import centre
from league.queries.addresses import public_address
from league.queries.current import current_leagues
from league.queries.notices.envelopes import new_message
from league.queries.notices.mail_account import mail_account
from league.rules.colours import DEFAULT_ACCENT
from league.rules.plain_text import paragraphs

_INTERRUPTED = "Sending was interrupted, so this letter may not have arrived."
_TRIED_AGAIN = "The server will try again by itself."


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


@dataclass
class Mailing:
    about: str  # names it in Letter rows, for good
    league: League | None  # None for the whole centre
    subject: str
    template: str  # the name of its two templates in letters/
    context_for: Callable[[Entry], dict[str, Any]]
    only: int | None = None  # the id of the one entry that it is for, if it is not for everyone

    def __post_init__(self) -> None:
        leagues = [self.league] if self.league else current_leagues(League.objects.all())
        rows = Entry.objects.filter(league__in=leagues).select_related("bowler").order_by("name", "pk")
        entries = list(rows.filter(pk=self.only) if self.only else rows)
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
        self.reply_to = [each.email for each in secretaries] or [mail_account().address]

    @property
    def link(self) -> str:
        """Where a bowler can read more from home, if anywhere."""
        if not public_address() or (self.league and self.league.hidden):
            return ""
        return public_address() + (self.league.get_absolute_url() if self.league else "/")

    def progress(self) -> MailingProgress:
        letters = {(each.bowler_id, each.address): each for each in Letter.objects.filter(about=self.about)}
        found = MailingProgress([], [], [], {})
        for reader in self.readers:
            letter = letters.get((reader.entry.bowler_id, reader.digest))
            if letter is None:
                found.waiting.append(reader)
            elif letter.state == Letter.State.SENT:
                found.sent.append(reader)
            elif letter.is_being_sent:
                found.sending.append(reader)
            else:
                found.waiting.append(reader)
                found.failed.setdefault(_problem_with(letter), []).append(reader)
        return found

    def bodies(self, entry: Entry) -> tuple[str, SafeString]:
        """One bowler's letter as plain text, and as the HTML that goes inside its page."""
        shared = {"centre": centre.current().shown_name, "league": self.league, "reply_to": self.reply_to[0]}
        context = shared | {"name": entry.name, "link": self.link} | self.context_for(entry)
        text = render_to_string(f"letters/{self.template}.txt", context)
        return paragraphs(text) + "\n", render_to_string(f"letters/{self.template}.html", context)

    def message_for(self, reader: Reader) -> EmailMessage:
        """Raises BadAddress."""
        text, html = self.bodies(reader.entry)
        message = new_message(mail_account().sender, reader.address, self.subject, text, self.reply_to)
        page = {"subject": self.subject, "body": html, "styles": _styles(centre.current().accent or DEFAULT_ACCENT)}
        message.add_alternative(render_to_string("letters/page.html", page), subtype="html")
        return message


def _problem_with(letter: Letter) -> str:
    if letter.state == Letter.State.QUEUED:
        return f"{letter.problem.rstrip('.')}. {_TRIED_AGAIN}"
    return letter.problem if letter.state == Letter.State.FAILED else _INTERRUPTED


def _each_person_once(entries: Iterable[Entry]) -> list[Entry]:
    first: dict[int, Entry] = {}
    for entry in entries:
        first.setdefault(entry.bowler_id, entry)
    return list(first.values())


def _styles(accent: str) -> SafeString:
    """A letter carries its styles, since it may not reach the server."""
    styles = Path(str(finders.find("letters/letter.css"))).read_text(encoding="utf-8")
    return SafeString(f"<style>{styles}.letter .letter-head {{ border-bottom: 3px solid {accent}; }}</style>")


def notice_mailing(notice: Notice) -> Mailing:
    """A notice whose words have changed is news again."""
    words = hashlib.sha256(notice.text.encode()).hexdigest()[:8]
    sender = notice.league.name if notice.league else centre.current().shown_name
    subject = f"{sender}: {notice}"
    return Mailing(f"notice {notice.pk}, {words}", notice.league, subject, "notice", lambda entry: {"notice": notice})
