"""What an import has to say: what stops it, what it asks, and what it does."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from enum import StrEnum

from league.exchange.reading.fields import quoted, tidy
from league.exchange.reading.questions import ALL, Asked, Option, Question, plain_key
from league.rules.refusal import Refused
from league.rules.words import count, listed

MAX_PROBLEMS = 1000
LEAVE_OUT = Option("leave out", "Leave out for now", leaves_out=True)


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
    MISSING = "Not carried in. Prizes that need these wait until you type them, from the league’s Overview"
    LOOK = "Worth a look"
    REMEMBERED = "Answers remembered from earlier files"
    ASSUMED = "Assumed, unless you say otherwise"
    LEFT_OUT = "Left out"


class Findings:
    """Collected while an import runs. If there is any problem, nothing is saved.

    `given` has the answers that came with the file, and `remembered` the league's, each by its question's key.
    """

    def __init__(
        self,
        given: Mapping[str, str] | None = None,
        remembered: Mapping[str, str] | None = None,
        *,
        is_unattended: bool = False,
    ) -> None:
        self.given = {plain_key(key): value for key, value in (given or {}).items()}
        self.remembered = {plain_key(key): value for key, value in (remembered or {}).items()}
        self.is_unattended = is_unattended
        self.problems: dict[str, dict[str, int]] = {}  # by file: each problem, with its row
        self.notes: dict[About, dict[str, None]] = {about: {} for about in About}
        self.questions: dict[str, Asked] = {}  # by plain key. One with no answer is also a problem
        self.offered: dict[str, Asked] = {}  # by plain key: how the file is read, which a person may change
        self.to_remember: list[tuple[Question, Option]] = []  # each replaces the league's earlier answer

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

    def answer_to(self, key: str) -> str | None:
        return self.given_for(key) or self.remembered_for(key)

    def ask(self, question: Question, where: str, file: str = "", row: int = 0) -> str | None:
        """The answer: the one given, or else the one remembered, or else the default. A key is only asked once.

        With none, the question becomes a problem: go on to find the others, and nothing will be saved.
        """
        key = plain_key(question.key)
        if key in self.questions:
            return self.questions[key].answer
        remembered = question.option(self.remembered_for(key))
        given, error = self._given_option(question)
        option = None if error else given or remembered or self._assumed_option(question)
        if option is None:
            self.questions[key] = Asked(question, where, None, error=error)
            self.problem(file, row, self.questions[key].problem)
            return None

        self.questions[key] = Asked(question, where, option, is_remembered=option is remembered)
        if option is remembered:
            self.note(About.REMEMBERED, f"{question.text} {option.label}")
        elif option is not given:
            self.note(About.ASSUMED, f"{where}: {question.with_flags(assumed=option.value)}")
        if given:
            self.to_remember.append((question, given))
        return option.value

    def settle(self, question: Question, where: str) -> str:
        """Like `ask`, but the import stops here without an answer, since later problems would only be its echoes."""
        answer = self.ask(question, where)
        if answer is None:
            raise Refused(*self._problems_in_order())
        return answer

    def ask_or_leave_out(self, question: Question, where: str) -> str | None:
        """Like `ask`, with one more answer: to leave out what is in doubt. That gives None too."""
        answer = self.ask(replace(question, options=[*question.options, LEAVE_OUT]), where)
        return None if answer == LEAVE_OUT.value else answer

    def offer(self, question: Question, where: str) -> str | None:
        """For a question that needs no answer, such as which week to take. Returns the one given, or the default."""
        given, error = self._given_option(question)
        offered = Asked(question, where, given or question.option(question.default))
        self.offered[plain_key(question.key)] = offered
        if error:
            return self.settle(question, where)
        if given and given.remember:
            self.to_remember.append((question, given))
        return offered.answer

    def _given_option(self, question: Question) -> tuple[Option | None, str]:
        """The answer that was given, or what is wrong with it."""
        text = self.given_for(question.key)
        option = question.option(text)
        if text is None or option:
            return option, ""
        if question.typed is None:
            return None, f"{quoted(text)} is not one of the answers."
        try:
            value = str(question.typed.read(tidy(text)))
        except Refused as refusal:
            return None, str(refusal)
        return question.option(value) or Option(value, tidy(text), remember=question.typed.remember), ""

    def _assumed_option(self, question: Question) -> Option | None:
        if question.default is not None:
            return question.option(question.default)
        if self.is_unattended:
            return next((option for option in question.options if option.leaves_out), None)
        return None

    # Problems and notes

    def problem(self, file: str, row: int, text: str) -> None:
        self.problems.setdefault(file, {})[text] = row
        if sum(len(each) for each in self.problems.values()) >= MAX_PROBLEMS:
            raise Refused(*self._problems_in_order(), f"These are the first {MAX_PROBLEMS:,} problems.")

    def refuse_if_any(self) -> None:
        if self.problems:
            raise Refused(*self._problems_in_order())

    def _problems_in_order(self) -> list[str]:
        in_order = []
        for rows in self.problems.values():
            in_order += [text for text, _ in sorted(rows.items(), key=lambda problem: problem[1])]
        return in_order

    def without_questions(self, problems: Iterable[str]) -> list[str]:
        """The problems for a page that shows the questions as fields."""
        questions = {asked.problem for asked in self.questions.values()}
        return [problem for problem in problems if problem not in questions]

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
    def summary(self) -> str:
        """Such as "36 games added; 2 games changed". Empty if nothing is."""
        parts = []
        for verb, counts in (("added", self.added), ("changed", self.changed), ("removed", self.removed)):
            things = [count(number, noun) for noun, number in counts.items() if number]
            if things:
                parts.append(f"{listed(things)} {verb}")
        return "; ".join(parts)
