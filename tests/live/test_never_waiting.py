"""Slow work and slow clients hold up nobody else. These go by the order of events, never by how long they take."""

import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import psutil
import pytest

from league.queries.clock import today
from tests.desk import RemoteScreen
from tests.server import Server, wait_until
from tests.streams import PATIENCE, stream_path, watching

NAME, BIG = "scoresheet-2020-01-01-120000-before-restore.sqlite3", 300 * 1024 * 1024
LEADERS = "/leagues/tuesday/leaders/"
SNOW_WEEK, SNOW = "/admin/leagues/tuesday/schedule/snow/", {"week": 2, "how": "push"}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server"), HELD=str(tmp_path_factory.mktemp("held"))) as held:
        held.add_accounts()
        held.add_league(first_night=today())
        yield held.launch([sys.executable, "-m", "tests.live.held_server", "serve", "--port", str(held.port)])


def connect(server):
    return socket.create_connection(("127.0.0.1", server.port), timeout=PATIENCE)


def is_dropped(server, connection):
    return all(each.raddr != connection.getsockname() for each in psutil.Process(server.process.pid).net_connections())


def read_to_the_end(connection):
    size = 0
    with suppress(ConnectionResetError):
        while chunk := connection.recv(1 << 20):
            size += len(chunk)
    return size


@pytest.fixture
def held(server):
    """The folder in which slow work says that it is held up. It is let go when the test ends."""
    folder = Path(server.environment["HELD"])
    for file in folder.iterdir():
        file.unlink()
    yield folder
    (folder / "go").touch()


def held_workers(held, work):
    return [psutil.Process(int(file.name.split("-")[1])) for file in held.glob(f"{work}-*")]


def test_balls_the_desk_and_made_pages_go_on_while_previews_and_public_pages_are_all_held_up(server, held):
    with ExitStack() as stack:
        office, public, desk = (stack.enter_context(closing(server.client(who))) for who in ("manager", None, "desk"))
        clerk = RemoteScreen(desk, server.match_ids("tuesday")[0])
        sheet = stack.enter_context(watching(public, "/leagues/tuesday/weeks/1/lanes/1/"))
        before, standings = sheet.next(), public.get("/leagues/tuesday/").text
        visitors = stack.enter_context(ThreadPoolExecutor(16))
        stack.callback((held / "go").touch)
        waiting = [visitors.submit(public.get, f"{LEADERS}?{number}") for number in range(4)]
        waiting += [visitors.submit(desk.get, LEADERS) for _ in range(4)]
        waiting += [visitors.submit(office.post, SNOW_WEEK, data=SNOW) for _ in range(8)]
        wait_until(lambda: len(held_workers(held, "compare")) == len(held_workers(held, "leaderboards")) == 2)

        assert public.get("/leagues/tuesday/").text == standings
        assert clerk.type("7") is None
        assert server.sql("SELECT count(*) FROM league_game WHERE balls LIKE '7%'") == [(1,)]
        assert sheet.next() != before
        assert desk.get("/desk/").status_code == 200
        assert public.get("/static/icon.svg").status_code == 200
        assert not any(each.done() for each in waiting)
        front = psutil.Process(server.process.pid)
        assert all(worker.nice() > front.nice() for worker in held_workers(held, "*")) or front.nice() == 19

        (held / "go").touch()
        assert {each.result().status_code for each in waiting} == {200}


def kill_held_worker(held, work):
    (worker,) = wait_until(lambda: held_workers(held, work))
    next(held.glob(f"{work}-*")).unlink()
    worker.kill()


