"""The settings of `scoresheet demo`: a new data folder that goes when it stops, whatever the environment says."""

import os
from tempfile import TemporaryDirectory

if "SCORESHEET_DEMO_DATA" not in os.environ:  # the demo's workers use the folder that its front process made
    _folder = TemporaryDirectory(prefix="scoresheet-demo-", ignore_cleanup_errors=True)
    os.environ["SCORESHEET_DEMO_DATA"] = _folder.name
os.environ["SCORESHEET_DATA"] = os.environ["SCORESHEET_DEMO_DATA"]
os.environ.update(SCORESHEET_CENTRE="", SCORESHEET_ADDRESS="", DATABASE_URL="")
os.environ.update(SCORESHEET_EMAIL_URL="", SCORESHEET_EMAIL_FROM="")

from league.settings import *  # noqa: F403

DEMO = True
BACKUPS = DATA / "backups"  # noqa: F405
SESSION_COOKIE_NAME = "demo-session"  # cookies ignore ports: a sign-in to the real server on this machine stays
