"""The one error that users are meant to read."""

from collections.abc import Sequence


class Refused(Exception):
    """Something cannot be done. Each problem says what is wrong and what to do, in a clerk's words."""

    def __init__(self, *problems: str) -> None:
        super().__init__("\n".join(problems))
        self.problems = problems


class NotAllowed(Refused):
    """This person may not do that."""


class NeedsConfirmation(Refused):
    """It can be done, but looks like a slip: ask, and go on if they are sure."""

    def __init__(
        self,
        *problems: str,
        button: str = "Save it anyway",
        names: Sequence[str] = (),
        people: Sequence[tuple[int, str]] = (),
    ) -> None:
        """`button` says what going on does. `names` are bowlers who may have been meant, and each gets a button too.

        So do `people` from outside the league, given by id with the words that tell them apart.
        """
        super().__init__(*problems)
        self.button = button
        self.names = names
        self.people = people

    def __str__(self) -> str:
        return " ".join(self.problems)

    @classmethod
    def together(cls, questions: Sequence["NeedsConfirmation"]) -> "NeedsConfirmation":
        """Several questions as one, with the buttons of the first."""
        problems = [problem for question in questions for problem in question.problems]
        first = questions[0]
        return cls(*problems, button=first.button, names=first.names, people=first.people)


class AskFirst(Refused):
    """A score cannot go in until the desk has said when its match was bowled."""
