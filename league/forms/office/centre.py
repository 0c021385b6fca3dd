"""The centre's name, time zone, lanes, currency sign, logo, colour and dates."""

import zoneinfo
from collections.abc import Sequence
from typing import Any

from django import forms
from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import HttpRequest

from league.exchange.pictures import read_logo
from league.exchange.reading.fields import tidy
from league.forms.office.base import OfficeForm, Section
from league.queries.centre import CentreSettings
from league.rules.colours import DEFAULT_ACCENT
from league.rules.date_style import AMERICAN, BRITISH
from league.rules.refusal import Refused
from league.rules.settings import MAX_LANE

_REGIONS = ("Africa", "America", "Antarctica", "Arctic", "Asia", "Atlantic", "Australia", "Europe", "Indian", "Pacific")


def _zones() -> list[tuple[str, str]]:
    """Each by its city first, so that typing a city's name finds it in the list."""
    labels = {"UTC": "UTC"}
    for zone in zoneinfo.available_timezones():
        *region, city = zone.replace("_", " ").split("/")
        if zone.startswith(_REGIONS):
            labels[zone] = f"{city} ({', '.join(region)})"
    return sorted(labels.items(), key=lambda choice: choice[1])


class BasicsForm(OfficeForm):
    """What a new center is asked along with its first account."""

    name = forms.CharField(max_length=60, required=False, help_text="Shown on every page, sheet and letter.")
    time_zone = forms.ChoiceField(required=False, help_text="Choose a large city that keeps the same time as you.")
    lanes = forms.IntegerField(label="Number of lanes", min_value=1, max_value=MAX_LANE, required=False)
    dates = forms.ChoiceField(
        label="Dates and times",
        choices=[(AMERICAN, "American: Tue, Sep 1, 2026, 7:00 PM"), (BRITISH, "British: Tue 1 Sep 2026, 19:00")],
        required=False,
        widget=forms.RadioSelect,
    )
    sections: Sequence[Section] = (Section("Your center", ("name", "time_zone", "lanes", "dates")),)

    def __init__(self, request: HttpRequest, initial: dict[str, Any]) -> None:
        super().__init__(request, initial)
        zone = self.fields["time_zone"]
        assert isinstance(zone, forms.ChoiceField)
        zone.choices = [("", f"The server’s own ({settings.TIME_ZONE})"), *_zones()]
        if settings.CENTRE_NAME:
            self._fix("name", settings.CENTRE_NAME, "SCORESHEET_CENTRE")
        if settings.CENTRE_TIME_ZONE:
            zone.choices = [(settings.CENTRE_TIME_ZONE, settings.CENTRE_TIME_ZONE)]
            self._fix("time_zone", settings.CENTRE_TIME_ZONE, "SCORESHEET_TIME_ZONE")

    def _fix(self, name: str, value: str, variable: str) -> None:
        """Show what the environment has set, which wins."""
        self.initial[name] = value
        self.fields[name].disabled = True
        self.fields[name].validators = []
        self.fields[name].help_text = f"The server is started with {variable}, which wins. Unset that to choose here."

    def clean_name(self) -> str:
        return tidy(self.cleaned_data["name"])

    @property
    def chosen(self) -> dict[str, object]:
        """The fields to store."""
        return {name: self.cleaned_data[name] for name in BasicsForm.base_fields if not self.fields[name].disabled}


class CentreForm(BasicsForm):
    currency = forms.CharField(label="Currency sign", max_length=4, required=False, help_text="Such as $, £ or €.")
    accent = forms.RegexField(
        r"^#[0-9a-fA-F]{6}\Z",
        label="Accent color",
        required=False,
        widget=forms.ColorInput,
        error_messages={"invalid": "Write a color as #c8102e."},
        help_text="It is made lighter on buttons and darker in the top bar, so that text stays readable.",
    )
    no_accent = forms.BooleanField(label="Go back to Scoresheet’s colors", required=False)
    logo = forms.FileField(
        required=False,
        widget=forms.FileInput({"accept": "image/png,image/jpeg,image/webp,image/gif"}),
        help_text="A PNG, JPEG, WebP or GIF, shown on white. It is also a phone’s icon, so a square one is best.",
    )
    no_logo = forms.BooleanField(label="Remove the logo", required=False)
    sections = ()

    def __init__(self, request: HttpRequest, stored: CentreSettings) -> None:
        super().__init__(request, stored._asdict() | {"accent": stored.accent or DEFAULT_ACCENT, "logo": None})
        self.files = request.FILES
        if not stored.accent:
            del self.fields["no_accent"]
        if not stored.logo:
            del self.fields["no_logo"]

    def clean_currency(self) -> str:
        return tidy(self.cleaned_data["currency"]) or CentreSettings().currency

    def clean_logo(self) -> bytes | None:
        upload = self.cleaned_data["logo"]
        try:
            return read_logo(upload.read()) if upload else None
        except Refused as refusal:
            raise ValidationError(str(refusal)) from None

    @property
    def chosen(self) -> dict[str, object]:
        """The fields to store."""
        accent = self.cleaned_data["accent"].lower()
        is_default = self.cleaned_data.get("no_accent") or accent == DEFAULT_ACCENT
        return super().chosen | {"currency": self.cleaned_data["currency"], "accent": "" if is_default else accent}

    @property
    def new_logo(self) -> bytes | None:
        """As `set_centre` takes it."""
        upload: bytes | None = self.cleaned_data["logo"]
        return upload or (b"" if self.cleaned_data.get("no_logo") else None)
