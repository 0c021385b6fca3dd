"""A sheet of a second half that has no points for the year."""

import pytest

from league.exchange.findings import About
from league.rules.refusal import Refused
from tests.exchange.standing_sheet.moving import move_in, new_league, notes
from tests.exchange.standing_sheet.sheets import Sheet

FOOTNOTE = "*** Although not shown, standings are determined by points only for the current split\n"

pytestmark = pytest.mark.django_db


def split_sheet(week, won, footnote=FOOTNOTE):
    sheet = Sheet(week=week, team_columns=["won", "lost", "scratch_pins", "handicap_pins"])
    for team in sheet.teams:
        team |= {"won": won, "lost": won}
    return sheet.text().replace("Team Rosters", f"{footnote}Team Rosters", 1)


@pytest.mark.parametrize(("won", "offered"), [(4, "week 6, which fits the points"), (20, "week 6, which is halfway")])
def test_half_a_season_is_not_taken_for_the_whole(won, offered):
    league = new_league()
    with pytest.raises(Refused, match=offered):
        move_in(league, split_sheet(7, won))
    move = move_in(league, split_sheet(7, won), {"rule:segments": "sheet", "rule:points": "sheet"})
    assert (league.rules.segment_starts, league.rules.points_a_match) == ((6,), won)
    assert "The points of the 1st half" in notes(move, About.MISSING)


def test_the_footnote_is_no_question_in_a_first_half():
    league = new_league()
    move_in(league, split_sheet(5, 10))
    assert league.teams.first().carry_won == 10


def test_points_for_too_few_weeks_are_a_question_without_the_footnote_too():
    league, text = new_league(), split_sheet(7, 4, footnote="")
    with pytest.raises(Refused, match="week 6, which fits the points"):
        move_in(league, text)
    move_in(league, text, {"rule:segments": "sheet"})
    assert league.rules.segment_starts == (6,)


def test_a_split_is_asked_about_once_other_points_have_been_ruled_out():
    league, text = new_league(**{"points.team_game": 2}), split_sheet(7, 14, footnote="")
    with pytest.raises(Refused, match="4 a match: 1 a game"):
        move_in(league, text)
    with pytest.raises(Refused, match="week 4, which fits the points"):
        move_in(league, text, {"rule:points": "league"})
