"""A workbook's sheets as lines of text. It runs under limited.py, since the library allots memory for every cell.

The library also gives a formula's error, such as #N/A, as an empty cell. An empty cell has a meaning of its own, so
the errors are first turned into text, or for the old xls format, looked up with a second reader.
"""

import datetime
import io
import re
import sys
import zipfile

import xlrd
from python_calamine import CalamineSheet, CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

FilledRows = list[tuple[int, list[str]]]
Sheets = dict[str, FilledRows | None]  # None for a hidden sheet
Errors = dict[tuple[str, int], dict[int, str]]  # by sheet and row, and then by column, all counted from 0

_XLSX_ERROR = re.compile(rb"""(<(?:\w+:)?c\s[^<>]*?\bt=)["']e["']""")
_ODS_ERROR = re.compile(rb'<table:table-cell\s[^<>]*?calcext:value-type="error"[^<>]*>')
_ODS_VALUE = re.compile(rb'\s(?:office:(?:string-)?value|calcext:value-type)="[^"]*"')
_ODS_TYPE = re.compile(rb'office:value-type="[^"]*"')


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"  # as a spreadsheet shows it: 279, and 0.3 for 0.1 + 0.2
    return str(value.date() if isinstance(value, datetime.datetime) else value)


def _as_ods_text(cell: re.Match[bytes]) -> bytes:
    return _ODS_TYPE.sub(b'office:value-type="string"', _ODS_VALUE.sub(b"", cell[0]))


def _with_errors_as_text(content: bytes) -> bytes:
    """A copy of an xlsx or ods file in which each error's cell is marked as holding text."""
    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as source, zipfile.ZipFile(copy, "w") as target:
        for name in dict.fromkeys(source.namelist()):
            part = source.read(name)
            if name == "content.xml":
                part = _ODS_ERROR.sub(_as_ods_text, part)
            elif name.endswith(".xml"):
                part = _XLSX_ERROR.sub(rb'\1"str"', part)
            target.writestr(name, part)
    return copy.getvalue()


def _xls_errors(content: bytes) -> Errors:
    errors: Errors = {}
    book = xlrd.open_workbook(
        file_contents=content, logfile=sys.stderr, ragged_rows=True, ignore_workbook_corruption=True
    )
    for sheet in book.sheets():
        for row in range(sheet.nrows):
            for column, kind in enumerate(sheet.row_types(row)):
                if kind == xlrd.XL_CELL_ERROR:
                    code = int(sheet.cell_value(row, column))
                    errors.setdefault((sheet.name, row), {})[column] = xlrd.error_text_from_code.get(code, "#ERROR!")
    return errors


def _lines(sheet: CalamineSheet, errors: Errors, max_rows: int, max_columns: int) -> FilledRows:
    """The rows that are not empty, with their numbers. It stops at one more than `max_rows`."""
    assert sheet.start
    lines: FilledRows = []
    for index, cells in enumerate(sheet.iter_rows()):
        for column, error in errors.get((sheet.name, index), {}).items():
            cells[column - sheet.start[1]] = error
        if cells.count("") == len(cells):
            continue
        beyond = [cell for cell in cells[max_columns:] if cell != ""]
        lines.append((index + 1, [_text(cell) for cell in cells[:max_columns] + beyond[:1]]))
        if len(lines) > max_rows:
            break
    return lines


def read(content: bytes, max_rows: int, max_columns: int) -> Sheets | str:
    """Each sheet that is not empty. A row has one cell more than `max_columns` if anything lies beyond them."""
    is_zip = content.startswith(b"PK")
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(_with_errors_as_text(content) if is_zip else content))
    except PasswordError:
        return "password"
    sheets = _sheets(workbook, {}, max_rows, max_columns)
    errors = {} if is_zip or sheets == "rows" else _xls_errors(content)  # the second reader is slow
    return _sheets(workbook, errors, max_rows, max_columns) if errors else sheets


def _sheets(workbook: CalamineWorkbook, errors: Errors, max_rows: int, max_columns: int) -> Sheets | str:
    sheets: Sheets = {}
    rows_left = max_rows
    for about in workbook.sheets_metadata:
        if about.typ != SheetTypeEnum.WorkSheet:
            continue
        if about.visible != SheetVisibleEnum.Visible:
            sheets[about.name] = None
            continue
        sheet = workbook.get_sheet_by_name(about.name)
        lines = _lines(sheet, errors, rows_left, max_columns) if sheet.start else []
        rows_left -= len(lines)
        if rows_left < 0:
            return "rows"
        if lines:
            sheets[about.name] = lines
    return sheets if any(sheets.values()) else "empty"
