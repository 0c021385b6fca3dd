import datetime

import pytest

from league.exchange.findings import About
from league.exchange.folders import export_files
from league.models import Change
from league.queries.access import COMMAND_LINE, Actor
from league.services.desk.closing import reopen
from league.services.history.undo import undo
from tests.desk import Screen
from tests.desk_forms import Forms
from tests.files import ROSTER, SCORES, bring, empty_league, ods, problems, stored, xls, xlsx
from tests.leagues import match_of
from tests.pages import text

KEYS, *CLEAN = SCORES.splitlines()
HEAD = "Week,Team,Bowler,Gm1,Gm2,Gm3\n"
NIGHT = datetime.date(2026, 9, 1)
SHEET = [
    ["Our league"],
    [],
    [None, "Date", "Name", "Game 1", "Game 2", "Game 3"],
    [None, NIGHT, "Zoë Ibáñez", 279.0, 150, 160],
    [None, NIGHT, "Tom O'Dell", "a", "a", "a"],
    [None, NIGHT, "Ray McKay Jr.", 120, "130", 140],
    [None, NIGHT, "Uma Van Horn", 101, 102, 103],
    [None, None, "Total", 500, 382, 403],
]
AS_KEPT = {
    "clean": SCORES,
    "dates and a footer": """,Date,Name,Gm1,Gm2,Gm3,SS
0,01/09/2026,Uma Van Horn,101.0,102.0,103.0,306.0\n1,01/09/2026,Tom O'Dell,a,a,a,0.0
2,01/09/2026,Zoe Ibanez,279.0,150.0,160.0,589.0\n3,01/09/2026,Ray McKay Jr,120.0,130.0,140.0,390.0
4,Average By Game:,,166,127,134,
""",
    "semicolons and capitals": """Wk; Bowler; Game 1; Game 2; Game 3
Week 1; IBÁÑEZ, ZOË; 279; 150; 160\n; O’DELL, TOM; ABSENT; ABSENT; ABSENT
; MCKAY JR., RAY; 120; 130; 140\n; VAN HORN, UMA; 101; 102; 103
""",
    "tabs, with its own figures": """Week\tTeam\tBowler\tAvg\t90% HCP\t1\t2\t3\tScratch Ser
1\tPin Pals\tZoë Ibáñez \tbk165\t49\t279\t150\t160\t589\n1\t\tTom O'Dell\t180\t36\ta170\ta170\ta170\t0
\t\t\t\t\t449\t320\t330\t1099
1\tAlley Cats\tRay McKay Jr.\t140\t72\t120\t130\t140\t390\n1\t\tUma Van Horn\t\t\t101\t102\t103\t306
""",
    **{save.__name__: save(Notes=[["Bring shoes"]], Sheet2=SHEET) for save in (xlsx, xls, ods)},
}


@pytest.mark.parametrize("content", AS_KEPT.values(), ids=AS_KEPT)
def test_scores_as_leagues_keep_them_are_the_clean_ones_and_change_nothing_the_second_time(league, content):
    findings = bring(league, "scores", content)
    assert stored(league, "scores", f"{KEYS},date") == [f"{line}," for line in CLEAN]
    assert (findings.summary, findings.notes[About.DIFFERENT]) == ("12 games added", {})
    assert match_of(league).final

    changes = league.changes.count()
    assert bring(league, "scores", content).summary == ""
    assert league.changes.count() == changes


def test_each_mistake_is_named_once_and_nothing_is_kept(league):
    content = SCORES.replace("279", "310").replace("Uma Van Horn", "Uma Van Horne") + "9,1,1,Tom O'Dell,1,2,3\n"
    assert problems(league, "scores", content) == [
        "file.csv, row 2, column game1: 310 is more than a game can score. The most is 300.",
        "file.csv, row 5, column bowler: Who is “Uma Van Horne”?\n"
        '    --same "Uma Van Horne=Uma Van Horn"  (Uma Van Horn)\n'
        '    --new "Uma Van Horne"  (Someone new)',
        "file.csv, row 6, column week: This league has no week 9. Import or make its schedule first.",
    ]


@pytest.mark.parametrize(
    ("rows", "said"),
    [
        ("1,Pin Palls,Tom O'Dell,1,2,3", "Did you mean Pin Pals?"),
        ("1,1,,100,100,100", "The bowler is missing"),
        ("1,1,Tom O'Dell,150.5,2,3", "is not a game"),
        ("1,1,Tom O'Dell,1,2,3\n1,1,Tom O'Dell,4,5,6", "Row 2 already has Tom O'Dell’s game 1"),
        ("1,1,Ann Ash,1,2,3\n1,1,Bo Birch,1,2,3\n1,1,Cy Cole,1,2,3", "more bowlers than its 2 positions"),
        ("1,,Ann Ash,1,2,3", "on no team’s roster"),
        ("1,1,O'Dell, Tom,1,2,3", "Put a name with a comma in quotes"),
        ("1,1,\"Tom O'Dell,1,2,3", "never closed"),
        ("", "no rows under them"),
    ],
)
def test_a_mistake_is_refused_with_its_cause(league, rows, said):
    assert said in problems(league, "scores", HEAD + rows)[0]


