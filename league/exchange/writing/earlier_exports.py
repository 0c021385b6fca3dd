"""What earlier exports gave, which tells a correction made here from a change made on the lanes.

It is kept with each import's line of history, so undoing an import forgets it too.
"""

from league.models import Change, League
from league.queries.databases import real_database
from league.queries.history.changes import net_rows, undone_in
from league.rules.facts import GameFact, Kind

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
