"""Standings: a row for each team, with the points, pins and highs that it carries in."""

import json
import re

from league.exchange.job import ImportJob
from league.exchange.reading.fields import amount, quoted, text_up_to, whole_number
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
from league.exchange.when import WEEK_KEY, week_given
from league.exchange.writing.teams import can_carry_in
from league.rules.refusal import Refused
from league.rules.settings import MAX_WEEKS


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
_CARRIED = [FileColumn(f"carry_{each.key}", f"{each.label}, carried in", each.read, rare=True) for each in _SO_FAR]
LAYOUT = Layout(
    "standings",
    [
        FileColumn("team", "Team", columns.NAME, "team no,tm no,team id,team,tm,no,id"),
        FileColumn("name", "Team name", columns.NAME, "team name,name,team"),
        FileColumn("division", "Division", text_up_to(40), "div"),
        *_SO_FAR,
        *columns.HIGH_COLUMNS,
        columns.FIRST_WEEK,
        columns.LAST_WEEK,
        FileColumn("carry_week", "Carried in through week", whole_number(0, MAX_WEEKS)),
        *_CARRIED,
        FileColumn("former_names", "Names of the teams that it replaced", _read_former_names, rare=True),
    ],
    needs=[["team", "name"]],
    example="Team, Name, Won, Lost, Scratch pins",
)
# Columns that set the field of Team that has their name.
TEAM_KEYS = ["first_week", "last_week", "carry_week", *(column.key for column in _CARRIED), "former_names", "division"]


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
    return TeamRecord(row, row.get("team") or "", row.get("name") or "", row.values(*TEAM_KEYS), so_far)