@pytest.mark.parametrize(("deaths", "status"), [(1, 200), (2, 503)])
def test_a_worker_that_dies_is_replaced_and_its_request_is_tried_once_more(server, held, deaths, status):
    with closing(server.client("manager")) as office, ThreadPoolExecutor(2) as visitors:
        page = visitors.submit(office.get, LEADERS)
        bystander = visitors.submit(office.post, SNOW_WEEK, data=SNOW)
        for _ in range(deaths):
            kill_held_worker(held, "leaderboards")
        if status == 503:
            assert "could not finish" in page.result().text
        (held / "go").touch()
        assert (page.result().status_code, bystander.result().status_code) == (status, 200)
        assert len(held_workers(held, "compare")) == 1
        assert office.get(LEADERS).status_code == 200


def test_a_form_is_tried_again_only_if_its_worker_died_before_it_wrote(server, held):
    with closing(server.client("manager")) as office, ThreadPoolExecutor(1) as visitors:
        preview = visitors.submit(office.post, SNOW_WEEK, data=SNOW)
        kill_held_worker(held, "compare")
        (held / "go").touch()
        assert "Look at what is saved" in preview.result().text
        assert held_workers(held, "compare") == []

        assert office.post(SNOW_WEEK, data=SNOW).status_code == 200
        kill_held_worker(held, "compare")  # it has written, but for a request that is over
        assert office.post(SNOW_WEEK, data=SNOW).status_code == 200


def test_the_workers_end_with_a_server_that_is_killed(tmp_path):
    with Server(tmp_path).skip_migrating().start() as server:
        workers = psutil.Process(server.process.pid).children(recursive=True)
    assert len(workers) >= 3

    def has_ended(process):
        with suppress(psutil.NoSuchProcess):
            return process.status() == psutil.STATUS_ZOMBIE
        return True

    wait_until(lambda: all(map(has_ended, workers)))


@pytest.mark.parametrize(
    "sent", [b"", b"GET / HTTP/1.1\r\nHost: loc", b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\nGET /"]
)
def test_a_connection_that_never_finishes_asking_is_closed(server, sent):
    with connect(server) as connection:
        connection.sendall(sent)
        assert bool(read_to_the_end(connection)) == (b"healthz" in sent)


def test_a_quiet_stream_outlasts_a_silent_connection(server):
    with server.client() as public, closing(server.client("desk")) as desk, watching(public, "/overhead/1/") as screen:
        before = screen.next()
        with connect(server) as silent:
            read_to_the_end(silent)
        RemoteScreen(desk, server.match_ids("tuesday")[0]).type("> 8")
        assert screen.next() != before


def test_a_stream_that_nobody_reads_is_dropped(server):
    with closing(server.client("desk")) as desk, socket.socket() as connection:
        match = server.match_ids("tuesday")[0]
        clerk, path = RemoteScreen(desk, match), stream_path(desk.get(f"/match/{match}/").text)
        # Small packets keep the network's buffers small at both ends, so a few sheets fill them.
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        connection.connect(("127.0.0.1", server.port))
        connection.sendall(f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
        assert connection.recv(12) == b"HTTP/1.1 200"

        def dropped():
            assert clerk.type("1") is None
            assert clerk.type("b") is None
            return is_dropped(server, connection)

        wait_until(dropped)


def test_a_download_that_nobody_reads_is_dropped_and_never_held_in_memory(server):
    backups = server.sqlite_file.parent / "backups"
    backups.mkdir(exist_ok=True)
    with (backups / NAME).open("wb") as file:
        file.truncate(BIG)
    process = psutil.Process(server.process.pid)
    with closing(server.client("manager")) as manager, connect(server) as connection:
        before, sizes = process.memory_info().rss, []
        cookie = f"Cookie: sessionid={manager.cookies['sessionid']}"
        connection.sendall(f"GET /admin/backup/{NAME} HTTP/1.1\r\nHost: localhost\r\n{cookie}\r\n\r\n".encode())
        assert connection.recv(12) == b"HTTP/1.1 200"

        def dropped():
            sizes.append(process.memory_info().rss)
            return is_dropped(server, connection)

        wait_until(dropped)
        assert read_to_the_end(connection) < BIG / 10
    assert max(sizes) - before < BIG / 10
