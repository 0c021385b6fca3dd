"""Reading a scorer's XML and tables, and the names in them. No league is needed."""

import datetime
import re

import pytest

from league.exchange import qubica
from league.exchange.findings import Findings
from league.exchange.kinds import is_from_lanes
from league.exchange.reading.reader import read_table
from league.exchange.reading.sources import MAX_FILE, File
from league.exchange.records import LeagueOutline
from league.exchange.spreadsheets import game_rows
from league.management.answers import answers_from
from league.rules.facts import Kind
from league.rules.names import Fit, fit
from league.rules.refusal import Refused
from league.rules.settings import Rules
from scoring import Game
from tests.files import xlsx
from tests.scorers import G90, G150, G159, G300, event, series, xml

NIGHT = datetime.date(2026, 9, 1)
ONE_GAME = xml(event(series(3, 2, "Zoë", G159)))


def read_xml(text, encoding="utf-8"):
    file = File("night.xml", text.encode(encoding))
    assert qubica.is_xml(file)
    return qubica.read(file)


def read_rows(text):
    known = LeagueOutline(Rules(), NIGHT, {1: NIGHT}, {}, teams_called=lambda text: [], bowlers_called=lambda name: [])
    return game_rows.read(read_table(File("night.csv", text.encode()), game_rows.LAYOUT, Findings({}, {}), known))


@pytest.mark.parametrize(
    "marks", [G90, G150, G159, G300, "X|7|", "-- F/ 8F FF X X X X X 9/S7", "X X X X X X X X X XF/", "X|" * 10 + "S8|"]
)
def test_every_ball_foul_and_split_is_read(marks):
    (game,) = read_xml(xml(event(series(1, 1, "Zoë", marks))))
    assert game.balls == Game.from_notation(marks).balls


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_xml_in_any_encoding(encoding):
    (game,) = read_xml(f"\r\n{ONE_GAME}", encoding)
    assert (game.name, game.lane, game.position, game.number, game.total, game.day) == ("Zoë", 3, 2, 1, 159, NIGHT)


def test_a_game_after_midnight_belongs_to_the_night_before():
    late = ONE_GAME.replace("<Hdcp>", "<StartDateTime>202609020010</StartDateTime><Hdcp>")
    assert read_xml(late)[0].day == NIGHT
    rows = read_rows("Date,Name,Game,Score\n2026-09-02 12:10 AM,Zoë,3,99\n2026-09-01 00:00,Zoë,1,99\n")
    assert [game.day for game in rows] == [NIGHT, NIGHT]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (ONE_GAME[:-40], "damaged or was cut short"),
        ('<!DOCTYPE Scores [<!ENTITY a "b">]><Scores>&a;</Scores>', "entities"),
        ("<html><body>Scores</body></html>", "other than Qubica’s"),
        ("<Scores>" + "<a>" * 50, "other than Qubica’s"),
        ("<Scores>" + "<a/>" * qubica.MAX_TAGS, "at most 1,500,000 tags"),
        ("<Scores>" + " " * MAX_FILE, "at most 20 MB"),
        (ONE_GAME.replace("<Total>159", "<Total>lots"), "game 1 of the file: Total is “lots”"),
        (ONE_GAME.replace("202609011900", "202613011900"), "OpenDateTime is “202613011900”"),
        (ONE_GAME.replace("LaneNumber", "Lane"), "needs a GameNumber, a LaneNumber"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_xml_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refused, match=cause):
        read_xml(text)


def test_a_report_with_names_given_once_and_a_row_for_each_series():
    export = read_rows(
        "League night\n\nLane;Player;Game #;Score\nLane 3;Zoë;Game 1;150\n;;Game 2;blind\n;;Total;150\n"
        "Lane 4;Ray;Game 1;99\n;;Game 2;101\n;Team total;;350\n"
    )
    assert [(game.lane, game.name, game.number, game.total or game.away) for game in export] == [
        (3, "Zoë", 1, 150),
        (3, "Zoë", 2, Kind.ABSENT),
        (4, "Ray", 1, 99),
        (4, "Ray", 2, 101),
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Name,Game,Score\nZoë,1,x150\nHandicap,1,60\nTeam total,1,210", [150]),
        ("Lane,Name,Game,Score\n1,Zoë,1,150\n1,Zoë,2,160\nTotal,,3,310", [150, 160]),
        ("Name,Game,Score,Blind\nZoë,1,150,No\nRay,1,140,Yes", [150, Kind.ABSENT]),
        ("Name,Game,Score,Type\nZoë,1,150,Regular\nRay,1,140,Blind\nUma,1,120,Vacant", [150, Kind.ABSENT, Kind.VACANT]),
        ("Name,Game,Score,Frames\nZoë,1,150,10\nRay,1,52,4", [150, None]),
        ("Name,Game,Score,Marks\nZoë,1,150,4", [150]),
    ],
)
def test_only_a_whole_game_that_someone_bowled_is_a_score(text, expected):
    assert [game.away or game.total for game in read_rows(text)] == expected


