"""The manager's pages about the whole house."""

import datetime
import re

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from league.forms.office.base import YEARS
from league.queries.clock import today
from league.queries.current import cards_of
from league.queries.house.average_book import average_book, leagues_of_year, years_bowled
from league.queries.house.figures import House
from league.queries.house.lanes import WeekOfLanes
from league.queries.house.lapsed import lapsed_bowlers
from league.queries.tables import Column
from league.rules.house.average_book import bowling_year, year_name
from league.rules.refusal import Refused
from league.views.downloads import csv_download
from league.views.office.access import manager_page


def _year_asked_for(request: HttpRequest) -> int:
    """From ?year=2026 or ?year=2026-27, which are the same bowling year. This year if none is given."""
    typed = request.GET.get("year", "").strip()
    if not typed:
        return bowling_year(today())
    year = int(typed[:4]) if re.match(r"[0-9]{4}", typed) else 0
    if year not in YEARS or typed not in (str(year), year_name(year), f"{year}-{year + 1}"):
        raise Refused("Ask for a bowling year by the year in which it began, such as 2026 or 2026-27.")
    return year


def _page_of_year(request: HttpRequest, template: str, title: str, year: int, **context: object) -> HttpResponse:
    years = [(each, year_name(each)) for each in sorted({year, *years_bowled()}, reverse=True)]
    shown = {"title": title, "tab": "leagues", "year": year, "years": years}
    return render(request, f"house/{template}.html", shown | context)


@manager_page
def leagues(request: HttpRequest) -> HttpResponse:
    """The home page's figures for every league of a year, since one that has ended may still owe lineage."""
    year = _year_asked_for(request)
    house = House(cards_of(list(leagues_of_year(year))))
    return _page_of_year(request, "leagues", f"Leagues of {year_name(year)}", year, house=house)


@manager_page
def averages(request: HttpRequest) -> HttpResponse:
    year = _year_asked_for(request)
    book = average_book(year)
    book.columns = [*book.columns, Column("leagues", "In each league", text=True)]
    return _page_of_year(request, "averages", book.title, year, book=book)


@manager_page
def averages_csv(request: HttpRequest) -> HttpResponse:
    year = _year_asked_for(request)
    return csv_download(average_book(year), f"averages-{year_name(year)}")


@manager_page
def lapsed(request: HttpRequest) -> HttpResponse:
    year = _year_asked_for(request)
    table = lapsed_bowlers(year)
    if "csv" in request.GET:
        return csv_download(table, f"not-back-{year_name(year)}")
    return _page_of_year(request, "lapsed", table.title, year, lapsed=table)


@manager_page
def lanes(request: HttpRequest) -> HttpResponse:
    """The seven days from today, or from ?from=2026-09-01."""
    try:
        first_day = datetime.date.fromisoformat(request.GET.get("from") or today().isoformat())
    except ValueError:
        first_day = datetime.date.min
    if first_day.year not in YEARS:
        raise Refused("Give the first day as a date, such as 2026-09-01.")
    return render(request, "house/lanes.html", {"title": "Lanes", "tab": "leagues", "week": WeekOfLanes(first_day)})
