"""The manager's pages for the center's local awards."""

from collections.abc import Callable
from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from league.forms.house.association import AwardForm
from league.forms.office.base import OfficeForm
from league.forms.refusals import show_refusal
from league.models import Award, Change
from league.queries.history.changes import undone_in
from league.queries.history.wording import worded
from league.queries.house.awards import award_fact
from league.rules.refusal import Refused
from league.services.house.award_previews import preview_or_save_awards
from league.services.house.awards import remove_award, save_award, undo_award_change
from league.services.previews import Preview
from league.views.access import actor_of
from league.views.office.access import manager_page
from league.views.previews import preview_page

LATEST_CHANGES = 10
EARLIER_YEARS = "This shows this year’s leagues. Earlier seasons go by the same terms, within the award’s dates."


@manager_page
def awards(request: HttpRequest) -> HttpResponse:
    changes = Change.objects.filter(league=None, kind=Change.Kind.AWARDS)
    context = {
        "title": "Local awards",
        "tab": "leagues",
        "awards": [(award, award_fact(award).terms) for award in Award.objects.all()],
        "changes": worded(list(changes[:LATEST_CHANGES])),
        "undone": undone_in(None),
    }
    return render(request, "house/local_awards.html", context)


@manager_page
def award(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    stored = Award() if pk is None else get_object_or_404(Award, pk=pk)
    form, title = AwardForm(request, stored), stored.name or "New award"
    if form.is_valid():
        save = partial(save_award, form.actor, stored, form.cleaned_data)
        try:
            return _previewed(request, f"The award {form.cleaned_data['name']}", save)
        except Refused as refusal:
            show_refusal(form, refusal)
    links = [] if pk is None else [("Remove this award", "remove/")]
    context = {"title": title, "tab": "leagues", "form": form, "submit": "Preview", "back": "../", "links": links}
    return render(request, "office/step.html", context)


@manager_page
def remove(request: HttpRequest, pk: int) -> HttpResponse:
    stored, form = get_object_or_404(Award, pk=pk), OfficeForm(request)
    title = f"Remove {stored}"
    if form.is_valid():
        try:
            return _previewed(request, title, partial(remove_award, form.actor, stored))
        except Refused as refusal:
            show_refusal(form, refusal)
    context = {"title": title, "tab": "leagues", "form": form, "submit": "Preview", "back": "../"}
    return render(request, "office/step.html", context)


@manager_page
def undo(request: HttpRequest, change_id: int) -> HttpResponse:
    if request.method != "POST":
        return redirect("house-awards")
    entry = get_object_or_404(Change, league=None, kind=Change.Kind.AWARDS, pk=change_id)
    try:
        return _previewed(request, f"Undo “{entry}”", partial(undo_award_change, actor_of(request), entry))
    except Refused as refusal:
        messages.error(request, f"“{entry}” was not undone. {refusal}")
        return redirect("house-awards")


def _previewed(request: HttpRequest, title: str, service: Callable[[str], None]) -> HttpResponse:
    """Answer a POST with the awards that `service(why)` would give or take away."""

    def run(why: str, seen: str | None) -> Preview:
        return preview_or_save_awards(partial(service, why), seen)

    return preview_page(request, None, title, run, reverse("house-awards"), note=EARLIER_YEARS)
