"""The `scoresheet` command."""

import os

from django.core.management import execute_from_command_line


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "league.settings"
    execute_from_command_line()
