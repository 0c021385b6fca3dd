import io
import random
from collections import Counter
from itertools import product

import openpyxl
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from hypothesis import given, settings
from hypothesis import strategies as st

from league.exchange.folders import export_files, import_files
from league.exchange.packing import unzip
from league.exchange.reading import sources
from league.exchange.reading.sources import MB, File, read_file
from league.models import League
from league.queries.access import COMMAND_LINE
from league.rules.refusal import Refused
from tests.files import ROSTER, SCORES, bring, empty_league, problems, stored, xls, xlsx, zipped
from tests.leagues import league_files
from tests.office import everything as everything_stored
from tests.rollback import rolled_back

BOOK = [["Bowler"], ["Ann Ash"]]


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"", "is empty"),
        (b"%PDF-1.7 ...", "is a PDF"),
        (b"\x89PNG\r\n", "is a picture"),
        (b"<html><table>", "is a web page"),
        (b"SQLite format 3\0", "is a database"),
        (random.Random(1).randbytes(3000), "is damaged"),
        (xlsx(Sheet=BOOK)[:-200], "is damaged or was cut short"),
        (xls(Sheet=BOOK)[:700], "is damaged"),
        (zipped({"word/document.xml": "<p/>"}), "is not a spreadsheet"),
        (xlsx(Sheet=[]), "is empty"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_or_wrong_kind_of_file_is_named_for_what_it_is(empty, content, said):
    assert said in problems(empty, "roster", content)[0]


def test_a_file_can_be_20_mb(tmp_path):
    (path := tmp_path / "big.csv").write_bytes(b" " * 20 * MB)
    assert len(read_file(path).content) == 20 * MB
    path.write_bytes(b" " * (20 * MB + 1))
    with pytest.raises(Refused, match="at most 20 MB"):
        read_file(path)


def test_a_file_can_be_200_mb_once_unpacked(empty):
    packed = zipped({f"part{number}": bytes(MB) for number in range(201)})
    assert "200 MB once unpacked" in problems(empty, "roster", packed)[0]
    with pytest.raises(Refused, match="200 MB once unpacked"):
        unzip(File("league.zip", packed))


def test_a_file_can_have_70_000_rows(empty):
    for rows in ("A,1\n" * 70_001, "\n" * 200_000 + "A,1\n"):
        assert "at most 70,000" in problems(empty, "scores", f"Bowler,Gm1\n{rows}", week=1)[0]


@pytest.mark.parametrize(
    ("row", "said"),
    [
        ("<row><c><v>1</v></c></row>", "at most 70,000"),
        ("<table:table-row><text:p>1</text:p></table:table-row>", "at most 70,000"),
        ('<row><c><f>""</f><v></v></c></row>', "is empty"),
    ],
)
def test_a_workbook_with_too_many_filled_rows_is_refused_before_it_is_loaded(monkeypatch, row, said):
    monkeypatch.setattr(sources, "read_limited", lambda *given: "empty")
    with pytest.raises(Refused, match=said):
        _ = File("big.xlsx", zipped({"sheet.xml": row * 71_000})).grids


def test_empty_rows_after_the_last_count_for_nothing(empty):
    assert bring(empty, "roster", ROSTER + ",,,\r\n" * 1_048_000).summary == "4 bowlers added"
    assert "is empty" in problems(empty, "roster", "\n" * 20 * MB)[0]


def test_one_far_off_cell_cannot_use_up_the_servers_memory(empty):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1048576"] = "Bowler", "x"
    book.save(saved := io.BytesIO())
    assert "Delete any cells far below or beside the table" in problems(empty, "roster", saved.getvalue())[0]


def names(number):
    return "".join(f"Bowler {each}\n" for each in range(number))


def test_a_league_can_have_2000_bowlers(empty):
    assert "at most 2,000 bowlers" in problems(empty, "roster", f"Name\n{names(2001)}")[0]
    bring(empty, "roster", f"Name\n{names(2000)}")
    assert "at most 2,000 bowlers" in problems(empty, "roster", "Name\nOne More\n")[0]
    assert "at most 2,000 bowlers" in problems(empty, "scores", "Team,Name,Gm1\n1,One More,99\n", week=1)[0]


def test_a_league_can_have_100_teams_and_60_weeks(empty):
    bring(empty, "standings", "Team,Name\n100,Last\n")
    assert "from 1 to 100" in problems(empty, "standings", "Team,Name\n101,Extra\n")[0]
    assert "at most 100 teams" in problems(empty, "roster", "Team,Name\nExtra,Ann Ash\nExtra,Bo Birch\n")[0]
    bring(empty, "schedule", "Week,Date,Match\n60,2027-10-19,1 v 2\n", answers={"schedule:dates": "right"})
    assert "from 1 to 60" in problems(empty, "schedule", "Week,Date,Match\n61,2027-10-26,1 v 2\n")[0]
    assert "at most 60 weeks" in problems(empty, "schedule", "Date,Match\n2027-10-26,1 v 2\n")[0]


def test_a_file_of_nothing_but_mistakes_stops_at_a_thousand(league):
    said = problems(league, "scores", "Bowler,Gm1\n" + "Tom O'Dell,999\n" * 5000, week=1)
    assert (len(said), said[-1]) == (1001, "These are the first 1,000 problems.")


def test_scores_are_not_written_a_row_at_a_time(db):
    def queries(slug, team_size):
        league = empty_league(slug, bowlers=None, team_size=team_size)
        rows = "".join(f"{entry},100,100,100\n" for entry in league.entries.all())
        with CaptureQueriesContext(connection) as made:
            bring(league, "scores", f"Name,Gm1,Gm2,Gm3\n{rows}", week=1)
        return len(made)

    assert queries("small", 1) == queries("large", 10)


AWKWARD = ["", "0", "-1", "99999999999999999999", "1e9", "NaN", "²", "٣", "\0", '"', ",", "bye", "a", "31/12/9999"]
AWKWARD += ["X X", "pacer", "VACANT", "Total", "x" * 300, "late 9: 1"]
CELLS = st.sampled_from(AWKWARD) | st.text(max_size=8) | st.integers(0, 310).map(str)
TABLES = {
    "roster": ROSTER,
    "scores": SCORES,
    "schedule": league_files()["schedule.csv"].decode(),
    "standings": "Team,Name,carry_won,carry_scratch_pins,first_week,last_week\n1,Pin Pals,3,400,1,9\n",
}


def spoiled(content, data):
    """The table with up to three cells replaced."""
    rows = [line.split(",") for line in content.splitlines()]
    for _ in range(data.draw(st.integers(1, 3))):
        row = data.draw(st.sampled_from(rows))
        row[data.draw(st.integers(0, len(row) - 1))] = data.draw(CELLS)
    return "\n".join(map(",".join, rows))


def test_a_table_with_random_cells_is_imported_once_and_for_all_or_refused_whole(league):
    outcomes = Counter()
    before = everything_stored()

    @settings(max_examples=80)
    @given(kind=st.sampled_from(list(TABLES)), data=st.data())
    def check(kind, data):
        content = spoiled(TABLES[kind], data)
        with rolled_back():
            refusal = refusal_of(bring, league, kind, content)
            if refusal:
                assert all("file.csv" in problem for problem in refusal.problems)
                assert everything_stored() == before
            else:
                imported = everything_stored()
                assert bring(league, kind, content).summary == ""
                assert everything_stored() == imported
            outcomes[kind, refusal is None] += 1

    check()
    assert set(outcomes) == set(product(TABLES, (True, False)))


@settings(max_examples=25)
@given(total=st.integers(-20, 330), game=st.integers(1, 3), spelling=st.sampled_from(["{}", " {} ", "{}.0"]))
def test_a_random_total_is_stored_as_it_is_if_it_can_be_bowled_and_refused_by_its_cell_if_not(
    league, total, game, spelling
):
    content = f"Week,Bowler,Gm{game}\n1,Tom O'Dell,{spelling.format(total)}\n"
    with rolled_back():
        if 0 <= total <= 300:
            bring(league, "scores", content)
            assert stored(league, "scores", f"bowler,game{game}") == [f"Tom O'Dell,{total}"]
        else:
            assert problems(league, "scores", content)[0].startswith(f"file.csv, row 2, column Gm{game}: ")


def test_a_folder_with_random_cells_makes_a_league_that_exports_and_imports_again_or_is_refused_whole(everything):
    outcomes = Counter()

    @settings(max_examples=50)
    @given(name=st.sampled_from([name for name in everything if name.endswith(".csv")]), data=st.data())
    def check(name, data):
        files = everything | {name: spoiled(everything[name].decode(), data).encode()}
        with rolled_back():
            refusal = refusal_of(import_files, COMMAND_LINE, files)
            outcomes[refusal is None] += 1
            if refusal:
                assert all(".csv" in problem for problem in refusal.problems)
                assert everything_stored() == {}
                return
            exported = export_files(COMMAND_LINE, League.objects.get())
        with rolled_back():
            assert export_files(COMMAND_LINE, import_files(COMMAND_LINE, exported)) == exported

    check()
    assert min(outcomes[True], outcomes[False]) >= 5


def refusal_of(function, *arguments):
    """None if it goes through."""
    try:
        function(*arguments)
    except Refused as refusal:
        return refusal
    return None
