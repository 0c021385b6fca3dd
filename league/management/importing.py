"""What the import commands share."""

from argparse import ArgumentParser, ArgumentTypeError
from functools import partial
from pathlib import Path
from typing import Any

from django.core.management.base import OutputWrapper

from league.exchange.findings import About
from league.exchange.importing import Import
from league.exchange.kinds import import_spreadsheet
from league.exchange.reading.dates import ORDERS
from league.exchange.reading.first_rows import first_rows
from league.exchange.reading.rows import FileTable
from league.exchange.reading.sources import File, read_file
from league.management.answers import answers_from, with_flags
from league.management.base import LeagueCommand, league_named
from league.models import League
from league.queries.access import COMMAND_LINE
from league.rules.refusal import Refused

REPEATABLE: dict[str, Any] = {"action": "append", "default": []}


def add_shared_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--dry-run", action="store_true", help="show what it would do, and change nothing")
    parser.add_argument(
        "--answer", type=_pair, metavar="QUESTION=ANSWER", help="as a question that stopped it says", **REPEATABLE
    )


def add_dates_argument(parser: ArgumentParser) -> None:
    parser.add_argument("--dates", choices=ORDERS, help="whether 01/09 has the day or the month first")


def add_ask_again_argument(parser: ArgumentParser) -> None:
    parser.add_argument("--ask-again", action="store_true", help="use none of the answers that the league remembers")


def add_name_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--same", type=_pair, metavar="SPELLING=NAME", help="whose a spelling is", **REPEATABLE)
    parser.add_argument("--new", metavar="NAME", help="a new bowler, whose name is like another's", **REPEATABLE)


def run_import(out: OutputWrapper, importing: Import, *, dry_run: bool) -> str:
    """Run it, or only try it, and print its notes. Returns its summary."""
    try:
        if dry_run:
            importing.dry_run()
        else:
            importing.run()
    except Refused as refusal:
        _print_notes(out, About.REMEMBERED, list(importing.findings.notes[About.REMEMBERED]))  # one may be the cause
        raise Refused(*with_flags(refusal.problems, importing.findings)) from None
    if dry_run and importing.job and importing.job.table:
        _print_first_rows(out, importing.job.table)
    for about, notes in importing.findings.sections:
        _print_notes(out, about, with_flags(notes, importing.findings))
    return importing.findings.summary


def _print_notes(out: OutputWrapper, about: About, notes: list[str]) -> None:
    if notes:
        out.write("\n  ".join([f"{about}:", *notes]))


def _print_first_rows(out: OutputWrapper, table: FileTable) -> None:
    shown = first_rows(table)
    lines = [["Row", *(label for label, _ in shown.columns)], *([str(number), *cells] for number, cells in shown.rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    out.write("The first rows, as read:")
    for line in lines:
        out.write(f"  {'  '.join(map(str.ljust, line, widths))}".rstrip())


def _pair(text: str) -> tuple[str, str]:
    left, _, right = (part.strip() for part in text.rpartition("="))
    if not (left and right):
        raise ArgumentTypeError("write it as one=other")
    return left, right


class ImportCommand(LeagueCommand):
    """A command that imports one table into a league."""

    kind: str  # a key of SPREADSHEETS

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug")
        parser.add_argument("file", type=Path, help="CSV, TSV, xlsx, xls or ods")
        add_shared_arguments(parser)
        add_dates_argument(parser)
        add_ask_again_argument(parser)
        parser.add_argument("--sheet", help="which sheet of a workbook")
        parser.add_argument(
            "--column", type=_pair, metavar="HEADING=COLUMN", help="such as Spieler=bowler", **REPEATABLE
        )
        parser.add_argument(
            "--no-headings",
            metavar="COLUMN,...",
            help="the columns of a file with no row of names, such as team,bowler,game1,game2,game3",
        )

    def import_of(self, league: League, file: File, options: dict[str, Any]) -> Import:
        steps = partial(import_spreadsheet, self.kind, file)
        return Import(COMMAND_LINE, league, steps, answers_from(options), ask_again=options["ask_again"])

    def handle(self, *args: Any, slug: str, file: Path, dry_run: bool, **options: Any) -> None:
        league = league_named(slug)
        summary = run_import(self.stdout, self.import_of(league, read_file(file), options), dry_run=dry_run)
        if not summary:
            self.stdout.write(f"Nothing to change in {league}.")
        elif dry_run:
            self.stdout.write(f"Dry run, nothing saved: {summary}.")
        else:
            self.stdout.write(f"Imported: {summary}.")
