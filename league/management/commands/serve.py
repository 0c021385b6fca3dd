from argparse import ArgumentParser
from typing import Any

from league.management.base import LeagueCommand
from league.management.server import run_server


class Command(LeagueCommand):
    help = "Run Scoresheet."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        self.stdout.write(f"Scoresheet is at http://{host}:{port}/")
        run_server(host, port)
