import io

import pytest
from django.core.management import CommandError

from league.models import Game, League
from tests.exchange.unruly import unruly_league
from tests.files import ROSTER, SCORES, empty_league, run_command, stored

pytestmark = pytest.mark.django_db


@pytest.fixture
def saved(tmp_path):
    def save(content):
        (tmp_path / "file.csv").write_text(content, encoding="utf-8")
        return tmp_path / "file.csv"

    return save


@pytest.mark.parametrize(
    ("command", "content", "summary"),
    [
        ("import_roster", ROSTER, "4 bowlers added"),
        ("import_scores", SCORES, "4 bowlers and 12 games added"),
        ("import_schedule", "Week,Date,Match\n4,2026-09-22,1 v 2\n", "1 week and 1 match added"),
        ("import_standings", "Week 3\nTeam,Won,Lost\n1,12,0\n", "1 team changed"),
    ],
)
def test_a_dry_run_says_what_the_import_then_does(saved, command, content, summary):
    league, path = empty_league(), saved(content)
    assert f"Dry run, nothing saved: {summary}." in run_command(command, "tuesday", path, "--dry-run")
    assert league.changes.count() == 1
    assert f"Imported: {summary}." in run_command(command, "tuesday", path)
    assert "Nothing to change" in run_command(command, "tuesday", path)
    assert league.changes.count() == 2


def test_options_say_what_the_file_does_not(saved):
    league = empty_league()
    run_command("import_roster", "tuesday", saved(ROSTER.replace("bowler", "Spieler")), "--column", "Spieler=bowler")
    names = ["--same", "Tom Odel=Tom O'Dell", "--new", "Uma Van Horne"]
    path = saved("1,Tom Odel,100\n2,Uma Van Horne,90\n")
    run_command("import_scores", "tuesday", path, "--week", 2, "--no-headings", "team, bowler, game1", *names)
    assert stored(league, "scores", "week,bowler,game1") == ["2,Uma Van Horne,90", "2,Tom O'Dell,100"]


def test_a_missing_file_or_league_is_said_plainly(tmp_path):
    empty_league()
    with pytest.raises(CommandError, match="cannot be read: No such file"):
        run_command("import_roster", "tuesday", tmp_path / "none.csv")
    with pytest.raises(CommandError, match="Leagues here: tuesday"):
        run_command("export_league", "monday", tmp_path)


def test_an_exported_league_comes_in_beside_itself(tmp_path):
    empty_league()
    run_command("export_league", "tuesday", tmp_path / "out.zip")
    assert "nothing saved" in run_command("import_league", tmp_path / "out.zip", "--slug", "copy", "--dry-run")
    assert League.objects.count() == 1
    run_command("import_league", tmp_path / "out.zip", "--slug", "copy")
    assert League.objects.get(slug="copy").teams.count() == 2


def test_verify_rescores_under_the_leagues_scoring_and_names_each_mismatch():
    unruly_league()
    assert run_command("verify") == "Rescored 6 games with balls: no mismatches.\n"

    Game.objects.filter(kind="shared").update(total=17)
    Game.objects.filter(kind="hurt").update(balls="7|7|")
    Game.objects.filter(balls="-|5|7|").update(total=12)
    with pytest.raises(CommandError, match="Of 6 games with balls, 3 failed"):
        run_command("verify", out=(out := io.StringIO()))
    hurt, shared, unfinished = out.getvalue().splitlines()
    assert hurt.startswith("@Night & Day, week 1, '+Ann, game 2: its balls (7|7|) are not a game.")
    assert "game 2: stored as 17, but" in shared
    assert unfinished.endswith("make it unfinished")
