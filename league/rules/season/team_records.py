"""One team's row of the standings: its points, pins and highs."""

from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from operator import itemgetter

from league.rules.facts import HIGHS, AdjustmentFact, TeamFact
from league.rules.figures import Explained, Figure, itemised
from league.rules.match.matches import SideResult
from league.rules.match.points import ZERO, Record
from league.rules.season.bonuses import Bonus, added_up
from league.rules.words import cut, plain


@dataclass(eq=False)
class Standing:
    team: TeamFact
    carried: bool = False  # whether what the team carried in counts here
    sides: list[SideResult] = field(default_factory=list)
    parts: list[tuple[int, str, Record]] = field(default_factory=list)  # the week and source of the points
    adjustments: list[AdjustmentFact] = field(default_factory=list)
    bonuses: list[Bonus] = field(default_factory=list)
    unknown: set[str] = field(default_factory=set)  # "lost", or pins: what earlier segments were carried in without
    usual_games: int = 0  # a series of another length is no high series
    place: Figure = field(init=False)
    tied: list["Standing"] = field(default_factory=list)  # at the end: all who pool these places' prizes, itself too

    @cached_property
    def record(self) -> Record:
        columns = zip(Record(), *[record for _, _, record in self.parts], strict=True)
        return Record._make(map(sum, columns))

    @cached_property
    def bonus(self) -> Explained:
        return added_up(self.bonuses)

    @cached_property
    def points_in_all(self) -> Decimal:
        """Points won and bonus points, by which teams are ranked, paired and paid."""
        return self.record.won + sum(each.points for each in self.bonuses)

    @cached_property
    def scratch_pins(self) -> int:
        carried = self.team.carry_scratch_pins if self.carried else 0
        return carried + sum([side.scratch_pins for side in self.sides])

    @cached_property
    def handicap_pins(self) -> int:
        carried = self.team.carry_handicap_pins if self.carried else 0
        return carried + sum([side.handicap_pins for side in self.sides])

    def knows(self, figure: str) -> bool:
        """Whether a figure is whole. Total pins are not, if the team moved in without them."""
        if figure in self.unknown:
            return False
        team = self.team
        carried_pins = {"scratch_pins": team.carry_scratch_pins, "handicap_pins": team.carry_handicap_pins}
        if not self.carried or figure not in carried_pins:
            return True
        bowled_before = any([team.carry_won, team.carry_lost, *carried_pins.values()])
        return bool(carried_pins[figure]) or not bowled_before

    def known(self, figure: str) -> int | None:
        """The scratch or handicap pins, or None if they are not whole."""
        return int(getattr(self, figure)) if self.knows(figure) else None

    @property
    def games(self) -> int:
        return sum(side.games_counted for side in self.sides)

    @cached_property
    def highs(self) -> dict[str, int]:
        """By name in HIGHS."""
        carried = {name: pins for name, pins in self.team.carry_highs.items() if pins and self.carried}
        return _best([carried, *map(self.highs_of, self.sides)])

    @property
    def highs_since_the_move(self) -> dict[str, int]:
        return _best(list(map(self.highs_of, self.sides)))

    def highs_of(self, side: SideResult) -> dict[str, int]:
        """What one night offers to the team's highs."""
        if len(side.games) == self.usual_games:
            return side.highs
        return {name: pins for name, pins in side.highs.items() if not name.endswith("series")}

    @property
    def share(self) -> Fraction:
        played = sum(self.record)
        return Fraction(self.record.won) / Fraction(played) if played else Fraction(0)

    @property
    def percentage(self) -> Explained | None:
        if not self.knows("lost"):
            return None
        shown = cut(self.share * 100, 1)

        def words() -> str:
            dropped = "" if Fraction(shown) == self.share * 100 else ", with further decimals dropped"
            return f"{plain(self.record.won)} won of {plain(sum(self.record))} is {shown}%{dropped}"

        return Explained(str(shown), words)

    def points(self, column: str) -> Explained:
        """Won, lost or unearned, with the weeks that make it up."""

        def words() -> str:
            return itemised([(source, n) for _, source, record in self.parts if (n := getattr(record, column))])

        return Explained(getattr(self.record, column), words, self.provisional)

    @cached_property
    def provisional(self) -> bool:
        return any(side.provisional for side in self.sides)

    def week_by_week(self, weeks: list[int]) -> list[tuple[Decimal, Decimal]]:
        """The points won with any bonus, and the points played for, after each of those weeks."""
        parts, won, played, found = sorted(self.parts, key=itemgetter(0), reverse=True), ZERO, ZERO, []
        for week in weeks:
            while parts and parts[-1][0] <= week:
                record = parts.pop()[2]
                won, played = won + record.won, played + sum(record)
            bonus = sum(each.points for each in self.bonuses if each.week <= week)
            found.append((won + bonus, played))
        return found


def _best(nights: list[dict[str, int]]) -> dict[str, int]:
    return {name: max(pins) for name in HIGHS if (pins := [each[name] for each in nights if name in each])}
