from argparse import Action, ArgumentParser, Namespace
from functools import partial
from typing import Any

from league.exchange.checks.weeks import CARRIED_OPTIONS
from league.exchange.importing import Import
from league.exchange.kinds import import_from_lanes, is_from_lanes
from league.exchange.reading.sources import File
from league.management.answers import answers_from
from league.management.importing import ImportCommand, add_name_arguments
from league.models import League
from league.queries.access import COMMAND_LINE


class _OneDate(Action):
    """A second --bowled would silently take the place of the first."""

    def __call__(self, parser: ArgumentParser, namespace: Namespace, date: Any, option: str | None = None) -> None:
        if namespace.bowled not in (None, date):
            parser.error("--bowled gives every match one date. Leave it out, to see how to give each its own.")
        namespace.bowled = date


class Command(ImportCommand):
    help = "Bring in a league's scores from a spreadsheet, or from a lane scorer's export."
    kind = "scores"

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--week", type=int, help="the week of a file that has none; of a file with several, the only one to take"
        )
        add_name_arguments(parser)
        parser.add_argument(
            "--bowled",
            metavar="DATE",
            action=_OneDate,
            help="when a postponed or future match was bowled, such as 2026-09-21, or today",
        )
        parser.add_argument(
            "--carried",
            choices=CARRIED_OPTIONS,
            help="what to do with scores for a week that was carried in from a standing sheet",
        )
        parser.add_argument(
            "--unattended",
            action="store_true",
            help="for a scorer's export on a schedule: leave out whatever is in doubt, and bring in the rest",
        )
        parser.add_argument(
            "--replace",
            action="store_true",
            help="where a scorer's export differs from a stored game, take the scorer's",
        )

    def import_of(self, league: League, file: File, options: dict[str, Any]) -> Import:
        answers = answers_from(options)
        if not is_from_lanes(file, answers):
            return super().import_of(league, file, options)
        steps = partial(import_from_lanes, file)
        return Import(
            COMMAND_LINE, league, steps, answers, ask_again=options["ask_again"], is_unattended=options["unattended"]
        )
