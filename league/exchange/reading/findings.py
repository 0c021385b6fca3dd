"""What an import has to say: what stops it, and what it does."""

from collections import Counter
from dataclasses import dataclass, field
from enum import StrEnum

from league.rules.refusal import Refused
from league.rules.words import count, listed

MAX_PROBLEMS = 1000


class About(StrEnum):
    """The headings of a preview, in order."""

    REPLACED = "Scores replaced"
    NEW_BOWLERS = "New bowlers"
    TEAMS = "Teams"
    BOWLERS = "Changes to bowlers"
    SCHEDULE = "Changes to the schedule"
    FINAL = "Matches that have every score, and become final"
    DIFFERENT = "Where the file’s figures differ from ours"
    LOOK = "Worth a look"
    LEFT_OUT = "Left out"


@dataclass
class Findings:
    problems: dict[str, dict[str, int]] = field(default_factory=dict)  # by file: each problem, with its row
    notes: dict[About, dict[str, None]] = field(default_factory=lambda: {about: {} for about in About})
    spellings: dict[str, list[str]] = field(default_factory=dict)  # a name in the file, and whose it may be
    added: Counter[str] = field(default_factory=Counter)  # by noun
    changed: Counter[str] = field(default_factory=Counter)
    removed: Counter[str] = field(default_factory=Counter)

    def problem(self, file: str, row: int, text: str) -> None:
        self.problems.setdefault(file, {})[text] = row
        if sum(map(len, self.problems.values())) >= MAX_PROBLEMS:
            raise Refused(*self._problems(), f"These are the first {MAX_PROBLEMS:,} problems.")

    def refuse_if_any(self) -> None:
        if self.problems:
            raise Refused(*self._problems())

    def _problems(self) -> list[str]:
        return [text for rows in self.problems.values() for text in sorted(rows, key=rows.__getitem__)]

    def note(self, about: About, text: str) -> None:
        self.notes[about][text] = None

    @property
    def sections(self) -> list[tuple[About, list[str]]]:
        return [(about, list(notes)) for about, notes in self.notes.items() if notes]

    @property
    def summary(self) -> str:
        """Such as "36 games added; 2 games changed". Empty if nothing is."""
        parts = {"added": +self.added, "changed": +self.changed, "removed": +self.removed}
        return "; ".join(
            f"{listed(count(number, noun).replace('matchs', 'matches') for noun, number in counts.items())} {verb}"
            for verb, counts in parts.items()
            if counts
        )
