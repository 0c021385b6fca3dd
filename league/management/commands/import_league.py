from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from league.exchange.folders import import_folder
from league.management.base import LeagueCommand
from league.queries.access import COMMAND_LINE


class Command(LeagueCommand):
    help = "Bring in a whole league from a folder or a zip, all or nothing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("path", type=Path)

    def handle(self, *args: Any, path: Path, **options: Any) -> None:
        self.stdout.write(f"Imported {import_folder(COMMAND_LINE, path)}.")
