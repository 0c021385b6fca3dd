"""The average that a bowler takes into a series."""

import datetime
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence

from league.rules.facts import EntryFact, SeriesFact
from league.rules.figures import Figure
from league.rules.settings import Rules
from league.rules.words import count

When = tuple[datetime.date, int]  # the date bowled, then the week: the order in which series count


class Ledger:
    """Each bowler's pins and games, in the order bowled."""

    def __init__(self, series: Iterable[tuple[int, datetime.date, int, int, int]]) -> None:
        """Each series is (entry id, date, week, pins, games)."""
        self._when: dict[int, list[When]] = defaultdict(list)
        self._sums: dict[int, list[tuple[int, int]]] = defaultdict(lambda: [(0, 0)])
        for entry_id, date, week, pins, games in sorted(series):
            sums = self._sums[entry_id]
            sums.append((sums[-1][0] + pins, sums[-1][1] + games))
            self._when[entry_id].append((date, week))

    def differences(self, other: "Ledger") -> set[int]:
        """The entries whose pins or dates are not the same in both."""
        return {
            pk
            for pk in {*self._when, *other._when}
            if self._sums.get(pk) != other._sums.get(pk) or self._when.get(pk) != other._when.get(pk)
        }

    def before(self, entry: EntryFact, when: When) -> tuple[int, int]:
        """Pins and games bowled earlier, with those carried in."""
        index = bisect_left(self._when.get(entry.id, ()), when)
        pins, games = self._sums[entry.id][index] if index else (0, 0)
        return pins + entry.carry_pins, games + entry.carry_games


def average_of(pins: int, games: int) -> Figure:
    return Figure(pins // games, lambda: f"{count(pins, 'pin')} in {count(games, 'game')} is {pins // games}")


def standing_average(rules: Rules, entry: EntryFact, ledger: Ledger, when: When) -> Figure | None:
    """The average going into a series bowled then, or None for a bowler who has yet to set one."""
    week = when[1]
    for rerate in reversed(entry.rerates):
        if rerate.first_week <= week <= (rerate.last_week or week):
            return _rerated(rerate.average, rerate.first_week)
    pins, games = ledger.before(entry, when)
    entering = entry.entering_average
    if entering is not None and (games < rules.entering_games or not games):
        needed = max(rules.entering_games, 1)
        return Figure(entering, lambda: f"Entering average {entering}, with {games} of {count(needed, 'game')} bowled")
    if not games:
        return None
    earned = average_of(pins, games)
    if entering is not None and rules.max_drop is not None and earned.value < (floor := entering - rules.max_drop):
        return Figure(
            floor, lambda: f"{earned.words()}, held at {floor}: at most {rules.max_drop} below the entering {entering}"
        )
    return earned


def _rerated(average: int, week: int) -> Figure:
    return Figure(average, lambda: f"Re-rated to {average} from week {week}")


def series_average(
    rules: Rules, entry: EntryFact, ledger: Ledger, week: int, series: SeriesFact, held: Sequence[int]
) -> Figure | None:
    """The average for a whole series, in which the bowler holds the position for the games in `held`."""
    if (override := series.average_override) is not None:
        return Figure(override, lambda: f"Average set to {override} by the secretary for this series")
    if standing := standing_average(rules, entry, ledger, (series.date, week)):
        return standing
    if not (scores := series.scores):
        return None
    own = average_of(sum(scores), len(scores))
    ended = all(number in series.games and series.games[number].settled for number in held)
    return Figure(own.value, lambda: f"No earlier average, so this series sets it: {own.words()}", not ended)
