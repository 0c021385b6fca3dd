"""Hearing of balls and totals that an entry screen could not send before its match was made final.

A phone's code has ended by then, so each entry screen is given a signed proof that it scored the match.
"""

import datetime
from typing import Any

from django.core import signing
from django.http import HttpRequest

from league.forms.desk.entry import batch_of, spot_of
from league.models import Match
from league.queries.access import Actor
from league.rules.refusal import Refused
from league.services.desk.late_balls import report_late_balls, report_late_total

_SALT = "league.late-balls"
_PROOF_LASTS = datetime.timedelta(days=60)


def proof_for(actor: Actor, match: Match) -> str:
    return signing.dumps([match.pk, actor.name], salt=_SALT)


def report(request: HttpRequest, match: Match | None) -> dict[str, Any]:
    """What to add to the refusal of a request's balls or cell. It is empty if they were not passed on to the desk."""
    if match is None or match.league is None or not match.final:
        return {}
    try:
        match_id, who = signing.loads(request.POST.get("proof", ""), salt=_SALT, max_age=_PROOF_LASTS)
        if match_id != match.pk:
            return {}
        if "at" in request.POST:
            side, spot = spot_of(request.POST["at"])
            bowler, text = request.POST.get("bowler", ""), request.POST.get("text", "")
            report_late_total(Actor(who), match, side, spot, bowler, text)
            return {"reported": True}
        return report_late_balls(Actor(who), match, batch_of(request.POST))._asdict()
    except (signing.BadSignature, Refused):
        return {}  # the screen keeps them, and shows them
