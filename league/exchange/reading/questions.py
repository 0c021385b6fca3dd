"""What an import asks when a file does not settle something. The page and the command only word it differently."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from league.exchange.reading.headings import heading_key
from league.rules.names import name_key

ALL = "all"  # in place of what a key is about: "bowled:all" answers every question of the kind "bowled"


class Option(NamedTuple):
    """One answer that a question offers."""

    value: str
    label: str
    flag: str = ""  # what gives it on the command line, if not `--answer KEY=VALUE`
    remember: bool = False  # it holds for the league's later files too
    leaves_out: bool = False  # it saves nothing that is in doubt, so an import that nobody is watching takes it


class Typed(NamedTuple):
    """An answer that is typed, such as a date or a name."""

    label: str
    read: Callable[[str], object]  # gives what the text means, or raises Refused
    flag: str = ""  # such as "--week N"
    input_type: str = "text"
    remember: bool = False
    suggestions: str = ""  # the id of a list of likely answers, if the page has one
    parts: Sequence[str] = ()  # labels, for an answer in several parts. Semicolons come between them


@dataclass(frozen=True)
class Question:
    """A doubt. It stops the import until it has an answer, unless it has a default."""

    key: str  # its kind and what it is about, such as "who:Bob Stone". The same doubt always has the same key
    text: str  # what is in doubt, ending in the question itself
    options: Sequence[Option] = ()
    default: str | None = None  # what the file itself says, or an answer that changes nothing. Never a guess
    typed: Typed | None = None

    def option(self, value: str | None) -> Option | None:
        """The option with that value, in any capitals."""
        if value is None:
            return None
        exact = [option for option in self.options if option.value == value]
        alike = [option for option in self.options if name_key(option.value) == name_key(value)]
        return next(iter(exact + alike), None)

    def with_flags(self, assumed: str | None = None) -> str:
        """The question as a command prints it: a line for each answer, with the flag that gives it."""
        lines = [self.text]
        for option in self.options:
            spelling = option.flag or flag("--answer", f"{self.key}={option.value}")
            label = f"{option.label}: assumed" if option.value == assumed else option.label
            lines.append(f"    {spelling}  ({label})")
        if self.typed:
            spelling = self.typed.flag or flag("--answer", f"{self.key}=...")
            lines.append(f"    {spelling}  ({'; '.join(self.typed.parts) or self.typed.label})")
        return "\n".join(lines)


class Asked(NamedTuple):
    """A question that an import raised."""

    question: Question
    where: str  # such as "night.csv, row 4"
    option: Option | None  # None until someone answers
    is_remembered: bool = False  # the league has had that answer since an earlier file
    error: str = ""  # what is wrong with the answer that was given

    @property
    def answer(self) -> str | None:
        return self.option.value if self.option else None

    @property
    def problem(self) -> str:
        """What stops the import while it has no answer."""
        return " ".join(filter(None, [f"{self.where}:", self.error, self.question.with_flags()]))


def plain_key(key: str) -> str:
    """A question's key reduced for comparing: the same for "who:STONE, Bob" and "who:Bob Stone"."""
    kind, _, about = key.partition(":")
    if kind == "heading":
        return f"{kind}:{heading_key(about)}"
    return f"{kind}:{name_key(about)}"


def flag(name: str, value: str) -> str:
    """A flag and its value, ready to paste into a terminal."""
    escaped = re.sub(r'["$`\\]', r"\\\g<0>", value)
    return f'{name} "{escaped}"'
