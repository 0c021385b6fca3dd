"""How far a team has got in a match. Every desk form takes its defaults from here."""

from league.queries.desk.lineups import FIRST_PACER, Lineups
from league.rules.entry.cursor import LAST_FRAME
from league.rules.facts import GameFact, Kind
from league.rules.match.in_play import progress
from scoring import Game


def _games(lineups: Lineups, side: int, number: int) -> dict[int, GameFact]:
    """That game of each position."""
    games = {}
    for spot, line in lineups.spots(side).items():
        if spot.game == number and spot.place < FIRST_PACER:
            games[spot.place] = line.game(number)
    return games


def is_finished(lineups: Lineups, side: int, number: int) -> bool:
    """Whether a team's game is over. One in which nobody of the team bowls is over when the other team's is."""
    own = _games(lineups, side, number).values()
    if not all(game.settled for game in own) or all(game.kind is Kind.VACANT for game in own):
        return False
    if any(game.has_score for game in own):
        return True
    if len(lineups.sides) == 1:
        return False
    theirs = _games(lineups, 1 - side, number).values()
    return all(game.settled for game in theirs) and any(game.has_score for game in theirs)


def game_reached(lineups: Lineups, side: int) -> int | None:
    """The first game that the team has not finished, or a later one that is being bowled. None once all are over."""
    unfinished = [number for number in lineups.rules.game_numbers if not is_finished(lineups, side, number)]
    for number in reversed(unfinished):
        if any(game.balls and not game.settled for game in _games(lineups, side, number).values()):
            return number
    return min(unfinished, default=None)


def frame_reached(lineups: Lineups, side: int, number: int, place: int) -> int:
    """The frame that the rest of the team is in: that of whoever has begun the game and is furthest behind."""
    frames = []
    for other, game in _games(lineups, side, number).items():
        if other == place or not game.balls:
            continue
        if not game.settled:
            frames.append(progress(game.balls, lineups.rules.scoring).frame)
        elif game.counts:
            frames.append(LAST_FRAME)
    return min(frames, default=1)


def has_begun_game(game: GameFact, scoring: str) -> bool:
    """Whether its bowler has a total or has thrown a ball. The frames that a late bowler missed are not thrown."""
    balls = Game.from_notation(game.balls or "|", scoring).balls
    return game.total is not None or len(balls) > 2 * game.frames_missed
