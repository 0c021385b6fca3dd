"""Most improved, and what becomes of a title when its team withdraws."""

from decimal import Decimal as D

import pytest

from league.rules.money.books import Books
from league.rules.money.payouts import payouts
from league.rules.schedule.roll_offs import roll_off_needed
from league.rules.season.prizes import most_improved
from league.rules.season.standings import standings
from league.rules.season.titles import champion, title_contenders
from tests.seasons import Sketch, singles


def test_most_improved_leaves_out_games_as_a_substitute_and_in_roll_offs():
    sketch = Sketch(teams=4, weeks=2, team_size=1, prize_minimum_games=3)
    sketch.bowl(1, 1, 160).bowl(1, 2, 170).row(1, 3, 1, "1A", "250,250,250")
    sketch.roll_off(2, 1, 2)
    sketch.bowl(2, 1, 250).bowl(2, 2, 100)
    assert [(each.who.name, each.merit) for each in most_improved(sketch.season)] == [("2A", 20), ("1A", 10)]


def quit_after_first_half(first, second):
    """Four teams, with a week in each half. Team 1 bowls only the first."""
    sketch = singles([first], weeks=2, segment_starts=(2,))
    sketch.facts.teams[1].last_week = 1
    match = sketch.match(2, 1)
    match.team_ids = tuple(None if team == 1 else team for team in match.team_ids)
    for team, score in enumerate(second, 2):
        sketch.bowl(2, team, score)
    return sketch.season


def test_a_team_that_withdrew_keeps_its_points_and_the_next_team_takes_its_half():
    season = quit_after_first_half([200, 100, 150, 150], [100, 100, 100])
    table = standings(season, 1)
    assert (table.rows[0].team.number, table.rows[0].record.won) == (1, 1)
    assert [team.number for team in roll_off_needed(season).teams] == [3, 4]


def test_a_team_that_withdrew_is_not_in_the_roll_off_for_its_half_or_for_the_title():
    sketch = singles([[200, 100, 190, 100], [100, 100, 100, 100]], weeks=2, segment_starts=(2,))
    assert [team.number for team in roll_off_needed(sketch.season).teams] == [1, 3]
    season = quit_after_first_half([200, 100, 190, 100], [100, 200, 100])
    assert standings(season, 1).roll_off_needed == []
    assert standings(season, 1).divisions[""].leader.number == 3
    assert [team.number for team in title_contenders(season)[""]] == [3]
    assert champion(season).number == 3


@pytest.mark.parametrize(
    "rules", [{}, {"segment_starts": (3,)}, {"segment_starts": (3,), "places_each_segment": True}], ids=str
)
def test_first_places_money_goes_with_the_title_and_not_to_a_team_that_withdrew(rules):
    sketch = Sketch(2, 3, team_size=1, games_per_night=1, handicap_method="none", place_prizes=(D(90), D(30)), **rules)
    for week in (1, 2):
        sketch.bowl(week, 1, 200).bowl(week, 2, 100)
    sketch.facts.teams[1].last_week = 2
    sketch.match(3, 2).team_ids = (2, None)
    sketch.bowl(3, 2, 100)
    assert champion(sketch.season).number == 2
    first_prizes = {each.team.number: each.prizes[0].amount for each in payouts(Books(sketch.season, [], None)).teams}
    assert first_prizes == {2: 90, 1: 30}
