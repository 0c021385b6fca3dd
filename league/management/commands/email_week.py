from argparse import ArgumentParser
from typing import Any

from league.management.base import LeagueCommand, league_named
from league.queries.access import COMMAND_LINE
from league.queries.notices.weekly import usual_week, week_mailing
from league.queries.public.leagues import PublicLeague
from league.rules.refusal import Refused
from league.rules.words import count, listed
from league.services.office.letters import send


class Command(LeagueCommand):
    help = "E-mail a week to each bowler who has not had it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug")
        parser.add_argument("--week", type=int, help="by default, the latest night that is finished")
        parser.add_argument("--dry-run", action="store_true", help="print one letter and who would get it; send none")

    def handle(self, *args: Any, slug: str, week: int | None, dry_run: bool, **options: Any) -> None:
        public = PublicLeague(league_named(slug))
        is_chosen = week is not None
        week = week if is_chosen else usual_week(public)
        mailing = week_mailing(public, week)
        if not is_chosen and week != public.calendar.last_finished:
            raise Refused(
                f"Week {week} is still being bowled, and nobody gets a week twice. Wait, or give --week {week}."
            )
        before = mailing.progress()
        if dry_run:
            for reader in before.waiting[:1]:
                self.stdout.write(f"{mailing.bodies(reader.entry)[0]}\n")
            names = listed(reader.entry for reader in before.waiting) or "nobody"
            self.stdout.write(f"Week {week} would go to {names}.")
            return
        sent = send(COMMAND_LINE, mailing)
        self.stdout.write(f"Week {week}: sent {count(sent, 'letter')}. {len(before.sent)} had it already.")
        for heading, entries in (("No address", mailing.lack_address), ("Want no e-mail", mailing.want_none)):
            if entries:
                self.stdout.write(f"{heading}: {listed(entries)}.")
        after = mailing.progress()
        if after.sending:
            self.stdout.write(f"The server is sending {len(after.sending)} more.")
        failures = [
            f"Not sent to {listed(f'{each.entry} ({each.address})' for each in readers)}. {problem}"
            for problem, readers in after.failed.items()
        ]
        if failures:
            raise Refused(*failures, "Run it again to reach only those.")
