"""What can happen to one bowler's place in a match."""

from django import forms

from league.forms.desk.base import DeskForm, Subject, date_field, number_choice
from league.queries.absentees import absentees
from league.rules.facts import AWAY, Kind
from league.services import lineups, scores
from league.services.lineups import Joins


class AwayForm(DeskForm):
    name, for_bowler, on_phones = "Absent", True, True

    kind = forms.TypedChoiceField(label="This place is", coerce=Kind, widget=forms.RadioSelect)
    first = number_choice("From")
    last = number_choice("To")
    absentee = number_choice("Whose absentee score", required=False, help_text="The rules name the first.")

    @classmethod
    def suits(cls, subject: Subject) -> bool:
        return subject.in_lineup

    @property
    def title(self) -> str:
        return f"Absent or here: {self.subject.line.name}"

    def prepare(self) -> None:
        line = self.subject.line
        away = line.game(self.spot.game).kind in AWAY and not line.is_vacancy
        choices = [("absent", "Absent"), ("vacant", "Vacant"), ("bowled", "Here after all")]
        self.offer("kind", choices, "bowled" if away else "absent")
        self.offer_games("first", self.subject.next_game)
        self.offer_games("last", self.lineups.rules.games_per_night)
        self.members = {entry.pk: entry for entry in absentees(self.lineups, self.side, self.spot)}
        if set(self.members) - {line.series.entry_id}:
            self.offer("absentee", [(pk, entry.name) for pk, entry in self.members.items()])
        else:
            del self.fields["absentee"]

    def save(self, why: str, sure: bool) -> None:
        typed = self.cleaned_data
        first, last = sorted((typed["first"], typed["last"]))
        absentee = self.members.get(typed.get("absentee", 0))
        spot = self.spot._replace(game=first)
        lineups.mark_away(self.actor, self.match, self.side, spot, typed["kind"], last, absentee, why)


class SubstituteForm(DeskForm):
    name, for_bowler = "Substitute", True
    intro = "A game already begun is finished by the substitute, and counts in nobody’s average."

    bowler = forms.CharField(label="Who bowls", max_length=100, widget=forms.TextInput({"list": "names"}))
    first = number_choice("From")
    joins = forms.TypedChoiceField(label="As", coerce=Joins, widget=forms.RadioSelect)
    average = forms.IntegerField(
        label="Entering average", min_value=0, max_value=300, required=False, help_text="Only for a new name, if known."
    )

    @classmethod
    def suits(cls, subject: Subject) -> bool:
        return subject.in_lineup

    @property
    def title(self) -> str:
        line = self.subject.line
        return "Fill the vacant place" if line.is_vacancy else f"In place of {line.name}"

    @property
    def names(self) -> list[str]:
        return list(self.lineups.league.entries.values_list("name", flat=True)) if self.lineups.league else []

    def prepare(self) -> None:
        line = self.subject.line
        choices = [("substitute", "A substitute, for this night"), ("regular", "A regular, from this week on")]
        if line.has_scores:
            choices.append(("correction", f"A correction: the scores under {line.name} are really theirs"))
        self.offer("joins", choices, "substitute")
        self.offer_games("first", self.subject.next_game if line.game(self.spot.game).settled else self.spot.game)

    def save(self, why: str, sure: bool) -> None:
        typed = self.cleaned_data
        spot = self.spot._replace(game=typed["first"])
        lineups.put_in(
            self.actor, self.match, self.side, spot, typed["bowler"], typed["joins"],
            average=typed["average"], sure=sure, why=why,
        )  # fmt: skip


class LateForm(DeskForm):
    name, for_bowler, on_phones = "Came late", True, True
    intro = "Each frame missed scores a tenth of the absentee score. Frame 1 takes this back."

    game = number_choice("Game")
    frame = number_choice("Came in at", choices=[(number, f"Frame {number}") for number in range(1, 11)], initial=2)

    @classmethod
    def suits(cls, subject: Subject) -> bool:
        return subject.in_lineup and not subject.line.is_vacancy and not subject.lineups.match.final

    def prepare(self) -> None:
        self.offer_games("game", self.spot.game)

    def save(self, why: str, sure: bool) -> None:
        spot = self.spot._replace(game=self.cleaned_data["game"])
        scores.came_late(self.actor, self.match, self.side, spot, self.cleaned_data["frame"], why)


class LeftForm(DeskForm):
    name, for_bowler, on_phones = "Left early", True, True
    intro = "The game stops where it is, and the bowler is absent from the rest."

    kind = forms.TypedChoiceField(
        label="Why",
        coerce=Kind,
        choices=[("hurt", "Left hurt or called away: frames missed are credited"), ("out", "Walked out: they score 0")],
        initial="hurt",
        widget=forms.RadioSelect,
    )

    @classmethod
    def suits(cls, subject: Subject) -> bool:
        game = subject.line.game(subject.spot.game)
        return bool(game.balls) and not game.settled

    def save(self, why: str, sure: bool) -> None:
        scores.left_early(self.actor, self.match, self.side, self.spot, self.cleaned_data["kind"], why)


class DateForm(DeskForm):
    name, for_bowler = "Date bowled", True
    intro = "Averages go by the date bowled, not by the week."

    date = date_field("Bowled on", "Empty for the match’s own date.")
    team = forms.BooleanField(label="The whole team", required=False)

    def prepare(self) -> None:
        self.initial = {"date": self.subject.line.series.date}

    def save(self, why: str, sure: bool) -> None:
        typed = self.cleaned_data
        lineups.set_date_bowled(self.actor, self.match, self.side, self.spot, typed["date"], typed["team"], why)


class OverrideForm(DeskForm):
    name, for_bowler = "Average", True
    intro = "The secretary’s own figures, for this series alone. Leave them empty to go by the rules."

    average = forms.IntegerField(min_value=0, max_value=300, required=False)
    handicap = forms.IntegerField(min_value=-300, max_value=300, required=False)

    @classmethod
    def suits(cls, subject: Subject) -> bool:
        return subject.in_lineup and subject.actor.runs(subject.lineups.league)

    def prepare(self) -> None:
        series = self.subject.line.series
        self.initial = {"average": series.average_override, "handicap": series.handicap_override}

    def save(self, why: str, sure: bool) -> None:
        typed = self.cleaned_data
        lineups.override(self.actor, self.match, self.side, self.spot, typed["average"], typed["handicap"], why)
