"""Turning a file of any kind into lines of cells, and refusing one that is too large or is no table."""

import csv
import io
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import NamedTuple

from bs4.dammit import UnicodeDammit

from league.exchange.reading.limited import SECONDS, read_limited
from league.rules.refusal import Refused

MB = 1024 * 1024
MAX_FILE = 20 * MB
MAX_UNPACKED = 200 * MB
MAX_ROWS = 70_000  # the largest league has 60,000 series: 100 teams of 10, for 60 weeks
MAX_COLUMNS = 250
TOO_MANY_ROWS = f"has too many rows. A file can have at most {MAX_ROWS:,}."

_SEPARATORS = "\t,;|"  # a tab first: a single column of "Last, First" must stay whole
PDF, PICTURE, WORKBOOK, MARKUP = "a PDF", "a picture", "a spreadsheet or a document", "a web page or XML"
_KINDS = {  # by how a file starts
    PDF: (b"%PDF",),
    PICTURE: (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"II*\0", b"MM\0*", b"RIFF"),
    WORKBOOK: (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"),
    MARKUP: (b"<",),
    "a word processor’s document": (b"{\\rtf",),
    "a database": (b"SQLite format",),
}
_TITLE_ROWS = 100  # allowed for titles and headings, which are not rows of the table
_XML_ROW_END = re.compile(rb"</(?:\w+:)?(?:table-)?row>")  # in xlsx or ods
_XML_VALUE_END = re.compile(rb"</(?<!></)(?:\w+:)?[vtp]>")  # of one that is not empty
_SAVE_AS = "Save it from a spreadsheet as CSV, xlsx, xls or ods."

NumberedCells = tuple[int, list[str]]  # a line, with its number as a spreadsheet shows it
Lines = Iterator[NumberedCells]


@dataclass(frozen=True)
class File:
    name: str
    content: bytes

    def __post_init__(self) -> None:
        check_size(self.name, len(self.content))

    @property
    def kind(self) -> str:
        """What it holds, whatever its name ends in. Empty for plain text."""
        start = self.content[:1000].lstrip()
        return next((kind for kind, starts in _KINDS.items() if start.startswith(starts)), "")

    @cached_property
    def grids(self) -> list["Grid"]:
        """Each way to see it as a table. Raises Refused if it is no table at all."""
        if self.kind == WORKBOOK:
            return _sheets(self)
        if self.kind:
            raise Refused(f"{self.name} is {self.kind}, not a table. {_SAVE_AS}")
        return _text_grids(self)


class Grid(NamedTuple):
    """One way to see a file: a sheet of a workbook, or text split at one separator."""

    sheet: str  # empty for text
    lines: Callable[[], Lines]  # each has one cell more than MAX_COLUMNS if anything lies beyond them
    is_hidden: bool = False


def check_size(name: str, size: int) -> None:
    if size > MAX_FILE:
        raise Refused(f"{name} is too large. A file can be at most {MAX_FILE // MB} MB.")


def read_file(path: Path) -> File:
    try:
        with path.open("rb") as file:
            return File(path.name, file.read(MAX_FILE + 1))
    except OSError as error:
        raise Refused(f"{path} cannot be read: {error.strerror}.") from None


@contextmanager
def opened_zip(file: File) -> Iterator[zipfile.ZipFile]:
    """A zip that is within the limits. Damage found while reading it is refused too."""
    try:
        with zipfile.ZipFile(io.BytesIO(file.content)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
                raise Refused(f"{file.name} is too large. A file can be at most {MAX_UNPACKED // MB} MB once unpacked.")
            if any(member.flag_bits & 1 for member in archive.infolist()):
                raise Refused(f"{file.name} has a password. Save it without one.")
            yield archive
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, OSError, ValueError):
        raise Refused(f"{file.name} is damaged or was cut short. Save or copy it again.") from None


def text_of(file: File) -> str:
    """Decoded by its byte order mark, or else as UTF-8 or Windows-1252. A list of names is too short to guess from."""
    return UnicodeDammit(file.content, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""


def _text_grids(file: File) -> list[Grid]:
    text = text_of(file).replace("\r\n", "\n").replace("\r", "\n")
    # A spreadsheet may save a million empty rows after the last. That row stays whole: 7| is a game, and 7 a total.
    filled = text.rstrip(f"{_SEPARATORS} \n")
    text = filled + text[len(filled) :].partition("\n")[0]
    if not text:
        raise Refused(f"{file.name} is empty.")
    if _has_too_many_rows(text):
        raise Refused(f"{file.name} {TOO_MANY_ROWS}")
    control_characters = re.findall(r"[\0-\x08\x0e-\x19]", text[:2000])
    if len(control_characters) > len(text[:2000]) / 20:
        raise Refused(f"{file.name} is damaged, or is not a table. {_SAVE_AS}")
    return [Grid("", partial(_split, file.name, text, separator)) for separator in _SEPARATORS]


def _has_too_many_rows(text: str) -> bool:
    """Counted before anything is split into cells, which takes far more time and memory."""
    lines = text.count("\n")
    if lines <= MAX_ROWS or lines > 2 * MAX_ROWS:  # too many even with an empty line after each row
        return lines > MAX_ROWS
    filled = re.finditer(rf"(?m)^[{_SEPARATORS} ]*+.", text)
    return sum(1 for _ in filled) > MAX_ROWS + _TITLE_ROWS


def _split(name: str, text: str, separator: str) -> Lines:
    number = 0
    cells: list[str] = []
    # The added empty line comes back as a row of its own, unless a quotation mark that is still open swallows it.
    lines = (line[0] for line in re.finditer(r".*\n", f"{text}\n\n"))
    rows = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    try:
        for number, cells in enumerate(rows, 1):
            if cells:
                beyond = [cell for cell in cells[MAX_COLUMNS:] if cell]
                yield number, cells[:MAX_COLUMNS] + beyond[:1]
    except csv.Error:
        raise Refused(f"{name}, row {number + 1}: a cell is far too long. Is a quotation mark not closed?") from None
    if cells:
        raise Refused(f"{name}, row {number}: a quotation mark is opened and never closed.")


def _check_rows_in_xml(name: str, workbook: zipfile.ZipFile) -> None:
    """Count the rows that hold a value as they are unpacked, since the library loads a whole sheet before any."""
    rows = 0
    for member in workbook.infolist():
        with workbook.open(member) as part:
            while chunk := part.read(MB):
                rows += sum(1 for row in _XML_ROW_END.split(chunk)[:-1] if _XML_VALUE_END.search(row))
                if rows > MAX_ROWS + _TITLE_ROWS:
                    raise Refused(f"{name} {TOO_MANY_ROWS}")


def _sheets(file: File) -> list[Grid]:
    """A workbook's sheets, read by workbook.py in a process of its own."""
    if file.content.startswith(b"PK"):
        with opened_zip(file) as archive:
            _check_rows_in_xml(file.name, archive)
    answer = read_limited(Path(__file__).with_name("workbook.py"), file.content, MAX_ROWS + _TITLE_ROWS, MAX_COLUMNS)
    if isinstance(answer, str):
        causes = {
            "rows": TOO_MANY_ROWS,
            "time": f"was not read in {SECONDS} seconds. Save the sheet as CSV.",
            "size": "is too large to open. Delete any cells far below or beside the table, or save it as CSV.",
            "password": "has a password. Save it without one.",
            "damaged": f"is damaged, or is not a spreadsheet. {_SAVE_AS}",
            "empty": "is empty.",
        }
        raise Refused(f"{file.name} {causes[answer]}")
    return [Grid(sheet.strip(), partial(iter, lines or []), is_hidden=lines is None) for sheet, lines in answer.items()]
