"""A team's captain, and what captains have said of their matches' scores."""

from django.db import models
from django.utils import timezone

from league.models.leagues import Team
from league.models.people import Entry
from league.models.schedule import Match

LONGEST_NOTE = 300


class Captain(models.Model):
    team = models.OneToOneField(Team, models.PROTECT, related_name="captain")
    entry = models.ForeignKey(Entry, models.PROTECT, related_name="captaincies", verbose_name="bowler")
    # The secret in the captain's link, or nothing once it is withdrawn. It is in no history and no export.
    link_key = models.CharField(max_length=32, blank=True, editable=False, db_index=True)

    def __str__(self) -> str:
        return f"{self.entry}, captain of {self.team}"


class Signature(models.Model):
    """One team's word on a match's scores. The latest counts, for as long as those scores stand."""

    class Answer(models.TextChoices):
        AGREED = "agreed", "Agreed"
        QUERIED = "queried", "Queried"
        ON_PAPER = "paper", "Signed on paper"

    match = models.ForeignKey(Match, models.CASCADE, related_name="signatures")
    team = models.ForeignKey(Team, models.CASCADE, related_name="signatures")
    answer = models.CharField(max_length=10, choices=Answer)
    who = models.CharField(max_length=150)
    when = models.DateTimeField(default=timezone.now)
    note = models.CharField(max_length=LONGEST_NOTE, blank=True)
    figures = models.JSONField(default=list, editable=False)  # see league.rules.match.signed_figures

    def __str__(self) -> str:
        return f"{self.team}: {self.get_answer_display().lower()}"
