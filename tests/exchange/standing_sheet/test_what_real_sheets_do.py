"""Moving in from invented sheets that do what real ones do, and sending the rest later."""

import datetime
from functools import partial

import pytest

from league.exchange.findings import About
from league.exchange.folders import export_files, import_files
from league.exchange.importing import Import
from league.exchange.kinds import import_spreadsheet
from league.exchange.reading.sources import File
from league.models import League
from league.queries.access import COMMAND_LINE
from league.queries.clock import today
from league.rules.refusal import Refused
from league.rules.season.carried_in import Figures
from league.rules.season.gaps import gaps
from league.rules.season.standings import WHOLE_SEASON, standings
from league.services.office.carrying_in import TypedFigures, type_carried_figures
from tests.exchange.standing_sheet.moving import dates, move_in, new_league, notes, pairings
from tests.exchange.standing_sheet.sheets import USUAL_TEAM_COLUMNS, Sheet, doubles, pdf_of
from tests.office import bowl, entry, season, team

pytestmark = pytest.mark.django_db


def doubles_league(**rules):
    return new_league(**{"team_size": 2, "handicap.method": "difference"} | rules)


def send(league, kind, text, **answers):
    file = File(f"{kind}.txt", text if isinstance(text, bytes) else text.encode())
    importing = Import(COMMAND_LINE, league, partial(import_spreadsheet, kind, file), answers)
    importing.run()
    league.refresh_from_db()
    return importing


def going_in(league, name, week):
    known = season(league)
    average, _ = known.going_in(known.entries[entry(league, name).pk], week)
    return average and average.value


@pytest.mark.parametrize(("banner", "date"), [(5, "2026-10-13"), (6, "2026-10-06")])
def test_the_games_and_points_show_whether_the_banners_week_is_bowled(banner, date):
    shown = move_in(doubles_league(), doubles(banner)).shown
    night = shown["next_night"]
    assert (night.week, str(night.date)) == (6, date)
    assert next((match.odd_team.name, match.even_team.name) for match in shown["next_matches"]) == ("Pals", "Jays")


def test_games_and_lane_rows_that_disagree_about_the_week_are_a_question():
    with pytest.raises(Refused, match="do not show whether that has been bowled"):
        move_in(doubles_league(), doubles().replace("Today", "Wk05 10/06"))


def test_the_teams_handicaps_show_a_difference_handicap():
    league = new_league(team_size=2)
    with pytest.raises(Refused, match="90% of the difference between the teams gives 4"):
        move_in(league, doubles())
    move_in(league, doubles(), {"rule:handicap": "sheet"})
    assert league.rules.handicap_method == "difference"


def test_an_average_that_is_not_pins_over_games_is_the_one_for_the_next_night():
    league = doubles_league(**{"average.entering_games": 9})
    text = doubles().replace("Ana Rao 150", "Ana Rao 154").replace("Fi Wren 158 2370 15", "Fi Wren 180 906 6")
    move_in(league, text)
    assert [going_in(league, "Ana Rao", week) for week in (6, 7)] == [154, 150]
    assert (entry(league, "Fi Wren").entering_average, entry(league, "Ana Rao").entering_average) == (180, None)
    move_in(league, text, {"sheet:averages": "floor"})
    assert [going_in(league, "Ana Rao", week) for week in (6, 7)] == [154, 154]


def test_the_average_that_is_printed_for_every_newcomer_is_nobodys_own():
    league = doubles_league()
    others = "Temporary Substitutes\nAl New 210 0 0\nBo Fresh 210 0 0\nCal Green 210 0 0\nDee Known bk210 0 0"
    move_in(league, doubles() + others)
    assert [going_in(league, name, 6) for name in ("Al New", "Dee Known")] == [None, 210]


@pytest.mark.parametrize(
    ("answer", "games"), [("same", {"Ana Rao": 18}), ("Ana Rao Jr.", {"Ana Rao": 15, "Ana Rao Jr.": 3})]
)
def test_a_second_row_with_games_under_one_name_is_a_question(answer, games):
    league, text = doubles_league(), doubles() + "Temporary Substitutes\nAna Rao 140 420 3"
    with pytest.raises(Refused, match="Ana Rao is also in line 16"):
        move_in(league, text)
    move_in(league, text, {"namesake:all": answer})
    assert dict(league.entries.filter(name__startswith="Ana").values_list("name", "carry_games")) == games


