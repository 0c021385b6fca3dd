"""Remembering that a week's pack has been printed."""

from django.utils import timezone

from league.models import LeagueNight, PrintedPack
from league.queries.access import Actor
from league.services.changes import locked, must_run


def note_printed(actor: Actor, night: LeagueNight) -> None:
    must_run(actor, night.league)
    with locked():
        PrintedPack.objects.update_or_create(night=night, defaults={"when": timezone.now()})
