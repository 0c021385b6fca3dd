"""A team on a lane, and each name on that lane, with the scorer's games that are theirs."""

import datetime
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property

from league.exchange.findings import About
from league.exchange.job import ImportJob
from league.exchange.questions import Question
from league.exchange.records import GameRecord
from league.models import Entry, Team
from league.queries.desk.lineups import Lineups


@dataclass(eq=False)
class LaneBowler:
    """One name on a team's lane, with its games."""

    name: str  # empty for a blind or a vacancy
    label: str  # tells it from a team-mate of the same name
    games: dict[int, list[GameRecord]] = field(default_factory=lambda: defaultdict(list))  # by number
    entry: Entry | None = None

    @property
    def position(self) -> int | None:
        """In the first game that it has."""
        return self.games[min(self.games)][0].position

    @property
    def totals(self) -> list[int]:
        return [games[0].total for _, games in sorted(self.games.items()) if games[0].total]


@dataclass(eq=False)
class LaneTeam:
    """One team in one match, and the scorer's games that are its own."""

    job: ImportJob
    lineups: Lineups
    index: int
    games: list[GameRecord] = field(default_factory=list)
    bowlers: list[LaneBowler] = field(default_factory=list)  # one who is in doubt has a name but no entry
    day: datetime.date | None = None  # for games that have no date: that of the others, or a person's word
    # By a game's date in the file. A game that is not here is dated by the desk's own rule.
    days_bowled: dict[datetime.date | None, datetime.date] = field(default_factory=dict)

    @property
    def team(self) -> Team:
        team = self.lineups.match.teams[self.index]
        assert team
        return team

    @property
    def name(self) -> str:
        return self.lineups.team_name(self.index)

    @property
    def where(self) -> str:
        return f"Week {self.lineups.week}, lane {self.lineups.match.lane + self.index}, {self.name}"

    @property
    def tonight(self) -> str:
        """Its part in the key of a question that is about this night alone."""
        return f"team {self.team.number} week {self.lineups.week}"

    @cached_property
    def people(self) -> list[Entry]:
        """Those in the lineup as the import found it, then the rest of the roster."""
        in_lineup = [line.series.entry for line in self.lineups.side_lines(self.index) if line.series.entry]
        members = [place.entry for place in self.lineups.roster(self.index)]
        return list(dict.fromkeys(in_lineup + members))

    def pair_on(self, day: datetime.date | None) -> int:
        """Its odd lane that day. A pre-bowl or make-up may be on another pair."""
        match = self.lineups.match
        return match.visit_lane if match.visit_lane and day == match.visit_date else match.lane

    def note(self, about: About, text: str) -> None:
        self.job.note(about, f"{self.where}: {text}")

    def choose(self, key: str, text: str, options: dict[str, str]) -> str | None:
        """Ask a question about this team tonight. The answer is remembered. None leaves out what is in doubt."""
        return self.job.findings.ask_or_leave_out(Question(key, text, options, remember=options), self.where)
