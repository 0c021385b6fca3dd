"""bowlers.csv, whose columns are those of spreadsheets/roster.py, and rosters.csv, which has their other spells."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from league.exchange.findings import About
from league.exchange.folder_tables.declaring import (
    BOWLER,
    TEAM,
    FieldsByRow,
    FolderTable,
    ModelTable,
    Rows,
    Stored,
    check_weeks,
)
from league.exchange.identify.members import Members, about_unlike_id, id_column, is_alike
from league.exchange.identify.new_teams import means_substitutes
from league.exchange.identify.teams import known_team
from league.exchange.job import ImportJob
from league.exchange.reading.fields import whole_number
from league.exchange.reading.rows import FileTable
from league.exchange.records import HIGH_KEYS, RosterRecord, TeamRecord
from league.exchange.spreadsheets import columns
from league.exchange.spreadsheets.names import join_names
from league.exchange.spreadsheets.roster import ENTRY_KEYS, LAYOUT, RARE_ENTRY_KEYS, fill_teams, record_of
from league.exchange.spreadsheets.tidying import drop_footers
from league.exchange.writing.bowlers import write_figures
from league.exchange.writing.rosters import write_rosters
from league.models import Entry, League, Place
from league.models.people import CONTACT_DETAILS
from league.rules.facts import Kind
from league.rules.name_marks import placeholder
from league.rules.settings import MAX_WEEKS

_EXTRA_MEMBER = 99  # as a position: on the team, but not in its lineup
_KEYS = ["bowler", "team", "position", "first_week", *ENTRY_KEYS, *HIGH_KEYS, *CONTACT_DETAILS, "person", "uid"]
Spell = Mapping[str, Any]  # by column key


def _export_rows(league: League) -> Rows:
    """A row for each bowler, with only the contact details that the league may see."""
    current, _ = _spells(league)
    for entry in sorted(league.entries.select_related("bowler"), key=lambda entry: entry.name):
        row = {"bowler": entry.name, "uid": entry.bowler.uid, **entry.contact, **current.get(entry.name, {})}
        row |= {field: getattr(entry, field) for field in (*ENTRY_KEYS, *HIGH_KEYS, *RARE_ENTRY_KEYS)}
        if not (entry.carry_pins or entry.carry_games):
            row |= {"carry_pins": None, "carry_games": None}
        row["earlier_games"] = " ".join(map(str, entry.earlier_games))
        if entry.bowler.name != entry.name and not entry.own_contact:
            row["person"] = entry.bowler.name
        yield row


def _import_rows(job: ImportJob, table: FileTable) -> None:
    join_names(table)
    drop_footers(table)
    fill_teams(table)
    records = [record_of(row) for row in table.rows]
    teams_with_positions = {record.team.text for record in records if record.team and (record.position or record.uid)}
    for row, record in zip(table.rows, records, strict=True):
        record.values |= row.values(*HIGH_KEYS)  # a 0 says that there is none, where an empty cell is unknown
        if placeholder(record.name) is Kind.VACANT and not record.uid:
            record.stands_for = Kind.VACANT
        if record.team and means_substitutes(job, record.team):
            record.team = None
        if record.team and record.team.text in teams_with_positions:
            record.position = record.position or _EXTRA_MEMBER
        if record.team:
            team = known_team(job, row, record.team.text)
            record.team = TeamRecord(row, str(team.number)) if team else None

    members = Members(job, records)
    entries = {}
    for record in records:
        if record.name and not record.stands_for and not members.is_repeat(record, record.name):
            entries[record] = _enter(members, record)
    write_figures(job, entries, week=1)
    write_rosters(job, records, entries, entries, 1)


def _enter(members: Members, record: RosterRecord) -> Entry:
    """An export writes its own ids, so one of those holds even if the person has been renamed since."""
    person = members.person_for(record)
    if person and person.uid != record.uid and not is_alike(record, person.name):
        text = f"{about_unlike_id(record)} They stay two people, whom a manager can merge."
        record.source.note(About.LOOK, text, id_column(record))
        person = None
    return members.add(record, record.name, person)


BOWLERS = FolderTable(LAYOUT, _KEYS + RARE_ENTRY_KEYS, _export_rows, _import_rows, RARE_ENTRY_KEYS)


def _spells(league: League) -> tuple[dict[str, Spell], list[Spell]]:
    """Each bowler's latest spell by name, if it runs to the season's end; and all the other spells."""
    every = sorted(ROSTERS.cells_of(Place.objects.filter(team__league=league)), key=_export_order)
    current = {spell["bowler"]: spell for spell in every if spell["last_week"] is None}
    others = [spell for spell in every if current.get(spell["bowler"]) is not spell]
    return current, others


def _export_order(spell: Spell) -> tuple[Any, ...]:
    return spell["bowler"], spell["first_week"], spell["team"], spell["position"] or 0, spell["last_week"] or 0


def _import_spells(job: ImportJob, rows: FieldsByRow) -> None:
    """In any one week, a bowler has one place and a position has one bowler."""
    held: dict[object, list[Place]] = defaultdict(list)  # by bowler, and by team and position
    for place in Place.objects.filter(team__league=job.league).select_related("entry"):
        for claim in _claims(place):
            held[claim].append(place)
    for row, fields in rows.items():
        place = job.add(Place(**fields))
        check_weeks(job, row, place)
        for claim in _claims(place):
            for other in held[claim]:
                last_week = min(place.last_week or MAX_WEEKS, other.last_week or MAX_WEEKS)
                if max(place.first_week, other.first_week) <= last_week:
                    row.refuse("first_week", f"These weeks overlap a spell of {other.entry}’s.")
            held[claim].append(place)


def _claims(place: Place) -> list[object]:
    return [place.entry_id, (place.team_id, place.position)] if place.position else [place.entry_id]


_WEEKS = [Stored(column.key, column.read, column.aliases) for column in (columns.FIRST_WEEK, columns.LAST_WEEK)]
_SPELL = [BOWLER, TEAM, Stored("position", whole_number(1, 10)), *_WEEKS]
ROSTERS: ModelTable = ModelTable(Place, _SPELL, export=lambda league: _spells(league)[1], save=_import_spells)
