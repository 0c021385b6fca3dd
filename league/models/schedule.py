import datetime

from django.db import models
from django.db.models import F, Q
from django.db.models.lookups import Exact
from django.urls import reverse
from django.utils import timezone

from league.models.constraints import between
from league.models.leagues import League, Team
from league.rules.facts import NightFact, NightKind
from league.rules.playoffs.names import FOR_THIRD_PLACE, ON_TOTAL_PINS, round_title
from league.rules.settings import MAX_LANE, MAX_WEEKS

_KINDS = {
    NightKind.REGULAR: "Regular",
    NightKind.POSITION: "Position round",
    NightKind.ROLL_OFF: "Roll-off",
    NightKind.KNOCKOUT: "Playoff round",
    NightKind.TOTAL_PINS: ON_TOTAL_PINS,
}


class LeagueNight(models.Model):
    league = models.ForeignKey(League, models.PROTECT, related_name="nights")
    week = models.PositiveSmallIntegerField()
    date = models.DateField(db_index=True)
    kind = models.CharField(
        max_length=10, choices={kind.value: label for kind, label in _KINDS.items()}, default="regular"
    )
    cancelled = models.BooleanField(default=False)
    decides = models.PositiveSmallIntegerField(
        "roll-off for segment", null=True, blank=True, help_text="1 for the first half. Empty for the title."
    )
    # For playoffs: see NightFact. The lists hold team numbers.
    seeds = models.JSONField("teams in the playoffs", default=list, editable=False)
    offered_seeds = models.JSONField("seeds by the table", default=list, editable=False)
    third_place = models.BooleanField("match for third place", default=False, editable=False)
    tie_order = models.JSONField("order of tied teams", default=list, editable=False)

    class Meta:
        ordering = ("league_id", "week")
        constraints = [
            models.UniqueConstraint(fields=["league", "week"], name="night_week_once"),
            between("week", 1, MAX_WEEKS),
        ]

    def __str__(self) -> str:
        return f"{self.league}, week {self.week}"

    @property
    def fact(self) -> NightFact:
        stored = NightFact._make(getattr(self, name) for name in NightFact._fields)
        return stored._replace(kind=NightKind(self.kind))

    @property
    def kind_name(self) -> str:
        """Such as "Position round", or "Playoff final" once that round is drawn."""
        if self.kind == NightKind.KNOCKOUT and self.seeds:
            return round_title(len(self.seeds))
        return self.get_kind_display()

    @property
    def note(self) -> str:
        """What its own rules make of it, such as "No-tap night". Empty for most nights."""
        return self.league.rules.note_for(self.week)


class Match(models.Model):
    """Two teams on a pair of lanes. Open play is a match with no night and no teams, on one lane."""

    night = models.ForeignKey(LeagueNight, models.PROTECT, null=True, related_name="matches")
    lane = models.PositiveSmallIntegerField(help_text="The odd lane of the pair.")
    odd_team = models.ForeignKey(Team, models.PROTECT, null=True, blank=True, related_name="+")  # none is a bye
    even_team = models.ForeignKey(Team, models.PROTECT, null=True, blank=True, related_name="+")
    date = models.DateField(null=True, blank=True, db_index=True, help_text="Only when it is not the night's.")
    final = models.BooleanField(default=False)
    postponed = models.BooleanField(default=False)
    forfeited_by = models.ForeignKey(Team, models.PROTECT, null=True, blank=True, related_name="+")
    # A pre-bowl or make-up in progress: on this day the match is on this pair, and series begun take the date.
    visit_date = models.DateField(null=True, editable=False, db_index=True)
    visit_lane = models.PositiveSmallIntegerField(null=True, editable=False)
    # The desk's answer to "when was it bowled?". It dates the series that are begun on the day that it was given.
    asked_on = models.DateField("date bowled asked on", null=True, editable=False)
    bowled_on = models.DateField("date bowled given", null=True, editable=False)
    open_games = models.PositiveSmallIntegerField(default=0, editable=False)  # games started in open play
    link_key = models.CharField(max_length=32, blank=True, editable=False)  # the secret in its QR code

    class Meta:
        verbose_name_plural = "matches"
        constraints = [
            models.UniqueConstraint(fields=["night", "lane"], name="match_lane_once"),
            between("lane", 1, MAX_LANE + 1),  # one spare pair, so that two matches can swap
            models.CheckConstraint(
                condition=Q(night=None) | Q(Exact(F("lane") % 2, 1)),
                name="match_lane_odd",
                violation_error_message="Name a pair by its odd lane.",
            ),
            models.CheckConstraint(
                condition=Q(odd_team=None) | Q(even_team=None) | ~Q(odd_team=F("even_team")),
                name="match_teams_differ",
                violation_error_message="A team cannot bowl itself.",
            ),
            models.CheckConstraint(condition=Q(night__isnull=False) | Q(date__isnull=False), name="match_has_date"),
        ]

    def __str__(self) -> str:
        if self.night is None:
            return f"Open play on lane {self.lane}"
        names = [team.name_in(self.night.week) if team else "Bye" for team in self.teams]
        return f"Week {self.night.week}: {' v '.join(names)}"

    @property
    def desk_url(self) -> str:
        if self.night is None:
            return reverse("match", args=[self.pk])
        return reverse("desk-match", args=[self.night.league.slug, self.night.week, self.lane])

    @property
    def league(self) -> League | None:
        return self.night.league if self.night else None

    @property
    def teams(self) -> tuple[Team | None, Team | None]:
        """By side."""
        return self.odd_team, self.even_team

    @property
    def occasion(self) -> str:
        """What a heading adds to its week: its playoff round, or the name of a fun night."""
        note = self.night.note if self.night else ""
        return " · ".join(filter(None, [self.round_name, note]))

    @property
    def round_name(self) -> str:
        """Its part in the playoffs, such as "Playoff final". Empty for any other match, even on a playoff night."""
        if self.night is None or not self.night.seeds:
            return ""
        numbers, still_in = {team.number for team in self.teams if team}, set(self.night.seeds)
        if numbers & still_in:
            return self.night.kind_name
        if self.night.kind != NightKind.KNOCKOUT or len(still_in) > 2:
            return ""
        rounds = list(self.night.league.nights.filter(kind=NightKind.KNOCKOUT))
        semi_finalists = set(rounds[-2].seeds) if rounds[1:] and rounds[0].third_place else set()
        return FOR_THIRD_PLACE if numbers == semi_finalists - still_in else ""

    @property
    def day(self) -> datetime.date:
        day = self.date or (self.night.date if self.night else None)
        assert day  # match_has_date
        return day

    @property
    def known_days(self) -> set[datetime.date]:
        """Its own day, and those that the desk has given for a pre-bowl or a make-up."""
        return {day for day in (self.day, self.visit_date, self.bowled_on) if day}


class LateScores(models.Model):
    """Word for the secretary: scores entered in this match have changed the figures of matches that were final."""

    match = models.OneToOneField(Match, models.CASCADE, related_name="+")
    who = models.CharField(max_length=150)
    when = models.DateTimeField(default=timezone.now)
    points_before = models.JSONField(default=dict)  # by the id of each match changed: its score in points

    class Meta:
        verbose_name_plural = "late scores"

    def __str__(self) -> str:
        return f"Late scores in {self.match}"
