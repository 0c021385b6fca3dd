"""Keeping a sign-in safe: it crosses no open network, and lasts for as long as it is used."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.auth.signals import user_logged_in
from django.contrib.sessions.backends.base import UpdateError
from django.contrib.sessions.models import Session
from django.db import DatabaseError
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils import timezone

from league.queries.addresses import public_address, staff_address, staff_port
from league.views.network import Responder, came_through_proxy, is_private

View = Callable[..., HttpResponseBase]

# A browser sends a cookie so named only over https. Cookies ignore ports, so under the usual name it would also keep
# plain http on the same host from setting one, and nobody could sign in there once the network was declared private.
SECURE_PREFIX = "__Host-"
RENEWED = "renewed"  # in a session: when it was last given its full time again
RENEW_SECONDS = 60 * 60


def session_cookie_name(scheme: str) -> str:
    """The name under which a browser holds its sign-in, for code that runs before the middleware."""
    return f"{SECURE_PREFIX if scheme == 'https' else ''}{settings.SESSION_COOKIE_NAME}"


def private_connection_only(view: View) -> View:
    """For a page that takes a password or signs someone in. Every staff page leads to one of those."""

    @wraps(view)
    def page(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
        if is_private(request):
            return view(request, **arguments)
        has_own = staff_port() and not came_through_proxy(request)
        context = {
            "here": staff_address(request.get_host()) if has_own else "",
            "from_home": public_address(),
            "path": request.get_full_path(),
        }
        status = 200 if request.method in ("GET", "HEAD") else 403
        return render(request, "registration/use_https.html", context, status=status)

    return page


def session_cookie_by_connection(respond: Responder) -> Responder:
    """Middleware. Over https the cookie is secure. One that has crossed an open network is ended."""

    def middleware(request: HttpRequest) -> HttpResponse:
        name = settings.SESSION_COOKIE_NAME
        if request.is_secure():
            return _respond_securely(request, respond)
        if name not in request.COOKIES or is_private(request):
            return respond(request)
        Session.objects.filter(session_key=request.COOKIES.pop(name)).delete()
        response = respond(request)
        response.delete_cookie(name)
        return response

    return middleware


def _respond_securely(request: HttpRequest, respond: Responder) -> HttpResponse:
    name, secure_name = settings.SESSION_COOKIE_NAME, session_cookie_name("https")
    request.COOKIES.pop(name, None)
    if secure_name in request.COOKIES:
        request.COOKIES[name] = request.COOKIES[secure_name]
    response = respond(request)
    cookie = response.cookies.pop(name, None)
    if cookie is not None:
        cookie.set(secure_name, cookie.value, cookie.coded_value)
        cookie["secure"] = True
        response.cookies[secure_name] = cookie
    return response


def renewed_in_use(respond: Responder) -> Responder:
    """Middleware. Django's own setting would write the session for every ball; this does so once an hour."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = respond(request)
        session = request.session
        if response.status_code < 500 and session.session_key and SESSION_KEY in session:
            now = timezone.now().timestamp()
            if now - session.get(RENEWED, 0) >= RENEW_SECONDS:
                session[RENEWED] = now
                try:
                    session.save()
                except (DatabaseError, UpdateError):  # a full disk must not cost a page, so it waits for the next
                    session.modified = False
        return response

    return middleware


@receiver(user_logged_in)
def _start_the_clock(request: HttpRequest, **others: Any) -> None:
    request.session[RENEWED] = timezone.now().timestamp()
