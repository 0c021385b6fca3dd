"""A team or a bowler at a glance: where they bowl next, how they did last time, and where they stand."""

import datetime
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from league.queries.public.leagues import PublicLeague
from league.queries.public.playoffs import bracket_of
from league.queries.public.standings import Position
from league.queries.public.weeks import game_cell
from league.queries.tables import Link
from league.rules.facts import EntryFact, TeamFact
from league.rules.figures import Figure
from league.rules.match.matches import MatchResult, SideResult
from league.rules.playoffs.knockout import Knockout
from league.rules.season.bowlers import bowler_record
from league.rules.season.calendar import MatchState
from league.rules.season.expected import scored_on
from league.rules.season.fixtures import BowlsFor, Outing
from league.rules.season.titles import champion
from league.rules.words import count, ordinal, plain, short_date

_TIE_BREAKS = {"pins": "on pins", "forfeit": "by forfeit", "secretary": "on a ruling"}


class NextNight(NamedTuple):
    week: int
    date: datetime.date
    time: datetime.time
    note: str = ""  # "Position round", "Make-up" and the like
    lanes: Link | None = None  # None until the lanes are drawn
    starts_on: int | None = None  # the team's own lane
    opponent: Link | str = ""  # or "a bye"


class NightOff(NamedTuple):
    date: datetime.date
    why: str  # "Canceled", "Bye", "Bowled ahead", "Moved" or "Postponed"


class LastResult(NamedTuple):
    week: Link
    date: datetime.date
    outcome: str  # won, lost or tied, and the points
    opponent: Link | str  # empty on a night without points
    games: str = ""  # a bowler's own: "187 + 201 + 160 = 548"


class TablePlace(NamedTuple):
    place: str  # "2nd"
    among: str  # "of 6 in East, 1st half"
    merit: str  # "34 points", or "62.5%" where teams are ranked by that
    caveats: Sequence[str] = ()  # what the table still waits for
    title: str = ""  # "League champions", once they are


class Glance(NamedTuple):
    team: Link | str | None  # None for a substitute
    next: NextNight | None
    nights_off: list[NightOff]  # those before the next night
    last: LastResult | None
    place: TablePlace | None
    # The rest are a bowler's.
    average: Figure | None = None  # the season's own
    bowls_on: Figure | None = None  # the average for the next night, only where it is another
    handicap: Figure | None = None  # for the next night; None in a scratch league
    for_night: str = ""  # which night that is: "week 6"

    @property
    def summary(self) -> str:
        said = [f"Average {self.average}."] if self.average else []
        if self.place:
            said.append(f"{self.team}: {self.place.place} {self.place.among}.")
            said += [f"{remark}." for remark in [self.place.title, *self.place.caveats] if remark]
        if self.next and self.next.lanes:
            when = short_date(self.next.date, year=False)
            said.append(f"Next: {when}, lanes {self.next.lanes}, against {self.next.opponent}.")
        return " ".join(said)


