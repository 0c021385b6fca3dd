"""Standings: a row for each team, with the points, pins and highs that it carries in."""

import json
import re

from league.exchange.job import ImportJob
from league.exchange.reading.fields import amount, is_nothing, quoted, text_up_to, whole_number
from league.exchange.reading.headings import FileColumn, Layout
from league.exchange.reading.rows import Row
from league.exchange.reading.sources import File
from league.exchange.records import TeamRecord
from league.exchange.spreadsheets import columns, standings_figures
from league.exchange.spreadsheets.tidying import (
    drop_footers,
    open_table,
    part_numbers_from_names,
    settle_formula_errors,
)
from league.exchange.when import WEEK_KEY, can_carry_in, week_given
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
            raise Refused(
                f"{quoted(text)} is not like “1: 32-12; 2: 19.5”: each segment, its points won, and any lost."
            )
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
_SCRATCH_PINS_HEADINGS = (
    "scr pins,pins scratch,total scratch pins,total pins scratch,scratch,scratch total,scratch pinfall,pins,pinfall"
)
_HANDICAP_PINS_HEADINGS = (
    "pins hdcp,pins hcp,pins handicap,hdcp pins,hcp pins,pins with handicap,pins with hdcp,pins w/ hdcp,"
    "total pins hdcp,total hdcp pins,hdcp total,total pins,tot pins"
)
_SO_FAR = [  # as a standing sheet has them
    FileColumn("won", "Points won", _POINTS, "points won,pts won,w,wins,points,pts"),
    FileColumn("lost", "Points lost", _POINTS, "points lost,pts lost,l,losses"),
    FileColumn("unearned", "Points unearned", _POINTS, "unearned points,points unearned"),
    FileColumn("scratch_pins", "Scratch pins", _PINS, _SCRATCH_PINS_HEADINGS),
    FileColumn("handicap_pins", "Pins with handicap", _PINS, _HANDICAP_PINS_HEADINGS),
]
_YEAR = [
    FileColumn(
        "season_won", "Points won this year", _POINTS, "ytd won,year to date won,ytd points,ytd pts,ytd,season won"
    ),
    FileColumn("season_lost", "Points lost this year", _POINTS, "ytd lost,year to date lost,season lost"),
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
        *_YEAR,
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


def read(job: ImportJob, file: File) -> tuple[list[TeamRecord], int | None]:
    """The teams, and the week after which these were their figures, if that is known."""
    is_before_season = job.findings.given_for(WEEK_KEY) == "0"  # an answer that only its own question offers
    week = None if is_before_season else week_given(job, file.name, "After week")
    table = open_table(job, file, LAYOUT)
    drop_footers(job, table)
    settle_formula_errors(job, table)
    table.drop_sums(column.key for column in _SO_FAR)
    part_numbers_from_names(job, table, "team")
    standings_figures.check_team_numbers(job, table)
    is_an_export = table.has_any("carry_won", "carry_week")
    if table.rows and can_carry_in(job, week) and not is_an_export:
        week = standings_figures.check_figures(job, table, week)
    return [record_of(row) for row in table.rows], week


def record_of(row: Row) -> TeamRecord:
    so_far = columns.highs_in(row)
    for key, figure in row.values(*(column.key for column in _SO_FAR)).items():
        so_far[f"carry_{key}"] = figure
    year = row.values(*(column.key for column in _YEAR))
    return TeamRecord(row, row.get("team") or "", row.get("name") or "", row.values(*TEAM_KEYS), so_far, year)
