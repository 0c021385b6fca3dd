"""Finding the table in a file: its sheet or separator, its row of headings, and the rows under them."""

from itertools import islice, takewhile

from league.exchange.findings import About, Findings
from league.exchange.questions import Asked, Question
from league.exchange.reading.fields import original_text, quoted, tidy
from league.exchange.reading.header_row import Header, columns_key, find_header, lettered, merit
from league.exchange.reading.headings import IGNORE, Layout, heading_key
from league.exchange.reading.rows import FileTable, Row
from league.exchange.reading.sources import MAX_COLUMNS, MAX_ROWS, TOO_MANY_ROWS, File, Grid, NumberedCells
from league.exchange.records import LeagueOutline
from league.rules.refusal import Refused
from league.rules.words import listed

HEADINGS_KEY, NO_HEADINGS = "headings:row", "none"


def read_table(file: File, layout: Layout, findings: Findings, known: LeagueOutline) -> FileTable:
    """The table that the file holds. Raises Refused unless it has the columns that the layout needs."""
    header = _with_or_without_headings(file, layout, findings, _chosen_header(file, layout, findings))
    body = _body(file, header)
    samples = [_sample(body, index) for index in range(len(header.cells))]
    table = FileTable(file.name, layout, findings, known, header, samples)
    _offer_columns(table, header)
    _must_have_columns(table, header)
    _remember_columns(table, header)
    _note_what_is_not_read(table, file.grids)
    _read_rows(table, header, body)
    return table


def best_header(file: File, layout: Layout, findings: Findings) -> Header:
    """The headings that fit the layout best. Nothing is asked."""
    grids = [grid for grid in file.grids if not grid.is_hidden]
    sheet = findings.given_for(f"worksheet:{layout.name}") or ""
    grids = [grid for grid in grids if grid.sheet.casefold() == sheet.strip().casefold()] or grids
    return max((find_header(grid, layout, findings) for grid in grids), key=lambda each: merit(layout, each))


def _chosen_header(file: File, layout: Layout, findings: Findings) -> Header:
    """Of a workbook's sheets, the one with every column needed. One named after the table beats the others."""
    grids = [grid for grid in file.grids if grid.sheet and not grid.is_hidden]
    if not grids:
        return best_header(file, layout, findings)
    headers = {grid.sheet: find_header(grid, layout, findings) for grid in grids}
    complete = [sheet for sheet, header in headers.items() if not layout.missing(header.found)]
    fitting = [sheet for sheet in complete if heading_key(sheet) == layout.name] or complete
    key = f"worksheet:{layout.name}"
    options = {sheet: sheet for sheet in headers}
    if len(fitting) > 1:
        text = f"It has several sheets that could be meant: {listed(fitting)}. Which is it?"
        return headers[findings.ask_or_stop(Question(key, text, options), file.name)]
    best = max(fitting or headers, key=lambda sheet: merit(layout, headers[sheet]))
    if len(headers) == 1 and not findings.given_for(key):
        return headers[best]
    return headers[findings.offer(Question(key, "Sheet", options, best), file.name) or best]


def _with_or_without_headings(file: File, layout: Layout, findings: Findings, header: Header) -> Header:
    """A first row with a number in it, and no heading that anyone knows, is data."""
    named = [index for index in header.found.values() if header.names[index] == header.cells[index]]
    is_data = not named and any(cell[:1].isdigit() for cell in header.cells)
    options = {"names": "Has the columns’ names", NO_HEADINGS: "Is data, not headings"}
    question = Question(HEADINGS_KEY, "The first row", options, NO_HEADINGS if is_data else "names")
    if findings.offer(question, file.name) == NO_HEADINGS:
        return lettered(header.grid, layout, findings)
    return header


def _body(file: File, header: Header) -> list[NumberedCells]:
    """The lines under the headings that are not empty."""
    lines = ((number, cells) for number, cells in header.grid.lines() if number > header.number and any(cells))
    body = list(islice(lines, MAX_ROWS + 1))
    if len(body) > MAX_ROWS:
        raise Refused(f"{file.name} {TOO_MANY_ROWS}")
    return body


def _sample(body: list[NumberedCells], index: int) -> str:
    """The first cell of that column that has anything in it."""
    return next((tidy(cells[index]) for _, cells in body if index < len(cells) and cells[index].strip()), "")


def _offer_columns(table: FileTable, header: Header) -> None:
    """Let a person say what each column holds."""
    layout, findings = table.layout, table.findings
    for key in header.told.values():
        if key not in layout.by_key and key != IGNORE:
            raise Refused(f"There is no column called {key}. Use one of {', '.join(layout.by_key)} or {IGNORE}.")
    options = {IGNORE: "Leave out"}
    for column in layout.columns:
        if column.key in header.found or column.key in header.told.values() or not column.rare:
            options[column.key] = column.label
    keys = {index: key for key, index in header.found.items()}
    for index, title in enumerate(header.names):
        if header.cells[index] or table.samples[index]:
            default = None if findings.given_for(f"heading:{title}") else keys.get(index, IGNORE)
            findings.offer(Question(f"heading:{title}", title[:40], options, default), table.samples[index])


