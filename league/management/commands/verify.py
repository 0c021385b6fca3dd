from typing import Any

from django.db import connection

from league.backups.copying import damage, is_sqlite
from league.management.base import LeagueCommand
from league.queries.verification import rescore
from league.rules.refusal import Refused
from league.rules.words import count


class Command(LeagueCommand):
    help = "Check the database, and rescore every game from its balls."

    def handle(self, *args: Any, **options: Any) -> None:
        with connection.cursor() as cursor:
            fault = damage(cursor.connection) if is_sqlite() else ""
        if fault:
            raise Refused(f"The database is damaged ({fault}). Restore a backup.")
        games, mismatches = rescore()
        for mismatch in mismatches:
            self.stdout.write(mismatch)
        if mismatches:
            raise Refused(
                f"Of {count(games, 'game')} with balls, {len(mismatches):,} failed. Correct each at the desk."
            )
        self.stdout.write(f"Rescored {count(games, 'game')} with balls: no mismatches.")
