"""Reading "Team Rosters" and "Temporary Substitutes": which rows there are, and whose."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from league.exchange.standing_sheet.bowler_figures import (
    HEADINGS,
    BowlerLine,
    bowler_layouts,
    read_figures,
)
from league.exchange.standing_sheet.cells import name_ends
from league.exchange.standing_sheet.headings import Budget, Headings, texts
from league.exchange.standing_sheet.lines import SheetLine, figure_in, text_of_words
from league.exchange.standing_sheet.tables import (
    Remarks,
    SheetRow,
    SheetTable,
    split_by_place,
    split_in_order,
    tables_in,
)
from league.rules.refusal import Refused
from league.rules.settings import MAX_TEAMS

VACANT = "Vacant"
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


class TeamHeading(NamedTuple):
    line: SheetLine
    name: str
    lane: int | None


@dataclass
class SheetRosters:
    teams: dict[int, TeamHeading] = field(default_factory=dict)  # by number
    bowlers: list[SheetRow] = field(default_factory=list)  # in the sheet's order, with vacancies
    games_a_night: int | None = None


def read_rosters(
    members: list[SheetLine], substitutes: list[SheetLine], remarks: Remarks, budget: Budget
) -> SheetRosters:
    rosters = SheetRosters()
    member_tables = tables_in(members, HEADINGS, remarks)
    substitute_tables = tables_in(substitutes, HEADINGS, remarks)
    # Substitutes with no headings of their own go on under the rosters'.
    substitute_tables[0] = member_tables[-1]._replace(lines=substitute_tables[0].lines)
    lines = list(_member_lines(_own_tables(member_tables, remarks, budget), rosters.teams, remarks))
    for table in _own_tables(substitute_tables, remarks, budget):
        for line in table.lines:
            lines += [_bowler_line(part, headings, None) for _, headings, part in _parts(line, table) if part.words]

    by_headings: dict[Headings, list[BowlerLine]] = defaultdict(list)
    for each in lines:
        by_headings[each.headings].append(each)
    for headings, own in by_headings.items():
        rows = [each for each in own if _count_figures(each) >= FEWEST_FIGURES]
        if bowler_layouts(headings, budget):
            read_figures(own, remarks, budget)
        elif rows:
            raise Refused(
                f"The headings over the bowler in line {rows[0].row.line.number} cannot be read: Scoresheet looks for "
                "“Name”, “Avg”, “Pins” and “Gms”. Send the whole sheet, or import its roster from a spreadsheet."
            )
        rosters.games_a_night = rosters.games_a_night or texts(headings.lower).count("-n-") or None

    for each in lines:
        row = each.row
        if _NOBODY.fullmatch(row.name):
            rosters.bowlers.append(SheetRow(row.line, VACANT, row.team))
        elif _is_bowler(each):
            rosters.bowlers.append(row)
        else:
            remarks.lines.append(row.line)
    return rosters


def _own_tables(tables: list[SheetTable], remarks: Remarks, budget: Budget) -> Iterator[SheetTable]:
    """Leave out a list with a title that is not known here, such as one of averages, which follows the rosters."""
    first_keys: set[str] = set()
    title: SheetLine | None = None
    for table in tables:
        keys = {column.key for columns in bowler_layouts(table.halves[0], budget)[:1] for column in columns}
        if title and first_keys >= {"pins", "games"} and not keys >= {"pins", "games"}:
            remarks.lines += table.lines
            continue
        first_keys = first_keys or keys
        last = table.lines[-1] if table.lines else None
        title = last if last and not any(map(figure_in, last.words)) else None
        yield table


def _member_lines(
    tables: Iterator[SheetTable], teams: dict[int, TeamHeading], remarks: Remarks
) -> Iterator[BowlerLine]:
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
                    current[half] = int(found[1])
                    teams.setdefault(current[half], TeamHeading(part, found[2], int(found[3]) if found[3] else None))
                elif part.words and current and not found:
                    bowler_line = _bowler_line(part, headings, current.get(half) or current[min(current)])
                    if is_pasted_pair and len(parts) == 1:
                        bowler_line.row.other_team = current.get(1)
                    yield bowler_line
                elif part.words:
                    remarks.lines.append(part)


def _parts(line: SheetLine, table: SheetTable) -> list[tuple[int, Headings, SheetLine]]:
    """A line's part in each of the tables that stand side by side: which table, its headings, and the words."""
    first = table.halves[0]
    if len(table.halves) == 1:
        return [(0, first, line)]
    if first.is_placed:
        return [(half, table.halves[half], part) for half, part in enumerate(split_by_place(line, table.halves))]
    if not _TEAM.fullmatch(line.text):
        return [(half, first, part) for half, part in enumerate(split_in_order(line, int(_has_ids(first))))]
    for index in range(3, len(line.words) - 2):
        if line.words[index].text.isdigit() and line.words[index + 1].text == "-":
            left, right = line.words[:index], line.words[index:]
            return [(0, first, line._replace(words=left)), (1, first, line._replace(words=right))]
    return [(0, first, line)]


def _has_ids(headings: Headings) -> bool:
    return bool({"id", "#", "no"} & set(headings.before_name))


def _bowler_line(line: SheetLine, headings: Headings, team: int | None) -> BowlerLine:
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
    row = SheetRow(line, _OFFICE.sub("", text_of_words(name).lstrip("* ")).strip(" -–—_"), team)
    return BowlerLine(row, words[end:], headings)


def _count_figures(line: BowlerLine) -> int:
    return sum(figure_in(word) is not None for word in line.words)


def _is_bowler(line: BowlerLine) -> bool:
    """Whether a line is a bowler's row, and not a row of totals or a remark."""
    row = line.row
    if not re.search(r"[^\W\d]", row.name) or _SUMS.fullmatch(row.name):
        return False
    return _count_figures(line) >= FEWEST_FIGURES or (bool(row.figures) and not row.doubt)
