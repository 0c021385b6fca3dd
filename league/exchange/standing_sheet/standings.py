"""Reading "Team Standings"."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from decimal import Decimal
from itertools import pairwise

from league.exchange.reading.fields import quoted
from league.exchange.records import PIN_KEYS, POINT_KEYS
from league.exchange.standing_sheet.cells import Holds, RowReading, best_readings, name_ends, readings, take_figures
from league.exchange.standing_sheet.headings import UNUSED, Budget, Columns, Headings, layouts
from league.exchange.standing_sheet.lines import PrintedFigure, SheetLine, figure_in, text_of_words
from league.exchange.standing_sheet.sheet import SheetRow, StandingSheet
from league.exchange.standing_sheet.tables import HIGH_HEADINGS, by_headings, split_line, tables_in
from league.rules.names import name_key
from league.rules.refusal import Refused
from league.rules.settings import MAX_TEAMS
from league.rules.words import ordinal, plain

SEGMENTS = range(1, 5)  # those that a sheet can have columns for

_HEADINGS = {
    "won": "points/won, won, total/points, points, wins",
    "lost": "points/lost, lost, losses",
    "unearned": "unearned/points, points/unearned, unearned",
    "percent": "%/won, won/%, win/%, % won, %",
    "season_won": "ytd/won, ytd/points, ytd points/won, season/won",
    "season_lost": "ytd/lost, ytd points/lost, season/lost",
    "season_won season_lost": "ytd/won lost",
    "season_percent": "ytd/% won, ytd %/won, ytd/%",
    "average": "team/avg, avg",
    "handicap": "team/hdcp, hdcp",
    "scratch_pins": "scratch/pins, scratch/total, total scratch/pins, pins",
    "handicap_pins": "pins +/hdcp, pins/+ hdcp, hdcp/pins, hdcp/total, total pins/+ hdcp",
    "total_pins": "total/pins",  # with handicap or without
    **HIGH_HEADINGS,
    "games_won": "games/won",
    UNUSED: "games/lost, games, last wk/won, points/behind, games/behind, match/points",
}
for _number in SEGMENTS:
    _part = f"{ordinal(_number)} part"
    _HEADINGS[f"won_{_number}"] = f"{_part}/won, {_part}/points, {ordinal(_number)}/part"
    _HEADINGS[f"lost_{_number}"] = f"{_part}/lost"
    _HEADINGS[f"won_{_number} lost_{_number}"] = f"{_part}/won lost"

_POINTS = Holds(99_999, fractions=True)
_PINS = Holds(9_999_999)
_HOLDS = {
    "won": _POINTS,
    "lost": _POINTS,
    "unearned": _POINTS._replace(often_empty=True),
    "percent": Holds(100, fractions=True, marks="%"),
    "season_percent": Holds(100, fractions=True, marks="%"),
    "season_won": _POINTS,
    "season_lost": _POINTS,
    **{f"{key}_{number}": _POINTS for key in ("won", "lost") for number in SEGMENTS},
    "games_won": Holds(720, fractions=True),
    "average": Holds(3000, fractions=True),
    "handicap": Holds(3000, -1000),
    "scratch_pins": _PINS,
    "handicap_pins": _PINS,
    "total_pins": _PINS,
    "high_scratch_game": Holds(3000),
    "high_scratch_series": Holds(3000 * 12),
    "high_handicap_game": Holds(5000),
    "high_handicap_series": Holds(5000 * 12),
}
_ORDERS = [  # each figure is at most the next
    ("high_scratch_game", "high_scratch_series", "scratch_pins", "handicap_pins"),
    ("high_handicap_game", "high_handicap_series", "handicap_pins"),
    ("high_scratch_game", "high_handicap_game"),
    ("high_scratch_series", "high_handicap_series"),
    ("won", "season_won"),
    ("lost", "season_lost"),
]
_LEADING = {"place": "place", "pos": "place", "rank": "place", "lane": "lane", "#": "team", "no": "team", "id": "team"}
_NUMBER = re.compile(r"[t=]?(\d{1,3})[t=.]?", re.IGNORECASE)  # a place may be marked as tied
_BYE = re.compile(r"\W*bye( team)?\W*", re.IGNORECASE)


def is_bye(name: str) -> bool:
    return bool(_BYE.fullmatch(name))


def read_standings(sheet: StandingSheet, lines: list[SheetLine], names: Mapping[int, str]) -> None:
    """`names` are the teams' as the rosters give them, which show where a name such as "Route 66" ends."""
    in_order: list[SheetRow | SheetLine] = []
    for table in tables_in(sheet, lines, _HEADINGS):
        numbers = len(_leading_keys(table.halves[0]))
        parts = [part for line in table.lines for part in split_line(line, table.halves, numbers)]
        for _, headings, line in sorted(parts, key=lambda part: part[0]):  # a large league's left half comes first
            in_order.append(_team_row(line, headings, names) or line)
    sheet.teams = [each for each in in_order if isinstance(each, SheetRow)]
    _set_divisions(sheet, in_order)

    found: dict[SheetRow, list[RowReading]] = {}
    for rows in by_headings(sheet.teams):
        found |= _read_figures(sheet, rows, names)
    totals = _totals(list(found.values()))
    sheet.points_each = _level(totals)
    for row, possible in found.items():
        _check_points(row, possible, totals, sheet.banner.week)


