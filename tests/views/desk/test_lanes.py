"""The desk's "Scores from the lanes"."""

import csv

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from league.models import Match, Series
from league.queries.access import COMMAND_LINE
from league.rules.entry.cursor import Spot
from league.rules.facts import GameFact, Kind
from league.services.desk.lineups import mark_away, put_in
from league.services.desk.scores import set_game
from tests.leagues import match_of
from tests.scorers import G90, G159, games_on, lanes_league, night, series

PAGE = "/desk/tuesday/1/lanes/"


@pytest.fixture
def league(client, clerk):
    client.force_login(clerk)
    return lanes_league()


def send(client, text, page=PAGE):
    return client.post(page, {"file": SimpleUploadedFile("export.xml", text.encode())}, follow=True)


def press(client, page, fields=(), *, confirm=False):
    values = {field.name: field.value() or "" for field in page.context["form"]} | dict(fields)
    if confirm:
        values["seen"] = page.context["preview"].token
    return client.post(page.request["PATH_INFO"], values, follow=True)


def test_a_clerk_names_a_newcomer_and_taps_twice(client, league):
    page = send(client, night(series(1, 1, "Zoe", G159), series(1, 2, "<b>Newt", G90)))
    assert "Who is “&lt;b&gt;Newt” on Team 1?" in page.text
    assert "Bring them in" not in page.text
    page = press(client, page, {f"box00 {page.context['form'].questions[0].field.name}": " Newt  Lark"})
    assert "1 bowler and 4 games added" in page.text
    assert games_on(league)["Zoë Ibáñez"] == ["", "", ""]
    changes = league.changes.count()
    for _ in range(2):
        assert press(client, page, confirm=True).request["PATH_INFO"] == "/desk/tuesday/1/"
    assert games_on(league) == {"Zoë Ibáñez": [159, "", ""], "Newt Lark": [90, "", ""]}
    assert league.changes.count() == changes + 1


def test_a_score_typed_since_the_preview_is_asked_about(client, league):
    page = send(client, night(series(1, 1, "Zoe", G159), series(1, 2, "Bob", G90)))
    set_game(COMMAND_LINE, match_of(league), 0, Spot(1, 1), GameFact(total=200))
    page = press(client, page, confirm=True)
    assert "This is not what you last saw" in page.text
    assert "200 here, but the scorer has 159" in page.text
    press(client, page, confirm=True)
    assert games_on(league) == {"Zoë Ibáñez": [200, "", ""], "Robert Quill": [90, "", ""]}


def test_a_tables_columns_are_matched_on_the_page(client, league):
    page = client.post(PAGE, {"pasted": "Lane\tName\tSpiel\tHolz\n1\tZoe\t1\t123\n"}, follow=True)
    assert "do not include Game number and Score" in page.text
    press(client, press(client, page, {"heading:Spiel": "game", "heading:Holz": "score"}), confirm=True)
    assert games_on(league)["Zoë Ibáñez"][0] == 123


def test_the_wrong_file_says_what_it_is(client, league):
    assert "other than Qubica’s" in send(client, "<html></html>").text
    assert "no games of week 2 on Tue 8 Sep 2026" in send(client, night(), "/desk/tuesday/2/lanes/").text


def test_the_lineups_download(client, league):
    put_in(COMMAND_LINE, match_of(league), 0, Spot(1, 2), "Sam Subb")
    mark_away(COMMAND_LINE, match_of(league), 1, Spot(1, 1), Kind.ABSENT, 3)
    rows = list(csv.reader(client.get("/desk/tuesday/1/lineups.csv").content.decode("utf-8-sig").splitlines()))
    assert len(rows) == 9
    assert [",".join(row) for row in rows[:4]] == [
        "date,lane,team,team_name,position,bowler,average,handicap,team_handicap,status",
        "2026-09-01,1,1,Team 1,1,Zoë Ibáñez,150,63,153,",
        "2026-09-01,1,1,Team 1,2,Sam Subb,120,90,153,",
        "2026-09-01,2,2,Team 2,1,Ray McKay Jr.,150,63,126,absent",
    ]


def test_an_export_sent_to_the_import_tab_opens_at_the_desk(client, league, manager):
    client.force_login(manager)
    export = night(series(1, 1, "Zoe", G159), series(1, 2, "Bob", G90))
    press(client, send(client, export, "/admin/leagues/tuesday/import/scores/"), confirm=True)
    assert games_on(league) == {"Zoë Ibáñez": [159, "", ""], "Robert Quill": [90, "", ""]}


def test_a_tables_unknown_name_is_asked_about_and_a_typed_score_that_differs_is_shown(client, league):
    set_game(COMMAND_LINE, match_of(league), 0, Spot(1, 1), GameFact(total=128))
    page = client.post(PAGE, {"pasted": "Lane,Name,Game,Score\n1,Zoe,1,182\n1,Ace,1,99\n"}, follow=True)
    assert "Who is “Ace” on Team 1?" in page.text
    who, differs = (question.field.name for question in page.context["form"].questions)
    page = press(client, page, {who: "Robert Quill"})
    assert "128 here, but the scorer has 182" in page.text
    assert "The scorer differs from 1 game already here" in page.text
    press(client, press(client, page, {differs: "take"}), confirm=True)
    assert games_on(league) == {"Zoë Ibáñez": [182, "", ""], "Robert Quill": [99, "", ""]}


@pytest.mark.parametrize(("answer", "dates"), [("leave out", {}), ("2026-09-04", {"Zoë Ibáñez": "2026-09-04"})])
def test_the_day_of_a_postponed_match_is_that_matchs_alone(client, league, answer, dates):
    Match.objects.filter(lane=1).update(postponed=True)
    page = client.post(PAGE, {"pasted": "Lane,Name,Game,Score\n1,Zoe,1,182\n4,Nell,1,99\n"}, follow=True)
    [question] = page.context["form"].questions
    press(client, press(client, page, {question.field.name: answer}), confirm=True)
    scored = Series.objects.filter(games__total__isnull=False)
    assert {str(each): each.date and str(each.date) for each in scored} == dates | {"Nell Ford": None}
