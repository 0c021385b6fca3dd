"""What every untidy table needs: its totals and formula errors out, and each name and team in a cell of its own."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import partial

from league.exchange.identify.people import entries_called
from league.exchange.identify.teams import NUMBER_RUN_INTO_NAME, team_number, teams_called, teams_named
from league.exchange.job import ImportJob
from league.exchange.reading.fields import is_nothing, quoted
from league.exchange.reading.findings import About
from league.exchange.reading.headings import Layout
from league.exchange.reading.questions import Option, Question
from league.exchange.reading.reader import read_table
from league.exchange.reading.rows import FileTable, Row
from league.exchange.reading.sources import File
from league.rules.facts import Kind
from league.rules.name_marks import placeholder, split_mark
from league.rules.names import name_key
from league.rules.refusal import Refused
from league.rules.words import count

SUBSTITUTES = re.compile(r"\W*((roving )?(subs?|substitutes?)( list| pool)?|spares?|0(\.0+)?)\W*", re.IGNORECASE)

# As Excel, LibreOffice and Google Sheets show them, in any language. A row of # is a column that was too narrow.
_ERROR = re.compile(r"#(N/A|N/D|NV|GETTING_DATA|[¡¿]?[A-Z/0_]{3,20}[!?])|Err:\d{3}|#{3,}")
_NO_VALUE = {"NaN", "nan", "NaT", "<NA>", "NULL", "null", "undefined"}  # as programs write an empty cell
_NAME_KEYS = {"bowler", "name", "team", "team_name", "odd_team", "even_team"}
_WHEN_KEYS = {"week", "date"}  # left empty, these would be filled from the row above
_NO_NAME = re.compile(
    r"[\W\d_]+|\W*(n/a|none|nobody|unknown|no show|bye|forfeit|subs?|substitutes?|guest|pacer"
    r"|(team |total )?(points?|pts|pins|scratch|bonus|marks|won|lost)( won| lost)?)[\W\d]*",
    re.IGNORECASE,
)


def open_table(job: ImportJob, file: File, layout: Layout) -> FileTable:
    """The file's table, which must have rows."""
    job.table = read_table(file, layout, job.findings)
    if not (job.table.rows or job.findings.problems):
        raise Refused(f"{file.name} has column names, but no rows under them.")
    return job.table


def is_known_name(job: ImportJob, name: str) -> bool:
    """Whether a bowler or a team goes by it."""
    return name_key(name) in job.entries_by_key or bool(teams_called(job, name))


def drop_footers(job: ImportJob, table: FileTable) -> None:
    table.drop_footers(partial(is_known_name, job))


# Formula errors


def settle_formula_errors(job: ImportJob, table: FileTable) -> None:
    """Cells such as #N/A. A name must be mended, and a figure is a question. No error is left among the rows."""
    table.drop(lambda row: len(_errors(job, row)) == len(row.cells), "holds nothing but formulas’ errors")
    by_column = defaultdict(list)
    sound = []
    for row in table.rows:
        keys = _errors(job, row)
        needed = [key for key in keys if key in _NAME_KEYS | _WHEN_KEYS]
        for key in needed:
            noun = key if key in _WHEN_KEYS else "name"
            row.refuse(key, f"{_what_it_is(row.text(key))}, not a {noun}. Fix it in the spreadsheet.")
        if not needed:
            sound.append(row)
            for key in keys:
                by_column[key].append(row)
    table.rows = sound

    for key, rows in by_column.items():
        column = table.layout.by_key[key]
        said = _what_it_is(rows[0].text(key))
        if len(rows) > 1:
            said += f", as in {count(len(rows) - 1, 'more row')}"
        if not column.check:
            text = f"{said}. Fix it in the spreadsheet, or is there really nothing for {column.label}?"
            rows[0].ask(Question(f"error:{key}", text, [Option("empty", "There is nothing: take it as empty")]), key)
        rows[0].note(About.LEFT_OUT, f"{said}.", key)
        for row in rows:
            del row.cells[key]


def _errors(job: ImportJob, row: Row) -> list[str]:
    """The keys of its cells that hold one. A name may have been put together from two cells."""
    keys = []
    for key, text in row.cells.items():
        words = text.split()
        is_error = ("#" in text or "Err:" in text) and any(map(_ERROR.fullmatch, words))
        is_missing = _NO_VALUE.issuperset(words) and not _may_be_no_team(row, key)
        if (is_error or is_missing) and not is_known_name(job, text):
            keys.append(key)
    return keys


def _may_be_no_team(row: Row, key: str) -> bool:
    """A substitute's team is rightly empty, so a roster asks about that cell as it does about any unknown team."""
    cells = row.texts("team", "team_name")
    return row.table.layout.name == "roster" and key in cells and _NO_VALUE.issuperset(cells.values())


def _what_it_is(text: str) -> str:
    return f"{text} is a formula’s error" if "#" in text or "Err:" in text else f"{text} is a mark for a missing value"


# Names


def tidy_names(job: ImportJob, table: FileTable, summed: Iterable[str]) -> None:
    """Leave each row's whole name, and nothing else, under "bowler", and no row that is a footer or a heading.

    `summed` has the keys of the columns that a row of totals adds up.
    """
    join_names(table)
    for row in table.rows:
        name = row.text("bowler")
        if name and name not in job.entries:
            row.cells["bowler"], row.mark = split_mark(name)
    drop_footers(job, table)
    settle_formula_errors(job, table)
    table.drop_sums(summed)
    _apply_team_headings(job, table)
    part_numbers_from_names(job, table, "team")
    _settle_doubtful_names(job, table)


