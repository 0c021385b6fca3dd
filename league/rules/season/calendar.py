"""Where a season stands: the order of its nights, the state of each match, and what is still to bowl.

A week's number only names a night. A roll-off may be "week 31" in December, and week 6 may be bowled after week 9. So
nothing else compares week numbers to tell what comes first. No figure depends on today's date.
"""

import datetime
from collections.abc import Iterable, Mapping
from enum import StrEnum
from functools import cached_property

from league.rules.facts import EXTRA_NIGHTS, PLAYOFF_NIGHTS, MatchFact, NightFact, SeasonFacts, TeamFact
from league.rules.match.matches import MatchResult
from league.rules.settings import Rules

NO_DATE_YET = datetime.date.max


class MatchState(StrEnum):
    CARRIED_IN = "carried in"  # bowled before the league moved here: its points came from a standing sheet
    TO_COME = "to come"  # a pre-bowl does not start a match
    BEING_BOWLED = "being bowled"
    BOWLED = "bowled"  # every score is in, and it has not been made final
    POSTPONED = "postponed"
    FINAL = "final"
    NOTHING_TO_BOWL = "nothing to bowl"


UNFINISHED = frozenset({MatchState.TO_COME, MatchState.BEING_BOWLED, MatchState.POSTPONED})


def roster_week(night: NightFact, nights: Iterable[NightFact]) -> int:
    """The week whose rosters, re-ratings and rules hold on a night.

    A regular night has its own, whenever it is bowled. A roll-off or playoff has those reached by its date.
    """
    if night.kind not in EXTRA_NIGHTS:
        return night.week
    return max((each.week for each in nights if each.is_regular and each.date <= night.date), default=1)


def carried_through(teams: Iterable[TeamFact]) -> int:
    """The last week on the standing sheet that a league moved in with; 0 for a league that began here."""
    return max((team.carry_week for team in teams), default=0)


def is_carried_in(match: MatchFact, night: NightFact, carried: int) -> bool:
    """Whether a match is in a week that was carried in. One that was given real scores all the same is not."""
    return night.kind not in EXTRA_NIGHTS and night.week <= carried and match.last_bowled is None


def has_nothing_to_bowl(rules: Rules, teams: int) -> bool:
    """Whether a match of so many teams has no points on offer."""
    return teams == 0 or (teams == 1 and rules.bye_points == "none")


def match_state(rules: Rules, match: MatchResult, night_date: datetime.date) -> MatchState:
    """The state of a match that was not carried in."""
    fact = match.fact
    if fact.final:
        return MatchState.FINAL
    if match.sides and match.is_bowled:
        return MatchState.BOWLED
    if has_nothing_to_bowl(rules, len(match.sides)):
        return MatchState.NOTHING_TO_BOWL
    bowled = fact.last_bowled or datetime.date.min
    if fact.postponed:
        make_up_begun = bowled > night_date or bowled == fact.date != night_date
        return MatchState.BEING_BOWLED if make_up_begun else MatchState.POSTPONED
    return MatchState.BEING_BOWLED if bowled >= fact.date else MatchState.TO_COME


