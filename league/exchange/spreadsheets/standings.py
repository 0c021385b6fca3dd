"""Standings: a row for each team, with the points, pins and highs that it carries in."""

import json
import re
from itertools import product

from league.exchange.questions import Question
from league.exchange.reading.fields import amount, is_nothing, quoted, text_up_to, whole_number
from league.exchange.reading.headings import FileColumn, Layout, heading_key
from league.exchange.reading.rows import FileTable, Row
from league.exchange.records import PIN_KEYS, UNLABELED_PIN_KEYS, TeamRecord
from league.exchange.spreadsheets import columns
from league.exchange.spreadsheets.names import part_numbers_from_names
from league.exchange.spreadsheets.spare_columns import ask_about_columns, figures_of, spare_columns, spare_figures
from league.exchange.spreadsheets.tidying import tidy_rows
from league.rules.refusal import Refused
from league.rules.settings import MAX_WEEKS
from league.rules.words import plain


def _read_former_names(text: str) -> dict[str, str]:
    refusal = Refused(f'{quoted(text)} is not like {{"7": "Old name"}}: each earlier name, after its last week.')
    try:
        names = json.loads(text)
    except (ValueError, RecursionError):
        raise refusal from None
    if not isinstance(names, dict):
        raise refusal
    for week, name in names.items():
        if not (re.fullmatch("[0-9]{1,2}", week) and isinstance(name, str) and name.isprintable()):
            raise refusal
        columns.NAME(name)
    return names


def _read_earlier_points(text: str) -> dict[str, list[str | None]]:
    points: dict[str, list[str | None]] = {}
    for part in text.split(";"):
        found = re.fullmatch(r" *([0-9]{1,2}): *([0-9.]{1,9})(?:-([0-9.]{1,9}))? *", part)
        if not found:
            raise Refused(f"{quoted(text)} is not like “1: 32-12; 2: 19.5”: each segment’s points won, and any lost.")
        points[str(int(found[1]))] = [plain(_POINTS(each) or 0) if each else None for each in found.groups()[1:]]
    return points


def _read_segments(text: str) -> list[int | None]:
    return [whole_number(1, MAX_WEEKS)(each) for each in text.split() if not is_nothing(each)]


def _segment_columns(segment: int, names: str) -> list[FileColumn]:
    won = [f"{name}{ending}" for name in names.split(",") for ending in (" won", " points", " pts", "")]
    lost = [f"{name} lost" for name in names.split(",")]
    return [
        FileColumn(f"won_{segment}", f"Points won in segment {segment}", _POINTS, ",".join(won), rare=segment > 1),
        FileColumn(f"lost_{segment}", f"Points lost in segment {segment}", _POINTS, ",".join(lost), rare=segment > 1),
    ]


_POINTS = amount(-99_999, 99_999)
_PINS = whole_number(0, 99_999_999)
_ABOUT_POINTS = re.compile(r"won|win|lost|pts|points|pct|record|^wlt?$")  # in a heading's key
_SCRATCH = "scr pins,pins scratch,total scratch pins,total pins scratch,scratch,scratch total,scratch pinfall"
_WITH_HANDICAP = ",".join(
    f"{pins} {word} {handicap},{handicap} {pins},total {handicap} {pins}"
    for pins, word, handicap in product(
        ("pins", "total pins", "pinfall", "total"),
        ("", "with", "w", "plus", "incl"),
        ("hdcp", "hcp", "hcap", "handicap"),
    )
)
_SO_FAR = [  # as a standing sheet has them
    FileColumn("won", "Points won", _POINTS, "points won,pts won,w,wins,points,pts"),
    FileColumn("lost", "Points lost", _POINTS, "points lost,pts lost,l,losses"),
    FileColumn("unearned", "Points unearned", _POINTS, "unearned points,points unearned"),
    FileColumn("scratch_pins", "Scratch pins", _PINS, _SCRATCH),
    FileColumn("handicap_pins", "Pins with handicap", _PINS, _WITH_HANDICAP),
]
_OTHER_FIGURES = [
    FileColumn("pins", "Pins", _PINS, "pinfall", rare=True),
    FileColumn("total_pins", "Total pins", _PINS, "tot pins", rare=True),
    FileColumn("season_won", "Points won this year", _POINTS, "ytd won,year to date won,ytd points,ytd pts,ytd"),
    FileColumn("season_lost", "Points lost this year", _POINTS, "ytd lost,year to date lost"),
    *_segment_columns(1, "1st half,first half,1st third,first third,1st quarter,first quarter,1st qtr"),
    *_segment_columns(2, "2nd third,second third,2nd quarter,second quarter,2nd qtr"),
    *_segment_columns(3, "3rd quarter,third quarter,3rd qtr"),
]
_CARRIED = [FileColumn(f"carry_{each.key}", f"{each.label}, carried in", each.read, rare=True) for each in _SO_FAR]
LAYOUT = Layout(
    "standings",
    [
        FileColumn("team", "Team", columns.NAME, "team no,tm no,team id,team,tm,no,id"),
        FileColumn("name", "Team name", columns.NAME, "team name,name,team"),
        FileColumn("division", "Division", text_up_to(40), "div"),
        *_SO_FAR,
        *_OTHER_FIGURES,
        *columns.HIGH_COLUMNS,
        columns.FIRST_WEEK,
        columns.LAST_WEEK,
        FileColumn("carry_week", "Carried in through week", whole_number(0, MAX_WEEKS)),
        *_CARRIED,
        FileColumn("former_names", "Names of the teams that it replaced", _read_former_names, rare=True),
        FileColumn("earlier_points", "Points in earlier segments", _read_earlier_points, rare=True),
        FileColumn("segments_won", "Segments won before the move", _read_segments, rare=True),
    ],
    needs=[["team", "name"]],
    example="Team, Name, Won, Lost, Scratch pins",
)
# Columns that set the field of Team that has their name.
TEAM_KEYS = ["first_week", "last_week", "carry_week", *(column.key for column in _CARRIED), "former_names", "division"]
TEAM_KEYS += ["earlier_points", "segments_won"]


