"""Starting a league, or its next season."""

import calendar
import datetime
import re
from string import ascii_uppercase

from django import forms
from django.core.exceptions import ValidationError

from league.exchange.reading.dates import possible_dates
from league.forms.office.base import DayField, LaneField, LinesField, OfficeForm, Section, weeks_field
from league.forms.office.rules import ValueField
from league.forms.office.teams import LONGEST_DIVISION
from league.queries import centre
from league.rules.house.lanes import past_the_house
from league.rules.presets import PRESETS
from league.rules.schedule.divisions import dealt
from league.rules.schedule.planning import segment_starts, weekly_dates
from league.rules.settings import MAX_TEAMS, MAX_WEEKS, SETTINGS, Rules
from league.rules.values import Several, Whole
from league.rules.words import short_date
from league.services.office.leagues import Plan
from league.services.office.rule_changes import MAXIMUM_OF_NOTHING, percent_doubt

YOUTH_HELP = "The public sees only its bowlers’ first names and initials, such as Sam S."
WHEN = Section(
    "When and where",
    (
        "weekday",
        "weeks_apart",
        "start_time",
        "first_date",
        "weeks",
        "first_lane",
        "segments",
        "position_weeks",
        "skipped",
        "lanes_anyway",
    ),
    "grid",
)
DIVIDED = {1: "Not split", 2: "Two halves", 3: "Three thirds", 4: "Four quarters"}
_HANDICAP = ("handicap_percent", "handicap_base", "handicap_maximum")
# A comma parts two dates, unless it follows the day of the week or comes before the year.
_BETWEEN_DATES = re.compile(r";|(?<!day)(?<!mon|tue|wed|thu|fri|sat|sun),(?! *\d{4} *(?:$|[,;]))", re.IGNORECASE)


def _league_night(text: str, first: datetime.date, weeks: int, weeks_apart: int) -> datetime.date:
    """The season settles a missing year, and its day of the week whether 2/4 is in February or April."""
    season = weekly_dates(first, weeks * weeks_apart)
    readings = possible_dates(text[:60], season)
    if not readings:
        raise ValidationError(f"“{text}” is not a date. Write it as 22 Dec 2026.")
    later = [date for date in readings if date > first]
    if not later:
        raise ValidationError(f"{short_date(readings[-1])} does not come after the first night.")
    nights = [date for date in later if date.weekday() == first.weekday()]
    if not nights:
        raise ValidationError(f"{short_date(later[0])} is not a {first:%A}.")
    if len(nights) > 1:
        raise ValidationError(f"“{text}” could be {' or '.join(map(short_date, nights))}. Name the month.")
    if (nights[0] - first).days % (7 * weeks_apart):
        raise ValidationError(
            f"{short_date(nights[0])} is a week off already, since the league bowls every other week."
        )
    return nights[0]


