"""A number that can show its working."""

from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal

from league.rules.words import plain


@dataclass(slots=True, eq=False)
class Figure:
    """Made by the calculation itself, whose inputs `words` closes over. Nothing is worded until someone asks."""

    value: int
    words: Callable[[], str]
    provisional: bool = False

    @property
    def working(self) -> str:
        return self.words() + (". Provisional until the series ends" if self.provisional else "")

    def __str__(self) -> str:
        return str(self.value)


@dataclass(slots=True, eq=False)
class Explained:
    """The same for anything else that is shown: points, a percentage, a note."""

    value: Decimal | str
    words: Callable[[], str]
    provisional: bool = False

    @property
    def working(self) -> str:
        return self.words() + (". Provisional" if self.provisional else "")

    def __str__(self) -> str:
        return self.value if isinstance(self.value, str) else plain(self.value)
