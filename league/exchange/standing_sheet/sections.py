"""Cutting a standing sheet into its banner and its titled sections."""

import calendar
import re
from collections import defaultdict
from contextlib import suppress
from enum import Enum

from dateutil import parser

from league.exchange.standing_sheet.lines import SheetLine
from league.exchange.standing_sheet.sheet import Banner, StandingSheet
from league.rules.refusal import Refused


class Part(Enum):
    """A section, with the pattern of its title."""

    STANDINGS = r"team standings\b.*"
    LAST_WEEK = r"review of last week.*"
    LANES = r"lane assignments\b.*"
    ROSTERS = r"team rosters?\b.*"
    SUBSTITUTES = r"(temporary |roving )?substitutes( division\b.*|\W*)"
    OTHER = (
        r"(last week['’]?s (top|high)|season high|individual high|high individual|most improved|upcoming|local and"
        r"|birthdays|special achievements|bowlers? of the week|average list|(high )?individual (match )?points"
        r"|individual achievements|team high|split conversions|honor (roll|scores))\b.*"
    )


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


def read_sections(sheet: StandingSheet, lines: list[SheetLine]) -> dict[Part, list[SheetLine]]:
    """Fill in the banner, and return each section's lines. After another section, its headings take one up again."""
    sections: dict[Part, list[SheetLine]] = defaultdict(list)
    part = Part.OTHER
    parts_by_headings: dict[str, Part] = {}
    for line in lines:
        if week := _WEEK.search(line.text):
            _read_week(sheet.name, line, week, sheet.banner)
        elif when := _WHEN.search(line.text):
            _read_when(when, sheet.banner)
        elif titled := _part_titled(line.text):
            part = titled
            if part is Part.OTHER and line.text not in sheet.unused_sections:
                sheet.unused_sections.append(line.text)
        elif not _FOOTER.match(line.text):
            if part is Part.OTHER and line.text in parts_by_headings:
                part = parts_by_headings[line.text]
                sections[part] += sections[Part.OTHER][-2:]  # they may be the upper headings and a team's name
            elif "name" in line.text.casefold().split() and part is not Part.OTHER:
                parts_by_headings[line.text] = part
            sections[part].append(line)
    return sections


def _part_titled(text: str) -> Part | None:
    return next((part for part in Part if re.fullmatch(part.value, text, re.IGNORECASE)), None)


def _read_week(name: str, line: SheetLine, said: re.Match[str], banner: Banner) -> None:
    """From a line such as "09/08/2026 Week 2 of 30 Tuesday Mixed Page 1", in whatever order."""
    week = int(said[1])
    date = _DATE.search(line.text)
    if banner.week is None:
        banner.week, banner.weeks, banner.date = week, int(said[2]), date[0] if date else ""
    if week == banner.week and not banner.league:  # the first page may have it on a line of its own
        rest = _PAGE.sub("", line.text.replace(said[0], "").replace(banner.date, ""))
        banner.league = " ".join(rest.split())
    if week != banner.week and date:
        both = f"for weeks {banner.week} and {week} (line {line.number})"
        raise Refused(f"{name} has pages of two sheets, {both}. Send only the latest.")


def _read_when(when: re.Match[str], banner: Banner) -> None:
    """From a line such as "Tuesday 07:00 pm Invented Lanes Lanes 1 - 4"."""
    lanes = _LANES.search(when.string)
    if banner.weekday is not None:
        return
    banner.weekday = _DAYS.index(when[1].casefold())
    banner.first_lane = int(lanes[1]) if lanes else None
    with suppress(ValueError):
        banner.start_time = parser.parse(when[2]).time()
