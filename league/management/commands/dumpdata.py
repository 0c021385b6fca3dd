import bz2
import gzip
import lzma
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from django.core.management.base import OutputWrapper
from django.core.management.commands import dumpdata

# By the end of a file's name, as `loaddata` knows them.
OPENERS: dict[str, Callable[..., Any]] = {
    ".bz2": bz2.open,
    ".gz": gzip.open,
    ".lzma": partial(lzma.open, format=lzma.FORMAT_ALONE),
    ".xz": lzma.open,
}


class Command(dumpdata.Command):
    """Django's writes a file in the system's encoding, but `loaddata` reads UTF-8."""

    help = "Write the data to a file that `loaddata` reads, to move it to PostgreSQL."

    def handle(self, *args: Any, output: str | None, **options: Any) -> None:
        if not output:
            super().handle(*args, output=None, **options)
            return
        path = Path(output.removesuffix(".zip"))  # as Django does
        if output.endswith(".zip"):
            self.stderr.write(f"A zip file cannot be written. The data is in {path.name}.")
        path.touch(mode=0o600)  # it will hold contact details
        with OPENERS.get(path.suffix, open)(path, "wt", encoding="utf-8") as file:
            self.stdout = OutputWrapper(file)
            super().handle(*args, output=None, **options)
