"""A league's certification and cards, the center's awards, and marking those earned."""

from decimal import Decimal

from django import forms
from django.forms.models import fields_for_model, model_to_dict
from django.http import HttpRequest

from league.forms.office.base import DayField, OfficeForm, Section, average_field
from league.models import Award, Card, League
from league.queries.clock import today
from league.rules.house.awards import AwardKind, Awards, Earned
from league.services.house.awards import Progress

NO_CARD = "none"


class CertificationForm(OfficeForm):
    number = forms.CharField(
        label="Certification number", max_length=40, required=False, help_text="Leave it empty until it is issued."
    )
    secretary = forms.CharField(label="Secretary’s name", max_length=100, help_text="Printed on the final averages.")
    card_fee = forms.DecimalField(
        label="Price of a card",
        min_value=0,
        max_value=9999,
        decimal_places=2,
        required=False,
        help_text="National, state and local dues together.",
    )
    sections = (Section("", ("number", "secretary", "card_fee"), "twos"),)

    def __init__(self, request: HttpRequest, league: League) -> None:
        if league.is_certified:
            initial = model_to_dict(league.certification)
        else:
            names = [secretary.get_full_name() for secretary in league.secretaries.all()]
            initial = {"secretary": next(filter(None, names), "")}
        super().__init__(request, initial)

    def clean_card_fee(self) -> Decimal:
        return self.cleaned_data["card_fee"] or Decimal(0)


class CardsForm(OfficeForm):
    """The bowlers who are selected, and the button that was pressed."""

    status = forms.TypedChoiceField(
        choices=[*Card.Status.choices, (NO_CARD, "No card")],
        coerce=lambda status: None if status == NO_CARD else Card.Status(status),
    )
    date = DayField(label="On")
    charge = forms.BooleanField(required=False)

    def __init__(self, request: HttpRequest, league: League) -> None:
        super().__init__(request, {"date": today(), "charge": league.has_books})
        problems = {"required": "Select the bowlers first.", "invalid_choice": "One of those bowlers has been removed."}
        self.fields["bowlers"] = forms.ModelMultipleChoiceField(league.entries.all(), error_messages=problems)


class AwardForm(OfficeForm):
    name = forms.CharField(max_length=60, help_text="Such as 200 Game, or 75 Over.")
    threshold = forms.IntegerField(
        label="At least", min_value=1, max_value=900, help_text="The score, or the pins over average."
    )
    highest_average = average_field("Up to an average of", required=False, help_text="Empty for any average.")
    minimum_games = forms.IntegerField(
        label="Games bowled first", min_value=0, max_value=200, required=False, help_text="In that league, such as 12."
    )
    division = forms.CharField(max_length=40, required=False, help_text="Such as seniors. Empty for everyone.")
    once_a_season = forms.BooleanField(label="A bowler earns it only once a season, in each league", required=False)
    first_day = DayField(label="Given from", required=False, help_text="Empty for every score ever bowled.")
    last_day = DayField(label="Given until", required=False, help_text="Empty while it is still given.")
    sections = (
        Section("", ("name", "kind", "threshold"), "twos"),
        Section("Who can earn it", ("highest_average", "minimum_games", "division", "once_a_season"), "grid"),
        Section("When", ("first_day", "last_day"), "twos"),
    )

    def __init__(self, request: HttpRequest, award: Award) -> None:
        super().__init__(request, model_to_dict(award))
        self.fields |= fields_for_model(Award, ["kind"])

    def clean_name(self) -> str:
        return " ".join(self.cleaned_data["name"].split())

    def clean_minimum_games(self) -> int:
        return self.cleaned_data["minimum_games"] or 0

    def clean(self) -> None:
        data = self.cleaned_data
        if "kind" in data and not AwardKind(data["kind"]).is_for_series and data.get("threshold", 0) > 300:
            self.add_error("threshold", "No game scores more than 300. For a series, choose that above.")
        if data.get("first_day") and data.get("last_day") and data["last_day"] < data["first_day"]:
            self.add_error("last_day", "That is before its first day.")


class MarkAwardsForm(OfficeForm):
    """The awards that are selected, and the button that was pressed."""

    progress = forms.TypedChoiceField(choices=[(each.value, each.value) for each in Progress], coerce=Progress)

    def __init__(self, request: HttpRequest, awards: Awards) -> None:
        super().__init__(request)
        self._earned = {earned.key: earned for earned in awards.earned}
        problems = {
            "required": "Select the awards first.",
            "invalid_choice": "A correction has just changed that award.",
        }
        choices = [(key, key) for key in self._earned]
        self.fields["awards"] = forms.MultipleChoiceField(choices=choices, error_messages=problems)

    def clean_awards(self) -> list[Earned]:
        return [self._earned[key] for key in dict.fromkeys(self.cleaned_data["awards"])]


class LostAwardForm(OfficeForm):
    lost = forms.IntegerField(min_value=1, max_value=10**12)
