"""The average book: each person's games by bowling year and league, and the entering average that it gives them."""

import datetime
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from league.rules.figures import Figure
from league.rules.match.averages import average_of
from league.rules.settings import Rules
from league.rules.words import count

FIRST_MONTH = 8  # a bowling year runs from 1 August to 31 July
YEARS_LOOKED_BACK = 2  # an older average is no guide to how someone bowls now


def bowling_year(day: datetime.date) -> int:
    """The calendar year in which that day's bowling year began."""
    return day.year if day.month >= FIRST_MONTH else day.year - 1


def days_of(year: int) -> tuple[datetime.date, datetime.date]:
    """The first and last day of a bowling year."""
    return datetime.date(year, FIRST_MONTH, 1), datetime.date(year + 1, FIRST_MONTH, 1) - datetime.timedelta(days=1)


def year_name(year: int) -> str:
    """Such as 2026-27."""
    return f"{year}-{(year + 1) % 100:02}"


def has_usual_scoring(rules: Rules) -> bool:
    """Whether games by these rules can be set beside other leagues', which no-tap and current-frame games cannot."""
    return rules.scoring == "traditional"


class Bowled(NamedTuple):
    """Games of one person that count in a league's average: one day's, or those carried in."""

    person_id: int
    league_id: int
    league_name: str
    day: datetime.date
    games: int
    pins: int
    in_book: bool  # they had the usual scoring


@dataclass
class Total:
    games: int = 0
    pins: int = 0

    @classmethod
    def of(cls, bowled: Sequence[Bowled]) -> "Total":
        return cls(sum(each.games for each in bowled), sum(each.pins for each in bowled))

    @property
    def average(self) -> Figure:
        return average_of(self.pins, self.games)

    def __str__(self) -> str:
        return f"{self.average} in {count(self.games, 'game')}"


def by_league(bowled: Iterable[Bowled]) -> list[list[Bowled]]:
    """The games of each league, the league that they began first coming first."""
    leagues = defaultdict(list)
    for each in sorted(bowled, key=lambda each: (each.day, each.league_name)):
        leagues[each.league_id].append(each)
    return list(leagues.values())


def by_year(bowled: Iterable[Bowled]) -> dict[int, list[Bowled]]:
    """The games of each bowling year, the earliest first."""
    years = defaultdict(list)
    for each in bowled:
        years[bowling_year(each.day)].append(each)
    return dict(sorted(years.items()))


class BookAverage(NamedTuple):
    """An entering average, and where it comes from."""

    average: int
    line: str  # such as "169 in 90 games, Tuesday Mixed 2026"


class Entering(NamedTuple):
    """A league, as far as its entering averages depend on it."""

    rules: Rules
    first_night: datetime.date
    last_night: datetime.date
    last_season_id: int | None


def entering_average(league: Entering, bowled: Sequence[Bowled]) -> BookAverage | None:
    """What one person's games in other leagues give them, by the league's rule. None if too few of them count."""
    rules = league.rules
    if rules.entering_source == "last-season":
        own = [each for each in bowled if each.league_id == league.last_season_id]
        found = _in_one_league(own, rules.entering_minimum)
        if found or not rules.entering_elsewhere:
            return found

    first_day, _ = days_of(bowling_year(league.first_night) - YEARS_LOOKED_BACK)
    in_book = [each for each in bowled if each.in_book and first_day <= each.day <= league.last_night]
    # Games since the first night are the last resort, so that a late joiner is rated as the others were.
    before_it_began = [each for each in in_book if each.day < league.first_night]
    for games in (before_it_began, in_book):
        for year, of_year in reversed(by_year(games).items()):
            if rules.entering_source == "composite":
                found = _composite(of_year, year, rules.entering_minimum)
            else:
                found = _highest(of_year, rules.entering_minimum)
            if found:
                return found
    return None


def _in_one_league(bowled: Sequence[Bowled], minimum: int) -> BookAverage | None:
    total = Total.of(bowled)
    if total.games < minimum:
        return None
    return BookAverage(total.average.value, f"{total}, {bowled[0].league_name}")


def _highest(bowled: Sequence[Bowled], minimum: int) -> BookAverage | None:
    averages = [_in_one_league(games, minimum) for games in by_league(bowled)]
    return max(filter(None, averages), default=None)


def _composite(bowled: Sequence[Bowled], year: int, minimum: int) -> BookAverage | None:
    leagues, total = by_league(bowled), Total.of(bowled)
    if len(leagues) == 1 or total.games < minimum:
        return _in_one_league(bowled, minimum)
    return BookAverage(total.average.value, f"{total}, composite of {len(leagues)} leagues in {year_name(year)}")


def latest_line(bowled: Sequence[Bowled]) -> str:
    """The league that someone bowled in last, such as "150 in 9 games, Tuesday Mixed 2026"."""
    latest = max(bowled, key=lambda each: each.day)
    total = Total.of([each for each in bowled if each.league_id == latest.league_id])
    return f"{total}, {latest.league_name}"
