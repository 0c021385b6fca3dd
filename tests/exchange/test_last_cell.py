"""A file's last cell is read as any other."""

from tests.desk import lineups_of
from tests.leagues import make_league, match_of


def test_an_unfinished_game_at_the_very_end_of_a_file_is_not_taken_for_a_total(db):
    league = make_league(games_per_night=1, scores=[(1, 1, 1, "Bowler 1A", "7|")])
    game = lineups_of(match_of(league)).holder(0, (1, 1)).game(1)
    assert (game.balls, game.total) == ("7|", None)
