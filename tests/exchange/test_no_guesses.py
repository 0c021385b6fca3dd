"""A doubt that can change a figure stops an import. What the file itself settles is not asked."""

import datetime
from decimal import Decimal

import pytest
from django.core.management import CommandError

from league.exchange.findings import About
from league.exchange.folders import export_files, import_files
from league.queries.access import COMMAND_LINE
from league.rules.differences import Heading
from tests.files import SCORES, bring, empty_league, problems, run_command, stored, table_import, xls
from tests.leagues import make_league
from tests.office import pairs
from tests.playoffs import finished_league, set_up
from tests.pots import HIGH_GAME, NAMES, PotsDesk, pots_league

SUMS = "Bowler,HCP,Gm1,Gm2,Gm3,Total\nZoë Ibáñez,49,160,180,170,{}\nTom O'Dell,36,100,100,100,{}\n"


def test_games_that_do_not_make_their_series_stop_even_a_file_of_one_row(league):
    content = "Bowler,Gm1,Gm2,Gm3,Series\nTom O'Dell,160,18,170,510\n"
    assert "add up to 348, not 510" in problems(league, "scores", content, week=1)[0]


def test_a_series_with_the_handicap_in_it_adds_up(league):
    assert bring(league, "scores", SUMS.format(657, 408), week=1).summary == "6 games added"


def test_a_column_that_is_some_other_total_is_asked_about_once(league):
    bring(league, "scores", SUMS.format(2000, 1500), week=1, answers={"scores:series": "other"})
    assert bring(league, "scores", SUMS.format(2510, 1800).replace(",160,", ",161,"), week=2).summary
    assert "add up to 300, not 400" in problems(league, "scores", SUMS.format(510, 400), week=3)[0]


def test_a_substitute_for_a_second_team_is_a_question_once(db):
    league = make_league(teams=4)
    bring(league, "scores", "Team,Pos,Bowler,Gm1\n1,1,Sam Reed,150\n", week=1)
    content = "Team,Pos,Bowler,Gm1\n3,1,Sam Reed,151\n"
    assert "Sam Reed would bowl for Team 1 and Team 3 in week 1" in problems(league, "scores", content, week=1)[0]
    bring(league, "scores", content, week=1, answers={"two teams:Sam Reed week 1": "yes"})
    assert bring(league, "scores", content, week=1).summary == ""


def test_a_title_gives_the_week(league):
    findings = bring(league, "scores", "Scores of week 2\nBowler,Gm1\nTom O'Dell,100\n")
    assert stored(league, "scores", "week,game1") == ["2,100"]
    assert "headed “Scores of week 2”. Which week is it for? Week 2" in next(iter(findings.notes[About.ASSUMED]))


def test_games_and_an_average_give_approximate_pins(empty):
    content = "Team,Bowler,Games,Avg\n1,Ann Ash,24,150\n"
    assert "approximate" in next(iter(bring(empty, "roster", content).notes[About.ASSUMED]))
    assert stored(empty, "bowlers", "carry_pins,carry_games,entering_average") == ["3600,24,"]
    other = empty_league("friday")
    bring(other, "roster", content, answers={"roster:pins": "average"})
    assert stored(other, "bowlers", "carry_pins,carry_games,entering_average") == [",,150"]


def test_an_injured_bowlers_score_is_a_part_game(league):
    bring(league, "scores", "Bowler,Gm1,Gm2\nTom O'Dell,165,i142\n", week=1)
    assert stored(league, "scores", "game1,game2") == ["165,p142"]


def test_a_sheets_name_may_end_in_a_space_and_a_roster_in_rows_of_totals(empty):
    rows = [["Name", "Pins", "Gms", ""], ["Ann Ash", 900, 6], ["Bo Birch", 960, 6]]
    rows += [["", 1860, 12, "TOTAL"], ["", 310, 12, "CHECK TOTAL"]]
    bring(empty, "roster", xls(**{"Wk 5 ": rows, "Wk 4": rows[:2]}), sheet="Wk 5")
    assert stored(empty, "bowlers", "bowler,carry_pins") == ["Ann Ash,900", "Bo Birch,960"]


def test_an_answer_that_is_none_of_the_answers_says_so(league):
    [problem] = problems(league, "scores", SCORES, week=61)
    assert "“61” is not a whole number from 1 to 60" in problem


def test_a_preview_counts_a_one_off_charge(db):
    league = make_league(fees={"lineage": "20.00"})
    entry = league.entries.get(name="Bowler 1A")
    league.charges.create(entry=entry, date=datetime.date(2026, 9, 1), amount=Decimal(25), reason="Shirt")
    rows = "".join(f"1,{entry},100,100,100\n" for entry in league.entries.all())
    moves = table_import(league, "scores", f"Week,Bowler,Gm1,Gm2,Gm3\n{rows}").preview().moves
    assert any("Bowler 1A" in str(move) and "25.00" in str(move) and "45.00" in str(move) for move in moves)


def test_a_preview_says_whose_pot_money_moves(client, manager):
    client.force_login(manager)
    league = pots_league([HIGH_GAME])
    desk = PotsDesk(client, league)
    desk.enter_all("High game")
    desk.close()
    rows = "".join(f"{name},{100 + number},100,100\n" for number, name in enumerate(NAMES))
    moves = table_import(league, "scores", f"Bowler,Gm1,Gm2,Gm3\n{rows}", week=1).preview().moves
    assert any(move.heading is Heading.POTS and NAMES[-1] in move.what for move in moves)


