"""The average that a bowler takes into a series."""

import datetime
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from typing import NamedTuple

from league.rules.facts import EntryFact, Pins, RerateFact, SeriesFact, When
from league.rules.figures import Figure, rounded
from league.rules.settings import Rules
from league.rules.words import count, cut


class _Games(NamedTuple):
    """One bowler's games in the order bowled."""

    whens: list[When]
    scores: list[int]
    running: list[int]  # the pins before each game, and after the last


class BowledGames:
    """Each bowler's games, in the order bowled. They are put in order for a bowler when first asked for."""

    def __init__(self, series: Iterable[Pins], weeks_left_out: Container[int] = ()) -> None:
        self._weeks_left_out = weeks_left_out
        self._series: dict[int, list[Pins]] = defaultdict(list)
        self._games: dict[int, _Games] = {}
        for each in series:
            self._series[each.entry_id].append(each)

    def differences(self, other: "BowledGames") -> set[int]:
        """The entries whose games or dates may not be the same in both."""
        return {pk for pk in {*self._series, *other._series} if self._series.get(pk) != other._series.get(pk)}

    def reuse_order(self, other: "BowledGames", entry_ids: Iterable[int]) -> None:
        """Spare sorting these entries' games again. They must be the same in both, with the same weeks left out."""
        self._games |= {pk: other._games[pk] for pk in entry_ids if pk in other._games}

    def swapping(self, old: Iterable[Pins], new: Iterable[Pins]) -> "BowledGames":
        """A copy in which some series have been taken out, and others put in."""
        stored = Counter(each for series in self._series.values() for each in series)
        return BowledGames([*(stored - Counter(old)).elements(), *new], self._weeks_left_out)

    def before(self, entry: EntryFact, when: When) -> tuple[int, int]:
        """Pins and games bowled earlier, with those carried in."""
        games = self._in_order(entry.id)
        bowled = bisect_left(games.whens, when)
        return games.running[bowled] + entry.carry_pins, bowled + entry.carry_games

    def scores_before(self, entry: EntryFact, when: When) -> list[int]:
        """The games of this season that were bowled earlier, oldest first."""
        games = self._in_order(entry.id)
        return games.scores[: bisect_left(games.whens, when)]

    def every_game_before(self, entry: EntryFact, when: When) -> list[Fraction | int]:
        """With earlier seasons' games and those carried in, each of which is worth their exact average."""
        carried = [Fraction(entry.carry_pins, entry.carry_games)] if entry.carry_games else []
        return [*entry.earlier_games, *carried * entry.carry_games, *self.scores_before(entry, when)]

    def _in_order(self, entry_id: int) -> _Games:
        if entry_id not in self._games:
            games = sorted(
                (each.when, number, score)
                for each in self._series.get(entry_id, ())
                if each.when.week not in self._weeks_left_out
                for number, score in each.games
            )
            scores = [score for _, _, score in games]
            self._games[entry_id] = _Games([when for when, _, _ in games], scores, [0, *accumulate(scores)])
        return self._games[entry_id]