def join_names(table: FileTable) -> None:
    """From the Name, First name and Last name columns. Beside just one of the others, Name may be half a name."""
    for row in table.rows:
        name = row.cells.pop("bowler", "")
        first = row.cells.pop("first_name", "")
        last = row.cells.pop("last_name", "")
        if first and last:
            name = name if " " in name else f"{first} {last}"
        elif last.casefold() not in name.casefold():
            name = f"{name} {last}"
        elif first.casefold() not in name.casefold():
            name = f"{first} {name}"
        if name:
            row.cells["bowler"] = name.strip()


def stands_for(job: ImportJob, row: Row) -> Kind | None:
    """ABSENT or VACANT, if the row's bowler is a word such as BLIND or VACANT, and not someone of that name."""
    name = row.text("bowler")
    kind = placeholder(name)
    if kind is None or "uid" in row.cells:
        return None
    if name not in job.entries:
        return kind
    options = [
        Option("bowler", "The league’s bowler of that name", remember=True),
        Option("nobody", "Nobody", remember=True),
    ]
    question = Question(f"word:{name}", f"“{name}” is in this league as a bowler. Who is meant?", options)
    return kind if row.ask(question, "bowler") == "nobody" else None


def _settle_doubtful_names(job: ImportJob, table: FileTable) -> None:
    """Ask about a dash, a number, Sub, Points, or among scores, the name of a team."""
    is_scores = table.layout.name == "scores"
    options = [
        Option("skip", "Nobody: leave the row out", remember=True),
        Option("vacant", "A vacancy", remember=True),
        Option("bowler", "A new bowler of that name"),
    ]
    if is_scores:
        options.insert(1, Option("absent", "An absent member", remember=True))
    nobodies = set()
    for row in table.rows:
        name = row.text("bowler")
        if not name or placeholder(name) or entries_called(job, name):
            continue
        may_be_team = is_scores and job.rules.team_size > 1 and teams_named(job, name)
        if not (may_be_team or _NO_NAME.fullmatch(name[:100])):
            continue
        text = f"{quoted(name)} does not look like a bowler’s name. Who is it?"
        answer = row.ask(Question(f"name:{name}", text, options), "bowler")
        row.cells["bowler"] = {"absent": "Blind", "vacant": "Vacant"}.get(answer or "", name)
        if answer in (None, "skip"):
            nobodies.add(row)
    table.drop(nobodies.__contains__, "is nobody")


# Teams


def means_substitute(job: ImportJob, team: str) -> bool:
    """Whether a team cell is a word for having no team, and not a team of that name."""
    return bool(SUBSTITUTES.fullmatch(team) or is_nothing(team)) and not teams_called(job, team)


def part_numbers_from_names(job: ImportJob, table: FileTable, *keys: str) -> None:
    """4-Baggers is all name, unless every team in the file starts with a number of its own, as "1-Owls" does."""
    texts = {text for row in table.rows for text in row.texts(*keys).values()}
    texts = {text for text in texts if not means_substitute(job, text) and text.casefold() != "bye"}
    numbers = {int(found[1]) for found in map(NUMBER_RUN_INTO_NAME.fullmatch, texts) if found}
    if len(texts) < 2 or len(numbers) < len(texts) or max(numbers) > max([len(texts) + 1, *job.teams]):
        return
    if any(teams_named(job, text) for text in texts):
        return
    for row in table.rows:
        for key, text in row.texts(*keys).items():
            if text in texts:
                row.cells[key] = NUMBER_RUN_INTO_NAME.sub(r"\1 - \2", text)


def _apply_team_headings(job: ImportJob, table: FileTable) -> None:
    """A row with a team's name, or "Subs", in place of a bowler's gives the team of the rows below it."""
    headings = _team_headings(job, table) if job.rules.team_size > 1 else set()
    team = ""
    for row in table.rows:
        if row in headings:
            team = row.text("bowler")
        elif team and "team_name" not in row.cells:
            row.cells.setdefault("team", team)
    table.rows = [row for row in table.rows if row not in headings]


def _team_headings(job: ImportJob, table: FileTable) -> set[Row]:
    strangers = [row for row in table.rows if "bowler" in row.cells and not entries_called(job, row.text("bowler"))]
    bare = [row for row in strangers if len(row.cells) == 1 and not placeholder(row.text("bowler"))]
    headings = {row for row in bare if means_substitute(job, row.text("bowler"))}
    if table.has_any("team", "team_name"):
        return headings
    teams = set()
    for row in strangers:
        if teams_called(job, row.text("bowler")) or team_number(row.text("bowler")) is not None:
            teams.add(row)
    if len(teams) == len(table.rows):
        return headings  # a list of teams, which a check refuses
    if table.rows[0] not in teams:  # a team's row that has figures is then under its bowlers, not over them
        table.drop(lambda row: row in teams and len(row.cells) > 1)
    headings |= teams

    # Names with no figures, each over a team's worth of rows that have some, may be new teams.
    bare = [row for row in bare if row not in headings]
    if len(bare) < 2 or table.rows[0] is not bare[0] or table.rows[-1] is bare[-1]:
        return headings
    if len(table.rows) - len(bare) < len(bare) * (job.rules.team_size - 0.5):
        return headings
    names = " and ".join(quoted(row.text("bowler")) for row in bare[:2])
    text = f"Rows such as {names} have a name and nothing else. What are they?"
    options = [Option("teams", "Teams, each over its bowlers"), Option("bowlers", "Bowlers")]
    if job.findings.settle(Question("headings:teams", text, options), bare[0].where()) == "teams":
        headings.update(bare)
    return headings
