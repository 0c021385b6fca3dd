from django.db import models
from django.utils import timezone

from league.models.leagues import League
from league.models.schedule import Match


class Change(models.Model):
    """One write: who, when, why, and every row before and after. Append-only."""

    class Kind(models.TextChoices):
        ENTRY = "entry", "Entry"
        CORRECTION = "correction", "Correction"
        SETUP = "setup", "League set-up"
        MONEY = "money", "Money"

    league = models.ForeignKey(League, models.CASCADE, null=True, related_name="changes")
    match = models.ForeignKey(Match, models.DO_NOTHING, null=True, db_constraint=False, related_name="+")
    kind = models.CharField(max_length=10, choices=Kind)
    who = models.CharField(max_length=150)
    when = models.DateTimeField(default=timezone.now)
    what = models.TextField()
    why = models.TextField(blank=True)
    rows = models.JSONField(default=list)  # in the order written: {model, id, before, after}
    undoes = models.ForeignKey("self", models.DO_NOTHING, null=True, related_name="undone_by")

    class Meta:
        ordering = ("-id",)
        indexes = [models.Index(fields=["league", "kind"], name="change_league_kind")]

    def __str__(self) -> str:
        return self.what


class Topic(models.Model):
    """Something that screens watch. A write renews its version in the same transaction."""

    name = models.CharField(primary_key=True, max_length=40)
    version = models.CharField(max_length=16)

    def __str__(self) -> str:
        return self.name
