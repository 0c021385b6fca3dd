"""Working out a table's columns from its lines of headings.

On paper "Points" stands over "Won", and a PDF says so. In pasted text only the order of each line's words is left, and
the upper line has gaps. There every way to pair the two lines is tried, and those that explain the most are kept.
"""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from league.exchange.standing_sheet.lines import Word
from league.rules.refusal import Refused

UNUSED = "-"  # the key of a column that is known, and holds nothing to carry in or to check by
UNKNOWN = "?"
LAST_WEEK_GAME = "game"
REPEATABLE = {UNUSED, UNKNOWN, LAST_WEEK_GAME}

MOST_TERMS = 50  # in a line of headings
MOST_LAYOUTS = 24
MOST_STEPS = 1_500_000
SPACE = 4  # points. Words of a heading that are nearer than this are one phrase
COLUMN_GAP = 12  # points. No space is this wide, so headings that are this far apart stand over their columns

_TERM = re.compile(r"-\d+-|[+-]1\b|\w+(?:-[a-z]+)*|[%+#]")
_SAME_AS = {
    **dict.fromkeys(("average", "ave"), "avg"),
    **dict.fromkeys(("handicap", "hcp", "hdc"), "hdcp"),
    **dict.fromkeys(("series", "ser"), "sers"),
    **dict.fromkeys(("y-t-d", "year-to-date"), "ytd"),
    **dict.fromkeys(("half", "third", "quarter", "qtr"), "part"),
    **dict.fromkeys(("gndr", "sex"), "gender"),
    **dict.fromkeys(("20", "30", "40", "50", "60"), "frames"),  # of a series, beside the 10 of a game
    "first": "1st",
    "second": "2nd",
    "gms": "games",
    "gm": "game",
    "pts": "points",
    "pct": "%",
    "scr": "scratch",
    "hi": "high",
    "week": "wk",
}

Spellings = Mapping[str, str]  # by their keys, headings as "upper/lower, upper/lower"
Terms = tuple[Word, ...]  # a line of headings, with each word in one spelling


class Budget:
    """Stops the search on text that is made so that it can be read in countless ways."""

    def __init__(self) -> None:
        self.steps = 0

    def spend(self, steps: int = 1) -> None:
        self.steps += steps
        if self.steps > MOST_STEPS:
            raise Refused("This sheet’s columns could be read in too many ways. Send its PDF, not its text.")


class KnownHeading(NamedTuple):
    """The words over one column, or over a few that share them."""

    upper: tuple[str, ...]
    lower: tuple[str, ...]
    keys: tuple[str, ...]


class SheetColumn(NamedTuple):
    """A column's key, and where its heading stands."""

    key: str
    left: float = 0
    right: float = 0


class Headings(NamedTuple):
    """The headings of one table."""

    before_name: tuple[str, ...] = ()
    name: Word = Word("")  # "Name" or "Team Name"
    upper: Terms = ()  # this and `lower` are those to the right of the name
    lower: Terms = ()
    is_placed: bool = False  # whether they stand over their columns
    left: float = 0  # where the table starts


class _Step(NamedTuple):
    """One heading found at the start of what is left of the two lines."""

    upper_used: int
    lower_used: int
    keys: tuple[str, ...]
    unexplained: int  # words


Columns = tuple[SheetColumn, ...]


def terms_of(words: Sequence[Word]) -> Terms:
    """Words in one spelling. "%Won" is two terms, and each of -1-, -2- and so on is "-n-"."""
    terms = []
    for word in words:
        for term in _TERM.findall(word.text.casefold()):
            spelling = "-n-" if re.fullmatch(r"-\d+-", term) else _SAME_AS.get(term, term)
            terms.append(word._replace(text=spelling))
    return tuple(terms)


def texts(terms: Sequence[Word]) -> tuple[str, ...]:
    return tuple(term.text for term in terms)


def stand_apart(terms: Terms) -> bool:
    """Whether these headings are set out in columns, and not typed with a space between them."""
    return any(right.left - left.right > COLUMN_GAP for left, right in pairwise(terms))


