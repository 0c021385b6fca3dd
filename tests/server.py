"""A real `scoresheet serve` process with data of its own."""

import atexit
import csv
import multiprocessing
import os
import re
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from functools import cache
from pathlib import Path

import httpx
import psutil
import psycopg

from tests.command import call, set_up
from tests.leagues import league_files
from tests.postgresql import new_database

PASSWORD = "ten-pins-down"
CHECKOUT = Path(__file__).parents[1]


def wait_until(look):
    """What `look` returns, once that is true. It is for what a server does in the background."""
    deadline = time.monotonic() + 60
    while not (found := look()):
        assert time.monotonic() < deadline, "It did not happen within a minute"
        time.sleep(0.05)
    return found


@cache
def migrated(url):
    """A server whose database is migrated and empty, for others to copy. That is far quicker than migrating each."""
    folder = tempfile.mkdtemp(prefix="scoresheet-migrated-")
    atexit.register(shutil.rmtree, folder)
    server = Server(Path(folder), DATABASE_URL=url and new_database(url))
    server.run("migrate", "--skip-checks")
    return server


class Server:
    """On a PostgreSQL database of its own when the tests run on PostgreSQL. `DATABASE_URL=""` asks for SQLite."""

    def __init__(self, folder, **environment):
        self.folder = folder
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        postgresql = os.environ.get("DATABASE_URL")
        if postgresql and "DATABASE_URL" not in environment:
            template = migrated(postgresql).environment["DATABASE_URL"]
            environment["DATABASE_URL"] = new_database(postgresql, copy_of=template)
        self.environment = os.environ | {"SCORESHEET_DATA": str(folder / "data")} | environment
        self.environment.pop("PYTHONDONTWRITEBYTECODE", None)  # or every process compiles Django afresh
        self.environment.pop("DJANGO_ALLOW_ASYNC_UNSAFE", None)  # the browser tests set it, for their own process
        self.environment.setdefault("PYTHONPATH", str(CHECKOUT))
        self.environment["PYTHONWARNINGS"] = "ignore:resource_tracker"  # it tidies up aloud after a server is killed
        self.process = None
        self._helper = None

    def __enter__(self):
        return self

    def __exit__(self, *error):
        if self.process:
            self.stop(signal.SIGKILL)
        if self._helper:
            self._helper.shutdown()
            self._helper = None

    @property
    def sqlite_file(self):
        return Path(self.environment["SCORESHEET_DATA"]) / "scoresheet.sqlite3"

    @property
    def is_running(self):
        return self.process is not None and self.process.poll() is None

    @property
    def processes(self):
        """The front process, and all that it has started."""
        front = psutil.Process(self.process.pid)
        return [front, *front.children(recursive=True)]

    def empty(self, folder):
        """Remove every row, and keep league folders in `folder` from now on."""
        self.folder = folder
        self.python(
            "from django.core.management import call_command\n"
            "call_command('flush', interactive=False, reset_sequences=False, inhibit_post_migrate=True)"
        )

    def skip_migrating(self):
        """If it has no SQLite database yet, give it one that is already migrated."""
        if not self.environment.get("DATABASE_URL") and not self.sqlite_file.exists():
            self.sqlite_file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            shutil.copy(migrated("").sqlite_file, self.sqlite_file)
        return self

    def _command(self, *words):
        return [sys.executable, "-m", "tests.command", *map(str, words)]

    def run(self, *words):
        """Any command, on this server's data."""
        done = self._finished(words)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def refusal(self, *words):
        """What a command says as it fails."""
        done = self._finished(words)
        assert done.returncode == 1, done.stdout
        assert "Traceback" not in done.stderr
        return done.stderr

    def _finished(self, words):
        arguments = self._command(*words)
        return subprocess.run(arguments, env=self.environment, capture_output=True, encoding="utf-8", timeout=300)

    def _call(self, *words):
        """A command that sets a test up or reads its result. These share one process, since starting one is slow."""
        if self._helper is None:
            self.skip_migrating()
            spawn = multiprocessing.get_context("spawn")
            self._helper = ProcessPoolExecutor(1, spawn, initializer=set_up, initargs=[self.environment])
        return self._helper.submit(call, *map(str, words)).result(timeout=300)

    def python(self, code):
        """Code with every model imported."""
        return self._call("shell", "-v0", "-c", code)

    def sql(self, *statements):
        """The last statement's rows, straight from this server's database."""
        with closing(self.connect()) as connection:
            for statement in statements:
                cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else None

    def connect(self):
        if self.environment.get("DATABASE_URL"):
            return psycopg.connect(self.environment["DATABASE_URL"], autocommit=True)
        return sqlite3.connect(self.sqlite_file, timeout=60, isolation_level=None)

    def connections(self):
        """How many it has open to its database."""
        if self.environment.get("DATABASE_URL"):
            return self.sql("SELECT count(*) - 1 FROM pg_stat_activity WHERE datname = current_database()")[0][0]
        return sum(file.path.endswith("-wal") for process in self.processes for file in process.open_files())

    def match_ids(self, slug, week=1):
        """In lane order."""
        rows = self.sql(
            "SELECT m.id FROM league_match m JOIN league_leaguenight n ON n.id = m.night_id JOIN league_league l "
            f"ON l.id = n.league_id WHERE l.slug = '{slug}' AND n.week = {week} ORDER BY m.lane"
        )
        return [pk for (pk,) in rows]

    def twin(self, folder):
        """Another process, not yet started, with the same database and secret key."""
        return Server(folder, **{name: self.environment.get(name, "") for name in ("SCORESHEET_DATA", "DATABASE_URL")})

    def report(self, *words):
        return list(csv.DictReader(self._call("report", *words).splitlines()))

    def add_league(self, slug="tuesday", **options):
        """Takes what `league_files` takes."""
        self.import_files(slug, league_files(slug, **options))

    def import_files(self, slug, files):
        folder = self.folder / slug
        folder.mkdir(parents=True)
        for name, content in files.items():
            (folder / name).write_bytes(content)
        self._call("import_league", folder)

    def start(self, *flags, command="serve"):
        return self.launch(self._command(command, "--port", self.port, *flags))

    def launch(self, command, **options):
        self.folder.mkdir(parents=True, exist_ok=True)
        with (self.folder / "output").open("w") as output:
            self.process = subprocess.Popen(command, env=self.environment, stdout=output, **options)
        atexit.register(self.process.kill)  # for a test that fails before it stops its server
        deadline = time.monotonic() + 120
        with self.client() as client:
            while time.monotonic() < deadline and self.process.poll() is None:
                try:
                    client.get("/healthz").raise_for_status()
                    return self
                except httpx.HTTPError:
                    time.sleep(0.05)
        raise AssertionError("The server did not start")

    @property
    def output(self):
        return (self.folder / "output").read_text()

    @property
    def printed_link(self):
        return re.search(r"\S+/accounts/\S+", self.output)[0]

    def add_accounts(self):
        """One for each role, named after it: manager, secretary and desk."""
        self.python(
            f"from django.contrib.auth.hashers import make_password; hashed = make_password({PASSWORD!r})\n"
            "for role in ('manager', 'secretary', 'desk'): User(username=role, role=role, password=hashed).save()"
        )

    def client(self, account=None):
        """An HTTP client. Signed in, it sends the CSRF token with every request."""
        client = httpx.Client(base_url=self.url, trust_env=False, verify=False, timeout=60)
        if account:
            client.headers["X-CSRFToken"] = client.get("/accounts/login/").cookies["csrftoken"]
            signed_in = client.post("/accounts/login/", data={"username": account, "password": PASSWORD})
            assert signed_in.status_code == 302
            client.headers["X-CSRFToken"] = signed_in.cookies["csrftoken"]
        return client

    def stop(self, how=signal.SIGINT):
        self.process.send_signal(how)
        return self.process.wait(60)
