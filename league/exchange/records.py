"""What a reader makes of a file: plain records of teams, bowlers, matches and games, each with where it came from.

Names are as the file writes them. Which team, person or match they mean is for `identify` to say.
"""

import datetime
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from league.exchange.findings import About, Findings
from league.exchange.questions import Question
from league.rules.entry.balls import Balls
from league.rules.facts import HIGHS, Kind
from league.rules.name_marks import Mark, placeholder, split_mark
from league.rules.settings import Rules

# Keys of figures, in a table or a standing sheet.
POINT_KEYS = ["won", "lost", "unearned"]
PIN_KEYS = ["scratch_pins", "handicap_pins"]
UNLABELED_PIN_KEYS = ["pins", "total_pins"]  # headed so as not to say whether they have the handicap in them
HIGH_KEYS = [f"high_{name}" for name in HIGHS]


class LeagueOutline(NamedTuple):
    """All that a reader is told of the league: its names tell a heading from a bowler, and its dates 1/9 from 9/1."""

    rules: Rules
    today: datetime.date
    dates: Mapping[int, datetime.date]  # by week
    teams: Mapping[int, str]  # by number
    teams_called: Callable[[str], list[int]]  # the numbers of those that a text may mean
    bowlers_called: Callable[[str], list[str]]  # their names as the league spells them


class Source:
    """A row or a line of a file. What is said about a record goes through its source, and so names it.

    A `key` is that of a column, such as "team".
    """

    def __init__(self, findings: Findings, file: str, number: int, unit: str = "row") -> None:
        self.findings = findings
        self.file = file
        self.number = number
        self.unit = unit
        self.read_as: dict[str, str] = {}  # by key: what was made of a cell, to show in the preview

    def heading(self, key: str) -> str:
        """What the file calls that column, if it has one."""
        return ""

    def where(self, key: str = "") -> str:
        """Such as "night.csv, row 4, column Gm1"."""
        where = f"{self.file}, {self.unit} {self.number}"
        heading = self.heading(key)
        return f"{where}, column {heading}" if heading else where

    def refuse(self, key: str, text: str) -> None:
        """Note a problem. The import goes on, to find the others, and then saves nothing."""
        self.findings.problem(f"{self.where(key)}: {text}", self.number)

    def note(self, about: About, text: str, key: str = "") -> None:
        self.findings.note(about, f"{self.where(key)}: {text}")

    def ask(self, question: Question, key: str = "") -> str | None:
        return self.findings.ask(question, self.where(key), self.number)


@dataclass(eq=False)
class TeamRecord:
    """A team, and what it has won."""

    source: Source
    team: str = ""  # its number, its name, or both, as in "3 - Owls"
    name: str = ""  # its name, where the file gives that apart
    values: dict[str, Any] = field(default_factory=dict)  # fields of its Team
    figures: dict[str, Any] = field(default_factory=dict)  # so far: the keys above, season_won, won_1 and so on

    @property
    def text(self) -> str:
        return self.team or self.name


@dataclass(eq=False)
class RosterRecord:
    """A line of a roster."""

    source: Source
    name: str
    team: TeamRecord | None = None  # None for a substitute, or if the file does not say
    is_substitute: bool = False
    stands_for: Kind | None = None  # if the name is a word such as VACANT, and nobody's
    position: int | None = None
    first_week: int | None = None
    values: dict[str, Any] = field(default_factory=dict)  # fields of their Entry
    defaults: dict[str, Any] = field(default_factory=dict)  # the same, set only where the entry has none
    so_far: dict[str, Any] = field(default_factory=dict)  # the same, set only if they have no games here
    only_average: int | None = None  # with no other in the file, it is the entering one of a bowler with no games
    stated: dict[str, str] = field(default_factory=dict)  # "average", "handicap", "pins", "games": only compared
    contact: dict[str, str] = field(default_factory=dict)
    uid: object = None  # the id that an export gave the person
    person: str = ""  # their name in other leagues


class Opponent(NamedTuple):
    key: str  # of its column
    text: str  # a team, or "bye"


@dataclass(eq=False)
class MatchRecord:
    """A match on a schedule. With no teams, it stands for a night that has no matches yet."""

    source: Source
    week: int | None  # None leaves it to the date
    date: datetime.date | None
    teams: tuple[Opponent, ...] = ()  # by side
    lane: int | None = None
    night_kind: str = ""
    forfeited_by: str = ""
    values: dict[str, Any] = field(default_factory=dict)  # fields of its Match


@dataclass(eq=False)
class SeriesRecord:
    """One bowler's night."""

    source: Source
    name: str  # empty for a guest, and for a vacancy that is not called one
    games: dict[int, str]  # by number, as written: what they mean depends on the rules of their week
    week: int | None = None  # None leaves it to the date
    date: datetime.date | None = None
    team: str = ""  # empty leaves it to the roster
    is_team_implied: bool = False  # by the rows above
    position: int | None = None
    is_pacer: bool = False
    is_absent: bool = False  # the name is marked as a blind's
    stands_for: Kind | None = None  # ABSENT if the name is a word such as BLIND, and VACANT for VACANT
    guest: str = ""
    absentee: str = ""
    values: dict[str, Any] = field(default_factory=dict)  # fields of its Series
    stated: dict[str, str] = field(default_factory=dict)  # "average", "handicap", "series": only compared


@dataclass(frozen=True, eq=False)
class GameRecord:
    """One bowler's game, from a scorer. Its lane and its day say where it came from."""

    name: str  # as it was typed on the lane
    number: int
    total: int | None = None  # the scorer's own, so far
    balls: Balls = ()
    is_over: bool = False  # the file shows that, though it may have no balls
    handicap: int = 0
    away: Kind | None = None  # absent or vacant, if the scorer says so
    lane: int | None = None
    position: int | None = None
    team: str = ""
    week: int | None = None
    day: datetime.date | None = None
    session: str = ""  # tells one opening of the lanes from another on that day
    ended: datetime.datetime | None = None  # when that session did

    @property
    def bowler(self) -> str:
        """The name without any word for how its bowler takes part. Empty if it is nothing but such a word."""
        return "" if placeholder(self.name) else split_mark(self.name)[0]

    @property
    def stands_for(self) -> Kind | None:
        """ABSENT or VACANT, by the scorer or by the name."""
        return self.away or placeholder(self.name) or (Kind.ABSENT if split_mark(self.name)[1] is Mark.ABSENT else None)

    @property
    def is_pacer(self) -> bool:
        return split_mark(self.name)[1] is Mark.PACER or self.bowler.casefold() == "pacer"
