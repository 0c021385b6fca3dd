"""A whole season worked out: first every bowler's pins in the order bowled, then each match."""

import datetime
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from league.rules.facts import PLAYOFF_NIGHTS, EntryFact, MatchFact, NightFact, PlaceFact, SeasonFacts, When
from league.rules.figures import Figure
from league.rules.match.averages import Averages, BowledGames
from league.rules.match.handicap import bowler_handicap
from league.rules.match.lineups import SeriesResult
from league.rules.match.matches import MatchResult, SideResult, score_match
from league.rules.season.bonuses import Bonus, night_bonuses
from league.rules.season.calendar import Calendar, carried_through, is_carried_in, roster_week
from league.rules.season.carried_in import CarriedIn
from league.rules.settings import MAX_WEEKS, Rules

if TYPE_CHECKING:
    from league.rules.season.standings import Standings


class BowledSeries(NamedTuple):
    """One series, with the match around it."""

    match: MatchResult
    side: SideResult
    series: SeriesResult


class Season:
    """Shared between requests once cached: read it, never change it."""

    def __init__(self, facts: SeasonFacts, earlier: "Season | None" = None) -> None:
        """With the same league as it was `earlier`, only the matches that may have moved are scored again."""
        self.facts, self.rules = facts, facts.rules
        self.teams, self.entries, self.nights = facts.teams, facts.entries, facts.nights
        self.roster_weeks = {week: roster_week(night, self.nights.values()) for week, night in self.nights.items()}
        carried = carried_through(self.teams.values())
        played = [
            _as_drawn(match) if is_carried_in(match, self.nights[match.week], carried) else match
            for match in facts.matches
            if not self.nights[match.week].cancelled
        ]
        self.bowled_games = BowledGames(
            [pins for match in played for pins in match.pins], self.rules.weeks_out_of_averages
        )
        unmoved = self._unmoved(earlier) if earlier else {}
        self.matches = [unmoved.get(match) or score_match(self.averages(match.week), match) for match in played]
        self.tables: dict[tuple[int, int], Standings] = {}  # by week and segment: those asked for so far

    def _unmoved(self, earlier: "Season") -> dict[MatchFact, MatchResult]:
        """A result depends only on its match, the rules, and its bowlers' entries and earlier games."""
        if earlier.rules != self.rules or earlier.roster_weeks != self.roster_weeks:
            return {}
        edited = {pk for pk in {*earlier.entries, *self.entries} if self.entries.get(pk) is not earlier.entries.get(pk)}
        suspects = edited | self.bowled_games.differences(earlier.bowled_games)
        self.bowled_games.reuse_order(earlier.bowled_games, self.entries.keys() - suspects)

        def has_moved(entry_id: int, when: When) -> bool:
            entry = earlier.entries.get(entry_id)
            if entry is None or entry_id in edited:
                return True
            return self.bowled_games.scores_before(entry, when) != earlier.bowled_games.scores_before(entry, when)

        def is_unmoved(match: MatchFact) -> bool:
            return suspects.isdisjoint(match.entry_ids) or not any(
                has_moved(entry_id, series.when(match.week))
                for series in match.series
                for entry_id in suspects.intersection((series.entry_id, series.absentee_id))
            )

        return {result.fact: result for result in earlier.matches if is_unmoved(result.fact)}

    def rules_for(self, week: int | None) -> Rules:
        """The rules that hold on a night, or with None, after the season."""
        if week in self.roster_weeks:
            return self.rules.for_night(week, self.roster_weeks[week])
        return self.rules.for_week(self.calendar.roster_week(week))

    def averages(self, week: int | None) -> Averages:
        """The averages for a night, or with None, for after the season."""
        if week is None or week not in self.nights:
            return Averages(
                self.rules_for(week), self.entries, self.bowled_games, MAX_WEEKS + 1, self.calendar.roster_week(week)
            )
        return Averages(self.rules_for(week), self.entries, self.bowled_games, week, self.roster_weeks[week])

    @cached_property
    def calendar(self) -> Calendar:
        return Calendar(self.facts, self.by_week)

    @cached_property
    def carried_in(self) -> CarriedIn:
        return CarriedIn(self.facts)

    @cached_property
    def weeks(self) -> list[int]:
        """The regular weeks: not roll-offs or playoffs, and not cancelled."""
        return [week for week, night in self.nights.items() if night.is_regular]

    @cached_property
    def counted_weeks(self) -> list[int]:
        """The regular weeks that have points on offer, which a fun night has not."""
        return [week for week in self.weeks if self.rules.for_week(week).counts_in_standings]

    @cached_property
    def playoff_nights(self) -> list[NightFact]:
        """One for each round, in order."""
        return [night for night in self.nights.values() if night.kind in PLAYOFF_NIGHTS]

    @property
    def has_playoffs(self) -> bool:
        """Whether the title is left to playoffs, so that the table does not decide it. They may have no seeds yet."""
        return bool(self.playoff_nights)

    @cached_property
    def divisions(self) -> list[str]:
        """The teams' divisions by name. Teams with none are in the one called "", which comes last."""
        return sorted({team.division for team in self.teams.values()}, key=lambda name: (not name, name.casefold()))

    @cached_property
    def bonuses(self) -> dict[SideResult, list[Bonus]]:
        """The bonus points of each match, for the teams that earned any."""
        found: dict[SideResult, list[Bonus]] = {}
        for week in self.counted_weeks:
            if self.rules.for_week(week).has_bonus_points:
                found |= night_bonuses(self.by_week[week], more_to_come=bool(self.calendar.unfinished(week)))
        return found

    @cached_property
    def by_week(self) -> dict[int, list[MatchResult]]:
        weeks: dict[int, list[MatchResult]] = {week: [] for week in self.nights}
        for match in self.matches:
            weeks[match.fact.week].append(match)
        return weeks

    def sides(self, first: int = 1, last: int | None = None) -> Iterator[tuple[MatchResult, SideResult]]:
        """Each team's part in each match of those weeks. Roll-offs and playoffs count only in averages."""
        for week in self.weeks:
            if week >= first and (last is None or week <= last):
                yield from ((match, side) for match in self.by_week[week] for side in match.sides)

    @cached_property
    def all_series(self) -> dict[int, list[BowledSeries]]:
        """Each bowler's series in the order bowled, by entry id. Extra nights are in; pacing is not."""
        found: dict[int, list[BowledSeries]] = {entry_id: [] for entry_id in self.entries}
        for match in self.matches:
            for side in match.sides:
                for series in side.series:
                    if series.entry and series.fact.position:
                        found[series.entry.id].append(BowledSeries(match, side, series))
        for each in found.values():
            each.sort(key=lambda bowled_series: bowled_series.series.fact.when(bowled_series.match.fact.week))
        return found

    @cached_property
    def _places(self) -> dict[int, list[PlaceFact]]:
        places = defaultdict(list)
        for place in sorted(self.facts.places, key=lambda place: (place.position is None, place.position)):
            places[place.team_id].append(place)
        return dict(places)

    def roster(self, team_id: int, week: int | None) -> list[PlaceFact]:
        """A team's members on a night, or with None, after the season. In lineup order, any further members last."""
        return self.members(team_id, self.roster_weeks.get(week or 0) or self.calendar.roster_week(week))

    def members(self, team_id: int, roster_week: int) -> list[PlaceFact]:
        return [place for place in self._places.get(team_id, ()) if place.holds_in(roster_week)]

    @cached_property
    def _places_by_entry(self) -> dict[int, list[PlaceFact]]:
        places = defaultdict(list)
        for place in self.facts.places:
            places[place.entry_id].append(place)
        return dict(places)

    def places_of(self, entry_id: int) -> list[PlaceFact]:
        """A bowler's spells on any team's roster."""
        return self._places_by_entry.get(entry_id, [])

    def roster_team(self, entry_id: int, week: int | None) -> int | None:
        """The team whose roster holds the bowler on that night, if any."""
        roster_week = self.roster_weeks.get(week or 0) or self.calendar.roster_week(week)
        return next((place.team_id for place in self.places_of(entry_id) if place.holds_in(roster_week)), None)

    def series_in(self, entry_id: int, week: int) -> BowledSeries | None:
        """A bowler's place in a lineup of that week. Of two, the later."""
        return next((each for each in reversed(self.all_series[entry_id]) if each.match.fact.week == week), None)

    def team_bowled_for(self, entry_id: int, week: int) -> int | None:
        """The team whose lineup has the bowler in that week, or failing that, whose roster does."""
        in_lineup = self.series_in(entry_id, week)
        return in_lineup.side.team_id if in_lineup else self.roster_team(entry_id, week)

    @cached_property
    def _matches_by_team(self) -> dict[tuple[int | None, int | None], MatchResult]:
        return {(side.team_id, match.fact.week): match for match in self.matches for side in match.sides}

    def match_of(self, team_id: int | None, week: int | None) -> MatchResult | None:
        return self._matches_by_team.get((team_id, week))

    def team_name(self, team_id: int, week: int | None) -> str:
        """What a team was called on a night, or with None, is called now."""
        team = self.teams[team_id]
        return team.name_in(self.roster_weeks[week]) if week else team.name

    def title(self, match: MatchFact) -> str:
        return " v ".join(self.team_name(team_id, match.week) if team_id else "Bye" for team_id in match.team_ids)

    def is_substitute(self, bowled_series: BowledSeries) -> bool:
        roster = self.roster(bowled_series.side.team_id, bowled_series.match.fact.week)
        return all(place.entry_id != bowled_series.series.fact.entry_id for place in roster)

    def date_of(self, week: int | None) -> datetime.date:
        """The day to work out a night's averages for. After the season, every game counts."""
        if week is None or week not in self.nights:
            return datetime.date.max
        return self.calendar.dates.get(week, self.nights[week].date)

    def going_in(self, entry: EntryFact, week: int | None) -> tuple[Figure | None, Figure | None]:
        """The average and handicap for a series on a night, or with None, after the season."""
        average = self.averages(week).going_in(entry, self.date_of(week))
        return average, average and bowler_handicap(self.rules_for(week), average, entry.division)


def _as_drawn(match: MatchFact) -> MatchFact:
    """Only who was to meet whom. Absences or a forfeit entered for a carried-in week would count it twice."""
    return MatchFact(match.id, match.week, match.lane, match.date, match.team_ids)
