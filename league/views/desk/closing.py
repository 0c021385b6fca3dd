"""Closing a night."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from league.forms.desk.closing import CloseForm
from league.queries.desk.playoff_news import playoff_news
from league.rules.refusal import Refused
from league.services.desk.closing import close_night
from league.views.access import actor_of
from league.views.desk.access import scored_night
from league.views.office.this_week import checklist_url


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def close(request: HttpRequest, slug: str, week: int) -> HttpResponse:
    night = scored_night(request, slug, week)
    form = CloseForm(night, request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            close_night(actor_of(request), night, form.choices, form.stops)
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(request, " ".join([f"Week {week} is closed.", *playoff_news(night)]))
            if actor_of(request).runs(night.league):
                return redirect(checklist_url(night.league, week))
            return redirect("desk-night", slug, week)
    return render(request, "desk/close.html", {"night": night, "form": form})
