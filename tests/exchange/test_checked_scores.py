"""Scores go to the right bowler and the right week, or are a question."""

import pytest

from league.exchange.findings import About
from league.queries.access import COMMAND_LINE
from league.services.history.undo import undo
from tests.files import answer, bring, columns, problems, run_command, send, stored
from tests.leagues import make_league
from tests.pages import text

NIGHT = """Team,Bowler,Gm1,Gm2,Gm3
1,Zoë Ibáñez,279,150,160
1,Tom O'Dell,171,172,173
2,Ray McKay Jr.,120,130,140
2,{},101,102,103
"""
USUAL = NIGHT.format("Uma Van Horn")


@pytest.mark.parametrize(
    ("name", "row"),
    [
        ("BLIND", "Uma Van Horn,a"),
        ("Dummy", "Uma Van Horn,a"),
        ("PENALTY", "Uma Van Horn,a"),
        ("Uma Van Horn (blind)", "Uma Van Horn,a"),
        ("Vacant", ",v"),
        ("Karen Long (sub)", "Karen Long,101"),
        ("Karen Long *", "Karen Long,101"),
        ("SUB: Karen Long", "Karen Long,101"),
    ],
)
def test_a_word_for_nobody_or_a_mark_is_no_part_of_a_name(league, name, row):
    bring(league, "scores", NIGHT.format(name), week=1)
    assert stored(league, "scores", "bowler,game1")[-1] == row
    assert league.entries.count() == 4 + ("Karen" in name)


@pytest.mark.parametrize("name", ["BLIND", "Uma Van Horn (blind)"])
def test_a_blind_with_every_game_empty_is_left_out_and_the_match_stays_open(league, name):
    findings = bring(league, "scores", NIGHT.format(name).replace("101,102,103", ",,"), week=1)
    assert "1 row with no scores" in str(findings.notes[About.LEFT_OUT])
    assert "stays open" in str(findings.notes[About.LOOK])
    assert stored(league, "scores", "bowler") == ["Zoë Ibáñez", "Tom O'Dell", "Ray McKay Jr."]


def test_a_blind_that_could_be_either_member_is_a_question(league):
    content = "Team,Bowler,Gm1\n2,Karen Long,150\n2,BLIND,130\n"
    assert "Who was absent?" in problems(league, "scores", content, week=1)[0]
    bring(league, "scores", content, week=1, answers={"blind:row 3": "1"})
    assert stored(league, "scores", "bowler,game1") == ["Ray McKay Jr.,a", "Karen Long,150"]


@pytest.mark.parametrize("name", ["-", "123", "N/A", "Sub 1", "Points", "Alley Cats"])
def test_a_cell_that_is_no_name_is_a_question(league, name):
    assert "does not look like a bowler’s name" in problems(league, "scores", NIGHT.format(name), week=1)[0]
    bring(league, "scores", NIGHT.format(name), week=1, answers={f"name:{name}": "absent"})
    assert stored(league, "scores", "bowler,game1")[-1] == "Uma Van Horn,a"


def test_a_league_folder_is_taken_literally(db):
    league = make_league(bowlers=[{"bowler": "Blind", "team": 1}, {"bowler": "Al (sub)", "team": 1}])
    assert stored(league, "bowlers", "bowler,team") == ["Al (sub),1", "Blind,1"]


@pytest.mark.parametrize(("name", "meant"), [("Ray McKay", "Ray McKay Jr."), ("Raymond McKay Jr.", "Ray McKay Jr.")])
def test_another_form_of_a_team_mates_name_is_a_question(league, name, meant):
    assert f'--same "{name}={meant}"' in problems(league, "scores", f"Team,Bowler,Gm1\n2,{name},150\n", week=1)[0]


def test_a_game_that_does_not_count_yet_is_its_number(league):
    bring(league, "scores", "Bowler,Gm1,Gm2\nUma Van Horn,x150,X99\n", week=1)
    assert stored(league, "scores", "game1,game2") == ["150,99"]


def test_last_weeks_file_is_queried(league):
    bring(league, "scores", USUAL, week=1)
    assert "the same bowlers have in week 1" in problems(league, "scores", USUAL, week=2)[0]


@pytest.mark.parametrize(
    ("content", "key"),
    [
        ("Date,Bowler,Gm1\n2026-09-08,Uma Van Horn,150\n", "night:week 1 2026-09-08"),
        ("Week 2 scores\nBowler,Gm1\nUma Van Horn,150\n", "title:week 1"),
    ],
)
def test_a_file_that_says_it_is_another_weeks_is_queried(league, content, key):
    assert f'--answer "{key}=2"' in problems(league, "scores", content, week=1)[0]
    bring(league, "scores", content, week=1, answers={key: "2"})
    assert stored(league, "scores", "week,date,game1") == ["2,,150"]


def test_a_wrong_week_is_undone_after_the_right_one_is_in_and_its_substitute_stays(league):
    content = NIGHT.format("Karen Long")
    bring(league, "scores", content, week=1)
    wrong = league.changes.first()
    assert wrong.what.startswith("Imported scores from file.csv, week 1: ")
    bring(league, "scores", content, week=2, answers={"repeat:week 2": "yes"})
    undo(COMMAND_LINE, wrong, "Wrong week")
    assert stored(league, "scores", "week") == ["2"] * 4
    assert "Karen Long" in stored(league, "scores", "bowler")


def test_games_that_include_the_handicap_are_a_question(league):
    content = "Bowler,HCP,Gm1,Gm2,Gm3,Series\nUma Van Horn,20,170,180,190,480\n"
    assert "Do they include it?" in problems(league, "scores", content, week=1)[0]


def test_a_game_under_an_unknown_heading_is_found_by_the_series(league):
    content = "Bowler,Gm1,Gm2,Last game,Series\nUma Van Horn,150,160,170,480\n"
    assert '--column "Last game=game3"' in problems(league, "scores", content, week=1)[0]


def test_an_error_in_a_game_is_not_taken_as_empty_until_someone_says_so(league):
    content = "Bowler,Gm1,Gm2\nUma Van Horn,150,#REF!\n"
    assert "row 2, column Gm2: #REF!" in problems(league, "scores", content, week=1)[0]
    assert bring(league, "scores", content, week=1, answers={"error:game2": "empty"}).notes[About.LEFT_OUT]


def test_the_preview_shows_the_first_rows_as_read_and_remembers_the_columns(client, manager, league):
    client.force_login(manager)
    page = send(client, 'Week,Who,Gm1\n1,"VAN HORN, UMA",x150\n')
    page = answer(client, page, **columns(Who="bowler"))
    assert page.context["first_rows"].rows == [(2, ["Alley Cats", "1", "Uma Van Horn", "150"])]
    assert "The first rows, as read" in text(page)
    answer(client, page, confirm=True)
    assert "Ready to import" in text(send(client, "Week,Who,Gm1\n2,Uma Van Horn,160\n"))


def test_a_dry_run_prints_the_first_rows_as_read(league, tmp_path):
    (tmp_path / "night.csv").write_text(NIGHT.format("BLIND"), encoding="utf-8")
    printed = run_command("import_scores", "tuesday", tmp_path / "night.csv", "--week", 1, "--dry-run")
    assert "5 Alley Cats Uma Van Horn, absent absent absent absent" in " ".join(printed.split())
