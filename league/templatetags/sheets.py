"""The classic ten boxes."""

from functools import lru_cache
from typing import Any

from django import template
from django.utils.safestring import SafeString, mark_safe

from league.rules.entry.balls import play
from league.rules.facts import GameFact, Kind
from league.templatetags.bowling import show
from scoring import Frame, Game, Scoring

register = template.Library()
_MARKS = {"X": ' class="strike"', "/": ' class="spare"'}


@register.filter
def figure(value: Any, explain: bool) -> str:
    """With its working, or as a bare number."""
    if explain or value is None:
        return show(value)
    is_provisional = getattr(value, "provisional", False)
    return f"{value}*" if is_provisional else str(value)


@register.filter
def frames(game: GameFact, scoring: str) -> SafeString:
    """One game's frames, with marks in the corner and splits circled."""
    return _frames(game.balls, scoring, game.frames_missed if game.kind is Kind.LATE else 0)


@lru_cache(maxsize=2048)
def _frames(balls: str, scoring: str, missed: int) -> SafeString:
    """static/desk/entry-frames.js writes the same markup."""
    game = play(balls, scoring)
    boxes = ['<span class="missed"></span>'] * missed
    totals = game.running_totals()
    boxes += [_box(game, frame, totals[frame.number - 1]) for frame in game.frames[missed:]]
    spoken = ", ".join("".join(frame.marks) for frame in game.frames[missed:] if frame.balls) or "No balls yet"
    return mark_safe(f'<div class="frames" role="img" aria-label="{spoken}">{"".join(boxes)}</div>')


def _box(game: Game, frame: Frame, total: int | None) -> str:
    slots = 3 if frame.number == 10 and game.scoring is not Scoring.CURRENT_FRAME else 2
    classes = ["three"] if slots == 3 else []
    if frame.number == game.frame_number and not game.is_over:
        classes.append("now")
    attribute = f' class="{" ".join(classes)}"' if classes else ""
    return f"<span{attribute}>{_marks(frame, slots)}<b>{'' if total is None else total}</b></span>"


def _marks(frame: Frame, slots: int) -> str:
    marks = []
    for ball, mark in zip(frame.balls, frame.marks, strict=True):
        count = f"<sub>{ball.pins}</sub>" if mark == "X" and ball.pins < 10 else ""  # a no-tap strike's true count
        style = ' class="split"' if ball.split else _MARKS.get(mark, "")
        marks.append(f"<i{style}>{mark.replace('-', '–')}{count}</i>")
    blanks = ["<i></i>"] * (slots - len(marks))
    return "".join(blanks + marks if frame.is_strike and slots == 2 else marks + blanks)
