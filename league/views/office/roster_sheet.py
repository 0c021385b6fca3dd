"""The whole league's roster on one page, to type and to print."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from league.forms.office.roster_sheet import RosterSheetForm
from league.forms.refusals import show_refusal
from league.models import League
from league.queries.office.planning import has_begun
from league.rules.refusal import Refused
from league.services.office.roster_sheet import save_roster_sheet
from league.views.office.access import office_page
from league.views.office.steps import page
from league.views.previews import previewed

TITLE = "Roster sheet"


@office_page
def roster_sheet(request: HttpRequest, league: League) -> HttpResponse:
    """Until there are scores, nothing can move, so saving needs no preview."""
    form, begun = RosterSheetForm(request, league), has_begun(league)
    here = request.get_full_path()

    def save(why: str) -> list[str]:
        return save_roster_sheet(form.actor, league, form.typed, form.week, why)

    if form.is_valid():
        try:
            if begun:
                return previewed(
                    request, league, TITLE, save, here, note=f"Bowlers join and leave from week {form.week}."
                )
            warnings = save("")
            messages.success(request, f"Saved: {TITLE}.")
            for warning in warnings:
                messages.warning(request, warning)
            return redirect(here)
        except Refused as refusal:
            show_refusal(form, refusal)
    return page(request, league, "roster_sheet", TITLE, form=form, begun=begun)
