from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.urls import reverse

from league.demo.captains import stock_captains
from league.demo.centre import stock_demo
from league.demo.house import LANES, stock_house
from league.demo.lanes import Lanes, bowling
from league.management.commands import serve
from league.models import Captain, Notice, Role, User
from league.queries.access import Actor
from league.queries.clock import today
from league.rules.refusal import Refused
from league.services.office.centre import set_centre
from league.services.office.notices import save_notice
from league.views.accounts import secret_path


class Command(serve.Command):
    help = "Try Scoresheet on an invented center, in a temporary folder."

    def welcome(self, url: str) -> list[str]:
        if not settings.DEMO:
            raise Refused("The demo needs a data folder of its own. Start it as `scoresheet demo`.")
        mixed, trios, doubles = stock_demo()
        stock_house(mixed, trios, doubles)
        stock_captains(mixed)
        set_centre(Actor("Demo", Role.MANAGER), {"name": "Bowl-O-Rama", "lanes": LANES})
        self.lanes = Lanes()
        yours = self.lanes.visitors
        left = f"Lanes {yours.lane} and {yours.lane + 1} are left for you to score." if yours else ""
        if yours:
            save_notice(
                Actor("Demo", Role.MANAGER), Notice(), f"This center is invented, and bowls by itself. {left}", today()
            )
        User.objects.get_or_create(username="manager", defaults={"role": Role.MANAGER})
        captain = Captain.objects.filter(team=yours.odd_team_id).first() if yours else None
        welcome = [
            "Bowl-O-Rama and its bowlers are invented, and whatever you change goes when it stops.",
            f"Its lanes bowl by themselves. {left}",
            f"\nThis link signs you in as its manager:\n  {url}{secret_path('demo-sign-in')}\n",
        ]
        if captain:
            link = url + reverse("captain", args=[captain.link_key])
            welcome.append(f"This one is a captain’s, for those lanes. It needs no account:\n  {link}\n")
        return welcome

    @contextmanager
    def background_work(self) -> Iterator[None]:
        with super().background_work(), bowling(self.lanes):
            yield
