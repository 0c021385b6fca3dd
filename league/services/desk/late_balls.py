"""Balls and totals that come after their match was made final. They change nothing until the secretary puts them in."""

import secrets
from collections.abc import Collection
from typing import NamedTuple

from league.models import Change, Match
from league.queries.access import Actor
from league.queries.desk.disputes import BallEdit, Dispute, stored_disputes
from league.queries.desk.late_balls import late_balls
from league.queries.desk.late_totals import LateTotal, is_on_sheet, late_totals, line_for, stored_totals
from league.queries.desk.lineups import Lineups, match_numbered
from league.rules.entry.cells import read_cell
from league.rules.entry.cursor import Spot
from league.rules.refusal import Refused
from league.services.changes import change
from league.services.desk.disputes import MAX_DISPUTES, choose_version
from league.services.desk.editing import Edit, editing
from league.services.desk.keys import Batch, before_and_after, combined, unheard_edits
from league.services.desk.scores import write_typed

LONGEST_NAME = 200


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


def report_late_total(actor: Actor, match: Match, side: int, spot: Spot, bowler: str, text: str) -> None:
    """Keep a cell beside the sheet, in place of any earlier one of that sender's for the same game."""
    with change(actor, match.league, "", kind=Change.Kind.ENTRY, match=match) as log:
        lineups = Lineups(match_numbered(match.pk))
        if not lineups.match.final:
            raise Refused("This match has been opened again.")
        if side not in lineups.sides or spot not in lineups.spots(side) or not 0 < len(bowler) <= LONGEST_NAME:
            raise Refused("That cell is not in this match.")
        read_cell(text, lineups.rules.scoring)  # refuses what is no score
        new = LateTotal(secrets.token_hex(4), side, spot.game, spot.place, bowler, text.strip(), actor.name)
        totals = [each for each in stored_totals(lineups, side) if (each.spot, each.who) != (spot, new.who)]
        if not is_on_sheet(lineups, new):
            totals.append(new)
        if len(totals) > MAX_DISPUTES:
            raise Refused("Too many scores are waiting for the secretary.")
        sheet = lineups.sheets[side]
        sheet.late_totals = [each._asdict() for each in totals]
        sheet.version += 1
        sheet.save()
        log.touch(match)


def settle_late_balls(
    actor: Actor, match: Match, put_in: Collection[str], dismissed: Collection[str], why: str
) -> None:
    """Each game is named by the id of its dispute or late total."""
    with editing(actor, match, why, sure=True) as edit:
        edit.say("Put in scores that came after the match was final")
        for each in late_balls(edit.lineups):
            dispute = each.dispute
            if dispute.id in put_in or dispute.id in dismissed:
                choose_version(edit, dispute, keep_sheet=dispute.id in dismissed)
                edit.lineups.sheets[dispute.edit.side].save(update_fields=["disputes"])
        for total in late_totals(edit.lineups):
            if total.id in put_in or total.id in dismissed:
                _settle_total(edit, total, keep_sheet=total.id in dismissed)


def _settle_total(edit: Edit, total: LateTotal, keep_sheet: bool) -> None:
    if not keep_sheet:
        line = line_for(edit.lineups, total)
        if line is None:
            raise Refused(f"{total.bowler} is not in game {total.game}. Put them in the lineup first.")
        write_typed(edit, line, total.game, total.text)
    sheet = edit.lineups.sheets[total.side]
    sheet.late_totals = [each for each in sheet.late_totals if each["id"] != total.id]
    sheet.save(update_fields=["late_totals"])
