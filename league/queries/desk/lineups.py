"""One match's rows. Until something is entered, the roster stands in for them."""

import datetime
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from django.db.models import Q, QuerySet
from django.db.models.functions import Coalesce

from league.models import Entry, Game, LeagueNight, Match, Place, Series, Sheet
from league.queries.clock import today
from league.rules.entry.cursor import Spot
from league.rules.facts import AWAY, EXTRA_NIGHTS, ODD, SIDES, GameFact, Kind, MatchFact, SeriesFact, holders
from league.rules.match.stand_ins import stand_ins
from league.rules.refusal import Refused
from league.rules.season.calendar import has_nothing_to_bowl, roster_week
from league.rules.settings import Rules
from league.rules.words import numbered

FIRST_PACER = 11  # the place after the largest lineup


def matches() -> QuerySet[Match]:
    return Match.objects.select_related("night__league", "odd_team", "even_team")


def match_numbered(pk: int) -> Match:
    return matches().get(pk=pk)


def series_using(entry_ids: Collection[int]) -> QuerySet[Series]:
    """The series that are scored on any of those bowlers' averages. Each can be filtered by its `day`."""
    series = Series.objects.filter(Q(entry__in=entry_ids) | Q(absentee__in=entry_ids), position__isnull=False)
    series = series.filter(match__night__cancelled=False)
    return series.alias(day=Coalesce("date", "match__date", "match__night__date"))


def lane_today(match: Match) -> int:
    """Its own lane, unless it is being pre-bowled or made up on another today."""
    return match.visit_lane if match.visit_lane and match.visit_date == today() else match.lane


@dataclass(eq=False)
class Line:
    """A series and its games. They are unsaved while they only stand for the roster."""

    series: Series
    games: dict[int, Game] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return str(self.series)

    @property
    def key(self) -> str:
        """Names the bowler to an entry screen. It stays the same when the order changes or the row is first saved."""
        if self.series.position is None or self.series.guest:
            return f"s{self.series.pk}"
        return f"e{self.series.entry_id}" if self.series.entry_id else f"v{self.series.position}"

    @property
    def is_vacancy(self) -> bool:
        return not (self.series.entry_id or self.series.guest)

    @property
    def has_scores(self) -> bool:
        return any(game.balls or game.total is not None for game in self.games.values())

    def day_in(self, match: Match) -> datetime.date:
        """The day on which it counts: its own, or else its match's."""
        return self.series.date or match.day

    @property
    def first_scored(self) -> int:
        """The number of its first game that has a ball or a total, or 0."""
        return min((number for number in self.games if self.game(number).has_score), default=0)

    @property
    def last_finished(self) -> int:
        """The number of its last game that has a total, or 0."""
        return max((number for number, game in self.games.items() if game.total is not None), default=0)

    @property
    def absences(self) -> list[int]:
        """The games for which the bowler is marked absent."""
        return sorted(number for number, game in self.games.items() if game.kind == Kind.ABSENT)

    def bowler_in(self, number: int) -> str:
        """The name of whoever bowls the end of that game. The game stays its starter's."""
        kind = self.game(number).kind
        is_last_game = not any(later > number for later in self.games)
        was_taken_over = kind is Kind.SHARED or (kind is Kind.LATE and is_last_game)
        return self.series.finished_by if was_taken_over and self.series.finished_by else self.name

    def game(self, number: int) -> GameFact:
        return self.games[number].fact if number in self.games else GameFact()


@lru_cache(maxsize=128)
def _open_play_rules(bowlers: int, games: int) -> Rules:
    return Rules(team_size=bowlers, games_per_night=games, handicap_method="none", bye_points="none", legal_lineup=0)


def rules_of(night: LeagueNight) -> Rules:
    """The rules that hold on a night."""
    return night.league.rules.for_night(night.week, roster_week_of(night))


def roster_week_of(night: LeagueNight) -> int:
    """Only a roll-off or a playoff needs the other nights."""
    others = night.league.nights.all() if night.kind in EXTRA_NIGHTS else ()
    return roster_week(night.fact, [each.fact for each in others])


def stored_lines(match_ids: Collection[int]) -> list[Line]:
    """The series of those matches, with their games."""
    series = Series.objects.filter(match__in=match_ids).select_related("entry").order_by("pk")
    lines = {row.pk: Line(row) for row in series}
    for game in Game.objects.filter(series__match__in=match_ids).order_by("number"):
        line = lines.get(game.series_id)
        if line:  # else both were written since the series were read
            game.series = line.series
            line.games[game.number] = game
    return list(lines.values())


