"""schedule.csv, whose columns are those of spreadsheets/schedule.py, and nights.csv for the nights that it lacks."""

from league.exchange.folder_tables.declaring import WEEK, FieldsByRow, FolderTable, ModelTable, Rows, Stored
from league.exchange.job import ImportJob
from league.exchange.reading.fields import choice, quoted, whole_number
from league.exchange.reading.rows import FileTable
from league.exchange.spreadsheets import columns
from league.exchange.spreadsheets.schedule import LAYOUT, MATCH_KEYS, NIGHT_KINDS, records_of
from league.exchange.spreadsheets.tidying import drop_footers
from league.exchange.writing.schedule import write_schedule
from league.models import League, LeagueNight, Match
from league.rules.facts import PLAYOFF_NIGHTS, NightKind
from league.rules.refusal import Refused
from league.rules.settings import MAX_TEAMS, MAX_WEEKS

_LOOKUPS = {
    "week": "night__week",
    "date": "night__date",
    "lane": "lane",
    "odd_team": "odd_team__number",
    "even_team": "even_team__number",
    "forfeited_by": "forfeited_by__number",
    "match_date": "date",
} | {key: key for key in MATCH_KEYS}
_TEAM_LISTS = ("seeds", "offered_seeds", "tie_order")


def _export_rows(league: League) -> Rows:
    matches = Match.objects.filter(night__league=league).order_by("night__week", "lane")
    for values in matches.values_list(*_LOOKUPS.values()):
        row = dict(zip(_LOOKUPS, values, strict=True))
        yield row | {side: row[side] or "bye" for side in ("odd_team", "even_team")}


def _import_rows(job: ImportJob, table: FileTable) -> None:
    drop_footers(table)
    write_schedule(job, records_of(table))


SCHEDULE = FolderTable(LAYOUT, list(_LOOKUPS), _export_rows, _import_rows)


def _read_teams(text: str) -> list[int]:
    numbers = [number for number in map(whole_number(1, MAX_TEAMS), text.split()) if number]
    if len(set(numbers)) < len(numbers):
        raise Refused(f"{quoted(text)} names a team twice.")
    return numbers


def _team_list(field: str) -> Stored:
    return Stored(field, _read_teams, write=lambda numbers: " ".join(map(str, numbers)))


_NIGHT = [
    WEEK,
    Stored("date", aliases=columns.DATE.aliases),
    Stored("kind", choice(NIGHT_KINDS)),
    Stored("cancelled", aliases="canceled"),
    Stored("decides", whole_number(0, MAX_WEEKS)),
    _team_list("seeds"),
    _team_list("offered_seeds"),
    "third_place",
    _team_list("tie_order"),
]


def _export_nights(league: League) -> Rows:
    in_schedule = league.nights.filter(kind=NightKind.REGULAR, cancelled=False, decides=None, matches__isnull=False)
    return NIGHTS.cells_of(league.nights.exclude(pk__in=in_schedule).order_by("week"))


def _import_nights(job: ImportJob, rows: FieldsByRow) -> None:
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


NIGHTS: ModelTable = ModelTable(LeagueNight, _NIGHT, unique=["week"], export=_export_nights, save=_import_nights)
