"""One match: its lineups, team totals and points."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property

from league.rules.facts import SIDES, Kind, MatchFact, SeriesFact, holders
from league.rules.figures import Explained, Figure, sum_of
from league.rules.match.averages import Averages
from league.rules.match.handicap import team_handicap
from league.rules.match.lineups import UNFILLED, SeriesResult, Slot, series_result
from league.rules.match.order import bowling_order
from league.rules.match.points import ZERO, Performance, Point, Record, by_margin, contest, declared, over_series, tally
from league.rules.settings import Rules
from league.rules.words import plain

_FORFEITED = Figure(0, lambda: "No handicap in a forfeited game")


@dataclass(slots=True, eq=False)
class TeamGame:
    """One team in one game."""

    slots: list[Slot]  # by position
    order: Sequence[int]  # the positions as they bowl, which is how they face the other team's
    counted: Sequence[int]  # the positions that make the team's score; any others are struck out
    settled: bool  # for this team
    forfeited: bool
    average: int
    scratch: int  # of the positions settled so far; 0 if forfeited
    handicap: Figure = field(default_factory=lambda: _FORFEITED)
    counts: bool = False  # settled for both teams, and on offer
    point: Point | None = None

    @property
    def total(self) -> int:
        return self.scratch + self.handicap.value

    @property
    def counted_slots(self) -> list[Slot]:
        return [self.slots[position - 1] for position in self.counted]

    def performance(self, rules: Rules) -> Performance:
        allowance = self.average - rules.forfeit_deduction.taken_from(self.average, rules.scores_counted)
        handicap = self.handicap
        return Performance(
            self.scratch, handicap.value, self.average, allowance, self.forfeited, provisional=handicap.provisional
        )

    def performance_at(self, position: int, rules: Rules) -> Performance:
        """One position's. In a forfeited game it has no pins."""
        slot = self.slots[position - 1]
        scratch, handicap = (0, 0) if self.forfeited else (slot.score or 0, slot.handicap.value)
        average = slot.average
        allowance = average.value - rules.forfeit_deduction.taken_from(average.value)
        return Performance(scratch, handicap, average.value, allowance, self.forfeited, slot.away, average.provisional)

    def target(self, rules: Rules) -> Figure:
        """The scratch score that earns the point against a bye or a forfeit."""
        team = self.performance(rules)
        return Figure(team.target, lambda: f"Team average {team.average} less {team.allowance} is {team.target}")


@dataclass(slots=True, eq=False)
class BowlerPoints:
    """The points that one position has contested so far."""

    games: dict[int, Point] = field(default_factory=dict)  # by game number
    series: Point | None = None

    @property
    def titled(self) -> dict[str, Point]:
        """All of them, as "Game 1" or "Series"."""
        points = {f"Game {number}": point for number, point in self.games.items()}
        if self.series:
            points["Series"] = self.series
        return points


@dataclass(eq=False)
class SideResult:
    """One team's part in a match.

    A result is reused until something that it depends on changes, so what the standings ask of it is cached.
    """

    team_id: int
    side: int
    series: list[SeriesResult]  # by position, pacers last
    games: list[TeamGame]
    opponent_id: int | None = None  # None against a bye
    series_point: Point | None = None
    high_game_point: Point | None = None
    points_by_position: dict[int, BowlerPoints] = field(default_factory=dict)
    record: Record = field(default_factory=Record)
    scratch_pins: int = 0  # of the games that count
    handicap_pins: int = 0

    @cached_property
    def games_counted(self) -> int:
        return sum([game.counts for game in self.games])

    @cached_property
    def has_result(self) -> bool:
        return self.games_counted > 0

    @cached_property
    def provisional(self) -> bool:
        return any(point.provisional for point in self.points)

    @cached_property
    def highs(self) -> dict[str, int]:
        """What this night offers to the team's highs."""
        games = [game for game in self.games if game.counts and game.settled]
        highs = {}
        if games:
            highs["scratch_game"] = max(game.scratch for game in games)
            highs["handicap_game"] = max(game.total for game in games)
        if len(games) == len(self.games):
            highs["scratch_series"] = self.scratch_pins
            highs["handicap_series"] = self.handicap_pins
        return highs

    @property
    def complete(self) -> bool:
        return all(game.counts for game in self.games)

    @property
    def forfeited_every_game(self) -> bool:
        return all(game.forfeited for game in self.games)

    @property
    def points(self) -> list[Point]:
        """Every point contested so far: the team's, and its bowlers'."""
        points = [game.point for game in self.games] + [self.series_point, self.high_game_point]
        for position in self.points_by_position.values():
            points += [*position.games.values(), position.series]
        return [point for point in points if point]

    def is_struck_out(self, position: int | None, number: int) -> bool:
        """Whether a position's score is left out of a finished game, in which only the best scores count."""
        game = self.games[number - 1]
        return position is not None and game.settled and not game.forfeited and position not in game.counted

    def position_points(self, position: int | None) -> Explained:
        """The bowler points that one position has won."""
        points = self.points_by_position.get(position or 0, BowlerPoints()).titled

        def words() -> str:
            lines = [f"{title}. {point.working}" for title, point in points.items()]
            return _with_total(lines, [point.value for point in points.values()])

        return Explained(tally(points.values()).won, words)

    @property
    def won(self) -> Explained:
        def words() -> str:
            points = {f"Game {number}": game.point for number, game in enumerate(self.games, 1)}
            points |= {"Series": self.series_point, "High game": self.high_game_point}
            contested = {title: point for title, point in points.items() if point and point.on_offer}
            lines = [f"{title}. {point.working}" for title, point in contested.items()]
            won = [point.value for point in contested.values()]
            if self.points_by_position:
                each = [tally(position.titled.values()).won for position in self.points_by_position.values()]
                lines.append(f"Bowler points: {sum_of(each)}")
                won.append(sum(each, ZERO))
            return _with_total(lines, won)

        return Explained(self.record.won, words, self.provisional)


