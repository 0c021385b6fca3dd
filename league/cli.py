"""The `scoresheet` command."""

import gc
import os
import sys

import django
from django.core.management import execute_from_command_line, get_commands, load_command_class

from league import VERSION


def main() -> None:
    collect_garbage_less_often()
    sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")  # type: ignore[union-attr]
    command = sys.argv[1] if len(sys.argv) > 1 else "--help"
    os.environ["DJANGO_SETTINGS_MODULE"] = "league.demo_settings" if command == "demo" else "league.settings"
    if command in ("version", "--version"):
        print(VERSION)
    elif command in ("-h", "--help"):
        _list_commands()
    else:
        execute_from_command_line()
        gc.freeze()  # or Python would search a whole season for garbage, just before it exits


def collect_garbage_less_often() -> None:
    """Working out a season makes a great many objects. Left alone, the collector doubles its time.

    So the young objects are collected in large batches, and the old ones seldom.
    """
    gc.set_threshold(10_000, 5, 150)


def _list_commands() -> None:
    """Print Scoresheet's own commands, which Django's list would bury."""
    django.setup()
    print("Usage: scoresheet COMMAND [--help]\n")
    names = sorted(name for name, app in get_commands().items() if app == "league")
    width = max(map(len, names))
    for name in names:
        print(f"  {name:{width}}  {load_command_class('league', name).help}")
    print("\n`scoresheet help` lists Django's commands too.")
