"""Logged rows in bowlers' words. They are worded when shown, so a bowler goes by today's name."""

import datetime
from collections import defaultdict
from collections.abc import Iterator, Sequence
from string import Formatter
from typing import Any, NamedTuple

from django.apps import apps
from django.db.models import Field
from django.utils.text import Truncator

from league.models import Change
from league.models.history import LoggedRow, State
from league.queries.history.changes import makes_league, net_rows, parents_of, states_of
from league.queries.league_tables import parents_first
from league.rules.facts import Kind
from league.rules.settings import SETTINGS
from league.rules.values import Setting
from league.rules.words import count, short_date

MOST_ROWS = 24  # shown for one change; an import or a redrawn schedule may have thousands

# What a row of each model is called. One that is not here goes by its model's verbose name.
_NAMES = {
    "game": "{series_id}, game {number}",
    "series": "{entry_id}",
    "payment": "Payment by {entry_id}{team_id}, {date}",
    "extracharge": "{reason}: {entry_id}{team_id}, {date}",
    "cashline": "{reason}, {date}",
    "openingbalance": "Balance carried in",
    "card": "Card of {entry_id}",
    "awardmark": "{award}: {entry_id}{guest}, week {week}",
    "award": "Award “{name}”",
    "potentry": "{entry_id} in {pot}, {night_id}",
    "potdraw": "Pot entries, {night_id}",
    "potpayout": "Handed to {entry_id} from the pots, {night_id}",
    "jackpottakings": "{pot}, {night_id}",
    "captain": "Captain of {team_id}",
    "signature": "Word of {team_id} on the scores",
    "place": "{entry_id} on {team_id}",
    "rerate": "Re-rating of {entry_id}",
    "adjustment": "Points of {team_id} in week {week}",
    "answer": "Answer remembered",
    "match": "{night_id}: {odd_team_id} v {even_team_id}",
    "leaguenight": "Week {week}",
    "entry": "{name}",
    "team": "{name}",
    "bowler": "{name}",
    "notice": "Notice “{text}”",
    "handbook": "By-laws and officers",
    "centre": "The center",
    "league": "{name}",
}
_LABELS = {
    "entry_id": "bowler",
    "series_id": "bowler",
    "odd_team_id": "team on the odd lane",
    "even_team_id": "team on the even lane",
    "absentee_id": "absentee score of",
    "turns": "turn in each game",
    "visit_date": "pre-bowl or make-up on",
    "visit_lane": "pre-bowl or make-up lane",
}
_AMOUNTS = {"payment", "extracharge", "potpayout"}  # rows whose name says everything but the amount
_NEVER_SHOWN = {
    "book_average",
    "figures",
    "when",
    "last_season_id",
    "league_id",
    "match_id",
    "bowler_id",
    "uid",
    "token",
    "open_games",
    "former_names",
    "needs_check",
}
_KINDS = {
    Kind.BOWLED: "",
    Kind.LATE: "came late",
    Kind.HURT: "left hurt",
    Kind.WALKED_OUT: "walked out",
    Kind.SHARED: "finished by a substitute",
    Kind.PARTIAL: "part of a game",
}


class Difference(NamedTuple):
    what: str
    before: str  # empty when there was nothing
    after: str


class Worded(NamedTuple):
    """A change as the history shows it."""

    change: Change
    match: str
    differences: list[Difference]
    more: int  # rows not shown


def worded(changes: Sequence[Change]) -> list[Worded]:
    """With one query for each model, however many changes there are."""
    rows = {change.pk: _rows_to_show(change) for change in changes}
    names = _Names(changes, [row for own in rows.values() for row in own[:MOST_ROWS]])
    return [_worded(change, rows[change.pk], names) for change in changes]


def _worded(change: Change, rows: list[LoggedRow], names: "_Names") -> Worded:
    differences = []
    for row in rows[:MOST_ROWS]:
        for each in _differences(row, names):
            if each.before != each.after and each not in differences:
                differences.append(each)
    match = names.name("match", change.match_id) if change.match_id else ""
    return Worded(change, match, differences, max(len(rows) - MOST_ROWS, 0))


def _rows_to_show(change: Change) -> list[LoggedRow]:
    """Each row once, less those that only keep the books straight. A league's making has no "before" to show."""
    if makes_league(change):
        return []
    rows = net_rows(row for row in change.rows if not _is_bookkeeping(row))
    return [row for row in rows if row["model"] != "game" or _game(row["before"]) != _game(row["after"])]


def _is_bookkeeping(row: LoggedRow) -> bool:
    """Writing down a lineup or a bracket's seats, or making or removing the person behind a league's bowler."""
    is_update = row["before"] is not None and row["after"] is not None
    return "opens" in row or row["model"] == "bracketseat" or (row["model"] in ("bowler", "league") and not is_update)


def _differences(row: LoggedRow, names: "_Names") -> Iterator[Difference]:
    model, before, after = row["model"], row["before"], row["after"]
    what = names.name(model, row["id"])
    state = states_of(row)[0]
    if model == "game":
        if before and after and before["series_id"] != after["series_id"]:
            yield Difference(what, names.name("series", before["series_id"]), names.name("series", after["series_id"]))
        yield Difference(what, _game(before), _game(after))
    elif model in _AMOUNTS and "amount" in state:
        yield Difference(what, (before or {}).get("amount", ""), (after or {}).get("amount", ""))
    elif model == "answer":
        yield Difference(what, (before or {}).get("wording", ""), (after or {}).get("wording", ""))
    elif model == "potdraw":
        yield Difference(what, "closed" if before else "open", "closed" if after else "open")
    elif before and after:
        yield from _changed_fields(model, what, before, after, names)
    elif before:
        yield Difference(what, _details(model, state, names), "")
    else:
        yield Difference(what, "", _details(model, state, names))


