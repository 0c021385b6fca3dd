import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.commands import runserver
from django.utils import autoreload

from league.management.commands import serve
from league.rules.refusal import Refused


class Command(runserver.Command):
    help = "Run Scoresheet as `serve` does, and reload it when its code changes."
    addr: str
    port: str

    def inner_run(self, *args: Any, **options: Any) -> None:
        autoreload.raise_last_exception()
        self.check()
        settings.WHITENOISE_AUTOREFRESH, settings.WHITENOISE_MAX_AGE = True, 0
        autoreload.file_changed.connect(_restart)
        try:
            with suppress(KeyboardInterrupt):
                serve.Command().serve(self.addr, int(self.port))
        except Refused as refusal:
            self.stderr.write(str(refusal))
            os._exit(1)  # this is the reloader's second thread, which sys.exit would end alone


def _restart(file_path: Path, **signal: Any) -> None:
    """Restart for a template too. Django would load it again in this process alone, and not in the workers."""
    autoreload.trigger_reload(str(file_path))
