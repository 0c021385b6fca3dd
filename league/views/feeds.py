"""Live fragments: what a stream shows, and who may watch it.

Streams skip Django's middleware, so the view that authorises a page signs its feed and a grant into the address.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from typing import Any, NamedTuple, TypeVar

from django.contrib.sessions.models import Session
from django.core import signing
from django.http import HttpRequest
from django.utils import timezone

from league import VERSION
from league.models import League, Match, User
from league.queries.access import PUBLIC, Actor
from league.queries.captains.links import link_scores

Grant = tuple[Any, ...]  # the right to watch: its kind, and then what `holds` needs to check that kind
_signer = signing.Signer(salt=f"stream {VERSION}")  # another version's address may not fit this one's feeds
_KEY_SHOWN = 10  # characters of a session's 32: enough to find it by, and too few to sign in with


class Fragment(NamedTuple):
    """The part of a page that a stream keeps up to date."""

    html: str
    topics: list[str]  # it is rendered again when any of these moves


class Feed(NamedTuple):
    render: Callable[..., Fragment]
    slow: bool  # rendered by a worker, at most once a second


FEEDS: dict[str, Feed] = {}
F = TypeVar("F", bound=Callable[..., Fragment])
T = TypeVar("T")

Loaded = dict[tuple[Callable[[int], Any], int], Any]  # by the function that loaded it, and the id that it was given
_loaded: ContextVar[Loaded | None] = ContextVar("loaded", default=None)


def feed(*, slow: bool = False) -> Callable[[F], F]:
    """Offer a function as a feed. Its arguments are numbers, text or None, and it has no request."""

    def register(render: F) -> F:
        FEEDS[render.__name__] = Feed(render, slow)
        return render

    return register


@contextmanager
def sharing(loaded: Loaded) -> Iterator[None]:
    """Feeds rendered inside this block keep what they load in `loaded`, and use what is already there."""
    token = _loaded.set(loaded)
    try:
        yield
    finally:
        _loaded.reset(token)


def shared_by_feeds(load: Callable[[int], T]) -> Callable[[int], T]:
    """Load once for all the feeds that one write has woken. Anywhere else, such as on a page, it loads afresh."""

    @wraps(load)
    def load_once(pk: int) -> T:
        loaded = _loaded.get()
        if loaded is None:
            return load(pk)
        if (load, pk) not in loaded:
            loaded[load, pk] = load(pk)
        found: T = loaded[load, pk]
        return found

    return load_once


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
    """Lasts as long as this sign-in, and as the account's right to see the league."""
    assert isinstance(request.user, User)
    session = request.session.session_key or ""
    password = request.user.get_session_auth_hash()[:16]
    return ("sign-in", league.pk if league else None, request.user.pk, password, session[:_KEY_SHOWN])


def reader_grant(request: HttpRequest, league: League) -> Grant:
    return user_grant(request, league) if league.hidden else public_grant(league)


def link_grant(match: Match, key: str = "") -> Grant:
    """For the match's own code, or for a captain's `key`."""
    return ("link", match.pk, key or match.link_key)


def holds(grant: Grant) -> bool:
    """Checked on connecting, and again whenever rights may have changed."""
    match grant:
        case ("public", league_id):
            return _may_see(PUBLIC, league_id)
        case ("sign-in", league_id, user_id, password, session):
            user = _still_signed_in(user_id, password, session)
            return user is not None and _may_see(Actor.of(user), league_id)
        case ("link", match_id, link_key):
            scored = Match.objects.filter(pk=match_id, final=False).first()
            return scored is not None and link_scores(link_key, scored)
    return False


def _still_signed_in(user_id: int, password: str, session: str) -> User | None:
    """The account, unless it has signed out, been switched off or been given a new password."""
    if not Session.objects.filter(session_key__startswith=session, expire_date__gt=timezone.now()).exists():
        return None
    user = User.objects.filter(pk=user_id, is_active=True).first()
    if user and user.get_session_auth_hash().startswith(password):
        return user
    return None


def _may_see(actor: Actor, league_id: int | None) -> bool:
    return league_id is None or actor.visible_leagues().filter(pk=league_id).exists()


def viewer(user_id: int | None) -> Actor:
    """For a feed whose content depends on who watches."""
    user = User.objects.filter(pk=user_id).first() if user_id else None
    return Actor.of(user) if user else PUBLIC