def read(table: FileTable) -> list[TeamRecord]:
    tidy_rows(table, summed=[*(column.key for column in _SO_FAR), *UNLABELED_PIN_KEYS])
    part_numbers_from_names(table, "team")
    if _are_places(table):
        for row in table.rows:
            del row.cells["team"]
    return [record_of(row) for row in table.rows]


def record_of(row: Row) -> TeamRecord:
    figures = row.values(*(column.key for column in _SO_FAR + _OTHER_FIGURES)) | columns.highs_in(row)
    return TeamRecord(row, row.get("team") or "", row.get("name") or "", row.values(*TEAM_KEYS), figures)


def _are_places(table: FileTable) -> bool:
    """A column headed # that runs 1, 2, 3 down a table in order of points may not be the teams' numbers."""
    numbers = figures_of(table, "team")
    won = [points or 0 for points in figures_of(table, "won")]
    is_in_order = numbers == list(range(1, len(numbers) + 1)) and won == sorted(won, reverse=True) and len(set(won)) > 1
    if not (is_in_order and table.has_any("name") and heading_key(table.heading("team")) in ("no", "id")):
        return False
    known = [table.known.teams_called(row.text("name")) for row in table.rows]
    if all(known):
        return known != [[number] for number in numbers]
    options = {"teams": "Team numbers", "places": "Places"}
    text = f"Does “{table.heading('team')}” hold the teams’ numbers, or their places in the table?"
    return (
        table.findings.ask_or_stop(Question("standings:numbers", text, options, remember=options), table.name)
        == "places"
    )


def ask_for_figures(table: FileTable) -> None:
    """For a table that is to be carried in. A list of teams needs no points, and a record such as 5-3 is not points."""
    if table.has_any("carry_won", "carry_week"):  # an export has all that there is
        return
    headings = {index: heading_key(table.header.cells[index]) for index in spare_columns(table)}
    points = list(spare_figures(table, 0, 9_999))
    candidates = {"won": points, "lost": points}
    wanted = PIN_KEYS if table.known.rules.has_handicaps else PIN_KEYS[:1]
    if sum(map(table.has_any, [*wanted, *UNLABELED_PIN_KEYS])) < len(wanted):
        pins = list(spare_figures(table, 100, 99_999_999))
        candidates |= dict.fromkeys(wanted, [index for index in pins if "pin" in headings[index]] or pins)
    ask_about_columns(table, candidates)

    near = [index for index, heading in headings.items() if _ABOUT_POINTS.search(heading)]
    filled = {key for row in table.rows for key in row.cells}
    missing = [key for key in ("won", "lost") if key not in filled]
    if missing and (near or filled & {"won", "lost", *PIN_KEYS, *UNLABELED_PIN_KEYS}):
        beside = f", and {table.title_of(near[0])} cannot be read as them" if near else ""
        text = f"No column holds the points {missing[0]}{beside}. Add one to the file, or go on without?"
        options = {"none": f"Carry in no points {missing[0]}"}
        table.findings.ask_or_stop(Question(f"without:{missing[0]}", text, options, remember=options), table.name)
