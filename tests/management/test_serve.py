import os
import resource
import shutil
import signal
import stat
import subprocess
import sys
import time
from contextlib import nullcontext, suppress
from pathlib import Path
from types import SimpleNamespace

import httpx
import ifaddr
import pytest
from django.core.management import call_command

from league.management.commands import serve
from league.queries.addresses import FOUND_ADDRESS, FOUND_PORT, STAFF_PORT, lanes_address
from league.queries.clock import today
from tests.server import PASSWORD, Server, wait_until
from tests.streams import stream_path, watching

CHECKOUT = Path(__file__).parents[2]


def test_a_new_centre_starts_private_and_its_link_makes_the_first_account(tmp_path):
    with Server(tmp_path, DATABASE_URL="").start() as server, server.client() as client:
        assert f"Scoresheet is at {server.url}/\nOnly this machine" in server.output
        fields = {"username": "pat", "password1": PASSWORD, "password2": PASSWORD}
        fields["csrfmiddlewaretoken"] = client.get(server.printed_link).cookies["csrftoken"]
        assert client.post(server.printed_link, data=fields, follow_redirects=True).url.path == "/admin/"

        data = tmp_path / "data"
        wait_until(lambda: list(data.glob("backups/*.sqlite3")) and not list(data.glob("backups/.scoresheet-*")))
        assert {"secret-key", "scoresheet.sqlite3", "scoresheet.sqlite3-wal"} <= {each.name for each in data.iterdir()}
        assert [each for each in (data, *data.rglob("*")) if stat.S_IMODE(each.stat().st_mode) & 0o077] == []

        server.stop()
        assert "/accounts/first/" not in server.start().output


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_it_stops_cleanly_with_a_screen_open_and_open_pages_work_again_after_a_restart(server, how):
    slug = how.name.lower()
    server.add_league(slug)
    clerk = server.client("desk")
    stream = stream_path(clerk.get(f"/leagues/{slug}/").text)
    with watching(clerk, stream) as screen:
        before = screen.next()
        assert server.stop(how) == 0
        screen.until_closed()  # a stream that was cut, and not ended, raises

    server.start()
    with watching(clerk, stream) as screen:
        assert screen.next() == before
    assert clerk.get("/desk/").status_code == 200
    assert clerk.post("/accounts/logout/").status_code == 302


def test_ctrl_c_reaches_every_process_and_they_all_end_in_silence(tmp_path):
    with Server(tmp_path).skip_migrating() as server:
        del server.environment["PYTHONWARNINGS"]
        command = [sys.executable, "-m", "tests.command", "serve", "--port", str(server.port)]
        server.launch(command, start_new_session=True, stderr=subprocess.PIPE)
        os.killpg(server.process.pid, signal.SIGINT)
        _, complaints = server.process.communicate(timeout=60)  # the pipe closes when the last of them has ended
        assert (server.process.returncode, complaints) == (0, b"")


def test_a_port_in_use_is_said_plainly(server):
    assert f"Port {server.port} is in use" in server.refusal("serve", "--port", server.port)


def test_it_raises_its_limit_on_open_files(tmp_path):
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    with Server(tmp_path).skip_migrating() as server:
        command = [sys.executable, CHECKOUT / "manage.py", "serve", "--port", str(server.port)]
        server.launch(command, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (256, hard)))
        assert resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE)[0] > 256


AS_ON_WINDOWS = """
import multiprocessing
import django
from league.cli import main

django.setup()
from league.management import server, windows
from league.server import workers

workers._processes = multiprocessing.get_context("spawn")  # as on macOS too

accept = windows.WindowsLoop.sock_accept
arrivals = 0


async def drop_every_other(loop, listener):
    global arrivals
    connection, address = await accept(loop, listener)
    arrivals += 1
    if arrivals % 2:
        connection.close()
        raise OSError(22, "The specified network name is no longer available")
    return connection, address


windows.WindowsLoop.sock_accept = drop_every_other
server.EVENT_LOOP = "league.management.windows:WindowsLoop"
main()
"""


def test_as_on_windows_workers_are_spawned_and_a_connection_dropped_as_it_arrives_stops_nothing(tmp_path):
    with Server(tmp_path, DJANGO_SETTINGS_MODULE="league.settings").skip_migrating() as server:
        server.launch([sys.executable, "-c", AS_ON_WINDOWS, "serve", "--port", str(server.port)])
        with pytest.raises(httpx.TransportError):
            server.client().get("/healthz")
        with server.client() as client, watching(client, "/") as screen:
            assert screen.next()
            assert sum("spawn_main" in " ".join(each.cmdline()) for each in server.processes) >= 3
            assert server.stop() == 0


