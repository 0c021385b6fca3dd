from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from league.models import League
from league.views.office.access import office_page


@office_page
def overview(request: HttpRequest, league: League) -> HttpResponse:
    return render(request, "office/league.html", {"league": league, "title": league.name, "tab": "overview"})
