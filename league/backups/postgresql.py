"""A copy of a PostgreSQL database, made by its own pg_dump."""

import os
import subprocess
from pathlib import Path

from django.db import connection

from league.backups.copying import file_errors, put_in_place
from league.backups.scratch import scratch_file
from league.rules.refusal import Refused

DUMP_SUFFIX = ".dump"
_WHAT_TO_DO = (
    "Nothing was changed. Install a pg_dump as new as the database server, and start again. "
    "Or take a backup of your own, and then run `scoresheet migrate`."
)


def dump(path: Path) -> None:
    """Write it to `path`, whole or not at all, and with no sign-ins. It is for an upgrade, which a failure stops."""
    with file_errors(f"{path} cannot be written"), scratch_file(path.parent) as staged:
        command = ["pg_dump", "--format=custom", "--no-password", "--exclude-table-data=django_session"]
        command += [f"--file={staged}", f"--dbname={_address()}"]
        # Every user of the machine can read a command's words, so the password goes by the environment.
        password = connection.settings_dict["PASSWORD"] or connection.settings_dict["OPTIONS"].get("password")
        environment = os.environ | ({"PGPASSWORD": password} if password else {})
        try:
            done = subprocess.run(command, env=environment, capture_output=True, text=True, errors="replace")
        except FileNotFoundError:
            raise Refused("An upgrade needs a backup first, and pg_dump is not installed.", _WHAT_TO_DO) from None
        if done.returncode:
            raise Refused(f"An upgrade needs a backup first, and pg_dump failed: {done.stderr.strip()}", _WHAT_TO_DO)
        put_in_place(staged, path)


def _address() -> str:
    """The database that this process has open, in libpq's words."""
    from psycopg.conninfo import make_conninfo  # the driver is an optional extra

    connection.ensure_connection()
    info, options = connection.connection.info, connection.settings_dict["OPTIONS"]
    wanted = {name: value for name, value in options.items() if name.startswith(("ssl", "service", "passfile"))}
    return make_conninfo(host=info.host, port=info.port, user=info.user, dbname=info.dbname, **wanted)
