"""What a later export of a night adds to the games that are stored.

What earlier ones gave tells a correction made here from a change made on the lanes. It is kept with each import's line
of history, so undoing an import forgets it too.
"""

from typing import NamedTuple

from league.models import Change, League
from league.queries.databases import real_database
from league.queries.history.changes import net_rows, undone_in
from league.rules.entry.balls import Balls, begins_with, bowl, play
from league.rules.entry.cells import from_balls
from league.rules.facts import AWAY, GameFact, Kind

_KEY = "lanes"


class Given:
    """By a name for each game: its kind, total, frames missed and balls."""

    def __init__(self, league: League) -> None:
        self._earlier: dict[str, list[object]] = {}
        self.now: dict[str, list[object]] = {}
        with real_database():  # a draft has no history
            undone = undone_in(league)
            imports = list(
                league.changes.filter(match=None, data__has_key=_KEY).order_by("id").values_list("pk", "data")
            )
        for pk, data in imports:
            if data and pk not in undone:
                self._earlier |= data[_KEY]

    def last(self, name: str) -> GameFact | None:
        if name not in self._earlier:
            return None
        kind, *rest = self._earlier[name]
        return GameFact._make([Kind(str(kind)), *rest])

    def record(self, name: str, game: GameFact) -> None:
        self.now[name] = list(game)

    def store_in(self, entry: Change) -> None:
        entry.data = {_KEY: self.now}


def fold_into(entry: Change) -> None:
    """Make a scheduled import stand for the one before it too, so that a night is one line of history and one undo.

    That holds only if nothing but money has come between them. It takes over that line's id, so the Undo
    button of a History page that is already open still finds it.
    """
    assert entry.league
    earlier = entry.league.changes.exclude(kind=Change.Kind.MONEY).first()
    if earlier is None or not (earlier.data and entry.data) or _KEY not in earlier.data:
        return
    if (earlier.who, earlier.what, earlier.kind) != (entry.who, entry.what, entry.kind):
        return
    entry.rows = net_rows([*earlier.rows, *entry.rows])
    entry.data = {_KEY: earlier.data[_KEY] | entry.data[_KEY]}
    entry.pk = earlier.pk
    earlier.delete()


class Update(NamedTuple):
    game: GameFact  # what can be stored without asking
    differs: bool = False  # and the scorer has something else


def updated(ours: GameFact, theirs: GameFact, last: GameFact | None, scoring: str) -> Update:
    """`last` is what the scorer gave for this game before. Whatever has been done here since is a correction."""
    if _says_nothing_new(ours, theirs, scoring):
        return Update(ours)
    if ours == (last or GameFact()) and _is_as_far_on(theirs, ours, scoring):
        return Update(theirs)
    if ours == theirs._replace(balls="") and ours.total is not None:  # the balls of a typed total
        return Update(ours if last and last.balls else theirs)
    if ours.balls and theirs.balls and not ours.settled:
        return _with_later_balls(ours, theirs, last, scoring)
    return Update(ours, differs=True)


def _says_nothing_new(ours: GameFact, theirs: GameFact, scoring: str) -> bool:
    """The same game, its total alone, or an earlier stage of it."""
    if theirs.kind in AWAY:
        return ours.kind in AWAY
    if not theirs.balls:
        return ours.total == theirs.total
    if not ours.balls:
        return ours.total is not None and not theirs.settled
    return begins_with(play(ours.balls, scoring).balls, play(theirs.balls, scoring).balls)


def _is_as_far_on(theirs: GameFact, ours: GameFact, scoring: str) -> bool:
    """An older export must not take a game back."""
    if theirs.settled or not ours.has_score:
        return True
    return not ours.settled and play(theirs.balls, scoring).frame_number >= play(ours.balls, scoring).frame_number


def _with_later_balls(ours: GameFact, theirs: GameFact, last: GameFact | None, scoring: str) -> Update:
    """An unfinished game goes on from where it is, keeping any frame that was corrected here."""
    stored = play(ours.balls, scoring)
    frame = stored.frame_number
    in_hand = stored.frames[frame - 1].balls
    later = _balls_from(theirs, frame, scoring)
    agrees = begins_with(play(theirs.balls, scoring).balls, stored.balls)
    was_taken_back = last is not None and len(_balls_from(last, frame, scoring)) > len(in_hand)
    if was_taken_back or not begins_with(later, in_hand) or not (agrees or last):
        return Update(ours, differs=True)
    game = bowl(stored.balls + later[len(in_hand) :], scoring)
    return Update(from_balls(game, ours.kind, ours.frames_missed), differs=not agrees)


def _balls_from(game: GameFact, frame: int, scoring: str) -> Balls:
    return tuple(ball for each in play(game.balls, scoring).frames[frame - 1 :] for ball in each.balls)
