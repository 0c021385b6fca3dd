"""Matches as the calendar gives them. A page takes a match's day, note and handicaps from here."""

import datetime
from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

from league.rules.facts import EntryFact
from league.rules.match.matches import MatchResult, SideResult
from league.rules.playoffs.outcome import Playoffs, playoffs_of
from league.rules.playoffs.planning import playing_on
from league.rules.season.calendar import NO_DATE_YET, UNFINISHED, MatchState
from league.rules.season.expected import expected
from league.rules.season.results import Season
from league.rules.words import listed, short_date

BowlsFor = Callable[[int], int | None]  # given a week, the team that someone bowls for that night, if any


class Fixture:
    """One match, with its own day, its note, and its lineups on the handicaps for that day."""

    def __init__(self, season: Season, match: MatchResult) -> None:
        self._season = season
        self.match = match
        self.state = season.calendar.state(match)
        day = season.calendar.day_of(match)
        self.day = None if day == NO_DATE_YET else day  # None while it is postponed with no date agreed
        self.is_moved = day != season.nights[match.fact.week].date

    @cached_property
    def expected(self) -> MatchResult:
        """The match with the roster in every position that has nobody yet."""
        return expected(self._season, self.match.fact)

    @property
    def moved_note(self) -> str:
        """Such as "Moved to Tue 5 Jan 2027". Empty for a match on its own night."""
        if self.day is None:
            return "Postponed"
        if not self.is_moved:
            return ""
        verb = "Moved to" if self.state in UNFINISHED else "Bowled"
        return f"{verb} {short_date(self.day)}"

    @property
    def note(self) -> str:
        """Whatever needs saying about it. Empty for most matches."""
        season, fact = self._season, self.match.fact
        if fact.forfeited_by:
            return f"Forfeited by {season.team_name(fact.forfeited_by, fact.week)}"
        short = [side for side in self.match.sides if any(game.forfeited for game in side.games)]
        if short:
            return f"No legal lineup: {listed(season.team_name(side.team_id, fact.week) for side in short)}"
        if self.state is MatchState.CARRIED_IN:
            return "Carried in"
        is_past = self.day is not None and self.day < season.facts.today
        if self.state is MatchState.BEING_BOWLED:
            return "Scores missing" if is_past else "Part bowled"
        if self.state in UNFINISHED and is_past and not self.is_moved and len(self.match.sides) == 2:
            return "No scores"
        return self.moved_note

    def side_of(self, team_id: int) -> SideResult:
        return next(side for side in self.match.sides if side.team_id == team_id)

    def is_bowled_ahead_by(self, team_id: int) -> bool:
        """Whether that team has all its scores in from an earlier day, and so need not come."""
        side = self.side_of(team_id)
        last_bowled = self.match.fact.last_bowled_by_side.get(side.side)
        if last_bowled is None or not all(game.settled for game in side.games):
            return False
        return self.day is None or last_bowled < self.day


class Outing(NamedTuple):
    """A day on which a team is due on the lanes."""

    day: datetime.date
    week: int
    team_id: int


class Fixtures:
    """A season's fixtures, and when each team and bowler bowls next."""

    def __init__(self, season: Season) -> None:
        self._season = season
        self._outings: dict[int, list[Outing]] = {}  # by team

    def of(self, match: MatchResult) -> Fixture:
        return Fixture(self._season, match)

    def in_week(self, week: int) -> list[Fixture]:
        """By lane."""
        return [self.of(match) for match in self._season.by_week[week]]

    def of_team(self, team_id: int | None, week: int) -> Fixture | None:
        match = self._season.match_of(team_id, week)
        return self.of(match) if match else None

    def day_of_night(self, week: int) -> datetime.date | None:
        """When all its matches have moved, a night has moved too. None if all are postponed with no date."""
        day = self._season.date_of(week)
        return None if day == NO_DATE_YET else day

    @cached_property
    def playoffs(self) -> Playoffs | None:
        return playoffs_of(self._season)

    def is_in_playoff_round(self, team_id: int, week: int) -> bool:
        """Whether the team has earned its place in that night's round."""
        if self._season.nights[week] not in self._season.playoff_nights or self.playoffs is None:
            return False
        return team_id in playing_on(self.playoffs, week)

    # Who bowls next

    def team_bowls_for(self, team_id: int) -> BowlsFor:
        """A team bowls for itself from the week that it joins until it withdraws."""
        team, calendar = self._season.teams[team_id], self._season.calendar
        return lambda week: team_id if team.bowls_in(calendar.roster_week(week)) else None

    def bowler_bowls_for(self, entry: EntryFact) -> BowlsFor:
        """A substitute has the matches that they are in the lineup for."""
        return lambda week: self._season.team_bowled_for(entry.id, week)

    def next_day(self) -> datetime.date | None:
        """The first day, from today on, on which the league has anything to bowl."""
        calendar, days = self._season.calendar, []
        for week in calendar.order:
            days += [calendar.day_of(match) for match in calendar.unfinished(week)]
            if not (self._season.by_week[week] or calendar.is_carried_in(week)):
                days.append(calendar.dates[week])
        return min((day for day in days if self._season.facts.today <= day < NO_DATE_YET), default=None)

    def next_of_team(self, team_id: int) -> Outing | None:
        return self._first_outing({team_id}, self.team_bowls_for(team_id))

    def next_of_bowler(self, entry: EntryFact) -> Outing | None:
        team_ids = {place.team_id for place in self._season.places_of(entry.id)}
        team_ids |= {each.side.team_id for each in self._season.all_series[entry.id]}
        return self._first_outing(team_ids, self.bowler_bowls_for(entry))

    def next_week_of_team(self, team_id: int) -> int | None:
        """The week that its next handicap is for. With no match to come, that is the league's next night."""
        outing = self.next_of_team(team_id)
        return outing.week if outing else self._season.calendar.next

    def next_week_of_bowler(self, entry: EntryFact) -> int | None:
        """The same, for a bowler."""
        outing = self.next_of_bowler(entry)
        return outing.week if outing else self._season.calendar.next

    def _first_outing(self, team_ids: set[int], bowls_for: BowlsFor) -> Outing | None:
        outings = sorted(outing for team_id in team_ids for outing in self._outings_of(team_id))
        return next((outing for outing in outings if bowls_for(outing.week) == outing.team_id), None)

    def _outings_of(self, team_id: int) -> list[Outing]:
        """From today on."""
        if team_id not in self._outings:
            found = []
            for week in self._season.calendar.order:
                day = self._day_due(team_id, week)
                if day and day >= self._season.facts.today:
                    found.append(Outing(day, week, team_id))
            self._outings[team_id] = found
        return self._outings[team_id]

    def _day_due(self, team_id: int, week: int) -> datetime.date | None:
        """None if the team has nothing left to bowl in that week, or no day for it."""
        season, night = self._season, self._season.nights[week]
        if season.calendar.is_carried_in(week):
            return None
        if not season.by_week[week]:  # the lanes are not drawn yet
            return night.date if night.is_regular or self.is_in_playoff_round(team_id, week) else None
        fixture = self.of_team(team_id, week)
        if fixture is None or fixture.state not in UNFINISHED or fixture.is_bowled_ahead_by(team_id):
            return None
        return fixture.day
