from typing import Any

from django.core.management.commands import loaddata
from django.db import transaction

from league.services.history.reserved_ids import reserve_logged_ids


class Command(loaddata.Command):
    """Django's would let new rows take the ids of removed ones, which an undo needs."""

    help = "Read a file that `dumpdata` wrote."

    def handle(self, *args: Any, **options: Any) -> None:
        with transaction.atomic(using=options["database"]):
            super().handle(*args, **options)
            reserve_logged_ids(options["database"])
