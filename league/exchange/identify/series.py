"""Whose each series is, which match it belongs to, and so what its games mean."""

import datetime
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from league.exchange.findings import About
from league.exchange.identify.people import entries_called, find_or_enter, known_bowler
from league.exchange.identify.teams import known_team, teams_called
from league.exchange.job import ImportJob
from league.exchange.questions import Question
from league.exchange.reading.fields import quoted, read_game_cell
from league.exchange.records import SeriesRecord, Source
from league.models import Entry, Match, Team
from league.queries.desk.lineups import Line
from league.rules.facts import AWAY, SIDES, GameFact, Kind
from league.rules.refusal import Refused
from league.rules.season.results import Season
from league.rules.settings import Rules
from league.rules.words import count, listed


@dataclass(eq=False, slots=True)
class FoundSeries:
    """A record, with its place in the league."""

    record: SeriesRecord
    entry: Entry | None
    match: Match
    side: int
    position: int | None
    games: dict[int, GameFact] = field(default_factory=dict)
    stated_scores: dict[int, int] = field(default_factory=dict)  # the 155 of a155, by game
    values: dict[str, Any] = field(default_factory=dict)  # fields of its Series
    line: Line | None = None  # the stored series that it is written to

    @property
    def source(self) -> Source:
        return self.record.source

    @property
    def week(self) -> int:
        assert self.match.night
        return self.match.night.week

    @property
    def team(self) -> Team:
        team = self.match.teams[self.side]
        assert team
        return team

    @property
    def is_vacancy(self) -> bool:
        return not (self.entry or self.record.guest)

    def set_day(self, day: datetime.date) -> None:
        """A series follows its match's date unless it has its own."""
        self.values["date"] = None if day == self.match.day else day


class SeriesFinder:
    """The league's matches, read once for all of a file's records."""

    def __init__(self, job: ImportJob, season: Season, records: list[SeriesRecord]) -> None:
        self.job = job
        self.records = records
        self.season = season  # for its rosters and rules
        self._teams = {team.pk: team for team in job.teams.values()}

        self._sides: dict[int, dict[Team, tuple[Match, int]]] = defaultdict(dict)  # by week
        self._weeks_on: dict[datetime.date | None, set[int]] = defaultdict(set)
        for match in Match.objects.filter(night__league=job.league).select_related("night", "odd_team", "even_team"):
            assert match.night
            self._weeks_on[match.day].add(match.night.week)
            self._weeks_on[match.night.date].add(match.night.week)
            for side, team in zip(SIDES, match.teams, strict=True):
                if team:
                    self._sides[match.night.week][team] = (match, side)

    def identify(self) -> list[FoundSeries]:
        """The records that have no problem."""
        job = self.job
        listed_names: dict[object, set[str]] = defaultdict(set)  # the league's, by the night as it is written
        for record in self.records:
            listed_names[record.week, record.date].update(entry.name for entry in entries_called(job, record.name))
        found = []
        for record in self.records:
            series = self._identify(record, listed_names[record.week, record.date])
            if series is None:
                _read_games(record, job.rules)  # so that its other mistakes are named too
                continue
            series.games, series.stated_scores = _read_games(record, self.season.rules_for(series.week))
            if record.date:
                series.set_day(record.date)
            series.values |= record.values
            if record.absentee:
                series.values["absentee"] = known_bowler(job, record.source, record.absentee, "absentee")
            found.append(series)
        return found

    def _identify(self, record: SeriesRecord, listed_names: Collection[str]) -> FoundSeries | None:
        job, source = self.job, record.source
        if record.guest and (record.name or not record.is_pacer):
            source.refuse("guest", "A guest can only be a pacer, with the bowler left empty.")
            return None
        if record.position and record.position > job.rules.team_size:
            source.refuse("position", f"A lineup here has {count(job.rules.team_size, 'position')}.")
            return None
        entry = None
        if record.name and not record.stands_for:
            entry = find_or_enter(job, source, record.name, teams_called(job, record.team), listed_names)
            if entry is None:
                return None
        side = self.find_side(record, entry, record.week)
        if side is None:
            return None
        found = FoundSeries(record, entry, *side, record.position)
        source.read_as["team"] = found.team.name
        return found

    def find_side(self, record: SeriesRecord, entry: Entry | None, week: int | None) -> tuple[Match, int] | None:
        """By that week or the record's date, and by its team or the bowler's. None is a problem or a question."""
        source = record.source
        stated = known_team(self.job, source, record.team) if record.team else None
        if record.team and stated is None:
            return None
        weeks = [week] if week else sorted(self._weeks_on[record.date])
        if weeks and record.is_team_implied:
            stated = _settle_implied_team(record, stated, self._team_of(entry, weeks[0]))
        teams = {each: stated or self._team_of(entry, each) for each in weeks}
        sides = [self._sides[each][team] for each, team in teams.items() if team in self._sides[each]]
        if len(sides) > 1:  # a make-up on another week's night: prefer the match that is due on that very day
            sides = [(match, side) for match, side in sides if match.day == record.date] or sides
        if len(sides) == 1:
            return sides[0]

        who = entry or quoted(record.name or "A vacancy")
        if sides:
            source.refuse("date", f"Weeks {listed(weeks)} are both on {record.date}. Add a Week column.")
        elif not weeks:
            advice = "For a pre-bowl or make-up, give the week too."
            source.refuse("date", f"{record.date} is not one of this league’s nights. {advice}")
        elif weeks[0] not in self.job.nights:
            source.refuse("week", f"This league has no week {weeks[0]}. Import or make its schedule first.")
        elif teams[weeks[0]]:
            source.refuse("team" if stated else "bowler", f"{teams[weeks[0]]} has no match in week {weeks[0]}.")
        elif len(weeks) > 1 or not self._sides[weeks[0]]:
            source.refuse("team", f"{who} is on no team’s roster in week {weeks[0]}. Give the team in a Team column.")
        else:
            playing = sorted(self._sides[weeks[0]], key=lambda team: team.number)
            text = f"{who} is on no team’s roster in week {weeks[0]}. Which team is this row for?"
            options = {str(team.number): team.name for team in playing}
            answer = source.ask(Question(f"team:row {source.number}", text, options))
            return self._sides[weeks[0]][self.job.teams[int(answer)]] if answer else None
        return None

    def _team_of(self, entry: Entry | None, week: int) -> Team | None:
        team_id = self.season.roster_team(entry.pk, week) if entry else None
        return self._teams[team_id] if team_id else None


