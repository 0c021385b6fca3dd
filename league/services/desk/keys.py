"""Saving what is keyed in at an entry screen, each edit exactly once."""

from typing import NamedTuple

from django.db.models import F

import scoring
from league.models import Change, Game, Match, Sender, Sheet
from league.queries.access import Actor
from league.queries.desk.disputes import BallEdit, stored_disputes
from league.queries.desk.lineups import Line, Lineups, match_numbered, rules_of
from league.queries.desk.who_is_up import Cursor
from league.rules.entry.balls import bowl, difference, play
from league.rules.facts import SIDES, Kind
from league.rules.refusal import Refused
from league.services.changes import Log, change, must_score, snapshot
from league.services.desk.disputes import choose_version, merge_or_dispute
from league.services.desk.editing import Edit, check_right

# Built once: joining these tables takes longer than the database takes to answer.
_GAMES_IN_OPEN_MATCHES = (
    Game.objects.filter(kind=Kind.BOWLED, series__match__final=False)
    .alias(
        match_id=F("series__match"),
        link_key=F("series__match__link_key"),
        stamp=F("series__match__night__league__stamp"),
    )
    .select_related("series__entry")
    .only(
        *("number", "kind", "total", "frames_missed", "balls"),
        *("series__match", "series__side", "series__position", "series__guest", "series__entry__name"),
    )
)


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
        sheet = _save_mid_game(log, actor, match, new[0]) if len(new) == len(batch.edits) == 1 else None
        sheets = {sheet.side: sheet} if sheet else _save_any(log, actor, match, new, batch.screen)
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


def _save_any(log: Log, actor: Actor, match: Match, new: list[BallEdit], screen: str) -> dict[int, Sheet]:
    """The general case, which reads the whole match."""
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


def _save_mid_game(log: Log, actor: Actor, match: Match, new: BallEdit) -> Sheet | None:
    """Most balls neither start nor end a game, and find it as their screen saw it. They need only that game's row.

    For any other edit this does nothing, and returns None.
    """
    if match.night is None or not new.was or not new.now or new.was == new.now:
        return None
    before, after = before_and_after(new, rules_of(match.night).scoring)
    if before.is_over or after.is_over:
        return None
    game = _game_as_seen(match, new, before.to_notation())
    sheet = next(iter(Sheet.objects.filter(match_id=match.pk, side=new.side)), None)
    if game is None or sheet is None or sheet.disputes:
        return None
    check_right(actor, match)
    stored = snapshot(game)
    game.balls = after.to_notation()
    log.save(game, before=stored)
    sheet.echo = f"{game.series}: {difference(before, after)}"
    sheet.cursor = Cursor.of(sheet).not_passing(new.bowler).to_json()
    _note_turn(sheet, new, before, after)
    _save_sheet(log, match, sheet)
    return sheet


def _game_as_seen(match: Match, new: BallEdit, balls: str) -> Game | None:
    """That bowler's game, if it has just those balls and `match`, which was read outside the lock, still holds."""
    assert match.league
    games = _GAMES_IN_OPEN_MATCHES.filter(
        number=new.spot.game, balls=balls, match_id=match.pk, link_key=match.link_key, stamp=match.league.stamp
    )
    for game in games:
        if game.series.side == new.side and Line(game.series).key == new.bowler:
            return game
    return None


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
