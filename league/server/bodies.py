"""Taking in a request's body. A request gets a thread or a worker only once it has all arrived."""

import asyncio
import re

from django.contrib.auth import get_user
from django.contrib.sessions.backends.db import SessionStore
from django.db import Error
from django.http import HttpRequest

from league.models import Role
from league.queries.access import Actor
from league.server.messages import Answer, Message, Receive, header, refusal, session_key
from league.server.reading import lookups

MB = 1024 * 1024
MOST_BYTES = MB
MOST_BYTES_UPLOADED = 64 * MB
BODY_SECONDS = 60
SCORERS_FILES = re.compile(r"/desk/[^/]+/\d+/lanes/")

_TOO_MUCH = "That is too much to send. A file can be at most 20 MB, and you must be signed in to send one."


class NotReceived(Exception):
    """A body that is not taken in, and the answer that says why."""

    def __init__(self, answer: Answer) -> None:
        self.answer = answer


async def read_body(scope: Message, receive: Receive) -> bytes:
    """The whole body. Raises NotReceived."""
    try:
        async with asyncio.timeout(BODY_SECONDS):
            return await _read_within_limit(scope, receive)
    except TimeoutError:
        raise NotReceived(refusal(408, "The request took too long to arrive. Nothing was saved.")) from None
    except Error:
        raise NotReceived(refusal(503, "The database cannot be read. Nothing was saved.")) from None


async def _read_within_limit(scope: Message, receive: Receive) -> bytes:
    promised = int(header(scope, b"content-length") or 0)
    limit = MOST_BYTES
    body = bytearray()
    is_whole = False
    while True:
        size = max(promised, len(body))
        if size > limit and await lookups.read(_may_upload, scope):
            limit = MOST_BYTES_UPLOADED
        if size > limit:
            raise NotReceived(refusal(413, _TOO_MUCH))
        if is_whole:
            return bytes(body)
        message = await receive()
        if message["type"] == "http.disconnect":
            raise NotReceived(refusal(400, "The request was cut off. Nothing was saved."))
        body += message.get("body", b"")
        is_whole = not message.get("more_body")


def _may_upload(scope: Message) -> bool:
    """Whether the sender is signed in, with a role that can send a file to this address."""
    request = HttpRequest()
    request.session = SessionStore(session_key(scope))
    role = Actor.of(get_user(request)).role
    if SCORERS_FILES.match(scope["path"]):
        return bool(role)
    return scope["path"].startswith("/admin/") and role in (Role.SECRETARY, Role.MANAGER)
