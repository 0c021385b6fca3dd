"""One game as a cell of text: the recap grid, spreadsheets and scores.csv all read and write it here."""

import re
from typing import NamedTuple

from league.rules.facts import AWAY, GameFact, Kind
from league.rules.refusal import Refused
from scoring import Game, ScoringError

_AWAY = {
    **dict.fromkeys(("a", "abs", "absent", "b", "blind"), Kind.ABSENT),
    **dict.fromkeys(("v", "vac", "vacant", "vacancy"), Kind.VACANT),
}
_TYPED = {"p": Kind.PARTIAL, "t": Kind.LATE}  # a letter before the score that counted; t is for tardy
_LETTERS = {kind: letter for letter, kind in _TYPED.items()}
_RULED = {kind.value: kind for kind in (Kind.LATE, Kind.HURT, Kind.WALKED_OUT, Kind.SHARED, Kind.VOID)}
_STOPPED = (Kind.HURT, Kind.WALKED_OUT)
_NUMBER = r"(\d{1,9})(?:[.,]0+)?"
_WORD_AND_NUMBER = re.compile(rf"([a-z]+)\.? ?(?:{_NUMBER})?")
_NUMBER_AND_WORD = re.compile(r"(\d+) ?([a-z]+)")
_LONGEST = 200


class Cell(NamedTuple):
    """What a cell says."""

    game: GameFact | None  # None for an empty cell
    stated: int | None = None  # the 155 of a155: a check, since the score is worked out afresh


def read_cell(text: str, scoring: str = "traditional") -> Cell:
    """Read a total (187), a word (a, v120, p158), a part game (late 3: 122), or a game's marks (X 7/ 9- ...)."""
    text = text.strip().lower()
    if not text:
        return Cell(None)
    if len(text) > _LONGEST:
        raise Refused(f"That is too long for a game: {_LONGEST} characters at most.")
    total = re.fullmatch(_NUMBER, text)
    if total:
        return Cell(GameFact(total=_total(total[1])))
    return _read_word(text) or _read_part_game(text, scoring) or _read_marks(text, scoring)


def _read_word(text: str) -> Cell | None:
    number_first = _NUMBER_AND_WORD.fullmatch(text)  # 155a is a155
    found = _WORD_AND_NUMBER.fullmatch(number_first[2] + number_first[1] if number_first else text)
    if not found:
        return None
    word, number = found.groups()
    if word in _AWAY:
        return Cell(GameFact(_AWAY[word]), int(number) if number else None)
    if word in _TYPED and number:
        return Cell(GameFact(_TYPED[word], _total(number)))
    if word == Kind.VOID:
        return Cell(GameFact(Kind.VOID, _total(number) if number else None))
    return None


def _read_part_game(text: str, scoring: str) -> Cell | None:
    found = re.fullmatch(r"([a-z]+) ?(\d)? ?:(.+)", text)
    if not found or found[1] not in _RULED:
        return None
    word, frames_missed, score = found.groups()
    return Cell(_ruled(_RULED[word], int(frames_missed or 0), score.strip(), scoring))


def _read_marks(text: str, scoring: str) -> Cell:
    is_a_bad_number = re.fullmatch(r"-\d+|\d+\.\d+", text)
    if is_a_bad_number or re.search(r"[^\dxsf/|,\s*-]", text):
        raise Refused(f"“{text}” is not a game. Type a total from 0 to 300, a for absent, v for vacant, or the marks.")
    game = _game(text, scoring)
    if not game.is_over and "|" not in text:
        raise Refused(f"“{text}” stops in frame {game.frame_number}. Put an unfinished game's balls between bars: 7|2|")
    return Cell(from_balls(game))


def write_cell(game: GameFact | None) -> str:
    """The text that `read_cell` reads back as that game. A lone bar is a game not yet bowled."""
    if game is None:
        return ""
    if game.kind in AWAY:
        return "a" if game.kind is Kind.ABSENT else "v"
    score = game.balls or ("|" if game.total is None else str(game.total))
    if game.kind is Kind.BOWLED:
        return score
    if game.frames_missed:
        return f"{game.kind} {game.frames_missed}: {score}"
    if game.kind in _LETTERS and score.isdigit():
        return f"{_LETTERS[game.kind]}{score}"
    return f"{game.kind}: {score}"


def from_balls(game: Game, kind: Kind = Kind.BOWLED, frames_missed: int = 0) -> GameFact:
    """A game of those balls, with a total once no more will be thrown."""
    total = game.score() if game.is_over or kind in _STOPPED else None
    return GameFact(kind, total, frames_missed, game.to_notation() if game.frames[0].balls else "")


def rescored(balls: str, kind: Kind, scoring: str) -> int | None:
    """The total that those balls make under that kind of scoring."""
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