def _settle_implied_team(record: SeriesRecord, above: Team | None, own: Team | None) -> Team | None:
    """A file may name each team once, over its bowlers. Or it may name a team only for a substitute."""
    if own is None and record.source.findings.given_for("scores:teams") == "roster":
        return None
    if own in (None, above):
        return above
    text = f"{record.name} is on {own}, but is listed with no team, under a row for {above}. Whose are such rows?"
    options = {"roster": "Each is for the bowler’s own team", "above": "Each is for the team named above it"}
    return above if record.source.ask(Question("scores:teams", text, options), "team") == "above" else own


def _read_games(record: SeriesRecord, rules: Rules) -> tuple[dict[int, GameFact], dict[int, int]]:
    """By number: the games, and the scores stated for those that nobody bowled."""
    source = record.source
    away = Kind.ABSENT if record.is_absent else record.stands_for
    if not (record.name or record.guest):
        away = Kind.VACANT
    games, stated_scores = {}, {}
    for number, text in record.games.items():
        key = f"game{number}"
        try:
            game, stated = read_game_cell(text, rules.scoring)
        except Refused as refusal:
            source.refuse(key, str(refusal))
            continue
        assert game
        if number > rules.games_per_night:
            source.refuse(key, f"This league bowls {count(rules.games_per_night, 'game')} a night.")
            continue
        if away and game != GameFact():
            if not record.name and game.kind not in AWAY:
                source.refuse("bowler", "The bowler is missing. For a vacancy, write v in each game.")
                continue
            game, stated = GameFact(away), stated or game.total
        games[number] = game
        source.read_as[key] = game.kind.value if game.kind in AWAY else str(game.total or text)
        if stated is not None:
            stated_scores[number] = stated
        if game == GameFact(total=0):
            source.note(About.LOOK, "0 counts as a game bowled. For an absentee, write a.", key)
    if record.stands_for is Kind.VACANT and not games:
        games = dict.fromkeys(rules.game_numbers, GameFact(Kind.VACANT))
    return games, stated_scores
