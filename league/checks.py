"""System checks of what a centre sets in the environment or in its settings file."""

import re
from typing import Any

from django.conf import settings
from django.core.checks import Error

from league.mail_settings import is_sender, read_mail_url
from league.settings_file import USES_POSTGRESQL, read_settings

TAG = "scoresheet"
_ADDRESS = re.compile(r"https?://([a-z\d.-]+|\[[a-f\d:]+\])(:\d{1,5})?")


def check_environment(**kwargs: Any) -> list[Error]:
    errors = []
    if settings.CENTRE_TIME_ZONE not in ("", settings.TIME_ZONE):
        problem = f"SCORESHEET_TIME_ZONE is {settings.CENTRE_TIME_ZONE!r}, which is not a time zone."
        errors.append(Error(problem, hint="Use a name such as America/Chicago.", id="scoresheet.E001"))
    if settings.PHONE_ADDRESS and not _ADDRESS.fullmatch(settings.PHONE_ADDRESS):
        problem = f"SCORESHEET_ADDRESS is {settings.PHONE_ADDRESS!r}, which is not a server's address."
        hint = "Write it in lower case with no path, as https://scores.example.com or http://192.168.1.20:8000."
        errors.append(Error(problem, hint=hint, id="scoresheet.E002"))
    return errors + _database_errors() + _mail_errors()


def _database_errors() -> list[Error]:
    """After a move to PostgreSQL, the SQLite file is still there, and a command must not take it for the center's."""
    marker = settings.DATA / USES_POSTGRESQL
    if settings.DATABASE_URL_WITH_PASSWORD or not marker.exists():
        return []
    problem = "This center's data is in PostgreSQL, but DATABASE_URL is not set."
    hint = f"Run `scoresheet configure DATABASE_URL`. To go back to the SQLite file as it was, delete {marker}."
    return [Error(problem, hint=hint, id="scoresheet.E005")]


def _mail_errors() -> list[Error]:
    stored = read_settings(settings.DATA)
    url = settings.MAIL_URL_WITH_PASSWORD or stored.get("SCORESHEET_EMAIL_URL")
    sender = settings.DEFAULT_FROM_EMAIL or stored.get("SCORESHEET_EMAIL_FROM")
    errors = []
    try:
        if url:
            read_mail_url(url)
    except ValueError as cause:
        hint = "Write it as smtp+tls://user:password@host:587. In the password, write / as %2F, ? as %3F and # as %23."
        errors.append(Error(f"SCORESHEET_EMAIL_URL cannot be used: {cause}.", hint=hint, id="scoresheet.E003"))
    if sender and not is_sender(sender):
        problem = f"SCORESHEET_EMAIL_FROM is {sender!r}, which is not an e-mail address."
        hint = (
            "Write it as leagues@example.com or Maple Lanes <leagues@example.com>. Put a name with a comma in quotes."
        )
        errors.append(Error(problem, hint=hint, id="scoresheet.E004"))
    return errors