@pytest.mark.parametrize(
    ("row", "cause"),
    [("Zoë,1,lots", "row 4, column Score: “lots” is not a score"), ("Zoë,,150", "row 4, column Game: The game number")],
)
def test_a_bad_row_is_named(row, cause):
    with pytest.raises(Refused, match=cause):
        read_rows(f"Name,Game,Score\nRay,1,100\nRay,2,100\n{row}\n")


@pytest.mark.parametrize(
    ("text", "doubtful"),
    [
        ("Name,Game,Score\nZoë,1,150", ""),
        ("Name,Game,Scratch,Hdcp\nZoë,1,150,20", ""),
        ("Name,Game,Score,Hdcp,Total\nZoë,1,150,20,170", ""),
        ("Name,Game,Total,Hdcp\nZoë,1,170,20", "Total"),
        ("Name,Game,Score (with hdcp)\nZoë,1,170", "Score (with hdcp)"),
    ],
)
def test_scores_that_may_have_the_handicap_in_them(text, doubtful):
    if doubtful:
        with pytest.raises(Refused, match=re.escape(f"“{doubtful}” have the handicap in it")):
            read_rows(text)
    else:
        assert [game.total for game in read_rows(text)] == [150]


@pytest.mark.parametrize(
    ("content", "choices", "expected"),
    [
        (b"Bowler,Game,Score\nRay,1,100", {}, True),
        (b"Bowler,Game,1,2,3,4,5,6,7,8,9,10,Total\nRay,1,9,9,9,9,9,9,9,9,9,9,90", {}, True),
        (b"Wer,Nr,Holz\nRay,1,100", {"columns": {"Wer": "bowler", "Nr": "game", "Holz": "score"}}, True),
        (b"Bowler,Game 1,Game 2,Total\nRay,100,100,200", {}, False),
        (b"Bowler,Gm,G1,G2,Pins\nRay,2,100,100,200", {}, False),
        (b"Bowler,Game,Total\nRay,100,100", {"columns": {"Game": "game1"}}, False),
        (xlsx(A=[["Bowler", "Game", "Score"], ["Ray", 1, 99]], B=[["Bowler", "Game 1"], ["Ray", 99]]), {}, False),
    ],
    ids=range(7),
)
def test_a_table_of_series_is_never_taken_for_a_scorers(content, choices, expected):
    assert (
        is_from_lanes(File("scores", content), answers_from({"column": choices.get("columns", {}).items()})) is expected
    )


@pytest.mark.parametrize(
    ("typed", "full", "expected"),
    [
        ("IBANEZ, ZOE", "Zoë Ibáñez", Fit.WHOLE),
        ("zoe", "Zoë Ibáñez", Fit.PART),
        ("Zoe I.", "Zoë Ibáñez", Fit.PART),
        ("Z Ibanez", "Zoë Ibáñez", Fit.PART),
        ("Uma Van Ho", "Uma Van Horn", Fit.PART),
        ("Ray", "Ray McKay Jr.", Fit.PART),
        ("Bob", "Robert Quill", Fit.NICKNAME),
        ("Quill", "Robert Quill", Fit.NICKNAME),
        ("RQ", "Robert Quill", Fit.NICKNAME),
        ("Bill", "Robert Quill", Fit.ALIKE),
        ("Erica", "Eric Lund", Fit.ALIKE),
        ("Jane Lund", "Jake Lund", Fit.ALIKE),
        ("Ray McKay", "Ray McKay Jr.", Fit.ALIKE),
        ("Ray McKay Sr", "Ray McKay Jr.", Fit.NONE),
        ("Mike B", "Mike Adler", Fit.NONE),
        ("Player 1", "Gary Player", Fit.NONE),
        ("???", "Gary Player", Fit.NONE),
    ],
)
def test_how_a_name_fits(typed, full, expected):
    assert fit(typed, full) is expected
