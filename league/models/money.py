from django.db import models
from django.db.models import Q

from league.models.constraints import between
from league.models.leagues import League, Team
from league.models.people import Entry
from league.rules.money.records import CashKind
from league.rules.settings import MAX_WEEKS

_ONE_PAYER = Q(entry=None, team__isnull=False) | Q(entry__isnull=False, team=None)


class Payment(models.Model):
    """Money handed in by a bowler or a team. A refund is negative."""

    league = models.ForeignKey(League, models.PROTECT, related_name="payments")
    entry = models.ForeignKey(Entry, models.PROTECT, null=True, blank=True, related_name="payments")
    team = models.ForeignKey(Team, models.PROTECT, null=True, blank=True, related_name="payments")
    date = models.DateField()
    week = models.PositiveSmallIntegerField(null=True, blank=True)  # the night whose envelope it is
    amount = models.DecimalField(max_digits=9, decimal_places=2)

    class Meta:
        constraints = [models.CheckConstraint(condition=_ONE_PAYER, name="payment_has_one_payer")]

    def __str__(self) -> str:
        return f"{self.amount} from {self.entry or self.team}"


class ExtraCharge(models.Model):
    """What a bowler or a team owes on top of the weekly fees. A discount is negative."""

    league = models.ForeignKey(League, models.PROTECT, related_name="charges")
    entry = models.ForeignKey(Entry, models.PROTECT, null=True, blank=True, related_name="charges")
    team = models.ForeignKey(Team, models.PROTECT, null=True, blank=True, related_name="charges")
    date = models.DateField()
    amount = models.DecimalField(max_digits=9, decimal_places=2)
    reason = models.CharField(max_length=200)

    class Meta:
        verbose_name = "one-off charge"
        constraints = [models.CheckConstraint(condition=_ONE_PAYER, name="charge_has_one_payer")]

    def __str__(self) -> str:
        return f"{self.reason}, {self.amount} for {self.entry or self.team}"


class CashLine(models.Model):
    """Money in or out that is nobody's fee: a raffle, the trophies, lineage paid to the centre."""

    league = models.ForeignKey(League, models.PROTECT, related_name="cashbook")
    date = models.DateField()
    amount = models.DecimalField(max_digits=9, decimal_places=2)  # negative when paid out
    reason = models.CharField(max_length=200)
    kind = models.CharField(max_length=10, choices={kind.value: kind.value for kind in CashKind}, default="other")
    prize_fund = models.DecimalField("to the prize fund", max_digits=9, decimal_places=2, default=0)

    class Meta:
        verbose_name = "cashbook line"

    def __str__(self) -> str:
        return f"{self.reason}, {self.amount}"


class OpeningBalance(models.Model):
    """Where a bowler or a team stood when the league moved here. With both, the weeks are the bowler's on that team."""

    league = models.ForeignKey(League, models.PROTECT, related_name="balances")
    entry = models.ForeignKey(Entry, models.PROTECT, null=True, blank=True, related_name="balances")
    team = models.ForeignKey(Team, models.PROTECT, null=True, blank=True, related_name="balances")
    weeks = models.PositiveSmallIntegerField("weeks paid", null=True, blank=True)  # none leaves them to the roster
    owing = models.DecimalField(max_digits=9, decimal_places=2, default=0)  # negative when paid ahead

    class Meta:
        verbose_name = "carried-in balance"
        constraints = [
            models.CheckConstraint(condition=~Q(entry=None, team=None), name="balance_has_a_payer"),
            between("weeks", 0, MAX_WEEKS),
        ]

    def __str__(self) -> str:
        return f"{self.entry or self.team}, carried in"
