import os
import signal
from argparse import ArgumentParser
from contextlib import AbstractContextManager, suppress
from typing import Any

from django.conf import settings

from league.backups.folder import daily_backups
from league.management.base import LeagueCommand
from league.management.network import EVERYWHERE, listen, urls_of
from league.management.server import run_server
from league.models import User
from league.queries import addresses, centre
from league.views.accounts import secret_path


class Command(LeagueCommand):
    help = "Run Scoresheet."

    def add_arguments(self, parser: ArgumentParser) -> None:
        where = parser.add_mutually_exclusive_group()
        where.add_argument(
            "--host", default="127.0.0.1", help="the address to listen on; by default, this machine only"
        )
        where.add_argument("--lan", action="store_true", help="let phones and screens on the centre's network in")
        parser.add_argument("--port", type=int, default=8000, help="by default, 8000")

    def prepare(self) -> None:
        """`serve` migrates only once it has the port, since an older version may still be running on this database."""

    def handle(self, *args: Any, host: str, lan: bool, port: int, **options: Any) -> None:
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # stop just as for Ctrl-C
        with suppress(KeyboardInterrupt):
            self.serve(EVERYWHERE if lan else host, port)

    def serve(self, host: str, port: int) -> None:
        with listen(host, port) as listener:
            super().prepare()
            here, elsewhere = urls_of(listener)
            configured = settings.PHONE_ADDRESS
            os.environ[addresses.FOUND_ADDRESS] = elsewhere[0] if elsewhere else ""
            lines = [f"Scoresheet is at {here}/", _how_phones_reach_it(host)]
            if len(elsewhere) > 1 and not configured:
                lines.append(f"If they cannot, set SCORESHEET_ADDRESS to one of: {', '.join(elsewhere[1:])}")
            lines += self.welcome(configured or here)
            self.stdout.write("\n".join([*lines, "Ctrl-C stops it."]))
            self.stdout.flush()
            with centre.kept_fresh(), self.background_work():
                run_server(listener)

    def background_work(self) -> AbstractContextManager[None]:
        return daily_backups()

    def welcome(self, url: str) -> list[str]:
        """Do what is left before serving, and say how to get in."""
        lines = [f"Its data is in {settings.DATA}"]
        if not User.objects.exists():
            lines.append(
                f"\nMake the first account with this link, which works once:\n  {url}{secret_path('first-account')}\n"
            )
        return lines


def _how_phones_reach_it(host: str) -> str:
    if addresses.lanes_address():
        return f"Phones and screens reach it at {addresses.lanes_address()}/"
    if host == EVERYWHERE:
        return "This machine is on no network, so phones cannot reach it. Connect it and start again."
    return "Only this machine can reach it. For phones and screens, start it with --lan."