class SeasonForm(OfficeForm):
    name = forms.CharField(max_length=100, help_text="With its season, such as Tuesday Mixed 2026-27.")
    hidden = forms.BooleanField(label="Hide it from the public for now", required=False)
    youth = forms.BooleanField(label="It is a youth league", required=False, help_text=YOUTH_HELP)
    weekday = forms.TypedChoiceField(label="Day", coerce=int, choices=[("", "Choose"), *enumerate(calendar.day_name)])
    weeks_apart = forms.TypedChoiceField(
        label="How often",
        coerce=int,
        initial=1,
        choices={1: "Every week", 2: "Every other week"},
        required=False,
        empty_value=1,  # type: ignore[arg-type]  # Django takes any value; its stubs allow only text
    )
    start_time = forms.TimeField(initial=datetime.time(19), widget=forms.TimeInput({"type": "time"}, "%H:%M"))
    first_date = DayField(label="First night")
    weeks = weeks_field("Nights of bowling", initial=32, help_text="Not counting skipped dates.")
    first_lane = LaneField(initial=1, help_text="With 9, eight teams take lanes 9 to 16.")
    segments = forms.TypedChoiceField(
        label="The season is",
        coerce=int,
        initial=1,
        required=False,
        empty_value=1,  # type: ignore[arg-type]  # Django takes any value; its stubs allow only text
        choices=DIVIDED,
        help_text="With halves, points start again midway.",
    )
    position_weeks = forms.CharField(
        label="Position rounds",
        required=False,
        max_length=240,
        help_text="Weeks paired from the standings, such as 16, 32.",
    )
    skipped = LinesField(
        3, label="Dates to skip", required=False, help_text="One to a line, such as 22 Dec or 2026-12-22."
    )

    def clean_skipped(self) -> list[datetime.date]:
        first = self.cleaned_data.get("first_date")
        if first is None or first.weekday() != self.cleaned_data.get("weekday"):
            return []  # that is the mistake, and these are read by it
        typed = _BETWEEN_DATES.split(";".join(self.cleaned_data["skipped"]))
        weeks, apart = self.cleaned_data.get("weeks", MAX_WEEKS), self.cleaned_data.get("weeks_apart", 1)
        dates = [_league_night(text.strip(), first, weeks + len(typed), apart) for text in typed if text.strip()]
        last = weekly_dates(first, weeks, dates, apart)[-1]
        if dates and max(dates) > last:
            raise ValidationError(f"{short_date(max(dates))} is after the last night, {short_date(last)}.")
        return dates

    def clean_position_weeks(self) -> tuple[int, ...]:
        try:
            return Several(Whole(2, MAX_WEEKS)).read(self.cleaned_data["position_weeks"].replace(",", " "))
        except ValueError:
            raise ValidationError("Give week numbers from 2 up, such as 16, 32.") from None

    def clean(self) -> None:
        data = self.cleaned_data
        weekday, first, weeks = data.get("weekday"), data.get("first_date"), data.get("weeks")
        if first and weekday not in (None, first.weekday()):
            self.add_error("first_date", f"{short_date(first)} is not a {calendar.day_name[weekday]}.")
        if weeks and max(data.get("position_weeks", ()), default=0) > weeks:
            self.add_error("position_weeks", f"The season ends in week {weeks}.")
        if weeks and data.get("segments", 1) > weeks:
            self.add_error("segments", "That is more parts than the season has nights.")

    def query_lanes(self, teams: int) -> None:
        """Ask, if so many teams would run past the center's last lane. It may be bowling in another house."""
        if "first_lane" not in self.cleaned_data:
            return
        lanes_needed, house_lanes = teams + teams % 2, centre.current().lanes or 0
        doubt = past_the_house(self.cleaned_data["first_lane"] + lanes_needed - 1, house_lanes or None)
        if not doubt:
            return
        self.fields["lanes_anyway"] = forms.BooleanField(label="Use those lanes all the same", required=False)
        if not self["lanes_anyway"].data:
            highest_start = house_lanes - house_lanes % 2 - lanes_needed + 1
            advice = f" Start on lane {highest_start} or lower." if highest_start > 0 else ""
            self.add_error("first_lane", doubt + advice)

    @property
    def plan(self) -> Plan:
        return Plan(**{name: value for name, value in self.cleaned_data.items() if name in Plan._fields})


