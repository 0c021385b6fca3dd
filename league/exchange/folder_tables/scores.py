"""scores.csv. Its columns are those of spreadsheets/series_rows.py."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from league.exchange.checks.stated import compare_series
from league.exchange.folder_tables.declaring import FolderTable, Rows
from league.exchange.identify.lineups import find_positions
from league.exchange.identify.people import known_bowler
from league.exchange.identify.series import SeriesFinder
from league.exchange.job import ImportJob
from league.exchange.reading.rows import FileTable
from league.exchange.spreadsheets.names import join_names
from league.exchange.spreadsheets.series_rows import GAMES, LAYOUT, PACER, SERIES_KEYS, fill_down, games_in, records_of
from league.exchange.spreadsheets.tidying import drop_footers
from league.exchange.writing.series import write_lines
from league.models import Game, League, Match, Series
from league.queries.seasons import season_facts
from league.rules.entry.cells import write_cell
from league.rules.facts import GameFact, Kind
from league.rules.name_marks import placeholder
from league.rules.season.results import Season

_ONLY_IF_USED = ["absentee", "turns", "sitting", "postponed_from", "finished_by"]
_KEYS = ["week", "team", "position", "bowler", "date", *GAMES, "average_override", "handicap_override", "guest"]


def _export_rows(league: League) -> Rows:
    cells = _game_cells(league)
    teams = ("match__odd_team__number", "match__even_team__number")  # by side
    where = ("match__night__week", "match__lane", "side", "position")
    series = Series.objects.filter(match__night__league=league)
    rows = series.values("pk", *where, *teams, "entry__name", "absentee__name", "date", "guest", *SERIES_KEYS)
    for row in sorted(rows, key=_export_order):
        team = row[teams[row["side"]]]
        if team:
            yield {
                **row,
                **cells[row["pk"]],
                "week": row["match__night__week"],
                "team": team,
                "position": row["position"] or PACER,
                "bowler": row["entry__name"],
                "absentee": row["absentee__name"],
                "turns": " ".join(map(str, row["turns"])),
            }


def _game_cells(league: League) -> dict[int, dict[str, str]]:
    """By series id and column key."""
    cells: dict[int, dict[str, str]] = defaultdict(dict)
    games = Game.objects.filter(series__match__night__league=league)
    for series_id, number, kind, total, missed, balls in games.values_list("series", "number", *GameFact._fields):
        cells[series_id][f"game{number}"] = write_cell(GameFact(Kind(kind), total, missed, balls))
    return cells


def _export_order(row: Mapping[str, Any]) -> tuple[int, ...]:
    pacers_last = row["position"] or 99
    return row["match__night__week"], row["match__lane"], row["side"], pacers_last, row["pk"]


def _import_rows(job: ImportJob, table: FileTable) -> None:
    """A folder keeps a lineup that has no scores yet, and a series' own date even if it is the match's."""
    join_names(table)
    drop_footers(table)
    fill_down(table)
    table.rows = [row for row in table.rows if row.has_any("bowler", "position") or games_in(row)]
    records = []
    for record in records_of(table, None):
        if record.name not in job.entries and placeholder(record.name) is Kind.VACANT:
            record.stands_for = Kind.VACANT
        if record.date and record.week:
            record.values["date"] = record.date
        if record.stands_for or not record.name or known_bowler(job, record.source, record.name):
            records.append(record)

    season = Season(replace(season_facts(job.league), matches=[]))  # there is nothing to score yet
    lineups = find_positions(job, season, SeriesFinder(job, season, records).identify())
    for lineup in lineups:
        write_lines(job, lineup)
    job.findings.refuse_if_any()
    job.flush()
    compare_series(job, lineups)

    # An export says of each match whether it is final. Where a folder does not, one with every score is.
    weeks_and_lanes = Match.objects.filter(night__league=job.league).values_list("pk", "night__week", "lane")
    unstated = {pk for pk, week, lane in weeks_and_lanes if (week, lane) not in job.finality_stated}
    if unstated:
        complete = {match.fact.id for match in job.season_now().matches if match.settled}
        for match in Match.objects.filter(pk__in=complete & unstated):
            job.update(match, final=True, postponed=False)


SCORES = FolderTable(LAYOUT, _KEYS + _ONLY_IF_USED, _export_rows, _import_rows, _ONLY_IF_USED)