def _leading_keys(headings: Headings) -> list[str]:
    if not headings.lower:
        return ["place", "team"]
    return list(dict.fromkeys(_LEADING[word] for word in headings.before_name if word in _LEADING))


def _team_row(line: SheetLine, headings: Headings, names: Mapping[int, str]) -> SheetRow | None:
    """A team's row, whose words are its name and its figures. None for any other line."""
    keys = _leading_keys(headings)
    numbers = []
    for word in line.words[: len(keys)]:
        found = _NUMBER.fullmatch(word.text)
        if not found or (headings.is_placed and word.left > headings.name.left - 1):
            break
        numbers.append(int(found[1]))
    words = line.words[len(numbers) :]
    ends = name_ends(words, headings)
    if (keys and not numbers) or not ends:
        return None
    leading = dict(zip(keys, numbers, strict=True)) if len(keys) == len(numbers) else {}
    team = leading.get("team") or _team_named(text_of_words(words), names)
    has_figures = sum(figure_in(word) is not None for word in words) > 1  # or else it is a notice, "2 weeks to go"
    if team is None and has_figures and keys[-1:] == ["team"]:  # a tied place, or a lane, is empty
        team = numbers[-1]
    if team is None and has_figures and numbers:
        raise Refused(f"Line {line.number}, {quoted(line.text)}, has no team number, and no roster has that name.")
    if team is None or not 1 <= team <= MAX_TEAMS:
        return None
    name = text_of_words(words[: ends[0]])
    return SheetRow(line, name, team, words, headings, place=leading.get("place", 1), lane=leading.get("lane"))


def _team_named(text: str, names: Mapping[int, str]) -> int | None:
    """The one team of the rosters whose name this text begins with."""
    teams = [team for team, name in names.items() if text.startswith(f"{name} ")]
    return max(teams, key=lambda team: len(names[team]), default=None)


def _set_divisions(sheet: StandingSheet, in_order: list[SheetRow | SheetLine]) -> None:
    """A division's name is the line above its leader, and there are at least two."""
    names = []
    for above, below in pairwise(in_order):
        if isinstance(above, SheetLine) and isinstance(below, SheetRow) and below.place == 1:
            names.append(above)
    division = ""
    for each in in_order:
        if isinstance(each, SheetRow):
            each.division = division
        elif each in names and len(names) > 1:
            division = each.text[:40]
        else:
            sheet.unused_lines.append(each)


def _read_figures(
    sheet: StandingSheet, rows: list[SheetRow], names: Mapping[int, str]
) -> dict[SheetRow, list[RowReading]]:
    """Give each row under one set of headings its figures, or its doubt. Returns the readings that add up."""
    headings, budget = rows[0].headings, sheet.budget
    possible = layouts(headings, _HEADINGS, ("won", "lost"), budget)
    possible = [columns for columns in possible if any(column.key == "won" for column in columns)]
    if not possible:
        raise Refused(
            f"The headings over the team in line {rows[0].line.number} cannot be read: Scoresheet looks for "
            "“Team Name” and “Points Won”. Send the whole sheet, or import its standings from a spreadsheet."
        )

    tables = []
    for columns in possible:
        keys = {column.key for column in columns}
        table = [[each for each in _readings(row, columns, names, budget) if _adds_up(each, keys)] for row in rows]
        level = _level(_totals(table))
        tables.append([[each for each in found if level in _ways_to_total(each.values)] or found for found in table])

    best = dict(zip(rows, best_readings(tables), strict=True))
    for row, found in best.items():
        row.name = min((reading.name for reading in found), key=len, default=row.name)
        if not found:
            row.doubt = "Its points, pins and highs do not agree."
            if headings.is_placed and len(possible) == 1:  # it is still known what is printed
                found = list(_readings(row, possible[0], names, budget))
        take_figures(sheet, row, found, POINT_KEYS + PIN_KEYS)
    return best


