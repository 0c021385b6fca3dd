"""The desk's page of who has agreed a night's scores, and its tick for those who signed on paper."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods

from league.forms.captains import PaperForm
from league.models import LeagueNight, Signature
from league.queries.captains.signing import signings_in
from league.queries.desk.lineups import matches
from league.queries.seasons import season_of
from league.rules.refusal import Refused
from league.services.captains.signing import tick_signed_on_paper, untick_signed_on_paper
from league.views.access import actor_of
from league.views.desk.access import scored_night
from league.views.office.this_week import checklist_url


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def signatures(request: HttpRequest, slug: str, week: int) -> HttpResponse:
    night = scored_night(request, slug, week)
    if request.method == "POST":
        try:
            _tick(request, night)
        except Refused as refusal:
            messages.error(request, str(refusal))
        is_from_checklist = request.POST.get("from") == "checklist"
        return redirect(f"{checklist_url(night.league, week)}&ticking#captains" if is_from_checklist else request.path)
    season = season_of(night.league)
    context = {
        "night": night,
        "signings": signings_in(night.league, season, season.by_week[week]),
        "record": Signature.objects.filter(match__night=night).select_related("team").order_by("match__lane", "pk"),
    }
    return render(request, "captains/signatures.html", context)


def _tick(request: HttpRequest, night: LeagueNight) -> None:
    form = PaperForm(request.POST)
    if not form.is_valid():
        raise Refused("That check mark could not be read. Try again.")
    sent = form.cleaned_data
    match = get_object_or_404(matches(), pk=sent["match"], night=night)
    team = get_object_or_404(night.league.teams, pk=sent["team"])
    if sent["paper"] == "yes":
        tick_signed_on_paper(actor_of(request), match, team, sent["figures"])
    else:
        untick_signed_on_paper(actor_of(request), match, team)
