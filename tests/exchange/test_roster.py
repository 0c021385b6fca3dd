import pytest

from league.exchange.findings import About
from league.models import Bowler, Series
from league.queries.seasons import season_of
from league.rules.season.bowlers import bowler_record
from league.rules.season.standings import standings
from tests.files import ROSTER, SCORES, bring, empty_league, problems, stored

KEYS = "bowler,team,position,entering_average"
CLEAN = sorted(ROSTER.splitlines()[1:])
AS_KEPT = {
    "clean": ROSTER,
    "another program's list": """\ufeffName,Team#,Pos#,Team,Pins,Games,Avg,EnteringAvg,HCP,HSG
"Ibáñez, Zoë",1,1,Pin Pals,0,0,bk165,165,49,0
"McKay, Ray, Jr.",2,1,Alley Cats,0,0,bk140,140,72,0
"O'Dell, Tom",1,2,Pin Pals,0,0,bk180,180,36,0
"Van Horn, Uma",2,2,Alley Cats,0,0,0,0,0,0
""",
    "a team on its first row, from Windows": """,Our league,,\r\n\r\n,TEAM,BOWLER,Book Avg\r
,pin pals,Zoë  Ibáñez ,165\r\n,, Tom O'Dell,180\r\n\r\n,ALLEY CATS,Ray McKay Jr.,140\r\n,,Uma Van Horn,\r
,,4 bowlers,\r\n""".encode("cp1252"),
    "two name columns, as Unicode text": """Last name\tFirst name\tTeam\tAverage
IBÁÑEZ\tZOË\tTeam 1\t165.0\nO'DELL\tTOM\t1\t180.7\nMcKay Jr.\tRay\t2 - Alley Cats\tbk140\nvan horn\tuma\t2.0\tnew
""".encode("utf-16"),
    "teams as headings": "Name;Book\nPin Pals\nZoë Ibáñez;165\nTom O'Dell;180\nAlley Cats\nRay McKay Jr.;140\n"
    "Uma Van Horn;-",
}


@pytest.mark.parametrize("content", AS_KEPT.values(), ids=AS_KEPT)
def test_a_roster_as_leagues_keep_it_is_the_clean_one_and_changes_nothing_the_second_time(empty, content):
    findings = bring(empty, "roster", content)
    assert stored(empty, "bowlers", KEYS) == CLEAN
    assert findings.summary == "4 bowlers added"
    assert "Zoë Ibáñez: Pin Pals, position 1, entering at 165" in findings.notes[About.NEW_BOWLERS]
    assert not findings.notes[About.DIFFERENT]

    changes = empty.changes.count()
    assert bring(empty, "roster", content).summary == ""
    assert empty.changes.count() == changes


def test_new_team_names_take_the_unnamed_teams_and_then_new_numbers(db):
    league = empty_league(teams=3)
    bring(
        league,
        "roster",
        "Team,Bowler\nOwls,Ann Ash\nOwls,Bo Birch\nLarks,Cy Cole\nSubs,Di Dunn\nn/a,Ed Eve\n",
        answers={"unknown team:Larks": "new"},
    )
    assert stored(league, "teams", "team,name")[2:] == ["3,Owls", "4,Larks"]
    assert stored(league, "bowlers", "bowler,team,position") == [
        "Ann Ash,3,1",
        "Bo Birch,3,2",
        "Cy Cole,4,1",
        "Di Dunn,,",
        "Ed Eve,,",
    ]


def test_a_formulas_error_makes_no_team_or_bowler_but_a_team_may_have_that_name(empty):
    assert problems(empty, "roster", "Team,Bowler\n#REF!,Ann Ash\n1,#N/A\n") == [
        "file.csv, row 2, column Team: #REF! is a formula’s error, not a name. Fix it in the spreadsheet.",
        "file.csv, row 3, column Bowler: #N/A is a formula’s error, not a name. Fix it in the spreadsheet.",
    ]
    empty.teams.filter(number=2).update(name="#REF!")
    bring(empty, "roster", "Team,Bowler\n#REF!,Ann Ash\n")
    assert stored(empty, "bowlers", "bowler,team") == ["Ann Ash,2"]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("阂肋亨咀" * 9, "utf-8"), ("Zoë Muñoz", "utf-8-sig"), ("Zoë Muñoz", "cp1252"), ("Пётр Ли", "utf-16")],
)
def test_a_name_is_read_in_the_encoding_that_it_was_saved_in(empty, name, encoding):
    bring(empty, "roster", f"Team,Bowler\n1,{name}\n".encode(encoding))
    assert stored(empty, "bowlers", "bowler") == [name]


