"""Sending a standing sheet, and starting a league from it."""

from dataclasses import replace
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import HttpRequest

from league.exchange.moving_in import rule_hints
from league.exchange.moving_in.handicap_hint import handicap_hint
from league.exchange.moving_in.schedule import WEEK
from league.exchange.moving_in.weeks import last_week_bowled
from league.exchange.reading.sources import File, check_size
from league.exchange.standing_sheet.reader import read_sheet
from league.exchange.standing_sheet.sheet import (
    StandingSheet,
)
from league.exchange.standing_sheet.source import MAX_PAGES, SheetText, sheet_text
from league.forms.office.leagues import NewLeagueForm
from league.rules.presets import PRESETS
from league.rules.refusal import Refused
from league.rules.settings import Rules

PASTED = "Pasted sheet"


class SheetForm(forms.Form):
    """`cleaned_data["text"]` is the sheet's text, which has been found to hold teams."""

    file = forms.FileField(
        label="Choose the sheet’s PDF",
        required=False,
        help_text=f"Or a text file. Up to 20 MB and {MAX_PAGES} pages.",
        widget=forms.FileInput({"accept": ".pdf,.txt"}),
    )
    pasted = forms.CharField(
        label="Or paste its text",
        required=False,
        help_text="Open the sheet, select all of it, copy, and paste here.",
        widget=forms.Textarea({"rows": 12, "wrap": "off", "spellcheck": "false"}),
    )

    def clean(self) -> dict[str, SheetText] | None:
        if self.errors:
            return None
        upload, pasted = self.cleaned_data["file"], self.cleaned_data["pasted"]
        if bool(upload) == bool(pasted):
            raise ValidationError(
                "Choose a file or paste the sheet, not both." if upload else "Choose a file, or paste."
            )
        try:
            if upload:
                check_size(upload.name, upload.size)
            text = sheet_text(File(upload.name, upload.read()) if upload else File(PASTED, pasted.encode()))
            read_sheet(text)
        except Refused as refusal:
            raise ValidationError(str(refusal)) from None
        return {"text": text}


class SheetLeagueForm(NewLeagueForm):
    """The new-league form, filled in as far as the sheet goes. It asks for no divisions if the sheet has them."""

    def __init__(self, request: HttpRequest, sheet: StandingSheet) -> None:
        super().__init__(request, _initial(sheet))
        self._divisions = {row.team: row.division for row in sheet.teams if row.division}
        if self._divisions:
            del self.fields["divisions"]

    @property
    def team_divisions(self) -> list[str]:
        on_sheet = [self._divisions.get(number, "") for number in range(1, self.cleaned_data["teams"] + 1)]
        return list(self.cleaned_data.get("divisions", on_sheet))


def _initial(sheet: StandingSheet) -> dict[str, Any]:
    banner, dates = sheet.banner, sheet.banner.dates()
    names = {row.team or 0: row.name for row in sheet.teams}
    initial: dict[str, Any] = {
        "name": banner.league[:100],
        "start_time": banner.start_time,
        "weeks": banner.weeks,
        "first_lane": banner.first_lane if (banner.first_lane or 0) % 2 else None,
        "teams": max(names),
        "team_names": "\n".join(names.get(number, f"Team {number}") for number in range(1, max(names) + 1)),
    }
    initial = {name: value for name, value in initial.items() if value}
    if len(dates) == 1 and banner.week:
        initial |= {"weekday": dates[0].weekday(), "first_date": dates[0] - (banner.week - 1) * WEEK}
    return initial | _rule_fields(sheet)


def _rule_fields(sheet: StandingSheet) -> dict[str, Any]:
    """Whatever else the sheet shows of the rules is asked on its preview."""
    rules = Rules()
    rules = _following(rules, rule_hints.games_hint(sheet, rules))
    week = last_week_bowled(sheet, rules) or sheet.banner.week or 0
    rules = _following(rules, rule_hints.team_size_hint(sheet, rules, week))
    rules = _following(rules, handicap_hint(sheet, rules))
    fields: dict[str, Any] = {"team_size": rules.team_size, "games_per_night": rules.games_per_night}
    if not rules.has_handicaps:
        return fields | {"preset": "scratch"}
    written = rules.write()
    fields |= {f"handicap_{name}": written.get(f"handicap.{name}") for name in ("percent", "base", "maximum")}
    for key, preset in PRESETS.items():
        points = Rules.read(preset.settings | {"team_size": rules.team_size, "games_per_night": rules.games_per_night})
        if points.points_a_match * week == sheet.points_each and not points.has_bonus_points:
            return fields | {"preset": key}
    return fields


def _following(rules: Rules, hint: rule_hints.Hint | None) -> Rules:
    return replace(rules, **hint.changes) if hint and hint.changes else rules
