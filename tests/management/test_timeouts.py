"""A real server whose PostgreSQL is in trouble."""

import socket
import socketserver
import threading
from contextlib import suppress
from types import SimpleNamespace
from urllib.parse import urlencode

import psycopg
import pytest

from league.server import startup
from tests.pages import text
from tests.server import Server


class Relay(socketserver.ThreadingTCPServer):
    """Stands between a server and its database. While `passing` is clear it takes bytes, and passes none on."""

    daemon_threads = True

    def __init__(self, url):
        super().__init__(("127.0.0.1", 0), RelayedConnection)
        with psycopg.connect(url) as database:
            info = database.info
            self.host, self.port = info.host, info.port
            account = {"user": info.user, "password": info.password}
            relay = {"host": "127.0.0.1", "port": self.server_address[1], "connect_timeout": 2}
            self.url = f"postgresql:///{info.dbname}?{urlencode(account | relay)}"
        self.connections = []
        self.passing = threading.Event()
        self.passing.set()

    def connect(self):
        if not self.host.startswith("/"):
            return socket.create_connection((self.host, self.port))
        line = socket.socket(socket.AF_UNIX)
        line.connect(f"{self.host}/.s.PGSQL.{self.port}")
        return line


class RelayedConnection(socketserver.BaseRequestHandler):
    def handle(self):
        self.server.connections.append(self.request)
        with self.server.connect() as database:
            threading.Thread(target=self.pass_on, args=[database, self.request], daemon=True).start()
            self.pass_on(self.request, database)
            with suppress(OSError):
                database.shutdown(socket.SHUT_RDWR)

    def pass_on(self, source, target):
        with suppress(OSError):
            while data := source.recv(65536):
                self.server.passing.wait()
                target.sendall(data)


@pytest.fixture
def relay(postgresql):
    with Relay(postgresql) as relay:
        threading.Thread(target=relay.serve_forever, daemon=True).start()
        yield relay
        relay.passing.set()
        relay.shutdown()


def test_a_database_that_goes_away_gives_an_error_and_the_server_recovers_with_it(tmp_path, relay):
    with Server(tmp_path, DATABASE_URL=relay.url).start() as server, server.client() as client:
        assert client.get("/").status_code == 200
        relay.passing.clear()
        for connection in relay.connections:
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)
        assert client.get("/healthz").status_code == 503
        assert client.get("/").status_code == 503
        assert client.get("/static/base.css").status_code == 200
        relay.passing.set()
        assert client.get("/healthz").status_code == 200
        assert client.get("/").status_code == 200


def test_the_system_is_asked_to_drop_a_connection_to_a_database_that_has_fallen_silent(tmp_path, relay):
    with Server(tmp_path, DATABASE_URL=relay.url) as server:
        options = server.python(
            "import socket; from django.db import connection; connection.ensure_connection()\n"
            "line = socket.socket(fileno=socket.dup(connection.connection.fileno()))\n"
            "print(line.getsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE), end=' ')\n"
            "print(*(line.getsockopt(socket.IPPROTO_TCP, o) for o in (socket.TCP_KEEPINTVL, socket.TCP_KEEPCNT)))"
        )
    assert options.split() == ["1", "2", "3"]


def test_a_lock_that_is_never_released_is_not_waited_for_for_ever(postgresql, monkeypatch):
    monkeypatch.setattr(startup, "LOCK_SECONDS", 0.05)
    with psycopg.connect(postgresql) as holder, psycopg.connect(postgresql, autocommit=True) as waiter:
        startup.limit_postgresql(SimpleNamespace(vendor="postgresql", cursor=waiter.cursor))
        holder.execute("SELECT pg_advisory_lock(1)")
        with pytest.raises(psycopg.errors.LockNotAvailable):
            waiter.execute("SELECT pg_advisory_lock(1)")
        assert waiter.execute("SHOW statement_timeout").fetchone() == ("1min",)


def test_an_import_is_previewed_under_the_limits_though_its_draft_is_not_in_postgresql(tmp_path, postgresql):
    with Server(tmp_path, DATABASE_URL=postgresql) as server:
        server.add_league()
        server.add_accounts()
        manager = server.start().client("manager")
        file = ("scores.csv", "Week,Team,Bowler,Game 1\n1,1,Bowler 1A,187\n")
        preview = manager.post("/admin/leagues/tuesday/import/scores/", files={"file": file}, follow_redirects=True)
        assert preview.status_code == 200
        assert "187" in text(preview)
