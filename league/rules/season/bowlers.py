"""A bowler's season so far: pins, average and highs."""

from collections.abc import Container, Iterable
from dataclasses import dataclass, field, replace
from decimal import Decimal
from fractions import Fraction

from league.rules.facts import EXTRA_NIGHTS, EntryFact
from league.rules.figures import Explained, Figure, itemised, sum_of
from league.rules.match.averages import average_of
from league.rules.match.matches import BowlerPoints
from league.rules.match.points import ZERO
from league.rules.season.results import BowledSeries, Season


@dataclass(eq=False)
class BowlerRecord:
    """What one bowler has bowled. Pins, games and highs include those carried in."""

    entry: EntryFact
    pins: int = 0
    games: int = 0
    highs: dict[str, int] = field(default_factory=dict)  # by name in HIGHS
    set_in: dict[str, BowledSeries] = field(default_factory=dict)  # where each high was first bowled, unless carried in
    scores: list[int] = field(default_factory=list)  # in the order bowled
    games_by_week: dict[int, int] = field(default_factory=dict)  # without roll-offs and playoffs
    points_by_week: dict[int, Decimal] = field(default_factory=dict)  # bowler points won
    all_series: list[BowledSeries] = field(default_factory=list)
    extra_games: int = 0  # in roll-offs and playoffs

    @property
    def average(self) -> Figure | None:
        return average_of(self.pins, self.games) if self.games else None

    @property
    def exact_average(self) -> Fraction:
        return Fraction(self.pins, self.games or 1)

    @property
    def points(self) -> Decimal:
        return sum(self.points_by_week.values(), ZERO)

    @property
    def points_won(self) -> Explained:
        def words() -> str:
            return itemised([(f"Week {week}", points) for week, points in self.points_by_week.items()])

        return Explained(self.points, words)

    def high(self, name: str) -> Figure | None:
        def words() -> str:
            left_out = ". Roll-off and playoff games are left out" if self.extra_games else ""
            return (_how_set(name, self.set_in[name]) if name in self.set_in else "Carried in") + left_out

        return Figure(self.highs[name], words) if name in self.highs else None

    def series_for(self, average: int, games: int) -> Figure | None:
        """The pins in the next so many games that would leave that average. None if no series could."""
        all_games = self.games + games
        total = average * all_games
        needed = max(total - self.pins, 0)
        words = (
            f"To average {average} over {all_games} games takes {total:,} pins, and {self.pins:,} are in: {needed} more"
        )
        return Figure(needed, lambda: words) if needed <= 300 * games else None


def _how_set(name: str, bowled_series: BowledSeries) -> str:
    match, _, series = bowled_series
    games = series.fact.scores if name.endswith("series") else [max(series.fact.scores)]
    said = f"Week {match.fact.week}: {sum_of(games)}"
    if name.startswith("scratch"):
        return said
    handicap = series.handicap.value if series.handicap else 0
    return f"{said}, and with a handicap of {handicap} a game, {sum(games) + handicap * len(games)}"


def bowler_record(
    season: Season, entry: EntryFact, week: int | None = None, *, as_member: bool = False, also: Container[int] = ()
) -> BowlerRecord:
    """Through a league week, and any nights `also` named.

    `as_member` keeps only what can win a prize: no games as a substitute, and no roll-offs or playoffs.
    """
    all_series = season.all_series[entry.id]
    if week is not None:
        all_series = [each for each in all_series if each.match.fact.week <= week or each.match.fact.week in also]
    record = _record_of(season, entry, all_series)
    return member_records(season, [record])[0] if as_member else record


def bowler_records(season: Season, week: int | None = None, *, as_member: bool = False) -> list[BowlerRecord]:
    records = [bowler_record(season, entry, week) for entry in season.entries.values()]
    return member_records(season, records) if as_member else records


def member_records(season: Season, records: Iterable[BowlerRecord]) -> list[BowlerRecord]:
    """Those records with only the series bowled for the bowler's own team, on a regular night."""
    rosters: dict[tuple[int, int], set[int]] = {}  # by team and week, each looked up once

    def is_as_member(bowled_series: BowledSeries) -> bool:
        team_id, week = bowled_series.side.team_id, bowled_series.match.fact.week
        if (team_id, week) not in rosters:
            members = [] if _is_extra_night(season, week) else season.roster(team_id, week)
            rosters[team_id, week] = {place.entry_id for place in members}
        return bowled_series.series.fact.entry_id in rosters[team_id, week]

    found = []
    for record in records:
        all_series = list(filter(is_as_member, record.all_series))
        found.append(
            record if len(all_series) == len(record.all_series) else _record_of(season, record.entry, all_series)
        )
    return found


def without_pre_bowls(season: Season, record: BowlerRecord) -> BowlerRecord:
    all_series = [
        each for each in record.all_series if each.series.fact.date >= season.nights[each.match.fact.week].date
    ]
    return record if len(all_series) == len(record.all_series) else _record_of(season, record.entry, all_series)


def since_the_move(season: Season, record: BowlerRecord) -> BowlerRecord:
    """That record without the pins, games and highs that were carried in."""
    alone = _record_of(season, replace(record.entry, carry_pins=0, carry_games=0, carry_highs={}), record.all_series)
    alone.entry = record.entry
    return alone


def _is_extra_night(season: Season, week: int) -> bool:
    return season.nights[week].kind in EXTRA_NIGHTS


def _record_of(season: Season, entry: EntryFact, all_series: list[BowledSeries]) -> BowlerRecord:
    """A roll-off or playoff counts in the average, and in nothing else."""
    carried_highs = {name: pins for name, pins in entry.carry_highs.items() if pins}  # 0 says that there is none
    record = BowlerRecord(entry, highs=carried_highs, all_series=list(all_series))
    games_per_night = season.rules.games_per_night
    for bowled_series in all_series:
        week, scores = bowled_series.match.fact.week, bowled_series.series.fact.scores
        if not bowled_series.match.rules.counts_in_averages:
            scores = []
        record.scores += scores
        if _is_extra_night(season, week):
            record.extra_games += len(scores)
            continue
        if bowled_series.side.points_by_position:
            _add_points(record, bowled_series)
        if scores:
            record.games_by_week[week] = record.games_by_week.get(week, 0) + len(scores)
            _add_highs(record, bowled_series, scores, games_per_night)
    record.pins = entry.carry_pins + sum(record.scores)
    record.games = entry.carry_games + len(record.scores)
    return record


def _add_points(record: BowlerRecord, bowled_series: BowledSeries) -> None:
    match, side, series = bowled_series
    points = side.points_by_position.get(series.fact.position or 0, BowlerPoints())
    won = sum((point.value for number, point in points.games.items() if number in series.slots), ZERO)
    if points.series and len(side.games) in series.slots:  # it goes to whoever held the position at the end
        won += points.series.value
    if won:
        record.points_by_week[match.fact.week] = record.points_by_week.get(match.fact.week, ZERO) + won


def _add_highs(record: BowlerRecord, bowled_series: BowledSeries, scores: list[int], games_per_night: int) -> None:
    handicap = bowled_series.series.handicap.value if bowled_series.series.handicap else 0
    best, total = max(scores), sum(scores)
    offers = [("scratch_game", best), ("handicap_game", best + handicap)]
    if len(scores) == games_per_night == bowled_series.match.rules.games_per_night:
        offers += [("scratch_series", total), ("handicap_series", total + handicap * games_per_night)]
    for name, pins in offers:
        if name not in record.highs or pins > record.highs[name]:
            record.highs[name] = pins
            record.set_in[name] = bowled_series