class NewLeagueForm(SeasonForm):
    teams = forms.IntegerField(
        label="Number of teams", min_value=2, max_value=MAX_TEAMS, initial=8, help_text="An odd number gets a bye."
    )
    team_size = forms.IntegerField(label="Bowlers on a team", min_value=1, max_value=10, initial=4)
    games_per_night = forms.IntegerField(label="Games a night", min_value=1, max_value=12, initial=3)
    team_names = LinesField(
        4,
        label="Team names",
        required=False,
        help_text="One to a line, from team 1. Any left out are Team 7, Team 8 and so on.",
    )
    preset = forms.ChoiceField(
        label="Kind of league",
        initial="four-point",
        widget=forms.RadioSelect,
        choices={key: f"{preset.name}. {preset.about}" for key, preset in PRESETS.items()},
    )
    divisions = forms.CharField(
        required=False, max_length=800, help_text="Such as East, West. Teams fill them in order."
    )
    handicap_percent = ValueField(SETTINGS["handicap_percent"].value, label="Percent", required=False)
    handicap_base = ValueField(SETTINGS["handicap_base"].value, label="Of a base of", required=False)
    handicap_maximum = ValueField(
        SETTINGS["handicap_maximum"].value, label="Highest handicap", required=False, help_text="Empty for no limit."
    )
    sections = (
        Section("The league", ("name", "youth", "hidden")),
        WHEN,
        Section("Teams", ("teams", "team_size", "games_per_night", "divisions", "team_names"), "grid"),
        Section("Rules", ("preset",), about="A start: every rule can be changed afterward."),
        Section("Handicap", _HANDICAP, "grid", "Fill this in only to change the handicap that you chose above."),
    )

    def clean_divisions(self) -> list[str]:
        """Each team's division."""
        names, teams = division_names(self.cleaned_data["divisions"]), self.cleaned_data.get("teams", MAX_TEAMS)
        if 2 * len(names) > teams:
            raise ValidationError(f"{len(names)} divisions need at least {2 * len(names)} teams.")
        return dealt(teams, names)

    def clean_handicap_maximum(self) -> str:
        typed: str = self.cleaned_data["handicap_maximum"]
        if typed and int(typed) == 0:
            raise ValidationError(MAXIMUM_OF_NOTHING)
        return typed

    def clean_handicap_percent(self) -> str:
        typed: str = self.cleaned_data["handicap_percent"]
        if doubt := typed and percent_doubt(SETTINGS["handicap_percent"].read(typed)):
            raise ValidationError(doubt)
        return typed

    def clean(self) -> None:
        super().clean()
        data = self.cleaned_data
        self.query_lanes(data.get("teams", 0))
        if "preset" in data and PRESETS[data["preset"]].settings.get("handicap.method") == "none":
            for name in filter(data.get, _HANDICAP):
                self.add_error(name, "A scratch league has no handicap. Leave this empty, or choose another kind.")

    def clean_team_names(self) -> list[str]:
        names, teams = self.cleaned_data["team_names"], self.cleaned_data.get("teams", MAX_TEAMS)
        if len(names) > teams:
            raise ValidationError(f"That is {len(names)} names for {teams} teams.")
        names = [*names, *(f"Team {number}" for number in range(len(names) + 1, teams + 1))]
        folded = [name.casefold() for name in names]
        if twice := next((name for name in names if folded.count(name.casefold()) > 1), None):
            raise ValidationError(f"Two teams are called {twice}.")
        return names

    @property
    def plan(self) -> Plan:
        return super().plan._replace(playoff_nights=PRESETS[self.cleaned_data["preset"]].playoff_nights)

    @property
    def rules(self) -> Rules:
        data = self.cleaned_data
        typed = {SETTINGS[name].key: data[name] for name in ("team_size", "games_per_night", *_HANDICAP) if data[name]}
        starts = segment_starts(data["weeks"], data["segments"])
        return Rules.read(PRESETS[data["preset"]].settings | typed | {"standings.segment_starts": starts})


def division_names(typed: str) -> list[str]:
    """From “East, West”, or from a number of divisions, which are then lettered."""
    if re.fullmatch(r"[0-9]{1,2}", typed) and int(typed) <= len(ascii_uppercase):
        return [f"Division {letter}" for letter in ascii_uppercase[: int(typed)]] if int(typed) > 1 else []
    names = [" ".join(name.split()) for name in re.split(r"[,;/]", typed) if name.strip()]
    if len(names) == 1:
        raise ValidationError("Name two or more, with commas between them, or leave this empty.")
    if len({name.casefold() for name in names}) < len(names):
        raise ValidationError("Two divisions have the same name.")
    if any(len(name) > LONGEST_DIVISION for name in names):
        raise ValidationError(f"A division's name can have up to {LONGEST_DIVISION} letters.")
    return names


class TickOffForm(OfficeForm):
    """A button on the overview: late scores have been seen, or a new bowler's name has been checked."""

    seen = forms.IntegerField(min_value=1, max_value=10**12, required=False)
    checked = forms.IntegerField(min_value=1, max_value=10**12, required=False)
