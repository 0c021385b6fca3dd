"""Dates as people type them and spreadsheets save them: one at a time, or a whole column."""

import calendar
import datetime
import re
from collections.abc import Collection
from itertools import pairwise

from dateutil import parser

from league.exchange.questions import Question
from league.exchange.reading.fields import quoted
from league.exchange.reading.rows import FileTable, Row
from league.rules.words import short_date

ORDERS = {"mdy": "Month first", "dmy": "Day first"}
ORDER_KEY = "dates:order"

_YEARS = range(1950, 2100)
_SERIAL_ZERO = datetime.date(1899, 12, 30)  # spreadsheets count days from here
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\W+)?"
_TIME = r"(?:[ t,]+\d\d?:\d\d.*)?"
_YEAR_FIRST = re.compile(rf"{_WEEKDAY}(\d{{4}})(?:[-/.] ?(\d\d?)[-/.] ?(\d\d?)|(\d\d)(\d\d)){_TIME}")
_YEAR_LAST = re.compile(rf"{_WEEKDAY}(\d\d?)([-/.]) ?(\d\d?)(?:\2 ?(\d{{4}}|\d\d)?)?{_TIME}")
_SHORT_YEAR_FIRST = re.compile(rf"{_WEEKDAY}(\d\d)([-/.]) ?(\d\d?)\2 ?(\d\d?){_TIME}")
_DOTTED = re.compile(r"^\D*\d\d?\. ?\d")  # as in 8.9.2026: hardly anyone who writes the month first uses dots
_SERIAL = re.compile(r"(\d{5})(?:[.,]\d+)?")
_NEAR = datetime.timedelta(days=45)  # how far outside its nights a season's pre-bowls and payments fall
_FAR = datetime.timedelta(days=730)  # a date further than this from the season is no sign that its year comes first

Nights = Collection[datetime.date]
DatesRead = dict[str, datetime.date | None]  # the date of each cell's text, under one of the ORDERS or "ymd"


def possible_dates(text: str, nights: Nights) -> list[datetime.date]:
    """What one typed date may mean: nothing, one date, or two if the day and month could be either way round.

    A date without a year takes the year that puts it in, or nearest to, the season of `nights`.
    """
    orders = ["dmy"] if _DOTTED.search(text) else ORDERS
    dates = (_read_date(text.strip(), order, nights) for order in orders)
    return sorted({date for date in dates if date})


def read_dates(table: FileTable, key: str) -> dict[Row, datetime.date]:
    """The date of each row that has one. Day and month are told apart once, for the whole column."""
    rows = [row for row in table.rows if key in row.cells]
    if not rows:
        return {}
    nights = set(table.known.dates.values())
    order = table.findings.offer(Question(ORDER_KEY, "Dates such as 01/09", ORDERS, remember=ORDERS), table.name)
    if not order and _has_year_first(table, rows, key, nights):
        order = "ymd"
    reading = _reading(rows, key, order, nights) if order else _likeliest_reading(rows, key, nights)
    dates = {}
    for row in rows:
        day = reading[row.cells[key]]
        if day:
            dates[row] = day
            row.read_as[key] = short_date(day)
        else:
            row.refuse(key, f"{quoted(row.cells[key])} is not a date, or not like the others. Write it as 2026-09-21.")
    return dates


def _reading(rows: list[Row], key: str, order: str, nights: Nights) -> DatesRead:
    return {cell: _read_date(cell, order, nights) for cell in {row.cells[key] for row in rows}}


def _has_year_first(table: FileTable, rows: list[Row], key: str, nights: Nights) -> bool:
    """Whether 26-09-08 is in 2026. Where that suits the season it is still asked: the year may be mistyped.

    With no nights to go by, only an answer about this very file settles it.
    """
    season = nights or [table.known.today]
    rows = [row for row in rows if _SHORT_YEAR_FIRST.fullmatch(row.cells[key].lower())]
    year_first = _reading(rows, key, "ymd", season)
    others = [_reading(rows, key, order, season) for order in ORDERS]
    distance = _farthest(year_first, season)
    if distance > _FAR or (nights and any(_farthest(other, nights) < distance for other in others)):
        return False
    for row in rows:
        cell = row.cells[key]
        day = year_first[cell]
        if day and all(day != other[cell] for other in others):
            text = f"Is {quoted(cell)} {short_date(day)}, with the year first?"
            options = {"yes": "Yes, the year comes first", "no": "No, the year comes last"}
            about, remember = ("first", ["yes"]) if nights else (cell, [])
            question = Question(f"year:{about}", text, options, remember=remember)
            return row.findings.ask_or_stop(question, row.where(key)) == "yes"
    return False


