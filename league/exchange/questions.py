"""What an import asks when a file does not settle something. The page and the command only word it differently."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from league.exchange.reading.fields import quoted, tidy
from league.exchange.reading.headings import heading_key
from league.rules.names import name_key
from league.rules.refusal import Refused

ALL = "all"  # in place of what a key is about: "bowled:all" answers every question of the kind "bowled"
LEAVE_OUT = "leave out"


class Typed(NamedTuple):
    """An answer that is typed, such as a date or a name."""

    label: str
    read: Callable[[str], object]  # gives the answer that the text spells, or raises Refused
    input_type: str = "text"
    suggestions: str = ""  # the id of a list of likely answers, if the page has one
    parts: Sequence[str] = ()  # labels, for an answer in several parts. Semicolons come between them


@dataclass(frozen=True)
class Question:
    """A doubt. It stops the import until it has an answer, unless it has a default."""

    key: str  # its kind and what it is about, such as "who:Bob Stone". The same doubt always has the same key
    text: str  # what is in doubt, ending in the question itself
    options: Mapping[str, str] = field(default_factory=dict)  # the label of each answer
    default: str | None = None  # what the file itself says, or an answer that changes nothing. Never a guess
    remember: Collection[str] = ()  # the answers that hold for the league's later files too
    typed: Typed | None = None
    unattended: str | None = None  # the answer that saves nothing in doubt, for an import that nobody is watching

    def option(self, text: str | None) -> str | None:
        """The option that the text spells, in any capitals."""
        if text is None or text in self.options:
            return text
        return next((option for option in self.options if name_key(option) == name_key(text)), None)

    def read(self, text: str) -> str:
        """The answer that someone gave. Raises Refused if it is none."""
        option = self.option(text)
        if option:
            return option
        if self.typed is None:
            raise Refused(f"{quoted(text)} is not one of the answers.")
        return str(self.typed.read(tidy(text)))


class Asked(NamedTuple):
    """A question that an import raised."""

    question: Question
    where: str  # such as "night.csv, row 4"
    answer: str | None = None  # None until someone gives one
    is_remembered: bool = False  # the league has had that answer since an earlier file
    error: str = ""  # what is wrong with the answer that was given

    @property
    def label(self) -> str:
        """Its answer in words."""
        return self.question.options.get(self.answer or "", self.answer or "")

    @property
    def sentence(self) -> str:
        """How it is listed among the problems, or once it has an answer, among the notes."""
        return " ".join(filter(None, [f"{self.where}:", self.error, self.question.text, self.label]))


def plain_key(key: str) -> str:
    """A question's key reduced for comparing: the same for "who:STONE, Bob" and "who:Bob Stone"."""
    kind, _, about = key.partition(":")
    if kind == "heading":
        return f"{kind}:{heading_key(about)}"
    return f"{kind}:{name_key(about)}"