def _with_total(lines: list[str], won: list[Decimal]) -> str:
    total = [f"In all: {sum_of(won)}"] if len(won) > 1 else []
    return "\n".join([*lines, *total]) or "No game has finished"


@dataclass(slots=True, eq=False)
class MatchResult:
    """A match worked out."""

    fact: MatchFact
    sides: list[SideResult]  # one against a bye
    rules: Rules  # those of its own week

    @property
    def settled(self) -> bool:
        """Nothing more is owed."""
        return self.fact.forfeited_by is not None or all(game.settled for side in self.sides for game in side.games)

    @property
    def is_bowled(self) -> bool:
        """Whether it has its result. Vacancies alone owe nothing, but are only teams whose names are not in yet."""
        has_bowlers = any(series.entry or series.fact.guest for side in self.sides for series in side.series)
        return self.settled and (has_bowlers or self.fact.forfeited_by is not None)

    def opponent(self, side: SideResult) -> SideResult | None:
        return next((other for other in self.sides if other is not side), None)

    @property
    def score(self) -> str:
        return "–".join(plain(side.record.won) for side in self.sides)


def score_match(averages: Averages, match: MatchFact) -> MatchResult:
    """Line up each team, then give each game its handicap, then contest the points."""
    sides = []
    for side, team_id in zip(SIDES, match.team_ids, strict=True):
        if team_id is not None:
            sides.append(_line_up(averages, match, side, team_id))
    result = MatchResult(match, sides, averages.rules)
    opponents = {side: result.opponent(side) for side in sides}
    for own, other in opponents.items():
        _add_up(averages.rules, match, own, other)
    for own, other in opponents.items():
        _Contest(averages.rules, match, own, other).award()
    return result


def _line_up(averages: Averages, match: MatchFact, side: int, team_id: int) -> SideResult:
    rules = averages.rules
    by_position: dict[int | None, list[SeriesFact]] = defaultdict(list)
    for series in match.series:
        if series.side == side:
            by_position[series.position].append(series)
    numbers = list(rules.game_numbers)
    slots = {number: [UNFILLED] * rules.team_size for number in numbers}
    results = []
    for position in rules.positions:
        for result in _position_results(averages, by_position[position], numbers):
            results.append(result)
            for number, slot in result.slots.items():
                slots[number][position - 1] = slot
    orders = _orders(rules, results)
    pacers = [series_result(averages, series, numbers) for series in by_position[None]]
    games = [_team_game(rules, slots[number], orders[number], match.forfeited_by == team_id) for number in numbers]
    return SideResult(team_id, side, results + pacers, games, match.team_ids[1 - side])


def _position_results(averages: Averages, sharing: list[SeriesFact], numbers: list[int]) -> list[SeriesResult]:
    """The series of those who hold one position, in the order in which they take it."""
    if len(sharing) == 1:
        return [series_result(averages, sharing[0], numbers)]
    holder_of = holders(sharing, len(numbers))
    results = []
    for series in sorted(sharing, key=lambda each: min(each.games, default=0)):
        held = [number for number in numbers if holder_of[number - 1] is series]
        results.append(series_result(averages, series, held))
    return results


def _orders(rules: Rules, results: list[SeriesResult]) -> dict[int, Sequence[int]]:
    """The team's bowling order, by game."""
    orders: dict[int, Sequence[int]] = dict.fromkeys(rules.game_numbers, rules.positions)
    moved = [result for result in results if result.fact.turns]
    if not moved:
        return orders
    for number in orders:
        turns = {result.fact.position: result.fact.turns for result in moved if number in result.slots}
        orders[number] = bowling_order(number, {position: turns.get(position, ()) for position in rules.positions})
    return orders


