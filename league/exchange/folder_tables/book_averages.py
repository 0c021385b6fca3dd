"""book_averages.csv: the entering averages that the average book gave, which tells them from those that were typed."""

from league.exchange.folder_tables.declaring import FolderTable, Rows, bowler, read_fields, value
from league.exchange.job import ImportJob
from league.exchange.reading.fields import whole_number
from league.exchange.reading.headings import Layout
from league.exchange.reading.rows import FileTable
from league.models import League

_COLUMNS = [bowler(), value("book_average", whole_number(0, 300), needed=True)]
_KEYS = ["bowler", "book_average"]
_LAYOUT = Layout("book_averages", [each.column for each in _COLUMNS], [[key] for key in _KEYS], ", ".join(_KEYS))


def _export_rows(league: League) -> Rows:
    for name, average in sorted(league.entries.exclude(book_average=None).values_list("name", "book_average")):
        yield {"bowler": name, "book_average": average}


def _import_rows(job: ImportJob, table: FileTable) -> None:
    for fields in read_fields(job, table, _COLUMNS).values():
        job.update(fields["entry"], book_average=fields["book_average"])


TABLE = FolderTable("book_averages", _LAYOUT, lambda league: _KEYS, _export_rows, _import_rows)
