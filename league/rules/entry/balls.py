"""One game's balls as entry screens send them, and how two screens' versions of a game are put together."""

from collections.abc import Iterable
from functools import lru_cache

from scoring import Ball, Game

Balls = tuple[Ball, ...]

# A ball's name in a request or a page: its pins, F for a foul, or S and its pins for a split.
BALL_NAMED = {
    **{str(pins): Ball(pins) for pins in range(11)},
    **{f"S{pins}": Ball(pins, split=True) for pins in range(1, 9)},
    "F": Ball(0, foul=True),
}
_MARK_WORDS = {"X": "strike", "/": "spare", "-": "miss", "F": "foul"}
_NAME_OF = {ball: name for name, ball in BALL_NAMED.items()}


def ball_names(balls: Iterable[Ball]) -> list[str]:
    return [_NAME_OF[ball] for ball in balls]


def named_balls(names: Iterable[str]) -> Balls:
    return tuple(BALL_NAMED[name] for name in names)


@lru_cache(maxsize=1024)  # 48 lanes have 720 games on their sheets
def play(notation: str, scoring: str) -> Game:
    """A stored game, to read. It is shared, so never add a ball to it."""
    return Game.from_notation(notation or "|", scoring)


def bowl(balls: Iterable[Ball], scoring: str) -> Game:
    """A new game of those balls. Raises ScoringError if they cannot be bowled."""
    game = Game(scoring)
    for ball in balls:
        if ball.foul:
            game.foul()
        else:
            game.roll(ball.pins)
        if ball.split:
            game.mark_split()
    return game


def begins_with(balls: Balls, start: Balls) -> bool:
    """Whether the game opens with those balls. Split marks score nothing, so they are not compared."""
    return len(start) <= len(balls) and all(map(_same_ball, balls, start))


def merge(stored: Balls, was: Balls, now: Balls) -> Balls | None:
    """What to store when a screen changes a game from `was` to `now`. None if the sheet has a different story."""
    if stored == was:
        return now
    if len(stored) == len(was) and begins_with(stored, was):
        return _with_split_marks(stored, was, now)
    takes_back = len(now) < len(was) and begins_with(stored, was)
    if begins_with(stored, now) and not takes_back:  # someone else has entered these balls, and perhaps more
        return _with_split_marks(stored, was, now) + stored[len(now) :]
    if begins_with(stored, was) and begins_with(now, stored):  # someone else has entered the first of them
        return _with_split_marks(stored, was, now)
    return None


def with_later_frames(chosen: Balls, other: Balls, scoring: str) -> Balls:
    """One version of a disputed game, followed by the frames that only the other version has reached."""
    if begins_with(other, chosen):  # those later balls are the very thing in dispute
        return chosen
    game = bowl(chosen, scoring)
    next_frame = game.frame_number - 1
    if game.frames[next_frame].balls:
        return chosen
    later = bowl(other, scoring).frames[next_frame:]
    return chosen + tuple(ball for frame in later for ball in frame.balls)


def difference(before: Game, after: Game) -> str:
    """The latest thing that happened to a game, in words."""
    if not after.balls or len(after.balls) < len(before.balls):
        return f"took back a ball in frame {after.frame_number}"
    last = after.balls[-1]
    if len(after.balls) == len(before.balls) and last.split != before.balls[-1].split:
        return f"{last.pins}, a split" if last.split else f"{last.pins}, not a split"
    frame = [each for each in after.frames if each.balls][-1]
    words = f"{_MARK_WORDS.get(frame.marks[-1], frame.marks[-1])} in frame {frame.number}"
    return f"{words}, for a game of {after.score()}" if after.is_over else words


def _same_ball(one: Ball, other: Ball) -> bool:
    return (one.pins, one.foul) == (other.pins, other.foul)


def _with_split_marks(stored: Balls, was: Balls, now: Balls) -> Balls:
    """`now`, with the sheet's split marks wherever this screen did not itself add or remove one."""
    balls = list(now)
    for index, (theirs, ours) in enumerate(zip(stored, now, strict=False)):
        was_split = index < len(was) and was[index].split
        if ours.split == was_split and _same_ball(theirs, ours):
            balls[index] = theirs
    return tuple(balls)
