"""Putting one entry screen's edit on a sheet that another may have written on, and choosing between their versions."""

import secrets

from league.queries.desk.disputes import BallEdit, Dispute, merged, missed_balls, stored_disputes, versions_of
from league.queries.desk.lineups import Line, Lineups
from league.rules.entry.balls import Balls, begins_with, bowl, difference, play
from league.rules.entry.cells import from_balls
from league.rules.facts import GameFact, Kind
from league.rules.refusal import Refused
from league.services.desk.editing import Edit

MAX_DISPUTES = 200  # on one team's sheet


def merge_or_dispute(edit: Edit, new: BallEdit, screen: str, who: str) -> None:
    """The caller saves the side's Sheet."""
    lineups = edit.lineups
    disputes = stored_disputes(lineups, new.side)
    continued = _dispute_continued(lineups, disputes, new, screen)
    if continued:
        disputes.remove(continued)
        new = new._replace(was=continued.edit.was)
    if new.was != new.now and not _merge_in(edit, new):
        disputes.append(Dispute(continued.id if continued else secrets.token_hex(4), new, screen, who))
    if len(disputes) > MAX_DISPUTES:
        raise Refused("Too many games are in dispute. Choose between their versions first.")
    # This edit may have mended the slip that another screen's version was waiting on.
    for dispute in list(disputes):
        if dispute.edit.address == new.address and _merge_in(edit, dispute.edit):
            disputes.remove(dispute)
    lineups.sheets[new.side].disputes = [each.to_json() for each in disputes]


def choose_version(edit: Edit, dispute: Dispute, keep_sheet: bool) -> None:
    """The caller saves the side's Sheet."""
    lineups, number = edit.lineups, dispute.edit.spot.game
    versions, sheet = versions_of(lineups, dispute), lineups.sheets[dispute.edit.side]
    if versions.line is None:
        if not keep_sheet:
            raise Refused("Nobody holds that place now. Put a bowler in it first.")
    elif not keep_sheet:
        edit.say(f"{versions.line.name}, game {number}: chose the balls entered by {dispute.who}")
        _write(edit, versions.line, number, versions.entered)
    elif versions.on_sheet != play(versions.line.game(number).balls, lineups.rules.scoring).balls:
        edit.say(f"{versions.line.name}, game {number}: added the later frames entered by {dispute.who}")
        _write(edit, versions.line, number, versions.on_sheet)
    sheet.disputes = [each for each in sheet.disputes if each["id"] != dispute.id]


def _dispute_continued(lineups: Lineups, disputes: list[Dispute], new: BallEdit, screen: str) -> Dispute | None:
    """A screen carries on with its own version of a disputed game, and so does a tab that took over its balls."""
    for dispute in disputes:
        follows = dispute.edit.address == new.address and dispute.edit.now == new.was
        if follows and (dispute.screen == screen or merged(lineups, new) is None):
            return dispute
    return None


def _merge_in(edit: Edit, new: BallEdit) -> bool:
    """False if the sheet contradicts it."""
    balls = merged(edit.lineups, new)
    line = edit.lineups.line_of(*new.address)
    if balls is None or line is None:
        return False
    _write(edit, line, new.spot.game, balls)
    return True


def _write(edit: Edit, line: Line, number: int, balls: Balls) -> None:
    scoring, old = edit.lineups.rules.scoring, line.game(number)
    game, missed = bowl(balls, scoring), missed_balls(old, scoring)
    still_late = bool(missed) and begins_with(balls, missed)
    keeps_its_kind = still_late or old.kind is Kind.SHARED
    new = from_balls(game, old.kind, old.frames_missed) if keeps_its_kind else from_balls(game)
    if new == old:
        return
    if new == GameFact():
        edit.clear(line, number)
    else:
        edit.write(line, number, new)
    edit.lineups.sheets[
        line.series.side
    ].echo = f"{line.bowler_in(number)}: {difference(play(old.balls, scoring), game)}"
