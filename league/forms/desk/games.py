"""Correcting one game."""

from typing import Any

from django import forms
from django.http import QueryDict

from league.forms.desk.base import DeskForm, Subject
from league.rules.entry.cells import from_balls, read_cell, write_cell
from league.rules.entry.frames import frame_texts, from_frames
from league.rules.facts import AWAY, GameFact, Kind

FRAMES = [f"frame{number}" for number in range(1, 11)]
_KINDS = {
    Kind.BOWLED.value: "Bowled",
    Kind.ABSENT.value: "Absent",
    Kind.VACANT.value: "Vacant",
    Kind.LATE.value: "Came late",
    Kind.HURT.value: "Left hurt",
    Kind.WALKED_OUT.value: "Walked out",
    Kind.SHARED.value: "Finished by a substitute",
    Kind.PARTIAL.value: "Part of a game, as it counted",
    Kind.VOID.value: "Void: not eligible",
}


class GameForm(DeskForm):
    name, for_bowler, on_phones = "Score", True, True
    layout = "desk/game_fields.html"

    was = forms.CharField(widget=forms.HiddenInput, required=False)  # the game when the form was opened, as a cell
    total = forms.IntegerField(label="Or a total", min_value=0, max_value=300, required=False)
    kind = forms.TypedChoiceField(label="Counts as", coerce=Kind, choices=_KINDS)
    missed = forms.IntegerField(label="Frames missed", min_value=0, max_value=9, required=False)

    @classmethod
    def suits(cls, subject: Subject) -> bool:
        return True

    @property
    def title(self) -> str:
        return f"{self.subject.line.name}, game {self.spot.game}"

    @property
    def frames(self) -> list[forms.BoundField]:
        return [self[name] for name in FRAMES]

    def prepare(self) -> None:
        self.old = self.subject.line.game(self.spot.game)
        self.initial = self._values(self.old)
        for number, name in enumerate(FRAMES, 1):
            widget = forms.TextInput({"autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false"})
            self.fields[name] = forms.CharField(label=f"Frame {number}", max_length=8, required=False, widget=widget)
        bowled = [name for name in FRAMES if self.initial[name]]
        if self.initial["total"] is not None:
            self.fields["total"].widget.attrs["autofocus"] = True
        elif bowled:
            self.fields[bowled[-1]].widget.attrs["autofocus"] = True
        if not self.subject.in_league:
            del self.fields["kind"], self.fields["missed"]

    def _values(self, game: GameFact) -> dict[str, Any]:
        """What each field shows for that game."""
        values: dict[str, Any] = dict(zip(FRAMES, frame_texts(game.balls, self.lineups.rules.scoring), strict=True))
        values["was"] = write_cell(game)
        values["total"] = None if game.balls else game.total
        values["kind"] = game.kind.value
        values["missed"] = game.frames_missed or None
        return values

    def brought_up_to_date(self, subject: Subject) -> "GameForm":
        """The form for the game as it is now, with whatever the user had changed in this one."""
        opened_on = read_cell(self.cleaned_data["was"], self.lineups.rules.scoring).game or GameFact()
        shown = self._values(opened_on)
        data = QueryDict(mutable=True)
        for field in GameForm(subject):
            typed = self.data.get(field.name, "")
            was_changed = field.name in shown and field.field.has_changed(shown[field.name], typed)
            value = typed if was_changed and field.name != "was" else field.value()
            data[field.name] = "" if value is None else str(value)
        return GameForm(subject, data)

    @property
    def game(self) -> GameFact | None:
        """What was typed. None clears the game."""
        kind, total = self._kind, self.cleaned_data["total"]
        if kind in AWAY:
            return GameFact(kind)
        missed = self.cleaned_data.get("missed") or 0
        if kind not in (Kind.LATE, Kind.HURT):
            missed = 0
        total_was_typed = total is not None and "total" in self.changed_data
        if any(self._frame_texts) and not total_was_typed:
            return self._game_of_balls(kind, missed)
        if total is None and kind is not Kind.VOID:
            return None
        if self.old.balls and "missed" not in self.changed_data:
            missed = 0  # a total typed over balls is the score that the sheet shows, which has the credit in it
        return GameFact(kind, total, missed)

    @property
    def _frame_texts(self) -> list[str]:
        return [self.cleaned_data[name] for name in FRAMES]

    @property
    def _kind(self) -> Kind:
        """As chosen, except that a score typed over an absence was bowled."""
        kind: Kind = self.cleaned_data.get("kind", self.old.kind)
        has_score = self.cleaned_data["total"] is not None or any(self._frame_texts)
        if kind in AWAY and kind is self.old.kind and has_score:
            return Kind.BOWLED
        return kind

    def _game_of_balls(self, kind: Kind, missed: int) -> GameFact | None:
        scoring, texts = self.lineups.rules.scoring, self._frame_texts
        stopped_early = kind in (Kind.HURT, Kind.WALKED_OUT)
        must_finish = self.old.total is not None and bool(texts[-1]) and not stopped_early
        game = from_balls(from_frames(texts, scoring, must_finish), kind, missed)
        return read_cell(write_cell(game), scoring).game  # which refuses whatever a scores file would


class MoveGameForm(DeskForm):
    name, for_bowler, submit = "Wrong bowler", True, "Move it"
    intro = "The game changes places with whatever the other bowler has there."

    to = forms.ChoiceField(label="This game belongs to")

    @classmethod
    def suits(cls, subject: Subject) -> bool:
        return subject.line.game(subject.spot.game).has_score

    @property
    def title(self) -> str:
        return f"Move {self.subject.line.name}’s game {self.spot.game}"

    def prepare(self) -> None:
        """The same game and the same team come first."""
        groups = {}
        for number in sorted(self.lineups.rules.game_numbers, key=lambda number: number != self.spot.game):
            for side in sorted(self.lineups.sides, key=lambda side: side != self.side):
                groups[f"{self.lineups.team_name(side)}, game {number}"] = self._others_in(side, number)
        self.offer("to", [("", "Choose a bowler"), *groups.items()])

    def _others_in(self, side: int, number: int) -> list[tuple[str, str]]:
        choices = []
        for spot, line in self.lineups.spots(side).items():
            if spot.game == number and (side, spot) != (self.side, self.spot) and not line.is_vacancy:
                choices.append((f"{side}.{spot}", f"{line.name}, game {number}"))
        return choices
