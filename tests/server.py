"""A real `scoresheet serve` process with data of its own."""

import csv
import os
import signal
import socket
import subprocess
import sys
import time

import httpx

from tests.leagues import league_files

PASSWORD = "ten-pins-down"


class Server:
    def __init__(self, folder, **environment):
        self.folder = folder
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        inherited = {name: value for name, value in os.environ.items() if name != "DATABASE_URL"}
        self.environment = inherited | {"SCORESHEET_DATA": str(folder / "data")} | environment
        self.process = None

    def _command(self, *words):
        return [sys.executable, "-c", "from league.cli import main; main()", *map(str, words)]

    def run(self, *words):
        """Any command, on this server's data."""
        done = subprocess.run(self._command(*words), env=self.environment, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stderr
        return done.stdout

    def python(self, code):
        """Code with every model imported."""
        return self.run("shell", "-v0", "-c", code)

    def report(self, *words):
        return list(csv.DictReader(self.run("report", *words).splitlines()))

    def add_league(self, slug="tuesday", **options):
        """Takes what `league_files` takes."""
        (folder := self.folder / slug).mkdir()
        for name, content in league_files(slug, **options).items():
            (folder / name).write_bytes(content)
        self.run("import_league", folder)

    def start(self, *flags):
        self.process = subprocess.Popen(self._command("serve", "--port", self.port, *flags), env=self.environment)
        deadline = time.monotonic() + 60
        while time.monotonic() < deadline and self.process.poll() is None:
            try:
                httpx.get(f"{self.url}/healthz", trust_env=False).raise_for_status()
                return self
            except httpx.HTTPError:
                time.sleep(0.1)
        raise AssertionError("The server did not start")

    def add_accounts(self):
        """One for each role, named after it: manager, secretary and desk."""
        make = f"User.objects.create_user(role, password={PASSWORD!r}, role=role)"
        self.python(f"for role in ('manager', 'secretary', 'desk'): {make}")

    def stop(self, how=signal.SIGINT):
        self.process.send_signal(how)
        return self.process.wait(20)
