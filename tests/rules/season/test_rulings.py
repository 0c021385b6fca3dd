"""Most improved, and what becomes of a title when its team withdraws."""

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
