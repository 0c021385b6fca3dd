"""The lines of a standing sheet, from text or a PDF, and the limits on both."""

import re
from pathlib import Path
from typing import NamedTuple

from league.exchange.reading.fields import tidy
from league.exchange.reading.limited import SECONDS, read_limited
from league.exchange.reading.sources import MARKUP, PDF, PICTURE, File, text_of
from league.exchange.standing_sheet.lines import HALF, SheetLine, Word
from league.rules.refusal import Refused

MAX_PAGES = 60
MAX_CHARACTERS = 500_000
MAX_LINES = 5_000
MOST_WORDS = 120  # in a line. No row has more, and the patterns here are slow on far longer ones
LONGEST_WORD = 60

_ADVICE = "Send the PDF that the league’s program made, or paste its text."
_SCAN = f"is a scan or a photograph: it holds a picture of the sheet, and no text to read. {_ADVICE}"
_TOO_LONG = (
    f"is too long for a standing sheet, which can have {MAX_PAGES} pages, "
    f"{MAX_LINES:,} lines and {MAX_CHARACTERS:,} characters at most."
)
_PDF_FAULTS = {
    "pages": _TOO_LONG,
    "size": _TOO_LONG,
    "time": f"was not read in {SECONDS} seconds. Open it, and paste its text.",
    "password": "is protected by a password. Open it, copy all its text, and paste that.",
    "damaged": "is damaged or was cut short. Save or copy it again.",
}
_MISREAD_HALF = re.compile(r"(?<![^\W\d])[‰ΩΩ](?!\w)")  # from a font with no encoding

Pages = list[list[list[Word]]]  # each page's lines


class SheetText(NamedTuple):
    name: str  # the file's
    lines: list[SheetLine]
    pages_without_text: list[int]


def sheet_text(file: File) -> SheetText:
    if file.kind == PICTURE:
        raise Refused(f"{file.name} {_SCAN}")
    if file.kind not in ("", PDF, MARKUP):
        raise Refused(f"{file.name} is {file.kind}. {_ADVICE}")
    pages = _pdf_pages(file) if file.kind == PDF else _text_pages(file)
    lines = []
    for number, words in enumerate((words for page in pages for words in page), 1):
        words = [word._replace(text=_mended(word.text)) for word in words[:MOST_WORDS]]
        if any(word.text for word in words):
            lines.append(SheetLine(number, tuple(word for word in words if word.text)))
    if not lines:
        raise Refused(f"{file.name} is empty.")
    if len(lines) > MAX_LINES:
        raise Refused(f"{file.name} {_TOO_LONG}")
    return SheetText(file.name, lines, [number for number, page in enumerate(pages, 1) if not page])


def _mended(word: str) -> str:
    word = tidy(word[:LONGEST_WORD])
    return HALF if word == "1/2" else _MISREAD_HALF.sub(HALF, word)


def _text_pages(file: File) -> Pages:
    text = text_of(file)
    if len(text) > MAX_CHARACTERS:
        raise Refused(f"{file.name} {_TOO_LONG}")
    return [[[Word(word) for word in line.split()] for line in re.split(r"\r\n|[\r\n\f]", text)]]


def _pdf_pages(file: File) -> Pages:
    answer = read_limited(Path(__file__).with_name("pdf_words.py"), file.content, MAX_PAGES, MAX_CHARACTERS)
    if isinstance(answer, str):
        raise Refused(f"{file.name} {_PDF_FAULTS[answer]}")
    if not any(answer):
        raise Refused(f"{file.name} {_SCAN}")
    return [[[Word(*word) for word in line] for line in page] for page in answer]
