"""One day's lanes as a chart: who has which pairs at what time, where two leagues clash, and what is free."""

import datetime
from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from league.rules.settings import Rules
from league.rules.words import listed

MINUTES_A_GAME = 10  # for each bowler on a lane: three games for teams of four take two hours


def time_on_the_lanes(rules: Rules) -> datetime.timedelta:
    return datetime.timedelta(minutes=rules.team_size * rules.games_per_night * MINUTES_A_GAME)


class Booking(NamedTuple):
    """One match's hold on a pair of lanes."""

    name: str  # of its league
    slug: str
    lane: int  # the odd one
    start: datetime.datetime
    end: datetime.datetime


class Stretch(NamedTuple):
    """Pairs side by side that the same leagues want. With none they are free, and with several there is a clash."""

    first_lane: int
    last_lane: int
    leagues: list[tuple[str, str]]  # the name and short name of each
    exists: bool  # false past the house's last lane

    @property
    def pairs(self) -> int:
        return (self.last_lane - self.first_lane + 1) // 2

    @property
    def is_clash(self) -> bool:
        return len(self.leagues) > 1

    @property
    def state(self) -> str:
        """Free, taken, or a clash, as any use of lanes that the house has not is. Empty for those when unused."""
        if not self.leagues:
            return "free" if self.exists else ""
        return "taken" if self.exists and not self.is_clash else "clash"

    @property
    def lanes(self) -> str:
        return f"{self.first_lane}–{self.last_lane}"


class Shift(NamedTuple):
    """A part of a day in which no league comes or goes."""

    start: datetime.datetime
    end: datetime.datetime
    stretches: list[Stretch]

    @property
    def free_pairs(self) -> int:
        return sum(stretch.pairs for stretch in self.stretches if stretch.exists and not stretch.leagues)

    @property
    def problems(self) -> list[str]:
        found = []
        for stretch in self.stretches:
            names = listed(name for name, _ in stretch.leagues)
            if stretch.is_clash:
                found.append(f"{names} clash on lanes {stretch.lanes}")
            if stretch.leagues and not stretch.exists:
                found.append(f"the house has no lanes {stretch.lanes} for {names}")
        return found


def pairs_shown(bookings: Iterable[Booking], house_lanes: int | None) -> range:
    """The odd lane of each pair: the house's, and any beyond them that a schedule asks for."""
    last_lane = max([house_lanes or 0, *(booking.lane + 1 for booking in bookings)])
    return range(1, last_lane, 2)


def shifts(bookings: Sequence[Booking], pairs: range, house_lanes: int | None) -> list[Shift]:
    """One day's, in order. Times at which no league bowls are left out."""
    times = sorted({time for booking in bookings for time in (booking.start, booking.end)})
    found = []
    for start, end in pairwise(times):
        on_now = [booking for booking in bookings if booking.start <= start < booking.end]
        if on_now:
            found.append(Shift(start, end, _stretches(on_now, pairs, house_lanes)))
    return found


def _stretches(bookings: list[Booking], pairs: range, house_lanes: int | None) -> list[Stretch]:
    def use_of(lane: int) -> tuple[list[tuple[str, str]], bool]:
        leagues = sorted((booking.name, booking.slug) for booking in bookings if booking.lane == lane)
        return leagues, house_lanes is None or lane < house_lanes

    stretches = []
    for (leagues, exists), run in groupby(pairs, use_of):
        lanes = list(run)
        stretches.append(Stretch(lanes[0], lanes[-1] + 1, leagues, exists))
    return stretches


def past_the_house(last_lane: int, house_lanes: int | None) -> str:
    """The doubt about a schedule that runs to that lane. Empty if it fits, or the house has not said how big it is."""
    if house_lanes is None or last_lane <= house_lanes:
        return ""
    return f"The schedule runs to lane {last_lane}, but the center has only {house_lanes} lanes."
