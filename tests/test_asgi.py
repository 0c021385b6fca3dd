import socket
from contextlib import ExitStack, closing

import pytest
from django.urls import reverse

from league.asgi import IN_FRONT


def half_sent(server, length):
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=60)
    connection.sendall(
        f"POST /accounts/login/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: {length}\r\n\r\nx".encode()
    )
    return connection


def test_phones_that_drop_out_while_sending_hold_nobody_up(server):
    with ExitStack() as stack, server.client() as client:
        for _ in range(20):
            stack.enter_context(half_sent(server, 100))
        assert client.get("/healthz").text == "ok\n"


def test_a_request_that_is_too_big_is_refused_before_it_has_arrived(server):
    with half_sent(server, 2_000_000) as connection:
        assert connection.recv(100).startswith(b"HTTP/1.1 413")


def test_one_that_gives_no_length_is_refused_at_the_limit(server):
    with server.client() as client:
        assert client.post("/accounts/login/", content=iter([b"x" * 1024] * 1025)).status_code == 413


@pytest.mark.parametrize(
    ("account", "path", "may_upload"),
    [
        (None, "/admin/", False),
        (None, "/admin/login/", False),
        (None, "/desk/tuesday/1/lanes/", False),
        ("desk", "/admin/", False),
        ("desk", "/desk/tuesday/1/lanes/", True),
        ("secretary", "/admin/", True),
        ("manager", "/admin/", True),
        ("manager", "/accounts/login/", False),
    ],
)
def test_only_someone_who_may_upload_can_send_more_than_a_megabyte(server, account, path, may_upload):
    with closing(server.client(account)) as client:
        assert (client.post(path, content=b"x" * 1_100_000).status_code != 413) == may_upload


def test_a_made_up_session_cannot_upload(server):
    with server.client() as client:
        assert (
            client.post("/admin/", content=b"x" * 1_100_000, headers={"Cookie": "sessionid=" + "a" * 32}).status_code
            == 413
        )


@pytest.mark.parametrize(
    ("route", "arguments", "is_in_front"),
    [
        ("match-keys", [1], True),
        ("phone-keys", [1, "key"], True),
        ("backups", [], True),
        ("backup", ["name"], True),
        ("centre-version", [], True),
        ("match", [1], False),
        ("phone", [1, "key"], False),
        ("desk", [], False),
        ("history", ["tuesday"], False),
        ("leaders", ["tuesday"], False),
    ],
)
def test_the_front_process_answers_only_what_is_quick_or_is_a_download(route, arguments, is_in_front):
    assert any(pattern.match(reverse(route, args=arguments)) for pattern in IN_FRONT) == is_in_front
