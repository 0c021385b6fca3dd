"""Standings are read by their arithmetic, and where it fails they are a question."""

import pytest

from league.queries.seasons import season_of
from league.rules.season.standings import standings
from tests.files import bring, columns, problems, stored

KEYS = "team,carry_won,carry_lost,carry_scratch_pins,carry_handicap_pins"
CLEAN = ["1,5.5,2.5,1880,2590", "2,2.5,5.5,1771,2502"]
ROWS = "1,5.5,2.5,{}\n2,2.5,5.5,{}\n"
AS_KEPT = {
    "a percentage first": "Team,% Won,Won,Lost,Scratch Pins,Pins+HDCP\n"
    "1,68.8,5.5,2.5,1880,2590\n2,31.2,2.5,5.5,1771,2502",
    "remarks in brackets": "Team,Won (%),Won,Lost,Pins (HDCP),Pins (scratch)\n"
    "1,68.8,5.5,2.5,2590,1880\n2,31.2,2.5,5.5,2502,1771",
    "two rows of headings": ",Points,Points,Pins +,Scratch\nTeam,Won,Lost,HDCP,Pins\n"
    "1,5½,2½,2590,1880\n2,2½,5½,2502,1771",
    "total pins beside larger ones": "Team,Won,Lost,Total Pins,Pins+HDCP\n" + ROWS.format("1880,2590", "1771,2502"),
    "a row of sums": "Team,Won,Lost,Scratch Pins,Pins+HDCP\n"
    + ROWS.format("1880,2590", "1771,2502")
    + ",8,8,3651,5092",
    "places for numbers": "#,Name,Won,Lost,Scratch Pins,Pins+HDCP\n"
    "1,Pin Pals,5.5,2.5,1880,2590\n2,Alley Cats,2.5,5.5,1771,2502",
}


def carried(league):
    return [line.replace(".50", ".5") for line in stored(league, "teams", KEYS)]


@pytest.mark.parametrize("content", AS_KEPT.values(), ids=AS_KEPT)
def test_standings_as_leagues_keep_them_are_the_clean_ones_with_no_question(empty, content):
    assert not bring(empty, "standings", content, week=2).questions
    assert carried(empty) == CLEAN


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("Team,Won,Lost\n1,68.8,31.2\n2,31.2,68.8", "as percentages do"),
        ("Team,Won,Lost\n1,62.5,37.5\n2,37.5,62.5", "has 100 points (62.5 won + 37.5 lost), but 8 were on offer"),
        ("Team,Won,Lost\n1,5.5,2.5\n2,2.5,4.5", "has 7 points"),
        ("Team,Won,Lost\n1,,2.5\n2,2.5,5.5", "Team 1 has 2.5 points"),
        ("Team,Won,Lost\n1,5.5,(2.5)\n2,2.5,5.5", "(5.5 won + -2.5 lost), but 8 were on offer"),
        ("Team,Won,Lost\n1,$55,2.5\n2,2.5,5.5", "(55 won + 2.5 lost), but 8 were on offer"),
        ("Team,% Won,Pins\n1,62.5,2000\n2,37.5,1900", "No column holds the points won, and “% Won”"),
        ("Team,Won,Lost,Scratch pins\n1,,,2000\n2,,,1900", "No column holds the points won"),
        ("Team,W-L\n1,5-3\n2,3-5", "No column holds the points won"),
        ("Team,Won\n1,55\n2,2.5", "No column holds the points lost"),
        ("Team,Gewonnen,Verloren\n1,5.5,2.5\n2,2.5,5.5", '--column "Gewonnen=won"'),
        ("Team,Won,Lost,Scratch pins,Pins+HDCP\n" + ROWS.format("2590,1880", "2502,1771"), "cannot be below scratch"),
    ],
)
def test_figures_that_do_not_add_up_stop_the_import(empty, content, said):
    assert said in problems(empty, "standings", content, week=2)[0]


@pytest.mark.parametrize("text", ["about 2.5", "2.5.", "inf"])
@pytest.mark.parametrize(("column", "figures"), [("Won", "{},5.5,0"), ("Lost", "5.5,{},0"), ("Unearned", "3,2.5,{}")])
def test_points_that_are_not_a_number_are_named_and_not_added_up_as_nought(empty, column, figures, text):
    content = f"Team,Won,Lost,Unearned\n1,{figures.format(text)}\n2,2.5,5.5,0"
    [problem] = problems(empty, "standings", content, week=2)
    assert f"row 2, column {column}: “{text}” is not a number" in problem


@pytest.mark.parametrize(("pins", "answer"), [(("2590,1880", "2502,1771"), "swap"), (("1880,710", "1771,731"), "add")])
def test_an_answer_about_the_pins_mends_them_and_holds_for_the_next_file(empty, pins, answer):
    content = "Team,Won,Lost,Scratch pins,Pins+HDCP\n" + ROWS.format(*pins)
    bring(empty, "standings", content, week=2, answers={"standings:pins": answer})
    assert carried(empty) == CLEAN
    assert bring(empty, "standings", content, week=2).summary == ""


def test_points_that_do_not_add_up_are_mended_by_naming_other_columns_once(empty):
    content = "Team,Won,Lost,Plus,Minus\n1,68.8,31.2,5.5,2.5\n2,31.2,68.8,2.5,5.5"
    assert "say which columns hold them" in problems(empty, "standings", content, week=2)[0]
    bring(empty, "standings", content, week=2, answers=columns(Plus="won", Minus="lost"))
    assert bring(empty, "standings", content, week=2).summary == ""
    assert [line.split(",")[1] for line in carried(empty)] == ["5.5", "2.5"]


def test_a_team_that_is_a_match_behind_is_a_question(empty):
    content = "Team,Won,Lost\n1,5,3\n2,1,3"
    assert "has 4 points" in problems(empty, "standings", content, week=2)[0]
    assert bring(empty, "standings", content, week=2, answers={"standings:points": "right"}).summary


def test_pins_with_handicap_that_were_not_given_are_unknown_and_break_no_tie(league):
    bring(league, "standings", "Team,Won,Lost,Scratch pins\n1,4,4,1880\n2,4,4,1771", week=2)
    rows = standings(season_of(league)).rows
    assert [(row.place.value, row.known("handicap_pins")) for row in rows] == [(1, None), (1, None)]


def test_a_name_in_place_of_one_of_the_leagues_teams_is_a_question(league):
    content = "Team,Won,Lost\nPin Pals,5,3\nOwls,3,5"
    assert '"unknown team:Owls=2"  (Alley Cats)' in problems(league, "standings", content, week=2)[0]
    bring(league, "standings", content, week=2, answers={"unknown team:Owls": "2"})
    assert stored(league, "teams", "name,carry_won") == ["Pin Pals,5", "Alley Cats,3"]


def test_with_no_week_percentages_are_queried_and_the_preview_offers_the_week_that_fits(empty):
    assert "as percentages do" in problems(empty, "standings", "Team,Won,Lost\n1,68.8,31.2\n2,31.2,68.8")[0]
    assert "--week 25" not in problems(empty, "standings", "Team,Won,Lost\n1,62.5,37.5\n2,37.5,62.5")[0]
    content = "Team,Won,Lost\n1,5,3\n2,3,5"
    assert "--week 2  (Week 2)" in problems(empty, "standings", content)[0]
    bring(empty, "standings", content, answers={"week:file": "2"})
    assert stored(empty, "teams", "carry_week,carry_won") == ["2,5", "2,3"]


def test_a_division_is_set(empty):
    bring(empty, "standings", "Team,Division\n1,East\n2,West")
    assert stored(empty, "teams", "division") == ["East", "West"]
