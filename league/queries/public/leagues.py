"""A league as its public pages see it: the season, where it has got to, and the address of each thing in it."""

from collections import defaultdict
from functools import cached_property

from league.models import League
from league.queries.clock import today
from league.queries.seasons import season_of
from league.queries.tables import Link
from league.rules.facts import EntryFact, MatchFact, NightKind, PlaceFact
from league.rules.lineups import SeriesResult
from league.rules.season import Season
from league.rules.standings import WHOLE_SEASON
from league.rules.words import ordinal

_PARTS = {2: "half", 3: "third", 4: "quarter"}
_KINDS = {NightKind.POSITION: "Position round", NightKind.ROLL_OFF: "Roll-off"}


class PublicLeague:
    def __init__(self, league: League) -> None:
        self.league, self.url = league, league.get_absolute_url()
        self.season: Season = season_of(league)
        self.rules = self.season.rules
        self.handicapped = self.rules.handicap_method != "none"

    @cached_property
    def bowled_weeks(self) -> list[int]:
        by_week = self.season.by_week
        return [
            week
            for week in self.season.weeks
            if any(match.sides[0].has_result for match in by_week[week] if match.sides)
        ]

    @cached_property
    def week(self) -> int:
        """The last week with results, passing over pre-bowls for nights still to come; 0 before the first."""
        now = today()
        return max(
            (week for week in self.bowled_weeks if self.season.nights[week].date <= now),
            default=self.season.latest_week,
        )

    def has_reached(self, week: int) -> bool:
        """Whether there are standings to show after it."""
        return week <= self.week or (self.season.nights[week].date <= today() and week not in self.season.weeks)

    @cached_property
    def last_night(self) -> int:
        """The same as `week`, except while tonight is still being bowled: then the one before."""
        night = self.season.nights.get(self.week)
        owed = (match for match in self.season.by_week.get(self.week, ()) if not match.fact.postponed)
        if night and night.date == today() and not all(match.settled for match in owed):
            return max((week for week in self.bowled_weeks if week < self.week), default=0)
        return self.week

    def week_after(self, week: int) -> int | None:
        return next((each for each, night in self.season.nights.items() if each > week and not night.cancelled), None)

    def going_into(self, week: int) -> int:
        """The week whose averages and rosters follow on from this one, even past the season's end."""
        return self.week_after(week) or max(self.season.nights, default=0) + 1

    def night_note(self, week: int) -> str:
        night = self.season.nights[week]
        return "Cancelled" if night.cancelled else _KINDS.get(night.kind, "")

    @cached_property
    def segments(self) -> int:
        return self.rules.segment_of(max(self.season.weeks, default=0))

    def segment_name(self, segment: int) -> str:
        if segment == WHOLE_SEASON or self.segments == 1:
            return "Whole season"
        return f"{ordinal(segment)} {_PARTS.get(self.segments, 'segment')}"

    def team(self, team_id: int | None) -> Link | str:
        if team_id is None:
            return "Bye"
        team = self.season.teams[team_id]
        return Link(team.name, f"{self.url}teams/{team.number}/")

    def bowler(self, entry: EntryFact) -> Link:
        return Link(entry.name, f"{self.url}bowlers/{entry.id}/")

    def who(self, series: SeriesResult) -> Link | str:
        return self.bowler(series.entry) if series.entry else series.name

    def night(self, week: int) -> Link:
        return Link(str(week), f"{self.url}weeks/{week}/")

    def lanes(self, match: MatchFact) -> Link:
        return Link(f"{match.lane}–{match.lane + 1}", f"{self.url}weeks/{match.week}/lanes/{match.lane}/")

    def team_of(self, entry: EntryFact, week: int) -> int | None:
        """The team whose roster holds the bowler that week, or last did. None for a substitute."""
        places = [place for place in self._places.get(entry.id, ()) if place.first_week <= week]
        latest = max(places, key=lambda place: (place.holds_in(week), place.first_week), default=None)
        return latest.team_id if latest else None

    @cached_property
    def _places(self) -> dict[int, list[PlaceFact]]:
        places = defaultdict(list)
        for place in self.season.facts.places:
            places[place.entry_id].append(place)
        return places
