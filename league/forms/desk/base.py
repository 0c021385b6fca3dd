"""What the forms that open over a sheet have in common."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import QueryDict

from league.models import Match
from league.queries.access import Actor
from league.queries.desk.lineups import FIRST_PACER, Line, Lineups
from league.queries.desk.reached import game_reached, has_begun_game
from league.rules.entry.cursor import Spot
from league.rules.facts import GameFact
from league.rules.refusal import NeedsConfirmation
from league.rules.settings import MAX_LANE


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
    def current_game(self) -> int:
        """The game that was opened, unless the team has gone on to a later one."""
        return max(self.spot.game, game_reached(self.lineups, self.side) or 1)

    @property
    def next_game(self) -> int:
        """From the current game on, this bowler's first that has no score."""
        opened, current = self.line, self.current_game
        if opened.game(self.spot.game) == GameFact():  # passed over, perhaps, while the team went on
            return self.spot.game
        for spot, line in self.lineups.spots(self.side).items():
            if line is opened and spot.game >= current and not line.game(spot.game).has_score:
                return spot.game
        return current

    @property
    def games_not_begun(self) -> list[int]:
        """The games in which this bowler holds the place, and has yet to throw a ball."""
        opened, games = self.line, []
        for spot, line in self.lineups.spots(self.side).items():
            if line is opened and not has_begun_game(line.game(spot.game), self.lineups.rules.scoring):
                games.append(spot.game)
        return games

    @property
    def on_phone(self) -> bool:
        return bool(self.actor.link_key)

    @property
    def in_league(self) -> bool:
        return self.lineups.league is not None

    @property
    def in_lineup(self) -> bool:
        return self.in_league and self.spot.place < FIRST_PACER


class DeskField(forms.BoundField):
    """A field whose row has the class by which static/desk/forms.css lays it out."""

    def css_classes(self, extra_classes: Any = None) -> str:
        if self.name in ("first", "last", "game", "frame"):
            return "short"
        return "turn" if "data-swaps" in self.field.widget.attrs else ""


class DeskForm(forms.Form):
    """It offers choices and parses the answers. league/views/desk/actions.py says which service each form calls."""

    bound_field_class = DeskField

    name: str  # on its tab or button
    submit = "Save"
    intro = ""
    meant_for = ""  # a sentence for someone who opens it where it does not suit
    layout = ""  # a template for its fields, if they are not simply one under another
    for_bowler = False  # else it is about a team or the match
    on_phones = False

    sure = forms.CharField(widget=forms.HiddenInput, required=False)  # the question that was answered yes
    token = forms.CharField(widget=forms.HiddenInput, required=False, initial=lambda: secrets.token_hex(8))
    opened_for = forms.CharField(widget=forms.HiddenInput, required=False)  # the bowler whom the title named

    def __init__(self, subject: Subject, data: QueryDict | None = None) -> None:
        super().__init__(data, label_suffix="")
        self.subject, self.actor, self.lineups = subject, subject.actor, subject.lineups
        self.side, self.spot = subject.side, subject.spot
        self.question: NeedsConfirmation | None = None
        if self.for_bowler:
            self.fields["opened_for"].initial = subject.line.name
        self.prepare()

    @classmethod
    def suits(cls, subject: Subject) -> bool:
        """Whether the form makes sense for that match and bowler."""
        return subject.in_league

    @classmethod
    def offered(cls, subject: Subject) -> bool:
        return (cls.on_phones or not subject.on_phone) and cls.suits(subject)

    @property
    def match(self) -> Match:
        return self.lineups.match

    @property
    def title(self) -> str:
        return f"{self.name}: {self.subject.line.name}" if self.for_bowler else self.name

    @property
    def known_names(self) -> list[str]:
        """What a name field suggests."""
        return []

    def prepare(self) -> None:
        """Fill in choices and initial values."""

    def offer(self, field: str, choices: Any, initial: object = None) -> None:
        chooser = self.fields[field]
        assert isinstance(chooser, forms.ChoiceField)
        chooser.choices, chooser.initial = choices, initial

    def offer_games(self, field: str, initial: int) -> None:
        self.offer(field, [(number, f"Game {number}") for number in self.lineups.rules.game_numbers], initial)

    def clean_sure(self) -> str:
        """A form that was sent by its ordinary button has answered no question."""
        return "" if "afresh" in self.data else self.cleaned_data["sure"]

    def clean_opened_for(self) -> str:
        """Someone else may have changed the lineup while the form was open."""
        opened_for: str = self.cleaned_data["opened_for"]
        now = self.subject.line.name
        if opened_for and opened_for != now:
            self.data = with_value(self.data, "opened_for", now)
            self.add_error(None, f"The lineup has just changed: {now} has this place, not {opened_for}.")
        return opened_for

    def ask(self, question: NeedsConfirmation) -> None:
        """Show the question, so that sending the form again answers it with yes."""
        self.question = question
        self.data = with_value(self.data, "sure", str(question))


class NamesForm(DeskForm):
    """A form with a field for a bowler's name."""

    field_for_name = ""

    def __init__(self, subject: Subject, data: QueryDict | None = None) -> None:
        """The button for a name that may have been meant sends it as `meant`, in place of what was typed."""
        if data and data.get("meant"):
            data = data.copy()
            data[self.field_for_name] = data.get("meant", "")
        super().__init__(subject, data)

    @property
    def known_names(self) -> list[str]:
        league = self.lineups.league
        return list(league.entries.values_list("name", flat=True)) if league else []


def with_value(data: Mapping[str, Any], name: str, value: str) -> dict[str, Any]:
    """A form's data, with one field changed."""
    return dict(data.items()) | {name: value}


def name_field(label: str, **options: Any) -> forms.CharField:
    widget = forms.TextInput({"list": "names", "autocomplete": "off", "autocapitalize": "words", "spellcheck": "false"})
    return forms.CharField(label=label, max_length=100, widget=widget, **options)


def number_choice(label: str, **options: Any) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(label=label, coerce=int, empty_value=None, **options)


def lane_field(label: str = "Lane", **options: Any) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=1, max_value=MAX_LANE, **options)


def date_field(label: str, help_text: str) -> forms.DateField:
    widget = forms.DateInput({"type": "date"}, "%Y-%m-%d")
    return forms.DateField(label=label, help_text=help_text, required=False, widget=widget)