@pytest.mark.parametrize("meant", ["Uma Van Horn", "Uma Van Horne"])
def test_someone_says_whose_a_spelling_is(league, meant):
    bring(league, "scores", SCORES.replace("Van Horn", "Van Horne"), answers={"who:Uma Van Horne": meant})
    assert stored(league, "scores", "bowler")[3] == meant


def test_a_substitute_takes_the_free_position_and_a_vacancy_is_no_bowler(league):
    rows = "1,1,Sue Sub,150,150,150\n1,1,Zoë Ibáñez,100,100,100\n1,2,VACANT,120,120,120\n1,2,Uma Van Horn,90,90,90"
    findings = bring(league, "scores", HEAD + rows)
    assert list(findings.notes[About.NEW_BOWLERS]) == ["Sue Sub: substitute"]
    assert stored(league, "scores", "position,bowler,game1") == [
        "1,Zoë Ibáñez,100",
        "2,Sue Sub,150",
        "1,,v",
        "2,Uma Van Horn,90",
    ]


def test_the_files_own_figures_are_checks_and_never_overrides(league):
    findings = bring(
        league, "scores", "Bowler,Avg,Hdcp,Gm1,Gm2,Gm3,Series\nTom O'Dell,181,35,a155,100,100,201\n", week=1
    )
    assert [note.split(": ")[1] for note in findings.notes[About.DIFFERENT]] == [
        "Tom O'Dell’s average is 181 in the file, 180 here.",
        "Tom O'Dell’s handicap is 35 in the file, 36 here.",
        "Tom O'Dell’s absent score is 155 in the file, 170 here.",
        "Tom O'Dell’s series is 201 in the file, 200 here.",
    ]
    assert stored(league, "scores", "game1,average_override,handicap_override") == ["a,,"]
    assert not match_of(league).final


@pytest.mark.parametrize(("rows", "status"), [(CLEAN, 403), (CLEAN[:-1], 200)], ids=["whole", "one bowler short"])
def test_a_phone_code_ends_for_good_if_the_scores_make_its_match_final(client, league, rows, status):
    code = Forms(client, match_of(league), phone=True).base
    bring(league, "scores", "\n".join([KEYS, *rows]))
    reopen(COMMAND_LINE, match_of(league), "Asked for")
    assert client.get(code).status_code == status


@pytest.mark.parametrize("rows", [CLEAN, [CLEAN[0].replace("279", ""), *CLEAN[1:]]], ids=["replaced", "left alone"])
def test_a_match_stays_open_while_two_screens_disagree_about_a_game(client, manager, league, rows):
    match = match_of(league)
    one, other = Screen(match), Screen(match)
    one.type("9-" * 20)
    other.type("X")
    [note] = bring(league, "scores", "\n".join([KEYS, *rows])).notes[About.LOOK]
    assert "stays open: two screens disagree about Zoë Ibáñez, game 1." in note
    assert not match_of(league).final

    client.force_login(manager)
    assert "Two versions were entered" in client.get(f"/match/{match.pk}/").text


def test_a_disputed_game_that_an_import_has_replaced_is_shown_as_the_importers(managing, manager, league):
    match = match_of(league)
    one, other = Screen(match), Screen(match)
    one.type("9-")
    other.type("X")
    bring(league, "scores", SCORES, actor=Actor.of(manager))
    page = text(managing.get(f"/match/{match.pk}/"))
    assert "A total of 279 On the sheet, by manager" in page
    assert "X Also entered, by Command line" in page


def test_replaced_scores_are_listed_logged_as_a_correction_and_can_be_undone(league):
    bring(league, "scores", SCORES)
    before = export_files(COMMAND_LINE, league)
    findings = bring(league, "scores", f"{HEAD}1,1,Zoë Ibáñez,,155,160\n1,1,Sue Sub,90,91,92\n")
    assert list(findings.notes[About.REPLACED])[:2] == [
        "Pin Pals in week 1: Zoë Ibáñez, game 2: 150 becomes 155",
        "Pin Pals in week 1: Tom O'Dell, game 1: absent gives way to Sue Sub",
    ]
    assert stored(league, "scores", "bowler,game1,game2")[:2] == ["Zoë Ibáñez,279,155", "Sue Sub,90,91"]

    entry = league.changes.first()
    assert (entry.kind, entry.what[:38]) == (Change.Kind.CORRECTION, "Imported scores from file.csv, week 1:")
    undo(COMMAND_LINE, entry, "Wrong file")
    assert export_files(COMMAND_LINE, league) == before