def test_a_team_in_doubt_is_not_saved_until_it_is_answered_for():
    league, text = doubles_league(), doubles().replace("Jays 7 13", "Jays 7 12")
    with pytest.raises(Refused, match="Its points come to 19, and most teams’ to 20"):
        move_in(league, text)
    assert not league.entries.exists()
    move_in(league, text, {"row:all": "as printed"})
    assert (team(league, 3).carry_won, team(league, 3).carry_lost) == (7, 12)


def test_a_missing_page_of_rosters_is_a_question():
    with pytest.raises(Refused, match="no roster for Frames"):
        move_in(doubles_league(), doubles().partition("4 - Frames")[0])


def test_total_pins_alone_are_asked_about():
    league, text = doubles_league(), doubles().replace("Pins + Team", "Total Team").replace("Lost HDCP", "Lost Pins")
    with pytest.raises(Refused, match="scratch pins, or pins with handicap"):
        move_in(league, text)
    move_in(league, text, {"pins:Total Pins": "handicap_pins"})
    assert (team(league, 1).carry_handicap_pins, team(league, 1).carry_scratch_pins) == (6201, 0)


def test_moving_in_lists_what_the_sheet_lacks():
    missing = notes(move_in(doubles_league(), doubles()), About.MISSING)
    assert "Entering averages, for 8 bowlers" in missing
    assert "Teams’ high handicap series, for 4 teams" in missing


def whole_season(league):
    return {row.team.number: row.record.won for row in standings(season(league), segment=WHOLE_SEASON).rows}


def test_year_to_date_columns_give_the_first_half_and_its_winner():
    league = new_league(**{"standings.segment_starts": [6]})
    sheet = Sheet(week=7, team_columns=[*USUAL_TEAM_COLUMNS, "season_won", "season_lost"])
    for each, first_half in zip(sheet.teams, (15, 5, 12, 8), strict=True):
        each |= {"won": 4, "lost": 4, "season_won": 4 + first_half, "season_lost": 24 - first_half}
    move_in(league, sheet.text())
    assert whole_season(league) == {1: 19, 2: 9, 3: 16, 4: 12}
    first_half = standings(season(league), segment=1)
    assert (first_half.divisions[""].leader.number, first_half.rows[0].record.lost) == (1, 5)


def test_with_two_earlier_segments_the_year_to_date_gives_their_sum_and_no_winner():
    league, sheet = new_league(), Sheet(week=7, team_columns=[*USUAL_TEAM_COLUMNS, "season_won"])
    for each, earlier in zip(sheet.teams, (15, 5, 12, 8), strict=True):
        each |= {"won": 4, "lost": 4, "season_won": 4 + earlier}
    with pytest.raises(Refused, match="soon"):
        move_in(league, sheet.text(), {"rule:segments": "soon"})
    move = move_in(league, sheet.text(), {"rule:segments": "3, 6"})
    assert (league.rules.segment_starts, whole_season(league)[1]) == ((3, 6), 19)
    assert "Who won the 1st third and 2nd third" in notes(move, About.MISSING)


@pytest.mark.parametrize(("heading", "figures"), [("YTD Won", (19, 9)), ("1st Half", (15, 5))])
def test_a_spreadsheet_carries_in_the_first_half_too(heading, figures):
    league = new_league(teams=2, **{"standings.segment_starts": [6]})
    send(league, "standings", f"Team,Won,Lost,{heading}\n1,4,4,{figures[0]}\n2,4,4,{figures[1]}", **{"week:file": "7"})
    assert whole_season(league) == {1: 19, 2: 9}


def test_points_won_for_the_year_alone_leave_the_rest_of_those_on_offer_as_lost():
    league = new_league(teams=2, **{"standings.segment_starts": [8]})
    send(league, "standings", "Team,YTD Won\n1,22.5\n2,5.5", **{"week:file": "7"})
    assert list(league.teams.values_list("carry_won", "carry_lost", "carry_week")) == [(22.5, 5.5, 7), (5.5, 22.5, 7)]


