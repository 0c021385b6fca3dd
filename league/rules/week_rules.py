"""Rules for some weeks: the [[weeks]] blocks of league.toml."""

from collections.abc import Callable, Container, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from league.rules.values import Setting, Value, Whole

LAST_WEEK = 60
MOST_BLOCKS, LONGEST_NOTE = 200, 100
_WEEK = Whole(1, LAST_WEEK)
_SEASON_KEYS = ("team_size", "weeks", "pots", "points.per_pins")
_SEASON_TABLES = ("entering.", "standings.", "prizes.")


def may_change_by_week(key: str) -> bool:
    return key not in _SEASON_KEYS and not key.startswith(_SEASON_TABLES)


@dataclass(frozen=True)
class WeekRules:
    """What differs from the season's rules in a run of weeks."""

    first: int
    last: int | None  # None is the end of the season
    changes: Mapping[str, Any]  # by the name of a field of Rules
    note: str = ""

    def covers(self, week: int) -> bool:
        return self.first <= week <= (self.last or week)

    def without(self, names: Container[str]) -> "WeekRules":
        return replace(self, changes={name: value for name, value in self.changes.items() if name not in names})

    @property
    def is_whole_season(self) -> bool:
        return self.first == 1 and self.last is None

    @property
    def counts_in_standings(self) -> bool:
        return bool(self.changes.get("counts_in_standings", True))

    @property
    def title(self) -> str:
        """Such as “Week 12, No-tap night”."""
        return f"{self.when}, {self.note}" if self.note else self.when

    @property
    def when(self) -> str:
        if self.last is None:
            return f"From week {self.first}"
        return f"Week {self.first}" if self.first == self.last else f"Weeks {self.first} to {self.last}"


@dataclass(frozen=True)
class WeekBlocks(Value):
    """A list of WeekRules. Each is stored with dotted keys, and an empty value unsets a setting for those weeks."""

    settings: Callable[[], Mapping[str, Setting]]  # by field name; a function, since this is one of them

    def read(self, raw: Any) -> tuple[WeekRules, ...]:
        if not isinstance(raw, list | tuple) or len(raw) > MOST_BLOCKS:
            raise ValueError(f"at most {MOST_BLOCKS} [[weeks]] blocks")
        return tuple(self._read_block(block) for block in raw)

    def _read_block(self, raw: Any) -> WeekRules:
        if not isinstance(raw, dict):
            raise ValueError("a list of [[weeks]] blocks")
        names = {setting.key: name for name, setting in self.settings().items()}
        values = dict(dotted(raw, names))
        first, last = _read_weeks(values.pop("from", None), values.pop("to", None))
        note = " ".join(str(values.pop("note", "")).split())
        if len(note) > LONGEST_NOTE:
            raise ValueError(f"blocks with a note of at most {LONGEST_NOTE} characters")
        changes = {}
        for key, value in values.items():
            if key not in names or not may_change_by_week(key):
                raise ValueError(f"blocks of settings that can change by week, which {key} is not")
            try:
                changes[names[key]] = self.settings()[names[key]].read(value)
            except ValueError as expected:
                raise ValueError(f"blocks in which {key} is {expected}") from None
        return WeekRules(first, last, changes, note)

    def write(self, value: tuple[WeekRules, ...]) -> list[dict[str, Any]]:
        return [self._write_block(block) for block in value]

    def _write_block(self, block: WeekRules) -> dict[str, Any]:
        heading = {"from": block.first, "to": block.last, "note": block.note}
        written: dict[str, Any] = {key: value for key, value in heading.items() if value}
        for name, value in block.changes.items():
            setting = self.settings()[name]
            written[setting.key] = "" if value is None else setting.value.write(value)
        return written

    def say(self, value: tuple[WeekRules, ...]) -> str:
        return " ".join(f"{block.title}: {' '.join(self.sentences(block).values())}" for block in value)

    def sentences(self, block: WeekRules) -> dict[str, str]:
        """What a block changes, in plain words, by key."""
        said = {}
        for name, value in block.changes.items():
            setting = self.settings()[name]
            said[setting.key] = setting.sentence_or_none(value)
        return said


def _read_weeks(first: Any, last: Any) -> tuple[int, int | None]:
    expected = f"blocks with a “from” week of 1 to {LAST_WEEK}, and no “to” week before it"
    try:
        weeks = _WEEK.read(first), None if last is None else _WEEK.read(last)
    except ValueError:
        raise ValueError(expected) from None
    if weeks[1] is not None and weeks[1] < weeks[0]:
        raise ValueError(expected)
    return weeks


def dotted(table: Mapping[str, Any], keys: Container[str], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Nested tables as dotted keys, such as handicap.percent. A table that is itself one of `keys` stays whole."""
    for name, value in table.items():
        key = f"{prefix}{name.lower()}"
        if isinstance(value, dict) and key not in keys:
            yield from dotted(value, keys, f"{key}.")
        else:
            yield key, value