class Lineups:
    """Both teams' bowlers in one match, with their games."""

    def __init__(self, match: Match) -> None:
        self.match, self.league = match, match.league
        self.week = match.night.week if match.night else 0
        self.roster_week = roster_week_of(match.night) if match.night else 0
        # The sheets' versions are read first, so that the games hold at least what their versions say.
        stored = {sheet.side: sheet for sheet in Sheet.objects.filter(match_id=match.pk)}
        self.lines = stored_lines([match.pk])
        self.season_rules = self.league.rules if self.league else _open_play_rules(len(self.lines), match.open_games)
        self.rules = self.season_rules.for_night(self.week, self.roster_week)
        self.sides = [side for side in SIDES if match.teams[side]] if self.league else [ODD]
        self.sheets = {side: stored.get(side) or Sheet(match=match, side=side) for side in self.sides}
        for side in self.sides:
            self._fill_from_roster(side)

    def _fill_from_roster(self, side: int) -> None:
        taken = {line.series.position for line in self.side_lines(side)}
        if taken.issuperset(self.rules.positions):
            return
        placed = {line.series.entry_id for line in self.lines}
        roster = self.roster(side)
        entries: dict[int | None, Entry] = {place.entry_id: place.entry for place in roster}
        members = [(place.entry_id, place.position) for place in roster]
        for position, entry_id in stand_ins(self.rules.positions, taken, placed, members).items():
            line = Line(Series(match=self.match, side=side, position=position, entry=entries.get(entry_id)))
            if line.is_vacancy:
                for number in self.rules.game_numbers:
                    line.games[number] = Game(series=line.series, number=number, kind=Kind.VACANT.value)
            self.lines.append(line)

    def roster(self, side: int) -> list[Place]:
        holds = Q(first_week__lte=self.roster_week) & (Q(last_week=None) | Q(last_week__gte=self.roster_week))
        return list(Place.objects.filter(holds, team=self.match.teams[side]).select_related("entry").order_by("pk"))

    @property
    def entries(self) -> list[Entry]:
        return [entry for line in self.lines for entry in (line.series.entry, line.series.absentee) if entry]

    def side_lines(self, side: int) -> list[Line]:
        return [line for line in self.lines if line.series.side == side]

    def team_name(self, side: int) -> str:
        team = self.match.teams[side]
        return team.name_in(self.roster_week) if team else f"Lane {self.match.lane}"

    def free_positions(self, side: int) -> list[int]:
        """Those of a team's roster that nobody holds, on this night or later."""
        holds = Q(last_week=None) | Q(last_week__gte=self.roster_week)
        held = set(Place.objects.filter(holds, team=self.match.teams[side]).values_list("position", flat=True))
        return [position for position in self.rules.positions if position not in held]

    def unnamed_teams(self) -> list[str]:
        """Those whose every place is vacant."""
        sides = [side for side in self.sides if all(line.is_vacancy for line in self.side_lines(side))]
        return [self.team_name(side) for side in sides]

    @property
    def visiting(self) -> bool:
        """Whether it is being pre-bowled or made up today."""
        return self.match.visit_date is not None and self.match.visit_date == today()

    @property
    def lane(self) -> int:
        """Where it is now."""
        return lane_today(self.match)

    @property
    def date_for_new_series(self) -> datetime.date | None:
        """The date that a series begun now takes, if it is not simply the match's."""
        if self.match.final:
            return None
        if self.match.asked_on == today():
            return self.match.bowled_on
        return self.match.visit_date if self.visiting else None

    def sitting_on(self, day: datetime.date) -> int:
        """The sitting of a series that is begun now and dated that day.

        Today's games come after those of any match that is already final, so that they cannot change it.
        """
        begun = [line.series for line in self.lines if line.day_in(self.match) == day]
        needed = max((series.sitting for series in begun), default=0)
        if day != today() or self.match.final or self.league is None:
            return needed
        closed = series_using([entry.pk for entry in self.entries]).filter(Q(day=day), match__final=True)
        for sitting, week in closed.values_list("sitting", "match__night__week"):
            needed = max(needed, sitting + 1 if week > self.week else sitting)
        return needed

    @cached_property
    def _expected_sitting(self) -> int:
        """For showing the handicaps of those who have not begun."""
        return self.sitting_on(self.date_for_new_series or self.match.day)

    def series_fact(self, line: Line) -> SeriesFact:
        """Its id is the line's index, since a line from the roster has no other."""
        row = line.series
        untouched = all(game.fact == GameFact() for game in line.games.values())
        date = row.date or (self.date_for_new_series if untouched else None) or self.match.day
        games = {number: game.fact for number, game in line.games.items()}
        return SeriesFact(
            id=self.lines.index(line),
            entry_id=row.entry_id,
            side=row.side,
            position=row.position,
            date=date,
            average_override=row.average_override,
            handicap_override=row.handicap_override,
            guest=row.guest,
            games=games,
            absentee_id=row.absentee_id,
            turns=row.turns,
            sitting=self._expected_sitting if untouched and not row.date else row.sitting,
            postponed_from=row.postponed_from,
        )

    def fact(self) -> MatchFact:
        match = self.match
        teams = (match.odd_team_id, match.even_team_id) if self.league else (0, None)
        series = [self.series_fact(line) for line in self.lines]
        return MatchFact(
            match.pk,
            self.week,
            match.lane,
            match.day,
            teams,
            match.final,
            match.postponed,
            match.forfeited_by_id,
            series,
        )

    def spots(self, side: int) -> dict[Spot, Line]:
        """Who has each game of each place."""
        lines = self.side_lines(side)
        found: dict[Spot, Line] = {}
        for position in self.rules.positions:
            sharing = [line for line in lines if line.series.position == position]
            for number, line in enumerate(self._holders(sharing), 1):
                found[Spot(number, position)] = line
        pacers = [line for line in lines if line.series.position is None]
        for place, line in enumerate(pacers, FIRST_PACER):
            for number in range(min(line.games, default=1), self.rules.games_per_night + 1):
                found[Spot(number, place)] = line
        return found

    def _holders(self, sharing: list[Line]) -> list[Line]:
        """For each game, which of the bowlers who share a position has it."""
        if len(sharing) == 1:
            return sharing * self.rules.games_per_night
        facts = holders(map(self.series_fact, sharing), self.rules.games_per_night)
        return [self.lines[fact.id] for fact in facts]

    def holder(self, side: int, spot: Spot) -> Line:
        line = self.spots(side).get(spot) if side in self.sides else None
        if line is None:
            raise Refused("That place is no longer in the lineup.")
        return line

    def _has_to_bowl(self, side: int) -> bool:
        """Where the points do not depend on it, a team owes its games only once it has started them."""
        forfeited_by = self.match.forfeited_by
        if forfeited_by and forfeited_by == self.match.teams[side]:
            return False
        if forfeited_by or (self.league and has_nothing_to_bowl(self.rules, len(self.sides))):
            return any(line.has_scores for line in self.side_lines(side))
        return True

    def in_bowling_order(self, side: int) -> dict[Spot, Line]:
        """The same as `spots`, game by game in the order that the bowlers take their turns."""
        spots = self.spots(side)

        def order(spot: Spot) -> tuple[int, int, int]:
            turns = spots[spot].series.turns
            turn = turns[spot.game - 1] if spot.game <= len(turns) else spot.place
            return spot.game, turn, spot.place

        return {spot: spots[spot] for spot in sorted(spots, key=order)}

    def line_of(self, side: int, game: int, key: str) -> Line | None:
        """The bowler with that `Line.key`, if they have a place in that game."""
        named = [line for spot, line in self.spots(side).items() if spot.game == game and line.key == key]
        # A member's absentee score may fill one place while they bowl in another.
        return min(named, key=lambda line: line.game(game).kind in AWAY, default=None)

    def gaps(self) -> dict[int, str]:
        """For each side that still owes scores: whose, in words."""
        found: dict[int, str] = {}
        for side in filter(self._has_to_bowl, self.sides):
            owed: dict[str, list[int]] = {}
            for spot, line in self.spots(side).items():
                if spot.place < FIRST_PACER and not line.game(spot.game).settled:
                    owed.setdefault(line.name, []).append(spot.game)
            if owed:
                found[side] = "; ".join(f"{name}, {numbered('game', games)}" for name, games in owed.items())
        return found
