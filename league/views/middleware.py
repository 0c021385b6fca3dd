"""What every response goes through."""

import errno
import logging
import sqlite3
import sys
from collections.abc import Callable, Sequence
from typing import Any

from django.db import DataError, InterfaceError, InternalError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.views import defaults

from league.queries.centre import current, use_time_zone
from league.rules.refusal import NotAllowed, Refused
from league.services.changes import DatabaseBusy

Responder = Callable[[HttpRequest], HttpResponse]

_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'"
)
_BUSY = "The database is busy with other work, so nothing was saved. Try again in a moment."
_FULL = "The server's disk is full, so nothing was saved. Make room on it, then try again."
_UNWRITABLE = "The database could not be written, so nothing was saved. Check the server's disk, then try again."
_UNREACHABLE = "The database is not answering. Check that its server is running, then try again."
_SQLITE_FAULTS = {sqlite3.SQLITE_BUSY: _BUSY, sqlite3.SQLITE_LOCKED: _BUSY, sqlite3.SQLITE_FULL: _FULL}
_POSTGRESQL_FAULTS = {
    "40P01": _BUSY,  # deadlock detected
    "53100": _FULL,  # disk full
    "53300": _BUSY,  # too many connections
    "55P03": _BUSY,  # lock timeout
    "57014": _BUSY,  # statement timeout
    "57P01": _UNREACHABLE,  # shutting down
    None: _UNREACHABLE,  # the driver got no answer at all
}
_UNSTORABLE = "That holds a character or a number that cannot be stored. Check what was typed."


def in_centres_time_zone(respond: Responder) -> Responder:
    def middleware(request: HttpRequest) -> HttpResponse:
        use_time_zone()
        return respond(request)

    return middleware


def content_security_policy(respond: Responder) -> Responder:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = respond(request)
        response["Content-Security-Policy"] = _POLICY
        return response

    return middleware


class PlainErrors(MiddlewareMixin):
    """A refusal that no form caught, a full disk, or a database that is busy or down, gets a page that says so."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return _plain_error(request, error)


def server_error(request: HttpRequest) -> HttpResponse:
    """The same pages for an error outside a view, which Django does not bring to `PlainErrors`."""
    return _plain_error(request, sys.exception()) or defaults.server_error(request)


def _plain_error(request: HttpRequest, error: BaseException | None) -> HttpResponse | None:
    if isinstance(error, Refused):
        return _refusal(request, error.problems, 403 if isinstance(error, NotAllowed) else 400)
    if isinstance(error, DataError):
        return _refusal(request, [_UNSTORABLE], 400)
    if isinstance(error, OperationalError | InternalError | InterfaceError):
        logging.getLogger(__name__).error("Database error: %s", error)
        return _refusal(request, [_database_fault(error)], 503)
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
        logging.getLogger(__name__).error("The disk is full: %s", error)
        return _refusal(request, [_FULL], 503)
    return None


def _database_fault(error: Exception) -> str:
    """What to tell the user, by the code of the driver's own error."""
    cause: Any = error.__cause__
    if isinstance(error, DatabaseBusy):
        return _BUSY
    if hasattr(cause, "sqlite_errorcode"):
        return _SQLITE_FAULTS.get(cause.sqlite_errorcode & 0xFF, _UNWRITABLE)  # the low byte is the primary code
    if hasattr(cause, "sqlstate"):
        return _POSTGRESQL_FAULTS.get(cause.sqlstate, _UNWRITABLE)
    return _UNWRITABLE


def _refusal(request: HttpRequest, problems: Sequence[str], status: int) -> HttpResponse:
    """Rendered without the request, whose account is in the database."""
    return HttpResponse(render_to_string("refused.html", {"problems": problems, **centre(request)}), status=status)


def centre(request: HttpRequest) -> dict[str, str]:
    return {"centre": current().shown_name}
