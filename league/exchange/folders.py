"""A whole league as a folder of plain files: importing one, and exporting one."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import PurePosixPath

from league.exchange.checks.carried_in import note_what_is_missing
from league.exchange.csv_out import csv_text
from league.exchange.findings import About
from league.exchange.folder_tables import association, books, captains, pots, rulings
from league.exchange.folder_tables.bowlers import BOWLERS, ROSTERS
from league.exchange.folder_tables.declaring import FolderTable, ModelTable
from league.exchange.folder_tables.schedule import NIGHTS, SCHEDULE
from league.exchange.folder_tables.scores import SCORES
from league.exchange.folder_tables.teams import TEAMS
from league.exchange.importing import Import
from league.exchange.job import ImportJob
from league.exchange.kinds import outline_of
from league.exchange.league_toml import read_notices, read_toml, write_toml
from league.exchange.reading.fields import tidy
from league.exchange.reading.reader import read_table
from league.exchange.reading.sources import File
from league.exchange.spreadsheets.series_rows import GAMES
from league.models import League
from league.queries.access import Actor
from league.queries.snapshots import one_moment
from league.rules.refusal import Refused
from league.rules.words import listed
from league.services.changes import must_run

RULES = "league.toml"
_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods")

# By file name, in the order in which they are imported: each after those that it refers to.
TABLES: dict[str, FolderTable | ModelTable] = {"teams": TEAMS, "bowlers": BOWLERS, "rosters": ROSTERS}
TABLES |= {"schedule": SCHEDULE, "nights": NIGHTS, **rulings.TABLES, **books.TABLES, "scores": SCORES}
TABLES |= captains.TABLES | pots.TABLES | association.TABLES
_NEEDED = (RULES, "teams.csv", "bowlers.csv", "schedule.csv", "scores.csv")


def part_of(file_name: str) -> str | None:
    """Which part of a league folder a file is: RULES, a table's name, or None."""
    path = PurePosixPath(file_name.lower())
    if str(path) == RULES:
        return RULES
    if path.suffix in _SUFFIXES and path.stem in TABLES:
        return path.stem
    return None


def folder_import(
    actor: Actor, files: Mapping[str, bytes], given: Mapping[str, str] | None = None, slug: str = "", name: str = ""
) -> Import:
    """The import that makes a league from the files of its folder. `slug` and `name` take the place of its own."""
    must_run(actor, None)
    league = read_toml(_sort_files(files)[RULES], slug, name)
    return Import(actor, league, partial(_import_folder, files), given)


def import_files(actor: Actor, files: Mapping[str, bytes], slug: str = "") -> League:
    """Make a league from a folder that raises no question."""
    folder = folder_import(actor, files, slug=slug)
    folder.run()
    return folder.league


def _import_folder(files: Mapping[str, bytes], job: ImportJob) -> str:
    for name in files:
        if not part_of(name) and name.lower().endswith(_SUFFIXES) and not name.startswith((".", "~")):
            job.note(About.LEFT_OUT, f"{tidy(name)} is not one of a league folder’s tables.")
    parts = _sort_files(files)
    for row in read_notices(parts[RULES], job.league):
        job.add(row)
    for name, table in TABLES.items():
        if name in parts:
            layout = replace(table.layout, name=name)
            table.import_rows(job, read_table(parts[name], layout, job.findings, outline_of(job)))
            job.findings.refuse_if_any()  # the problems of later tables might only be its echoes
            job.flush()

    note_what_is_missing(job)

    # The league is all new, so nothing in it is a change, and how its files were read is not worth remembering.
    for about in (About.NEW_BOWLERS, About.TEAMS, About.BOWLERS, About.SCHEDULE):
        job.findings.notes[about].clear()
    job.findings.changed.clear()
    job.findings.to_remember.clear()
    return f"Imported {job.league} from a league folder"


def _sort_files(files: Mapping[str, bytes]) -> dict[str, File]:
    """The files by the part that each is. One that is missing, or is there twice, is refused."""
    parts: dict[str, File] = {}
    for name, content in files.items():
        part = part_of(name)
        if part in parts:
            raise Refused(f"The folder has both {parts[part].name} and {name}. Remove one.")
        if part:
            parts[part] = File(name, content)
    missing = [name for name in _NEEDED if part_of(name) not in parts]
    if missing:
        raise Refused(f"The folder lacks {listed(missing)}.")
    return parts


def export_files(actor: Actor, league: League) -> dict[str, bytes]:
    """The files of the league's folder, by name. The same league always gives the same bytes."""
    must_run(actor, league)
    with one_moment():
        league.refresh_from_db()
        names = [name for name in TABLES if league.rules.pots or name not in pots.TABLES]
        rows = {name: list(TABLES[name].export_rows(league)) for name in names}
    files = {RULES: write_toml(league).encode()}
    for name in names:
        unused = [key for key in TABLES[name].only_if_used if not any(row.get(key) for row in rows[name])]
        unused += list(GAMES)[league.rules.most_games :]
        keys = [key for key in TABLES[name].keys if key not in unused]
        lines = [[_cell(row.get(key)) for key in keys] for row in rows[name]]
        files[f"{name}.csv"] = csv_text([keys, *lines]).encode()
    return files


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return tidy(value) if isinstance(value, str) else value
