"""The door to the admin site."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from league.rules.refusal import NotAllowed
from league.views.access import actor_of, run_league

View = Callable[..., HttpResponseBase]


def office_page(view: View) -> View:
    """For secretaries and managers. A `slug` in the address reaches the view as a `league` that they run."""

    @wraps(view)
    def page(request: HttpRequest, slug: str | None = None, **rest: Any) -> HttpResponseBase:
        if not request.user.is_staff:
            raise NotAllowed("The admin site is for league secretaries and managers.")
        return view(request, **rest) if slug is None else view(request, run_league(request, slug), **rest)

    return login_required(require_http_methods(["GET", "HEAD", "POST"])(page))


def manager_page(view: View) -> View:
    @wraps(view)
    def page(request: HttpRequest, **rest: Any) -> HttpResponseBase:
        if not actor_of(request).is_manager:
            raise NotAllowed("Only a manager can do that.")
        return view(request, **rest)

    return office_page(page)


@office_page
def sign_in(request: HttpRequest) -> HttpResponse:
    """Where Django's admin sends whoever it turns away. There is one sign-in page, which this leads through."""
    wanted = request.GET.get("next", "")
    return redirect(wanted if wanted.startswith("/admin/") and wanted.isprintable() else "office-index")


def not_found(request: HttpRequest, anything: str) -> HttpResponse:
    """Django's "view on site" shortcut would give any league's address to any secretary."""
    raise Http404
