"""The average book as one league uses it: offering known people, and revising entering averages."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse
from django.views.decorators.http import require_safe

from league.forms.office.base import OfficeForm
from league.models import League
from league.queries.house.known import KnownPeople, revisions, revisions_table
from league.queries.office.planning import has_begun
from league.services.house.entering import revise_entering_averages
from league.views.access import actor_of, scored_league
from league.views.office.access import office_page
from league.views.office.steps import step


@login_required
@require_safe
def known_people(request: HttpRequest, slug: str) -> HttpResponse:
    """Those from outside the league whom a half-typed name may mean."""
    known = KnownPeople(actor_of(request), scored_league(request, slug))
    return JsonResponse({"people": [each._asdict() for each in known.starting(request.GET.get("q", "")[:100])]})


@office_page
def entering_averages(request: HttpRequest, league: League) -> HttpResponse:
    form = OfficeForm(request)
    found, rules = revisions(form.actor, league), league.rules.sentences()
    return step(
        request, league, "bowlers", "Entering averages from the average book", form,
        lambda why: revise_entering_averages(form.actor, league, found, why),
        needs_reason=has_begun(league),
        intro=f"{rules['entering.source']} {rules['entering.minimum_games']} One that was typed in is left alone.",
        beside=revisions_table(found),
        blocked=not found,
        links=[("Change that rule", reverse("office-change-rules", args=[league.slug, "entering-averages"]))],
    )  # fmt: skip
