"""Sending letters. Each is queued, claimed, sent and marked by itself, with no lock held while it is sent."""

import datetime
from collections import deque
from contextlib import closing
from email.message import EmailMessage

from django.db.models import QuerySet
from django.utils import timezone

from league.models.notices import Letter
from league.queries import centre
from league.queries.access import Actor
from league.queries.notices.envelopes import BadAddress
from league.queries.notices.finding import mailing_about
from league.queries.notices.mail_account import can_send, mail_account
from league.queries.notices.mailings import Mailing, Reader
from league.rules.refusal import Refused
from league.services.changes import locked, must_run
from league.services.office.mail_server import MailConnection, NotSent, Scope

MOST_BREAKS = 2  # of the connection, one after another, before the rest are left for later
RETRY_MINUTES = (10, 30, 60, 120)  # after each "try later"; then it is left to the secretary
STALE_AFTER = datetime.timedelta(hours=12)
_STALE = "The server was not running when this letter was due. Send it again if it is still wanted."
NOT_SET_UP = "E-mail is not set up. A manager does that in the admin site, on the center’s E-mail page."


def queue(actor: Actor, mailing: Mailing) -> None:
    """Have the server write to everyone who has not had it. `mailing.progress()` says how that is going."""
    must_run(actor, mailing.league)
    if not can_send():
        raise Refused(NOT_SET_UP)
    wanted = {(reader.entry.bowler_id, reader.digest) for reader in mailing.progress().waiting}
    queued = {"state": Letter.State.QUEUED, "when": timezone.now(), "tries": 0}
    new = [Letter(about=mailing.about, bowler_id=person, address=digest, **queued) for person, digest in wanted]
    with locked():
        unsent = Letter.objects.select_for_update().filter(about=mailing.about).exclude(state=Letter.State.SENT)
        again = [each.pk for each in unsent if (each.bowler_id, each.address) in wanted and not each.is_being_sent]
        Letter.objects.filter(pk__in=again).update(**queued)
        Letter.objects.bulk_create(new, ignore_conflicts=True)


def send(actor: Actor, mailing: Mailing) -> int:
    """Queue the letters and send them here and now. Returns how many went."""
    queue(actor, mailing)
    return _send_due(mailing)


def has_letters_to_send() -> bool:
    return _due().exists() and can_send()


def send_queued() -> None:
    """Send every letter whose time has come, of whichever mailing."""
    if not has_letters_to_send():
        return
    with locked():  # as after a restore, when they may well have gone already
        _due().filter(when__lt=timezone.now() - STALE_AFTER).update(state=Letter.State.FAILED, problem=_STALE)
    centre.use_time_zone()
    for about in set(_due().values_list("about", flat=True)):
        mailing = mailing_about(about)
        if mailing:
            _send_due(mailing)
        else:
            with locked():
                _due().filter(about=about).delete()


def _due() -> QuerySet[Letter]:
    return Letter.objects.filter(state=Letter.State.QUEUED, when__lte=timezone.now())


def _send_due(mailing: Mailing) -> int:
    due = {(each.bowler_id, each.address): each for each in _due().filter(about=mailing.about)}
    letters: deque[tuple[Letter, Reader]] = deque()
    for reader in mailing.readers:
        if letter := due.pop((reader.entry.bowler_id, reader.digest), None):
            letters.append((letter, reader))
    with locked():  # these people have since changed their address, or asked for no e-mail
        _due().filter(pk__in=[each.pk for each in due.values()]).delete()
    with closing(MailConnection(mail_account().server)) as server:
        return _send_each(mailing, server, letters)


def _send_each(mailing: Mailing, server: MailConnection, letters: deque[tuple[Letter, Reader]]) -> int:
    sent = breaks = 0
    while letters:
        letter, reader = letters.popleft()
        if not _claim(letter):
            continue
        try:
            server.send(_message(mailing, reader))
        except NotSent as failure:
            breaks = breaks + 1 if failure.scope in (Scope.CLOSED, Scope.BROKEN) else 0
            if failure.scope is Scope.EVERYTHING or breaks == MOST_BREAKS:
                _stop(letter, [each for each, _ in letters], failure)
                break
            if failure.scope is Scope.CLOSED:
                _mark(letter, Letter.State.QUEUED)
                letters.appendleft((letter, reader))
            else:
                _mark_not_sent(letter, failure)
        else:
            _mark(letter, Letter.State.SENT)
            sent, breaks = sent + 1, 0
    return sent


def _message(mailing: Mailing, reader: Reader) -> EmailMessage:
    try:
        return mailing.message_for(reader)
    except BadAddress:
        raise NotSent("That is not an address that a letter can be sent to.", Scope.LETTER) from None


def _claim(letter: Letter) -> bool:
    """Whether this letter is ours to send. Of two who try at once, in any processes, one UPDATE finds the row."""
    with locked():
        return bool(_due().filter(pk=letter.pk).update(state=Letter.State.SENDING, when=timezone.now()))


def _stop(letter: Letter, rest: list[Letter], failure: NotSent) -> None:
    """Give the rest of a run the same fate. One that someone else is sending, or has sent, is left alone."""
    with locked():
        _mark_not_sent(letter, failure)
        fate = {"state": letter.state, "problem": letter.problem, "when": letter.when, "tries": letter.tries}
        _due().filter(pk__in=[each.pk for each in rest]).update(**fate)


def _mark_not_sent(letter: Letter, failure: NotSent) -> None:
    if failure.is_temporary and letter.tries < len(RETRY_MINUTES):
        wait = datetime.timedelta(minutes=RETRY_MINUTES[letter.tries])
        letter.tries += 1
        _mark(letter, Letter.State.QUEUED, str(failure), wait)
    else:
        _mark(letter, Letter.State.FAILED, str(failure))


def _mark(letter: Letter, state: str, problem: str = "", wait: datetime.timedelta = datetime.timedelta()) -> None:
    letter.state, letter.problem, letter.when = state, problem, timezone.now() + wait
    with locked():
        letter.save()
