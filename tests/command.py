"""The `scoresheet` command as tests run it: the real one, with passwords that are quick to check."""

import io
import os
import sys
from contextlib import redirect_stdout

import django
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.core.management import call_command
from django.db import connections

from league.cli import collect_garbage_less_often, main


def hash_passwords_quickly():
    PBKDF2PasswordHasher.iterations = 1  # the real number takes a second for each sign-in


def set_up(environment):
    """Make this process ready to `call` commands on the data that the environment names."""
    os.environ.clear()
    os.environ.update(environment, DJANGO_SETTINGS_MODULE="league.settings")
    hash_passwords_quickly()
    collect_garbage_less_often()
    django.setup()


def call(*words):
    """Run one command in this process, and return what it prints."""
    with redirect_stdout(io.StringIO()) as output:
        try:
            call_command(*words)
        finally:
            connections.close_all()
    return output.getvalue()


if __name__ == "__mp_main__":  # in a server's worker
    hash_passwords_quickly()
    if "PYTEST_VERSION" in os.environ:
        os.nice = lambda niceness: 0  # or it would give way to the tests that are running beside this one

if __name__ == "__main__":
    hash_passwords_quickly()
    sys.argv[0] = "scoresheet"
    main()
