"""The manager's pages about the whole house."""

import datetime
import re

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from league.forms.house.association import AwardForm
from league.forms.office.base import YEARS, OfficeForm
from league.forms.refusals import show_refusal
from league.models import Award
from league.queries.clock import today
from league.queries.current import cards_of
from league.queries.house.average_book import average_book, leagues_of_year, years_bowled
from league.queries.house.awards import award_fact
from league.queries.house.figures import House
from league.queries.house.lanes import WeekOfLanes
from league.queries.house.lapsed import lapsed_bowlers
from league.queries.tables import Column
from league.rules.house.average_book import bowling_year, year_name
from league.rules.refusal import Refused
from league.services.house.awards import remove_award, save_award
from league.views.access import actor_of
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


@manager_page
def awards(request: HttpRequest) -> HttpResponse:
    listed = [(award, award_fact(award).terms) for award in Award.objects.all()]
    return render(request, "house/local_awards.html", {"title": "Local awards", "tab": "leagues", "awards": listed})


@manager_page
def award(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    stored = Award() if pk is None else get_object_or_404(Award, pk=pk)
    form, title = AwardForm(request, stored), stored.name or "New award"
    if form.is_valid():
        try:
            save_award(form.actor, stored, form.cleaned_data)
            messages.success(request, f"Saved: {form.cleaned_data['name']}.")
            return redirect("house-awards")
        except Refused as refusal:
            show_refusal(form, refusal)
    links = [] if pk is None else [("Remove this award", "remove/")]
    context = {"title": title, "tab": "leagues", "form": form, "submit": "Save", "back": "../", "links": links}
    return render(request, "office/step.html", context)


@manager_page
def remove(request: HttpRequest, pk: int) -> HttpResponse:
    stored, form = get_object_or_404(Award, pk=pk), OfficeForm(request)
    if form.is_valid():
        try:
            remove_award(actor_of(request), stored)
            messages.success(request, f"Removed {stored}.")
            return redirect("house-awards")
        except Refused as refusal:
            show_refusal(form, refusal)
    context = {"title": f"Remove {stored}", "tab": "leagues", "form": form, "submit": "Remove it", "back": "../"}
    return render(request, "office/step.html", context)