def test_every_problem_is_named_by_row_and_column(empty):
    content = "Name,Team,Pos,Book Avg,Email\nAnn Ash,1,1,350,\nBo Birch,1,1,150,nowhere\nASH ANN,2,x,,\nann ash,2,2,,\n"
    assert [problem.split(":")[0] for problem in problems(empty, "roster", content)] == [
        "file.csv, row 2, column Book Avg",
        "file.csv, row 3, column Email",
        "file.csv, row 3, column Pos",
        "file.csv, row 4, column Pos",
        "file.csv, row 5, column Name",
    ]


def test_a_later_roster_leaves_the_weeks_already_bowled_alone(league):
    bring(league, "scores", SCORES)
    findings = bring(league, "roster", "Bowler,Team,Position\nNed New,1,2\n")
    assert list(findings.notes[About.BOWLERS]) == ["Tom O'Dell leaves Pin Pals from week 2"]
    assert stored(league, "rosters", "bowler,team,first_week,last_week") == ["Tom O'Dell,1,1,1"]
    assert stored(league, "bowlers", "bowler,team,first_week")[0] == "Ned New,1,2"
    assert stored(league, "scores", "bowler")[1] == "Tom O'Dell"


def test_a_lineup_stored_ahead_of_its_night_follows_the_new_roster(db):
    league = empty_league(bowlers=None, scores=[(2, 1, 2, "Bowler 1B")])
    bring(league, "roster", "Bowler,Team,Position\nNed New,1,2\n")
    assert not Series.objects.filter(entry__name="Bowler 1B").exists()


def test_a_member_id_links_a_person_from_another_league_who_is_not_edited_and_a_name_never_does(empty):
    bring(empty, "roster", "Bowler,USBC #,Phone\nAnn Ash,12-34,555 0100\nBo Birch,,\n")
    other = empty_league("friday")
    bring(other, "roster", "Bowler,USBC #,Phone\nAnnie Ash,12-34,555 0199\nBo Birch,,\n")
    assert other.entries.get(name="Annie Ash").bowler == Bowler.objects.get(name="Ann Ash", phone="555 0100")
    assert stored(other, "bowlers", "bowler,phone,person")[0] == "Annie Ash,555 0199,"
    assert Bowler.objects.filter(name="Bo Birch").count() == 2


def test_a_league_starts_in_mid_season_from_its_standing_sheet(empty):
    bring(
        empty, "roster", 'Name,Team,Pins,Games,Avg,HSG,HSS\nAnn Ash,1,"4,530",30,151,244,601\nBo Birch,2,900,6,150,,\n'
    )
    sheet = (
        'Standings\nPlace,#,Team name,Won,Lost,Scratch pins,Pins+HDCP,HSG\n1,2,Alley Cats,24½,15.5,9000,"12,000",410\n'
    )
    bring(empty, "standings", f"{sheet}2,1,Pin Pals,15½,24.5,8000,11000,399\n", answers={"week:file": "0"})
    bring(empty, "scores", "Bowler,Gm1,Gm2,Gm3\nAnn Ash,200,200,200\nBo Birch,100,100,100\n", week=1)

    season = season_of(empty)
    ann = bowler_record(season, season.entries[empty.entries.get(name="Ann Ash").pk], None)
    assert (ann.pins, ann.games, ann.average.value) == (5130, 33, 155)
    assert stored(empty, "bowlers", "high_scratch_game,high_scratch_series")[0] == "244,601"
    table = [(row.team.name, row.record.won, row.scratch_pins) for row in standings(season).rows]
    assert table == [("Alley Cats", 24.5, 9000 + 300 + 360), ("Pin Pals", 19.5, 8000 + 600 + 360)]


def test_pins_and_points_of_weeks_already_here_are_checked_and_not_counted_twice(league):
    bring(league, "scores", SCORES)
    findings = bring(league, "roster", "Name,Pins,Games,Avg\nZoë Ibáñez,589,3,197\n")
    assert findings.summary == ""
    assert list(findings.notes[About.DIFFERENT]) == [
        "file.csv, row 2, column Avg: Zoë Ibáñez’s average is 197 in the file, 196 here."
    ]
    findings = bring(league, "standings", "Team,Won\nPin Pals,40\n")
    assert findings.summary == ""
    assert "is 40 in the file" in next(iter(findings.notes[About.DIFFERENT]))


def test_impossible_carried_pins_are_refused(empty):
    assert "901 pins cannot come from 3 games" in problems(empty, "roster", "Name,Pins,Games\nAnn Ash,901,3\n")[0]


def test_a_dash_in_the_standings_makes_no_team(empty):
    assert (
        "has no team “-”"
        in problems(
            empty, "standings", "Team,Name,Won\n-,-,-\n1,Pin Pals,3\n", week=1, answers={"without:lost": "none"}
        )[0]
    )
