"""A league as its public pages see it: the season, where it has got to, and the address of each thing in it."""

from functools import cached_property

from league.models import League
from league.queries.seasons import season_of
from league.queries.tables import Link
from league.rules.facts import EntryFact, MatchFact, NightKind
from league.rules.match.lineups import SeriesResult
from league.rules.match.matches import MatchResult
from league.rules.playoffs.names import match_title, night_title
from league.rules.playoffs.outcome import Playoffs
from league.rules.season.caveats import part_bowled, still_to_bowl
from league.rules.season.fixtures import Fixtures
from league.rules.season.results import Season
from league.rules.season.standings import WHOLE_SEASON, segment_count, segment_name

_KINDS = {NightKind.POSITION: "Position round", NightKind.ROLL_OFF: "Roll-off"}


class PublicLeague:
    def __init__(self, league: League, *, for_staff: bool = False) -> None:
        """A youth league's bowlers have their full names only `for_staff`."""
        self.league, self.url = league, league.get_absolute_url()
        self.season: Season = season_of(league, short_names=league.youth and not for_staff)
        self.rules = self.season.rules
        self.handicapped = self.rules.has_handicaps
        self.has_bowler_points = any(rules.has_bowler_points for rules in self.rules.variants)
        self.calendar = self.season.calendar
        self.fixtures = Fixtures(self.season)

    @property
    def next_night(self) -> str:
        """Which night the averages and handicaps of a whole list are for, in words."""
        weeks = {self.fixtures.next_week_of_team(team_id) for team_id in self.season.teams}
        if len(weeks) > 1:
            return "each team’s next match"
        return self.name_of_night(next(iter(weeks), self.calendar.next))

    def name_of_night(self, week: int | None) -> str:
        if week is None:
            return "the end of the season"
        return "the roll-off" if self.season.nights[week].kind == NightKind.ROLL_OFF else f"week {week}"

    @cached_property
    def caveats(self) -> list[str]:
        """What any figure for the season so far still waits for."""
        return still_to_bowl(self.season)

    def part_bowled(self, weeks: list[int]) -> str:
        """A sentence about those of the weeks that are under way or half entered. Empty when there are none."""
        return "".join(f"{caveat}." for caveat in part_bowled(self.season, weeks))

    @property
    def playoffs(self) -> Playoffs | None:
        return self.fixtures.playoffs

    def night_note(self, week: int) -> str:
        night = self.season.nights[week]
        return self._note(week, _KINDS.get(night.kind) or night_title(self.playoffs, night))

    def match_note(self, match: MatchResult) -> str:
        """Its night's note, but on a playoff night with the match's own part in the playoffs, if it has one."""
        week = match.fact.week
        return self._note(week, _KINDS.get(self.season.nights[week].kind) or match_title(self.playoffs, match.fact))

    def _note(self, week: int, kind: str) -> str:
        if self.season.nights[week].cancelled:
            return "Canceled"
        if self.calendar.is_carried_in(week):
            return "Carried in"
        return ". ".join(filter(None, [kind, self.rules.note_for(week)]))

    @cached_property
    def segments(self) -> int:
        return segment_count(self.season)

    def segment_name(self, segment: int) -> str:
        if segment == WHOLE_SEASON or self.segments == 1:
            return "Whole season"
        return segment_name(self.season, segment)

    def team(self, team_id: int | None, week: int | None = None) -> Link | str:
        """With a week, under the name that it had then."""
        if team_id is None:
            return "Bye"
        team = self.season.teams[team_id]
        return Link(self.season.team_name(team_id, week), f"{self.url}teams/{team.number}/")

    def bowler(self, entry: EntryFact) -> Link:
        return Link(entry.name, f"{self.url}bowlers/{entry.id}/")

    def who(self, series: SeriesResult) -> Link | str:
        return self.bowler(series.entry) if series.entry else series.name

    def night(self, week: int) -> Link:
        return Link(str(week), f"{self.url}weeks/{week}/")

    def lanes(self, match: MatchFact) -> Link:
        return Link(f"{match.lane}–{match.lane + 1}", f"{self.url}weeks/{match.week}/lanes/{match.lane}/")

    def team_of(self, entry: EntryFact, night: int | None) -> int | None:
        """The team whose roster holds the bowler on that night, or last did. None for a substitute."""
        week = self.calendar.roster_week(night)
        places = [place for place in self.season.places_of(entry.id) if place.first_week <= week]
        latest = max(places, key=lambda place: (place.holds_in(week), place.first_week), default=None)
        return latest.team_id if latest else None
