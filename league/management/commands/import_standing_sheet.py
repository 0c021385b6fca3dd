from argparse import ArgumentParser
from functools import partial
from pathlib import Path
from typing import Any

from league.exchange.importing import Import
from league.exchange.moving_in.steps import move_in
from league.exchange.reading.sources import read_file
from league.exchange.standing_sheet.reader import read_sheet
from league.exchange.standing_sheet.source import sheet_text
from league.management.answers import answers_from
from league.management.base import LeagueCommand, league_named
from league.management.importing import (
    add_ask_again_argument,
    add_name_arguments,
    add_shared_arguments,
    run_import,
)
from league.queries.access import COMMAND_LINE
from league.rules.words import short_date


class Command(LeagueCommand):
    help = "Move a league in from its last BLS standing sheet: its teams, points, pins, rosters and averages."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug")
        parser.add_argument("file", type=Path, help="the sheet's text, or a PDF with text in it")
        parser.add_argument("--week", type=int, help="the last week that it includes, if it does not say")
        add_shared_arguments(parser)
        add_name_arguments(parser)
        add_ask_again_argument(parser)

    def handle(self, *args: Any, slug: str, file: Path, dry_run: bool, **options: Any) -> None:
        league = league_named(slug)
        steps = partial(move_in, read_sheet(sheet_text(read_file(file))))
        importing = Import(COMMAND_LINE, league, steps, answers_from(options), ask_again=options["ask_again"])
        summary = run_import(self.stdout, importing, dry_run=dry_run)
        if not summary:
            self.stdout.write(f"Nothing to change: {league} already has all of this.")
        else:
            self.stdout.write(f"{'Dry run, nothing saved' if dry_run else 'Moved in'}: {summary}.")
        night = importing.job.shown.get("next_night") if importing.job else None
        if night:
            self.stdout.write(f"The next night is week {night.week}, on {short_date(night.date)}.")