def test_undoing_each_import_leaves_the_league_as_it_was(empty):
    before = export_files(COMMAND_LINE, empty)
    bring(empty, "roster", f"{ROSTER}Ann Ash,Owls,1,\n", answers={"unknown team:Owls": "new"})
    bring(empty, "schedule", "Week,Date,Match\n3,2026-09-16,1 v 3\n4,2026-09-22,2 v 3\n")
    bring(empty, "standings", "Team,Won,Lost\n1,3,1\n", week=1)
    bring(empty, "scores", SCORES, carried="count")
    for entry in list(empty.changes.all())[:4]:
        undo(COMMAND_LINE, entry, "Start again")
    assert export_files(COMMAND_LINE, empty) == before


def test_a_total_that_the_balls_make_keeps_the_balls(db):
    league = empty_league(team_size=1, games_per_night=1, bowlers=None)
    Screen(match_of(league)).type("X" * 12)
    bring(league, "scores", "Bowler,Game 1\nBowler 1A,300\n", week=1)
    assert stored(league, "scores", "game1")[0].count("X") == 12


def test_a_week_is_asked_for_when_the_file_has_none_and_selects_when_it_has_several(league):
    assert "Which week is it for?" in problems(league, "scores", "Bowler,Gm1\nTom O'Dell,100\n")[0]
    bring(league, "scores", f"{HEAD}1,1,Tom O'Dell,1,1,1\n2,1,Tom O'Dell,2,2,2\n", week=2)
    assert stored(league, "scores", "week,game1") == ["2,2"]


@pytest.mark.parametrize(
    "date", ["8/9/2026", "9/8/26", "08.09.2026", "2026/09/08", "Tue 8 Sep", "Sept 8, 2026", "46273"]
)
def test_the_leagues_nights_settle_a_date(league, date):
    bring(league, "scores", f"Date;Bowler;Gm1\n{date};Tom O'Dell;100\n")
    assert stored(league, "scores", "week,date") == ["2,"]


def test_a_date_that_could_be_either_of_two_nights_is_not_guessed(db):
    league = empty_league(bowlers=None, weeks=2, first_night=datetime.date(2026, 9, 10))
    league.nights.filter(week=2).update(date=datetime.date(2026, 10, 9))
    content = "Date,Bowler,Gm1\n09/10/2026,Bowler 1A,100\n"
    assert "could be Thu 10 Sep 2026 or Fri 9 Oct 2026" in problems(league, "scores", content)[0]
    bring(league, "scores", content, dates="dmy")
    assert stored(league, "scores", "week") == ["2"]


def test_a_week_with_another_date_is_a_pre_bowl(league):
    bring(league, "scores", "Week,Date,Bowler,Gm1\n3,2026-09-05,Tom O'Dell,100\n")
    assert stored(league, "scores", "week,date") == ["3,2026-09-05"]


def test_other_headings_are_matched_by_name(league):
    content = "Spieler,Erstes,Team\nTom O'Dell,100,nonsense\n"
    assert "do not include Bowler and Game 1" in problems(league, "scores", content, week=1)[0]
    bring(league, "scores", content, week=1, column={"spieler": "bowler", "Erstes": "game1", "Team": "ignore"}.items())
    assert stored(league, "scores", "bowler,game1") == ["Tom O'Dell,100"]


def test_a_file_without_headings_is_asked_for_them_and_loses_no_row_once_told(league):
    content = "\n".join(CLEAN)
    assert "no column names" in problems(league, "scores", content)[0]
    told = {"no_headings": KEYS}
    assert problems(league, "scores", content.replace("279", "400"), **told)[0].startswith("file.csv, row 1, column E:")
    bring(league, "scores", content, **told)
    assert stored(league, "scores", KEYS) == CLEAN


def test_two_columns_of_one_name_or_two_likely_sheets_are_not_guessed_between(league):
    assert "two columns are named Gm1" in problems(league, "scores", "Bowler,Gm1,Gm1\nTom O'Dell,1,2\n", week=1)[0]
    book = xlsx(Old=SHEET[:4], New=SHEET)
    assert "several sheets that could be meant: Old and New" in problems(league, "scores", book)[0]
    assert bring(league, "scores", book, sheet="new").summary == "12 games added"
