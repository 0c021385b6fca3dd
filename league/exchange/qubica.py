"""Qubica's XML: an Event for each opening of the lanes, with its Games, their Frames, and each frame's balls."""

import datetime
import io
import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import ParseError, iterparse

from league.exchange.reading.fields import quoted, tidy
from league.exchange.reading.sources import File, text_of
from league.exchange.records import GameRecord
from league.rules.entry.balls import Balls
from league.rules.facts import DAY_STARTS
from league.rules.refusal import Refused
from scoring import Ball

MAX_TAGS = 1_500_000  # opening and closing. A real export of the largest size has about 700,000
MAX_DEPTH = 20
_PINS = 10


def is_xml(file: File) -> bool:
    """Whether the file opens with a tag, after any byte order mark, in UTF-8 or UTF-16."""
    return file.content[:1000].lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"<")


def read(file: File) -> list[GameRecord]:
    if file.content.count(b"<") > MAX_TAGS:
        raise Refused(f"{file.name} is too large. XML can have at most {MAX_TAGS:,} tags. Export one night.")
    games: list[GameRecord] = []
    try:
        for event in _events(file):
            for element in event.iterfind("Games/Game"):
                games.append(_game(element, event, f"{file.name}, game {len(games) + 1} of the file"))
    except ParseError as error:
        line, _ = error.position
        raise Refused(f"{file.name} is damaged or was cut short, at line {line}. Export it again.") from None
    except DefusedXmlException:
        raise Refused(f"{file.name} declares a document type or entities, which a scorer’s export does not.") from None
    return games


def _events(file: File) -> Iterator[Element]:
    """Each Event in turn, so that only one is in memory."""
    depth = 0
    for step, element in iterparse(io.StringIO(text_of(file).lstrip()), ("start", "end"), forbid_dtd=True):
        if step == "end":
            depth -= 1
            if element.tag == "Event":
                yield element
                element.clear()
        elif depth == MAX_DEPTH or (depth == 0 and element.tag != "Scores"):
            raise Refused(
                f"{file.name} is a web page, or XML other than Qubica’s export of scores. "
                "Export a table as CSV, xlsx, xls or ods instead."
            )
        else:
            depth += 1


def _game(element: Element, event: Element, where: str) -> GameRecord:
    number, lane = _number(element, "GameNumber", where), _number(element, "LaneNumber", where)
    opened = _moment(event, "OpenDateTime", where)
    started = _moment(element, "StartDateTime", where) or opened
    if number is None or lane is None or started is None:
        raise Refused(f"{where}: it needs a GameNumber, a LaneNumber and a StartDateTime.")
    position = _number(element, "PlayerPosition", where)
    ended = _moment(event, "CloseDateTime", where)
    return GameRecord(
        name=_text(element, "PlayerName")[:100] or f"Player {position or ''}".strip(),
        number=number,
        total=_number(element, "Total", where),
        balls=tuple(ball for frame in element.iterfind("Frames/Frame") for ball in _balls(frame, where)),
        handicap=_number(element, "Hdcp", where) or 0,
        lane=lane,
        position=position,
        day=(started - DAY_STARTS).date(),
        session=f"{opened:%H:%M}" if opened else "",
        ended=ended,
        is_over=ended is not None,
    )


def _balls(frame: Element, where: str) -> Balls:
    """A ball's Total is all that is down in its rack, so a second ball's includes the first's."""
    balls = []
    down, is_first_ball = 0, True
    for tag in ("Bowl1", "Bowl2", "Bowl3"):
        bowl = frame.find(tag)
        total = None if bowl is None else _number(bowl, "Total", where)
        if bowl is None or total is None:
            break
        if _is_set(bowl, "IsFoul"):
            balls.append(Ball(0, foul=True))
            is_first_ball = False
            continue
        can_be_split = is_first_ball and 1 <= total <= _PINS - 2
        balls.append(Ball(total - down, split=can_be_split and _is_set(bowl, "IsSplit")))
        is_first_ball = total == _PINS or _is_set(bowl, "IsStrike")
        down = 0 if is_first_ball else total
    return tuple(balls)


def _text(element: Element, tag: str) -> str:
    return tidy(element.findtext(tag) or "")


def _is_set(element: Element, tag: str) -> bool:
    return _text(element, tag).lower() in ("yes", "true", "1")


def _number(element: Element, tag: str, where: str) -> int | None:
    text = _text(element, tag)
    if not text:
        return None
    if not re.fullmatch(r"-?[0-9]{1,4}", text):
        raise Refused(f"{where}: {tag} is {quoted(text)}, which is not a whole number.")
    return int(text)


def _moment(element: Element, tag: str, where: str) -> datetime.datetime | None:
    """The centre's own time. One that is empty, or all zeros, has not come yet."""
    text = _text(element, tag)
    if not text.strip("0"):
        return None
    try:
        moment = datetime.datetime.fromisoformat(f"{text[:8]}T{text[8:]}" if text.isdigit() else text)
    except ValueError:
        raise Refused(f"{where}: {tag} is {quoted(text)}, which is not a time such as 202609211900.") from None
    return moment.replace(tzinfo=None) if moment.year > 1900 else None
