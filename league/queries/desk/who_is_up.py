"""Who is up. It is kept with the sheet, so the desk, the phones and the overhead screen agree."""

from typing import Any, NamedTuple, Self

from league.models import Sheet
from league.queries.desk.disputes import open_disputes, takes_balls
from league.queries.desk.lineups import Lineups
from league.rules.entry.balls import bowl, play
from league.rules.entry.cells import from_balls
from league.rules.entry.cursor import Spot, TeamSheet, Turn
from league.rules.facts import GameFact
from scoring import Game


class Cursor(NamedTuple):
    """What a sheet remembers of its turns. Bowlers are named by `Line.key`."""

    game: int = 1  # the turn that an entry screen last wrote in or chose
    bowler: str = ""
    frame: int = 0
    passed: tuple[str, ...] = ()  # those who are passed over until they are chosen
    alone: int | None = None  # the place of a bowler who pre-bowls without the team

    @classmethod
    def of(cls, sheet: Sheet) -> Self:
        stored = sheet.cursor or {}
        game, bowler, frame = stored.get("game", 1), stored.get("bowler", ""), stored.get("frame", 0)
        return cls(game, bowler, frame, tuple(stored.get("passed", ())), stored.get("alone"))

    def to_json(self) -> dict[str, Any]:
        return self._asdict() | {"passed": list(self.passed)}

    def not_passing(self, bowler: str) -> Self:
        return self._replace(passed=tuple(each for each in self.passed if each != bowler))


def team_sheet(lineups: Lineups, side: int) -> TeamSheet:
    """What decides who is up. While one bowler pre-bowls alone, it holds only that bowler's games."""
    cursor = Cursor.of(lineups.sheets[side])
    spots = lineups.in_bowling_order(side)
    if lineups.visiting and cursor.alone:
        spots = {spot: line for spot, line in spots.items() if spot.place == cursor.alone}
    games = {spot: line.game(spot.game) for spot, line in spots.items()}
    _follow_disputes(lineups, side, games)
    latest = Turn(cursor.game, 0, cursor.frame)
    for spot, line in spots.items():
        if (spot.game, line.key) == (cursor.game, cursor.bowler) and not games[spot].settled:
            latest = latest._replace(place=spot.place)
    passed = [spot for spot, line in spots.items() if line.key in cursor.passed]
    return TeamSheet(lineups.rules.scoring, games, latest, passed)


def _follow_disputes(lineups: Lineups, side: int, games: dict[Spot, GameFact]) -> None:
    """A game with two versions has got as far as the longer, or its bowler would be up again for frames bowled."""
    scoring = lineups.rules.scoring
    for versions in open_disputes(lineups, side):
        entered = bowl(versions.dispute.edit.now, scoring)
        for spot, line in lineups.spots(side).items():
            is_disputed = line is versions.line and spot.game == versions.dispute.edit.spot.game
            if not is_disputed or spot not in games or not takes_balls(games[spot], scoring):
                continue
            if _how_far(entered) > _how_far(play(games[spot].balls, scoring)):
                games[spot] = from_balls(entered)


def _how_far(game: Game) -> tuple[bool, int, int]:
    return game.is_over, game.frame_number, len(game.frames[game.frame_number - 1].balls)
