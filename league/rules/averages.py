"""The average that a bowler takes into a series."""

import datetime
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence

from league.rules.facts import EntryFact, Pins, SeriesFact
from league.rules.figures import Figure
from league.rules.settings import Rules
from league.rules.words import count

When = tuple[datetime.date, int]  # the date bowled, then the week: the order in which series count


class Ledger:
    """Each bowler's pins and games, in the order bowled. They are added up for a bowler when first asked for."""

    def __init__(self, series: Iterable[Pins]) -> None:
        self._series: dict[int, list[Pins]] = defaultdict(list)
        self._added: dict[int, tuple[list[When], list[tuple[int, int]]]] = {}
        for each in series:
            self._series[each[0]].append(each)

    def differences(self, other: "Ledger") -> set[int]:
        """The entries whose pins or dates may not be the same in both."""
        return {pk for pk in {*self._series, *other._series} if self._series.get(pk) != other._series.get(pk)}

    def before(self, entry: EntryFact, when: When) -> tuple[int, int]:
        """Pins and games bowled earlier, with those carried in."""
        whens, sums = self._added.get(entry.id) or self._add_up(entry.id)
        pins, games = sums[bisect_left(whens, when)]
        return pins + entry.carry_pins, games + entry.carry_games

    def _add_up(self, entry_id: int) -> tuple[list[When], list[tuple[int, int]]]:
        whens, sums = [], [(0, 0)]
        for _, date, week, pins, games in sorted(self._series.get(entry_id, ())):
            whens.append((date, week))
            sums.append((sums[-1][0] + pins, sums[-1][1] + games))
        self._added[entry_id] = whens, sums
        return whens, sums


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
