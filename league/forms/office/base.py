"""What the secretary's forms share."""

import datetime
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from django import forms
from django.core.exceptions import ValidationError
from django.http import HttpRequest

from league.models import League, Team
from league.queries.access import Actor
from league.queries.seasons import season_of
from league.rules.facts import EXTRA_NIGHTS, NightKind
from league.rules.season.fixtures import Fixtures
from league.rules.season.results import Season
from league.rules.settings import MAX_LANE, MAX_WEEKS
from league.rules.words import short_date

YEARS = range(1970, 2200)


class Section(NamedTuple):
    heading: str
    fields: Sequence[str]
    layout: str = ""  # a class in office.css
    about: str = ""
    folded: bool = False  # for what few leagues need
    opens_when_filled: bool = True  # off where a folded section's fields always hold something
    names_fields: bool = False  # whether a folded section lists its fields under its heading


class OfficeForm(forms.Form):
    """Bound by a POST. `sections` lay it out; without them it is one list of fields."""

    sections: Sequence[Section] = ()

    def __init__(self, request: HttpRequest, initial: dict[str, Any] | None = None) -> None:
        super().__init__(request.POST if request.method == "POST" else None, initial=initial, label_suffix="")
        self.actor = Actor.of(request.user)

    def layout(self) -> Iterator[tuple[Section, list[forms.BoundField], bool]]:
        """Each section with its fields, and whether it is shown open."""
        for section in self.sections or [Section("", list(self.fields))]:
            fields = [self[name] for name in section.fields if name in self.fields]
            is_filled = section.opens_when_filled and any(field.initial for field in fields)
            yield section, fields, not section.folded or is_filled or any(field.errors for field in fields)


def week_asked_for(request: HttpRequest, season: Season) -> int:
    """The week in the page's address, or else the next to be bowled."""
    weeks = {str(week): week for week in season.weeks}
    return weeks.get(request.GET.get("week", ""), season.calendar.first_open_week)


class LeagueForm(OfficeForm):
    """A field called `week` offers the league's weeks, starting on the next to be bowled."""

    def __init__(self, request: HttpRequest, league: League, initial: dict[str, Any] | None = None) -> None:
        self.league, self.season = league, season_of(league)
        super().__init__(request, {"week": week_asked_for(request, self.season)} | (initial or {}))
        weeks = [week for week, night in self.season.nights.items() if night.kind not in EXTRA_NIGHTS]
        for name, field in self.fields.items():
            if isinstance(field, WeekField):
                self.offer_weeks(name, weeks)
            elif isinstance(field, TeamField | TeamsField):
                field.queryset = league.teams.all()

    def offer_playoff_nights_too(self, name: str) -> None:
        self.offer_weeks(name, [week for week, night in self.season.nights.items() if night.kind != NightKind.ROLL_OFF])

    def offer_weeks(self, name: str, weeks: Sequence[int]) -> None:
        field = self.fields[name]
        assert isinstance(field, WeekField)
        dated = []
        for week in weeks:
            day = Fixtures(self.season).day_of_night(week)
            when = short_date(day, weekday=False, year=False) if day else "no date yet"
            dated.append((week, f"Week {week}, {when}"))
        choices = dated or [(1, "Week 1")]
        field.choices = choices if field.required else [("", field.empty_label), *choices]


class WeekField(forms.TypedChoiceField):
    def __init__(self, label: str = "From", empty_label: str = "The end of the season", **options: Any) -> None:
        super().__init__(label=label, coerce=int, empty_value=None, **options)
        self.empty_label = empty_label


class TeamField(forms.ModelChoiceField):  # type: ignore[type-arg]  # generic only in the stubs
    def __init__(self, **options: Any) -> None:
        super().__init__(Team.objects.none(), **options)

    def label_from_instance(self, team: Team) -> str:
        return f"{team.number}. {team.name}"


class TeamsField(forms.ModelMultipleChoiceField):  # type: ignore[type-arg]
    def __init__(self, **options: Any) -> None:
        super().__init__(Team.objects.none(), widget=forms.CheckboxSelectMultiple, **options)


class DayField(forms.DateField):
    widget = forms.DateInput({"type": "date"}, "%Y-%m-%d")
    input_formats = ("%Y-%m-%d",)

    def validate(self, value: datetime.date | None) -> None:
        super().validate(value)
        if value and value.year not in YEARS:
            raise ValidationError(f"The year {value.year} cannot be right.")


class LaneField(forms.IntegerField):
    def __init__(self, label: str = "First lane", **options: Any) -> None:
        super().__init__(label=label, min_value=1, max_value=MAX_LANE - 1, **options)
        self.widget.attrs["step"] = 2

    def validate(self, value: int | None) -> None:
        super().validate(value)
        if value and value % 2 == 0:
            raise ValidationError(f"A pair starts on an odd lane: {value - 1} for lanes {value - 1} and {value}.")


class LinesField(forms.CharField):
    """Several things, one to a line."""

    def __init__(self, rows: int, **options: Any) -> None:
        super().__init__(max_length=12_000, widget=forms.Textarea({"rows": rows}), **options)

    def clean(self, value: Any) -> list[str]:
        return [" ".join(line.split()) for line in super().clean(value).splitlines() if line.strip()]


def average_field(label: str, **options: Any) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=0, max_value=300, **options)


def weeks_field(label: str, **options: Any) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=1, max_value=MAX_WEEKS, **options)
