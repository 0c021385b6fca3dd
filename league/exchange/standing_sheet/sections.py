"""Cutting a standing sheet into its banner and its titled sections."""

import calendar
import datetime
import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum, auto

from dateutil import parser

from league.exchange.standing_sheet.lines import SheetLine
from league.exchange.standing_sheet.source import SheetText
from league.rules.refusal import Refused


class Part(Enum):
    STANDINGS = auto()
    LAST_WEEK = auto()
    LANES = auto()
    ROSTERS = auto()
    SUBSTITUTES = auto()
    OTHER = auto()


_TITLES = {
    Part.STANDINGS: r"team standings\b.*",
    Part.LAST_WEEK: r"review of last week.*",
    Part.LANES: r"lane assignments\b.*",
    Part.ROSTERS: r"team rosters?\b.*",
    Part.SUBSTITUTES: r"(temporary |roving )?substitutes( division\b.*|\W*)",
    Part.OTHER: r"(last week['’]?s (top|high)|season high|individual high|high individual|most improved|upcoming"
    r"|local and|birthdays|special achievements|bowlers? of the week|average list|(high )?individual (match )?points"
    r"|individual achievements|team high|split conversions|honor (roll|scores))\b.*",
}
_WEEK = re.compile(r"\bweek (\d{1,2}) of (\d{1,2})", re.IGNORECASE)
_PAGE = re.compile(r"\bpage \d+( of \d+)?\b", re.IGNORECASE)
_FOOTER = re.compile(
    r".*\bbls-\d|view standings|.*\blicensed to\b|.*\bpage \d+( of \d+)?$|-- \d+ of \d+ --$", re.IGNORECASE
)
_DATE = re.compile(
    r"(?<!\d)\d{1,4}([-/.])\d\d?\1\d{1,4}\b"
    r"|(?:\b\d\d?[ -])?\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?(?: \d\d?,)?[ -]\d{4}\b",
    re.IGNORECASE,
)
_DAYS = [day.casefold() for day in calendar.day_name]
_WHEN = re.compile(rf"\b({'|'.join(_DAYS)}),? (\d\d?:\d\d(?: ?[ap]m)?)", re.IGNORECASE)
_LANES = re.compile(r"\blanes (\d{1,3}) ?[-–] ?\d{1,3}\b", re.IGNORECASE)


@dataclass
class Banner:
    """What the top of the sheet says. Any of it may be missing from a paste."""

    league: str = ""
    week: int | None = None  # the last one bowled, or in some leagues the coming one
    weeks: int | None = None
    date: str = ""  # as printed
    weekday: int | None = None
    start_time: datetime.time | None = None
    first_lane: int | None = None


@dataclass
class Sections:
    banner: Banner = field(default_factory=Banner)
    lines: dict[Part, list[SheetLine]] = field(default_factory=lambda: defaultdict(list))
    passed_over: list[str] = field(default_factory=list)  # the titles of sections that hold nothing to carry in


def sections_of(text: SheetText) -> Sections:
    """A section runs on across banners and footers. After another section, its headings take it up again."""
    found = Sections()
    part = Part.OTHER
    parts_by_headings: dict[str, Part] = {}
    for line in text.lines:
        titled = _part_titled(line.text)
        if _WEEK.search(line.text):
            _read_week(text.name, line, found.banner)
        elif _WHEN.search(line.text):
            _read_when(line.text, found.banner)
        elif titled:
            part = titled
            if part is Part.OTHER and line.text not in found.passed_over:
                found.passed_over.append(line.text)
        elif not _FOOTER.match(line.text):
            if part is Part.OTHER and line.text in parts_by_headings:
                part = parts_by_headings[line.text]
                found.lines[part] += found.lines[Part.OTHER][-2:]  # they may be the upper headings and a team's name
            elif "name" in line.text.casefold().split() and part is not Part.OTHER:
                parts_by_headings[line.text] = part
            found.lines[part].append(line)
    return found


def _part_titled(text: str) -> Part | None:
    return next((part for part, title in _TITLES.items() if re.fullmatch(title, text, re.IGNORECASE)), None)


def _read_week(name: str, line: SheetLine, banner: Banner) -> None:
    """From a line such as "09/08/2026 Week 2 of 30 Tuesday Mixed Page 1", in whatever order."""
    said = _WEEK.search(line.text)
    assert said
    week = int(said[1])
    date = _DATE.search(line.text)
    if banner.week is None:
        banner.week, banner.weeks, banner.date = week, int(said[2]), date[0] if date else ""
    if week == banner.week and not banner.league:  # the first page may have it on a line of its own
        rest = _PAGE.sub("", line.text.replace(said[0], "").replace(banner.date, ""))
        banner.league = " ".join(rest.split())
    if week != banner.week and date:
        raise Refused(
            f"{name} has pages of two sheets, for weeks {banner.week} and {week} (line {line.number}). "
            "Send only the latest."
        )


def _read_when(text: str, banner: Banner) -> None:
    """From a line such as "Tuesday 07:00 pm Invented Lanes Lanes 1 - 4"."""
    when, lanes = _WHEN.search(text), _LANES.search(text)
    assert when
    if banner.weekday is not None:
        return
    banner.weekday = _DAYS.index(when[1].casefold())
    banner.first_lane = int(lanes[1]) if lanes else None
    with suppress(ValueError):
        banner.start_time = parser.parse(when[2]).time()
