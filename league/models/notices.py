"""Word from the secretary: notices, a league's by-laws and officers, and the letters that have gone out."""

import datetime

from django.db import models
from django.utils import timezone
from django.utils.text import Truncator

from league.models.leagues import League
from league.models.people import Bowler

LONGEST_NOTICE = 300  # characters: it has to fit a television
LONGEST_BY_LAWS = 50_000
LONGEST_OFFICERS = 2000
ABANDONED_AFTER = datetime.timedelta(minutes=10)  # a letter that has been "sending" for so long lost its process


class Notice(models.Model):
    """A few lines of plain text for one league, or with no league, for the whole centre."""

    league = models.ForeignKey(League, models.CASCADE, null=True, blank=True, related_name="notices")
    text = models.CharField(max_length=LONGEST_NOTICE)
    last_day = models.DateField("shown through")

    class Meta:
        ordering = ("-id",)

    def __str__(self) -> str:
        return Truncator(" ".join(self.text.split())).chars(60)


class Handbook(models.Model):
    """A league's by-laws and officers, in its own words. They move no figure."""

    league = models.OneToOneField(League, models.CASCADE, related_name="handbook")
    officers = models.TextField(blank=True)
    by_laws = models.TextField("by-laws", blank=True)

    def __str__(self) -> str:
        return "By-laws and officers"


class Letter(models.Model):
    """One e-mail to one person. Sending cannot be undone, so letters are no part of the history."""

    class State(models.TextChoices):
        QUEUED = "queued"  # the server will send it, from `when` on
        SENDING = "sending"
        SENT = "sent"
        FAILED = "failed"

    about = models.CharField(max_length=40)  # such as "league 3, week 12" or "notice 7"
    # It outlives a person who is removed, since an undo may bring them back.
    bowler = models.ForeignKey(Bowler, models.DO_NOTHING, db_constraint=False, related_name="+")
    address = models.CharField(max_length=64)  # a digest: a corrected address gets the letter again
    state = models.CharField(max_length=10, choices=State)
    when = models.DateTimeField(default=timezone.now)
    problem = models.TextField(blank=True)
    tries = models.PositiveSmallIntegerField(default=0)  # times that the mail server has said "try later"

    class Meta:
        constraints = [models.UniqueConstraint(fields=["about", "bowler", "address"], name="letter_once")]

    def __str__(self) -> str:
        return f"Letter about {self.about}"

    @property
    def is_being_sent(self) -> bool:
        """Whether a process has it in hand, or is about to."""
        if self.state == self.State.QUEUED:
            return self.when <= timezone.now()
        return self.state == self.State.SENDING and self.when > timezone.now() - ABANDONED_AFTER
