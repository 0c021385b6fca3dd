"""schedule.csv. Its columns are those of spreadsheets/schedule.py."""

from league.exchange.folder_tables.declaring import FolderTable, Rows
from league.exchange.job import ImportJob
from league.exchange.reading.rows import FileTable
from league.exchange.spreadsheets.schedule import LAYOUT, MATCH_KEYS, records_of
from league.exchange.spreadsheets.tidying import drop_footers
from league.exchange.writing.schedule import write_schedule
from league.models import League, Match

_LOOKUPS = {
    "week": "night__week",
    "date": "night__date",
    "lane": "lane",
    "odd_team": "odd_team__number",
    "even_team": "even_team__number",
    "forfeited_by": "forfeited_by__number",
    "match_date": "date",
} | {key: key for key in MATCH_KEYS}


def _export_rows(league: League) -> Rows:
    matches = Match.objects.filter(night__league=league).order_by("night__week", "lane")
    for values in matches.values_list(*_LOOKUPS.values()):
        row = dict(zip(_LOOKUPS, values, strict=True))
        yield row | {side: row[side] or "bye" for side in ("odd_team", "even_team")}


def _import_rows(job: ImportJob, table: FileTable) -> None:
    drop_footers(table)
    write_schedule(job, records_of(table))


SCHEDULE = FolderTable(LAYOUT, list(_LOOKUPS), _export_rows, _import_rows)