def average_of(pins: Fraction | int, games: int, rounding: str = "drop") -> Figure:
    nearest = rounding == "nearest"
    value = int((2 * pins + games) // (2 * games) if nearest else pins // games)

    def words() -> str:
        shown = count(cut(pins) if isinstance(pins, Fraction) else pins, "pin")
        return f"{shown} in {count(games, 'game')} is {rounded(value, Fraction(pins, games), rounding)}"

    return Figure(value, words)


def rerate_in(entry: EntryFact, roster_week: int) -> RerateFact | None:
    """The latest re-rating that covers a week."""
    for each in reversed(entry.rerates):
        if each.first_week <= roster_week <= (each.last_week or roster_week):
            return each
    return None


def standing_average(
    rules: Rules, entry: EntryFact, bowled_games: BowledGames, when: When, roster_week: int
) -> Figure | None:
    """The average going into a series bowled then, or None for a bowler who has yet to set one.

    `roster_week` is the week whose re-ratings hold on that night.
    """
    rerate, own = rerate_in(entry, roster_week), _own_average(rules, entry, bowled_games, when)
    return _rerated(rerate, own) if rerate else own


def _earned_average(rules: Rules, entry: EntryFact, bowled_games: BowledGames, when: When) -> Figure | None:
    if rules.rolling_games is None:
        pins, games = bowled_games.before(entry, when)
        return average_of(pins, games, rules.average_rounding) if games else None
    recent = bowled_games.every_game_before(entry, when)[-rules.rolling_games :]
    if not recent:
        return None
    rolling = average_of(sum(recent), len(recent), rules.average_rounding)
    return Figure(rolling.value, lambda: f"On the last {rules.rolling_games} games at most: {rolling.words()}")


def _own_average(rules: Rules, entry: EntryFact, bowled_games: BowledGames, when: When) -> Figure | None:
    entering, earned = entry.entering_average, _earned_average(rules, entry, bowled_games, when)
    if entering is None:
        return earned
    if entry.awaits_games and not entry.carry_games:
        return Figure(
            entering, lambda: f"Moved in on {entering}, which stands until the earlier pins and games are typed"
        )
    _, games = bowled_games.before(entry, when)
    if earned is None or games < rules.entering_games:
        needed = max(rules.entering_games, 1)
        return Figure(entering, lambda: f"Entering average {entering}, with {games} of {count(needed, 'game')} bowled")
    floor = 0 if rules.max_drop is None else entering - rules.max_drop
    if earned.value >= floor:
        return earned
    return Figure(
        floor, lambda: f"{earned.words()}, held at {floor}: at most {rules.max_drop} below the entering {entering}"
    )


def _rerated(rerate: RerateFact, own: Figure | None) -> Figure:
    average, week = rerate.average, rerate.first_week
    if not rerate.at_least:
        return Figure(average, lambda: f"Re-rated to {average} from week {week}")
    if own and own.value > average:
        return Figure(own.value, lambda: f"{own.words()}, which is above the re-rating to at least {average}")
    return Figure(average, lambda: f"Re-rated to at least {average} from week {week}")


def series_average(rules: Rules, series: SeriesFact, standing: Figure | None, held: Sequence[int]) -> Figure | None:
    """The average for a whole series, in which the bowler holds the position for the games in `held`.

    `standing` is the average that the bowler came with, if any.
    """
    override = series.average_override
    if override is not None:
        return Figure(override, lambda: f"Average set to {override} by the secretary for this series")
    if standing:
        return standing
    scores = series.scores
    if not scores:
        return None
    own = average_of(sum(scores), len(scores), rules.average_rounding)
    ended = all(number in series.games and series.games[number].settled for number in held)
    return Figure(own.value, lambda: f"No earlier average, so this series sets it: {own.words()}", not ended)


@dataclass(slots=True)
class Averages:
    """Looks up the averages that bowlers take into the series of one night."""

    rules: Rules
    entries: Mapping[int, EntryFact]
    bowled_games: BowledGames
    week: int
    roster_week: int

    def going_in(self, entry: EntryFact, date: datetime.date, sitting: int = 0) -> Figure | None:
        when = When(date, sitting, self.week)
        return standing_average(self.rules, entry, self.bowled_games, when, self.roster_week)

    def newcomers_games(self, entry: EntryFact, series: SeriesFact) -> int | None:
        """How many games a newcomer has bowled before this series. None for a bowler whose own scores count."""
        if not self.rules.newcomer_games or entry.entering_average is not None:
            return None
        if series.average_override is not None or rerate_in(entry, self.roster_week):
            return None
        games = len(self.bowled_games.every_game_before(entry, series.when(self.week)))
        return games if games < self.rules.newcomer_games else None
