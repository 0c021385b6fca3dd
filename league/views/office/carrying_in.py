"""The page for figures that a league moved in without."""

from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from league.forms.office.carrying_in import CarriedFiguresForm
from league.forms.refusals import show_refusal
from league.models import League
from league.queries.money.books import books_of
from league.rules.refusal import Refused
from league.services.office.carrying_in import type_carried_figures
from league.views.office.access import office_page
from league.views.previews import previewed

TITLE = "Figures from before the move"


@office_page
def carried_figures(request: HttpRequest, league: League) -> HttpResponse:
    overview = reverse("office-league", args=[league.slug])
    form = CarriedFiguresForm(request, league)
    if not form.carried.week:
        messages.info(request, f"{league} has no weeks carried in, so nothing is missing from before.")
        return redirect(overview)
    if form.is_valid():
        service = partial(type_carried_figures, form.actor, league, form.typed)
        try:
            return previewed(request, league, TITLE, service, overview, note=form.summary)
        except Refused as refusal:
            show_refusal(form, refusal)
    context = {"league": league, "tab": "league", "title": TITLE, "form": form}
    context["awaits_money"] = league.has_books and books_of(league).awaits_carrying_in
    return render(request, "office/carried_in.html", context)
