"""Correcting one game."""

from typing import Any

from django import forms

from league.forms.desk.base import DeskForm, Subject
from league.forms.desk.entry import spot_of
from league.rules.cells import from_balls, read_cell, write_cell
from league.rules.facts import AWAY, GameFact, Kind
from league.rules.frames import frame_texts, from_frames
from league.services.scores import move_game, set_game

FRAMES = [f"frame{number}" for number in range(1, 11)]
_KINDS = {
    Kind.BOWLED: "Bowled", Kind.ABSENT: "Absent", Kind.VACANT: "Vacant", Kind.LATE: "Came late",
    Kind.HURT: "Left hurt", Kind.WALKED_OUT: "Walked out", Kind.SHARED: "Finished by a substitute",
    Kind.PARTIAL: "Part of a game, as it counted", Kind.VOID: "Void: not eligible",
}  # fmt: skip


class GameForm(DeskForm):
    name, for_bowler, on_phones = "Score", True, True
    layout = "desk/game_fields.html"

    was = forms.CharField(widget=forms.HiddenInput, required=False)
    total = forms.IntegerField(label="Or a total", min_value=0, max_value=300, required=False)
    kind = forms.TypedChoiceField(label="Counts as", coerce=Kind, choices=[(k.value, v) for k, v in _KINDS.items()])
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
        self.old = old = self.subject.line.game(self.spot.game)
        texts = frame_texts(old.balls, self.lineups.rules.scoring)
        for number, (name, text) in enumerate(zip(FRAMES, texts, strict=True), 1):
            self.fields[name] = forms.CharField(label=f"Frame {number}", max_length=8, required=False, initial=text)
        total = None if old.balls else old.total
        self.initial = {
            "was": write_cell(old),
            "total": total,
            "kind": old.kind.value,
            "missed": old.frames_missed or None,
        }
        if total is not None:
            self.fields["total"].widget.attrs["autofocus"] = True
        if not self.subject.in_league:
            del self.fields["kind"], self.fields["missed"]

    def save(self, why: str, sure: bool) -> None:
        game = self._game(self.cleaned_data)
        set_game(self.actor, self.match, self.side, self.spot, game, was=self.cleaned_data["was"], sure=sure, why=why)

    def _game(self, typed: dict[str, Any]) -> GameFact | None:
        scoring, total, texts = self.lineups.rules.scoring, typed["total"], [typed[name] for name in FRAMES]
        kind = typed.get("kind", Kind.BOWLED)
        if kind in AWAY:
            if kind is not self.old.kind or (total is None and not any(texts)):
                return GameFact(kind)
            kind = Kind.BOWLED  # a score typed over an absence
        missed = (typed.get("missed") or 0) if kind in (Kind.LATE, Kind.HURT) else 0
        if any(texts) and (total is None or "total" not in self.changed_data):
            must_finish = self.old.total is not None and bool(texts[-1]) and kind not in (Kind.HURT, Kind.WALKED_OUT)
            game = from_balls(from_frames(texts, scoring, must_finish), kind, missed)
            return read_cell(write_cell(game), scoring).game
        return None if total is None and kind is not Kind.VOID else GameFact(kind, total, missed)


class MoveGameForm(DeskForm):
    name, for_bowler, submit = "Wrong bowler", True, "Move it"
    intro = "The game changes places with whatever the other bowler has there."

    to = forms.ChoiceField(label="This game belongs to")

    @classmethod
    def suits(cls, subject: Subject) -> bool:
        game = subject.line.game(subject.spot.game)
        return bool(game.balls) or game.total is not None

    @property
    def title(self) -> str:
        return f"Move {self.subject.line.name}’s game {self.spot.game}"

    def prepare(self) -> None:
        lineups, here = self.lineups, (self.side, self.spot)
        choices = {
            f"{lineups.team_name(side)}, game {number}": [
                (f"{side}.{spot}", f"{line.name}, game {number}")
                for spot, line in lineups.spots(side).items()
                if spot.game == number and (side, spot) != here and not line.is_vacancy
            ]
            for number in sorted(lineups.rules.game_numbers, key=lambda number: number != self.spot.game)
            for side in sorted(lineups.sides, key=lambda side: side != self.side)
        }
        self.offer("to", choices)

    def save(self, why: str, sure: bool) -> None:
        move_game(self.actor, self.match, self.side, self.spot, *spot_of(self.cleaned_data["to"]), why)