def _farthest(reading: DatesRead, nights: Nights) -> datetime.timedelta:
    """How far outside the season a reading goes."""
    distances = [_distance_from_season(day, nights) for day in reading.values() if day]
    return max(distances, default=datetime.timedelta.max)


def _likeliest_reading(rows: list[Row], key: str, nights: Nights) -> DatesRead:
    """By the order that suits the league. If both do, that is a question."""
    day_first, month_first = _reading(rows, key, "dmy", nights), _reading(rows, key, "mdy", nights)
    month_first |= {cell: day for cell, day in day_first.items() if _DOTTED.search(cell)}
    readings = {"mdy": month_first, "dmy": day_first}
    if _fit(month_first, nights) != _fit(day_first, nights):
        return max(readings.values(), key=lambda reading: _fit(reading, nights))
    for row in rows:
        cell = row.cells[key]
        one, other = month_first[cell], day_first[cell]
        if one and other and one != other:
            text = f"{quoted(cell)} could be {short_date(one)} or {short_date(other)}. Which way round are the dates?"
            order = row.findings.ask_or_stop(Question(ORDER_KEY, text, ORDERS, remember=ORDERS), row.where(key))
            return readings[order]
    return month_first


def _fit(reading: DatesRead, nights: Nights) -> tuple[int, ...]:
    """How well a reading suits a league, with what matters most first."""
    real = [day for day in reading.values() if day]
    days = sorted(set(real))
    league_nights = sum(day in nights for day in days)
    within_season = sum(_distance_from_season(day, nights) <= _NEAR for day in days if nights)
    whole_weeks_apart = sum((later - day).days in (7, 14) for day, later in pairwise(days))
    return len(real), league_nights, within_season, whole_weeks_apart


def _distance_from_season(day: datetime.date, nights: Nights) -> datetime.timedelta:
    return max(min(nights) - day, day - max(nights), datetime.timedelta())


def _read_date(text: str, order: str, nights: Nights) -> datetime.date | None:
    try:
        year, month, day = _parts(text[:60].lower(), order)
        if year is None:
            return _in_season(month, day, nights)
        return datetime.date(year, month, day) if year in _YEARS else None
    except (ValueError, OverflowError):
        return None


def _in_season(month: int, day: int, nights: Nights) -> datetime.date | None:
    """That day of that month, in the year that best suits the season."""
    if not nights:
        return None
    years = list(range(min(nights).year - 1, max(nights).year + 2))
    if (month, day) == (2, 29):
        years = [year for year in years if calendar.isleap(year)]

    def distance(date: datetime.date) -> tuple[datetime.timedelta, datetime.timedelta]:
        return _distance_from_season(date, nights), min(abs(date - night) for night in nights)

    return min((datetime.date(year, month, day) for year in years), key=distance, default=None)


def _parts(text: str, order: str) -> tuple[int | None, int, int]:
    """The year, if there is one, the month and the day. Raises ValueError if the text gives no day and month."""
    if found := _YEAR_FIRST.fullmatch(text):
        return int(found[1]), int(found[2] or found[4]), int(found[3] or found[5])
    if found := _SERIAL.fullmatch(text):
        date = _SERIAL_ZERO + datetime.timedelta(days=int(found[1]))
        return date.year, date.month, date.day
    if order == "ymd" and (found := _SHORT_YEAR_FIRST.fullmatch(text)):
        return 2000 + int(found[1]), int(found[3]), int(found[4])
    if order in ORDERS and (found := _YEAR_LAST.fullmatch(text)):
        month, _, day, year = found.groups()
        if order == "dmy":
            month, day = day, month
        if year and len(year) == 2:
            year = f"20{year}"
        return int(year) if year else None, int(month), int(day)

    # The library fills what is missing from a default, so two defaults show what was really there.
    one = parser.parse(text, default=datetime.datetime(2000, 1, 1), dayfirst=True, ignoretz=True)
    two = parser.parse(text, default=datetime.datetime(2004, 3, 2), dayfirst=True, ignoretz=True)
    if (one.month, one.day) != (two.month, two.day) or not re.search("[a-z]{3}", text):
        raise ValueError(text)
    return one.year if one.year == two.year else None, one.month, one.day
