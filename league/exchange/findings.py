"""What an import has to say: what stops it, what it asks, and what it does."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from enum import StrEnum

from league.exchange.questions import ALL, LEAVE_OUT, Asked, Question, plain_key
from league.rules.refusal import Refused
from league.rules.words import count, listed

MAX_PROBLEMS = 1000


class About(StrEnum):
    """The headings of a preview, in order."""

    CLOSED = "Closed weeks that change"
    REPLACED = "Scores replaced"
    NEW_BOWLERS = "New bowlers"
    TEAMS = "Teams"
    BOWLERS = "Changes to bowlers"
    SCHEDULE = "Changes to the schedule"
    FINAL = "Matches that have every score, and become final"
    DIFFERENT = "Where the file’s figures differ from ours"
    MISSING = "Not carried in (prizes that need these wait until you type them, from the league’s Overview)"
    LOOK = "Worth a look"
    REMEMBERED = "Answers remembered from earlier files"
    ASSUMED = "Assumed, unless you say otherwise"
    LEFT_OUT = "Left out"


class Findings:
    """Collected while an import runs. If there is any problem, nothing is saved.

    `given` has the answers that came with the file, and `remembered` the league's, each by its question's key.
    """

    def __init__(self, given: Mapping[str, str], remembered: Mapping[str, str], *, is_unattended: bool = False) -> None:
        self.given = {plain_key(key): answer for key, answer in given.items()}
        self.remembered = {plain_key(key): answer for key, answer in remembered.items()}
        self.is_unattended = is_unattended
        self.problems: dict[str, int] = {}  # each with its row
        self.notes: dict[About, dict[str, None]] = {about: {} for about in About}
        self.questions: dict[str, Asked] = {}  # by plain key. One with no answer is also a problem
        self.offered: dict[str, Asked] = {}  # by plain key: how the file is read, which a person may change
        self.to_remember: list[Asked] = []  # each replaces the league's earlier answer

        # How many of each noun, such as "game".
        self.added: Counter[str] = Counter()
        self.changed: Counter[str] = Counter()
        self.removed: Counter[str] = Counter()

    # Questions

    def given_for(self, key: str) -> str | None:
        """The answer that came with the file, without raising the question."""
        kind = key.partition(":")[0]
        return self.given.get(plain_key(key)) or self.given.get(f"{kind}:{ALL}")

    def remembered_for(self, key: str) -> str | None:
        return self.remembered.get(plain_key(key))

    def has_answer(self, key: str) -> bool:
        return bool(self.given_for(key) or self.remembered_for(key))

    def ask(self, question: Question, where: str, row: int = 0) -> str | None:
        """The answer: the one given, or else the one remembered, or else the default. A key is only asked once.

        With none, the question becomes a problem: go on to find the others, and nothing will be saved.
        """
        key = plain_key(question.key)
        if key not in self.questions:
            asked = self.questions[key] = self._answered(question, where)
            if asked.answer is None:
                self.problem(asked.sentence, row)
        return self.questions[key].answer

    def _answered(self, question: Question, where: str) -> Asked:
        given = self._with_given_answer(question, where)
        remembered = question.option(self.remembered_for(question.key))
        if given.answer:
            self.to_remember.append(given)
        if given.error or given.answer not in (None, remembered):
            return given
        if remembered:
            asked = Asked(question, where, remembered, is_remembered=True)
            self.note(About.REMEMBERED, f"{question.text} {asked.label}")
            return asked
        asked = Asked(question, where, question.default or (question.unattended if self.is_unattended else None))
        if asked.answer:
            self.note(About.ASSUMED, asked.sentence)
        return asked

    def ask_or_stop(self, question: Question, where: str) -> str:
        """Like `ask`, but the import stops here without an answer, since later problems would only be its echoes."""
        answer = self.ask(question, where)
        if answer is None:
            raise self._refusal()
        return answer

    def ask_or_leave_out(self, question: Question, where: str) -> str | None:
        """Like `ask`, with one more answer: to leave out what is in doubt. That gives None too."""
        options = {**question.options, LEAVE_OUT: "Leave out for now"}
        answer = self.ask(replace(question, options=options, unattended=LEAVE_OUT), where)
        return None if answer == LEAVE_OUT else answer

    def offer(self, question: Question, where: str) -> str | None:
        """For a question that needs no answer, such as which week to take. Returns the one given, or the default."""
        asked = self._with_given_answer(question, where, question.default)
        self.offered[plain_key(question.key)] = asked
        if asked.error:
            return self.ask_or_stop(question, where)
        if asked.answer in question.remember:
            self.to_remember.append(asked)
        return asked.answer

    def _with_given_answer(self, question: Question, where: str, otherwise: str | None = None) -> Asked:
        given = self.given_for(question.key)
        try:
            return Asked(question, where, question.read(given) if given else otherwise)
        except Refused as refusal:
            return Asked(question, where, error=str(refusal))

    # Problems and notes

    def problem(self, text: str, row: int = 0) -> None:
        self.problems[text] = row
        if len(self.problems) >= MAX_PROBLEMS:
            raise Refused(*self._refusal().problems, f"These are the first {MAX_PROBLEMS:,} problems.")

    def refuse_if_any(self) -> None:
        if self.problems:
            raise self._refusal()

    def _refusal(self) -> Refused:
        return Refused(*sorted(self.problems, key=lambda text: self.problems[text]))

    def note(self, about: About, text: str, changed: str = "") -> None:
        """Each note is listed once, in the order given. `changed` is a noun, to count one more in the summary."""
        self.notes[about][text] = None
        if changed:
            self.changed[changed] += 1

    @property
    def sections(self) -> list[tuple[About, list[str]]]:
        """Each heading that has notes, with them."""
        return [(about, list(notes)) for about, notes in self.notes.items() if notes]

    @property
    def effects(self) -> list[tuple[About, list[str]]]:
        """The sections that say what the import does, and not how it came by its answers."""
        return [(about, notes) for about, notes in self.sections if about not in (About.REMEMBERED, About.ASSUMED)]

    @property
    def summary(self) -> str:
        """Such as "36 games added; 2 games changed". Empty if nothing is."""
        parts = []
        for verb, counts in (("added", self.added), ("changed", self.changed), ("removed", self.removed)):
            things = [count(number, noun) for noun, number in counts.items() if number]
            if things:
                parts.append(f"{listed(things)} {verb}")
        return "; ".join(parts)
