"""nights.csv: the nights that have no match yet, and those that are not regular."""

from league.exchange.folder_tables.declaring import FieldsByRow, Rows, Stored, cells_of, date, declared_table, value
from league.exchange.job import ImportJob
from league.exchange.reading.fields import choice, flag, quoted, whole_number
from league.exchange.spreadsheets import columns
from league.exchange.spreadsheets.schedule import NIGHT_KINDS
from league.models import League
from league.rules.facts import PLAYOFF_NIGHTS, NightKind
from league.rules.refusal import Refused
from league.rules.settings import MAX_TEAMS, MAX_WEEKS

_TEAM_LISTS = ("seeds", "offered_seeds", "tie_order")


def _read_teams(text: str) -> list[int]:
    numbers = [number for number in map(whole_number(1, MAX_TEAMS), text.split()) if number]
    if len(set(numbers)) < len(numbers):
        raise Refused(f"{quoted(text)} names a team twice.")
    return numbers


def _team_list(field: str) -> Stored:
    return value(field, _read_teams)._replace(write=lambda numbers: " ".join(map(str, numbers)))


_COLUMNS = [
    Stored(columns.WEEK, "week", is_needed=True),
    date(aliases=columns.DATE.aliases),
    value("kind", choice(NIGHT_KINDS)),
    value("cancelled", flag, "canceled"),
    value("decides", whole_number(0, MAX_WEEKS)),
    _team_list("seeds"),
    _team_list("offered_seeds"),
    value("third_place", flag),
    _team_list("tie_order"),
]


def _export_rows(league: League) -> Rows:
    in_schedule = league.nights.filter(kind=NightKind.REGULAR, cancelled=False, decides=None, matches__isnull=False)
    return cells_of(league.nights.exclude(pk__in=in_schedule).order_by("week"), _COLUMNS)


def _import_rows(job: ImportJob, rows: FieldsByRow) -> None:
    """The schedule has made some of them already."""
    for row, fields in rows.items():
        night = job.night(fields["week"], fields["date"])
        if night.date != fields["date"]:
            row.refuse("date", f"The schedule has week {night.week} on {night.date}.")
        job.update(night, **fields)
        for key in _TEAM_LISTS:
            unknown = [number for number in fields.get(key, []) if number not in job.teams]
            if unknown:
                row.refuse(key, f"This league has no team {unknown[0]}. Check teams.csv.")
            elif fields.get(key) and night.kind not in PLAYOFF_NIGHTS:
                row.refuse(key, "Only a night of the kind knockout or total-pins can have this.")


TABLE = declared_table("nights", _COLUMNS, _export_rows, _import_rows, unique=["week"])
