"""What can happen to one bowler's place in a match."""

from django import forms

from league.forms.desk.base import DeskForm, NamesForm, Subject, date_field, name_field, number_choice
from league.forms.known import known_attrs
from league.models import Entry
from league.queries.desk.absentees import absentees
from league.queries.desk.reached import frame_reached
from league.rules.facts import AWAY, Kind
from league.services.desk.lineups import Joins


class AwayForm(DeskForm):
    name, for_bowler, on_phones = "Absent", True, True

    kind = forms.TypedChoiceField(label="This place is", coerce=Kind, widget=forms.RadioSelect)
    first = number_choice("From")
    last = number_choice("To")
    absentee = number_choice(
        "Whose absentee score",
        required=False,
        help_text="The rules name the first. Whoever’s score is used, the bowler keeps the place.",
    )

    @classmethod
    def suits(cls, subject: Subject) -> bool:
        return subject.in_lineup

    @property
    def title(self) -> str:
        return f"Absent or here: {self.subject.line.name}"

    def prepare(self) -> None:
        line, first = self.subject.line, self.subject.next_game
        is_away = line.game(first).kind in AWAY and not line.is_vacancy
        choices = [("absent", "Absent"), ("vacant", "Vacant"), ("bowled", "Here after all")]
        self.offer("kind", choices, "bowled" if is_away else "absent")
        self.offer_games("first", first)
        self.offer_games("last", self.lineups.rules.games_per_night)
        opened = self.spot._replace(game=first)
        self.members = {entry.pk: entry for entry in absentees(self.lineups, self.side, opened)}
        if set(self.members) - {line.series.entry_id}:
            choices_of_absentee = [(pk, entry.name) for pk, entry in self.members.items()]
            self.offer("absentee", choices_of_absentee, line.series.absentee_id)
        else:
            del self.fields["absentee"]

    @property
    def games(self) -> tuple[int, int]:
        """The first and the last, whichever way round they were chosen."""
        first, last = sorted((self.cleaned_data["first"], self.cleaned_data["last"]))
        return first, last

    @property
    def chosen_absentee(self) -> Entry | None:
        return self.members.get(self.cleaned_data.get("absentee", 0))


class SubstituteForm(NamesForm):
    name, for_bowler, on_phones = "Substitute", True, True
    field_for_name = "bowler"

    bowler = name_field("Who bowls", help_text="Pick someone from the league, or type a new name.")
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

    def prepare(self) -> None:
        line = self.subject.line
        game = line.game(self.spot.game)
        self.offer_games("first", self.subject.next_game if game.settled else self.spot.game)
        if game.balls and not game.settled:
            self.intro = f"Game {self.spot.game} has begun. If the substitute finishes it, it is in nobody’s average."
        if self.data.get("who"):  # someone known from another league was chosen
            self.fields["who"] = forms.IntegerField(widget=forms.HiddenInput)
        has_room = line.is_vacancy and bool(self.lineups.free_positions(self.side))
        if has_room:
            joining = [("regular", "A member of the team, from this week on"), ("substitute", "Only a substitute")]
            self.offer("joins", joining, "regular")
        if self.subject.on_phone:
            if not has_room:
                del self.fields["joins"]
            self.fields["average"].help_text = "Only for a new name, if known. The secretary will check both."
            return
        assert self.lineups.league
        self.fields["bowler"].widget.attrs |= known_attrs(self.lineups.league, "who", "average")
        if has_room:
            return
        choices = [("substitute", "A substitute, for this night")]
        if not line.is_vacancy:
            choices.append(("regular", "A regular, from this week on"))
        if line.has_scores:
            choices.append(("correction", f"A correction: the scores under {line.name} are really theirs"))
        self.offer("joins", choices, "substitute")


class LateForm(DeskForm):
    name, for_bowler, on_phones = "Came late", True, True
    intro = "Each frame missed scores a tenth of the absentee score. Frame 1 takes this back."
    meant_for = "It is for a bowler who has a game not yet begun. If a score is wrong, clear it first."

    game = number_choice(
        "Game", error_messages={"invalid_choice": "Game %(value)s has just been begun, or given to someone else."}
    )
    frame = number_choice("Came in at", choices=[(number, f"Frame {number}") for number in range(1, 11)])

    @classmethod
    def suits(cls, subject: Subject) -> bool:
        if not subject.in_lineup or subject.line.is_vacancy or subject.lineups.match.final:
            return False
        return bool(subject.games_not_begun)

    def prepare(self) -> None:
        reached = self.spot.game
        if self.subject.line.game(reached).settled:
            reached = self.subject.next_game
        games = self.subject.games_not_begun
        choices = [(str(game), f"Game {game}") for game in games]
        to_come = [game for game in games if game >= reached]
        if to_come:
            self.offer("game", choices, to_come[0])
            self.fields["frame"].initial = frame_reached(self.lineups, self.side, to_come[0], self.spot.place)
        else:  # going back into an earlier game is never a default
            self.offer("game", [("", "Choose"), *choices])
        if self.spot.game not in games:
            self.intro += f" Game {self.spot.game} is not offered, since it has a score."


class LeftForm(DeskForm):
    name, for_bowler, on_phones = "Left early", True, True
    intro = "The game stops where it is, and the bowler is absent from the rest."
    meant_for = "It is for a bowler who is partway through a game."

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
        return subject.in_league and bool(game.balls) and not game.settled


class DateForm(DeskForm):
    name, for_bowler = "Date bowled", True
    intro = "Averages go by the date bowled, not by the week."

    date = date_field("Bowled on", "Empty for the match’s own date.")
    team = forms.BooleanField(label="The whole team", required=False)

    def prepare(self) -> None:
        self.initial = {"date": self.subject.line.series.date}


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
