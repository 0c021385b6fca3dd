"""The page that stands between a change and its saving."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from league.models import League
from league.services.previews import attempt

_OWN_FIELDS = ("csrfmiddlewaretoken", "seen", "why")


def previewed(
    request: HttpRequest,
    league: League,
    title: str,
    service: Callable[[str], object],
    done: str,
    *,
    needs_reason: bool = False,
    note: str = "",
) -> HttpResponse:
    """Answer a POST with what `service(why)` would move. The page posts the same fields back to save it.

    Raises Refused as the service does. Once saved, it goes to the address `done`.
    """
    why, seen = request.POST.get("why", "").strip()[:500], request.POST.get("seen")
    no_reason = needs_reason and not why
    preview = attempt(league, lambda: service("(to come)" if no_reason else why), None if no_reason else seen)
    if preview.applied:
        messages.success(request, f"Saved: {title}.")
        return redirect(done)
    context = {
        "league": league,
        "title": title,
        "note": note,
        "preview": preview,
        "stale": seen is not None and seen != preview.token,
        "needs_reason": needs_reason,
        "why": why,
        "done": done,
        "fields": [(name, each) for name, values in request.POST.lists() if name not in _OWN_FIELDS for each in values],
    }
    return render(request, "preview.html", context)
