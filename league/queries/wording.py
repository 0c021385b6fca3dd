"""Logged rows in bowlers' words. They are worded when shown, so a bowler goes by today's name."""

import datetime
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from django.apps import apps
from django.db.models import Field

from league.models import Change
from league.queries.changes import LoggedRow, makes_league
from league.rules.facts import Kind
from league.rules.settings import SETTINGS
from league.rules.words import count

MOST_ROWS = 24  # shown for one change; an import or a redrawn schedule may have thousands

State = dict[str, Any]

# What a row of each model is called. A model comes before those that it refers to, so one pass loads them all.
_NAMES = {
    "game": "{series_id}, game {number}",
    "series": "{entry_id}",
    "payment": "Payment by {entry_id}{team_id}, {date}",
    "place": "{entry_id} on {team_id}",
    "rerate": "Re-rating of {entry_id}",
    "adjustment": "Points of {team_id} in week {week}",
    "match": "{night_id}: {odd_team_id} v {even_team_id}",
    "leaguenight": "Week {week}",
    "entry": "{name}",
    "team": "{name}",
    "bowler": "{name}",
    "league": "{name}",
}
_LABELS = {
    "entry_id": "bowler",
    "series_id": "bowler",
    "odd_team_id": "team on the odd lane",
    "even_team_id": "team on the even lane",
    "visit_date": "pre-bowl or make-up on",
    "visit_lane": "pre-bowl or make-up lane",
}
_UNSAID = {"league_id", "match_id", "bowler_id", "uid", "token", "open_games"}
_KINDS = {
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
    change: Change
    match: str
    differences: list[Difference]
    more: int  # rows not shown


def worded(changes: Sequence[Change]) -> list[Worded]:
    """With one query for each model, however many changes there are. A league's making has no "before" to show."""
    nets = [[] if makes_league(each) else _net_rows(each) for each in changes]
    names = _Names(changes, [row for rows in nets for row in rows[:MOST_ROWS]])
    return [
        Worded(
            each,
            names.name("match", each.match_id) if each.match_id else "",
            list(
                dict.fromkeys(
                    found for row in rows[:MOST_ROWS] for found in names.differences(row) if found.before != found.after
                )
            ),
            max(len(rows) - MOST_ROWS, 0),
        )
        for each, rows in zip(changes, nets, strict=True)
    ]


def _net_rows(change: Change) -> list[LoggedRow]:
    """Each row once, from how the change found it to how it left it, less those that only keep the books straight."""
    net: dict[tuple[str, int], LoggedRow] = {}
    for row in change.rows:
        if "opens" in row or (row["model"] in ("bowler", "league") and not (row["before"] and row["after"])):
            continue
        first = net.get((row["model"], row["id"]), row)
        before = first["before"] and (row["before"] or {}) | first["before"]
        net[row["model"], row["id"]] = row | {
            "before": before,
            "after": row["after"] and (first["after"] or {}) | row["after"],
        }
    return [
        row
        for row in net.values()
        if row["before"] != row["after"] and (row["model"] != "game" or _game(row["before"]) != _game(row["after"]))
    ]


def _game(state: State | None) -> str:
    if not state:
        return ""
    kind, total, missed = state["kind"], state["total"], state["frames_missed"]
    balls = state["balls"].replace("|", " ").strip()
    score = f"{total} ({balls})" if balls and total is not None else balls or ("" if total is None else str(total))
    how = "" if kind == Kind.BOWLED else _KINDS.get(kind, kind)
    return ", ".join(filter(None, (score, how, missed and f"{count(missed, 'frame')} missed")))


def _fields(model: str) -> dict[str, "Field[Any, Any]"]:
    return {field.attname: field for field in apps.get_model("league", model)._meta.concrete_fields}


def _parent(field: "Field[Any, Any]") -> str:
    return str(field.related_model._meta.model_name) if isinstance(field.related_model, type) else ""


class _Names:
    def __init__(self, changes: Sequence[Change], shown: list[LoggedRow]) -> None:
        # A row that has gone is known only from the change that made it or removed it.
        self.states: dict[tuple[str, int], State] = {
            (row["model"], row["id"]): row["before"] or row["after"]
            for each in changes
            for row in each.rows
            if not (row["before"] and row["after"])
        }
        wanted: dict[str, set[int]] = defaultdict(set, match={each.match_id for each in changes if each.match_id})
        for row in shown:
            wanted[row["model"]].add(row["id"])
        for model in _NAMES:
            for state in apps.get_model("league", model).objects.filter(pk__in=wanted[model]).values():
                self.states[model, state["id"]] = state
            states = [self.states.get((model, pk)) for pk in wanted[model]]
            states += [row[side] for row in shown if row["model"] == model for side in ("before", "after")]
            for name, field in _fields(model).items():
                if parent := _parent(field):
                    wanted[parent] |= {state[name] for state in states if state and state.get(name)}

    def name(self, model: str, pk: int) -> str:
        if (state := self.states.get((model, pk))) is None or model not in _NAMES:
            noun = "bowler" if model in ("series", "entry") else apps.get_model("league", model)._meta.verbose_name
            return f"A {noun} since removed"
        said = {name: self._value(model, name, state.get(name)) for name in _fields(model) if name in _NAMES[model]}
        return _NAMES[model].format(**said) or state.get("guest") or "Vacancy"

    def _value(self, model: str, name: str, value: Any) -> str:
        field = _fields(model)[name]
        if value is None:
            return "bye" if name in ("odd_team_id", "even_team_id") else ""
        if parent := _parent(field):
            return self.name(parent, value)
        if isinstance(value, bool):
            return "yes" if value else "no"
        if isinstance(day := field.to_python(value), datetime.date):
            return f"{day.day} {day:%b %Y}"
        return str(dict(field.flatchoices).get(value, value))

    def differences(self, row: LoggedRow) -> Iterator[Difference]:
        model, before, after = row["model"], row["before"], row["after"]
        what, fields = self.name(model, row["id"]), _fields(model)
        if model == "game":
            if before and after and before["series_id"] != after["series_id"]:
                yield Difference(what, *(self.name("series", each["series_id"]) for each in (before, after)))
            yield Difference(what, _game(before), _game(after))
        elif model == "payment" and "amount" in (before or after):
            yield Difference(what, *(each["amount"] if each else "" for each in (before, after)))
        elif before and after:
            for name in [name for name in after if name in fields and name not in _UNSAID]:
                if name == "settings":
                    yield from _rules(before[name], after[name])
                else:
                    values = (self._value(model, name, each.get(name)) for each in (before, after))
                    yield Difference(f"{what}: {_label(fields[name])}", *values)
        else:
            details = [
                f"{_label(fields[name])} {self._value(model, name, value)}"
                for name, value in (before or after).items()
                if name in fields
                and name not in {*_UNSAID, "settings", "side"}
                and f"{{{name}}}" not in _NAMES.get(model, "")
                if value not in (None, "") and fields[name].to_python(value) != fields[name].get_default()
            ]
            said = ", ".join(details) or "in the league"
            yield Difference(what, said if before else "", said if after else "")


def _label(field: "Field[Any, Any]") -> str:
    return _LABELS.get(field.attname, str(field.verbose_name))


def _rules(before: State, after: State) -> Iterator[Difference]:
    for setting in SETTINGS.values():
        values = [each.get(setting.key) for each in (before, after)]
        yield Difference(
            setting.label, *("" if raw is None else setting.sentence(setting.value.read(raw)) for raw in values)
        )
