"""Each team's games as they will stand, for the clerk to check against the lanes."""

from typing import NamedTuple

from league.exchange.identify.lanes import LaneTeam
from league.queries.desk.lineups import Line
from league.rules.facts import GameFact
from league.rules.match.in_play import progress


class GamePreview(NamedTuple):
    text: str
    note: str  # how far an unfinished game has got
    is_written: bool


class BowlerPreview(NamedTuple):
    name: str
    typed: str  # the name on the lane, if it is another
    cells: list[GamePreview]


class TeamPreview(NamedTuple):
    lane: int
    name: str
    games: list[int]
    bowlers: list[BowlerPreview]


def preview_of(side: LaneTeam, written: set[tuple[Line, int]], typed: dict[Line, str]) -> TeamPreview:
    """`written` has the games that the import changes, and `typed` the lane's name for each bowler."""
    rules = side.lineups.rules
    spots = side.lineups.spots(side.index)
    bowlers = []
    for line in dict.fromkeys(spots[spot] for spot in sorted(spots, key=lambda spot: (spot.place, spot.game))):
        cells = [GamePreview(*_words(line.game(n), rules.scoring), (line, n) in written) for n in rules.game_numbers]
        lane_name = typed.get(line, "")
        bowlers.append(BowlerPreview(line.name, "" if lane_name == line.name else lane_name, cells))
    return TeamPreview(side.pair_on(side.day) + side.index, side.name, list(rules.game_numbers), bowlers)


def _words(game: GameFact, scoring: str) -> tuple[str, str]:
    if game.total is not None:
        return str(game.total), ""
    if game.settled:
        return game.kind.value, ""
    if not game.balls:
        return "", ""
    so_far = progress(game.balls, scoring)
    return str(so_far.score), f"frame {so_far.frame}"
