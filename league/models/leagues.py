import datetime
import json
import secrets
from functools import lru_cache

from django.db import models
from django.urls import reverse

from league.models.accounts import User
from league.models.constraints import between
from league.rules.facts import name_in
from league.rules.settings import MAX_TEAMS, MAX_WEEKS, Rules


def new_stamp() -> str:
    """Random, since a restored backup would reuse a counter."""
    return secrets.token_hex(8)


@lru_cache(maxsize=256)
def _read_rules(settings: str) -> Rules:
    return Rules.read(json.loads(settings))


class League(models.Model):
    """One season and its rules."""

    name = models.CharField(max_length=100, help_text="Such as Tuesday Mixed 2026-27.")
    slug = models.SlugField(
        "short name", max_length=60, unique=True, help_text="Its part of the web address, for good."
    )
    start_time = models.TimeField(default=datetime.time(19))
    hidden = models.BooleanField("hidden from the public", default=False)
    youth = models.BooleanField("youth league", default=False)  # the public sees only first names and initials
    last_season = models.ForeignKey("self", models.SET_NULL, null=True, editable=False, related_name="next_seasons")
    secretaries = models.ManyToManyField(User, blank=True, related_name="leagues")
    settings = models.JSONField(default=dict, editable=False)  # Rules.write()
    # What the secretary has ruled about figures that were not carried in: a MoveRuling, by the key of the gap.
    move_rulings = models.JSONField("rulings on what was not carried in", default=dict, editable=False)
    stamp = models.CharField(max_length=16, default=new_stamp, editable=False)  # renewed when any result may move

    class Meta:
        ordering = ("name",)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("standings", args=[self.slug])

    @property
    def rules(self) -> Rules:
        return _read_rules(json.dumps(self.settings))

    @property
    def has_dues(self) -> bool:
        """Whether anyone can owe it money, so that its nights have a payments grid."""
        return self.rules.has_fees or self._has_money_rows(with_payer=True)

    @property
    def has_books(self) -> bool:
        """Whether it has anything to show on the money pages."""
        return self.rules.has_fees or self._has_money_rows(with_payer=False)

    @property
    def is_certified(self) -> bool:
        return hasattr(self, "certification")

    def _has_money_rows(self, *, with_payer: bool) -> bool:
        """Whether any model of money.py has a row for it. `with_payer` looks only at those that name a bowler."""
        tables = [each for each in self._meta.apps.get_models() if each.__module__ == "league.models.money"]
        tables = [each for each in tables if hasattr(each, "entry") or not with_payer]
        first, *others = (each._default_manager.filter(league=self).values("pk") for each in tables)
        return bool(first.union(*others, all=True).exists())


class CarriedHighs(models.Model):
    """Highs from before a mid-season start."""

    high_scratch_game = models.PositiveIntegerField(null=True, blank=True)
    high_scratch_series = models.PositiveIntegerField(null=True, blank=True)
    high_handicap_game = models.PositiveIntegerField(null=True, blank=True)
    high_handicap_series = models.PositiveIntegerField(null=True, blank=True)

    class Meta:
        abstract = True


class Team(CarriedHighs):
    league = models.ForeignKey(League, models.PROTECT, related_name="teams")
    number = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=100)
    division = models.CharField(max_length=40, blank=True, help_text="Each division has a table of its own.")
    former_names = models.JSONField(default=dict, editable=False)  # of the teams it replaced, by their last week
    first_week = models.PositiveSmallIntegerField(default=1)
    last_week = models.PositiveSmallIntegerField(null=True, blank=True, help_text="Set when the team withdraws.")
    carry_week = models.PositiveSmallIntegerField("carried in through week", default=0)
    carry_won = models.DecimalField("points won", max_digits=8, decimal_places=2, default=0)
    carry_lost = models.DecimalField("points lost", max_digits=8, decimal_places=2, default=0)
    carry_unearned = models.DecimalField("points unearned", max_digits=8, decimal_places=2, default=0)
    carry_scratch_pins = models.PositiveIntegerField("scratch pins", default=0)
    carry_handicap_pins = models.PositiveIntegerField("pins with handicap", default=0)
    # From the segments that ended before the move, as {"1": ["32", "16"]}: won, and lost or null. "0" is all together.
    earlier_points = models.JSONField("points in earlier segments", default=dict, editable=False)
    segments_won = models.JSONField("segments won before the move", default=list, editable=False)

    class Meta:
        ordering = ("league_id", "number")
        constraints = [
            models.UniqueConstraint(fields=["league", "number"], name="team_number_once"),
            between("number", 1, MAX_TEAMS),
            between("carry_week", 0, MAX_WEEKS),
        ]

    def __str__(self) -> str:
        return self.name

    def name_in(self, week: int) -> str:
        return name_in(self.name, self.former_names, week)

    def bowls_in(self, week: int) -> bool:
        return self.first_week <= week and (self.last_week is None or week <= self.last_week)


class Adjustment(models.Model):
    """Points added to or taken from a team's week: a board ruling, or an odd house rule."""

    team = models.ForeignKey(Team, models.PROTECT, related_name="adjustments")
    week = models.PositiveSmallIntegerField()
    won = models.DecimalField(max_digits=6, decimal_places=2, default=0, help_text="-2 takes two points won away.")
    lost = models.DecimalField(max_digits=6, decimal_places=2, default=0, help_text="2 adds two points lost.")
    reason = models.CharField(max_length=200, help_text="Shown on the standings page.")

    class Meta:
        verbose_name = "point adjustment"
        constraints = [between("week", 1, MAX_WEEKS)]

    def __str__(self) -> str:
        return f"{self.team}, week {self.week}"
