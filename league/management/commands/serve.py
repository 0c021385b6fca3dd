import os
import signal
import socket
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings

from league.backups.copying import file_errors, is_sqlite
from league.backups.folder import daily_backups
from league.certificate import own_certificate
from league.management.base import LeagueCommand
from league.management.network import EVERYWHERE, listen, listen_beside, network_addresses, urls_of
from league.management.server import StaffListener, run_server
from league.models import User
from league.queries import addresses, centre
from league.settings_file import USES_POSTGRESQL
from league.views.accounts import secret_path


class Command(LeagueCommand):
    help = "Run Scoresheet."

    def add_arguments(self, parser: ArgumentParser) -> None:
        where = parser.add_mutually_exclusive_group()
        where.add_argument(
            "--host", default="127.0.0.1", help="the address to listen on; by default, this machine only"
        )
        where.add_argument("--lan", action="store_true", help="let phones and screens on the center's network in")
        parser.add_argument("--port", type=int, default=8000, help="by default, 8000")
        parser.add_argument("--https-port", type=int, help="for staff on other devices; by default, 443 above --port")

    def prepare(self) -> None:
        """`serve` migrates only once it has the port, since an older version may still be running on this database."""

    def handle(self, *args: Any, host: str, lan: bool, port: int, https_port: int | None, **options: Any) -> None:
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # stop just as for Ctrl-C
        with suppress(KeyboardInterrupt):
            self.serve(EVERYWHERE if lan else host, port, https_port)

    def serve(self, host: str, port: int, https_port: int | None = None) -> None:
        with listen(host, port) as listener, _staff_listener(listener, https_port) as staff:
            super().prepare()
            if not is_sqlite():
                (settings.DATA / USES_POSTGRESQL).touch()
            here, elsewhere = urls_of(listener)
            os.environ[addresses.FOUND_ADDRESS] = elsewhere[0] if elsewhere else ""
            os.environ[addresses.FOUND_PORT] = str(listener.getsockname()[1])
            os.environ[addresses.STAFF_PORT] = str(staff.listener.getsockname()[1]) if staff else ""
            lines = [f"Scoresheet is at {here}/", *_other_addresses(host, elsewhere)]
            lines += self.welcome(settings.PHONE_ADDRESS or here)
            self.stdout.write("\n".join([*lines, "Ctrl-C stops it."]))
            self.stdout.flush()
            with centre.kept_fresh(), self.background_work():
                run_server(listener, staff)

    @contextmanager
    def background_work(self) -> Iterator[None]:
        with daily_backups():
            yield

    def welcome(self, url: str) -> list[str]:
        """Do what is left before serving, and say how to get in."""
        lines = [f"Its data is in {settings.DATA}"]
        if not User.objects.exists():
            lines.append(
                f"\nMake the first account with this link, which works once:\n  {url}{secret_path('first-account')}\n"
            )
        return lines


@contextmanager
def _staff_listener(listener: socket.socket, port: int | None) -> Iterator[StaffListener | None]:
    """A server that only its own machine can reach needs none, unless a port is asked for."""
    host = listener.getsockname()[0]
    if port is None and ip_address(host).is_loopback:
        yield None
        return
    with file_errors(f"The server's certificate cannot be kept in {settings.DATA}"):
        certificate = own_certificate(settings.DATA, network_addresses() if host == EVERYWHERE else [host])
    with listen_beside(listener, port) as second:
        yield StaffListener(second, certificate)


def _other_addresses(host: str, found: list[str]) -> list[str]:
    """Lines that say how other devices reach the server. `found` are its addresses on the center's network."""
    local, public = addresses.local_address(), addresses.public_address()
    lines = []
    if local:
        lines.append(f"Phones and screens reach it at {local}/")
    elif host == EVERYWHERE:
        lines.append("This machine is on no network, so phones cannot reach it. Connect it and start again.")
    elif not public:
        lines.append("Only this machine can reach it. For phones and screens, start it with --lan.")
    if len(found) > 1 and not settings.PHONE_ADDRESS:
        lines.append(f"If they cannot, set SCORESHEET_ADDRESS to one of: {', '.join(found[1:])}")
    if local and addresses.staff_port():
        lines.append(f"Staff on other devices sign in at {addresses.staff_address(urlsplit(local).netloc)}/desk/")
    if public:
        lines.append(f"From home it is at {public}/")
    return lines
