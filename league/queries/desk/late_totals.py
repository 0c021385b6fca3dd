"""Game totals that a phone could send only after their match was made final. They wait beside its sheet."""

from typing import NamedTuple

from league.queries.desk.lineups import Line, Lineups
from league.rules.entry.cells import read_cell
from league.rules.entry.cursor import Spot
from league.rules.facts import GameFact


class LateTotal(NamedTuple):
    """One cell of a phone's grid. It is stored as a dictionary, in `Sheet.late_totals`."""

    id: str
    side: int
    game: int
    place: int
    bowler: str  # the name on the cell's row
    text: str  # what was typed. Empty if the cell was cleared
    who: str

    @property
    def spot(self) -> Spot:
        return Spot(self.game, self.place)


def stored_totals(lineups: Lineups, side: int) -> list[LateTotal]:
    return [LateTotal(**each) for each in lineups.sheets[side].late_totals]


def late_totals(lineups: Lineups) -> list[LateTotal]:
    """Those that the sheet does not have in some other way."""
    found = []
    for side in lineups.sides:
        for total in stored_totals(lineups, side):
            if not is_on_sheet(lineups, total):
                found.append(total)
    return found


def line_for(lineups: Lineups, total: LateTotal) -> Line | None:
    """Its bowler's line, wherever they are in the order by now. None if they are not in that game."""
    held = lineups.spots(total.side)
    for spot in sorted(held, key=lambda each: each != total.spot):  # its own place first, in case of a namesake
        if spot.game == total.game and held[spot].name == total.bowler:
            return held[spot]
    return None


def is_on_sheet(lineups: Lineups, total: LateTotal) -> bool:
    line = line_for(lineups, total)
    if line is None:
        return False
    typed = read_cell(total.text, lineups.rules.scoring).game or GameFact()
    stored = line.game(total.game)
    return typed in (stored, stored._replace(balls=""))