def _readings(row: SheetRow, columns: Columns, names: Mapping[int, str], budget: Budget) -> Iterator[RowReading]:
    """In pasted text each place where the name could end is tried, unless the rosters settle it."""
    ends = name_ends(row.words, row.headings)
    in_rosters = name_key(names.get(row.team or 0, ""))
    if not row.headings.is_placed:
        numbers = [index for index, word in enumerate(row.words) if word.text[0].isnumeric()]
        ends = [end for end in numbers if name_key(text_of_words(row.words[:end])) == in_rosters] or ends
    for end in ends:
        for reading in readings(row.words[end:], row.headings, columns, _HOLDS, budget):
            reading.name = text_of_words(row.words[:end])
            if row.headings.is_placed:  # BLS leaves some cells empty for 0
                empty = [each.key for each in columns if each.key in ("won", "lost") and not reading.under(each.key)]
                reading.cells += [(key, PrintedFigure(Decimal(0))) for key in empty]
            yield reading


def _adds_up(reading: RowReading, keys: set[str]) -> bool:
    values = reading.values
    if not reading.is_possible or any(key in keys and key not in values for key in ("won", "lost")):
        return False
    if not all(reading.in_order(*order) for order in _ORDERS):
        return False
    pins = values.get("scratch_pins") or values.get("handicap_pins")
    if pins and pins < values.get("average", 0):
        return False
    year = {key: values[f"season_{key}"] for key in ("won", "lost", "percent") if f"season_{key}" in values}
    return _percentage_holds(values) is not False and _percentage_holds(year) is not False


def _percentage_holds(values: Mapping[str, Decimal]) -> bool | None:
    """None if there is none to check."""
    totals = [total for total in _ways_to_total(values) if total]
    if "percent" not in values or not totals:
        return None
    printed = values["percent"]
    last_place = Decimal(1).scaleb(int(printed.as_tuple().exponent))
    scale = 1 if last_place < Decimal("0.01") else 100  # as in .625
    return any(abs(values["won"] / total * scale - printed) < last_place for total in totals)


def _ways_to_total(values: Mapping[str, Decimal]) -> set[Decimal]:
    """The points that a team has bowled for. Lost includes the unearned points, unless the league prints them apart."""
    if "won" not in values or "lost" not in values:
        return set()
    total = values["won"] + values["lost"]
    unearned = values.get("unearned", Decimal(0))
    return {total, total + unearned} if unearned <= values["lost"] else {total + unearned}


def _totals(table: list[list[RowReading]]) -> Counter[Decimal]:
    """How many teams may have bowled for each number of points."""
    teams: Counter[Decimal] = Counter()
    for found in table:
        teams.update({total for reading in found for total in _ways_to_total(reading.values)})
    return teams


def _level(totals: Counter[Decimal]) -> Decimal | None:
    """The points that the most teams have bowled for. One team alone sets no level."""
    shared = [(teams, total) for total, teams in totals.items() if teams > 1]
    return max(shared)[1] if shared else None


def _check_points(row: SheetRow, found: list[RowReading], totals: Counter[Decimal], week: int | None) -> None:
    """Take unearned points out of those lost. A team that has bowled for other points than most is in doubt."""
    figures = row.figures
    level, ways = _level(totals), _ways_to_total(figures)
    if row.doubt or not ways or is_bye(row.name):
        return
    total = level if level in ways else max(ways, key=lambda total: (totals[total], -total))
    inside_lost = figures["won"] + figures["lost"] + figures.get("unearned", 0) - total
    for key in ("lost", "season_lost"):
        if key in figures:
            figures[key] -= inside_lost
    if level is None or total == level:
        return
    # Two teams that owe each other a match have the same total, and a team that has had a bye is one match behind.
    # The standings may count fewer weeks than the banner names, as in a second half.
    is_one_behind = any(total * weeks == level * (weeks - 1) for weeks in range(1, (week or 0) + 1))
    is_borne_out = totals[total] > 1 or is_one_behind or _percentage_holds(found[0].values)
    if found[0].gaps or not is_borne_out:
        row.doubt = f"Its points come to {plain(total)}, and most teams’ to {plain(level)}."
