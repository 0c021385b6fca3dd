"""A sheet of a second half that has no points for the year."""

import pytest

from league.exchange.reading.findings import About
from league.rules.refusal import Refused
from tests.exchange.standing_sheet.moving import move_in, new_league, notes
from tests.exchange.standing_sheet.sheets import Sheet

FOOTNOTE = "*** Although not shown, standings are determined by points only for the current split\n"

pytestmark = pytest.mark.django_db


def split_sheet(week, won):
    sheet = Sheet(week=week, team_columns=["won", "lost", "scratch_pins", "handicap_pins"])
    for team in sheet.teams:
        team |= {"won": won, "lost": won}
    return sheet.text().replace("Team Rosters", f"{FOOTNOTE}Team Rosters", 1)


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
