"""What can happen to one team's lineup."""

from django import forms

from league.forms.desk.base import DeskForm, NamesForm, name_field, number_choice
from league.queries.desk.order import game_to_pair_up, next_game, order_in
from league.rules.entry.cursor import Spot


class OrderForm(DeskForm):
    name, on_phones = "Order", True
    intro = "Choosing a bowler changes places with them. Earlier games stay as they were."

    @property
    def title(self) -> str:
        return f"Bowling order: {self.lineups.team_name(self.side)}"

    def prepare(self) -> None:
        game = next_game(self.lineups, self.side)
        places, spots = order_in(self.lineups, self.side, game), self.lineups.spots(self.side)
        choices = [(place, spots[Spot(game, place)].name) for place in places]
        for turn, place in enumerate(places, 1):
            field = number_choice(f"Position {turn}", choices=choices, initial=place)
            field.widget.attrs["data-swaps"] = place
            self.fields[f"place{turn}"] = field
        self.fields["first"] = number_choice("From", required=False)
        self.offer_games("first", game)
        if not self.subject.on_phone:
            self.fields["keep"] = forms.BooleanField(label="Keep this order for next week", required=False)

    @property
    def order(self) -> list[int]:
        """The places, in the order in which they are to bowl."""
        return [self.cleaned_data[f"place{turn}"] for turn in self.lineups.rules.positions]

    @property
    def first_game(self) -> int:
        return self.cleaned_data["first"] or next_game(self.lineups, self.side)


class PacerForm(NamesForm):
    name, on_phones = "Pacer", True
    field_for_name = "pacer"
    intro = "A pacer bowls along with the team, and counts for nothing."

    pacer = name_field("Name", required=False, help_text="Leave it empty to stop the pacer.")
    first = number_choice("From")

    @property
    def title(self) -> str:
        return f"Pacer: {self.lineups.team_name(self.side)}"

    def prepare(self) -> None:
        self.offer_games("first", self.subject.current_game)


class PairUpForm(DeskForm):
    name = submit = "Line up those present"
    on_phones = True
    intro = (
        "Both teams have absentees, so the bowlers opposite them would each bowl for a target. "
        "This reorders the even lane’s team, so that those present bowl against each other."
    )

    first = number_choice("From")

    def prepare(self) -> None:
        self.offer_games("first", game_to_pair_up(self.lineups) or 1)
