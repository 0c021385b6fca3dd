"""What a league owes its association: bowlers' cards, and word of their awards. No address or birth date is held."""

from django.db import models
from django.db.models import Q

from league.models.constraints import between
from league.models.leagues import League
from league.models.people import Entry
from league.rules.house.awards import AwardKind
from league.rules.settings import MAX_WEEKS

_AWARD_KINDS = {
    AwardKind.GAME.value: "A game",
    AwardKind.SERIES.value: "A three-game series",
    AwardKind.GAME_OVER_AVERAGE.value: "Pins over average in a game",
    AwardKind.SERIES_OVER_AVERAGE.value: "Pins over average in a three-game series",
}


class Certification(models.Model):
    """A league's standing with its association. A league that has none keeps no cards."""

    league = models.OneToOneField(League, models.CASCADE, related_name="certification")
    number = models.CharField("certification number", max_length=40, blank=True)  # empty until it is issued
    secretary = models.CharField("secretary’s name", max_length=100, blank=True)
    card_fee = models.DecimalField("price of a card", max_digits=9, decimal_places=2, default=0)

    def __str__(self) -> str:
        return f"Certification {self.number}"


class Card(models.Model):
    """A bowler's association card, as one league knows it. A bowler with no row has no card."""

    class Status(models.TextChoices):
        PAID = "paid", "Paid here"
        ELSEWHERE = "elsewhere", "Paid in another league"
        SENT = "sent", "Sent in"

    entry = models.OneToOneField(Entry, models.CASCADE, related_name="card")
    status = models.CharField(max_length=10, choices=Status)
    date = models.DateField()  # when it was sent in, or else when it was paid or noted

    def __str__(self) -> str:
        return f"Card of {self.entry}"


class Award(models.Model):
    """One of the center's local awards. Who has earned it is worked out from the scores."""

    name = models.CharField(max_length=60, unique=True)
    kind = models.CharField("for", max_length=20, choices=_AWARD_KINDS, default=AwardKind.GAME.value)
    threshold = models.PositiveSmallIntegerField("at least")
    highest_average = models.PositiveSmallIntegerField("up to an average of", null=True, blank=True)
    minimum_games = models.PositiveSmallIntegerField("games bowled first", default=0)
    division = models.CharField(max_length=40, blank=True)
    once_a_season = models.BooleanField("only once a season", default=True)
    first_day = models.DateField("given from", null=True, blank=True)
    last_day = models.DateField("given until", null=True, blank=True)

    class Meta:
        ordering = ("name",)
        constraints = [between("threshold", 1, 900), between("highest_average", 0, 300)]

    def __str__(self) -> str:
        return self.name


class AwardMark(models.Model):
    """That an award was reported or presented. It outlives a correction that takes the award away, to say so."""

    league = models.ForeignKey(League, models.CASCADE, related_name="award_marks")
    entry = models.ForeignKey(Entry, models.CASCADE, null=True, blank=True, related_name="award_marks")
    guest = models.CharField(max_length=100, blank=True)  # a pacer from outside the league, who has no entry
    award = models.CharField(max_length=60)  # an Award's name, or "300 game" or "800 series"
    week = models.PositiveSmallIntegerField()
    team_number = models.PositiveSmallIntegerField("team")  # a substitute may bowl for two in one week
    game = models.PositiveSmallIntegerField(default=0)  # 0 for a series
    reported = models.DateField(null=True, blank=True)
    presented = models.DateField(null=True, blank=True)

    class Meta:
        verbose_name = "record of an award"
        constraints = [
            between("week", 1, MAX_WEEKS),
            models.CheckConstraint(condition=~Q(entry=None, guest=""), name="award_mark_has_a_bowler"),
        ]

    def __str__(self) -> str:
        return f"{self.award} of {self.entry or self.guest}"
