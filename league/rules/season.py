"""A whole season worked out: first every bowler's pins in the order bowled, then each match."""

import datetime
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from league.rules.averages import Ledger, standing_average
from league.rules.facts import EntryFact, MatchFact, NightKind, PlaceFact, SeasonFacts, SeriesFact
from league.rules.figures import Figure
from league.rules.handicap import bowler_handicap
from league.rules.lineups import SeriesResult
from league.rules.matches import MatchResult, SideResult, score_match


class Outing(NamedTuple):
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
        played = [match for match in facts.matches if not facts.nights[match.week].cancelled]
        self.ledger = Ledger([pins for match in played for pins in match.pins])
        kept = self._unmoved(earlier) if earlier else {}
        self.matches = [
            kept.get(match) or score_match(self.rules, self.entries, self.ledger, match) for match in played
        ]

    def _unmoved(self, earlier: "Season") -> dict[MatchFact, MatchResult]:
        """A result depends only on its match, the rules, and its bowlers' entries and earlier pins."""
        if earlier.rules != self.rules:
            return {}
        edited = {pk for pk in {*earlier.entries, *self.entries} if self.entries.get(pk) is not earlier.entries.get(pk)}
        suspects = edited | self.ledger.differences(earlier.ledger)

        def moved(series: SeriesFact, week: int) -> bool:
            entry, when = earlier.entries.get(series.entry_id or 0), (series.date, week)
            return (
                not entry or entry.id in edited or self.ledger.before(entry, when) != earlier.ledger.before(entry, when)
            )

        return {
            result.fact: result
            for result in earlier.matches
            if suspects.isdisjoint(result.fact.entry_ids)
            or not any(moved(series, result.fact.week) for series in result.fact.series if series.entry_id in suspects)
        }

    @cached_property
    def weeks(self) -> list[int]:
        """The weeks that count in the standings: not roll-offs, and not cancelled."""
        return [week for week, night in self.nights.items() if night.kind != NightKind.ROLL_OFF and not night.cancelled]

    @cached_property
    def by_week(self) -> dict[int, list[MatchResult]]:
        weeks: dict[int, list[MatchResult]] = {week: [] for week in self.nights}
        for match in self.matches:
            weeks[match.fact.week].append(match)
        return weeks

    @cached_property
    def latest_week(self) -> int:
        """The last week in which a game counts; 0 before the first."""
        scored = (
            week
            for week in reversed(self.weeks)
            if any(side.has_result for match in self.by_week[week] for side in match.sides)
        )
        return next(scored, 0)

    def sides(self, first: int = 1, last: int | None = None) -> Iterator[tuple[MatchResult, SideResult]]:
        """Each team's part in each match of those weeks. Roll-offs are left out: they count only in averages."""
        for week in self.weeks:
            if week >= first and (last is None or week <= last):
                yield from ((match, side) for match in self.by_week[week] for side in match.sides)

    @cached_property
    def outings(self) -> dict[int, list[Outing]]:
        """Each bowler's series in the order bowled, by entry id. Roll-offs are in; pacing is not."""
        found: dict[int, list[Outing]] = {entry_id: [] for entry_id in self.entries}
        for match in self.matches:
            for side in match.sides:
                for series in side.series:
                    if series.entry and series.fact.position:
                        found[series.entry.id].append(Outing(match, side, series))
        for each in found.values():
            each.sort(key=lambda outing: (outing.series.fact.date, outing.match.fact.week))
        return found

    @cached_property
    def _places(self) -> dict[int, list[PlaceFact]]:
        places = defaultdict(list)
        for place in sorted(self.facts.places, key=lambda place: (place.position is None, place.position)):
            places[place.team_id].append(place)
        return dict(places)

    def roster(self, team_id: int, week: int) -> list[PlaceFact]:
        """In lineup order, any further members last."""
        return [place for place in self._places.get(team_id, ()) if place.holds_in(week)]

    def title(self, match: MatchFact) -> str:
        return " v ".join(self.teams[team_id].name if team_id else "Bye" for team_id in match.team_ids)

    def is_substitute(self, outing: Outing) -> bool:
        roster = self.roster(outing.side.team_id, outing.match.fact.week)
        return all(place.entry_id != outing.series.fact.entry_id for place in roster)

    def going_in(self, entry: EntryFact, week: int) -> tuple[Figure | None, Figure | None]:
        """The average and handicap for a series on that week's night, or after the season if there is no such week."""
        date = self.nights[week].date if week in self.nights else datetime.date.max
        average = standing_average(self.rules, entry, self.ledger, (date, week))
        return average, average and bowler_handicap(self.rules, average, entry.division)
