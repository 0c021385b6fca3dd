"""What surrounds every desk form: sent twice it acts once, and it changes no finished game without asking."""

import uuid
from collections.abc import Callable
from typing import TypeVar

from league.models import Change, Match
from league.queries.access import Actor
from league.queries.desk.lineups import Lineups, match_numbered
from league.queries.desk.settled import Scoreline, disturbances
from league.rules.refusal import NeedsConfirmation
from league.services.changes import change

T = TypeVar("T")


class ChangesFinishedGame(NeedsConfirmation):
    """A form would change the score or the points of a game that is over."""


def was_saved(form: uuid.UUID | None) -> bool:
    """A form's change is marked as a preview's is, with the name of its page."""
    return form is not None and Change.objects.filter(preview=form).exists()


def save_form(
    actor: Actor, match: Match, form: uuid.UUID | None, service: Callable[[bool], T], answered: str
) -> T | None:
    """Run `service(sure)` and return its result, unless that form has made its change already.

    The service's questions are asked along with any about a finished game, unless just those were `answered` yes.
    """

    def attempt(doubts: list[NeedsConfirmation]) -> T | None:
        with change(actor, match.league, "", kind=Change.Kind.ENTRY, match=match) as log:
            if was_saved(form):
                return None
            log.entry.preview = form
            before = Scoreline(Lineups(match_numbered(match.pk)))
            result = service(bool(doubts))
            after = Scoreline(Lineups(match_numbered(match.pk)))
            if figures := disturbances(before, after):
                heading = "This changes a game that is over."
                doubts = [*doubts, ChangesFinishedGame(heading, *figures, button="Change the finished game")]
            if doubts:
                question = type(doubts[0]).together(doubts)
                if str(question) != answered:
                    raise question
            return result

    try:
        return attempt([])
    except ChangesFinishedGame:
        raise
    except NeedsConfirmation as doubt:
        return attempt([doubt])