class Glances:
    """Make one for a league, and ask it about any number of its teams and bowlers."""

    def __init__(self, public: PublicLeague) -> None:
        self.public, self.season, self.calendar = public, public.season, public.calendar
        self.fixtures = public.fixtures

    def of_team(self, team_id: int) -> Glance:
        bowls_for, outing = self.fixtures.team_bowls_for(team_id), self.fixtures.next_of_team(team_id)
        return self._glance(team_id, bowls_for, outing, None)

    def of_bowler(self, entry: EntryFact) -> Glance:
        season = self.season
        team_id = season.roster_team(entry.id, self.calendar.in_hand or self.calendar.latest)
        bowls_for, outing = self.fixtures.bowler_bowls_for(entry), self.fixtures.next_of_bowler(entry)
        glance = self._glance(team_id, bowls_for, outing, entry)
        average = bowler_record(season, entry).average
        week = self.fixtures.next_week_of_bowler(entry)
        bowls_on, handicap = scored_on(season, entry, week)
        return glance._replace(
            average=average,
            bowls_on=bowls_on if str(bowls_on) != str(average) else None,
            handicap=handicap if self.public.handicapped else None,
            for_night=self.public.name_of_night(week),
        )

    def _glance(
        self, team_id: int | None, bowls_for: BowlsFor, outing: Outing | None, entry: EntryFact | None
    ) -> Glance:
        night = self._next_night(outing) if outing else None
        until = outing.day if outing else datetime.date.max
        off = sorted(each for each in self._nights_off(bowls_for) if self.season.facts.today <= each.date < until)
        last = self._last_result(bowls_for, entry)
        if team_id is None:
            return Glance(None, night, off, last, None)
        return Glance(self.public.team(team_id), night, off, last, self._place(team_id))

    def _match(self, week: int, team_id: int | None) -> tuple[MatchResult, SideResult] | None:
        fixture = self.fixtures.of_team(team_id, week)
        return (fixture.match, fixture.side_of(team_id)) if fixture and team_id else None

    def _opponent(self, match: MatchResult, side: SideResult) -> Link | str:
        return self.public.team(side.opponent_id, match.fact.week) if side.opponent_id else "a bye"

    def _next_night(self, outing: Outing) -> NextNight:
        public, time = self.public, self.public.league.start_time
        found = self._match(outing.week, outing.team_id)
        if found is None:
            return NextNight(outing.week, outing.day, time, public.night_note(outing.week))
        match, side = found
        note = "Make-up" if match.fact.postponed else public.match_note(match)
        lanes, opponent = public.lanes(match.fact), self._opponent(match, side)
        return NextNight(outing.week, outing.day, time, note, lanes, match.fact.lane + side.side, opponent)

    def _nights_off(self, bowls_for: BowlsFor) -> Iterator[NightOff]:
        """Every night on which they might expect to bowl, and do not."""
        for week, night in self.season.nights.items():
            team_id = bowls_for(week)
            if team_id is None or self.calendar.is_carried_in(week):
                continue
            fixture = self.fixtures.of_team(team_id, week)
            if night.cancelled:
                yield NightOff(night.date, "Canceled")
            elif fixture is None:
                if self.season.by_week[week] and self.fixtures.is_in_playoff_round(team_id, week):
                    yield NightOff(night.date, "Bye")
            elif fixture.state is MatchState.NOTHING_TO_BOWL:
                yield NightOff(night.date, "Bye")
            elif fixture.is_bowled_ahead_by(team_id):
                yield NightOff(fixture.day or night.date, "Bowled ahead")
            elif fixture.is_moved:
                yield NightOff(night.date, "Postponed" if fixture.day is None else "Moved")

    def _last_result(self, bowls_for: BowlsFor, entry: EntryFact | None) -> LastResult | None:
        matches = [self._match(week, bowls_for(week)) for week in self.calendar.order]
        finished = [each for each in matches if each and each[0].settled]
        if not finished:
            return None
        match, side = max(reversed(finished), key=lambda each: self._day_bowled(each[0]))
        games = _own_games(side, entry) if entry else ""
        week = self.public.night(match.fact.week)
        opponent = self._opponent(match, side) if side.has_result else ""
        return LastResult(week, self._day_bowled(match), self._outcome(match, side), opponent, games)

    def _outcome(self, match: MatchResult, side: SideResult) -> str:
        """A knockout match that is level on points has a winner all the same."""
        playoffs = self.public.playoffs
        pairing = playoffs.pairing_of(match) if isinstance(playoffs, Knockout) else None
        if not (pairing and pairing.result and pairing.decided_by in _TIE_BREAKS):
            return _on_points(match, side)
        verb, points = "Won" if pairing.result.team.id == side.team_id else "Lost", plain(side.record.won)
        return f"{verb} {_TIE_BREAKS[pairing.decided_by]} after {points}–{points}"

    def _day_bowled(self, match: MatchResult) -> datetime.date:
        return match.fact.last_bowled or self.calendar.day_of(match)

    @cached_property
    def _position(self) -> Position:
        return Position(self.public)

    @cached_property
    def _champion(self) -> TeamFact | None:
        return champion(self.season)

    @cached_property
    def _final_places(self) -> dict[int, TablePlace]:
        """By team, once playoffs have given the league its final order."""
        bracket = bracket_of(self.public)
        rows = bracket.places if bracket else []
        among = f"of {len(rows)} after the playoffs"
        return {each.team.id: TablePlace(ordinal(each.place), among, each.how) for each in rows}

    def _place(self, team_id: int) -> TablePlace | None:
        """None until the team's division has played for a point."""
        public, table = self.public, self._position.standings
        if final := self._final_places.get(team_id):
            return final
        division = table.divisions.get(self.season.teams[team_id].division)
        rows = division.rows if division else []
        row = next((row for row in rows if row.team.id == team_id), None)
        if row is None or not any(sum(each.record) for each in rows):
            return None
        place = f"Tied {ordinal(row.tied[0].place.value)}" if row.tied else ordinal(row.place.value)
        among = f"of {len(rows)} in {row.team.division}" if row.team.division else f"of {len(rows)}"
        if public.segments > 1:
            among += f", {public.segment_name(table.segment)}"
        by_share = public.rules.rank_by == "percentage"
        merit = f"{row.percentage}%" if by_share else count(row.points_in_all, "point")
        title = "League champions" if row.team is self._champion else ""
        return TablePlace(place, among, merit, self._position.waits_for, title)


def _on_points(match: MatchResult, side: SideResult) -> str:
    other, won = match.opponent(side), side.record.won
    if not side.has_result:
        return count(sum(game.total for game in side.games), "pin")
    if other is None:
        return f"Took {plain(won)} of {count(sum(side.record), 'point')}"
    score = f"{plain(won)}–{plain(other.record.won)}"
    if won == other.record.won:
        return f"Tied {score}"
    return f"Won {score}" if won > other.record.won else f"Lost {score}"


def _own_games(side: SideResult, entry: EntryFact) -> str:
    """What the bowler really bowled, whatever the team was given for it. Empty if they were not in the lineup."""
    series = next((each for each in side.series if each.fact.entry_id == entry.id and each.fact.position), None)
    if series is None:
        return ""
    if series.slots and all(slot.away for slot in series.slots.values()):
        return "Absent"
    bowled = dict(series.fact.numbered_scores)
    settled = [number for number, slot in series.slots.items() if slot.score is not None]
    cells = [bowled.get(number, game_cell(side, series, number)) for number in settled]
    if len(cells) == len(bowled) > 1:
        return f"{' + '.join(map(str, cells))} = {sum(bowled.values())}"
    return ", ".join(map(str, cells))
