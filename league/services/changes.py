"""The one way to write: `change` owns the lock and the transaction, logs each row, and tells the screens."""

import datetime
import threading
import uuid
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from decimal import Decimal
from typing import Any, TypeVar

from django.core.exceptions import ValidationError
from django.db import connection, transaction
from django.db.models import F, Model, ProtectedError

from league.models import Bowler, Change, Entry, Game, League, Match, Series, Sheet, Topic
from league.models.leagues import new_stamp
from league.queries import topics
from league.queries.access import Actor
from league.queries.cache import writing
from league.queries.changes import makes_league
from league.rules.facts import SIDES
from league.rules.refusal import NotAllowed, Refused

M = TypeVar("M", bound=Model)

# Waiting here is several times quicker than waiting on SQLite's lock. Take it before any atomic(), or they deadlock.
write_lock = threading.RLock()

_current: ContextVar["Log | None"] = ContextVar("change", default=None)
_UNLOGGED = {"id", "stamp", "link_key"}


def snapshot(row: Model) -> dict[str, Any]:
    """A row's fields as JSON holds them."""
    values = {}
    for field in row._meta.concrete_fields:
        if field.attname not in _UNLOGGED:
            value = getattr(row, field.attname)
            if value is not None and field.get_internal_type() == "DecimalField":
                value = f"{Decimal(value):.2f}"
            values[field.attname] = (
                str(value) if isinstance(value, datetime.date | datetime.time | uuid.UUID) else value
            )
    return values


class Log:
    """Saves and deletes rows, remembering each before and after."""

    def __init__(self, entry: Change) -> None:
        self.entry = entry
        self.topics: set[str] = set()
        self.sides: set[tuple[int, int]] = set()  # (match id, side) of each sheet written on
        self.people: set[int] = set()  # the bowlers changed, who may be in other leagues too
        self.finished: set[Entry] = set()  # those with a game that has ended, or is no longer over
        self.moves_results = False
        self.by_keys = False  # the entry screen keeps its own sheets' versions, and other sheets cannot change

    def save(self, row: M, *, check: bool = False, before: dict[str, Any] | None = None) -> M:
        """`check` turns a broken constraint into a refusal. `before` spares a query, if read inside this change."""
        if check:
            try:
                row.full_clean(exclude=[field.name for field in row._meta.fields if not field.editable])
            except ValidationError as error:
                raise Refused(*error.messages) from None
        if before is None and not row._state.adding:
            before = snapshot(type(row)._default_manager.get(pk=row.pk))
        after = snapshot(row)
        if before is None:
            row.save(force_insert=True)
        elif changed := [name for name in after if after[name] != before[name]]:
            row.save(update_fields=changed)
        else:
            return row
        self._note(row, before, after)
        return row

    def create_all(self, rows: Sequence[M]) -> Sequence[M]:
        if rows:
            type(rows[0])._default_manager.bulk_create(rows, batch_size=500)
        for row in rows:
            self._note(row, None, snapshot(row))
        return rows

    def delete(self, row: Model) -> None:
        stored = type(row)._default_manager.get(pk=row.pk)
        self._note(stored, snapshot(stored), None)
        try:
            stored.delete()
        except ProtectedError as error:
            kinds = sorted({str(each._meta.verbose_name_plural) for each in error.protected_objects})
            raise Refused(f"{row} cannot be removed while it still has {' and '.join(kinds)}.") from None

    def touch(self, match: Match) -> None:
        """Tell the screens that show this match."""
        self.topics |= {topics.match_topic(match.pk), topics.pair_topic(match.lane)}
        if match.visit_lane:
            self.topics.add(topics.pair_topic(match.visit_lane))

    def _note(self, row: Model, before: dict[str, Any] | None, after: dict[str, Any] | None) -> None:
        states = [state for state in (before, after) if state]
        if isinstance(row, Game):
            self.sides.add((row.series.match_id, row.series.side))
        elif isinstance(row, Series):
            self.sides |= {(state["match_id"], state["side"]) for state in states}
        elif isinstance(row, Match):
            self.touch(row)
            if before and after and any(before[team] != after[team] for team in ("odd_team_id", "even_team_id")):
                self.sides |= {(row.pk, side) for side in SIDES}
        elif isinstance(row, Entry):
            self.people |= {state["bowler_id"] for state in states}
        elif isinstance(row, Bowler):
            self.people.add(row.pk)
        in_play = isinstance(row, Game) and all(
            state["total"] is None and state["kind"] in ("bowled", "late", "shared") for state in states
        )
        self.moves_results |= not (in_play and self.by_keys)
        if self.by_keys and isinstance(row, Game) and not in_play and row.series.entry:
            self.finished.add(row.series.entry)
        if before and after and not isinstance(row, Game):  # a game's fields only make sense together
            changed = [name for name in after if after[name] != before[name]]
            before, after = {name: before[name] for name in changed}, {name: after[name] for name in changed}
        self.entry.rows.append({"model": row._meta.model_name, "id": row.pk, "before": before, "after": after})


