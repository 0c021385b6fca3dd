"""A bowler's season so far: pins, average and highs."""

from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction

from league.rules.averages import average_of
from league.rules.facts import EntryFact, NightKind
from league.rules.figures import Figure
from league.rules.points import ZERO
from league.rules.season import Outing, Season


@dataclass(eq=False)
class BowlerRecord:
    """Pins, games and highs include those carried in."""

    entry: EntryFact
    pins: int = 0
    games: int = 0
    highs: dict[str, int] = field(default_factory=dict)  # by name in HIGHS
    scores: list[int] = field(default_factory=list)  # in the order bowled
    points: Decimal = ZERO  # bowler points won
    outings: list[Outing] = field(default_factory=list)

    @property
    def average(self) -> Figure | None:
        return average_of(self.pins, self.games) if self.games else None

    @property
    def exact_average(self) -> Fraction:
        return Fraction(self.pins, self.games or 1)


def bowler_record(
    season: Season, entry: EntryFact, week: int | None = None, *, as_member: bool = False
) -> BowlerRecord:
    """Through a league week. `as_member` keeps only what can win a prize: no games as a substitute, no roll-offs."""
    record = BowlerRecord(entry, entry.carry_pins, entry.carry_games, dict(entry.carry_highs))
    for outing in season.outings[entry.id]:
        match, side, series = outing
        roll_off = season.nights[match.fact.week].kind == NightKind.ROLL_OFF
        if (week is not None and match.fact.week > week) or (as_member and (roll_off or season.is_substitute(outing))):
            continue
        scores = series.fact.scores
        record.outings.append(outing)
        record.scores += scores
        record.pins += sum(scores)
        record.games += len(scores)
        if roll_off:
            continue
        for number, point in side.bowler_points.get(series.fact.position or 0, {}).items():
            # The series point goes to whoever held the position at the end.
            record.points += point.value if (number or season.rules.games_per_night) in series.slots else ZERO
        if scores:
            handicap = series.handicap.value if series.handicap else 0
            highs = {"scratch_game": max(scores), "handicap_game": max(scores) + handicap}
            if len(scores) == season.rules.games_per_night:
                highs |= {"scratch_series": sum(scores), "handicap_series": sum(scores) + handicap * len(scores)}
            record.highs |= {name: max(pins, record.highs.get(name, pins)) for name, pins in highs.items()}
    return record


def bowler_records(season: Season, week: int | None = None, *, as_member: bool = False) -> list[BowlerRecord]:
    return [bowler_record(season, entry, week, as_member=as_member) for entry in season.entries.values()]
