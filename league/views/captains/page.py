"""A captain's own page. Its address is the only key to it."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from league.forms.captains import AnswerForm
from league.models import Captain, Signature
from league.queries.captains.links import captain_with_link
from league.queries.captains.page import CaptainsPage, has_left_team
from league.queries.desk.lineups import matches
from league.queries.seasons import season_of
from league.rules.refusal import Refused
from league.services.captains.signing import answer_as_captain


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def captains_page(request: HttpRequest, key: str) -> HttpResponse:
    captain = captain_with_link(key)
    if captain is None or has_left_team(captain, season_of(captain.team.league)):
        return render(request, "captains/link_ended.html", status=403)
    typed: dict[str, Any] = {}
    if request.method == "POST":
        form = AnswerForm(request.POST)
        try:
            if not form.is_valid():
                raise Refused("That answer could not be read. Try again.")
            _answer(request, captain, form.cleaned_data)
            return redirect(request.path)
        except Refused as refusal:
            messages.error(request, str(refusal))
            if form.cleaned_data.get("answer") == Signature.Answer.QUERIED:
                typed = form.cleaned_data
    return render(request, "captains/page.html", {"captain": captain, "page": CaptainsPage(captain), "typed": typed})


def _answer(request: HttpRequest, captain: Captain, sent: dict[str, Any]) -> None:
    match = get_object_or_404(matches(), pk=sent["match"], night__league=captain.team.league)
    is_query = sent["answer"] == Signature.Answer.QUERIED
    answer_as_captain(captain, match, sent["answer"], sent["note"] if is_query else "", sent["figures"])
    if not messages.get_messages(request):  # after a double tap, the first one's may still be waiting
        messages.success(request, "Your query is with the secretary." if is_query else "Thank you. You have agreed.")
