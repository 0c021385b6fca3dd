from league.rules.season.shots import Shots, shots
from scoring import Game


def of(*games, scoring="traditional"):
    return shots((Game.from_notation(game, scoring).to_notation(), scoring) for game in games)


def test_every_fresh_rack_is_a_first_ball_and_a_last_fill_ball_leaves_nothing_to_shoot():
    assert of("X S7/ 9- X -8 S81 F/ X X XXS8") == Shots(
        games=1, first_balls=12, first_pins=92, strikes=6, leaves=5, spares=2, splits=2, splits_made=1, open_frames=3
    )


def test_a_no_tap_strike_keeps_its_true_count_in_the_first_ball_average():
    figures = of("9 9 9 9 9 9 9 9 9 999", scoring="no-tap-9").figures()
    assert (str(figures["Strikes"]), str(figures["First-ball average"])) == ("100.0%", "9.00")


def test_each_figure_says_how_many_games_it_rests_on_and_none_is_made_from_no_tries():
    figures = of("X X X X X X X X X XXX", "9- 9- 9- 9- 9- 9- 9- 9- 9- 9/9").figures()
    assert figures["Spares"].working == "1 of 10 leaves, over 2 games, is 10.0%"
    assert figures["Open frames"].working == "9 of 20 frames, over 2 games, is 45.0%"
    assert figures["Splits made"] is None
