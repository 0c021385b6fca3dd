"""Making a scorer's game into one of ours, once its balls and its total agree."""

from league.exchange.identify.lanes import LaneBowler, LaneTeam, unmarked
from league.exchange.job import ImportJob
from league.exchange.reading.fields import quoted
from league.exchange.reading.findings import About
from league.exchange.reading.questions import Option, Question
from league.exchange.records import GameRecord
from league.rules.entry.balls import bowl
from league.rules.entry.cells import from_balls
from league.rules.facts import GameFact, Kind
from scoring import Game, ScoringError

_PERFECT = 300


def checked(job: ImportJob, side: LaneTeam, bowler: LaneBowler, number: int) -> GameFact | None:
    """None if it has not begun, or is in doubt."""
    game = _only_one(job, side, bowler, number)
    if game is None:
        return None
    away = game.away or unmarked(game.name).away
    if away:
        return GameFact(away)
    if not (game.balls or game.total):
        job.note(About.LEFT_OUT, f"{side.where}: game {number} of {quoted(bowler.name)} has no score yet.")
        return None
    if not game.balls:
        return _total_alone(job, side, bowler, game)
    try:
        played = bowl(game.balls, side.lineups.rules.scoring)
    except ScoringError as error:
        return _ask(job, side, bowler, game, f"its balls cannot be bowled ({error})", {})
    if not _agrees(played, game):
        doubt = f"its balls make {played.score()}, but the scorer’s total is {game.total}"
        return _ask(job, side, bowler, game, doubt, {"balls": (f"The balls: {played.score()}", from_balls(played))})
    if played.is_over and not played.score():
        return _ask(job, side, bowler, game, "no pin fell in it", {"balls": ("A game of 0", from_balls(played))})
    return from_balls(played)


def _only_one(job: ImportJob, side: LaneTeam, bowler: LaneBowler, number: int) -> GameRecord | None:
    """A game that was opened and never bowled gives way to one that was."""
    games = bowler.games[number]
    different = list({(game.total, game.balls): game for game in games if game.total or game.balls}.values())
    if len(different) < 2:
        return (different or games)[0]
    by_value = {str(index): game for index, game in enumerate(different, 1)}
    options = [Option(value, f"The {game.total}", remember=True) for value, game in by_value.items()]
    text = f"The scorer has game {number} of {quoted(bowler.name)} more than once. Which counts?"
    question = Question(f"twice:{bowler.label} game {number} {side.tonight}", text, options)
    return by_value.get(job.findings.ask_or_leave_out(question, side.where) or "")


def _total_alone(job: ImportJob, side: LaneTeam, bowler: LaneBowler, game: GameRecord) -> GameFact | None:
    """Where the others have balls, a bare total is most likely a blind score, or just the handicap."""
    assert game.total
    if game.total > _PERFECT:
        return _ask(job, side, bowler, game, f"{game.total} is more than a game can score", {})
    if not any(other.balls for other in side.games):
        return GameFact(total=game.total)
    if game.total == game.handicap:
        return None
    return _ask(job, side, bowler, game, f"it has a total of {game.total}, but no balls", {})


def _agrees(played: Game, game: GameRecord) -> bool:
    """A scorer may add the handicap, and in an unfinished game may leave out the frames that await a bonus."""
    if game.total is None:
        return True
    least = max((total for total in played.running_totals() if total is not None), default=0)
    return any(least <= total <= played.score() for total in (game.total, game.total - game.handicap))


def _ask(
    job: ImportJob,
    side: LaneTeam,
    bowler: LaneBowler,
    game: GameRecord,
    doubt: str,
    readings: dict[str, tuple[str, GameFact]],
) -> GameFact | None:
    """`readings` are the answers that only this doubt has, each with its label. One holds while the total does."""
    if game.total and 0 < game.total <= _PERFECT:
        readings = readings | {"total": (f"The total: {game.total}", GameFact(total=game.total))}
    if not game.balls or not game.total:
        readings = readings | {"absent": ("Absent", GameFact(Kind.ABSENT))}
    options = [Option(value, label, remember=True) for value, (label, _) in readings.items()]
    text = f"Game {game.number} of {quoted(bowler.name)}: {doubt}. What counts?"
    question = Question(f"counts:{bowler.label} game {game.number} total {game.total} {side.tonight}", text, options)
    answer = job.findings.ask_or_leave_out(question, side.where)
    return readings[answer][1] if answer else None
