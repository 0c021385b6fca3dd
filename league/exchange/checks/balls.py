"""Making a scorer's game into one of ours, once its balls and its total agree."""

from league.exchange.findings import About
from league.exchange.identify.lanes import LaneBowler, LaneTeam
from league.exchange.reading.fields import quoted
from league.exchange.records import GameRecord
from league.rules.entry.balls import bowl
from league.rules.entry.cells import from_balls
from league.rules.facts import GameFact, Kind
from scoring import Game, ScoringError

_PERFECT = 300

Readings = dict[str, tuple[str, GameFact]]  # by an answer's value: its label, and the game that it gives


def checked(side: LaneTeam, bowler: LaneBowler, number: int) -> GameFact | None:
    """None if it has not begun, or is in doubt."""
    game = _only_one(side, bowler, number)
    if game is None:
        return None
    if game.stands_for:
        return GameFact(game.stands_for)
    if not (game.balls or game.total):
        side.note(About.LEFT_OUT, f"game {number} of {quoted(bowler.name)} has no score yet.")
        return None
    if not game.balls:
        return _total_alone(side, bowler, game)
    try:
        played = bowl(game.balls, side.lineups.rules.scoring)
    except ScoringError as error:
        return _ask(side, bowler, game, f"its balls cannot be bowled ({error})", {})
    if not _agrees(played, game):
        doubt = f"its balls make {played.score()}, but the scorer’s total is {game.total}"
        return _ask(side, bowler, game, doubt, {"balls": (f"The balls: {played.score()}", from_balls(played))})
    if played.is_over and not played.score():
        return _ask(side, bowler, game, "no pin fell in it", {"balls": ("A game of 0", from_balls(played))})
    return from_balls(played)


def _only_one(side: LaneTeam, bowler: LaneBowler, number: int) -> GameRecord | None:
    """A game that was opened and never bowled gives way to one that was."""
    games = bowler.games[number]
    different = list({(game.total, game.balls): game for game in games if game.total or game.balls}.values())
    if len(different) < 2:
        return (different or games)[0]
    by_value = {str(index): game for index, game in enumerate(different, 1)}
    labels = {value: f"The {game.total}" for value, game in by_value.items()}
    text = f"The scorer has game {number} of {quoted(bowler.name)} more than once. Which counts?"
    return by_value.get(side.choose(f"twice:{bowler.label} game {number} {side.tonight}", text, labels) or "")


def _total_alone(side: LaneTeam, bowler: LaneBowler, game: GameRecord) -> GameFact | None:
    """Where the others have balls, a bare total is most likely a blind score, or just the handicap."""
    assert game.total
    if game.total > _PERFECT:
        return _ask(side, bowler, game, f"{game.total} is more than a game can score", {})
    if any(other.balls for other in side.games):
        if game.total == game.handicap:
            return None
        return _ask(side, bowler, game, f"it has a total of {game.total}, but no balls", {})
    if all(other.total == other.handicap for other in side.games if other.total and other.number == game.number):
        return _ask(side, bowler, game, f"its total of {game.total} is just its handicap, so it may not have begun", {})
    return GameFact(total=game.total)


def _agrees(played: Game, game: GameRecord) -> bool:
    """A scorer may add the handicap, and in an unfinished game may leave out the frames that await a bonus."""
    if game.total is None:
        return True
    least = max((total for total in played.running_totals() if total is not None), default=0)
    return any(least <= total <= played.score() for total in (game.total, game.total - game.handicap))


def _ask(side: LaneTeam, bowler: LaneBowler, game: GameRecord, doubt: str, readings: Readings) -> GameFact | None:
    """`readings` are the answers that only this doubt has, each with its label. One holds while the total does."""
    if game.total and 0 < game.total <= _PERFECT:
        readings = readings | {"total": (f"The total: {game.total}", GameFact(total=game.total))}
    if not game.balls or not game.total:
        readings = readings | {"absent": ("Absent", GameFact(Kind.ABSENT))}
    labels = {value: label for value, (label, _) in readings.items()}
    text = f"Game {game.number} of {quoted(bowler.name)}: {doubt}. What counts?"
    answer = side.choose(f"counts:{bowler.label} game {game.number} total {game.total} {side.tonight}", text, labels)
    return readings[answer][1] if answer else None
