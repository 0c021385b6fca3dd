"""Who is up next on a team's sheet.

An entry screen must know this without the network, so static/desk/entry-cursor.js follows the same rule.
"""

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from league.rules.entry.balls import play
from league.rules.facts import GameFact

LAST_FRAME = 10
SPOT_PATTERN = r"[01]\.[0-9]{1,2}\.[0-9]{1,2}"  # side, game and place


class Spot(NamedTuple):
    """One bowler's game on a sheet. A place is a position; pacers come after every position."""

    game: int
    place: int

    def __str__(self) -> str:
        return f"{self.game}.{self.place}"


class Turn(NamedTuple):
    """One frame of one bowler's game."""

    game: int
    place: int
    frame: int


@dataclass
class TeamSheet:
    """One team's games in a match."""

    scoring: str
    games: dict[Spot, GameFact]  # in bowling order, game by game
    latest: Turn | None = None  # the frame that an entry screen last wrote in or chose
    passed: Collection[Spot] = ()  # the games of those who are not offered while anyone else has a ball to throw

    @property
    def cursor(self) -> Spot | None:
        """Whoever is part-way through the latest turn, or else whoever is furthest behind in the game."""
        unfinished = [spot for spot, game in self.games.items() if not game.settled]
        if not unfinished:
            return None
        present = [spot for spot in unfinished if spot not in self.passed] or unfinished
        if self.latest:
            spot = Spot(self.latest.game, self.latest.place)
            if spot in present and self._progress(spot).frame == self.latest.frame:
                return spot
        from_game = self._game_under_way(present)
        ahead = [spot for spot in present if spot.game >= from_game] or present
        return min((spot for spot in ahead if spot.game == ahead[0].game), key=self._progress)

    def _game_under_way(self, unfinished: list[Spot]) -> int:
        """That of the latest turn, unless a lead-off has only begun it while the others bowl their tenth frames."""
        if self.latest is None:
            return 1
        behind = [spot for spot in unfinished if spot.game == self.latest.game - 1]
        is_finishing = all(self._progress(spot).frame == LAST_FRAME for spot in behind)
        if behind and is_finishing and self.latest.frame == 1:
            return self.latest.game - 1
        return self.latest.game

    def _progress(self, spot: Spot) -> "_Progress":
        game = play(self.games[spot].balls, self.scoring)
        frame = game.frames[game.frame_number - 1]
        return _Progress(between_frames=not frame.balls, frame=frame.number)


class _Progress(NamedTuple):
    """Sorts a bowler who is part-way through a frame first, and then the one with the fewest frames."""

    between_frames: bool
    frame: int
