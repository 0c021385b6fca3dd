"""Replaying an entry screen's keys, each exactly once."""

from typing import NamedTuple

from league.models import Change, Match, Sender, Sheet
from league.queries.access import Actor
from league.queries.lineups import Lineups, match_numbered
from league.queries.prepared import Prepared
from league.rules.cursor import Conflict, Screen, TeamSheet, Thrown, step
from league.rules.facts import GameFact
from league.rules.refusal import Refused
from league.services.changes import change, must_score
from league.services.editing import Edit, check_right

_senders = Prepared(lambda pk: Sender.objects.filter(pk=pk))


class Batch(NamedTuple):
    sender: str
    round: int  # how many refusals the screen has seen
    first: int  # the number of keys[0]; a sender's keys count up from 1
    keys: list[str]
    side: int  # active when keys[0] was typed
    seen: list[int]  # each side's version when the queue began


def send_keys(actor: Actor, match: Match, batch: Batch) -> tuple[Sender, Lineups]:
    """Apply the keys that are new, up to the first refusal. The sender says how far they got, and why."""
    if not actor.link_key:
        must_score(actor, match.league)
    with change(actor, match.league, "", kind=Change.Kind.ENTRY, match=match) as log:
        log.by_keys = True
        lineups = Lineups(match_numbered(match.pk))
        known = _senders(batch.sender)
        sender = known[0] if known else Sender(pk=batch.sender, match=match, last=batch.first - 1, round=batch.round)
        if sender.match_id != match.pk:
            raise Refused("Those keys were typed for another match.")
        done = sender.last + 1 - batch.first
        if batch.round == sender.round and done < len(batch.keys):
            _replay(actor, Edit(log, lineups), sender, batch, done)
            sender.save(force_insert=sender._state.adding)
    return sender, lineups


def _replay(actor: Actor, edit: Edit, sender: Sender, batch: Batch, done: int) -> None:
    lineups = edit.lineups
    sheets = {side: lineups.team_sheet(side) for side in lineups.sides}
    before = {side: (dict(sheet.games), sheet.cursor) for side, sheet in sheets.items()}
    for side, sheet in sheets.items():
        state, seen = lineups.sheets[side], batch.seen[side]
        sheet.stale = seen != state.version and not (
            state.writer == sender.pk and state.writer_since <= seen < state.version
        )
    side = sender.side if done > 0 else batch.side
    screen = Screen(
        sheets, side if side in sheets else min(sheets, default=side), [Thrown(*each) for each in sender.trail]
    )
    try:
        if done < 0:  # the database was restored to before keys that this screen has seen saved
            raise Refused("The server is missing some earlier keys from this screen. Check the sheet.")
        check_right(actor, lineups.match)
        for key in batch.keys[done:]:
            sender.last += 1  # an illegal key is spent too
            step(screen, key)
    except Refused as refusal:
        sender.last -= isinstance(refusal, Conflict)  # the clerk may still want this one
        sender.round, sender.refusal = sender.round + 1, str(refusal)
    sender.side, sender.trail = screen.side, list(screen.trail)
    echoes = []
    for side, sheet in sheets.items():
        games, cursor = before[side]
        if changed := [spot for spot, game in sheet.games.items() if game != games[spot]]:
            echoes.append(sheet.echo)
            lines = lineups.spots(side)
            for spot in changed:
                if sheet.games[spot] == GameFact():
                    edit.clear(lines[spot], spot.game)
                else:
                    edit.write(lines[spot], spot.game, sheet.games[spot])
        if changed or sheet.cursor != cursor:
            _save_sheet(lineups.sheets[side], sheet, sender)
            edit.log.touch(lineups.match)
    edit.say("; ".join(echoes))


def _save_sheet(state: Sheet, sheet: TeamSheet, sender: Sender) -> None:
    if state.writer != sender.pk:
        state.writer, state.writer_since = sender.pk, state.version
    state.version += 1
    state.cursor, state.echo = (state.cursor or {}) | {"up": sheet.cursor}, sheet.echo
    state.save()