def test_a_book_average_gives_no_pins(empty):
    content = "Team,Bowler,Book Avg,Avg,Games\n1,Ann Ash,180,180,3\n"
    assert "games and an average, but no pins" in problems(empty, "roster", content)[0]


def test_a_surname_that_is_inside_the_first_name_is_kept(empty):
    bring(empty, "roster", "Name,Surname,Team\nWilliam,Li,1\nMaria Ma,Ma,1\n")
    assert stored(empty, "bowlers", "bowler") == ["Maria Ma", "William Li"]


def test_a_team_whose_name_reads_like_a_footer_comes_back_from_its_own_export(empty):
    bring(empty, "standings", "Team,Name\n3,End of the Line\nEnd of report\n")
    empty.teams.filter(number=1).update(name="Page 3")
    copy = import_files(COMMAND_LINE, export_files(COMMAND_LINE, empty), slug="copy")
    assert stored(copy, "teams", "name") == ["Page 3", "Alley Cats", "End of the Line"]


def test_a_substitutes_team_does_not_run_on_to_another_teams_members(league):
    content = "Bowler,Team,Gm1\nZed Quill,1,150\nUma Van Horn,,160\n"
    assert "Uma Van Horn is on Alley Cats" in problems(league, "scores", content, week=1)[0]
    bring(league, "scores", content, week=1, answers={"scores:teams": "roster"})
    assert stored(league, "scores", "team,bowler") == ["1,Zed Quill", "2,Uma Van Horn"]


def test_a_blind_is_asked_for_its_team_where_only_substitutes_have_one(league):
    content = "Bowler,Team,Gm1\nZed Quill,1,150\nUma Van Horn,,160\nBLIND,,130\n"
    answers = {"scores:teams": "roster"}
    assert "Which team is this row for?" in problems(league, "scores", content, week=1, answers=answers)[0]
    bring(league, "scores", content, week=1, answers=answers | {"team:row 4": "2"})
    assert "2,Ray McKay Jr.,a" in stored(league, "scores", "team,bowler,game1")


def test_new_teams_that_are_named_once_under_an_unknown_heading_are_asked_about(db):
    content = "Crew,Name\nOwls,Ann Ash\n,Bo Birch\nLarks,Cy Cole\n,Di Dunn\n"
    assert '--column "Crew=team"' in problems(make_league(bowlers=[]), "roster", content)[0]


def test_two_make_ups_of_one_week_each_get_their_own_date(db, tmp_path):
    league = make_league(teams=4)
    league.nights.get(week=1).matches.update(postponed=True)
    (file := tmp_path / "scores.csv").write_text("Week,Bowler,Gm1\n1,Bowler 1A,150\n1,Bowler 3A,160\n")
    command = ["import_scores", league.slug, file]
    with pytest.raises(CommandError, match='--answer "bowled:week 1 lane 3=DATE"'):
        run_command(*command)
    with pytest.raises(CommandError, match="gives every match one date"):
        run_command(*command, "--bowled", "2026-09-03", "--bowled", "2026-09-04")
    run_command(*command, "--answer", "bowled:week 1 lane 1=2026-09-03", "--answer", "bowled:week 1 lane 3=2026-09-04")
    assert stored(league, "scores", "date") == ["2026-09-03", "2026-09-04"]


def test_a_date_does_not_run_on_into_other_weeks(empty):
    bring(empty, "schedule", "Week,Date,Match\n1,2026-09-02,1 v 2\n2,,2 v 1\n3,,1 v 2\n")
    assert stored(empty, "schedule", "date") == ["2026-09-02", "2026-09-08", "2026-09-15"]


def test_a_stated_order_holds_for_dates_with_dots_too(empty):
    bring(empty, "schedule", "Week,Date,Match\n2,9.10.2026,1 v 2\n", dates="mdy")
    assert stored(empty, "schedule", "date")[1] == "2026-09-10"


def test_the_handicap_is_not_taken_off_games_that_add_up_as_they_are(league):
    rows = "Zoë Ibáñez,20,170,180,190,480\nTom O'Dell,10,110,110,110,300\nUma Van Horn,20,150,160,170,480\n"
    content = f"Bowler,HCP,Gm1,Gm2,Gm3,Series\n{rows}"
    [problem] = problems(league, "scores", content, week=1, answers={"scores:handicap": "handicap"})
    assert "row 4, column Series: These games add up as they are" in problem


def test_a_new_name_does_not_take_a_number_that_the_file_uses(db):
    league = make_league(bowlers=[])
    bring(league, "roster", "Team,Bowler\nHawks,Ann Ash\nHawks,Bo Birch\n1,Cy Cole\n1,Di Dunn\n")
    assert stored(league, "bowlers", "team") == ["2", "2", "1", "1"]


def test_standings_of_nothing_but_noughts_are_a_question(empty):
    assert "has 0 points" in problems(empty, "standings", "Team,Won,Lost\n1,0,0\n2,0,0\n", week=2)[0]


def test_a_knockout_night_that_is_imported_draws_the_next_round(db):
    league = finished_league()
    set_up(league, [1, 2, 3, 4])
    rows = "".join(f"Bowler {team}A,{pins}\n" for team, pins in {1: 160, 4: 150, 2: 160, 3: 150}.items())
    bring(league, "scores", f"Bowler,Gm1\n{rows}", week=6, bowled="today")
    assert pairs(league, 7) == [(1, 2)]
