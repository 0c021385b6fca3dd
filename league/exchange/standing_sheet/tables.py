"""What the standings and the rosters share: rows under headings that may be repeated, or stand side by side."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from league.exchange.standing_sheet.headings import Headings, Spellings, Terms, phrases, stand_apart, terms_of, texts
from league.exchange.standing_sheet.lines import SheetLine, Word, figure_in
from league.exchange.standing_sheet.sheet import SheetRow, StandingSheet

HIGH_HEADINGS = {
    "high_scratch_game": "high/game, scratch/game, high scratch/game, high/scratch game, hsg, game",
    "high_scratch_series": "high/sers, scratch/sers, high scratch/sers, high/scratch sers, hss, sers",
    "high_handicap_game": "hdcp/game, high hdcp/game, high/hdcp game, hhg, game",
    "high_handicap_series": "hdcp/sers, high hdcp/sers, high/hdcp sers, hhs, sers",
    "high_scratch_game high_scratch_series": "high scratch/10 30, scratch/10 30, high/10 30, high scratch/game sers",
    "high_handicap_game high_handicap_series": "high hdcp/10 30, hdcp/10 30, high hdcp/game sers",
}

_BEFORE_NAME = {"place", "pos", "rank", "lane", "#", "no", "team", "id", "hand", "gender", "bowler", "bowling", "s"}

Half = tuple[int, Headings, SheetLine]  # which of the tables side by side, its headings, and a line's words under them


class SheetTable(NamedTuple):
    """The lines under one printing of a table's headings."""

    halves: tuple[Headings, ...]  # more than one where tables stand side by side
    lines: list[SheetLine]


def tables_in(sheet: StandingSheet, lines: list[SheetLine], spellings: Spellings) -> list[SheetTable]:
    """A section cut at each line of headings. The first table has none, and holds whatever comes before them."""
    familiar = {*texts(terms_of([Word(each) for each in spellings.values()])), *_BEFORE_NAME, "name"}
    tables = [SheetTable((Headings(),), [])]
    for line in lines:
        lower = terms_of(line.words)
        is_headings = "name" in texts(lower[:7]) and len(lower) > 1 and _is_mostly(lower, familiar)
        if not is_headings or figure_in(line.words[0]):  # "10 - No Name" is a team
            tables[-1].lines.append(line)
            continue
        upper: Terms = ()
        above = tables[-1].lines
        while above and _is_upper_line(above[-1], lower, familiar):
            upper = terms_of(above.pop().words) + upper
            if not stand_apart(lower):
                break
        sheet.unknown_headings |= dict.fromkeys(term for term in texts(upper + lower) if term not in familiar)
        tables.append(SheetTable(tuple(_halves(upper, lower)), []))
    return tables


def _is_mostly(terms: Terms, familiar: set[str]) -> bool:
    words = texts(terms)
    has_figures = any(word.isdigit() and word not in familiar for word in words)
    return 2 * sum(word in familiar for word in words) >= len(words) > 0 and not has_figures


def _is_upper_line(line: SheetLine, lower: Terms, familiar: set[str]) -> bool:
    if any(map(figure_in, line.words)):
        return False
    terms = terms_of(line.words)
    if not stand_apart(lower):
        return _is_mostly(terms, familiar)
    name = lower[texts(lower).index("name")]
    return line.words[0].left > name.right and not familiar.isdisjoint(texts(terms))


def _halves(upper: Terms, lower: Terms) -> Iterator[Headings]:
    """The headings of each of the tables that stand side by side. Each has its own "Name"."""
    is_placed = stand_apart(lower)
    names = [index for index, term in enumerate(lower) if term.text == "name"]
    starts = [index - names[0] for index in names]
    for number, (start, end) in enumerate(zip(starts, [*starts[1:], len(lower)], strict=True)):
        own = lower[start:end]
        if len(own) <= names[0]:
            continue
        before, name, after = own[: names[0]], own[names[0]], own[names[0] + 1 :]
        if before and before[-1].text in ("team", "bowler", "s") and is_placed:
            name = before[-1].joined_to(name, " ")
        if is_placed:
            over = upper
        else:
            share = len(upper) // len(names)
            over = upper[number * share : (number + 1) * share]
        yield Headings(texts(before), name, over, after, is_placed, own[0].left)


def split_line(line: SheetLine, halves: tuple[Headings, ...], numbers_before_name: int) -> list[Half]:
    """A line's part in each of the tables that stand side by side. In pasted text, a name after figures starts one."""
    words, first = line.words, halves[0]
    if len(halves) == 1:
        return [(0, first, line)]
    if first.is_placed:
        parts: list[list[Word]] = [[] for _ in halves]
        for phrase in phrases(words):
            reached = [index for index, half in enumerate(halves) if phrase[-1].right > half.left]
            parts[max(reached, default=0)] += phrase
        return [(index, halves[index], SheetLine(line.number, tuple(part))) for index, part in enumerate(parts) if part]

    starts = [0]
    for index in range(1, len(words)):
        start = index - numbers_before_name
        before = words[max(start - 2, 0) : index]
        is_name = re.search(r"[^\W\d]", words[index].text) and not figure_in(words[index])
        if is_name and start - starts[-1] > 2 and all(map(figure_in, before)):
            starts.append(start)
    spans = pairwise([*starts, len(words)])
    return [(index, first, SheetLine(line.number, words[start:end])) for index, (start, end) in enumerate(spans)]


def by_headings(rows: list[SheetRow]) -> list[list[SheetRow]]:
    """The rows under each set of headings, however often it is printed."""
    groups = defaultdict(list)
    for row in rows:
        groups[row.headings].append(row)
    return list(groups.values())
