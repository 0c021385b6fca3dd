"""One game as a cell of text: the recap grid, spreadsheets and scores.csv all read and write it here."""

import re
from typing import NamedTuple

from league.rules.facts import AWAY, GameFact, Kind
from league.rules.refusal import Refused
from scoring import Game, ScoringError

_AWAY = {"a": Kind.ABSENT, "abs": Kind.ABSENT, "absent": Kind.ABSENT, "b": Kind.ABSENT, "blind": Kind.ABSENT}
_AWAY |= {"v": Kind.VACANT, "vac": Kind.VACANT, "vacant": Kind.VACANT, "vacancy": Kind.VACANT}
_TYPED = {"p": Kind.PARTIAL, "t": Kind.LATE}
_RULED = {kind.value: kind for kind in (Kind.LATE, Kind.HURT, Kind.WALKED_OUT, Kind.SHARED, Kind.VOID)}
_STOPPED = (Kind.HURT, Kind.WALKED_OUT)
_NUMBER = r"(\d{1,9})(?:[.,]0+)?"
_LONGEST = 200


class Cell(NamedTuple):
    game: GameFact | None  # None for an empty cell
    stated: int | None = None  # the 155 of a155: a check, since the score is worked out afresh


def read_cell(text: str, scoring: str = "traditional") -> Cell:
    text = text.strip().lower()
    if not text:
        return Cell(None)
    if len(text) > _LONGEST:
        raise Refused(f"That is too long for a game: {_LONGEST} characters at most.")
    if found := re.fullmatch(_NUMBER, text):
        return Cell(GameFact(total=_total(found[1])))
    word_first = re.sub(r"^(\d+) ?([a-z]+)$", r"\2\1", text)  # 155a is a155
    if found := re.fullmatch(rf"([a-z]+)\.? ?(?:{_NUMBER})?", word_first):
        word, number = found.groups()
        if word in _AWAY:
            return Cell(GameFact(_AWAY[word]), int(number) if number else None)
        if word in _TYPED and number:
            return Cell(GameFact(_TYPED[word], _total(number)))
        if word == Kind.VOID:
            return Cell(GameFact(Kind.VOID, _total(number) if number else None))
    if (found := re.fullmatch(r"([a-z]+) ?(\d)? ?:(.+)", text)) and found[1] in _RULED:
        return Cell(_ruled(_RULED[found[1]], int(found[2] or 0), found[3].strip(), scoring))
    if re.fullmatch(r"-\d+|\d+\.\d+", text) or re.search(r"[^\dxsf/|,\s*-]", text):
        raise Refused(f"“{text}” is not a game. Type a total from 0 to 300, a for absent, v for vacant, or the marks.")
    game = _game(text, scoring)
    if not game.is_over and "|" not in text:
        raise Refused(f"“{text}” stops in frame {game.frame_number}. Put an unfinished game's balls between bars: 7|2|")
    return Cell(from_balls(game))


def write_cell(game: GameFact | None) -> str:
    if game is None:
        return ""
    if game.kind in AWAY:
        return game.kind[0]
    score = game.balls or ("|" if game.total is None else str(game.total))
    if game.kind is Kind.BOWLED:
        return score
    if game.kind in _TYPED.values() and score.isdigit() and not game.frames_missed:
        return f"{'p' if game.kind is Kind.PARTIAL else 't'}{score}"
    return f"{game.kind}{f' {game.frames_missed}' if game.frames_missed else ''}: {score}"


def from_balls(game: Game, kind: Kind = Kind.BOWLED, frames_missed: int = 0) -> GameFact:
    """A game of those balls, with a total once no more will be thrown."""
    total = game.score() if game.is_over or kind in _STOPPED else None
    return GameFact(kind, total, frames_missed, game.to_notation() if game.balls else "")


def rescored(balls: str, kind: Kind, scoring: str) -> int | None:
    return from_balls(_game(balls, scoring), kind).total


def _ruled(kind: Kind, frames_missed: int, score: str, scoring: str) -> GameFact:
    if frames_missed and kind not in (Kind.LATE, Kind.HURT, Kind.VOID):
        raise Refused("Only a late or hurt bowler is credited with frames missed.")
    if re.fullmatch(r"\d{1,9}", score):
        return GameFact(kind, _total(score), frames_missed)
    game = _game(score, scoring)
    if kind is Kind.LATE and [ball.pins for ball in game.balls[: 2 * frames_missed]] != [0, 0] * frames_missed:
        raise Refused("Write each frame that a late bowler missed as --.")
    return from_balls(game, kind, frames_missed)


def _total(digits: str) -> int:
    if int(digits) > 300:
        raise Refused(f"{int(digits)} is more than a game can score. The most is 300.")
    return int(digits)


def _game(text: str, scoring: str) -> Game:
    try:
        return Game.from_notation(text.replace("*", "x"), scoring)
    except ScoringError as error:
        raise Refused(str(error)) from None
