"""Reading "Team Rosters" and "Temporary Substitutes": which rows there are, and whose."""

import re
from collections.abc import Iterator

from league.exchange.standing_sheet.bowler_figures import HEADINGS, bowler_layouts, read_figures
from league.exchange.standing_sheet.cells import name_ends
from league.exchange.standing_sheet.headings import Headings, texts
from league.exchange.standing_sheet.lines import SheetLine, figure_in, text_of_words
from league.exchange.standing_sheet.sheet import VACANT, SheetRow, StandingSheet
from league.exchange.standing_sheet.tables import Half, SheetTable, by_headings, split_line, tables_in
from league.rules.refusal import Refused
from league.rules.settings import MAX_TEAMS

FEWEST_FIGURES = 3  # a line with fewer that does not add up is a remark, not a bowler

_LETTER_COLUMNS = {"hand": {"R", "L", "B"}, "gender": {"M", "W", "F", "B", "G"}}
_TEAM = re.compile(  # as in "3 - Pin Pals Lane 5", but not a bowler's row that starts with an ID such as 12-34567
    r"(?:team )?#?(\d{1,3}) ?[-–—](?!\d.*(?: \d+){3}) ?(.+?)(?: lane (\d{1,3}))?(?: (?:hdcp|avg|ave) ?=.*)?",
    re.IGNORECASE,
)
_OFFICE = re.compile(r" ?-?\*.*$|-(?:Pres|VP|Sec|Tr|Treas|Capt)\.?$")  # as in Ana Muñoz-*Sec, a captain and secretary
_NOBODY = re.compile(
    r"\W*((vacant|vacancy)\b.*|(blind|dummy|absent|absentee|penalty|bye)\b[\W\d]*(score|bowler)?)", re.IGNORECASE
)
_SUMS = re.compile(r"((team|check|grand|scratch|hdcp|handicap|totals?)\W*)+|lane", re.IGNORECASE)


def read_rosters(sheet: StandingSheet, members: list[SheetLine], substitutes: list[SheetLine]) -> dict[int, SheetRow]:
    """Fill in the sheet's bowlers. Returns the heading of each team's roster, by its number."""
    member_tables = tables_in(sheet, members, HEADINGS)
    substitute_tables = tables_in(sheet, substitutes, HEADINGS)
    # Substitutes with no headings of their own go on under the rosters'.
    substitute_tables[0] = member_tables[-1]._replace(lines=substitute_tables[0].lines)
    teams: dict[int, SheetRow] = {}
    rows = list(_member_rows(sheet, _own_tables(sheet, member_tables), teams))
    for table in _own_tables(sheet, substitute_tables):
        for line in table.lines:
            rows += [_bowler_row(part, headings, None) for _, headings, part in _parts(line, table)]

    for own in by_headings(rows):
        headings = own[0].headings
        if bowler_layouts(headings, sheet.budget):
            read_figures(sheet, own)
        elif unread := next(filter(_has_figures, own), None):
            raise Refused(
                f"The headings over the bowler in line {unread.line.number} cannot be read: Scoresheet looks for "
                "“Name”, “Avg”, “Pins” and “Gms”. Send the whole sheet, or import its roster from a spreadsheet."
            )
        sheet.games_a_night = sheet.games_a_night or texts(headings.lower).count("-n-") or None

    for row in rows:
        has_name = re.search(r"[^\W\d]", row.name) and not _SUMS.fullmatch(row.name)
        if _NOBODY.fullmatch(row.name):
            sheet.bowlers.append(SheetRow(row.line, VACANT, row.team))
        elif has_name and (_has_figures(row) or (row.figures and not row.doubt)):
            sheet.bowlers.append(row)
        else:
            sheet.unused_lines.append(row.line)
    return teams


def _own_tables(sheet: StandingSheet, tables: list[SheetTable]) -> Iterator[SheetTable]:
    """Leave out a list with a title that is not known here, such as one of averages, which follows the rosters."""
    first_keys: set[str] = set()
    has_title = False
    for table in tables:
        keys = {column.key for columns in bowler_layouts(table.halves[0], sheet.budget)[:1] for column in columns}
        if has_title and first_keys >= {"pins", "games"} and not keys >= {"pins", "games"}:
            sheet.unused_lines += table.lines
            continue
        first_keys = first_keys or keys
        has_title = bool(table.lines) and not any(map(figure_in, table.lines[-1].words))  # for the next table
        yield table


def _member_rows(sheet: StandingSheet, tables: Iterator[SheetTable], teams: dict[int, SheetRow]) -> Iterator[SheetRow]:
    """Each line under a team's heading. Fills in `teams`."""
    current: dict[int, int] = {}  # the team whose roster is running, by the half of the page
    for table in tables:
        for line in table.lines:
            parts = _parts(line, table)
            is_pasted_pair = len(table.halves) > 1 and not table.halves[0].is_placed
            if is_pasted_pair and _TEAM.fullmatch(parts[0][2].text):
                current.clear()
            for half, headings, part in parts:
                found = _TEAM.fullmatch(part.text)
                if found and 1 <= int(found[1]) <= MAX_TEAMS:
                    number = current[half] = int(found[1])
                    teams.setdefault(number, SheetRow(part, found[2], number, lane=int(found[3] or 0)))
                elif current and not found:
                    row = _bowler_row(part, headings, current.get(half) or current[min(current)])
                    if is_pasted_pair and len(parts) == 1:
                        row.other_team = current.get(1)
                    yield row
                else:
                    sheet.unused_lines.append(part)


def _parts(line: SheetLine, table: SheetTable) -> list[Half]:
    """In pasted text, two teams' headings on one line part where the second one's number starts."""
    first = table.halves[0]
    if len(table.halves) == 1 or first.is_placed or not _TEAM.fullmatch(line.text):
        return split_line(line, table.halves, int(_has_ids(first)))
    for index in range(3, len(line.words) - 2):
        if line.words[index].text.isdigit() and line.words[index + 1].text == "-":
            left, right = line.words[:index], line.words[index:]
            return [(0, first, line._replace(words=left)), (1, first, line._replace(words=right))]
    return [(0, first, line)]


def _has_ids(headings: Headings) -> bool:
    return bool({"id", "#", "no"} & set(headings.before_name))


def _bowler_row(line: SheetLine, headings: Headings, team: int | None) -> SheetRow:
    """A bowler's name, without the ID and letters beside it, and their figures."""
    words = line.words
    if _has_ids(headings) and re.fullmatch(r"[\d-]+", words[0].text):
        words = words[1:]
    ends = [end for end in name_ends(words, headings) if headings.is_placed or words[end].text != "-"]
    end = ends[0] if ends else len(words)
    name = words[:end]
    for heading in headings.before_name:
        if len(name) > 2 and name[0].text in _LETTER_COLUMNS.get(heading, ()):
            name = name[1:]
    for heading in reversed(texts(headings.lower[:2])):
        if len(name) > 1 and name[-1].text in _LETTER_COLUMNS.get(heading, ()):
            name = name[:-1]
    return SheetRow(line, _OFFICE.sub("", text_of_words(name).lstrip("* ")).strip(" -–—_"), team, words[end:], headings)


def _has_figures(row: SheetRow) -> bool:
    return sum(figure_in(word) is not None for word in row.words) >= FEWEST_FIGURES
