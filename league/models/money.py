from django.db import models
from django.db.models import Q

from league.models.leagues import League, Team
from league.models.people import Entry


class Payment(models.Model):
    """Money handed in by a bowler, or by a team for a vacancy. A refund is negative."""

    league = models.ForeignKey(League, models.PROTECT, related_name="payments")
    entry = models.ForeignKey(Entry, models.PROTECT, null=True, blank=True, related_name="payments")
    team = models.ForeignKey(Team, models.PROTECT, null=True, blank=True, related_name="payments")
    date = models.DateField()
    amount = models.DecimalField(max_digits=9, decimal_places=2)
    token = models.CharField(max_length=64, blank=True, editable=False)  # of the form that sent it

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(entry=None, team__isnull=False) | Q(entry__isnull=False, team=None),
                name="payment_has_one_payer",
            ),
            models.UniqueConstraint(fields=["token"], condition=~Q(token=""), name="payment_token_once"),
        ]

    def __str__(self) -> str:
        return f"{self.amount} from {self.entry or self.team}"
