"""What an entry screen is told about a match, so that it can take balls without asking again."""

from typing import Any, NamedTuple

from league.models import Sender
from league.queries.desk.dating import question_for
from league.queries.desk.disputes import Versions, game_name, last_written_by, missed_balls, open_disputes, takes_balls
from league.queries.desk.lineups import Line, Lineups
from league.queries.desk.who_is_up import Cursor, team_sheet
from league.rules.entry.balls import Balls, ball_names, bowl, play
from league.rules.entry.cursor import Spot
from league.rules.facts import AWAY, GameFact


def sheet_data(lineups: Lineups) -> dict[str, Any]:
    """Plain values for static/desk/entry.js."""
    return {
        "scoring": lineups.rules.scoring,
        "final": lineups.match.final,
        "question": str(question_for(lineups) or ""),
        "teams": [_team_data(lineups, side) for side in lineups.sides],
    }


def _team_data(lineups: Lineups, side: int) -> dict[str, Any]:
    stored, sheet, team = lineups.sheets[side], team_sheet(lineups, side), lineups.match.teams[side]
    cursor = Cursor.of(stored)
    return {
        "side": side,
        "id": team.pk if team else None,
        "name": lineups.team_name(side),
        "version": stored.version,
        "echo": stored.echo,
        "latest": {"game": cursor.game, "bowler": cursor.bowler, "frame": cursor.frame},
        "passed": list(cursor.passed),
        "games": [
            _game_data(lineups, spot, line, sheet.games.get(spot))
            for spot, line in lineups.in_bowling_order(side).items()
        ],
        "disputes": [each.dispute.to_json() for each in open_disputes(lineups, side)],
    }


def _game_data(lineups: Lineups, spot: Spot, line: Line, followed: GameFact | None) -> dict[str, Any]:
    """`followed` is the game as it decides who is up. It is None for a bowler who is not bowling today."""
    fact, scoring = line.game(spot.game), lineups.rules.scoring
    bowls_elsewhere = fact.kind in AWAY and lineups.line_of(line.series.side, spot.game, line.key) is not line
    game = play(fact.balls, scoring)
    return {
        "game": spot.game,
        "place": spot.place,
        "bowler": f"v{spot.place}" if bowls_elsewhere else line.key,
        "name": line.bowler_in(spot.game),
        "balls": ball_names(game.balls),
        "totals": [total for total in game.running_totals() if total is not None],
        "missed": len(missed_balls(fact, scoring)) // 2,
        "takesBalls": followed is not None and takes_balls(fact, scoring),
        "longerVersion": ball_names(play(followed.balls, scoring).balls) if followed and followed != fact else None,
    }


class ShownFrame(NamedTuple):
    marks: str
    differs: bool  # from the same frame of the other version


class ShownVersion(NamedTuple):
    who: str
    frames: list[ShownFrame]
    note: str  # what stands in place of frames


class ShownDispute(NamedTuple):
    id: str
    title: str
    on_sheet: ShownVersion
    entered: ShownVersion


def shown_disputes(lineups: Lineups) -> list[ShownDispute]:
    return [_shown(lineups, each) for side in lineups.sides for each in open_disputes(lineups, side)]


def _shown(lineups: Lineups, versions: Versions) -> ShownDispute:
    dispute, line, scoring = versions.dispute, versions.line, lineups.rules.scoring
    number = dispute.edit.spot.game
    title = game_name(lineups, versions)
    if line is None or line.key != dispute.edit.bowler:
        title += ": these balls were entered for a bowler who no longer has that place"
    first_by, second_by = last_written_by(lineups, line, number), dispute.who
    if first_by == second_by:
        first_by, second_by = f"{first_by} (first screen)", f"{second_by} (second screen)"
    on_sheet = ShownVersion(
        first_by,
        _frames(versions.on_sheet, versions.entered, scoring),
        _without_balls(line.game(number) if line else GameFact()),
    )
    entered = ShownVersion(second_by, _frames(versions.entered, versions.on_sheet, scoring), "No balls")
    return ShownDispute(dispute.id, title, on_sheet, entered)


def _frames(balls: Balls, other: Balls, scoring: str) -> list[ShownFrame]:
    pairs = zip(bowl(balls, scoring).frames, bowl(other, scoring).frames, strict=True)
    return [ShownFrame("".join(own.marks), own.marks != theirs.marks) for own, theirs in pairs if own.balls]


def _without_balls(game: GameFact) -> str:
    if game.kind in AWAY:
        return game.kind.capitalize()
    return "No balls" if game.total is None else f"A total of {game.total}"


def sender_of(match_id: int, sender: str) -> Sender | None:
    """How far that page's edits have been saved, if any have."""
    return Sender.objects.filter(pk=sender, match=match_id).first()
