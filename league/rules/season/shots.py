"""What a bowler's balls show that totals do not."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from league.rules.figures import Explained
from league.rules.words import count, cut
from scoring import Frame, Game


@dataclass
class Shots:
    """A first ball is any at a fresh rack, fill balls included. A leave counts only if a ball was thrown at it."""

    games: int = 0
    first_balls: int = 0
    first_pins: int = 0
    strikes: int = 0
    leaves: int = 0
    spares: int = 0
    splits: int = 0
    splits_made: int = 0
    open_frames: int = 0

    def figures(self) -> dict[str, Explained | None]:
        """By label. None where nothing was attempted."""
        over = f"over {count(self.games, 'game')}"

        def rate(made: int, tries: int, noun: str) -> Explained | None:
            said = f"{made} of {count(tries, noun)}, {over}"
            return _quotient(said, Fraction(100 * made, tries), 1, "%") if tries else None

        pins = f"{count(self.first_pins, 'pin')} with {count(self.first_balls, 'first ball')}, {over}"
        return {
            "Strikes": rate(self.strikes, self.first_balls, "first ball"),
            "Spares": rate(self.spares, self.leaves, "leave"),
            "First-ball average": _quotient(pins, Fraction(self.first_pins, self.first_balls), 2)
            if self.games
            else None,
            "Open frames": rate(self.open_frames, 10 * self.games, "frame"),
            "Splits made": rate(self.splits_made, self.splits, "split"),
        }


def _quotient(said: str, exact: Fraction, places: int, unit: str = "") -> Explained:
    shown = cut(exact, places)
    dropped = "" if Fraction(shown) == exact else ", with further decimals dropped"
    return Explained(f"{shown}{unit}", lambda: f"{said}, is {shown}{unit}{dropped}")


def shots(games: Iterable[tuple[str, str]]) -> Shots:
    """Takes each finished game's stored notation and its scoring. Frames that are alike are read once."""
    found = Shots()
    frames: Counter[tuple[str, bool, str]] = Counter()
    for notation, scoring in games:
        found.games += 1
        for number, marks in enumerate(notation.split(), 1):
            frames[marks, number == 10, scoring] += 1

    for (marks, is_tenth, scoring), times in frames.items():
        frame = _read_frame(marks, is_tenth, scoring)
        found.open_frames += times * (not (frame.is_strike or frame.is_spare))
        left_by = None
        for ball, mark in zip(frame.balls, frame.marks, strict=True):
            if left_by is None:
                found.first_balls += times
                found.first_pins += times * ball.pins
                found.strikes += times * (mark == "X")
                left_by = None if mark == "X" else ball
            else:
                found.leaves += times
                found.spares += times * (mark == "/")
                found.splits += times * left_by.split
                found.splits_made += times * (left_by.split and mark == "/")
                left_by = None
    return found


@lru_cache(maxsize=1024)  # a season has only a few hundred different frames
def _read_frame(marks: str, is_tenth: bool, scoring: str) -> Frame:
    frames_before = 9 if is_tenth else 0
    return Game.from_notation("-- " * frames_before + marks, scoring).frames[frames_before]
