import json
from typing import Any, NotRequired, TypedDict

from django.db import models
from django.utils import timezone

from league.models.leagues import League
from league.models.schedule import Match

State = dict[str, Any]  # a row's fields by column name, as JSON holds them


class LoggedRow(TypedDict):
    """One step of a change. An update names only the fields that it changed, except that a game is always whole."""

    model: str  # such as "game"
    id: int
    before: State | None  # None if the step made the row
    after: State | None  # None if it removed the row
    opens: NotRequired[list[int]]  # the match's id and the side, if it only wrote down the roster's lineup


class CompactJSON(json.JSONEncoder):
    """JSON without spaces: the history is most of the database."""

    item_separator = ","
    key_separator = ":"


class Change(models.Model):
    """One write: who, when, why, and every row before and after.

    A change is never altered, except that a game's balls are folded into one change when the game ends.
    """

    class Kind(models.TextChoices):
        ENTRY = "entry", "Entry"
        CORRECTION = "correction", "Correction"
        SETUP = "setup", "League set-up"
        MONEY = "money", "Money"
        POTS = "pots", "Brackets and pots"
        AWARDS = "awards", "Local awards"  # their terms, which are the center's and no one league's

    class Action(models.TextChoices):
        """What was done, where the program needs to know. `what` and `data` hold the particulars."""

        BALLS = "balls"  # what: the bowler. data: series, game, balls
        GAME = "game"  # a finished game's balls, folded. The same, with its total and everyone who entered it
        UNDO = "undo"  # what: the title of the change undone
        REDO = "redo"  # the undoing of an undo

    league = models.ForeignKey(League, models.CASCADE, null=True, related_name="changes")
    match = models.ForeignKey(Match, models.DO_NOTHING, null=True, db_constraint=False, related_name="+")
    kind = models.CharField(max_length=10, choices=Kind)
    who = models.CharField(max_length=150)
    when = models.DateTimeField(default=timezone.now)
    action = models.CharField(max_length=10, choices=Action, blank=True)
    what = models.TextField()  # for people to read and search, and never parsed
    data = models.JSONField(null=True, encoder=CompactJSON)
    why = models.TextField(blank=True)
    rows = models.JSONField(default=list, encoder=CompactJSON)  # each a LoggedRow, in the order written
    undoes = models.ForeignKey("self", models.DO_NOTHING, null=True, related_name="undone_by")
    preview = models.UUIDField(null=True)  # the preview or desk form that it was saved from, which acts only once

    class Meta:
        ordering = ("-id",)
        indexes = [models.Index(fields=["league", "kind"], name="change_league_kind")]
        constraints = [
            models.UniqueConstraint(
                fields=["preview"], condition=models.Q(preview__isnull=False), name="change_preview_once"
            )
        ]

    def __str__(self) -> str:
        return self.title

    @property
    def title(self) -> str:
        """The change in words."""
        data = self.data or {}
        match self.action:
            case self.Action.BALLS:
                balls = data["balls"].replace("|", " ").strip()
                return f"{self.what}, game {data['game']}: {balls or 'taken back'}"
            case self.Action.GAME:
                total = "" if data["total"] is None else f": {data['total']}"
                return f"{self.what}, game {data['game']}{total}, ball by ball"
            case self.Action.UNDO:
                return f"Undid: {self.what}"
            case self.Action.REDO:
                return f"Redid: {self.what}"
        return self.what


class Topic(models.Model):
    """Something that screens watch. A write renews its version in the same transaction."""

    name = models.CharField(primary_key=True, max_length=40)
    version = models.CharField(max_length=16)

    def __str__(self) -> str:
        return self.name
