"""Live fragments: what a stream shows, and who may watch it.

Streams skip Django's middleware, so the view that authorises a page signs its feed and a grant into the address.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from django.core import signing
from django.http import HttpRequest

from league.models import League, Match, User
from league.queries.access import PUBLIC, Actor

Grant = tuple[Any, ...]
_signer = signing.Signer(salt="stream")


class Fragment(NamedTuple):
    html: str
    topics: list[str]  # it is rendered again when any of these moves


class Feed(NamedTuple):
    render: Callable[..., Fragment]
    slow: bool  # rendered off the watcher's thread, at most once a second


FEEDS: dict[str, Feed] = {}
F = TypeVar("F", bound=Callable[..., Fragment])


def feed(*, slow: bool = False) -> Callable[[F], F]:
    """Offer a function as a feed. Its arguments are numbers, text or None, and it has no request."""

    def register(render: F) -> F:
        FEEDS[render.__name__] = Feed(render, slow)
        return render

    return register


def stream_url(render: Callable[..., Fragment], *args: int | str | None, grant: Grant) -> str:
    """For `data-stream` on the element that holds the fragment."""
    return f"/live/{_signer.sign_object([render.__name__, args, grant])}"


def read_stream(token: str) -> tuple[tuple[Any, ...], Grant]:
    """The feed's name and arguments, and the grant. Raises BadSignature."""
    name, args, grant = _signer.unsign_object(token)
    return (name, *args), tuple(grant)


def public_grant(league: League | None = None) -> Grant:
    return ("public", league.pk if league else None)


def user_grant(request: HttpRequest, league: League | None = None) -> Grant:
    assert isinstance(request.user, User)
    return ("user", league.pk if league else None, request.user.pk, request.user.get_session_auth_hash()[:16])


def reader_grant(request: HttpRequest, league: League) -> Grant:
    return user_grant(request, league) if league.hidden else public_grant(league)


def link_grant(match: Match) -> Grant:
    return ("link", match.pk, match.link_key)


def holds(grant: Grant) -> bool:
    """Checked on connecting, and again whenever rights may have changed."""
    kind, subject, *proof = grant
    if kind == "link":
        return Match.objects.filter(pk=subject, link_key=proof[0], final=False).exists()
    actor = PUBLIC
    if kind == "user":
        user = User.objects.filter(pk=proof[0], is_active=True).first()
        if user is None or not user.get_session_auth_hash().startswith(proof[1]):
            return False
        actor = Actor.of(user)
    return subject is None or actor.visible_leagues().filter(pk=subject).exists()


def viewer(user_id: int | None) -> Actor:
    """For a feed whose content depends on who watches."""
    user = User.objects.filter(pk=user_id).first() if user_id else None
    return Actor.of(user) if user else PUBLIC
