"""A game as text, in and out."""

from collections.abc import Sequence

from scoring.errors import IllegalBallError, NotationError
from scoring.frame import BALLS, COUNT_MARKS, FOUL, FRAMES, PINS, Ball, Frame
from scoring.ten_frames import TenFrames

# Several times the longest real game, however generously it is spaced.
MAX_LENGTH = 500
BALL_FOR_MARK = {**dict(zip(COUNT_MARKS, BALLS, strict=True)), "0": BALLS[0], "F": FOUL}


def read(text: str, frames: TenFrames) -> None:
    """Bowl the text into empty frames."""
    if not isinstance(text, str):
        raise NotationError("Write the game as text, such as X 7/ 9-")
    if len(text) > MAX_LENGTH:
        raise NotationError("That is too long to be one game")
    cells = _cells(text.upper())
    is_ball_by_ball = "|" in text and all(len(cell.removeprefix("S")) <= 1 for cell in cells)
    for cell in cells:
        if not is_ball_by_ball:
            _check_not_short(frames.current)
        _read_cell(cell, frames)


def _cells(text: str) -> list[str]:
    """The pieces between bars if there are any, and otherwise between spaces or commas."""
    if "|" not in text:
        return text.replace(",", " ").split()
    between_bars = "".join(text.split()).strip("|")
    return between_bars.split("|") if between_bars else []


def _check_not_short(frame: Frame) -> None:
    # Fill balls are often written apart from their frame, as in twelve Xs with spaces between.
    if frame._balls and not (frame.is_complete or frame.is_strike or frame.is_spare):
        raise NotationError(f"Frame {frame.number} needs a second ball: write - for a miss")


def _read_cell(cell: str, frames: TenFrames) -> None:
    """Bowl one cell's marks, which must all fall in one frame."""
    frame = frames.current
    if not cell:
        raise NotationError(f"Nothing is written between two bars in frame {frame.number}")
    split = False
    for mark in cell:
        if mark == "S" and not split:
            split = True
            continue
        frames.add(_ball(mark, frame))
        if split:
            frames.mark_split()
            split = False
    if split:
        raise NotationError(f"S needs a count after it in frame {frame.number}, as in S8")


def _ball(mark: str, frame: Frame) -> Ball:
    ball = BALLS[frame._standing] if mark == "/" else BALL_FOR_MARK.get(mark)
    if ball is None:
        raise NotationError(f"Cannot read {mark!r} in frame {frame.number}: use 0-9, X, /, -, F, or S before a count")
    if frame._complete:
        if frame.number < FRAMES:
            raise NotationError(f"Frame {frame.number} has too many balls")
    elif mark == "/" and frame._fresh:
        raise IllegalBallError(f"A first ball in frame {frame.number} cannot be a spare: write X for a strike")
    elif mark == "X" and not frame._fresh and frame._standing == PINS:
        raise IllegalBallError(f"A second ball in frame {frame.number} cannot be a strike: write / for a spare")
    return ball


def write(frames: Sequence[Frame]) -> str:
    if frames[-1].is_complete:
        return " ".join(["".join(map(_written, frame._balls, frame._marks)) for frame in frames])
    # The closing bar keeps a game of one ball from being mistaken for a total.
    return "|".join(ball for frame in frames for ball in map(_written, frame._balls, frame._marks)) + "|"


def _written(ball: Ball, mark: str) -> str:
    true_mark = COUNT_MARKS[ball.pins] if mark == "X" else mark
    return f"S{true_mark}" if ball.split else true_mark
