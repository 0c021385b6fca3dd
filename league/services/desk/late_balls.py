"""Balls that come after their match was made final. They change nothing until the secretary puts them in."""

import secrets
from collections.abc import Collection
from typing import NamedTuple

from league.models import Change, Match
from league.queries.access import Actor
from league.queries.desk.disputes import BallEdit, Dispute, stored_disputes
from league.queries.desk.late_balls import late_balls
from league.queries.desk.lineups import Lineups, match_numbered
from league.rules.refusal import Refused
from league.services.changes import change
from league.services.desk.disputes import MAX_DISPUTES, choose_version
from league.services.desk.editing import editing
from league.services.desk.keys import Batch, before_and_after, combined, unheard_edits


class Report(NamedTuple):
    """What an entry screen is told of the balls that it sent too late."""

    reported: int  # its edits up to this number are with the desk
    missing: list[tuple[int, int, str]]  # the side, game and bowler of those that the sheet does not have


def report_late_balls(actor: Actor, match: Match, batch: Batch) -> Report:
    """Keep the new edits beside the sheet. The caller has made sure that they come from one of its entry screens."""
    with change(actor, match.league, "", kind=Change.Kind.ENTRY, match=match) as log:
        lineups = Lineups(match_numbered(match.pk))
        if not lineups.match.final:
            raise Refused("This match has been opened again.")
        sender, new = unheard_edits(match, batch)
        for each in combined(new):
            before_and_after(each, lineups.rules.scoring)  # refuses balls that cannot be bowled
            if each.side in lineups.sides and each.was != each.now:
                _keep(lineups, each, batch.screen, actor.name)
        if new:
            sender.reported = batch.last
            sender.save()
            log.touch(match)
        missing = [each.dispute.edit.address for each in late_balls(lineups) if each.dispute.screen == batch.screen]
    return Report(sender.reported, missing)


def _keep(lineups: Lineups, new: BallEdit, screen: str, who: str) -> None:
    disputes = stored_disputes(lineups, new.side)
    for earlier in list(disputes):
        if earlier.screen == screen and earlier.edit.address == new.address and earlier.edit.now == new.was:
            disputes.remove(earlier)
            new = new._replace(was=earlier.edit.was)
    if len(disputes) >= MAX_DISPUTES:
        raise Refused("Too many balls are waiting for the secretary.")
    disputes.append(Dispute(secrets.token_hex(4), new, screen, who, late=True))
    sheet = lineups.sheets[new.side]
    sheet.disputes = [each.to_json() for each in disputes]
    sheet.version += 1
    sheet.save()


def settle_late_balls(
    actor: Actor, match: Match, put_in: Collection[str], dismissed: Collection[str], why: str
) -> None:
    """Each game is named by its dispute's id."""
    with editing(actor, match, why) as edit:
        edit.say("Put in balls that came after the match was final")
        for each in late_balls(edit.lineups):
            dispute = each.dispute
            if dispute.id in put_in or dispute.id in dismissed:
                choose_version(edit, dispute, keep_sheet=dispute.id in dismissed)
                edit.lineups.sheets[dispute.edit.side].save(update_fields=["disputes"])
