"""A PDF's words and where they stand. `read_limited` runs this in a process of its own, so it imports no Django."""

import io
import math
import re
from collections import Counter, defaultdict
from statistics import median
from typing import Any, NamedTuple

import pdfplumber
from pdfminer.pdfdocument import PDFEncryptionError
from pdfplumber.utils.exceptions import PdfminerException
from pdfplumber.utils.text import extract_words

DIGIT_WIDTH = 5  # points
OVERPRINT = 3  # points. The same word again within this distance only makes it bold, or gives it a shadow
WORD_GAP = 0.2  # of the type's size: a little less than the narrowest space
SAME_LINE = 0.3  # of the type's size

Character = dict[str, Any]
Page = list[list[tuple[str, float, float]]]  # lines of words, each with its left and right ends, in points


class PrintedWord(NamedTuple):
    text: str
    left: float
    right: float
    baseline: float  # down the page
    size: float


def read(content: bytes, max_pages: int, max_characters: int) -> list[Page] | str:
    """Each page's lines as they stand on the paper, whatever order they were drawn in. Or one word for a fault."""
    try:
        return _pages(content, max_pages, max_characters)
    except PdfminerException as error:
        if isinstance(error.args[0], PDFEncryptionError):
            return "password"
        raise error.args[0] from None


def _pages(content: bytes, max_pages: int, max_characters: int) -> list[Page] | str:
    pages = []
    characters = 0
    scale = 0.0
    with pdfplumber.open(io.BytesIO(content)) as pdf:
        if len(pdf.pages) > max_pages:
            return "pages"
        for page in pdf.pages:
            characters += len(page.chars)
            if characters > max_characters:
                return "size"
            scale = scale or _scale(page.chars)
            pages.append(_lines(_words(_upright(page.chars, scale))))
            page.close()
    return pages


def _quarter_turns(character: Character) -> int:
    across, up = character["matrix"][:2]
    return round(math.atan2(up, across) / (math.pi / 2)) % 4


def _scale(characters: list[Character]) -> float:
    """What brings a sheet that was shrunk or enlarged back to the size that BLS prints. 0 for an empty page."""
    digits = [each for each in characters if each["text"].isdigit()]
    widths = [each["height"] if _quarter_turns(each) % 2 else each["width"] for each in digits]
    return DIGIT_WIDTH / max(median(widths), 1) if widths else 0


def _upright(characters: list[Character], scale: float) -> list[Character]:
    """The characters that run the way that most do, measured as if the page were held to read them."""
    if not characters:
        return []
    [(turns, _)] = Counter(map(_quarter_turns, characters)).most_common(1)

    def turned(x: float, y: float) -> tuple[float, float]:
        for _ in range(turns):
            x, y = y, -x
        return x * (scale or 1), y * (scale or 1)

    upright = []
    for each in characters:
        if _quarter_turns(each) != turns:
            continue
        x0, y0 = turned(each["x0"], each["y0"])
        x1, y1 = turned(each["x1"], each["y1"])
        baseline = -turned(*each["matrix"][4:])[1]
        size = min(max(abs(y1 - y0), 5), 30)  # some fonts give no true size
        box = {"x0": min(x0, x1), "x1": max(x0, x1), "top": baseline, "doctop": baseline, "bottom": baseline + size}
        upright.append(box | {"text": _letter(each["text"]), "size": size, "upright": True})
    return upright


def _letter(text: str) -> str:
    """A font with no encoding gives a character's code alone. BLS's codes are Windows', and below 32 are ornaments."""
    code = re.fullmatch(r"\(cid:(\d+)\)", text)
    if not code:
        return text
    if 32 <= int(code[1]) <= 255:
        return bytes([int(code[1])]).decode("cp1252", "replace")
    return " "


def _words(characters: list[Character]) -> list[PrintedWord]:
    """Each word once, however many times it is printed over itself."""
    once = [each for before, each in zip([None, *characters], characters, strict=False) if not _repeats(each, before)]
    words: dict[str, list[PrintedWord]] = defaultdict(list)
    for found in extract_words(once, use_text_flow=True, x_tolerance_ratio=WORD_GAP):
        word = PrintedWord(found["text"], found["x0"], found["x1"], found["top"], found["bottom"] - found["top"])
        if not any(_is_overprint(word, other) for other in words[word.text]):
            words[word.text].append(word)
    return [word for same in words.values() for word in same]


def _repeats(character: Character, before: Character | None) -> bool:
    """Whether a character is printed over the one before it, and not beside it."""
    if before is None or character["text"] != before["text"] or abs(character["top"] - before["top"]) > OVERPRINT:
        return False
    return bool(abs(character["x0"] - before["x0"]) < (before["x1"] - before["x0"]) / 2)


def _is_overprint(word: PrintedWord, other: PrintedWord) -> bool:
    return abs(word.left - other.left) < OVERPRINT and abs(word.baseline - other.baseline) < OVERPRINT


def _lines(words: list[PrintedWord]) -> Page:
    lines: list[list[PrintedWord]] = []
    for word in sorted(words, key=lambda word: word.baseline):
        first = lines[-1][0] if lines else None
        if first and word.baseline - first.baseline <= SAME_LINE * max(word.size, first.size):
            lines[-1].append(word)
        else:
            lines.append([word])
    return [
        [(word.text, round(word.left, 1), round(word.right, 1)) for word in sorted(line, key=lambda word: word.left)]
        for line in lines
    ]
