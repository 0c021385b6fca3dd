from decimal import Decimal as D

import pytest

from league.rules.planning import in_pairs, position_order, redraw
from tests.seasons import singles


@pytest.mark.parametrize("teams", range(2, 10))
@pytest.mark.parametrize("weeks", [1, 2, 20])
def test_any_number_of_weeks_can_be_drawn_again_with_every_team_once_in_each(teams, weeks):
    field = list(range(11, 11 + teams))
    rounds = redraw(field, weeks, [(11, 12)])
    assert [sorted(team for pair in pairs for team in pair if team) for pairs in rounds] == [field] * weeks


def test_a_position_round_pairs_neighbours_with_the_bye_last():
    order, by_percentage = position_order(singles([(100, 200, 150, 180, 140)], weeks=2).season, 2)
    assert (in_pairs([row.team.id for row in order]), by_percentage) == ([(2, 4), (5, 3), (1, None)], False)


def test_a_position_round_goes_by_percentage_when_teams_have_bowled_unequal_numbers_of_games():
    sketch = singles([(200, 100, None, None)], weeks=2)
    sketch.facts.teams[3].carry_won, sketch.facts.teams[3].carry_lost = D(3), D(1)
    order, by_percentage = position_order(sketch.season, 2)
    assert ([row.team.id for row in order][:2], by_percentage) == ([1, 3], True)
