"""What the entry screen sends, and the lane number that leads to it."""

import json
import re
from typing import Any

from django import forms
from django.http import QueryDict

from league.forms.desk.base import lane_field
from league.queries.desk.disputes import BallEdit
from league.rules.entry.balls import Balls, named_balls
from league.rules.entry.cursor import SPOT_PATTERN, Spot
from league.rules.refusal import Refused
from league.services.desk.keys import Batch

MAX_EDITS = 500  # in one request; a longer queue goes in several
MAX_BALLS = 21  # in a game
UNREADABLE = "Those balls could not be read. Reload the page."
_ID = r"[0-9A-Za-z_-]{1,40}"


def spot_of(text: str) -> tuple[int, Spot]:
    if not re.fullmatch(SPOT_PATTERN, text):
        raise Refused("That address names no bowler. Open the match again.")
    side, game, place = map(int, text.split("."))
    return side, Spot(game, place)


def batch_of(data: QueryDict) -> Batch:
    """Read without a form, since every ball comes this way and building a form costs as much as scoring it."""
    try:
        edits = json.loads(data.get("edits", ""))
        if len(edits) > MAX_EDITS:
            raise Refused(f"Send at most {MAX_EDITS} balls at a time.")
        sender, screen = _matching(_ID, data.get("sender")), _matching(_ID, data.get("screen"))
        first = int(_matching(r"[1-9][0-9]{0,8}", data.get("first")))
        return Batch(sender, screen, first, [_edit_of(item) for item in edits])
    except (KeyError, TypeError, ValueError, RecursionError):
        raise Refused(UNREADABLE) from None


def _edit_of(item: dict[str, Any]) -> BallEdit:
    side, spot = spot_of(f"{item['side']}.{item['game']}.{item['place']}")
    was, now = _balls_of(item["was"]), _balls_of(item["now"])
    return BallEdit(side, spot, _matching(_ID, item["bowler"]), was, now, passes=item.get("passes") is True)


def _balls_of(names: Any) -> Balls:
    if not isinstance(names, list) or len(names) > MAX_BALLS:
        raise Refused(UNREADABLE)
    return named_balls(names)


def _matching(pattern: str, text: object) -> str:
    if not isinstance(text, str) or not re.fullmatch(pattern, text):
        raise Refused(UNREADABLE)
    return text


class LaneForm(forms.Form):
    lane = lane_field()
    night = forms.IntegerField(min_value=1, max_value=10**9, required=False)
