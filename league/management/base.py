"""What the commands share."""

import sqlite3
from typing import Any

from django.core.management import BaseCommand, CommandError, call_command
from django.db import DatabaseError, OperationalError, connection
from django.db.migrations.executor import MigrationExecutor

from league.checks import TAG
from league.exchange.backups import keep
from league.exchange.copying import is_sqlite
from league.models import League
from league.rules.refusal import Refused


class LeagueCommand(BaseCommand):
    """Sets up the database if need be, and prints a refusal without a traceback."""

    requires_system_checks: list[str] = []  # all of them would load every view, which is slow

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            self.check(tags=[TAG])
            self.prepare()
            return super().execute(*args, **options)
        except Refused as refusal:
            raise CommandError(str(refusal)) from None
        except OperationalError as error:
            raise CommandError(f"The database cannot be used: {error}") from None
        except (DatabaseError, sqlite3.DatabaseError) as error:
            if type(error) not in (DatabaseError, sqlite3.DatabaseError):  # the subclasses are faults in the code
                raise
            raise CommandError(f"The database is damaged ({error}). Restore a backup.") from None

    def prepare(self) -> None:
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            if is_sqlite() and any(app == "league" for app, _ in executor.loader.applied_migrations):
                self.stderr.write(f"Backed up to {keep('before-upgrade')} before upgrading the database.", str)
            call_command("migrate", verbosity=0)


def league_named(slug: str) -> League:
    if league := League.objects.filter(slug=slug).first():
        return league
    known = ", ".join(League.objects.values_list("slug", flat=True)) or "none yet"
    raise Refused(f"There is no league called {slug}. Leagues here: {known}.")
