"""What version 1.1 stored still opens, with the same figures."""

import csv
import gzip
import io
import json
import zipfile
from pathlib import Path

import pytest

from league.exchange.csv_out import table_csv
from league.exchange.folders import export_files, import_files
from league.exchange.packing import read_folder
from league.queries.access import COMMAND_LINE
from league.queries.money.books import MONEY_REPORTS
from league.queries.reports import REPORTS
from tests.released.test_ffa6fec import UNDO, assert_same_figures, run_python, scoresheet

DATA = Path(__file__).parent / "44d2a16"


def rows(lines):
    return list(csv.DictReader(lines))


def recorded(name, slug=None):
    reports = json.loads((DATA / name).read_text(encoding="utf-8"))
    reports = reports[slug] if slug else reports
    return {report: rows(lines) for report, lines in reports.items() if rows(lines)}


def unpack(name, path):
    path.write_bytes(gzip.decompress((DATA / name).read_bytes()))
    return path


def test_a_database_opens_with_its_figures_its_answers_and_its_history(tmp_path):
    unpack("database.sqlite3.gz", tmp_path / "scoresheet.sqlite3")
    assert "no mismatches" in scoresheet(tmp_path, "verify")
    assert_same_figures(tmp_path, recorded("reports.json", "old"))

    (tmp_path / "night.csv").write_text("Spieler,Team,Gm1,Gm2,Gm3\nNel Ford,4,101,102,103\n")
    printed = scoresheet(tmp_path, "import_scores", "old", tmp_path / "night.csv", "--week", 1, "--dry-run")
    assert "Who is “Nel Ford”? Nell Ford" in printed

    run_python(tmp_path, UNDO)
    assert recorded("undone.json") != recorded("reports.json", "old")
    assert_same_figures(tmp_path, recorded("undone.json"))


def test_a_backup_is_restored_with_its_figures(tmp_path):
    scoresheet(tmp_path / "data", "restore", unpack("backup.sqlite3.gz", tmp_path / "backup.sqlite3"))
    assert_same_figures(tmp_path / "data", recorded("reports.json", "old"))


@pytest.mark.parametrize("slug", ["old", "unruly"])
def test_a_league_folder_is_imported_whole(db, slug):
    league = import_files(COMMAND_LINE, read_folder(DATA / f"{slug}.zip"))
    exported = export_files(COMMAND_LINE, league)
    with zipfile.ZipFile(DATA / f"{slug}.zip") as folder:
        for name in (name for name in folder.namelist() if name.endswith(".csv")):
            assert_has_rows(exported[name].decode(), rows(io.StringIO(folder.read(name).decode())), name)
    for name, expected in recorded("reports.json", slug).items():
        report = (REPORTS | MONEY_REPORTS)[name.split()[0]]
        if slug == "old" or name.startswith(("series", "matches", "bowlers", "dues")):
            assert_has_rows(table_csv(report(league, 2)), expected, name)


def assert_has_rows(text, expected, name):
    """A table may have gained columns."""
    found = rows(io.StringIO(text))
    assert [{key: row[key] for key in old} for row, old in zip(found, expected, strict=True)] == expected, name
