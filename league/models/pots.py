"""Brackets and pots: the entries, the draw and the cash handed over. A pot's terms are in the league's rules."""

from django.db import models
from django.db.models import Q

from league.models.constraints import between
from league.models.people import Entry
from league.models.schedule import LeagueNight
from league.rules.pots.terms import LONGEST_NAME, SEATS


class PotEntry(models.Model):
    """One bowler's entries in one pot on one night."""

    night = models.ForeignKey(LeagueNight, models.PROTECT, related_name="pot_entries")
    pot = models.CharField(max_length=LONGEST_NAME)
    entry = models.ForeignKey(Entry, models.PROTECT, related_name="pot_entries")
    entries = models.PositiveSmallIntegerField()
    handicap = models.SmallIntegerField(null=True, blank=True)  # see Stake

    class Meta:
        verbose_name_plural = "pot entries"
        constraints = [
            models.UniqueConstraint(fields=["night", "pot", "entry"], name="pot_entry_once"),
            between("handicap", -300, 300),
        ]

    def __str__(self) -> str:
        return f"{self.entry} in {self.pot}"


class PotDraw(models.Model):
    """The closing of a night's entries."""

    night = models.OneToOneField(LeagueNight, models.PROTECT, related_name="pot_draw")

    class Meta:
        verbose_name = "closing of entries"
        verbose_name_plural = "closed pot entries"

    def __str__(self) -> str:
        return f"The draw for week {self.night.week}"


class BracketSeat(models.Model):
    """Who sits where. An empty seat has no row."""

    draw = models.ForeignKey(PotDraw, models.PROTECT, related_name="seats")
    pot_entry = models.ForeignKey(PotEntry, models.PROTECT, related_name="seats")
    bracket = models.PositiveSmallIntegerField()
    seat = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["pot_entry", "bracket"], name="bracket_seat_once"),
            between("seat", 1, SEATS),
        ]

    def __str__(self) -> str:
        return f"{self.pot_entry}, bracket {self.bracket}"


class JackpotTakings(models.Model):
    """One night of a jackpot: what it took, and who won how much of it."""

    night = models.ForeignKey(LeagueNight, models.PROTECT, related_name="jackpots")
    pot = models.CharField(max_length=LONGEST_NAME)
    taken = models.DecimalField(max_digits=9, decimal_places=2)
    entry = models.ForeignKey(Entry, models.PROTECT, null=True, blank=True, related_name="jackpots")  # the winner
    won = models.DecimalField(max_digits=9, decimal_places=2, default=0)

    class Meta:
        verbose_name_plural = "jackpot takings"
        constraints = [
            models.UniqueConstraint(fields=["night", "pot"], name="jackpot_night_once"),
            models.CheckConstraint(condition=Q(won=0) | Q(entry__isnull=False), name="jackpot_has_a_winner"),
        ]

    def __str__(self) -> str:
        return f"{self.pot}, week {self.night.week}"


class PotPayout(models.Model):
    """All that a bowler has been handed from one night's pots."""

    night = models.ForeignKey(LeagueNight, models.PROTECT, related_name="pot_payouts")
    entry = models.ForeignKey(Entry, models.PROTECT, related_name="pot_payouts")
    amount = models.DecimalField(max_digits=9, decimal_places=2)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["night", "entry"], name="pot_payout_once")]

    def __str__(self) -> str:
        return f"{self.amount} to {self.entry}"
