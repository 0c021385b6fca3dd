from django.db import models
from django.db.models import Q

from league.models.constraints import between
from league.models.people import Entry
from league.models.schedule import Match
from league.rules.facts import GameFact, Kind


class Series(models.Model):
    """One bowler's night on one side of a match. With no entry and no guest it is a vacancy."""

    match = models.ForeignKey(Match, models.PROTECT, related_name="series")
    side = models.PositiveSmallIntegerField(choices=[(0, "Odd lane"), (1, "Even lane")])
    position = models.PositiveSmallIntegerField(null=True, blank=True, help_text="Empty for a pacer.")
    entry = models.ForeignKey(Entry, models.PROTECT, null=True, blank=True, related_name="series")
    # The member whose absentee score fills what this bowler misses: for a substitute, the one replaced.
    absentee = models.ForeignKey(Entry, models.PROTECT, null=True, blank=True, related_name="replaced_in")
    turns = models.JSONField(default=list, blank=True)  # where it bowls in each game, if the order has changed
    guest = models.CharField(max_length=100, blank=True)  # a typed name: open play, or a pacer from outside
    date = models.DateField("date bowled", null=True, blank=True, help_text="Only when it is not the match's.")
    # On one date, series count by sitting and then by week. One begun after another match was final has a later one.
    sitting = models.PositiveSmallIntegerField(default=0, editable=False)
    # The first game that was not finished on its date, if its match was postponed after it had begun.
    postponed_from = models.PositiveSmallIntegerField(null=True, editable=False)
    finished_by = models.CharField(max_length=100, blank=True, editable=False)  # who took over in mid-game
    average_override = models.PositiveSmallIntegerField(null=True, blank=True)
    handicap_override = models.SmallIntegerField(null=True, blank=True)

    class Meta:
        verbose_name_plural = "series"
        constraints = [
            between("side", 0, 1),
            between("position", 1, 10),
            between("average_override", 0, 300),
            between("handicap_override", -300, 300),
        ]

    def __str__(self) -> str:
        return self.entry.name if self.entry else self.guest or "Vacant"


class Game(models.Model):
    """Balls and their total, or a typed total. A row with neither marks who takes the position from this game on."""

    series = models.ForeignKey(Series, models.PROTECT, related_name="games")
    number = models.PositiveSmallIntegerField()
    kind = models.CharField(max_length=7, choices=[(kind.value, kind.value) for kind in Kind], default="bowled")
    total = models.PositiveSmallIntegerField(null=True, blank=True)  # none until the game is over
    frames_missed = models.PositiveSmallIntegerField(default=0)
    balls = models.CharField(max_length=80, blank=True)  # notation; a late bowler's missed frames are written --

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["series", "number"], name="game_number_once"),
            between("number", 1, 12),
            between("total", 0, 300),
            between("frames_missed", 0, 9),
            models.CheckConstraint(condition=Q(kind__in=[kind.value for kind in Kind]), name="game_kind_known"),
        ]

    def __str__(self) -> str:
        return f"{self.series}, game {self.number}"

    @property
    def fact(self) -> GameFact:
        return GameFact(Kind(self.kind), self.total, self.frames_missed, self.balls)


class Sheet(models.Model):
    """The state of entry on one side of a match. It is not in the change log, so its version only ever rises."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="sheets")
    side = models.PositiveSmallIntegerField()
    version = models.PositiveIntegerField(default=0)
    cursor = models.JSONField(null=True)  # see league.queries.desk.who_is_up
    echo = models.CharField(max_length=200, blank=True)  # the latest ball, in words
    disputes = models.JSONField(default=list)  # see league.queries.desk.disputes
    late_totals = models.JSONField(default=list)  # see league.queries.desk.late_totals
    touched = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "side"], name="sheet_side_once")]

    def __str__(self) -> str:
        return f"{self.match}, side {self.side}"


class Sender(models.Model):
    """How far one entry page's numbered edits have been saved, which is what makes a resent request harmless."""

    id = models.CharField(primary_key=True, max_length=40)
    match = models.ForeignKey(Match, models.CASCADE, related_name="+")
    last = models.PositiveIntegerField(default=0)
    reported = models.PositiveIntegerField(default=0)  # those up to here came too late, and wait for the secretary

    def __str__(self) -> str:
        return self.id
