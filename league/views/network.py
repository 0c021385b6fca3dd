"""How a request reached the server, and what follows from that: the host names, https, and search engines.

uvicorn has already taken the visitor's address and the scheme from a proxy that it trusts.
"""

import re
import socket
from collections.abc import Callable
from ipaddress import IPv4Address, IPv6Address, ip_address
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.http.request import split_domain_port

from league.queries import centre
from league.queries.addresses import local_address, public_address

Responder = Callable[[HttpRequest], HttpResponse]

REACH_PATH = "/centre/reach/"  # answers under any name, so that an address can be tried before it is saved
HSTS_SECONDS = 180 * 24 * 60 * 60
UNKNOWN_HOST = (
    "Scoresheet does not answer to that name. Use the server's IP address, or have a manager put this one on the "
    "From home page or in SCORESHEET_ADDRESS."
)
# An IP address, a name with no dot, or an ending that no public DNS serves.
_LOCAL_HOST = re.compile(r"[\d.]+|\[.+\]|[^.]+|.+\.(local|localhost|localdomain|lan|home|home\.arpa|internal|test)")
_PUBLIC_PAGES = ("/leagues/", "/bowlers/")  # with the home page, all that a manager can let search engines list
_PROXY_HEADERS = ("HTTP_X_FORWARDED_FOR", "HTTP_X_FORWARDED_PROTO", "HTTP_X_REAL_IP", "HTTP_FORWARDED")


def is_known_host(host: str) -> bool:
    """Any way to reach the server on its own network, but no name that a stranger's web page could point at it."""
    name, _ = split_domain_port(host)
    if _LOCAL_HOST.fullmatch(name):
        return True
    chosen = [urlsplit(address).hostname for address in (local_address(), public_address())]
    return name in (*chosen, socket.gethostname().lower())


def is_at_public_address(request: HttpRequest) -> bool:
    host = request.META.get("HTTP_HOST", "").lower().removesuffix(":443")
    return f"https://{host}" == public_address().removesuffix(":443")


def came_through_proxy(request: HttpRequest) -> bool:
    return is_at_public_address(request) or any(name in request.META for name in _PROXY_HEADERS)


def visitor_address(request: HttpRequest) -> IPv4Address | IPv6Address:
    """All noughts if a proxy gave something that is no address."""
    try:
        address = ip_address(request.META.get("REMOTE_ADDR", ""))
    except ValueError:
        return IPv4Address(0)
    return getattr(address, "ipv4_mapped", None) or address


def is_own_machine(request: HttpRequest) -> bool:
    """Whether the browser is on the server's machine, so that the request crossed no network."""
    own_addresses = ("127.0.0.1", "::1", request.META.get("SERVER_NAME"))
    return request.META.get("REMOTE_ADDR") in own_addresses and not came_through_proxy(request)


def is_private(request: HttpRequest) -> bool:
    """Whether a password or a sign-in can cross this connection unread."""
    if request.is_secure() or is_own_machine(request):
        return True
    return centre.current().private_network and not visitor_address(request).is_global


def known_hosts_only(respond: Responder) -> Responder:
    def middleware(request: HttpRequest) -> HttpResponse:
        try:
            is_known = is_known_host(request.get_host()) or request.path == REACH_PATH
        except DisallowedHost:
            is_known = False
        if is_known:
            return respond(request)
        return HttpResponse(f"{UNKNOWN_HOST}\n", content_type="text/plain", status=400)

    return middleware


def https_at_the_public_address(respond: Responder) -> Responder:
    """Django's own settings would hold for every address, and the lanes' one has to stay plain http."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if not is_at_public_address(request):
            return respond(request)
        if not request.is_secure() and request.path not in ("/healthz", REACH_PATH):
            return HttpResponseRedirect(public_address() + request.get_full_path())
        response = respond(request)
        if request.is_secure():
            response["Strict-Transport-Security"] = f"max-age={HSTS_SECONDS}"
            response["Cross-Origin-Opener-Policy"] = "same-origin"
            if settings.CSRF_COOKIE_NAME in response.cookies:
                response.cookies[settings.CSRF_COOKIE_NAME]["secure"] = True
        return response

    return middleware


def out_of_search_engines(respond: Responder) -> Responder:
    """A bowler's page says where and when they will next be. The header covers JSON, files and calendars too."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = respond(request)
        is_public_page = request.path == "/" or request.path.startswith(_PUBLIC_PAGES)
        if not (is_public_page and centre.current().searchable):
            response["X-Robots-Tag"] = "noindex"
        return response

    return middleware
