"""What the import commands share."""

from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path
from typing import Any

from django.core.management.base import OutputWrapper

from league.exchange.imports import Import
from league.exchange.reading.dates import ORDERS
from league.exchange.reading.findings import Findings
from league.exchange.reading.rows import Choices
from league.exchange.reading.sources import read_file
from league.management.base import LeagueCommand, league_named
from league.queries.access import COMMAND_LINE
from league.services.previews import trial


def add_shared_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--dry-run", action="store_true", help="show what it would do, and change nothing")
    parser.add_argument("--dates", choices=ORDERS, default="", help="whether 01/09 has the day or the month first")


def report(out: OutputWrapper, findings: Findings) -> None:
    for about, notes in findings.sections:
        out.write("\n  ".join([f"{about}:", *notes]))


def _pair(text: str) -> tuple[str, str]:
    left, _, right = (part.strip() for part in text.rpartition("="))
    if not (left and right):
        raise ArgumentTypeError("write it as one=other")
    return left, right


class ImportCommand(LeagueCommand):
    kind: str
    week_help = ""
    names_bowlers = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug")
        parser.add_argument("file", type=Path, help="CSV, TSV, xlsx, xls or ods")
        add_shared_arguments(parser)
        parser.add_argument("--sheet", default="", help="which sheet of a workbook")
        many: dict[str, Any] = {"action": "append", "default": []}
        parser.add_argument("--column", type=_pair, metavar="HEADING=COLUMN", help="such as Spieler=bowler", **many)
        parser.add_argument(
            "--no-headings",
            type=lambda text: [key.strip() for key in text.split(",")],
            default=[],
            metavar="COLUMN,...",
            help="the columns of a file with no row of names, such as team,bowler,game1,game2,game3",
        )
        if self.week_help:
            parser.add_argument("--week", type=int, help=self.week_help)
        if self.names_bowlers:
            parser.add_argument("--same", type=_pair, metavar="SPELLING=NAME", help="whose a spelling is", **many)
            parser.add_argument("--new", metavar="NAME", help="a new bowler, whose name is like another's", **many)

    def handle(self, *args: Any, slug: str, file: Path, dry_run: bool, **options: Any) -> None:
        names = dict(options.get("same", ())) | {name: name for name in options.get("new", ())}
        columns, placed = dict(options["column"]), options["no_headings"]
        choices = Choices(options.get("week"), options["sheet"], options["dates"], columns, names, placed, bool(placed))
        league = league_named(slug)
        job = Import(COMMAND_LINE, league, self.kind, read_file(file), choices)
        with trial(league, keep=not dry_run):
            job.run()
        report(self.stdout, job.findings)
        if not (summary := job.findings.summary):
            self.stdout.write(f"Nothing to change: {league} already has all of this.")
        else:
            self.stdout.write(f"Dry run, nothing saved: {summary}." if dry_run else f"Imported: {summary}.")
