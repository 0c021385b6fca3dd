"""What happened in a season, as plain values. Everything else is worked out from these."""

import datetime
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum
from functools import cached_property
from typing import Any, NamedTuple

from league.rules.settings import Rules

DAY_STARTS = datetime.timedelta(hours=5)  # a league night that runs past midnight is still tonight
ODD, EVEN = SIDES = (0, 1)
HIGHS = ("scratch_game", "scratch_series", "handicap_game", "handicap_series")


class Kind(StrEnum):
    """What filled a place in one game."""

    BOWLED = "bowled"
    ABSENT = "absent"
    VACANT = "vacant"
    LATE = "late"
    HURT = "hurt"
    WALKED_OUT = "out"
    SHARED = "shared"  # finished by a substitute
    PARTIAL = "partial"  # part of a game, typed as the score that it counted
    VOID = "void"


AWAY = frozenset({Kind.ABSENT, Kind.VACANT})
PARTIAL = frozenset({Kind.LATE, Kind.HURT, Kind.WALKED_OUT, Kind.SHARED, Kind.PARTIAL})


class NightKind(StrEnum):
    REGULAR = "regular"
    POSITION = "position"
    ROLL_OFF = "roll-off"
    KNOCKOUT = "knockout"  # one round of the playoffs
    TOTAL_PINS = "total-pins"  # playoffs bowled in one night


PLAYOFF_NIGHTS = (NightKind.KNOCKOUT, NightKind.TOTAL_PINS)
# Outside the standings: they cost no fee, count only in averages, and have the rosters of their date.
EXTRA_NIGHTS = (NightKind.ROLL_OFF, *PLAYOFF_NIGHTS)


class GameFact(NamedTuple):
    kind: Kind = Kind.BOWLED
    total: int | None = None  # pins knocked down and bonuses; None until the game is over
    frames_missed: int = 0
    balls: str = ""  # in notation; a season is loaded without them

    @property
    def settled(self) -> bool:
        return self.total is not None or self.kind in AWAY or self.kind is Kind.VOID

    @property
    def has_score(self) -> bool:
        return bool(self.balls) or self.total is not None

    @property
    def counts(self) -> bool:
        """Whether it goes into the bowler's average and highs."""
        return self.kind is Kind.BOWLED and self.total is not None


class When(NamedTuple):
    """Sorts series into the order in which they count toward averages."""

    date: datetime.date  # the day bowled
    sitting: int  # 0, unless the series was begun after a later week's match of that day was made final
    week: int


@dataclass(slots=True, eq=False)
class SeriesFact:
    id: int
    entry_id: int | None  # None for a vacancy or a guest
    side: int
    position: int | None  # None for a pacer
    date: datetime.date  # the day it was bowled
    average_override: int | None = None
    handicap_override: int | None = None
    guest: str = ""
    games: dict[int, GameFact] = field(default_factory=dict)
    absentee_id: int | None = None  # the member whose absentee score fills what this bowler misses, if not their own
    turns: Sequence[int] = ()  # where it bowls in each game, once the order has changed after game 1
    sitting: int = 0  # see When
    postponed_from: int | None = None  # the first game that was not finished on its date

    def when(self, week: int) -> When:
        return When(self.date, self.sitting, week)

    @property
    def has_begun(self) -> bool:
        return any(game.has_score for game in self.games.values())

    @property
    def scores(self) -> list[int]:
        """The games that go into the bowler's average."""
        if self.position is None:
            return []
        return [total for kind, total, _, _ in self.games.values() if total is not None and kind is Kind.BOWLED]

    @property
    def numbered_scores(self) -> tuple[tuple[int, int], ...]:
        return tuple(sorted((number, game.total or 0) for number, game in self.games.items() if game.counts))


class Pins(NamedTuple):
    """A series as averages see it."""

    entry_id: int
    when: When
    games: tuple[tuple[int, int], ...]  # the number and score of each game that counts


@dataclass(eq=False)
class MatchFact:
    id: int
    week: int
    lane: int  # the odd one
    date: datetime.date
    team_ids: tuple[int | None, int | None]  # by side; None is a bye
    final: bool = False
    postponed: bool = False
    forfeited_by: int | None = None  # a team's id
    series: list[SeriesFact] = field(default_factory=list)
    version: object = None  # tells whoever loads it that nothing in it has changed

    @cached_property
    def pins(self) -> list[Pins]:
        return [
            Pins(series.entry_id, series.when(self.week), series.numbered_scores)
            for series in self.series
            if series.entry_id and series.scores
        ]

    @cached_property
    def entry_ids(self) -> set[int | None]:
        return {entry_id for series in self.series for entry_id in (series.entry_id, series.absentee_id)}

    @cached_property
    def last_bowled_by_side(self) -> dict[int, datetime.date]:
        """The date of each side's latest score. A side with no score is left out."""
        dates: dict[int, datetime.date] = {}
        for series in self.series:
            if series.has_begun:
                dates[series.side] = max(series.date, dates.get(series.side, series.date))
        return dates

    @cached_property
    def last_bowled(self) -> datetime.date | None:
        return max(self.last_bowled_by_side.values(), default=None)


