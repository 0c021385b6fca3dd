"""The pages against a real season whose figures were worked out elsewhere."""

import csv
from pathlib import Path

import pytest

from league.exchange.folders import import_files
from league.queries.access import COMMAND_LINE
from tests.pages import download, text

FOLDER = Path(__file__).parents[4] / "shared/reference/real/lunch-doubles"
URL = "/leagues/lunch-doubles/"
pytestmark = [pytest.mark.django_db, pytest.mark.skipif(not FOLDER.is_dir(), reason="Needs ../shared/reference")]


def assert_shows(shown, name, *key):
    shown = {tuple(row[part] for part in key): row for row in shown}
    expected = list(csv.DictReader((FOLDER / "expected" / name).read_text().splitlines()))
    assert len(shown) == len(expected)
    for row in expected:
        own = shown[tuple(row[part] for part in key)]
        assert {column: own[column].lstrip("av") for column in row if row[column] and column not in key} == {
            column: value for column, value in row.items() if value and column not in key
        }


def test_the_pages_show_a_real_season(client):
    import_files(COMMAND_LINE, {file.name: file.read_bytes() for file in FOLDER.glob("*.*")})
    assert_shows(download(client, URL, "standings"), "standings.csv", "team")
    assert_shows(download(client, f"{URL}weeks/13/", "standings"), "standings@13.csv", "team")
    bowlers = download(client, f"{URL}bowlers/", "bowlers")
    assert len(bowlers) == 88
    bowled = [row | {"high_game": row["high_scratch_game"]} for row in bowlers if row["games"] != "0"]
    assert_shows(bowled, "bowlers.csv", "bowler")
    weeks = [row["week"] for row in download(client, f"{URL}schedule/", "schedule")]
    scores = [row for week in weeks for row in download(client, f"{URL}weeks/{week}/", "scores")]
    assert_shows([row | {"team": row["team"].split()[1]} for row in scores], "series.csv", "week", "team", "position")
    assert "Week 10 lanes" in text(client.get(f"{URL}weeks/8/sheet/"))  # week 9 was not bowled