class Calendar:
    """A season's nights in the order of their dates. Each is named by its week number."""

    def __init__(self, facts: SeasonFacts, matches: Mapping[int, list[MatchResult]]) -> None:
        self._nights, self._matches = facts.nights, matches
        self._today = facts.today
        self.carried = carried_through(facts.teams.values())
        self.weeks = [week for week, night in facts.nights.items() if night.is_regular]  # those in the standings
        self._states = {match.fact.id: self._work_out_state(match) for each in matches.values() for match in each}

    def _work_out_state(self, match: MatchResult) -> MatchState:
        night = self._nights[match.fact.week]
        if is_carried_in(match.fact, night, self.carried):
            return MatchState.CARRIED_IN
        return match_state(match.rules, match, night.date)

    # Matches

    def state(self, match: MatchResult) -> MatchState:
        return self._states[match.fact.id]

    def unfinished(self, week: int) -> list[MatchResult]:
        """The matches of a night that still have something to bowl, postponed ones included."""
        return [match for match in self._matches[week] if self.state(match) in UNFINISHED]

    def day_of(self, match: MatchResult) -> datetime.date:
        """The day on which a match was, or will be, bowled. NO_DATE_YET for a make-up that has none agreed."""
        fact = match.fact
        if self.state(match) is MatchState.POSTPONED and fact.date == self._nights[fact.week].date:
            return NO_DATE_YET
        return max(fact.date, fact.last_bowled or fact.date)

    def _waiting(self, week: int) -> list[MatchResult]:
        """The unfinished matches that belong to the night itself, and have not been put off to another day."""
        return [match for match in self.unfinished(week) if self.day_of(match) == self.dates[week]]

    def owed(self) -> list[MatchResult]:
        """The make-ups owed: postponed matches, and those that the league has left behind."""
        found = []
        for week in self.order:
            for match in self.unfinished(week):
                overdue = week == self.latest and self.day_of(match) < self._today
                if match.fact.postponed or overdue or self.is_before(week, self.latest):
                    found.append(match)
        return found

    def left_open(self) -> list[int]:
        """The nights before today that have begun, and have a match that is neither final nor postponed."""
        open_states = (MatchState.TO_COME, MatchState.BEING_BOWLED, MatchState.BOWLED)

        def is_open(match: MatchResult) -> bool:
            return self.state(match) in open_states and not match.fact.postponed and match.fact.date < self._today

        reached = [week for week in self.order if week == self.latest or self.is_before(week, self.latest)]
        return [week for week in reached if any(map(is_open, self._matches[week]))]

    # Nights

    @cached_property
    def dates(self) -> dict[int, datetime.date]:
        """The day of each night that is not cancelled. When all its matches have moved, the night has moved too."""
        dates = {}
        for week, night in self._nights.items():
            if not night.cancelled:
                matches = [each for each in self._matches[week] if self.state(each) is not MatchState.NOTHING_TO_BOWL]
                days = [self.day_of(match) for match in matches]
                dates[week] = night.date if night.date in days else min(days, default=night.date)
        return dates

    @cached_property
    def order(self) -> list[int]:
        """The nights that are not cancelled, earliest first. Two on one date go by week."""
        return sorted(self.dates, key=lambda week: (self.dates[week], week))

    def is_before(self, week: int, other: int | None) -> bool:
        if week not in self.dates or other not in self.dates:
            return False
        return (self.dates[week], week) < (self.dates[other], other)

    def is_carried_in(self, week: int) -> bool:
        return week <= self.carried and (week not in self._nights or self._nights[week].kind not in EXTRA_NIGHTS)

    def roster_week(self, week: int | None) -> int:
        """The week whose rosters and re-ratings hold on that night, or with None, once the season is over."""
        if week is None:
            return max(self.weeks, default=self.carried) + 1
        return roster_week(self._nights[week], self._nights.values()) if week in self._nights else week

    @cached_property
    def begun(self) -> list[int]:
        """The nights that have been bowled, are being bowled or were carried in, earliest first."""
        found, skipped_one = [], False
        for week in self.order:
            has_begun = self._has_begun_after_a_gap if skipped_one else self._has_begun
            if self.is_carried_in(week) or has_begun(week):
                found.append(week)
                skipped_one = False
            elif self._nights[week].is_regular:
                skipped_one = True
        return found

    def _has_begun(self, week: int) -> bool:
        """Pre-bowls do not begin a night, unless they leave nothing to bowl on it."""
        decided = any(self.state(match) in (MatchState.BOWLED, MatchState.FINAL) for match in self._matches[week])
        return self._has_scores(week) or (decided and not self._waiting(week))

    def _has_begun_after_a_gap(self, week: int) -> bool:
        """The night before is untouched: either it was lost, or these scores are a pre-bowl that nobody dated."""
        if not (self._nights[week].is_regular and self._has_scores(week)):
            return False
        teams = sum(len(match.sides) for match in self._matches[week])
        idle = sum(len(match.sides) - self._teams_bowling(match) for match in self._waiting(week))
        following = self.order[self.order.index(week) + 1 :][:1]
        has_come = self.dates[week] <= self._today or any(map(self._has_scores, following))
        return has_come and 2 * idle < teams

    def _has_scores(self, week: int) -> bool:
        return any(map(self._teams_bowling, self._matches[week]))

    def _teams_bowling(self, match: MatchResult) -> int:
        """How many of its teams have a score from the night itself, or later."""
        day = self.dates[match.fact.week]
        return sum(last >= day for last in match.fact.last_bowled_by_side.values())

    @property
    def latest(self) -> int | None:
        """The night bowled most recently, which may still be going on."""
        return self.begun[-1] if self.begun else None

    @cached_property
    def next(self) -> int | None:
        """The first night after the latest that has something to bowl, or has yet to be drawn."""
        later = self.order[self.order.index(self.latest) + 1 :] if self.latest else self.order
        return next((week for week in later if self.unfinished(week) or not self._matches[week]), None)

    def after(self, week: int | None) -> int | None:
        """The night that follows one. None, or a week from before the schedule, is followed by the first night."""
        if week == self.latest or (week not in self._nights and self.latest is None):
            return self.next
        if week is None or week not in self._nights:
            return next(iter(self.order), None)
        when = (self.dates.get(week, self._nights[week].date), week)
        return next((each for each in self.order if (self.dates[each], each) > when), None)

    @property
    def in_hand(self) -> int | None:
        """The night whose scores come next: the latest while it is unfinished, and then the next."""
        if self.latest and self._waiting(self.latest):
            return self.latest
        return self.next

    @property
    def last_finished(self) -> int | None:
        """The latest night, or the one before it while the latest is still being bowled."""
        finished = self.begun[:-1] if self.in_hand == self.latest else self.begun
        return finished[-1] if finished else None

    def night_for_fees(self) -> int | None:
        """The night whose envelopes are being handed in: the last whose day has come, or else the first."""
        charged = [week for week in self.order if self._nights[week].is_regular and not self.is_carried_in(week)]
        come = [week for week in charged if self.dates[week] <= self._today]
        return come[-1] if come else next(iter(charged), None)

    # The standings

    def table_week(self, week: int | None) -> int:
        """The highest week that the standings had reached by that night. They count every week up to it."""
        if week is None or week not in self.dates:
            return week or self.carried
        reached = [each for each in self.begun if self._nights[each].is_regular and not self.is_before(week, each)]
        own = [week] if self._nights[week].is_regular else []
        return max([*reached, *own], default=self.carried)

    @cached_property
    def through(self) -> int:
        """The week that the standings have reached now; 0 before the first night."""
        return max(self.table_week(self.latest), self.carried)

    @cached_property
    def with_points(self) -> set[int]:
        """The weeks in which any game counts in the standings, pre-bowled or not."""
        return {
            week for week in self.weeks if any(side.has_result for each in self._matches[week] for side in each.sides)
        }

    def has_reached(self, week: int) -> bool:
        """Whether there are standings to show after a night."""
        if self._nights[week].kind in EXTRA_NIGHTS:
            return week in self.begun or self.is_before(week, self.latest)
        return week <= self.through

    @cached_property
    def first_open_week(self) -> int:
        """The week from which a change to the rosters or the draw is offered: the next that is past the standings."""
        later = (week for week in self.order if week > self.through and self._nights[week].is_regular)
        return next(later, max(self.weeks, default=1))

    @cached_property
    def part_bowled(self) -> list[int]:
        """The nights that are under way, or were left half entered: some of their points are still to come."""
        return [week for week in self.begun if self._waiting(week) or self._is_being_made_up(week)]

    def _is_being_made_up(self, week: int) -> bool:
        return any(self.state(match) is MatchState.BEING_BOWLED for match in self._matches[week])

    def is_over(self, weeks: list[int]) -> bool:
        """Whether a segment, given as its weeks, has nothing left to bowl or to draw."""
        if not weeks or not (self._matches[weeks[-1]] or self.is_carried_in(weeks[-1])):
            return False
        return not any(self.unfinished(week) for week in weeks)

    @property
    def season_over(self) -> bool:
        """Whether every night has been bowled, roll-offs and playoffs included. A tie may still need settling."""
        playoffs = [week for week in self.order if self._nights[week].kind in PLAYOFF_NIGHTS]
        all_drawn = all(self._matches[week] for week in playoffs)
        return self.is_over(self.weeks) and all_drawn and not any(self.unfinished(week) for week in self.order)