class RerateFact(NamedTuple):
    first_week: int
    last_week: int | None
    average: int
    at_least: bool = False  # it holds only while the bowler's own average is lower


@dataclass(slots=True, eq=False)
class EntryFact:
    """A bowler in one league."""

    id: int
    name: str
    bowler_id: int = 0
    division: str = ""
    entering_average: int | None = None
    carry_pins: int = 0
    carry_games: int = 0
    carry_highs: Mapping[str, int] = field(default_factory=dict)  # by name in HIGHS
    rerates: list[RerateFact] = field(default_factory=list)
    earlier_games: Sequence[int] = ()  # scores from before this season, oldest first
    awaits_games: bool = False  # they moved in with an average alone, which stands until their pins and games come


class PlaceFact(NamedTuple):
    """A spell on a team's roster."""

    entry_id: int
    team_id: int
    position: int | None  # None for a member beyond the usual lineup
    first_week: int = 1
    last_week: int | None = None

    def holds_in(self, week: int) -> bool:
        return self.first_week <= week and (self.last_week is None or week <= self.last_week)


def name_in(name: str, former_names: Mapping[str, str], week: int) -> str:
    """What a team was called in a week."""
    last_weeks = [last for last in former_names if week <= int(last)]
    return former_names[min(last_weeks, key=int)] if last_weeks else name


@dataclass(slots=True, eq=False)
class TeamFact:
    id: int
    number: int
    name: str
    first_week: int = 1
    last_week: int | None = None
    carry_week: int = 0  # the week that the carried-in figures run to
    carry_won: Decimal = Decimal(0)
    carry_lost: Decimal = Decimal(0)
    carry_unearned: Decimal = Decimal(0)
    carry_scratch_pins: int = 0
    carry_handicap_pins: int = 0
    carry_highs: Mapping[str, int] = field(default_factory=dict)
    former_names: Mapping[str, str] = field(default_factory=dict)  # of the teams it replaced, by their last week
    division: str = ""
    earlier_points: Mapping[str, Sequence[Any]] = field(default_factory=dict)  # as Team.earlier_points
    segments_won: Sequence[int] = ()  # before the league moved here

    def name_in(self, week: int) -> str:
        return name_in(self.name, self.former_names, week)

    def bowls_in(self, week: int) -> bool:
        return self.first_week <= week and (self.last_week is None or week <= self.last_week)


class NightFact(NamedTuple):
    week: int
    date: datetime.date
    kind: NightKind = NightKind.REGULAR
    cancelled: bool = False
    decides: int | None = None  # for a roll-off: the segment whose first place it settles, or None for the title
    # The rest are for playoffs, and name teams by their numbers.
    seeds: Sequence[int] = ()  # the teams still in when this night was drawn, best seed first
    offered_seeds: Sequence[int] = ()  # on the first night: what the table gave when the seeds were confirmed
    third_place: bool = False  # on the first night: whether the losing semi-finalists are to meet
    tie_order: Sequence[int] = ()  # how the secretary ordered the teams that finished this night level

    @property
    def is_regular(self) -> bool:
        """Whether it counts in the standings. A position round does."""
        return self.kind not in EXTRA_NIGHTS and not self.cancelled


class AdjustmentFact(NamedTuple):
    team_id: int
    week: int
    won: Decimal
    lost: Decimal
    reason: str


@dataclass(slots=True, eq=False)
class SeasonFacts:
    rules: Rules
    teams: Mapping[int, TeamFact]  # by id, in number order
    entries: Mapping[int, EntryFact]
    nights: Mapping[int, NightFact]  # by week, in order
    matches: Sequence[MatchFact]  # by week and lane
    places: Sequence[PlaceFact] = ()
    adjustments: Sequence[AdjustmentFact] = ()
    today: datetime.date = datetime.date.max  # only the calendar reads it
    move_rulings: Mapping[str, str] = field(default_factory=dict)  # on figures that were not carried in


def holders(series: Iterable[SeriesFact], games: int) -> list[SeriesFact]:
    """Who holds one position in each game: whoever has that game, else whoever held it in the game before."""
    sharing = list(series)
    if len(sharing) < 2:
        return sharing * games
    holder = min(sharing, key=lambda each: min(each.games, default=0))
    return [
        holder := next((each for each in sharing if number in each.games), holder) for number in range(1, games + 1)
    ]
