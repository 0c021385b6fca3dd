"""The record of one change as it is made: each row before and after, and what those rows affect."""

import datetime
import uuid
from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any, TypeVar

from django.core.exceptions import ValidationError
from django.db.models import DecimalField, Model, ProtectedError

from league.models import Change, Entry, Game, Match, Series
from league.models.history import LoggedRow, State
from league.queries import topics
from league.queries.history.changes import ids_in, is_in_play, series_in, states_of
from league.rules.facts import SIDES
from league.rules.refusal import Refused

M = TypeVar("M", bound=Model)

UNLOGGED = {"id", "stamp", "link_key"}
_WRITTEN_AS_TEXT = (datetime.date, datetime.time, uuid.UUID)


def snapshot(row: Model) -> State:
    """A row's fields as JSON holds them."""
    return state_of(type(row), {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields})


def state_of(model: type[Model], values: Mapping[str, Any]) -> State:
    """The same, from the row's values by column name."""
    state = {}
    for field in model._meta.concrete_fields:
        if field.attname in UNLOGGED:
            continue
        value = values[field.attname]
        if isinstance(value, _WRITTEN_AS_TEXT):
            value = str(value)
        elif value is not None and isinstance(field, DecimalField):
            value = f"{Decimal(value):.2f}"
        state[field.attname] = value
    return state


def logged_row(model: str, pk: int, before: State | None, after: State | None) -> LoggedRow:
    """An update is cut down to the fields that changed. A game's fields only make sense together."""
    if before and after and model != "game":
        changed = [name for name in after if after[name] != before[name]]
        before = {name: before[name] for name in changed}
        after = {name: after[name] for name in changed}
    return {"model": model, "id": pk, "before": before, "after": after}


def still_in_use(row: Model, error: ProtectedError) -> Refused:
    kinds = sorted({str(each._meta.verbose_name_plural) for each in error.protected_objects})
    return Refused(f"{row} cannot be removed while it still has {' and '.join(kinds)}.")


class Log:
    """Saves and deletes rows, remembering each before and after."""

    def __init__(self, entry: Change) -> None:
        self.entry = entry
        self.topics: set[str] = set()
        self.sides: set[tuple[int, int]] = set()  # (match id, side) of each sheet written on
        self.people: set[int] = set()  # the bowlers changed, who may be in other leagues too
        self.games: dict[int, Game] = {}  # those saved or deleted one at a time, by id
        self.finished: set[Entry] = set()  # those whose game an entry screen has ended, or reopened
        self.moves_results = False
        self.changed_a_secret = False  # which no logged row holds, so the history gets the change's words alone
        self.by_keys = False  # the entry screen keeps its own sheets' versions, and other sheets cannot change

    def save(self, row: M, *, check: bool = False, before: State | None = None) -> M:
        """`check` turns a broken constraint into a refusal. `before` spares a query, if read inside this change."""
        if check:
            _check(row)
        if before is None and not row._state.adding:
            before = snapshot(type(row)._default_manager.get(pk=row.pk))
        after = snapshot(row)
        if before is None:
            row.save(force_insert=True)
        elif before != after:
            row.save(update_fields=[name for name in after if after[name] != before[name]])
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
            raise still_in_use(row, error) from None

    def delete_all(self, rows: Sequence[Model]) -> None:
        """Rows of one model that were read inside this change, and that nothing else refers to."""
        for row in rows:
            self._note(row, snapshot(row), None)
        if rows:
            type(rows[0])._default_manager.filter(pk__in=[row.pk for row in rows]).delete()

    def record(self, rows: Sequence[LoggedRow]) -> None:
        """Log rows that have been written in bulk, as if they had been saved here. It takes three queries at most."""
        self.entry.rows.extend(rows)
        self.moves_results |= bool(rows)
        sheets = _sheets_of_series(rows)
        self.sides.update(sheets.values())
        for row in rows:
            if row["model"] != "game":
                self._note_sheets(row, sheets.get(row["id"]))
                self._note_people(row)
        self.people.update(Entry.objects.filter(pk__in=ids_in(rows, "entry")).values_list("bowler", flat=True))
        match_ids = ids_in(rows, "match")
        self.topics.update(map(topics.match_topic, match_ids))
        for match in Match.objects.filter(pk__in=match_ids):
            self.touch(match)

    def touch(self, match: Match) -> None:
        """Tell the screens that show this match."""
        self.topics |= {topics.match_topic(match.pk), topics.pair_topic(match.lane)}
        if match.visit_lane:
            self.topics.add(topics.pair_topic(match.visit_lane))

    def _note(self, row: Model, before: State | None, after: State | None) -> None:
        model = str(row._meta.model_name)
        whole: LoggedRow = {"model": model, "id": row.pk, "before": before, "after": after}
        self.entry.rows.append(logged_row(model, row.pk, before, after))
        self._note_sheets(whole)
        self._note_people(whole)
        if isinstance(row, Game):
            self._note_game(row, whole)
        else:
            self.moves_results = True
        if isinstance(row, Match):
            self.touch(row)

    def _note_sheets(self, row: LoggedRow, sheet_now: tuple[int, int] | None = None) -> None:
        """The sheets that a series is on or has left, and both of a match whose teams have changed.

        `sheet_now` is where the series is, for a row that names only the fields that changed.
        """
        before, after = row["before"], row["after"]
        if row["model"] == "series":
            match_id, side = sheet_now or (0, 0)
            self.sides.update((state.get("match_id", match_id), state.get("side", side)) for state in states_of(row))
        elif row["model"] == "match" and before and after and _teams(before) != _teams(after):
            self.sides.update((row["id"], side) for side in SIDES)

    def _note_people(self, row: LoggedRow) -> None:
        if row["model"] == "bowler":
            self.people.add(row["id"])
        elif row["model"] == "entry":
            self.people.update(state["bowler_id"] for state in states_of(row) if "bowler_id" in state)

    def _note_game(self, game: Game, row: LoggedRow) -> None:
        """A ball in an unfinished game is the one write that moves no result."""
        self.games[row["id"]] = game
        self.sides.add((game.series.match_id, game.series.side))
        if self.by_keys and all(map(is_in_play, states_of(row))):
            return
        self.moves_results = True
        if row["before"] and not is_in_play(row["before"]):
            self.topics.add(topics.EDITS)  # even by keys, changing a finished game is a correction
        if self.by_keys and game.series.entry:
            self.finished.add(game.series.entry)


def _sheets_of_series(rows: Sequence[LoggedRow]) -> dict[int, tuple[int, int]]:
    """By id: the match and side of each series that these rows or their games belong to, if it is still there.

    One that they only made or removed is left out, since its own row says where it is.
    """
    changed = ids_in((row for row in rows if row["before"] and row["after"]), "series")
    unplaced = (series_in(rows) - ids_in(rows, "series")) | changed
    series = Series.objects.filter(pk__in=unplaced).values_list("pk", "match", "side")
    return {pk: (match_id, side) for pk, match_id, side in series}


def _check(row: Model) -> None:
    try:
        row.full_clean(exclude=[field.name for field in row._meta.fields if not field.editable])
    except ValidationError as error:
        raise Refused(*error.messages) from None


def _teams(match: State) -> tuple[int | None, int | None]:
    return match.get("odd_team_id"), match.get("even_team_id")
