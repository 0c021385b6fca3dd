"""A column of dates, however they are spelled. Day and month are told apart once, for the whole column."""

import calendar
import datetime
import re
from collections.abc import Collection
from contextlib import suppress
from itertools import pairwise

from dateutil import parser

from league.exchange.reading.fields import quoted
from league.exchange.reading.rows import Row, Table

ORDERS = {"mdy": "Month first", "dmy": "Day first"}

_YEARS = range(1950, 2100)
_SERIAL_ZERO = datetime.date(1899, 12, 30)  # spreadsheets count days from here
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\W+)?"
_TIME = r"(?:[ t,]+\d\d?:\d\d.*)?"
_YEAR_FIRST = re.compile(rf"{_WEEKDAY}(\d{{4}})(?:[-/.] ?(\d\d?)[-/.] ?(\d\d?)|(\d\d)(\d\d)){_TIME}")
_YEAR_LAST = re.compile(rf"{_WEEKDAY}(\d\d?)([-/.]) ?(\d\d?)(?:\2 ?(\d{{4}}|\d\d)?)?{_TIME}")
_NEAR = datetime.timedelta(days=45)  # how far outside its nights a season's pre-bowls and payments fall

Reading = dict[str, datetime.date | None]  # by cell


def read_dates(table: Table, key: str, nights: Collection[datetime.date], order: str = "") -> dict[Row, datetime.date]:
    """The date of each row that has one. A cell that is no date, or could be two, is noted as a problem."""
    rows = [row for row in table.rows if key in row.cells]
    cells = list(dict.fromkeys(row.cells[key] for row in rows))
    readings = [{cell: _date(cell, each, nights) for cell in cells} for each in ([order] if order else ORDERS)]
    best, *others = sorted(readings, key=lambda reading: _fit(reading, nights), reverse=True)
    rival = next((other for other in others if _fit(other, nights) == _fit(best, nights)), best)
    dates, doubted = {}, set()
    for row in rows:
        cell = row.cells[key]
        day, other = best[cell], rival[cell]
        if day is None:
            row.refuse(key, f"{quoted(cell)} is not a date, or not like the others. Write it as 2026-09-21.")
        elif other in (day, None):
            dates[row] = day
        elif cell not in doubted:
            doubted.add(cell)
            row.refuse(
                key,
                f"{quoted(cell)} could be {day:%d %B} or {other:%d %B}. Write it as {day} or {other}, "
                "or say whether the day or the month comes first (--dates).",
            )
    return dates


def _fit(reading: Reading, nights: Collection[datetime.date]) -> tuple[int, int, int, int]:
    """Real dates; then the league's own nights; then dates within its season; then dates whole weeks apart."""
    days = sorted({day for day in reading.values() if day})
    first, last = min(nights, default=None), max(nights, default=None)
    return (
        sum(map(bool, reading.values())),
        sum(day in nights for day in days),
        sum(first - _NEAR <= day <= last + _NEAR for day in days) if first and last else 0,
        sum((later - day).days in (7, 14) for day, later in pairwise(days)),
    )


def _date(cell: str, order: str, nights: Collection[datetime.date]) -> datetime.date | None:
    with suppress(ValueError, OverflowError):
        year, month, day = _parts(cell[:60].lower(), order)
        if year is not None:
            return datetime.date(year, month, day) if year in _YEARS else None
        years = sorted({night.year for night in nights if (month, day) != (2, 29) or calendar.isleap(night.year)})
        dates = [datetime.date(each, month, day) for each in years]
        return min(dates, key=lambda date: min(abs(date - night) for night in nights))
    return None


def _parts(text: str, order: str) -> tuple[int | None, int, int]:
    """Year, if one is given, month and day."""
    if found := _YEAR_FIRST.fullmatch(text):
        return int(found[1]), int(found[2] or found[4]), int(found[3] or found[5])
    if found := re.fullmatch(r"(\d{5})(?:[.,]\d+)?", text):
        date = _SERIAL_ZERO + datetime.timedelta(days=int(found[1]))
        return date.year, date.month, date.day
    if found := _YEAR_LAST.fullmatch(text):
        first, mark, second, year = found.groups()
        day, month = (first, second) if order == "dmy" or mark == "." else (second, first)  # nobody dots month first
        return (int(year) + 2000 * (len(year) == 2) if year else None), int(month), int(day)
    # The library fills what is missing from a default, so two defaults show what was really there.
    one, two = (
        parser.parse(text, default=datetime.datetime(*default), dayfirst=True, ignoretz=True)
        for default in ((2000, 1, 1), (2004, 3, 2))
    )
    if (one.month, one.day) != (two.month, two.day) or not re.search("[a-z]{3}", text):
        raise ValueError(text)
    return one.year if one.year == two.year else None, one.month, one.day
