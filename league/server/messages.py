"""Requests and answers in the form that ASGI gives them."""

from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

from django.http.cookie import parse_cookie

from league.views.sign_ins import session_cookie_name

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[Message, Receive, Send], Awaitable[None]]


class Answer(NamedTuple):
    """A whole response, which can pass from one process to another."""

    status: int
    headers: list[tuple[bytes, bytes]]
    body: bytes

    def header(self, name: bytes) -> bytes:
        return dict(self.headers).get(name, b"")

    async def send_to(self, send: Send) -> None:
        await send({"type": "http.response.start", "status": self.status, "headers": self.headers})
        await send({"type": "http.response.body", "body": self.body})


def header(scope: Message, name: bytes) -> str:
    """One of a request's headers, or "" if it has none of that name. Repeats are joined, as Django gets them."""
    values = [value for key, value in scope["headers"] if key == name]
    separator = b"; " if name == b"cookie" else b","
    return separator.join(values).decode("latin-1")


def cookies(scope: Message) -> dict[str, str]:
    return parse_cookie(header(scope, b"cookie"))


def session_key(scope: Message) -> str | None:
    """What a request's sign-in cookie holds. Over https, that cookie has another name."""
    return cookies(scope).get(session_cookie_name(scope["scheme"]))


def receiver_of(body: bytes) -> Receive:
    """What an application reads a request's body from, once it has all arrived."""

    async def receive() -> Message:
        return {"type": "http.request", "body": body}

    return receive


def refusal(status: int, text: str) -> Answer:
    return Answer(status, [(b"content-type", b"text/plain")], f"{text}\n".encode())
