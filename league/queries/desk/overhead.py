"""One team, or one lane of open play, as the screen above the lanes shows it."""

from dataclasses import dataclass
from typing import NamedTuple

from league.queries.desk.sheets import Box, GameView, TeamView
from league.rules.facts import AWAY

EARLIER_GAMES_SHOWN = 4  # more would crowd out the name; the series still adds them all
LONG_NAME, VERY_LONG_NAME = 16, 26  # letters


class OverheadRow(NamedTuple):
    """One bowler in the game on show."""

    box: Box
    up: bool
    earlier: list[Box]  # their games before this one
    series: int | None  # their pins so far, once there is an earlier game


def name_size(name: str) -> str:
    """The style that fits a name into its room without cutting it."""
    if len(name) > VERY_LONG_NAME:
        return "very-long"
    return "long" if len(name) > LONG_NAME else ""


@dataclass
class OverheadTeam:
    team: TeamView

    def __post_init__(self) -> None:
        self.view = self.team.match
        self.game = self.team.latest
        self.next_up = self.team.boxes[self.team.cursor] if self.team.cursor else None
        playing = [box for box in self.game.boxes if self.view.league or box.game.kind not in AWAY]
        self.rows = [self._row(box) for box in playing]

    def _row(self, box: Box) -> OverheadRow:
        own = [each for each in self.team.boxes.values() if each.series is box.series and each.pins is not None]
        earlier = [each for each in own if each.spot.game < box.spot.game]
        series = sum(each.pins or 0 for each in [*earlier, box]) if earlier else None
        is_up = self.next_up is not None and self.next_up.series is box.series
        return OverheadRow(box, is_up, earlier[-EARLIER_GAMES_SHOWN:], series)

    @property
    def earlier_games(self) -> list[GameView]:
        return self.team.games[: self.game.number - 1][-EARLIER_GAMES_SHOWN:]

    @property
    def series(self) -> int:
        """The team's pins so far, with handicap."""
        return sum(game.so_far.total for game in self.team.games[: self.game.number])

    @property
    def news(self) -> list[str]:
        """What everyone on the lanes wants to know just now."""
        lines = [f"{win.title}: {win.said}" for win in self.view.winners if win.game in (self.game.number, None)]
        if self.game.result.forfeited:
            lines.append(f"Game {self.game.number} forfeited")
        elif self.view.league and self.game.needs:
            lines.append(self.game.needs)
        if self.next_up and self.next_up.spot.game != self.game.number:
            lines.append(f"{self.next_up.name} is up in game {self.next_up.spot.game}")
        return lines
