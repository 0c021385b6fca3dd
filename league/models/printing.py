from django.db import models
from django.utils import timezone

from league.models.schedule import LeagueNight


class PrintedPack(models.Model):
    """The pack that follows a night has been printed. Printing cannot be undone, so it is no part of the history."""

    night = models.OneToOneField(LeagueNight, models.CASCADE, related_name="+")
    when = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Pack printed after {self.night}"
