"""One attempt at an import: a draft of the league, and what has been found so far."""

import datetime
from collections import defaultdict
from collections.abc import Callable, Collection
from functools import cached_property
from typing import Any, TypeVar

from django.db.models import Model

from league.exchange.findings import Findings
from league.exchange.reading.rows import FileTable
from league.models import Entry, League, LeagueNight, Place
from league.queries.access import Actor
from league.queries.league_tables import parents_first
from league.queries.seasons import season_of
from league.rules.names import name_key
from league.rules.season.results import Season
from league.services.changes import Log, snapshot

M = TypeVar("M", bound=Model)


class ImportJob:
    """What every step works with. It runs on a draft, so it need not hurry and holds no lock."""

    def __init__(self, actor: Actor, log: Log, league: League, findings: Findings) -> None:
        self.actor = actor
        self.log = log
        self.league = league
        self.rules = league.rules
        self.findings = findings
        self.ask = findings.ask
        self.note = findings.note
        self.delete = log.delete

        self.teams = {team.number: team for team in league.teams.all()}
        self.nights = {night.week: night for night in league.nights.all()}
        self.entries = {entry.name: entry for entry in league.entries.select_related("bowler")}
        self.entries_by_key: dict[str, list[Entry]] = defaultdict(list)
        for entry in self.entries.values():
            self.entries_by_key[name_key(entry.name)].append(entry)

        self.table: FileTable | None = None  # for the preview's first rows
        self.shown: dict[str, Any] = {}  # anything more for the preview of this kind of file
        self.busy_matches: Collection[int] = ()  # the ids of those to leave alone, since the desk is keying them
        self.finality_stated: set[tuple[int, int]] = set()  # week and lane of each match said to be final, or not
        self.on_save: list[Callable[[Log], None]] = []  # run on the real database, with the import's own change

        self._unsaved: dict[type[Model], list[Model]] = {model: [] for model in parents_first()}
        self._latest_season: tuple[int, Season] | None = None

    # Reading

    @cached_property
    def season(self) -> Season:
        """The season as it stood when this was first read. Read it before writing, to compare it afterwards."""
        return self.season_now()

    def season_now(self) -> Season:
        """The season with all that has been flushed."""
        written = len(self.log.entry.rows)
        if self._latest_season is None or self._latest_season[0] != written:
            self._latest_season = written, season_of(League.objects.get(pk=self.league.pk))
        return self._latest_season[1]

    @cached_property
    def teams_of_bowlers(self) -> dict[str, set[int]]:
        """By name: the ids of the teams that each has ever been on. Bowlers whom this import adds are not in it."""
        teams: dict[str, set[int]] = {name: set() for name, entry in self.entries.items() if entry.pk}
        for name, team_id in Place.objects.filter(team__league=self.league).values_list("entry__name", "team"):
            teams[name].add(team_id)
        return teams

    @property
    def night_dates(self) -> set[datetime.date]:
        return {night.date for night in self.nights.values()}

    @property
    def weeks_by_date(self) -> dict[datetime.date, int]:
        """The nights that are not canceled."""
        return {night.date: week for week, night in self.nights.items() if not night.cancelled}

    @property
    def has_moved_in(self) -> bool:
        return any(team.carry_week for team in self.teams.values())

    # Writing

    def add(self, row: M, noun: str = "") -> M:
        """A new row, written at the next `flush`. `noun` counts it in the summary."""
        self._unsaved[type(row)].append(row)
        if noun:
            self.findings.added[noun] += 1
        return row

    def update(self, row: Model, /, **values: Any) -> dict[str, Any]:
        """Set those fields. Returns what the ones that changed were before."""
        was = {name: getattr(row, name) for name, value in values.items() if getattr(row, name) != value}
        if not was:
            return was
        before = snapshot(row) if row.pk else None
        for name in was:
            setattr(row, name, values[name])
        if before:
            self.log.save(row, before=before)
        return was

    @property
    def rows_written(self) -> int:
        """Flushed or not. It grows with every change."""
        return len(self.log.entry.rows) + sum(map(len, self._unsaved.values()))

    def flush(self) -> None:
        """Write the new rows, which gives them their ids."""
        for rows in self._unsaved.values():
            self.log.create_all(rows)
            rows.clear()

    def night(self, week: int, date: datetime.date) -> LeagueNight:
        """That week's night. If the league has none, it is made with that date."""
        if week not in self.nights:
            self.nights[week] = self.log.save(LeagueNight(league=self.league, week=week, date=date))
            self.findings.added["week"] += 1
        return self.nights[week]
