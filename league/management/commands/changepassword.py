from typing import Any

from axes.utils import reset
from django.contrib.auth.management.commands import changepassword

from league.management.base import LeagueCommand
from league.models import User
from league.rules.refusal import Refused


class Command(LeagueCommand, changepassword.Command):
    help = "Set an account's password, and end its lockout."

    def handle(self, *args: Any, **options: Any) -> str:
        if not User.objects.filter(username=options["username"] or "").exists():
            known = ", ".join(User.objects.order_by("username").values_list("username", flat=True)) or "none yet"
            raise Refused(f"Name an account: scoresheet changepassword NAME. Accounts here: {known}.")
        done = changepassword.Command.handle(self, *args, **options)
        reset(username=options["username"])
        return str(done)
