"""What the first release stored still opens, with the same figures."""

import csv
import gzip
import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

DATA = Path(__file__).parent / "ffa6fec"
ROOT = Path(__file__).parents[2]

# Run by `manage.py shell`: several commands in one process, with their output as JSON.
REPORTS = """
import io, json
from django.core.management import call_command
printed = {{}}
for name in {names!r}:
    call_command("report", {slug!r}, *name.split(), stdout=(out := io.StringIO()))
    printed[name] = out.getvalue().splitlines()
print(json.dumps(printed))
"""
UNDO = """
from league.models import Change
from league.queries.access import COMMAND_LINE
from league.services.history.undo import undo
for entry in list(Change.objects.filter(league__slug="old").order_by("-id")[:2]):
    undo(COMMAND_LINE, entry, "Checking")
"""
HISTORY = """
from django.test import Client
from league.models import Match, User
client = Client(headers={"host": "localhost"})
client.force_login(User.objects.create_user("manager", role="manager"))
match = Match.objects.get(night__league__slug="old", night__week=5, lane=1)
for page in ("", f"matches/{match.pk}/"):
    print(client.get(f"/admin/leagues/old/history/{page}").text)
"""


def scoresheet(folder, *words):
    settings = {"SCORESHEET_DATA": str(folder), "DJANGO_SETTINGS_MODULE": "league.settings", "DATABASE_URL": ""}
    command = [sys.executable, "manage.py", *map(str, words)]
    done = subprocess.run(command, cwd=ROOT, env=os.environ | settings, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout


def run_python(folder, script):
    return scoresheet(folder, "shell", "--no-imports", "--command", script)


def reports(folder, slug, names):
    printed = json.loads(run_python(folder, REPORTS.format(slug=slug, names=list(names))))
    return {name: list(csv.DictReader(lines)) for name, lines in printed.items()}


def recorded(name):
    """What that commit printed, with its one wrong result put right."""
    found = {report: list(csv.DictReader(lines)) for report, lines in json.loads((DATA / name).read_text()).items()}
    # Its carried weeks kept the first half from ending, so the winner of the roll-off was left second.
    on_pins, winner, *rest = found["standings --week 4"]
    found["standings --week 4"] = [winner | {"place": "1"}, on_pins | {"place": "2"}, *rest]
    return found


def assert_same_figures(folder, expected, slug="old"):
    """A report may have gained columns."""
    for name, rows in reports(folder, slug, expected).items():
        columns = list(expected[name][0])
        assert [{key: row[key] for key in columns} for row in rows] == expected[name], name


def unpack(name, path):
    path.write_bytes(gzip.decompress((DATA / name).read_bytes()))
    return path


@pytest.fixture
def database(tmp_path):
    unpack("database.sqlite3.gz", tmp_path / "scoresheet.sqlite3")
    assert "Rescored 12 games with balls: no mismatches" in scoresheet(tmp_path, "verify")
    return tmp_path


def test_a_database_opens_with_its_figures_and_history_and_an_old_change_is_undone(database):
    assert_same_figures(database, recorded("reports.json"))
    history = run_python(database, HISTORY)
    for told in ("Changed the rules: lineage", "Misread on the recap", "Bowler 4A paid 40.00", "X X X X"):
        assert told in history
    run_python(database, UNDO)
    assert recorded("undone.json") != recorded("reports.json")
    assert_same_figures(database, recorded("undone.json"))


def test_closed_carried_weeks_and_a_re_rated_roll_off_come_right(database):
    first_half = "standings --week 4"
    assert_same_figures(database, {first_half: recorded("reports.json")[first_half]}, "wrong")
    wrong = reports(database, "wrong", ["dues", "series"])
    assert {row["charged"] for row in wrong["dues"]} == {"32"}  # two weeks at 16.00, not four
    assert [row["average"] for row in wrong["series"] if row["week"] == "8"] == ["170", "170", "180", "180"]


# As that release left the newest re-rating once it was removed: its id is in the history alone.
REMOVE_RERATE = """
INSERT INTO league_change (league_id, kind, who, "when", what, why, rows)
SELECT league_id, kind, who, "when", 'Removed a re-rating', why,
    json_set(rows, '$[0].before', json_extract(rows, '$[0].after'), '$[0].after', NULL)
FROM league_change WHERE what LIKE 'Re-rated Bowler 3A%';
DELETE FROM league_rerate WHERE id = 2;
"""
ADD_ANOTHER_THEN_UNDO = """
from league.models import Change, Entry, Rerate
from league.queries.access import COMMAND_LINE
from league.services.history.undo import undo
Rerate.objects.create(entry=Entry.objects.get(league__slug="old", name="Bowler 2A"), average=123, first_week=7)
undo(COMMAND_LINE, Change.objects.get(what="Removed a re-rating"), "Checking")
print(*Rerate.objects.filter(pk__gt=1).order_by("pk").values_list("average", flat=True))
"""


def test_a_row_removed_before_the_upgrade_comes_back_beside_one_made_after_it(tmp_path):
    with closing(sqlite3.connect(unpack("database.sqlite3.gz", tmp_path / "scoresheet.sqlite3"))) as released:
        released.executescript(REMOVE_RERATE)
    scoresheet(tmp_path, "verify")
    assert run_python(tmp_path, ADD_ANOTHER_THEN_UNDO) == "290 123\n"


# Week 6's envelope is removed. Then week 5 is put back to that date.
REMOVE_PAYMENT_THEN_MOVE_NIGHTS = """
INSERT INTO league_change (league_id, kind, who, "when", what, why, rows) VALUES
(1, 'money', 'pat', '2026-10-01', 'Removed a payment', '', '[{"model": "payment", "id": 4, "after": null, "before":
    {"league_id": 1, "entry_id": 1, "team_id": null, "date": "2026-10-06", "amount": "18.00", "token": ""}}]'),
(1, 'setup', 'pat', '2026-10-02', 'Moved two nights', '', '[
    {"model": "leaguenight", "id": 6, "before": {"date": "2026-10-06"}, "after": {"date": "2026-10-08"}},
    {"model": "leaguenight", "id": 5, "before": {"date": "2026-09-29"}, "after": {"date": "2026-10-06"}}]');
UPDATE league_leaguenight SET date = '2026-10-08' WHERE id = 6;
UPDATE league_leaguenight SET date = '2026-10-06' WHERE id = 5;
"""
PRINT_ITS_WEEK = """
from league.models import Payment
print(Payment.objects.get(amount=18).week)
"""


def test_a_payment_removed_before_the_upgrade_comes_back_to_the_night_that_it_was_for(tmp_path):
    with closing(sqlite3.connect(unpack("database.sqlite3.gz", tmp_path / "scoresheet.sqlite3"))) as released:
        released.executescript(REMOVE_PAYMENT_THEN_MOVE_NIGHTS)
    scoresheet(tmp_path, "verify")
    assert run_python(tmp_path, UNDO + PRINT_ITS_WEEK) == "6\n"


def test_a_backup_is_restored_with_its_figures(tmp_path):
    scoresheet(tmp_path / "data", "restore", unpack("backup.sqlite3.gz", tmp_path / "backup.sqlite3"))
    assert_same_figures(tmp_path / "data", recorded("reports.json"))


def test_a_league_folder_is_imported_with_its_figures(tmp_path):
    scoresheet(tmp_path, "import_league", DATA / "folder.zip")
    assert_same_figures(tmp_path, recorded("reports.json"))
