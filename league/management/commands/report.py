from argparse import ArgumentParser
from typing import Any

from league.exchange.csv_out import table_csv
from league.management.base import LeagueCommand, league_named
from league.queries.money.books import MONEY_REPORTS
from league.queries.pots.nights import pots_report
from league.queries.reports import REPORTS
from league.rules.refusal import Refused

_REPORTS = REPORTS | MONEY_REPORTS | {"pots": pots_report}


class Command(LeagueCommand):
    help = "Print one of a league's reports as CSV."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug")
        parser.add_argument("name", choices=_REPORTS)
        parser.add_argument("--week", type=int, help="only league weeks up to this one")

    def handle(self, *args: Any, slug: str, name: str, week: int | None, **options: Any) -> None:
        if week is not None and week < 1:
            raise Refused("Weeks are numbered from 1.")
        table = _REPORTS[name](league_named(slug), week)
        self.stdout.write(table_csv(table), ending="")
        for caveat in table.caveats:
            self.stderr.write(f"{caveat}.")  # apart from the CSV, which a program may be reading
