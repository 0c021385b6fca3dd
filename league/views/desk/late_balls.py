"""Hearing of balls that an entry screen could not send before its match was made final.

A phone's code has ended by then, so each entry screen is given a signed proof that it scored the match.
"""

import datetime
from typing import Any

from django.core import signing
from django.http import HttpRequest

from league.forms.desk.entry import batch_of
from league.models import Match
from league.queries.access import Actor
from league.rules.refusal import Refused
from league.services.desk.late_balls import report_late_balls

_SALT = "league.late-balls"
_PROOF_LASTS = datetime.timedelta(days=60)


def proof_for(actor: Actor, match: Match) -> str:
    return signing.dumps([match.pk, actor.name], salt=_SALT)


def report(request: HttpRequest, match: Match | None) -> dict[str, Any]:
    """What to add to the refusal of a request's balls. It is empty if they were not passed on to the desk."""
    if match is None or match.league is None or not match.final:
        return {}
    try:
        match_id, who = signing.loads(request.POST.get("proof", ""), salt=_SALT, max_age=_PROOF_LASTS)
        if match_id != match.pk:
            return {}
        return report_late_balls(Actor(who), match, batch_of(request.POST))._asdict()
    except (signing.BadSignature, Refused):
        return {}  # the screen keeps them, and shows them
