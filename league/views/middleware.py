"""What every response goes through."""

import logging
import re
import socket
from collections.abc import Callable
from urllib.parse import urlsplit

from django.conf import settings
from django.db import DataError, InterfaceError, InternalError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

from league.rules.refusal import NotAllowed, Refused

Responder = Callable[[HttpRequest], HttpResponse]

UNKNOWN_HOST = "Scoresheet does not answer to that name. Use the server's IP address, or set SCORESHEET_ADDRESS."
# An IP address, a name with no dot, or an ending that no public DNS serves.
_LOCAL_HOST = re.compile(r"[\d.]+|\[.+\]|[^.]+|.+\.(local|localhost|localdomain|lan|home|home\.arpa|internal|test)")
_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'"
)
_UNWRITABLE = "The database could not be written, so nothing was saved. Check the server's disk, then try again."
_UNSTORABLE = "That holds a character or a number that cannot be stored. Check what was typed."


def is_known_host(host: str) -> bool:
    """Any way to reach the server on its own network, but no name that a stranger's web page could point at it."""
    name, _ = split_domain_port(host)
    if _LOCAL_HOST.fullmatch(name):
        return True
    return name in (urlsplit(settings.PHONE_ADDRESS).hostname, socket.gethostname().lower())


def known_hosts_only(respond: Responder) -> Responder:
    def middleware(request: HttpRequest) -> HttpResponse:
        if is_known_host(request.get_host()):
            return respond(request)
        return HttpResponse(f"{UNKNOWN_HOST}\n", content_type="text/plain", status=400)

    return middleware


def content_security_policy(respond: Responder) -> Responder:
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
        elif isinstance(error, DataError):
            problems, status = (_UNSTORABLE,), 400
        elif isinstance(error, OperationalError | InternalError | InterfaceError):
            logging.getLogger(__name__).error("Database error: %s", error)
            problems, status = (_UNWRITABLE,), 503
        else:
            return None
        # Rendered without the request, whose account is in the database.
        return HttpResponse(render_to_string("refused.html", {"problems": problems, **centre(request)}), status=status)


def centre(request: HttpRequest) -> dict[str, str]:
    return {"centre": settings.CENTRE_NAME}