def vocabulary(spellings: Spellings) -> list[KnownHeading]:
    """Each heading as it is spelled, and written on one line."""
    headings = []
    for keys, written in spellings.items():
        for each in written.split(","):
            above, _, below = each.rpartition("/")
            upper, lower = texts(terms_of([Word(above)])), texts(terms_of([Word(below)]))
            headings.append(KnownHeading(upper, lower, tuple(keys.split())))
            if upper:
                headings.append(KnownHeading((), upper + lower, tuple(keys.split())))
    return headings


def layouts(headings: Headings, spellings: Spellings, checked: Collection[str], budget: Budget) -> list[Columns]:
    """The likeliest lists of columns. There are several where the headings alone do not settle it.

    `checked` are the keys that arithmetic vouches for, which may stand under an upper word that is not known.
    """
    upper, lower, known = headings.upper, headings.lower, vocabulary(spellings)
    if max(len(upper), len(lower)) > MOST_TERMS:
        return []

    @cache
    def best_from(above: int, below: int) -> list[tuple[int, Columns]]:
        if below == len(lower):
            return [(0 if headings.is_placed else len(upper) - above, ())]
        if headings.is_placed:
            steps = _steps_by_place(upper, lower[below:], known, checked)
        else:
            steps = _steps_in_order(upper[above:], lower[below:], known)
        found: dict[Columns, int] = {}
        for step in steps:
            own = _columns(step.keys, lower[below : below + step.lower_used])
            once_only = set(step.keys) - REPEATABLE
            rests = best_from(above + step.upper_used, below + step.lower_used)
            budget.spend(len(rests))
            for unexplained, rest in rests:
                if once_only.isdisjoint(column.key for column in rest):
                    cost = step.unexplained + unexplained
                    found[own + rest] = min(cost, found.get(own + rest, cost))
        return sorted((cost, columns) for columns, cost in found.items())[:MOST_LAYOUTS]

    pairings = best_from(0, 0)
    return [columns for cost, columns in pairings if cost == pairings[0][0]]


def _columns(keys: tuple[str, ...], lower: Terms) -> Columns:
    if len(keys) == 1:
        return (SheetColumn(keys[0], lower[0].left, lower[-1].right),)
    own_words = lower[len(lower) - len(keys) :]  # as the 10 and the 30 of "High Scratch 10 30"
    return tuple(SheetColumn(key, word.left, word.right) for key, word in zip(keys, own_words, strict=True))


def _steps_in_order(upper: Terms, lower: Terms, known: list[KnownHeading]) -> Iterator[_Step]:
    above, below = texts(upper), texts(lower)
    for heading in known:
        if below[: len(heading.lower)] == heading.lower and above[: len(heading.upper)] == heading.upper:
            yield _Step(len(heading.upper), len(heading.lower), heading.keys, 0)
    if upper:
        yield _Step(1, 0, (), 1)
    yield _Step(0, 1, (UNKNOWN,), 1)


def _steps_by_place(upper: Terms, lower: Terms, known: list[KnownHeading], checked: Collection[str]) -> Iterator[_Step]:
    below = texts(lower)
    for heading in known:
        own = lower[: len(heading.lower)]
        if below[: len(heading.lower)] != heading.lower or (len(heading.keys) == 1 and len(phrases(own)) > 1):
            continue
        words_over = [word for word in upper if _overlap([word], own)]
        phrases_over = [word for phrase in phrases(upper) if _overlap(phrase, own) for word in phrase]
        if heading.upper in (texts(phrases_over), texts(words_over)):
            yield _Step(0, len(own), heading.keys, 0)
        elif not heading.upper and heading.keys[0] in checked:
            yield _Step(0, len(own), heading.keys, 1)
    phrase = phrases(lower)[0]
    for length in range(1, len(phrase) + 1):
        yield _Step(0, length, (UNKNOWN,), length + 1)


def phrases(words: Sequence[Word]) -> list[list[Word]]:
    """The runs of words that have no more than a space between them."""
    found: list[list[Word]] = []
    for word in words:
        if found and word.left - found[-1][-1].right < SPACE:
            found[-1].append(word)
        else:
            found.append([word])
    return found


def _overlap(one: Sequence[Word], other: Sequence[Word]) -> bool:
    return one[0].left < other[-1].right and other[0].left < one[-1].right
