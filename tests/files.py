"""A small invented league to import into, and files as spreadsheets save them."""

import csv
import datetime
import io
import zipfile
from functools import partial

import openpyxl
import pytest
import xlwt
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.core.management.base import OutputWrapper
from odf import opendocument, table, text

from league.exchange.folders import export_files
from league.exchange.importing import Import
from league.exchange.kinds import import_spreadsheet
from league.exchange.reading.sources import File
from league.management.answers import answers_from
from league.management.importing import run_import
from league.queries.access import COMMAND_LINE
from league.rules.refusal import Refused
from tests.leagues import make_league

IMPORT = "/admin/leagues/tuesday/import/"
ROSTER = """bowler,team,position,entering_average
Zoë Ibáñez,1,1,165
Tom O'Dell,1,2,180
Ray McKay Jr.,2,1,140
Uma Van Horn,2,2,
"""
SCORES = """week,team,position,bowler,game1,game2,game3
1,1,1,Zoë Ibáñez,279,150,160
1,1,2,Tom O'Dell,a,a,a
1,2,1,Ray McKay Jr.,120,130,140
1,2,2,Uma Van Horn,101,102,103
"""


def empty_league(slug="tuesday", **options):
    """Pin Pals and Alley Cats, two a side, on 1, 8 and 15 September 2026."""
    league = make_league(slug, **{"bowlers": []} | options)
    for number, name in enumerate(["Pin Pals", "Alley Cats"], 1):
        league.teams.filter(number=number).update(name=name)
    return league


def table_import(league, kind, content, answers=(), *, actor=COMMAND_LINE, ask_again=False, **flags):
    """Of text or bytes. `flags` are a command's, such as week=1."""
    file = File("file.csv", content.encode() if isinstance(content, str) else content)
    given = answers_from(flags) | dict(answers)
    return Import(actor, league, partial(import_spreadsheet, kind, file), given, ask_again=ask_again)


def run_as_command(importing):
    """Run it, so that a refusal has the flags that answer its questions."""
    run_import(OutputWrapper(io.StringIO()), importing, dry_run=False)


def bring(league, kind, content, **choices):
    """Import it, and return the findings."""
    job = table_import(league, kind, content, **choices)
    run_as_command(job)
    league.refresh_from_db()
    return job.findings


def problems(league, kind, content, **choices):
    """What a command says of a refused import. It must have changed nothing."""
    before, changes = export_files(COMMAND_LINE, league), league.changes.count()
    with pytest.raises(Refused) as refusal:
        bring(league, kind, content, **choices)
    assert (export_files(COMMAND_LINE, league), league.changes.count()) == (before, changes)
    return list(refusal.value.problems)


def run_command(*words, out=None):
    """What a command prints."""
    out = out or io.StringIO()
    call_command(*map(str, words), stdout=out)
    return out.getvalue()


def send(client, content, kind="scores"):
    data = {"pasted": content} if isinstance(content, str) else {"file": SimpleUploadedFile("night.xlsx", content)}
    return client.post(f"{IMPORT}{kind}/", data, follow=True)


def answer(client, page, *, confirm=False, **changes):
    """Send the page's form back as a browser would."""
    fields = {field.name: field.value() or "" for field in page.context["form"]} | changes
    if confirm:
        fields["seen"] = page.context["preview"].token
    return client.post(page.request["PATH_INFO"], fields, follow=True)


def columns(**keys):
    """Answers that say what columns hold, by their heading or, for one with none of its own, by its letter."""
    return {f"heading:Column {name}" if len(name) == 1 else f"heading:{name}": key for name, key in keys.items()}


def stored(league, name, keys):
    """Those columns of one of the league's exported tables, as lines of text."""
    rows = csv.DictReader(export_files(COMMAND_LINE, league)[f"{name}.csv"].decode().splitlines())
    return [",".join(row[key] for key in keys.split(",")) for row in rows]


def zipped(files):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def xlsx(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def xls(**sheets):
    book, dated = xlwt.Workbook(), xlwt.easyxf(num_format_str="M/D/YY")
    for name, rows in sheets.items():
        sheet = book.add_sheet(name)
        for number, row in enumerate(rows):
            for at, cell in enumerate(row):
                sheet.write(number, at, cell, *([dated] if isinstance(cell, datetime.date) else []))
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def ods(**sheets):
    book = opendocument.OpenDocumentSpreadsheet()
    for name, rows in sheets.items():
        book.spreadsheet.addElement(sheet := table.Table(name=name))
        for row in rows:
            sheet.addElement(line := table.TableRow())
            for cell in row or [None]:
                line.addElement(_ods_cell(cell))
    book.write(saved := io.BytesIO())
    return saved.getvalue()


def _ods_cell(value):
    if isinstance(value, datetime.date):
        return table.TableCell(valuetype="date", datevalue=str(value))
    if isinstance(value, int | float):
        return table.TableCell(valuetype="float", value=value)
    cell = table.TableCell(valuetype="string") if value else table.TableCell()
    if value:
        cell.addElement(text.P(text=value))
    return cell
