"""System checks of what a centre sets in the environment."""

import re
from typing import Any

from django.conf import settings
from django.core.checks import Error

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
    return errors
