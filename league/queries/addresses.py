"""Where this server is reached: on the center's own network, and from home."""

import os

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

from league.queries import centre

# `serve` puts what it finds in its environment, which its workers inherit. None is a setting.
FOUND_ADDRESS = "_SCORESHEET_FOUND_ADDRESS"
FOUND_PORT = "_SCORESHEET_FOUND_PORT"
STAFF_PORT = "_SCORESHEET_STAFF_PORT"


def public_address() -> str:
    """The https address that works from home, such as https://scores.example.com, or nothing."""
    return fixed_public_address() or centre.current().public_address


def fixed_public_address() -> str:
    """The public address that the environment sets, which wins over a manager's."""
    address: str = settings.PHONE_ADDRESS
    return address if address.startswith("https://") else ""


def local_address() -> str:
    """The address on the center's network, which needs no internet, such as http://192.168.1.20:8000, or nothing."""
    address: str = settings.PHONE_ADDRESS
    return address if address.startswith("http://") else os.environ.get(FOUND_ADDRESS, "")


def lanes_address() -> str:
    """The address for phones and screens in the building. A rented server has only its public one."""
    return local_address() or public_address()


def shared_address(request: HttpRequest | None = None) -> str:
    """The address for a link that leaves the building, with no slash at its end.

    It is the public one, or failing that the local one, or the request's own. With none of those it is empty.
    """
    own = request.build_absolute_uri("/").rstrip("/") if request else ""
    return public_address() or local_address() or own


def found_port() -> str:
    """The port on which `serve` answers plain http, for a tunnel to lead to."""
    return os.environ.get(FOUND_PORT, "8000")


def staff_port() -> str:
    """The port on which `serve` answers https with its own certificate, or nothing."""
    return os.environ.get(STAFF_PORT, "")


def staff_address(host: str) -> str:
    """The https address for a browser that reaches the server as `host`, such as https://192.168.1.20:8443."""
    name, _ = split_domain_port(host)
    return f"https://{name}:{staff_port()}"
