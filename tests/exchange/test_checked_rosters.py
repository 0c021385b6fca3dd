"""A roster makes no bowler or team that it does not mean, and its pins and games must give its averages."""

import io
import zipfile

import pytest
import xlwt

from league.exchange.findings import About
from league.exchange.reading.sources import MAX_COLUMNS
from tests.files import bring, columns, empty_league, ods, problems, stored, xlsx, zipped

TEAMS = "Team,Bowler\n1,Ann Ash\n1,Bo Birch\n2,Cy Cole\n{},Di Dunn\n"


@pytest.mark.parametrize("text", ["NaN", "null", "?", "TBD", "Withdrawn", "Pin Palz", "xyz", "22"])
def test_an_unknown_team_is_a_question(empty, text):
    [problem] = problems(empty, "roster", TEAMS.format(text))
    assert problem.startswith(f"file.csv, row 5, column Team: This league has no team “{text}”.")


@pytest.mark.parametrize(("answer", "team", "teams"), [("none", "", 2), ("2", "2", 2), ("new", "3", 3)])
def test_each_answer_about_an_unknown_team_is_followed(empty, answer, team, teams):
    bring(empty, "roster", TEAMS.format("NaN"), answers={"unknown team:NaN": answer})
    assert (stored(empty, "bowlers", "team")[-1], empty.teams.count()) == (team, teams)
    assert bring(empty, "roster", TEAMS.format("NaN")).summary == ""


def test_a_numbered_list_of_substitutes_is_no_team(empty):
    bring(empty, "roster", "Team #,Team name,Bowler\n1,Pin Pals,Ann Ash\n99,Substitutes,Bo Birch\n")
    assert (stored(empty, "bowlers", "team"), empty.teams.count()) == (["1", ""], 2)


def test_a_whole_new_team_is_simply_new_unless_it_has_another_teams_bowlers(league):
    assert "no team “Owls”" in problems(league, "roster", "Team,Bowler\nOwls,Tom O'Dell\nOwls,Zoë Ibáñez\n")[0]
    assert not bring(league, "roster", "Team,Bowler\nOwls,Ann Ash\nOwls,Bo Birch\n").questions
    assert stored(league, "teams", "name")[-1] == "Owls"


def test_an_answer_about_a_team_holds_when_the_doubt_itself_has_gone(league):
    content = "Team,Bowler\nOwls,Tom O'Dell\nOwls,Zoë Ibáñez\n"
    bring(league, "roster", content, answers={"unknown team:Owls": "none"})
    assert bring(league, "roster", content).summary == ""


def test_a_first_roster_names_its_teams_with_no_question(db):
    league = empty_league(teams=4)
    content = "Team,Bowler\nSpares,Ann Ash\nSpares,Bo Birch\n4-Baggers,Cy Cole\n4-Baggers,Di Dunn\n"
    league.teams.filter(number__lt=3).update(name="Taken")
    assert not bring(league, "roster", content).questions
    assert stored(league, "teams", "name")[2:] == ["Spares", "4-Baggers"]


@pytest.mark.parametrize("name", ["BLIND", "Dummy 2", "Penalty score", "** VACANT **", "Absentee"])
def test_a_word_for_nobody_makes_no_bowler_and_is_announced(empty, name):
    findings = bring(empty, "roster", f"Team,Bowler,Avg\n1,{name},140\n1,Dana Blind,150\n")
    assert stored(empty, "bowlers", "bowler,position") == ["Dana Blind,2"]
    assert name in next(iter(findings.notes[About.LEFT_OUT]))


def test_a_missing_value_is_no_name_but_nan_and_null_can_be(empty):
    assert "row 2, column Bowler: NaN is" in problems(empty, "roster", "Team,Bowler\n1,NaN\n")[0]
    bring(empty, "roster", "Team,Bowler\n1,Nan\n1,JO NULL\n")
    assert stored(empty, "bowlers", "bowler") == ["Jo Null", "Nan"]


def xls_with_error(rows):
    sheet = (book := xlwt.Workbook()).add_sheet("Roster")
    for number, row in enumerate(rows):
        for at, cell in enumerate(row):
            if cell == "#N/A":
                sheet.row(number).set_cell_error(at, 0x2A)
            else:
                sheet.write(number, at, cell)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def ods_with_error(rows):
    """With the cell as LibreOffice writes it."""
    with zipfile.ZipFile(io.BytesIO(ods(Roster=rows))) as book:
        parts = {name: book.read(name) for name in book.namelist()}
    error = b' xmlns:calcext="urn:calcext" office:string-value="" calcext:value-type="error"><text:p>#N/A'
    assert b"><text:p>#N/A" in parts["content.xml"]
    return zipped(parts | {"content.xml": parts["content.xml"].replace(b"><text:p>#N/A", error)})


@pytest.mark.parametrize("save", [lambda rows: xlsx(Roster=rows), xls_with_error, ods_with_error])
def test_an_error_in_a_workbook_puts_nobody_on_the_team_above(empty, save):
    content = save([["Team", "Bowler"], [1, "Ann Ash"], ["#N/A", "Bo Birch"], [2, "Cy Cole"]])
    assert "row 3, column Team: #N/A" in problems(empty, "roster", content)[0]


def test_a_short_form_of_a_team_mates_name_is_a_question(league):
    assert "Thomas O'Dell=Tom O'Dell" in problems(league, "roster", "Team,Bowler\n1,Thomas O'Dell\n")[0]


def test_pins_that_do_not_give_the_average_are_a_question_until_the_right_column_is_named(empty):
    content = "Team,Bowler,Total pins,Holz,Games,Avg\n1,Ann Ash,1260,900,6,150\n1,Bo Birch,1290,1020,6,170\n"
    assert "make an average of 210, not 150" in problems(empty, "roster", content)[0]
    bring(empty, "roster", content, answers=columns(Holz="pins"))
    assert stored(empty, "bowlers", "carry_pins") == ["900", "1020"]


def test_teams_under_an_unknown_heading_are_asked_for_and_then_remembered(empty):
    content = "Squad,Bowler\nPin Pals,Ann Ash\nPin Pals,Bo Birch\nAlley Cats,Cy Cole\n"
    assert '--column "Squad=team"' in problems(empty, "roster", content)[0]
    bring(empty, "roster", content, column={"Squad": "team"}.items())
    bring(empty, "roster", f"{content}Alley Cats,Di Dunn\n")
    assert stored(empty, "bowlers", "team") == ["1", "1", "2", "2"]


@pytest.mark.parametrize("save", [lambda rows: "\n".join(map(",".join, rows)), lambda rows: xlsx(Roster=rows)])
def test_columns_that_are_not_read_are_announced(empty, save):
    gap = [""] * MAX_COLUMNS
    findings = bring(empty, "roster", save([["Bowler", "Shoes", *gap, "Avg"], ["Ann Ash", "7", *gap, "150"]]))
    assert list(findings.notes[About.LEFT_OUT]) == [
        "file.csv: nothing is taken from Shoes.",
        f"file.csv: only the first {MAX_COLUMNS} columns are read.",
    ]
