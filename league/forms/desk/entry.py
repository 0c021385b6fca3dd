"""What the entry screen, the grid and open play send."""

import re
from typing import Any

from django import forms

from league.rules.cursor import KEY_PATTERN, SPOT_PATTERN, Spot
from league.rules.refusal import Refused, Unsure
from league.rules.settings import MAX_LANE
from league.services.keys import Batch
from league.services.open_play import MAX_NAMES

MAX_KEYS = 500  # in one request; a longer queue goes in several


def spot_of(text: str) -> tuple[int, Spot]:
    if not re.fullmatch(SPOT_PATTERN, text):
        raise Refused("That address names no bowler. Open the match again.")
    side, game, place = map(int, text.split("."))
    return side, Spot(game, place)


def batch_of(data: Any) -> Batch:
    """Read by hand, since every ball comes this way and building a form costs as much as scoring it."""
    sender, keys = data.get("sender", ""), data.get("keys", "").split()
    numbers = [data.get(name, "") for name in ("round", "first", "side", "seen_odd", "seen_even")]
    if len(keys) > MAX_KEYS:
        raise Refused(f"Send at most {MAX_KEYS} keys at a time.")
    readable = (
        re.fullmatch(r"[0-9A-Za-z_-]{1,40}", sender)
        and re.fullmatch(r"[0-9]{1,9} [1-9][0-9]{0,8} [01] [0-9]{1,9} [0-9]{1,9}", " ".join(numbers))
        and all(re.fullmatch(KEY_PATTERN, key) for key in keys)
    )
    if not readable:
        raise Refused("Those keys could not be read. Reload the page.")
    refusals, first, side, *seen = map(int, numbers)
    return Batch(sender, refusals, first, keys, side, seen)


def lane_field(label: str = "Lane", **options: Any) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=1, max_value=MAX_LANE, **options)


class LaneForm(forms.Form):
    lane = lane_field()
    night = forms.IntegerField(min_value=1, max_value=10**9, required=False)


class OpenPlayForm(forms.Form):
    lane = lane_field(widget=forms.NumberInput({"autofocus": True}))
    names = forms.CharField(
        label="Names",
        help_text=f"One to {MAX_NAMES}, one on each line, in bowling order.",
        max_length=1000,
        widget=forms.Textarea({"rows": MAX_NAMES}),
    )
    sure = forms.BooleanField(label="Finish it, and start these bowlers", required=False, widget=forms.HiddenInput)

    def ask(self, question: Unsure) -> None:
        self.add_error(None, str(question))
        self.fields["sure"].widget = forms.CheckboxInput()

    def clean_names(self) -> list[str]:
        return [name for name in re.split(r"[\r\n,]", self.cleaned_data["names"]) if name.strip()]
