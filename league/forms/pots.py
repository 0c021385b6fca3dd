"""The forms of brackets and pots."""

import uuid
from typing import Any

from django import forms
from django.http import HttpRequest

from league.forms.office.base import LeagueForm, OfficeForm, Section, WeekField
from league.forms.office.rules import setting_field
from league.forms.payments import AmountField
from league.models import Entry, League
from league.queries.pots.nights import weeks_in_use
from league.rules.pots.jackpots import JackpotNight
from league.rules.pots.nights import NightPots
from league.rules.pots.records import Takings
from league.rules.pots.terms import LONGEST_NAME, MOST_ENTRIES, TERMS, Pot, read_pot, write_pot
from league.rules.refusal import Refused
from league.services.pots.paying import jackpot_version


def _entries_field(**options: Any) -> forms.IntegerField:
    said = f"Type the number of entries, from 0 to {MOST_ENTRIES}."
    messages = dict.fromkeys(("invalid", "min_value", "max_value"), said)
    return forms.IntegerField(min_value=0, max_value=MOST_ENTRIES, error_messages=messages, **options)


def _handicap_field(**options: Any) -> forms.IntegerField:
    messages = dict.fromkeys(("invalid", "min_value", "max_value"), "Type a handicap in whole pins, up to 300.")
    return forms.IntegerField(min_value=-300, max_value=300, required=False, error_messages=messages, **options)


class EntriesCellForm(forms.Form):
    """One bowler's entries in one pot."""

    text = _entries_field(required=False)
    was = forms.IntegerField(required=False)
    sure = forms.BooleanField(required=False)


class HandicapCellForm(forms.Form):
    text = _handicap_field()
    was = forms.IntegerField(required=False)


class PayoutCellForm(forms.Form):
    text = AmountField(required=False)
    was = AmountField(required=False)
    sure = forms.BooleanField(required=False)


class PotForm(LeagueForm):
    """A pot's terms, starting from a ready-made pot or from one that the league has."""

    name = forms.CharField(max_length=LONGEST_NAME)
    week = WeekField("From which week?")

    def __init__(self, request: HttpRequest, league: League, start: Pot) -> None:
        super().__init__(request, league, write_pot(start))
        self.start = start
        self.used_weeks = {week for week in weeks_in_use(league, start.name) if start.covers(week)}
        for key, term in TERMS.items():
            if term.applies(start.kind) and (key != "handicap" or league.rules.has_handicaps):
                self.fields[key] = setting_field(term)
        if start in league.rules.pots:
            _offer_weeks_of(self, start, self.used_weeks)
            self.fields["week"].help_text = "Earlier nights keep the terms that they had."
        self.sections = [Section("", ["name", *TERMS], "twos"), Section("When", ["week"], "twos")]

    def clean(self) -> None:
        if self.errors:
            return
        block = {key: value for key, value in self.cleaned_data.items() if key != "week"}
        block |= {"kind": self.start.kind.value, "from": self.cleaned_data["week"], "to": self.start.last_week}
        try:
            self.pot = read_pot(block)
        except Refused as refusal:
            raise forms.ValidationError(list(refusal.problems)) from None

    @property
    def reaches_back(self) -> bool:
        """Whether it covers a night that has taken money."""
        return any(map(self.pot.covers, self.used_weeks))


class StopPotForm(LeagueForm):
    week = WeekField("From which week?")

    def __init__(self, request: HttpRequest, league: League, pot: Pot) -> None:
        super().__init__(request, league)
        _offer_weeks_of(self, pot, {week for week in weeks_in_use(league, pot.name) if pot.covers(week)})


def _offer_weeks_of(form: LeagueForm, pot: Pot, used_weeks: set[int]) -> None:
    """The pot's own weeks, starting on the first after any that has taken money."""
    weeks = [week for week in form.season.nights if pot.covers(week)]
    last_used = max(used_weeks.intersection(form.season.weeks), default=0)
    form.offer_weeks("week", weeks)
    form.initial["week"] = next((week for week in weeks if week > last_used), max(weeks, default=1))


def _reason_field() -> forms.CharField:
    return forms.CharField(label="Reason", max_length=500, help_text="It is kept in History.")


class CloseEntriesForm(forms.Form):
    why = forms.CharField(max_length=500, required=False)
    keep_those_away = forms.NullBooleanField(required=False)


class LateEntryForm(OfficeForm):
    """The secretary's late entry or withdrawal."""

    bowler = forms.ModelChoiceField(Entry.objects.none(), empty_label="Choose…")
    pot = forms.ChoiceField()
    entries = _entries_field(label="Entries in all", initial=1, help_text="With any that they have. 0 withdraws them.")
    handicap = _handicap_field(help_text="Leave empty for the league’s.")
    redraw = forms.BooleanField(
        label="Draw this pot’s brackets again",
        required=False,
        help_text="Otherwise a late entry can take only a seat that is empty.",
    )
    why = _reason_field()
    sections = (Section("", ("bowler", "pot", "entries", "handicap"), "twos"), Section("", ("redraw", "why")))

    def __init__(self, request: HttpRequest, league: League, night: NightPots) -> None:
        super().__init__(request)
        bowlers, pots = self.fields["bowler"], self.fields["pot"]
        assert isinstance(bowlers, forms.ModelChoiceField)
        assert isinstance(pots, forms.ChoiceField)
        bowlers.queryset = league.entries.filter(pk__in=night.scores.bowlers | night.entrants)
        pots.choices = [(result.pot.name, result.pot.name) for result in night.results]
        if not (night.records.closed and any(result.pot.is_brackets for result in night.results)):
            del self.fields["redraw"]
        if not any(result.pot.handicap for result in night.results):
            del self.fields["handicap"]


class DrawAgainForm(OfficeForm):
    why = _reason_field()
    token = forms.UUIDField(widget=forms.HiddenInput, initial=uuid.uuid4, label="")

    def __init__(self, request: HttpRequest, night: NightPots) -> None:
        super().__init__(request)
        names = [result.pot.name for result in night.results if result.pot.is_brackets and result.stakes]
        self.fields["pot"] = forms.ChoiceField(choices=[(name, name) for name in names])
        self.order_fields(["pot"])


class JackpotForm(forms.Form):
    """One night of one jackpot."""

    pot = forms.CharField(widget=forms.HiddenInput)
    was = forms.CharField(widget=forms.HiddenInput)
    taken = AmountField(label="Taken tonight", required=False)
    winner = forms.TypedChoiceField(coerce=int, empty_value=None, required=False)
    won = AmountField(label="Amount won", required=False)

    def __init__(self, night: NightPots, jackpot: JackpotNight, data: Any = None) -> None:
        taken, winner_id, won = jackpot.takings
        initial = {"taken": taken or "", "winner": winner_id, "won": won or ""}
        initial |= {"pot": jackpot.pot.name, "was": jackpot_version(jackpot.takings)}
        super().__init__(data, initial=initial, label_suffix="")
        self.jackpot = jackpot
        winners = self.fields["winner"]
        assert isinstance(winners, forms.ChoiceField)
        winners.choices = [("", "Nobody"), *((entry.id, entry.name) for entry in night.season.entries.values())]

    @property
    def takings(self) -> Takings:
        return Takings(self.cleaned_data["taken"], self.cleaned_data["winner"], self.cleaned_data["won"])