def test_a_warm_up_that_fails_is_logged_and_the_server_still_starts(tmp_path, capfd):
    with Server(tmp_path).skip_migrating() as server:
        server.add_league(first_night=today())
        server.sql("ALTER TABLE league_rerate RENAME TO lost")
        server.start()
    logged = capfd.readouterr().err
    assert "The worker for public pages could not get ready." in logged
    assert "league_rerate" in logged


FULL_DISK = """
import resource, shutil, signal, types
from league.cli import main

signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))  # no file can grow
shutil.disk_usage = lambda path: types.SimpleNamespace(free=0)
main()
"""


def test_a_start_on_a_full_disk_says_that_the_disk_is_full(tmp_path):
    server = Server(tmp_path, DATABASE_URL="").skip_migrating()
    (tmp_path / "data/secret-key").write_text("made before the disk filled")
    command = [sys.executable, "-B", "-c", FULL_DISK, "serve", "--port", "0"]
    done = subprocess.run(command, env=server.environment, capture_output=True, text=True, timeout=60)
    assert f"The disk that holds {tmp_path / 'data'} is full" in done.stderr


@pytest.fixture
def start(db, settings, monkeypatch, capsys):
    """Runs `serve` up to the point of serving, on a machine with these addresses."""

    def start(*flags, addresses=()):
        ips = [SimpleNamespace(ip=each) for each in ("127.0.0.1", ("::1", 0, 0), *addresses)]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: [SimpleNamespace(ips=ips)])
        bound = []
        monkeypatch.setattr(serve, "run_server", lambda listener, staff: bound.extend(listener.getsockname()))
        monkeypatch.setattr(serve, "daily_backups", nullcontext)  # it would wait for this test's transaction
        monkeypatch.setattr(signal, "signal", lambda *args: None)
        call_command("serve", "--port", "0", *flags)
        return *bound, capsys.readouterr().out

    for name in (FOUND_ADDRESS, FOUND_PORT, STAFF_PORT):
        monkeypatch.setenv(name, "")
    return start


def test_it_listens_on_loopback_unless_told_otherwise(start, settings):
    host, _, _ = start(addresses=["192.168.1.20"])
    assert (host, lanes_address()) == ("127.0.0.1", "")


def test_lan_listens_everywhere_and_gives_phones_the_centres_address(start, settings):
    host, port, output = start("--lan", addresses=["172.17.0.1", "169.254.3.3", "192.168.1.20"])
    assert (host, lanes_address()) == ("0.0.0.0", f"http://192.168.1.20:{port}")
    assert f"reach it at http://192.168.1.20:{port}/" in output
    assert f"sign in at https://192.168.1.20:{os.environ[STAFF_PORT]}/desk/" in output
    assert f"one of: http://172.17.0.1:{port}\n" in output


def test_an_address_that_the_centre_has_set_wins(start, settings):
    settings.PHONE_ADDRESS = "http://desk.local:8000"
    start("--lan", addresses=["192.168.1.20"])
    assert lanes_address() == "http://desk.local:8000"


def test_lan_says_when_there_is_no_network(start):
    assert "on no network" in start("--lan")[2]


def test_runserver_has_live_updates_and_reloads_changed_code(server, tmp_path):
    server.add_league("reloading")
    for name in ("league", "scoring", "templates", "static"):
        shutil.copytree(CHECKOUT / name, tmp_path / name)
    shutil.copy(CHECKOUT / "manage.py", tmp_path)
    developer = server.twin(tmp_path)
    developer.launch([sys.executable, tmp_path / "manage.py", "runserver", str(developer.port)], start_new_session=True)
    try:
        with developer.client() as client:
            with watching(client, "/leagues/reloading/") as screen:
                screen.until("Team 1")
            health = tmp_path / "league/views/health.py"
            edited, answer = health.read_text().replace('"ok', '"edited'), "ok\n"
            for _ in range(120):
                if answer == "ok\n":  # until the reloader has had its first look, it misses an edit
                    health.write_text(edited)
                time.sleep(1)
                answer = ""
                with suppress(httpx.HTTPError):
                    answer = client.get("/healthz").text
                if answer == "edited\n":
                    break
            assert answer == "edited\n"
    finally:
        os.killpg(developer.process.pid, signal.SIGKILL)  # the reloader and its child
