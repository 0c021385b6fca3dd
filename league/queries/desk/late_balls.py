"""Balls that reached the server only after their match was made final. They wait on its sheet as disputes."""

from collections.abc import Iterator
from typing import NamedTuple

from league.models import League, Match, Sheet
from league.queries.desk.disputes import Dispute, Versions, game_name, open_disputes
from league.queries.desk.lineups import Lineups, matches
from league.rules.entry.balls import bowl, play
from league.rules.facts import AWAY


class LateBalls(NamedTuple):
    """One game's."""

    dispute: Dispute
    game: str  # such as "Ann, game 2"
    entered: str  # the frames that did not get in
    on_sheet: str  # what the final sheet has


def late_balls(lineups: Lineups) -> list[LateBalls]:
    """Those that the sheet does not have in some other way."""
    found = []
    for side in lineups.sides:
        for versions in open_disputes(lineups, side):
            if versions.dispute.late and not _has_their_total(lineups, versions):
                entered, on_sheet = _frames_entered(lineups, versions), _on_sheet(lineups, versions)
                found.append(LateBalls(versions.dispute, game_name(lineups, versions), entered, on_sheet))
    return found


def _has_their_total(lineups: Lineups, versions: Versions) -> bool:
    """Whether the desk typed the game in as the very total that these balls make."""
    edit = versions.dispute.edit
    entered = bowl(edit.now, lineups.rules.scoring)
    if versions.line is None or not entered.is_over:
        return False
    stored = versions.line.game(edit.spot.game)
    return stored.counts and not stored.balls and stored.total == entered.score()


def _frames_entered(lineups: Lineups, versions: Versions) -> str:
    edit, scoring = versions.dispute.edit, lineups.rules.scoring
    frames = []
    for before, after in zip(bowl(edit.was, scoring).frames, bowl(edit.now, scoring).frames, strict=True):
        if before.marks != after.marks:
            frames.append(f"{''.join(after.marks) or 'a ball taken back'} in frame {after.number}")
    return ", ".join(frames) or "a split mark"


def _on_sheet(lineups: Lineups, versions: Versions) -> str:
    if versions.line is None:
        return "a vacant place"
    game = versions.line.game(versions.dispute.edit.spot.game)
    if game.kind in AWAY:
        return game.kind.value
    if game.balls and not play(game.balls, lineups.rules.scoring).is_over:
        return f"stopped at {game.total}"
    return "no score" if game.total is None else f"a game of {game.total}"


def matches_with_late_balls(league: League) -> Iterator[Match]:
    """The final matches in which the secretary has yet to choose."""
    sheets = Sheet.objects.filter(match__night__league=league, match__final=True, disputes__0__isnull=False)
    for match in matches().filter(pk__in=sheets.values("match")).order_by("night__week", "lane"):
        if late_balls(Lineups(match)):
            yield match