def _changed_fields(model: str, what: str, before: State, after: State, names: "_Names") -> Iterator[Difference]:
    for column, field in _fields_in(model, after).items():
        if column == "settings":
            yield from _rules(before[column], after[column])
        elif column not in _NEVER_SHOWN:
            was = names.value(model, column, before.get(column))
            now = names.value(model, column, after[column])
            yield Difference(f"{what}: {_label(field)}", was, now)


def _details(model: str, state: State, names: "_Names") -> str:
    """A row that was made or removed: whatever is not in its name, and is not the default."""
    skipped = {*_NEVER_SHOWN, *_columns_in_name(model), "settings", "side"}
    details = []
    for column, field in _fields_in(model, state).items():
        value = state[column]
        if column in skipped or value in (None, ""):
            continue
        if field.to_python(value) != field.get_default():
            details.append(f"{_label(field)} {names.value(model, column, value)}")
    return ", ".join(details) or "in the league"


def _game(state: State | None) -> str:
    if not state:
        return ""
    parts = [_score(state), _KINDS.get(state["kind"], state["kind"])]
    if state["frames_missed"]:
        parts.append(f"{count(state['frames_missed'], 'frame')} missed")
    return ", ".join(part for part in parts if part)


def _score(game: State) -> str:
    balls: str = game["balls"].replace("|", " ").strip()
    if game["total"] is None:
        return balls
    return f"{game['total']} ({balls})" if balls else str(game["total"])


def _rules(before: State, after: State) -> Iterator[Difference]:
    for setting in SETTINGS.values():
        yield Difference(setting.label, _sentence(setting, before), _sentence(setting, after))


def _sentence(setting: Setting, settings: State) -> str:
    raw = settings.get(setting.key)
    return "" if raw is None else setting.sentence(setting.value.read(raw))


def _fields(model: str) -> dict[str, "Field[Any, Any]"]:
    return {field.attname: field for field in apps.get_model("league", model)._meta.concrete_fields}


def _fields_in(model: str, state: State) -> dict[str, "Field[Any, Any]"]:
    """In the model's order, since PostgreSQL does not keep the order of a state's keys."""
    return {column: field for column, field in _fields(model).items() if column in state}


def _label(field: "Field[Any, Any]") -> str:
    return _LABELS.get(field.attname, str(field.verbose_name))


def _columns_in_name(model: str) -> list[str]:
    return [column for _, column, _, _ in Formatter().parse(_NAMES.get(model, "")) if column]


class _Names:
    """What to call the rows that some changes show, and the rows that those refer to."""

    def __init__(self, changes: Sequence[Change], shown: list[LoggedRow]) -> None:
        self._states: dict[tuple[str, int], State] = {}
        for change in changes:
            self._remember_made_and_removed(change)
        wanted: dict[str, set[int]] = defaultdict(set)
        wanted["match"] = {change.match_id for change in changes if change.match_id}
        for row in shown:
            wanted[row["model"]].add(row["id"])
            for state in states_of(row):
                _want_parents(wanted, row["model"], state)
        for model in reversed(parents_first()):  # so that one pass loads the rows that others refer to
            self._load(model._meta.model_name or "", wanted)

    def _remember_made_and_removed(self, change: Change) -> None:
        """A row that has gone is known only from the change that made it or removed it."""
        for row in change.rows:
            states = states_of(row)
            if len(states) == 1:
                self._states[row["model"], row["id"]] = states[0]

    def _load(self, model: str, wanted: dict[str, set[int]]) -> None:
        for state in apps.get_model("league", model).objects.filter(pk__in=wanted[model]).values():
            self._states[model, state["id"]] = state
        for pk in list(wanted[model]):
            _want_parents(wanted, model, self._states.get((model, pk), {}))

    def name(self, model: str, pk: int) -> str:
        state = self._states.get((model, pk))
        noun = "bowler" if model in ("series", "entry") else str(apps.get_model("league", model)._meta.verbose_name)
        if state is None:
            return f"A {noun} since removed"
        if model not in _NAMES:
            return noun.capitalize()
        values = {column: self.value(model, column, state.get(column)) for column in _columns_in_name(model)}
        return _NAMES[model].format(**values) or state.get("guest") or "Vacancy"

    def value(self, model: str, column: str, value: Any) -> str:
        """One field's value in words."""
        if value is None:
            return "bye" if column in ("odd_team_id", "even_team_id") else ""
        if isinstance(value, bool):
            return "yes" if value else "no"
        if isinstance(value, list):
            return ", ".join(map(str, value))
        if column == "move_rulings":
            return "; ".join(f"{key.replace('_', ' ')}: {ruling}" for key, ruling in value.items())
        if column == "earlier_points":
            return "; ".join("–".join(filter(None, points)) for _, points in sorted(value.items()))
        parent = parents_of(model).get(column)
        if parent:
            return self.name(parent, value)
        field = _fields(model)[column]
        day = field.to_python(value)
        if isinstance(day, datetime.date):
            return short_date(day, weekday=False)
        return Truncator(str(dict(field.flatchoices).get(value, value))).chars(300)


def _want_parents(wanted: dict[str, set[int]], model: str, state: State) -> None:
    for column, parent in parents_of(model).items():
        if state.get(column):
            wanted[parent].add(state[column])
