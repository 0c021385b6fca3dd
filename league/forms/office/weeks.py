"""Rules for some weeks: a fun night or a sweeper, and taking a change back."""

from django import forms
from django.http import HttpRequest

from league.forms.office.base import LeagueForm, OfficeForm, Section, WeekField
from league.forms.office.rules import ValueField, setting_field
from league.models import League
from league.rules.amendments import special_night
from league.rules.pots.presets import CHECK_THE_LAW, sweeper_name, sweeper_pot
from league.rules.pots.terms import TERMS, read_pot, write_pot
from league.rules.refusal import Refused
from league.rules.settings import SETTINGS
from league.rules.week_rules import LONGEST_NOTE, WeekRules
from league.rules.wording import RulesInWords


class FunNightForm(LeagueForm):
    week = WeekField("Week")
    note = forms.CharField(
        label="Its name", max_length=LONGEST_NOTE, required=False, help_text="For the public, such as No-tap night."
    )
    kind = forms.ChoiceField(
        label="Kind of night",
        initial="fun night",
        widget=forms.RadioSelect,
        choices={
            "fun night": "Fun night. It counts for nothing: no points, averages or highs.",
            "sweeper": "Sweeper. No points, but its games count in averages if it has the season's usual scoring.",
        },
    )
    scoring = setting_field(SETTINGS["scoring"])
    games_per_night = forms.IntegerField(label="Games that night", min_value=1, max_value=12)
    entry = ValueField(TERMS["entry"].value, label="Entry fee", required=False)
    shares = ValueField(
        TERMS["shares"].value,
        label="Prizes",
        required=False,
        help_text="Each place’s percentage of the fees: 50, 30, 20",
    )
    sections = (
        Section("", ("week", "note", "kind", "scoring", "games_per_night"), "twos"),
        Section(
            "Entry fee and prizes",
            ("entry", "shares"),
            "twos",
            f"This makes a high-series pot for the night, which the desk runs like any other. {CHECK_THE_LAW}",
            folded=True,
        ),
    )

    def __init__(self, request: HttpRequest, league: League) -> None:
        super().__init__(request, league)
        self.offer_weeks("week", self.season.weeks)
        week = self.initial["week"]
        rules = league.rules.for_week(week)
        self.initial.update(scoring=rules.scoring, games_per_night=rules.games_per_night)
        if block := special_night(league.rules, week):
            self.initial.update(note=block.note, kind="sweeper" if rules.counts_in_averages else "fun night")
        if league.youth:
            del self.fields["entry"], self.fields["shares"]
        elif pot := sweeper_pot(league.rules, week):
            written = write_pot(pot)
            self.fields["entry"].initial, self.fields["shares"].initial = written["entry"], written["shares"]

    def clean(self) -> None:
        """The night's `pot`, if it has an entry fee. Any terms that were set on the Pots tab stay."""
        self.pot = None
        data = self.cleaned_data
        if self.errors or not (data.get("entry") or data.get("shares")):
            return
        week, rules = data["week"], self.league.rules
        block = {"name": sweeper_name(week), "kind": "high-series", "handicap": rules.has_handicaps}
        block |= {"from": week, "to": week}
        if earlier := sweeper_pot(rules, week):
            block = write_pot(earlier)
        try:
            self.pot = read_pot(block | {"entry": data["entry"], "shares": data["shares"]})
        except Refused as refusal:
            raise forms.ValidationError(list(refusal.problems)) from None

    @property
    def amendment(self) -> WeekRules:
        data = self.cleaned_data
        week = data["week"]
        is_usual_scoring = data["scoring"] == self.league.rules.in_force(week).scoring
        changes = {
            "scoring": data["scoring"],
            "games_per_night": data["games_per_night"],
            "counts_in_standings": False,
            "counts_in_averages": data["kind"] == "sweeper" and is_usual_scoring,
        }
        return WeekRules(week, week, changes, data["note"] or data["kind"].capitalize())


class TakeBackRulesForm(OfficeForm):
    def __init__(self, request: HttpRequest, league: League) -> None:
        super().__init__(request, {"block": request.GET.get("block")})
        self.blocks = league.rules.weeks
        worded = RulesInWords(league.rules, 1, with_money=True).blocks
        choices = {block.number: f"{block.title}. {' '.join(block.sentences)}" for block in worded}
        self.fields["block"] = forms.TypedChoiceField(
            label="The change to take back", coerce=int, choices=choices, widget=forms.RadioSelect
        )

    @property
    def chosen(self) -> WeekRules:
        number: int = self.cleaned_data["block"]
        return self.blocks[number - 1]
