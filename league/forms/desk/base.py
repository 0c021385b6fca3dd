from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import QueryDict

from league.models import Match
from league.queries.access import Actor
from league.queries.lineups import FIRST_PACER, Line, Lineups, matches
from league.rules.cursor import Spot
from league.rules.refusal import Unsure


@dataclass
class Subject:
    """Who is acting, on which match, and which bowler's game they opened."""

    actor: Actor
    lineups: Lineups
    side: int
    spot: Spot

    @property
    def line(self) -> Line:
        return self.lineups.holder(self.side, self.spot)

    @property
    def next_game(self) -> int:
        """The game that was opened, or if that has a score, this bowler's next that has none."""
        later = [spot.game for spot, line in self.lineups.spots(self.side).items() if line is self.line]
        empty = [number for number in later if number >= self.spot.game and not self.line.game(number).has_score]
        return min(empty, default=self.spot.game)

    @property
    def in_league(self) -> bool:
        return self.lineups.league is not None

    @property
    def in_lineup(self) -> bool:
        return self.in_league and self.spot.place < FIRST_PACER


class DeskForm(forms.Form):
    name: str  # on its tab or button
    submit = "Save"
    intro = ""
    for_bowler = False
    on_phones = False

    sure = forms.CharField(widget=forms.HiddenInput, required=False)  # the question that was answered yes

    def __init__(self, subject: Subject, data: QueryDict | None = None) -> None:
        super().__init__(data, label_suffix="")
        self.subject, self.actor, self.lineups = subject, subject.actor, subject.lineups
        self.side, self.spot = subject.side, subject.spot
        self.question = ""
        self.prepare()

    @classmethod
    def suits(cls, subject: Subject) -> bool:
        return subject.in_league

    @classmethod
    def offered(cls, subject: Subject) -> bool:
        return (cls.on_phones or not subject.actor.link_key) and cls.suits(subject)

    @property
    def match(self) -> Match:
        return self.lineups.match

    @property
    def title(self) -> str:
        return f"{self.name}: {self.subject.line.name}" if self.for_bowler else self.name

    def prepare(self) -> None:
        """Fill in choices and initial values."""

    def offer(self, field: str, choices: Any, initial: object = None) -> None:
        chooser = self.fields[field]
        assert isinstance(chooser, forms.ChoiceField)
        chooser.choices, chooser.initial = choices, initial

    def offer_games(self, field: str, initial: int) -> None:
        self.offer(field, [(number, f"Game {number}") for number in self.lineups.rules.game_numbers], initial)

    def save(self, why: str, sure: bool) -> None:
        raise NotImplementedError

    def apply(self, why: str = "") -> None:
        """A yes counts only for the very question that was asked."""
        try:
            self.save(why, False)
        except Unsure as question:
            if str(question) != self.cleaned_data["sure"]:
                raise
            self.save(why, True)

    def correct(self, why: str) -> list[str]:
        """Apply it to a final match, and warn of any score that is then owed."""
        self.apply(why)
        owed = Lineups(matches().get(pk=self.match.pk)).gaps().values()
        return [f"This leaves no score for {each}, so the match will be open again." for each in owed]

    def ask(self, question: Unsure) -> None:
        self.question = str(question)
        self.data = {name: self.data.get(name) for name in self.data} | {"sure": self.question}


def number_choice(label: str, **options: Any) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(label=label, coerce=int, empty_value=None, **options)


def date_field(label: str, help_text: str) -> forms.DateField:
    widget = forms.DateInput({"type": "date"}, "%Y-%m-%d")
    return forms.DateField(label=label, help_text=help_text, required=False, widget=widget)