def _team_game(rules: Rules, slots: list[Slot], order: Sequence[int], forfeit_declared: bool) -> TeamGame:
    settled = all(slot.score is not None for slot in slots)
    too_few = settled and sum([slot.makes_lineup_legal for slot in slots]) < rules.bowlers_needed
    forfeited = forfeit_declared or too_few
    counted = best_positions(rules, slots)
    best = [slots[position - 1] for position in counted]
    average = sum([slot.average.value for slot in best])
    scratch = 0 if forfeited else sum([slot.score or 0 for slot in best])
    return TeamGame(slots, order, counted, settled or forfeit_declared, forfeited, average, scratch)


def best_positions(rules: Rules, slots: Sequence[Slot]) -> Sequence[int]:
    """The positions whose scores count. Complete games come first and void games last, then the higher score."""
    if rules.scores_counted == rules.team_size:
        return rules.positions

    def merit(position: int) -> tuple[bool, bool, int, int]:
        slot = slots[position - 1]
        score = slot.score or 0
        return slot.kind is Kind.BOWLED, slot.kind is not Kind.VOID, score + slot.handicap.value, score

    return sorted(sorted(rules.positions, key=merit, reverse=True)[: rules.scores_counted])


def _add_up(rules: Rules, match: MatchFact, own: SideResult, other: SideResult | None) -> None:
    """Give each of a team's games its handicap, and add up those that count."""
    for index, game in enumerate(own.games):
        against = other.games[index] if other else None
        if not game.forfeited:
            rival_average = against.average if against and not against.forfeited else None
            game.handicap = team_handicap(
                rules, [slot.handicap for slot in game.counted_slots], game.average, rival_average
            )
        if not rules.counts_in_standings:
            continue
        if against:
            game.counts = match.forfeited_by is not None or (game.settled and against.settled)
        else:
            game.counts = game.settled and rules.bye_points != "none"
        if game.counts and game.settled:
            own.scratch_pins += game.scratch
            own.handicap_pins += game.total


@dataclass(slots=True)
class _Contest:
    """One team's claim to the points, against the other team or a bye."""

    rules: Rules
    match: MatchFact
    own: SideResult
    other: SideResult | None

    def award(self) -> None:
        if not self.own.has_result:
            return
        self._award_team()
        if self.rules.has_bowler_points:
            for position in self.rules.positions:
                self._award_position(position)
        self.own.record = tally(self.own.points)

    def _settle(self, on_offer: Decimal, own: Performance, other: Performance | None, team: Point | None) -> Point:
        if self.match.forfeited_by is not None:
            return declared(on_offer, self.match.forfeited_by == self.own.team_id, self.match.final)
        return contest(self.rules, on_offer, own, other, self.match.final, team)

    def _award_team(self) -> None:
        rules = self.rules
        ours = [game.performance(rules) for game in self.own.games]
        theirs = [game.performance(rules) for game in self.other.games] if self.other else []
        for index, game in enumerate(self.own.games):
            if game.counts:
                game.point = self._settle(rules.team_game, ours[index], theirs[index] if theirs else None, None)
        if self.own.complete:
            rival = over_series(theirs) if theirs else None
            self.own.series_point = self._settle(rules.team_series, over_series(ours), rival, None)
            if rules.high_game:
                self.own.high_game_point = self._high_game(self.own.series_point)

    def _high_game(self, series: Point) -> Point:
        """Each team's best game. Where the series was not decided by two totals, this goes the same way."""
        own, other, on_offer = self.own, self.other, self.rules.high_game
        if other is None or own.forfeited_every_game or other.forfeited_every_game:
            return Point(on_offer, series.outcome, lambda: "It goes with the series", series.provisional)
        ours, theirs = (max(game.total for game in side.games) for side in (own, other))
        return Point(on_offer, by_margin(ours - theirs), lambda: f"{ours} against {theirs}", series.provisional)

    def _award_position(self, position: int) -> None:
        """In each game a position meets whoever has the same turn. Over the series it meets its rival of game 1."""
        rules, points = self.rules, BowlerPoints()
        ours = [game.performance_at(position, rules) for game in self.own.games]
        for index, game in enumerate(self.own.games):
            if game.counts and rules.bowler_game:
                rival = self._game_opposite(position, index)
                points.games[index + 1] = self._settle(rules.bowler_game, ours[index], rival, game.point)
        if self.own.complete and rules.bowler_series:
            rival = self._series_opposite(position)
            points.series = self._settle(rules.bowler_series, over_series(ours), rival, self.own.series_point)
        if points.games or points.series:
            self.own.points_by_position[position] = points

    def _game_opposite(self, position: int, index: int) -> Performance | None:
        if self.other is None:
            return None
        ours, theirs = self.own.games[index], self.other.games[index]
        return theirs.performance_at(theirs.order[ours.order.index(position)], self.rules)

    def _series_opposite(self, position: int) -> Performance | None:
        if self.other is None:
            return None
        rival = self.other.games[0].order[self.own.games[0].order.index(position)]
        return over_series([game.performance_at(rival, self.rules) for game in self.other.games])