@contextmanager
def locked(league: League | None = None, match: Match | None = None) -> Iterator[None]:
    """A transaction in which nobody else writes to that league, or with no league, to that match."""
    with write_lock, transaction.atomic():
        if connection.features.has_select_for_update and (row := league or match):
            list(type(row)._default_manager.select_for_update().filter(pk=row.pk).values_list("pk"))
        token = writing.set(True)
        try:
            yield
        finally:
            writing.reset(token)


@contextmanager
def change(
    actor: Actor,
    league: League | None,
    what: str,
    why: str = "",
    *,
    kind: str = Change.Kind.SETUP,
    match: Match | None = None,
) -> Iterator[Log]:
    """Run a write, all or nothing. Read what it depends on inside the block. A nested change joins the outer one.

    A new league is made with `league=None`, then named in `log.entry.league`.
    """
    if outer := _current.get():
        if match:
            outer.touch(match)
        yield outer
        return
    log = Log(Change(league=league, match=match, kind=kind, who=actor.name, what=what, why=why.strip()))
    with locked(league, match):
        token = _current.set(log)
        try:
            yield log
        finally:
            _current.reset(token)
        if log.entry.rows:
            log.entry.save()
            if match:
                log.touch(match)
        _publish(log)


def _publish(log: Log) -> None:
    league = log.entry.league
    if log.entry.kind == Change.Kind.MONEY:
        return  # money moves no result, and no screen shows it
    if log.entry.rows and not log.by_keys:
        _renew_sheets(log.sides)
        log.topics |= {topics.match_topic(match_id) for match_id, _ in log.sides}
        if league:
            log.topics.add(topics.league_topic(league.pk))
        if any(row["model"] != "game" for row in log.entry.rows):
            log.topics.add(topics.HOUSE)
    if makes_league(log.entry):
        # A new league's rows are not logged, and a match with no version is read again for every season.
        made = Match.objects.filter(night__league=league).values_list("pk", flat=True) if league else ()
        log.topics |= set(map(topics.match_topic, made))
    if league and log.moves_results:
        renew_stamp(league, log.finished if log.by_keys else None)
        log.topics.add(topics.season_topic(league.pk))
    if league is None and log.people:
        for theirs in League.objects.filter(entries__bowler__in=log.people).distinct().order_by("pk"):
            renew_stamp(theirs)
            log.topics |= {topics.league_topic(theirs.pk), topics.season_topic(theirs.pk)}
    announce(log.topics)


def _renew_sheets(sides: set[tuple[int, int]]) -> None:
    """Keys typed against what these sheets showed before are now a conflict."""
    existing = set(Match.objects.filter(pk__in={match_id for match_id, _ in sides}).values_list("pk", flat=True))
    Sheet.objects.bulk_create(
        [Sheet(match_id=match_id, side=side) for match_id, side in sides if match_id in existing], ignore_conflicts=True
    )
    for side in SIDES:
        written = Sheet.objects.filter(side=side, match__in=[match_id for match_id, each in sides if each == side])
        written.update(version=F("version") + 1, writer="", echo="")


def renew_stamp(league: League, only: set[Entry] | None = None) -> None:
    """And its entries' stamps: all of them, unless `only` names those whose averages can have moved."""
    league.stamp = new_stamp()
    League.objects.filter(pk=league.pk).update(stamp=league.stamp)
    entries = league.entries.all() if only is None else league.entries.filter(pk__in=[entry.pk for entry in only])
    entries.update(stamp=league.stamp)
    for entry in only or ():
        entry.stamp = league.stamp


def announce(names: Iterable[str]) -> None:
    # Sorted, so that two writers on PostgreSQL take the rows' locks in the same order.
    rows = [Topic(name=name, version=new_stamp()) for name in sorted(names)]
    Topic.objects.bulk_create(rows, update_conflicts=True, unique_fields=["name"], update_fields=["version"])


def must_run(actor: Actor, league: League | None) -> None:
    if not actor.runs(league):
        raise NotAllowed("Only this league's secretary or a manager can do that.")


def must_score(actor: Actor, league: League | None) -> None:
    if not actor.scores(league):
        raise NotAllowed("This account cannot enter scores for this league.")
