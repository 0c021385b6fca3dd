"""Who bowls on a night, and what each of their games is worth in a pot."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Collection
from functools import cached_property
from typing import NamedTuple

from league.rules.facts import GameFact, Kind, SeriesFact
from league.rules.match.handicap import bowler_handicap
from league.rules.match.lineups import SeriesResult
from league.rules.match.matches import MatchResult, SideResult
from league.rules.match.stand_ins import stand_ins
from league.rules.season.calendar import MatchState
from league.rules.season.results import Season


class Score(NamedTuple):
    """One bowler's settled game."""

    pins: int = 0
    handicap: int = 0
    why_nothing: str = ""  # for a game that does not count

    @property
    def total(self) -> int:
        return self.pins + self.handicap

    @property
    def working(self) -> str:
        if self.why_nothing:
            return f"0 ({self.why_nothing})"
        if self.handicap:
            return f"{self.total} ({self.pins} {'+' if self.handicap > 0 else '-'} {abs(self.handicap)})"
        return str(self.pins)


class NightScores:
    """One night of a season, as its pots see it."""

    def __init__(self, season: Season, week: int, entrants: Collection[int] = ()) -> None:
        self.season, self.week, self._entrants = season, week, entrants
        self.rules = season.rules_for(week)
        self._sides = [(match, side) for match in season.by_week[week] for side in match.sides]
        self._series: dict[int | None, list[SeriesResult]] = defaultdict(list)
        for _, side in self._sides:
            for series in side.series:
                if series.fact.position:
                    self._series[series.fact.entry_id].append(series)
        self._scratch: dict[tuple[int, int], Score | None] = {}

    @cached_property
    def day(self) -> datetime.date:
        """The night's own date once anyone has bowled on it, and otherwise wherever the whole night has moved to.

        A night that was moved part-way through, as in a power cut, keeps the day on which most of its entrants began.
        """
        date = self.season.nights[self.week].date
        began = Counter(day for entry_id in self._entrants for day in self._days_bowled(entry_id))
        for day, bowlers in sorted(began.items()):
            if day < date and bowlers > len(self._entrants) / 2:
                return day
        everyone = [series.fact for own in self._series.values() for series in own]
        if any(series.date == date and series.scores for series in everyone):
            return date
        return self.season.calendar.dates.get(self.week, date)

    def _days_bowled(self, entry_id: int) -> set[datetime.date]:
        """The dates of a bowler's series that have begun."""
        own = [series.fact for series in self._series.get(entry_id, ())]
        return {series.date for series in own if series.has_begun}

    @cached_property
    def _moved_whole(self) -> bool:
        """Whether the night itself was cut short: several matches began on the day, and each was postponed."""
        cut_short = []
        for match in self.season.by_week[self.week]:
            begun = [series for series in match.fact.series if series.has_begun and series.date == self.day]
            if begun:
                cut_short.append(any(series.postponed_from for series in begun))
        return len(cut_short) > 1 and all(cut_short)

    def _is_postponed(self, series: SeriesFact, number: int) -> bool:
        """Whether that game was left for its match's make-up."""
        if series.postponed_from is None or self._moved_whole:
            return False
        return number >= series.postponed_from

    @cached_property
    def lineups(self) -> dict[int, list[int]]:
        """By team: the bowlers in its lineup that day, less any who are marked absent or bowl on another day."""
        found = {}
        for match, side in self._sides:
            if self._is_on(match) and match.fact.forfeited_by != side.team_id:
                written = [each.fact for each in side.series if each.fact.position and self._is_here(each.fact)]
                bowlers = [series.entry_id for series in written] + self._from_roster(match, side)
                found[side.team_id] = list(dict.fromkeys(filter(None, bowlers)))
        return found

    @property
    def bowlers(self) -> set[int]:
        """Everyone in those lineups."""
        return {entry_id for lineup in self.lineups.values() for entry_id in lineup}

    def _is_on(self, match: MatchResult) -> bool:
        """Whether the match is bowled on the day, or some of it was."""
        if self.season.calendar.state(match) is MatchState.CARRIED_IN:
            return False
        if match.fact.postponed:
            return self.season.calendar.day_of(match) == self.day
        return match.fact.date == self.day or self.season.calendar.day_of(match) == self.day

    def _is_here(self, series: SeriesFact) -> bool:
        if series.date != self.day and series.has_begun:
            return False
        kinds = [series.games.get(number, GameFact()).kind for number in self.rules.game_numbers]
        return any(kind is not Kind.ABSENT for kind in kinds)

    def _from_roster(self, match: MatchResult, side: SideResult) -> list[int | None]:
        """Those who fill the positions that the desk has not written down yet."""
        taken = {series.fact.position for series in side.series}
        placed = {series.entry_id for series in match.fact.series}
        members = [(place.entry_id, place.position) for place in self.season.roster(side.team_id, self.week)]
        return list(stand_ins(self.rules.positions, taken, placed, members).values())

    def handicap(self, entry_id: int) -> int | None:
        """The one that the league gives a bowler going into the night. A newcomer has none."""
        if self.rules.handicap_method == "none":
            return 0
        entry = self.season.entries[entry_id]
        for series in self._series.get(entry_id, ()):
            if series.fact.handicap_override is not None:
                return series.fact.handicap_override
            if series.fact.average_override is not None and series.handicap:
                return series.handicap.value
        average = self.season.averages(self.week).going_in(entry, self.day)
        return bowler_handicap(self.rules, average, entry.division).value if average else None

    def score(self, entry_id: int, game: int, handicap: int) -> Score | None:
        """None while the game may still be bowled."""
        if (entry_id, game) not in self._scratch:
            self._scratch[entry_id, game] = self._scratch_score(entry_id, game)
        scratch = self._scratch[entry_id, game]
        if scratch is None or scratch.why_nothing:
            return scratch
        return Score(scratch.pins, handicap)

    def _scratch_score(self, entry_id: int, number: int) -> Score | None:
        why_nothing = ""
        for series in self._series.get(entry_id, ()):
            game = series.fact.games.get(number, GameFact())
            is_postponed = self._is_postponed(series.fact, number)
            if game.counts and series.fact.date == self.day and not is_postponed:
                return Score(game.total or 0)
            if game.settled:
                why_nothing = _why_nothing(game)
            elif is_postponed:
                why_nothing = "postponed"
        if why_nothing:
            return Score(why_nothing=why_nothing)
        if any(self._is_to_come(entry_id, match, side, number) for match, side in self._sides_of(entry_id)):
            return None
        return Score(why_nothing="did not bowl")

    def _sides_of(self, entry_id: int) -> list[tuple[MatchResult, SideResult]]:
        """Where a bowler may yet bowl. Someone on no lineup or roster could turn up for any team."""
        own = []
        for match, side in self._sides:
            in_lineup = any(series.fact.entry_id == entry_id for series in side.series)
            if in_lineup or any(place.entry_id == entry_id for place in self.season.roster(side.team_id, self.week)):
                own.append((match, side))
        return own or self._sides

    def _is_to_come(self, entry_id: int, match: MatchResult, side: SideResult, number: int) -> bool:
        calendar = self.season.calendar
        if match.fact.final or side.games[number - 1].settled:
            return False
        if not self._is_on(match):
            # The rest of a series that began on the day has moved with the whole night, or goes on that day.
            return self.day in self._days_bowled(entry_id)
        if calendar.state(match) is MatchState.NOTHING_TO_BOWL:  # a team with a bye may bowl, or stay at home
            return any(map(self._is_on, calendar.unfinished(self.week)))
        return True


def _why_nothing(game: GameFact) -> str:
    if game.counts:
        return "bowled on another day"
    if game.kind in (Kind.ABSENT, Kind.VACANT):
        return "absent"
    return "void" if game.kind is Kind.VOID else "part of a game"
