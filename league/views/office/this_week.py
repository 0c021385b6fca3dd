"""The steps of the week's checklist that have no page elsewhere: the pack, and sending from the overview."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.gzip import gzip_page

from league.models import League
from league.queries.notices.weekly import week_mailing, weeks_to_send
from league.queries.office.this_week import ThisWeek, week_in_hand
from league.queries.public.leagues import PublicLeague
from league.services.office.letters import queue
from league.services.office.printing import note_printed
from league.views.access import actor_of
from league.views.office.access import office_page
from league.views.public.paper import recap_context, standing_sheet_context

COPIES = {
    "team": "A standing sheet for each team",
    "pair": "A standing sheet for each pair",
    "one": "One standing sheet",
}
_COPIES_KEY = "copies in a pack"


def checklist_url(league: League, week: int) -> str:
    return f"{reverse('office-league', args=[league.slug])}?week={week}"


def checklist_context(request: HttpRequest, public: PublicLeague) -> dict[str, Any]:
    """For the week in the page's address, or else the one in hand."""
    calendar = public.calendar
    weeks = {str(week): week for week in calendar.order if not calendar.is_carried_in(week)}
    week = weeks.get(request.GET.get("week", "")) or week_in_hand(public.league, public.season)
    return {"round": ThisWeek(public, week) if week else None, "copies": COPIES, "usual_copies": _copies(request)}


def _copies(request: HttpRequest) -> str:
    chosen: str = request.session.get(_COPIES_KEY, "team")
    return chosen


@gzip_page
@office_page
def pack(request: HttpRequest, league: League, week: int) -> HttpResponse:
    """That week's standing sheets with the next night's recaps, in the order in which they go out to the lanes."""
    night = get_object_or_404(league.nights, week=week)
    if request.method == "POST":
        note_printed(actor_of(request), night)
        if request.POST.get("copies") in COPIES:
            request.session[_COPIES_KEY] = request.POST["copies"]
        return redirect(f"{request.path}#print")

    public = PublicLeague(league, for_staff=True)
    shared = {"league": league, "public": public}
    coming = public.calendar.after(week)
    recaps = recap_context(public, coming) if coming else {}
    copies = _copies(request) if recaps.get("sheets") else "one"
    context = {
        "week": week,
        "standing_page": render_to_string(
            "public/standing_page.html", shared | standing_sheet_context(public, week), request
        ),
        "copies": copies,
        "back": checklist_url(league, week),
    }
    return render(request, "office/pack.html", shared | recaps | context)


@office_page
def send(request: HttpRequest, league: League, week: int) -> HttpResponse:
    public = PublicLeague(league)
    if week not in weeks_to_send(public):
        raise Http404
    if request.method == "POST":
        queue(actor_of(request), week_mailing(public, week))
    return redirect(checklist_url(league, week))
