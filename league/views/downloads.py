"""Sending a table or a calendar as a file."""

from django.http import HttpResponse
from django.utils.http import content_disposition_header

from league.exchange.csv_out import table_csv
from league.queries.tables import Table


def csv_download(table: Table, name: str) -> HttpResponse:
    """The table as NAME.csv. It starts with a byte order mark, without which Excel garbles accented names."""
    content = table_csv(table).encode("utf-8-sig")
    return download(content, "text/csv; charset=utf-8", f"{name}.csv")


def download(content: bytes, content_type: str, filename: str) -> HttpResponse:
    """A response that the browser saves as a file."""
    disposition = content_disposition_header(as_attachment=True, filename=filename)
    return HttpResponse(content, content_type=content_type, headers={"Content-Disposition": disposition})
