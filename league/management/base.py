"""What the commands share."""

import shutil
import sqlite3
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import DatabaseError, OperationalError

from league.backups.copying import is_sqlite
from league.backups.upgrades import back_up_before_upgrade, forget_upgrade
from league.checks import TAG
from league.models import Centre, League, Match
from league.queries import centre
from league.rules.refusal import Refused

NEARLY_FULL = 1024 * 1024  # bytes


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
            raise CommandError(_why_unusable(error)) from None
        except (DatabaseError, sqlite3.DatabaseError) as error:
            if type(error) not in (DatabaseError, sqlite3.DatabaseError):  # the subclasses are faults in the code
                raise
            raise CommandError(f"The database is damaged ({error}). Restore a backup.") from None

    def prepare(self) -> None:
        self._migrate()
        is_new_center = not League.objects.exists() and not Match.objects.exists()
        if is_new_center:  # an older one keeps the day-first dates that its bowlers know
            Centre.objects.get_or_create(pk=1, defaults={"dates": Centre.Dates.AMERICAN})
        centre.refresh()

    def _migrate(self) -> None:
        """Bring the database up to date, after a backup if it holds anything."""
        if not _is_up_to_date():
            path = back_up_before_upgrade()
            if path:
                self.stderr.write(f"Backed up to {path} before upgrading the database.", style_func=str)
            call_command("migrate", verbosity=0)
        forget_upgrade()


def _is_up_to_date() -> bool:
    try:
        call_command("migrate", "--check")
    except SystemExit:
        return False
    return True


def _why_unusable(error: OperationalError) -> str:
    """SQLite mostly reports a full disk as "disk I/O error"."""
    if is_sqlite() and shutil.disk_usage(settings.DATA).free < NEARLY_FULL:
        return (
            f"The disk that holds {settings.DATA} is full. Make room on it, then try again. "
            f"Old backups in {settings.BACKUPS} can be moved to another disk."
        )
    return f"The database cannot be used: {error}"


def league_named(slug: str) -> League:
    league = League.objects.filter(slug=slug).first()
    if league:
        return league
    known = ", ".join(League.objects.values_list("slug", flat=True)) or "none yet"
    raise Refused(f"There is no league called {slug}. Leagues here: {known}.")
