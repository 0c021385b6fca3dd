from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from league.exchange.folders import folder_import
from league.exchange.packing import read_folder
from league.management.answers import answers_from
from league.management.base import LeagueCommand
from league.management.importing import add_dates_argument, add_shared_arguments, run_import
from league.queries.access import COMMAND_LINE


class Command(LeagueCommand):
    help = "Bring in a whole league from a folder or a zip, all or nothing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("path", type=Path)
        add_shared_arguments(parser)
        add_dates_argument(parser)
        parser.add_argument("--slug", default="", help="a short name to use in place of the folder's own")

    def handle(self, *args: Any, path: Path, dry_run: bool, slug: str, **options: Any) -> None:
        importing = folder_import(COMMAND_LINE, read_folder(path), answers_from(options), slug)
        summary = run_import(self.stdout, importing, dry_run=dry_run)
        done = f"Dry run of {importing.league}, nothing saved" if dry_run else f"Imported {importing.league}"
        self.stdout.write(f"{done}: {summary or 'its rules'}.")
