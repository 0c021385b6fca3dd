"""The page that stands between a change and its saving."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin

from league.models import League
from league.services.previews import Preview, preview_or_save, saved_from
from league.views.access import actor_of, own_address

_OWN_FIELDS = ("csrfmiddlewaretoken", "seen", "why", "done")


def previewed(
    request: HttpRequest,
    league: League,
    title: str,
    service: Callable[[str], object],
    done: str,
    *,
    needs_reason: bool = False,
    note: str = "",
    cancel: str = "",
) -> HttpResponse:
    """Answer a POST with what `service(why)` would move. The page posts the same fields back to save it.

    Raises Refused as the service does. Once saved, it goes to the address `done`. So does Cancel, or to `cancel`.
    """

    def run(why: str, seen: str | None) -> Preview:
        return preview_or_save(league, lambda: service(why), seen)

    return preview_page(request, league, title, run, done, needs_reason=needs_reason, note=note, cancel=cancel)


def preview_page(
    request: HttpRequest,
    league: League | None,
    title: str,
    run: Callable[[str, str | None], Preview],
    done: str,
    *,
    needs_reason: bool = False,
    note: str = "",
    cancel: str = "",
) -> HttpResponse:
    """The same, for a change with its own way of being previewed: `run(why, seen)`."""
    why = request.POST.get("why", "").replace("\0", "").strip()[:500]
    preview = run("(to come)", None) if needs_reason and not why else run(why, request.POST.get("seen"))
    if preview.applied:
        messages.success(request, f"Saved: {title}.")
        return redirect(done)
    context = {
        "league": league,
        "title": title,
        "note": note,
        "preview": preview,
        "needs_reason": needs_reason,
        "lacks_reason": needs_reason and not why and "seen" in request.POST,
        "why": why,
        "done": done,
        "cancel": cancel or done,
        "fields": _fields_to_send_again(request),
    }
    return render(request, "preview.html", context)


def _fields_to_send_again(request: HttpRequest) -> list[tuple[str, object]]:
    return [(name, value) for name, values in request.POST.lists() if name not in _OWN_FIELDS for value in values]


class SavedOnce(MiddlewareMixin):
    """Answers a preview page that has been saved already, as after a double click or the Back button.

    It comes before the view, whose form may no longer be valid, and whose subject may have gone.
    """

    def process_view(self, request: HttpRequest, *view_and_arguments: Any) -> HttpResponse | None:
        saved = saved_from(request.POST.get("seen")) if request.method == "POST" else None
        if saved is None or not actor_of(request).runs(saved.league):
            return None
        if not messages.get_messages(request):  # after a double click, the first one's may still be waiting
            messages.success(request, f"Saved: {saved.title}. It was sent twice, and done once.")
        history = reverse("history", args=[saved.league.slug]) if saved.league else reverse("office-index")
        return redirect(own_address(request.POST.get("done", "")) or history)
