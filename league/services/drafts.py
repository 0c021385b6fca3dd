"""Working out a long change on a private copy of a league, so that the write lock is held only to store it.

Inside `draft_of`, this thread's queries go to a copy in memory, so ordinary services and queries work there unchanged.
`Draft.save` then repeats the logged writes on the real database, unless the league has changed meanwhile.
"""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from django.apps import apps
from django.db import IntegrityError, connections, transaction
from django.db.models import Model, QuerySet

from league.models import Award, Bowler, Change, Entry, League, Match, Payment
from league.models.history import LoggedRow
from league.queries import topics
from league.queries.cache import writing
from league.queries.databases import DRAFT, database
from league.queries.history.changes import ids_in
from league.queries.league_tables import league_tables, path_to_league, rows_of
from league.queries.snapshots import one_moment
from league.rules.refusal import Refused
from league.services import bulk
from league.services.log import UNLOGGED, Log

Tables = dict[type[Model], list[dict[str, Any]]]


class Outdated(Refused):
    """What a draft was worked out from has changed since. A new draft may succeed."""

    def __init__(self, match_ids: Collection[int] = ()) -> None:
        super().__init__("Someone else was changing the same things just then, so nothing was saved. Try again.")
        self.match_ids = match_ids  # the matches that have been written in, if that is all that has changed


@dataclass
class Draft:
    """A change that exists only on the copy."""

    league_id: int | None  # None if the change makes a new league
    copied: Tables
    match_versions: dict[int, str | None]  # as they were copied: any write to a match renews its version
    log: Log = field(default_factory=lambda: Log(Change(kind=Change.Kind.SETUP)))

    def save(self, *, keep_ids: bool = False) -> list[LoggedRow]:
        """Repeat the draft's writes for real, inside the caller's `change`. Returns them with their real ids."""
        if self.league_id is not None:
            self._must_be_current(self.league_id)
        try:
            with transaction.atomic():
                return bulk.replay(self.log.entry.rows, keep_ids=keep_ids)
        except IntegrityError:
            raise Outdated from None

    def _must_be_current(self, league_id: int) -> None:
        """The league may go on bowling its other matches, and taking payments unless a night has moved."""
        rows = self.log.entry.rows
        for table in _tables(league_id):
            if _is_part_of_a_match(table.model):
                continue
            if table.model is Payment and not ids_in(rows, "leaguenight"):
                continue
            if _rows(table) != self.copied[table.model]:
                raise Outdated
        written = ids_in(rows, "match") | {match_id for match_id, _ in self.log.sides}
        versions = _match_versions(league_id)
        overtaken = {pk for pk in written if versions.get(pk) != self.match_versions.get(pk)}
        if overtaken:
            raise Outdated(overtaken)


@contextmanager
def draft_of(league: League | None) -> Iterator[Draft]:
    """Send this thread's queries to a copy of the league, or with None, to a database with only people and awards.

    Write through `Draft.log` and never through `change`, which would take the real write lock.
    """
    with one_moment():
        if league:
            draft = Draft(league.pk, _read(_tables(league.pk)), _match_versions(league.pk))
        else:
            draft = Draft(None, _read([Award.objects.all(), Bowler.objects.all()]), {})
    with _on_the_draft_database():
        for model, rows in draft.copied.items():
            bulk.insert(model, rows)
        yield draft


def _tables(league_id: int) -> list[QuerySet[Any]]:
    """The whole league, with the center's awards, every person, and its bowlers' entries in other leagues."""
    tables = [rows_of(model, league_id) for model in league_tables() if model is not Entry]
    return [*tables, Award.objects.all(), Bowler.objects.all(), Entry.objects.filter(bowler__entries__league=league_id)]


def _is_part_of_a_match(model: type[Model]) -> bool:
    """Whether a match's version tells when its rows of that table have changed."""
    return "match" in (path_to_league(model) or ())


def _match_versions(league_id: int) -> dict[int, str | None]:
    matches = Match.objects.filter(night__league=league_id).annotate(version=topics.match_version())
    return dict(matches.values_list("pk", "version"))


def _read(tables: list[QuerySet[Any]]) -> Tables:
    return {table.model: _rows(table) for table in tables}


def _rows(table: QuerySet[Any]) -> list[dict[str, Any]]:
    """Stamps are left out, since every finished game renews them."""
    columns = [each.attname for each in table.model._meta.concrete_fields if each.attname not in UNLOGGED]
    return list(table.order_by("pk").values("id", *columns))


@contextmanager
def _on_the_draft_database() -> Iterator[None]:
    """It is empty before the block and after it. No cache is read or filled from it.

    Nothing is ever committed there, so foreign keys go unchecked: entries are copied without their other leagues.
    """
    _make_tables()
    chosen, uncached = database.set(DRAFT), writing.set(True)
    try:
        with transaction.atomic(using=DRAFT):
            yield
            transaction.set_rollback(True, using=DRAFT)
    finally:
        writing.reset(uncached)
        database.reset(chosen)


def _make_tables() -> None:
    """A thread's first draft makes them."""
    with connections[DRAFT].cursor() as cursor:
        cursor.execute("SELECT 1 FROM sqlite_master")
        if cursor.fetchone():
            return
    with connections[DRAFT].schema_editor() as editor:
        for model in apps.get_app_config("league").get_models():
            editor.create_model(model)
