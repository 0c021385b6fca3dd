"""Who is up next on a team's sheet.

An entry screen must know this without the network, so static/desk/entry-cursor.js follows the same rule.
"""

from dataclasses import dataclass
from typing import NamedTuple

from league.rules.entry.balls import play
from league.rules.facts import GameFact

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
    names: dict[Spot, str]
    from_game: int = 1  # unfinished games before this one come last
    latest: Turn | None = None  # the frame that an entry screen last wrote in or chose

    @property
    def cursor(self) -> Spot | None:
        """Whoever is part-way through the latest turn, or else whoever is furthest behind in the game."""
        unfinished = [spot for spot, game in self.games.items() if not game.settled]
        if not unfinished:
            return None
        from_game = self.from_game
        if self.latest:
            spot = Spot(self.latest.game, self.latest.place)
            if spot in unfinished and self._progress(spot).frame == self.latest.frame:
                return spot
            from_game = spot.game
        ahead = [spot for spot in unfinished if spot.game >= from_game] or unfinished
        return min((spot for spot in ahead if spot.game == ahead[0].game), key=self._progress)

    def _progress(self, spot: Spot) -> "_Progress":
        game = play(self.games[spot].balls, self.scoring)
        frame = game.frames[game.frame_number - 1]
        return _Progress(between_frames=not frame.balls, frame=frame.number)


class _Progress(NamedTuple):
    """Sorts a bowler who is part-way through a frame first, and then the one with the fewest frames."""

    between_frames: bool
    frame: int