def _must_have_columns(table: FileTable, header: Header) -> None:
    layout = table.layout
    if not header.found:
        raise Refused(
            f"{table.name} has no column names that we know. Put them in a row at the top, such as {layout.example}, "
            "or say what each column holds (--column or --no-headings)."
        )
    where = f"{table.name}, row {header.number}" if header.number else table.name
    missing = layout.missing(header.found)
    if missing:
        raise Refused(
            f"{where}: the column names do not include {listed(missing)}. "
            f"Say which column that is (--column), or name the columns like this: {layout.example}."
        )
    heading_keys = [heading_key(cell) for cell in header.cells]
    for key, index in header.found.items():
        column = layout.by_key[key]
        if list(header.told.values()).count(key) > 1:
            raise Refused(f"{table.name}: two columns are both matched to {column.label}. Leave one out.")
        if heading_keys.count(heading_keys[index]) > 1 and not (column.check or index in header.told):
            raise Refused(f"{where}: two columns are named {header.cells[index]}. Rename one, or say what each holds.")


def _remember_columns(table: FileTable, header: Header) -> None:
    """Keep what someone has said of the columns, for the next file with the same headings."""
    if not header.told:
        return
    said = []
    for index, key in sorted(header.told.items()):
        meaning = "left out" if key == IGNORE else table.layout.by_key[key].label
        said.append(f"{table.title_of(index)} is {meaning}")
    answer = " ".join(header.told.get(index, "?") for index in range(len(header.cells)))
    options = {answer: f"{listed(said)}."}
    question = Question(columns_key(table.layout, header.cells), "What do the columns hold?", options, remember=options)
    if table.findings.remembered_for(question.key) == answer:
        table.findings.note(About.REMEMBERED, f"{question.text} {options[answer]}")
    table.findings.to_remember.append(Asked(question, table.name, answer))


def _note_what_is_not_read(table: FileTable, grids: list[Grid]) -> None:
    sheet = table.header.grid.sheet
    others = [f"{grid.sheet} (hidden)" if grid.is_hidden else grid.sheet for grid in grids if grid.sheet != sheet]
    if others:
        table.findings.note(About.LEFT_OUT, f"{table.name}: only the sheet {sheet} is read, not {listed(others)}.")
    if table.unused:
        names = listed(table.header.cells[index] or table.title_of(index) for index in table.unused)
        table.findings.note(About.LEFT_OUT, f"{table.name}: nothing is taken from {names}.")


def _read_rows(table: FileTable, header: Header, body: list[NumberedCells]) -> None:
    heading_lines = _read_titles(table, header)
    repeated = [_cells(table, line) for line in heading_lines]  # a long list repeats its headings on each page
    previous = 0
    for number, line in body:
        cells = _cells(table, line)
        if cells and cells in repeated:
            continue
        values = {key: original_text(text) for key, text in cells.items()}
        row = Row(table, number, values, line, after_gap=number > previous + 1)
        if not cells:
            row.leave_out("has nothing in the columns that are read")
            continue
        previous = number
        if _fits_headings(row):
            table.rows.append(row)


def _read_titles(table: FileTable, header: Header) -> list[list[str]]:
    """Keep and announce what is above the headings. Returns the lines of the headings themselves."""
    heading_lines = []
    for number, line in takewhile(lambda each: each[0] <= header.number, header.grid.lines()):
        if number > header.number - header.depth:
            heading_lines.append(line)
        else:
            Row(table, number, {}, line).leave_out("is above the column names")
            table.titles.append(" ".join(filter(None, line))[:300])
    return heading_lines


def _fits_headings(row: Row) -> bool:
    """In text, a cell too many means that the others may have slipped. In a workbook it is only left out."""
    table = row.table
    if len(row.line) > MAX_COLUMNS:
        table.findings.note(About.LEFT_OUT, f"{table.name}: only the first {MAX_COLUMNS} columns are read.")
    overflow = tidy(" ".join(row.line[len(table.header.cells) : MAX_COLUMNS]))
    if overflow and table.header.grid.sheet:
        row.note(About.LEFT_OUT, f"{quoted(overflow)} is under no column name.")
    elif overflow:
        row.refuse("", "It has more cells than there are column names. Put a name with a comma in quotes.")
        return False
    return True


def _cells(table: FileTable, line: list[str]) -> dict[str, str]:
    """The line's text in each known column that has any."""
    cells = {key: tidy(line[index]) for key, index in table.header.found.items() if index < len(line)}
    return {key: text for key, text in cells.items() if text}
