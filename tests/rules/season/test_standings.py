from decimal import Decimal as D

from league.rules.facts import AdjustmentFact
from league.rules.season.standings import WHOLE_SEASON, standings
from league.rules.season.titles import title_contenders
from tests.seasons import Sketch, singles


def table(sketch, *which):
    return [(row.place.value, row.team.id) for row in standings(sketch.season, *which).rows]


def test_level_teams_are_ordered_by_pins_and_share_a_place_if_those_are_level_too():
    sketch = singles([(200, 120, 190, 120, 180, 100)], weeks=2, team_game=D(32))
    assert table(sketch) == [(1, 1), (2, 3), (3, 5), (4, 2), (4, 4), (6, 6)]
    rows = standings(sketch.season).rows
    assert rows[0].place.working.startswith("Tied on 32 points; ahead on pins")
    assert not any(row.tied for row in rows)


def test_percentage_counts_unearned_points_and_is_0_with_nothing_played():
    def season(rank_by):
        sketch = singles([(200, 100, None), (None, None, None), (None, None, None)], rank_by=rank_by)
        team = sketch.facts.teams[2]
        team.carry_won, team.carry_unearned = D(2), D(1)
        return sketch

    assert table(season("points")) == [(1, 2), (2, 1), (3, 3)]
    assert [str(row.percentage) for row in standings(season("percentage").season).rows] == ["100.0", "50.0", "0.0"]


def test_at_the_end_level_teams_are_tied_and_a_roll_off_gives_first_place_and_nothing_else():
    sketch = singles([(200, 100, 150, 120)], weeks=2, entering_games=0)
    sketch.roll_off(2, 1, 3)
    before = standings(sketch.season)
    assert [[each.team.id for each in row.tied] for row in before.rows] == [[1, 3], [1, 3], [4, 2], [4, 2]]
    assert [team.id for team in before.roll_off_needed] == [1, 3]
    sketch.bowl(2, 1, 100).bowl(2, 3, 300)
    after = standings(sketch.season)
    winner = after.rows[0]
    assert (winner.team.id, winner.tied, after.roll_off_needed) == (3, [], [])
    assert (winner.record.won, winner.scratch_pins, winner.highs["scratch_game"]) == (1, 150, 150)
    assert sketch.season.going_in(sketch.bowler("3A"), 3)[0].value == 225


def test_a_segment_restarts_points_pins_and_highs_while_averages_run_on():
    sketch = singles([(200, 100), (100, 120)], weeks=3, segment_starts=(2,), entering_games=0)
    row = standings(sketch.season).rows[1]
    assert (row.team.id, row.record.won, row.scratch_pins, row.highs["scratch_game"]) == (1, 0, 100, 100)
    assert sketch.series("1A", 2).average.value == 200
    assert table(sketch, 1) == table(sketch, 2, WHOLE_SEASON) == [(1, 1), (2, 2)]


def test_segment_winners_meet_for_the_title():
    sketch = singles([(200, 100), (100, 120)], weeks=3, segment_starts=(2,))
    sketch.roll_off(3, 1, 2)
    assert [team.id for team in title_contenders(sketch.season)[""]] == [1, 2]
    assert [team.id for team in title_contenders(sketch.bowl(3, 1, 1).bowl(3, 2, 2).season)[""]] == [2]


def test_a_series_counts_for_highs_once_settled_with_a_forfeited_game_as_0():
    def highs(third):
        sketch = Sketch(team_size=1).bowl(1, 1, f"a,200,{third}").bowl(1, 2, 100)
        return next(row.highs for row in standings(sketch.season).rows if row.team.id == 1)

    assert highs("") == {"scratch_game": 200, "handicap_game": 263}
    assert highs(100) == highs("") | {"scratch_series": 300, "handicap_series": 426}


def test_an_adjustment_counts_from_its_week_and_shows_its_reason():
    sketch = singles([(200, 100), (200, 100)])
    sketch.facts.adjustments.append(AdjustmentFact(2, 2, D(3), D(-1), "Board ruling"))
    assert table(sketch, 1)[0] == (1, 1)
    top = standings(sketch.season).rows[0]
    assert (top.team.id, top.record) == (2, (3, 1, 0))
    assert "Board ruling" in top.points("won").working


def test_a_past_week_only_selects_results_so_a_later_weeks_pre_bowl_still_moves_its_handicap():
    sketch = singles([(150, 150), (200, 150)], handicap_method="individual", entering_games=0)
    next(each for each in sketch.match(2, 1).series if each.entry_id == 1).date = sketch.match(1, 1).date.replace(
        month=8
    )
    assert {row.team.id: row.handicap_pins for row in standings(sketch.season, 1).rows} == {1: 168, 2: 213}


def test_a_withdrawn_teams_results_stand():
    sketch = singles([(200, 100)], weeks=2)
    sketch.facts.teams[1].last_week, sketch.match(2, 2).team_ids = 1, (2, None)
    assert [row.record.won for row in standings(sketch.bowl(2, 2, 140).season).rows] == [1, 1]