def test_a_later_segment_that_has_started_again_from_0_is_asked_about_and_then_waits():
    league = new_league(**{"standings.segment_starts": [4, 8]})
    sheet = Sheet(week=7, team_columns=[*USUAL_TEAM_COLUMNS, "season_won"])
    for each, year in zip(sheet.teams, (19, 9, 16, 12), strict=True):
        each |= {"won": 0, "lost": 0, "season_won": year}
    with pytest.raises(Refused, match="no points for the part of the season that has week 7"):
        move_in(league, sheet.text())
    move_in(league, sheet.text(), {"standings:year": "none"})
    assert len(season(league).carried_in.without(Figures.POINTS)) == 4


@pytest.fixture
def averages_alone():
    """Moved in after week 8, with Ann on 100 and Ben on 160. In week 9 they bowl 150s and 160s."""
    league = new_league(teams=2, first_date=today() - datetime.timedelta(weeks=10), team_size=1)
    send(league, "roster", "Team,Bowler,Avg\n1,Ann,100\n2,Ben,160")
    send(league, "standings", "Team,Won,Lost\n1,20,12\n2,12,20", **{"week:file": "8"})
    bowl(league, 9)
    return league


@pytest.mark.parametrize(("answer", "figures"), [("move", "2400,24"), ("now", "2850,27")])
def test_pins_and_games_that_are_sent_later_are_taken(averages_alone, answer, figures):
    league, text = averages_alone, f"Team,Bowler,Pins,Games,High game\n1,Ann,{figures},171"
    assert going_in(league, "Ann", 10) == 100
    with pytest.raises(Refused, match="How far do they go"):
        send(league, "roster", text)
    send(league, "roster", text, **{"roster:late": answer})
    ann = entry(league, "Ann")
    assert (ann.carry_pins, ann.carry_games, ann.high_scratch_game, ann.entering_average) == (2400, 24, 171, None)
    assert going_in(league, "Ann", 10) == 2850 // 27
    assert next(gap.whose for gap in gaps(season(league)) if gap.figures == "games") == "1 bowler"


def test_a_folder_keeps_earlier_points_rulings_and_who_is_waiting(averages_alone):
    league = averages_alone
    fields = {"earlier_points": {"0": ["19.5", None], "1": ["7", "0"]}, "segments_won": [1, 2], "high_scratch_game": 0}
    typed = TypedFigures({team(league, 1).pk: fields}, {}, {"teams_scratch_series": "from the move"})
    type_carried_figures(COMMAND_LINE, league, typed)
    copy = import_files(COMMAND_LINE, export_files(COMMAND_LINE, league), slug="copy")
    assert copy.teams.filter(number=1).values(*fields).get() == fields
    assert League.objects.get(slug="copy").move_rulings == typed.rulings
    assert going_in(copy, "Ann", 10) == 100


SCHEDULE = [
    ["10/6/2026 Week 5 of 30 Mixed Page 1"],
    ["", "11-12", "13-14"],
    ["Wk01 09/08", "1- 2", "3- 4"],
    ["Wk02 09/15", "4- 1", "2- 3"],
    ["Wk03 01/05", "{ Position Round"],
]


@pytest.mark.parametrize("saved", [lambda: "\n".join(map("  ".join, SCHEDULE)), lambda: pdf_of([SCHEDULE])])
def test_the_printed_schedule(saved):
    league = new_league(teams=3, weeks=3)
    send(league, "schedule", saved())
    assert pairings(league, 2) == [(11, None, 1), (13, 2, 3)]
    assert [str(date) for date in dates(league).values()] == ["2026-09-08", "2026-09-15", "2027-01-05"]
    assert league.nights.get(week=3).kind == "position"


def test_a_printed_week_with_a_match_missing_is_refused():
    text = "\n".join(map("  ".join, SCHEDULE)).replace("  2- 3", "")
    with pytest.raises(Refused, match="line 4: Week 2 does not have a match for each pair"):
        send(new_league(), "schedule", text)
