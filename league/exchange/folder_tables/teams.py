"""teams.csv. Its columns are those of spreadsheets/standings.py."""

import json

from league.exchange.checks.standings import label_pins
from league.exchange.folder_tables.declaring import FolderTable, Rows
from league.exchange.identify.teams import identify_listed
from league.exchange.job import ImportJob
from league.exchange.reading.rows import FileTable
from league.exchange.records import HIGH_KEYS
from league.exchange.spreadsheets.standings import LAYOUT, TEAM_KEYS, record_of
from league.exchange.spreadsheets.tidying import drop_footers
from league.exchange.writing.teams import write_teams
from league.models import League

_FIELDS = ["name", *TEAM_KEYS, *HIGH_KEYS]
_ONLY_IF_USED = ["former_names", "division", "earlier_points", "segments_won"]
_KEYS = ["team", *(key for key in _FIELDS if key not in _ONLY_IF_USED), *_ONLY_IF_USED]


def _export_rows(league: League) -> Rows:
    for row in league.teams.values("number", *_FIELDS):
        names = row["former_names"] and json.dumps(row["former_names"], ensure_ascii=False, sort_keys=True)
        points = sorted(row["earlier_points"].items())
        row["earlier_points"] = "; ".join(f"{segment}: {'-'.join(filter(None, each))}" for segment, each in points)
        row["segments_won"] = " ".join(map(str, row["segments_won"]))
        yield {**row, "team": row["number"], "former_names": names or None}


def _import_rows(job: ImportJob, table: FileTable) -> None:
    drop_footers(table)
    records = [record_of(row) for row in table.rows]
    for row, record in zip(table.rows, records, strict=True):
        record.values |= row.values(*HIGH_KEYS)  # a 0 says that there is none, where an empty cell is unknown
    label_pins(job, records, week=0)
    write_teams(job, identify_listed(job, records), week=0)


TEAMS = FolderTable(LAYOUT, _KEYS, _export_rows, _import_rows, _ONLY_IF_USED)
