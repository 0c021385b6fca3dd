"""Balls that reached the server only after their match was made final. They wait on its sheet as disputes."""

from collections.abc import Iterator
from typing import NamedTuple

from django.db.models import Q

from league.models import League, Match, Sheet
from league.queries.desk.disputes import Dispute, Versions, game_name, open_disputes
from league.queries.desk.late_totals import late_totals, line_for
from league.queries.desk.lineups import Line, Lineups, matches
from league.rules.entry.balls import bowl, play
from league.rules.facts import AWAY


class LateBalls(NamedTuple):
    """One game's."""

    dispute: Dispute
    game: str  # such as "Ann, game 2"
    entered: str  # the frames that did not get in
    on_sheet: str  # what the final sheet has


class CameLate(NamedTuple):
    """One game's late balls or late total, in words."""

    id: str
    who: str
    game: str  # such as "Ann, game 2"
    entered: str  # what did not get in
    on_sheet: str  # what the final sheet has


def what_came_late(lineups: Lineups) -> list[CameLate]:
    """Everything that the secretary has yet to put in or dismiss."""
    found = []
    for balls in late_balls(lineups):
        found.append(CameLate(balls.dispute.id, balls.dispute.who, balls.game, balls.entered, balls.on_sheet))
    for total in late_totals(lineups):
        line = line_for(lineups, total)
        on_sheet = _on_sheet(lineups, line, total.game) if line else f"{total.bowler} is not in that game"
        game = f"{total.bowler}, game {total.game}"
        found.append(CameLate(total.id, total.who, game, total.text or "no score", on_sheet))
    return found


def late_balls(lineups: Lineups) -> list[LateBalls]:
    """Those that the sheet does not have in some other way."""
    found = []
    for side in lineups.sides:
        for versions in open_disputes(lineups, side):
            if versions.dispute.late and not _has_their_total(lineups, versions):
                entered = _frames_entered(lineups, versions)
                on_sheet = _on_sheet(lineups, versions.line, versions.dispute.edit.spot.game)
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


def _on_sheet(lineups: Lineups, line: Line | None, number: int) -> str:
    if line is None:
        return "a vacant place"
    game = line.game(number)
    if game.kind in AWAY:
        return game.kind.value
    if game.balls and not play(game.balls, lineups.rules.scoring).is_over:
        return f"stopped at {game.total}"
    return "no score" if game.total is None else f"a game of {game.total}"


def matches_with_late_balls(league: League) -> Iterator[Match]:
    """The final matches in which the secretary has yet to choose."""
    holds_some = Q(disputes__0__isnull=False) | Q(late_totals__0__isnull=False)
    sheets = Sheet.objects.filter(holds_some, match__night__league=league, match__final=True)
    for match in matches().filter(pk__in=sheets.values("match")).order_by("night__week", "lane"):
        if what_came_late(Lineups(match)):
            yield match
