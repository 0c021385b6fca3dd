"""What every response goes through."""

import logging
from collections.abc import Callable

from django.conf import settings
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

from league.rules.refusal import NotAllowed, Refused

_POLICY = "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'"
_UNWRITABLE = "The database could not be written, so nothing was saved. Check the server's disk, then try again."


def content_security_policy(respond: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = respond(request)
        response["Content-Security-Policy"] = _POLICY
        return response

    return middleware


class PlainErrors(MiddlewareMixin):
    """A refusal that no form caught, or a database that is down, gets a page that says so."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Refused):
            problems, status = error.problems, 403 if isinstance(error, NotAllowed) else 400
        elif isinstance(error, OperationalError):
            logging.getLogger(__name__).error("Database error: %s", error)
            problems, status = (_UNWRITABLE,), 503
        else:
            return None
        # Rendered without the request, whose account is in the database.
        return HttpResponse(render_to_string("refused.html", {"problems": problems, **centre(request)}), status=status)


def centre(request: HttpRequest) -> dict[str, str]:
    return {"centre": settings.CENTRE_NAME}
