"""A real server whose slow work can be held up by a test, and whose patience with a connection is short.

Each preview, and each rendering of the leaders, leaves a file in the folder $HELD, with its process's id in its name,
and waits for one called `go`.
"""

import os
import sys
import time
import uuid
from importlib import import_module
from pathlib import Path

from league.cli import main
from league.server import connections
from tests.command import set_up


def hold_up(module, name):
    work, folder = getattr(module, name), Path(os.environ["HELD"])

    def held(*arguments, **named):
        (folder / f"{name}-{os.getpid()}-{uuid.uuid4()}").touch()
        while not (folder / "go").exists():
            time.sleep(0.01)
        return work(*arguments, **named)

    setattr(module, name, held)


set_up(dict(os.environ))  # each worker runs this file too, under another name
hold_up(import_module("league.services.previews"), "compare")
hold_up(import_module("league.queries.public.leaders"), "leaderboards")

if __name__ == "__main__":
    connections.REQUEST_SECONDS = connections.READ_SECONDS = 2
    sys.argv[0] = "scoresheet"
    main()
