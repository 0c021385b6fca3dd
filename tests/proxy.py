"""A real Caddy on loopback, in front of a server, with a certificate from an authority of the test's own."""

import os
import shutil
import socket
import ssl
import subprocess
from contextlib import suppress

import httpx
import trustme

from tests.mail import free_port
from tests.missing import missing
from tests.server import wait_until


class Proxy:
    """A server trusts it if SSL_CERT_FILE names its `authority`."""

    def __init__(self, folder):
        if not shutil.which("caddy"):
            missing("The tests behind a proxy need caddy on PATH")
        self.folder, self.port, self.process = folder, free_port(), None
        self.url = f"https://localhost:{self.port}"
        folder.mkdir(parents=True, exist_ok=True)
        self.authority, authority = folder / "authority.pem", trustme.CA()
        authority.cert_pem.write_to_path(self.authority)
        authority.issue_cert("localhost").private_key_and_cert_chain_pem.write_to_path(folder / "site.pem")

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.stop()

    def start(self, port, extra=""):
        """The manual's `reverse_proxy` line, to that port. `extra` goes in its block."""
        site = self.folder / "site.pem"
        (self.folder / "Caddyfile").write_text(
            "{\n admin off\n auto_https off\n}\n"
            f"{self.url} {{\n bind 127.0.0.1\n tls {site} {site}\n reverse_proxy 127.0.0.1:{port} {{\n{extra}\n}}\n}}\n"
        )
        home = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(self.folder))
        with (self.folder / "log").open("w") as log:
            self.process = subprocess.Popen(["caddy", "run"], cwd=self.folder, env=os.environ | home, stderr=log)
        wait_until(self._is_listening)
        return self

    def _is_listening(self):
        assert self.process.poll() is None, (self.folder / "log").read_text()
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
            return True
        return False

    def stop(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    def client(self):
        context = ssl.create_default_context(cafile=self.authority)
        return httpx.Client(base_url=self.url, verify=context, trust_env=False, timeout=60)
