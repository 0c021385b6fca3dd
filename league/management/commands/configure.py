import os
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from league.mail_settings import is_sender, read_mail_url
from league.settings_file import FILE_NAME, NAMES, read_database_url, read_settings, save_settings


class Command(BaseCommand):
    help = "Keep a setting in the data folder, for the server and every command."
    requires_system_checks: list[str] = []  # it is the way to mend what they find

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", nargs="?", choices=NAMES, help="leave it out to list what is set")
        parser.add_argument("value", nargs="?", help="leave it out to be asked, so that no password is in the history")
        parser.add_argument("--unset", action="store_true", help="remove the setting")

    def handle(self, *args: Any, name: str | None, value: str | None, unset: bool, **options: Any) -> None:
        path = settings.DATA / FILE_NAME
        if name is None:
            self.stdout.write(f"{path} sets {', '.join(read_settings(settings.DATA)) or 'nothing'}.")
            return
        if value is None and not unset:
            value = input(f"{name}: ")
        value = "" if unset else _checked(name, str(value).strip())
        save_settings(settings.DATA, {name: value})
        self.stdout.write(f"Saved in {path}. If the server is running, start it again.")
        if os.environ.get(name, "") not in ("", value):
            self.stdout.write(f"The environment also sets {name}, and that wins.")


def _checked(name: str, value: str) -> str:
    """The value to store. A bad one would stop every command."""
    if not value:
        raise CommandError(f"Give a value for {name}, or --unset.")
    if name == "SCORESHEET_BACKUPS":
        return str(Path(value).expanduser().absolute())
    if name == "SCORESHEET_EMAIL_FROM" and not is_sender(value):
        raise CommandError("Write the sender as leagues@example.com or Maple Lanes <leagues@example.com>.")
    try:
        if name == "SCORESHEET_EMAIL_URL":
            read_mail_url(value)
        if name == "DATABASE_URL":
            read_database_url(value)
    except ValueError as cause:
        raise CommandError(f"{name} cannot be used: {cause}.") from None
    return value
