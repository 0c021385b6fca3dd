"""Taking out of a table what is no record: footers, rows of sums, and formulas' errors."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache

from league.exchange.findings import About
from league.exchange.questions import Question
from league.exchange.reading.fields import number_in
from league.exchange.reading.rows import FileTable, Row
from league.rules.words import count

_SUMS = r"(?:sub-?)?totals?|averages?|avg|sum|handicap|hdcp|hcp"
_BESIDE = r"check|grand|team|league|scratch|games?|series|pins|bowlers|by|per|with|for|of|\d+"
_FOOTER = re.compile(
    rf"(?:(?:{_BESIDE})\W+){{0,3}}(?:{_SUMS})(?:\W+(?:{_SUMS}|{_BESIDE})){{0,4}}\W*"  # Team scratch total
    rf"|(?:{_SUMS}|notes?|source):.*"  # Note: ...
    r"|(?:printed|exported|generated|created|updated|prepared)(?::| on| by| at| from| \d).*"
    r"|page \d.*|\d+ (?:bowlers|teams|rows|records)\b.*|```\w*"
    r"|end of (?:the )?(?:report|file|list|data|sheet|page|table|document|standings|roster|scores|schedule|season).*",
    re.IGNORECASE,
)
_OWN_TOTAL = re.compile(r"(.+?)[ :–-]+(?:team )?(?:sub-?)?totals?\W*", re.IGNORECASE)  # Pin Pals total

# As Excel, LibreOffice and Google Sheets show them, in any language. A row of # is a column that was too narrow.
_ERROR = re.compile(r"#(N/A|N/D|NV|GETTING_DATA|[¡¿]?[A-Z/0_]{3,20}[!?])|Err:\d{3}|#{3,}")
_NO_VALUE = {"NaN", "nan", "NaT", "<NA>", "NULL", "null", "undefined"}  # as programs write an empty cell
# What each column holds that no row can do without. An empty week or date would be filled from the row above.
_NEEDED = dict.fromkeys(("bowler", "name", "team", "team_name", "odd_team", "even_team"), "name")
_NEEDED |= {"week": "week", "date": "date"}


def tidy_rows(table: FileTable, summed: Iterable[str] = ()) -> None:
    """`summed` has the keys of the columns that a row of totals adds up."""
    drop_footers(table)
    _settle_errors(table)
    _drop_sums(table, list(summed))


def _is_name(table: FileTable, text: str) -> bool:
    return bool(table.known.bowlers_called(text) or table.known.teams_called(text))


def drop_footers(table: FileTable) -> None:
    """Leave out totals and printed footers, unless a bowler or team has that very name."""
    unused = table.unused

    @cache
    def is_total(cell: str) -> bool:
        owner = _OWN_TOTAL.fullmatch(cell[:200])
        looks_it = _FOOTER.fullmatch(cell[:200]) or (owner and _is_name(table, owner[1]))
        return bool(looks_it) and not _is_name(table, cell)

    def is_footer(row: Row) -> bool:
        names = list(row.texts(*table.layout.needs[0]).values())
        cells = names or [*row.cells.values(), *map(row.text_at, unused)]
        is_exported = row.has_any("uid", "carry_week")
        return not is_exported and any(map(is_total, cells))

    table.drop(is_footer)


def _drop_sums(table: FileTable, keys: list[str]) -> None:
    """Leave out each row with no name whose figures under these keys are the sums of the rows above it."""
    whole: Counter[str] = Counter()
    group: Counter[str] = Counter()  # since the last row of sums
    rows_in_group, sums = 0, set()
    for row in table.rows:
        figures = {key: number_in(text, thousands=True) or 0 for key, text in row.texts(*keys).items()}
        if row.has_any(*table.layout.needs[0]):
            rows_in_group += 1
            group.update(figures)
            whole.update(figures)
        elif any(figures.values()) and rows_in_group != 1:
            if figures in ({key: group[key] for key in figures}, {key: whole[key] for key in figures}):
                sums.add(row)
            rows_in_group, group = 0, Counter()
    table.drop(sums.__contains__)


def _settle_errors(table: FileTable) -> None:
    """Cells such as #N/A. A name must be mended, and a figure is a question. No error is left among the rows."""
    errors = {row: [key for key in row.cells if _is_error(row, key)] for row in table.rows}
    table.drop(lambda row: len(errors[row]) == len(row.cells), "holds nothing but formulas’ errors")
    by_column = defaultdict(list)
    for row in table.rows:
        for key in errors[row]:
            if key in _NEEDED:
                row.refuse(key, f"{_what_it_is(row.text(key))}, not a {_NEEDED[key]}. Fix it in the spreadsheet.")
            else:
                by_column[key].append(row)
    table.rows = [row for row in table.rows if _NEEDED.keys().isdisjoint(errors[row])]

    for key, rows in by_column.items():
        column = table.layout.by_key[key]
        said = _what_it_is(rows[0].text(key))
        if len(rows) > 1:
            said += f", as in {count(len(rows) - 1, 'more row')}"
        if not column.check:
            text = f"{said}. Fix it in the spreadsheet, or is there really nothing for {column.label}?"
            rows[0].ask(Question(f"error:{key}", text, {"empty": "There is nothing: take it as empty"}), key)
        rows[0].note(About.LEFT_OUT, f"{said}.", key)
        for row in rows:
            del row.cells[key]


def _is_error(row: Row, key: str) -> bool:
    """A name may have been put together from two cells, so each word is looked at."""
    text = row.cells[key]
    if _NO_VALUE.issuperset(text.split()):
        # A substitute's team is rightly empty, so a roster asks about that cell as it does about any unknown team.
        teams = row.texts("team", "team_name")
        is_error = not (row.table.layout.name == "roster" and key in teams and _NO_VALUE.issuperset(teams.values()))
    else:
        is_error = ("#" in text or "Err:" in text) and any(map(_ERROR.fullmatch, text.split()))
    return is_error and not _is_name(row.table, text)


def _what_it_is(text: str) -> str:
    return f"{text} is a formula’s error" if "#" in text or "Err:" in text else f"{text} is a mark for a missing value"
