"""Saving what is keyed in at an entry screen, each edit exactly once."""

from typing import NamedTuple

import scoring
from league.models import Change, Match, Sender, Sheet
from league.queries.access import Actor
from league.queries.desk.disputes import BallEdit, stored_disputes
from league.queries.desk.lineups import Lineups, match_numbered
from league.queries.desk.who_is_up import Cursor
from league.rules.entry.balls import bowl, play
from league.rules.facts import SIDES
from league.rules.refusal import Refused
from league.services.changes import Log, change, must_score
from league.services.desk.disputes import choose_version, merge_or_dispute
from league.services.desk.editing import Edit, check_right


class Batch(NamedTuple):
    """Edits from one page, in the order made."""

    sender: str  # one loading of the page
    screen: str  # the tab or phone, which outlasts a reload
    first: int  # the number of edits[0]; a sender counts from 1
    edits: list[BallEdit]

    @property
    def last(self) -> int:
        return self.first + len(self.edits) - 1


class Receipt(NamedTuple):
    last: int  # the sender's edits up to this number are dealt with
    versions: list[int]  # for each side that they were for, the version of its sheet that holds them


def save_balls(actor: Actor, match: Match, batch: Batch) -> Receipt:
    """Apply the edits that are new. One that the sheet contradicts becomes a dispute, and stops no other."""
    if not actor.link_key:
        must_score(actor, match.league)
    with change(actor, match.league, "", kind=Change.Kind.ENTRY, match=match) as log:
        log.by_keys = True
        new = _claim_new_edits(match, batch)
        sheets = _save_edits(log, actor, match, new, batch.screen)
    return Receipt(batch.last, [sheets[side].version if side in sheets else 0 for side in SIDES])


def settle_dispute(actor: Actor, match: Match, dispute_id: str, *, keep_sheet: bool) -> None:
    """Choose one version of a disputed game. If someone has already chosen, nothing happens."""
    with change(actor, match.league, "", kind=Change.Kind.CORRECTION, match=match) as log:
        lineups = Lineups(match_numbered(match.pk))
        check_right(actor, lineups.match)
        edit = Edit(log, lineups)
        for side in lineups.sides:
            for dispute in stored_disputes(lineups, side):
                if dispute.id == dispute_id:
                    choose_version(edit, dispute, keep_sheet)
                    _save_sheet(log, match, lineups.sheets[side])
        edit.finish()


def _claim_new_edits(match: Match, batch: Batch) -> list[BallEdit]:
    """Leave out what an earlier request brought, or a late resend would bring back a ball that was taken back."""
    up_to_date = Sender.objects.filter(pk=batch.sender, match_id=match.pk, last=batch.first - 1)
    if up_to_date.filter(reported__lt=batch.first).update(last=batch.last):
        return batch.edits
    sender, new = unheard_edits(match, batch)
    if new:
        sender.last = batch.last
        sender.save()
    return new


def unheard_edits(match: Match, batch: Batch) -> tuple[Sender, list[BallEdit]]:
    """The batch's sender, and those of its edits that have been neither saved nor reported."""
    sender, _ = Sender.objects.get_or_create(pk=batch.sender, defaults={"match": match})
    if sender.match_id != match.pk:
        raise Refused("Those balls were entered for another match.")
    heard = max(sender.last, sender.reported)
    return sender, [each for number, each in enumerate(batch.edits, batch.first) if number > heard]


def _save_edits(log: Log, actor: Actor, match: Match, new: list[BallEdit], screen: str) -> dict[int, Sheet]:
    """Put the edits on the match as it now is. Returns its sheets, by side."""
    lineups = Lineups(match_numbered(match.pk))
    edit, system = Edit(log, lineups), lineups.rules.scoring
    if new:
        check_right(actor, lineups.match)
    if any(each.side not in lineups.sides for each in new):
        raise Refused("Nobody is bowling on that lane.")
    for each in combined(new):
        before_and_after(each, system)
        if each.was != each.now:
            merge_or_dispute(edit, each, screen, actor.name)
    for each in new:
        _note_pass(lineups, each)
    for side, latest in {each.side: each for each in new}.items():
        _note_turn(lineups.sheets[side], latest, *before_and_after(latest, system))
        _save_sheet(log, lineups.match, lineups.sheets[side])
    if log.moves_results:
        edit.finish()
    return lineups.sheets


def before_and_after(new: BallEdit, system: str) -> tuple[scoring.Game, scoring.Game]:
    try:
        return bowl(new.was, system), bowl(new.now, system)
    except scoring.ScoringError as error:
        raise Refused(f"{error}.") from None


def combined(edits: list[BallEdit]) -> list[BallEdit]:
    """A run of edits to one game counts as one, so a ball that was taken back before it was sent is never stored."""
    runs: list[BallEdit] = []
    for each in edits:
        earlier = [run for run in runs if run.address == each.address]
        if earlier and earlier[-1].now == each.was:
            runs.remove(earlier[-1])
            runs.append(each._replace(was=earlier[-1].was))
        else:
            runs.append(each)
    return runs


def _note_turn(sheet: Sheet, latest: BallEdit, before: scoring.Game, after: scoring.Game) -> None:
    """Remember the frame that the screen was in, so that every screen marks the same bowler as up."""
    frame = min(before.frame_number, after.frame_number)
    sheet.cursor = Cursor.of(sheet)._replace(game=latest.spot.game, bowler=latest.bowler, frame=frame).to_json()


def _note_pass(lineups: Lineups, new: BallEdit) -> None:
    """A bowler is passed over until any screen chooses them. A pass is out of date if they have bowled since."""
    sheet, line = lineups.sheets[new.side], lineups.line_of(*new.address)
    cursor = Cursor.of(sheet).not_passing(new.bowler)
    if new.passes and line and len(play(line.game(new.spot.game).balls, lineups.rules.scoring).balls) <= len(new.now):
        cursor = cursor._replace(passed=(*cursor.passed, new.bowler))
    sheet.cursor = cursor.to_json()


def _save_sheet(log: Log, match: Match, sheet: Sheet) -> None:
    sheet.version += 1
    sheet.save()
    log.touch(match)
