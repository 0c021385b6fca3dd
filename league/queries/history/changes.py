"""Reading a league's change log."""

import datetime
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from django.apps import apps
from django.db.models import OuterRef, Q, QuerySet, Subquery

from league.models import Change, League, Match, Series
from league.models.history import LoggedRow, State
from league.queries.desk.lineups import matches
from league.rules.facts import Kind
from league.rules.words import listed

_STILL_BOWLING = {Kind.BOWLED.value, Kind.LATE.value, Kind.SHARED.value}


def states_of(row: LoggedRow) -> list[State]:
    """Its state before and its state after, whichever it has."""
    return [state for state in (row["before"], row["after"]) if state]


def parents_of(model: str) -> dict[str, str]:
    """By column: the model that each of this model's references points to."""
    parents = {}
    for field in apps.get_model("league", model)._meta.concrete_fields:
        parent: Any = field.related_model
        if parent:
            parents[field.attname] = parent._meta.model_name
    return parents


def is_in_play(game: State) -> bool:
    """Whether a logged game still has balls to come."""
    return game["total"] is None and game["kind"] in _STILL_BOWLING


def net_rows(rows: Iterable[LoggedRow]) -> list[LoggedRow]:
    """Each row once, from how those steps found it to how they left it. One that ends as it began is left out.

    The writing down of a lineup stays a step of its own.
    """
    net: dict[tuple[str, int, bool], LoggedRow] = {}
    for row in rows:
        key = (row["model"], row["id"], "opens" in row)
        net[key] = _joined(net[key], row) if key in net else row
    return [row for row in net.values() if row["before"] != row["after"]]


def _joined(first: LoggedRow, second: LoggedRow) -> LoggedRow:
    """Two steps on one row, as one."""
    joined = second.copy()
    joined["before"] = None if first["before"] is None else (second["before"] or {}) | first["before"]
    joined["after"] = None if second["after"] is None else (first["after"] or {}) | second["after"]
    return joined


def ids_in(rows: Iterable[LoggedRow], model: str) -> set[int]:
    return {row["id"] for row in rows if row["model"] == model}


def series_in(rows: Sequence[LoggedRow]) -> set[int]:
    """The ids of the series among those rows, and of the series that their games belong to."""
    games = [row for row in rows if row["model"] == "game"]
    return ids_in(rows, "series") | {state["series_id"] for row in games for state in states_of(row)}


def matches_in(rows: Sequence[LoggedRow]) -> QuerySet[Match]:
    """The matches among those rows, and the matches that their series and games belong or belonged to."""
    series = [state for row in rows if row["model"] == "series" for state in states_of(row)]
    named = ids_in(rows, "match") | {state["match_id"] for state in series if "match_id" in state}
    now = Series.objects.filter(pk__in=series_in(rows)).values("match")
    return matches().filter(Q(pk__in=named) | Q(pk__in=now))


def makes_league(entry: Change) -> bool:
    return any(row["model"] == "league" and row["before"] is None for row in entry.rows)


def can_undo(entry: Change) -> bool:
    """Whether it has rows to put back. The change of a secret logs none."""
    return bool(entry.rows) and not makes_league(entry)


def undone_in(league: League | None) -> set[int]:
    """The changes that stand undone: an undo that has itself been undone does not count."""
    undone: set[int] = set()
    for pk, undoes in Change.objects.filter(league=league, undoes__gt=0).order_by("-id").values_list("id", "undoes"):
        if undoes and pk not in undone:
            undone.add(undoes)
    return undone


def touches_final_match(entry: Change) -> bool:
    return matches_in(entry.rows).filter(final=True).exists()


def latest_ruling(league: League) -> int | None:
    """The id of the league's last change of set-up or correction. Bowling and paying make neither."""
    ids = [
        league.changes.filter(kind=kind).values_list("id", flat=True).first()
        for kind in (Change.Kind.SETUP, Change.Kind.CORRECTION)
    ]
    return max(filter(None, ids), default=None)


def changes_of(league: League, kind: str) -> QuerySet[Change]:
    """Newest first. Entry that belongs to no one match goes with the set-up."""
    loose = Q(kind=Change.Kind.ENTRY, match=None) if kind == Change.Kind.SETUP else Q()
    return league.changes.filter(Q(kind=kind) | loose)


def entered_matches(league: League) -> QuerySet[Match]:
    """The matches with ordinary entry, the latest worked on first."""
    latest = Change.objects.filter(match=OuterRef("pk"), kind=Change.Kind.ENTRY).values("id")[:1]
    return (
        matches()
        .filter(night__league=league)
        .annotate(latest=Subquery(latest))
        .exclude(latest=None)
        .order_by("-latest")
    )


class MatchEntry(NamedTuple):
    match: Match
    entries: int
    who: str
    first: datetime.datetime
    last: datetime.datetime


def summarise(found: list[Match]) -> list[MatchEntry]:
    """For each match that has ordinary entry: how many lines, by whom, and from when to when."""
    lines = defaultdict(list)
    for change in Change.objects.filter(match__in=found, kind=Change.Kind.ENTRY).only("match", "who", "when", "data"):
        lines[change.match_id].append(change)
    return [_summary(match, lines[match.pk]) for match in found if match.pk in lines]


def _summary(match: Match, changes: list[Change]) -> MatchEntry:
    people = {name for change in changes for name in entered_by(change)}
    times = [change.when for change in changes]
    return MatchEntry(match, len(changes), listed(sorted(people)), min(times), max(times))


def entered_by(change: Change) -> list[str]:
    """Everyone who had a hand in a change: a folded game may have had several."""
    names: list[str] = (change.data or {}).get("by", [change.who])
    return names
