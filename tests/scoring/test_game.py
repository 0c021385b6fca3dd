import doctest
import subprocess
import sys
from dataclasses import FrozenInstanceError
from pathlib import Path

import pytest

import scoring
from scoring import Ball, Frame, Game, GameScorer, IllegalBallError, ScoringError, UnfinishedGameError

ROOT = Path(__file__).parents[2]
NINE_GUTTER_FRAMES = "-- " * 9


def bowl(*balls, scoring="traditional"):
    game = Game(scoring)
    for ball in balls:
        game.foul() if ball == "F" else game.roll(ball)
    return game


def outlooks(*balls):
    return [str(bowl(*balls[:thrown]).outlook()) for thrown in range(1, len(balls) + 1)]


def test_a_gutter_game_scores_0():
    assert bowl(*[0] * 20).final_score() == 0


def test_all_ones_score_20():
    assert bowl(*[1] * 20).final_score() == 20


def test_a_perfect_game_scores_300():
    assert bowl(*[10] * 12).final_score() == 300


@pytest.mark.parametrize(
    ("text", "totals"),
    [
        pytest.param("14 45 6/ 5/ X -1 7/ 6/ X 2/6", [5, 14, 29, 49, 60, 61, 77, 97, 117, 133], id="the 133 game"),
        pytest.param("72 8/ X 9/ 62 X X X -8 9/8", [9, 29, 49, 65, 73, 103, 123, 141, 149, 167], id="the 167 game"),
        pytest.param("X X X 72 8/ F9 X 7/ 9- XX8", [30, 57, 76, 85, 95, 104, 124, 143, 152, 180], id="the 180 game"),
    ],
)
def test_a_traditional_game_has_these_frame_totals(text, totals):
    game = Game.from_notation(text)
    assert game.running_totals() == totals
    assert game.score() == game.final_score() == game.max_score() == totals[-1]


@pytest.mark.parametrize(
    ("text", "score"),
    [("X 71", 26), ("6/ 81", 27), ("X 36", 28), ("X X 9-", 57), ("7/ 42", 20), ("1|/|5|0", 20), ("X|3|5|0", 26)],
)
def test_an_unfinished_game_scores_what_it_has_earned(text, score):
    assert Game.from_notation(text).score() == score


@pytest.mark.parametrize(("tenth", "worth"), [("F/7", 17), ("XF/", 20), ("XXF", 20), ("7F", 7)])
def test_a_foul_in_the_tenth_scores_nothing(tenth, worth):
    game = Game.from_notation(NINE_GUTTER_FRAMES + tenth)
    assert game.final_score() == worth
    assert game.frames[9].marks == tuple(tenth)


def test_ten_after_a_foul_on_a_full_rack_is_a_spare():
    game = bowl("F")
    assert (game.pins_standing, game.fresh_rack) == (10, False)
    game.roll(10)
    assert game.frames[0].is_spare
    assert not game.frames[0].is_strike


def test_twelve_nines_are_300_under_no_tap_and_keep_their_true_count():
    game = bowl(*[9] * 12, scoring="no-tap-9")
    assert game.final_score() == 300
    assert game.frames[9].marks == ("X", "X", "X")
    assert game.balls == (Ball(9),) * 12
    assert game.to_notation() == "9 9 9 9 9 9 9 9 9 999"


def test_eight_is_a_strike_only_under_eight_pin_no_tap():
    assert bowl(8, scoring="no-tap-8").frames[0].is_strike
    assert not bowl(8, scoring="no-tap-9").frames[0].is_strike


def test_no_tap_gives_nothing_to_a_second_ball():
    assert bowl(0, 9, "F", 9, scoring="no-tap-9").running_totals()[:2] == [9, 18]


def test_current_frame_scoring_has_no_bonuses_and_no_fill_balls():
    game = Game.from_notation("X X X 72 8/ F9 X 7/ 9- X", "current-frame")
    assert game.running_totals() == [30, 60, 90, 99, 117, 126, 156, 173, 182, 212]
    assert game.is_over


def test_the_167_game_owes_these_bonuses_ball_by_ball():
    assert ", ".join(outlooks(7, 2, 8, 2, 10, 9, 1, 6, 2, 10, 10, 10, 0, 8, 9, 1, 8)) == (
        "7, 9, 17, 19+r(5), 39+r(6)+r(7), 57+r(7), 59+r(8), 71, 73, 83+r(11)+r(12), 103+2r(12)+r(13), "
        "133+2r(13)+r(14), 133+r(14), 149, 158, 159+r(17), 167"
    )


def test_a_perfect_game_owes_these_bonuses_ball_by_ball():
    read = outlooks(*[10] * 12)
    assert read[:3] == ["10+r(2)+r(3)", "30+2r(3)+r(4)", "60+2r(4)+r(5)"]
    assert read[-3:] == ["270+2r(11)+r(12)", "290+r(12)", "300"]


def test_a_frame_has_no_total_until_it_and_its_bonus_are_bowled():
    assert bowl(3, 4, 10, 5).running_totals() == [7] + [None] * 9
    assert bowl(5, 5, 3).running_totals() == [13] + [None] * 9


@pytest.mark.parametrize(("balls", "best"), [([], 300), ([9], 290), ([9, 0], 279), ([10] * 10 + [7], 287)])
def test_the_best_score_still_possible_leaves_the_game_alone(balls, best):
    game = bowl(*balls)
    assert game.max_score() == best
    assert len(game.balls) == len(balls)


def test_there_is_no_final_score_while_a_fill_ball_is_owed():
    with pytest.raises(UnfinishedGameError, match="frame 10"):
        bowl(*[10] * 11).final_score()


@pytest.mark.parametrize(
    ("before", "pins", "message"),
    [
        ([10, 10, 10, 7], 4, "Only 3 pins are standing in frame 4"),
        ([9], 2, "Only 1 pin is standing in frame 1"),
        ([], 11, "Only 10 pins are standing in frame 1"),
        ([10] * 10 + [6], 10, "Only 4 pins are standing in frame 10"),
        ([0] * 20, 0, "The game is over"),
        *[([10], pins, "frame 2 must be a whole number") for pins in (-1, True, 7.0, "7", None)],
    ],
)
def test_an_illegal_ball_is_refused_in_plain_words_and_changes_nothing(before, pins, message):
    game = bowl(*before)
    with pytest.raises(IllegalBallError, match=message):
        game.roll(pins)
    assert game.balls == tuple(map(Ball, before))


def test_a_foul_after_the_end_is_refused():
    with pytest.raises(IllegalBallError, match="The game is over"):
        bowl(*[0] * 20).foul()


def test_an_unknown_scoring_is_refused_with_the_choices():
    with pytest.raises(ScoringError, match="traditional, current-frame, no-tap-9, no-tap-8"):
        Game("candlepin")


@pytest.mark.parametrize("balls", [[8], [1], [10] * 10 + [7], [10] * 11 + [8], [0] * 18 + [9, 1, 6]])
def test_a_split_marks_a_first_ball_and_never_changes_the_score(balls):
    game = bowl(*balls)
    game.mark_split()
    assert game.balls[-1] == Ball(balls[-1], split=True)
    assert game.score() == bowl(*balls).score()


@pytest.mark.parametrize("balls", [[], [0], [9], [10], ["F"], [3, 4], [0, 7], ["F", 7], [10] * 10 + [3, 4]])
def test_a_ball_that_cannot_leave_a_split_is_not_marked(balls):
    game = bowl(*balls)
    with pytest.raises(IllegalBallError, match="split"):
        game.mark_split()
    assert game.balls == bowl(*balls).balls


def test_undo_returns_the_last_ball_and_keeps_an_earlier_split():
    game = Game.from_notation("X S81")
    assert game.undo() == Ball(1)
    assert (game.to_notation(), game.frame_number, game.pins_standing) == ("X|S8|", 2, 2)


def test_an_empty_game_has_nothing_to_undo():
    with pytest.raises(IllegalBallError, match="no ball to take back"):
        Game().undo()


def test_a_ball_cannot_be_changed():
    with pytest.raises(FrozenInstanceError):
        bowl(7).balls[0].pins = 8


def test_rolls_are_added_to_a_frame_and_one_not_thrown_is_never_a_zero():
    frame = Frame()
    assert (frame.roll1, frame.roll2, frame.pins_scored()) == (None, None, 0)
    frame.add_roll(0)
    assert (frame.roll1, frame.roll2, frame.is_complete) == (0, None, False)
    frame.add_roll(4)
    assert (frame.roll2, frame.pins_scored(), frame.marks, frame.is_complete) == (4, 4, ("-", "4"), True)
    assert (frame.is_strike, frame.is_spare) == (False, False)


def test_a_strike_completes_a_frame():
    frame = Frame()
    frame.add_roll(10)
    assert (frame.is_strike, frame.is_spare, frame.roll2) == (True, False, None)
    with pytest.raises(IllegalBallError, match="already complete"):
        frame.add_roll(0)


def test_game_scorer_is_the_same_game():
    scorer = GameScorer()
    for pins in (10, 7, 1):
        scorer.roll(pins)
    assert scorer.get_score() == 26


def test_every_public_error_is_a_value_error():
    errors = [getattr(scoring, name) for name in scoring.__all__ if name.endswith("Error")]
    assert [issubclass(error, ScoringError) and issubclass(error, ValueError) for error in errors] == [True] * 4


def test_the_engine_runs_without_django_or_any_other_package():
    code = "import scoring; print(scoring.Game.from_notation('X 71').score())"
    # -S leaves site-packages off the path, and -E ignores PYTHONPATH.
    assert subprocess.check_output([sys.executable, "-S", "-E", "-c", code], cwd=ROOT, text=True).strip() == "26"


@pytest.mark.parametrize("page", ["README.md", "docs/reference/engine.md"])
def test_the_examples_in_the_docs_run(page):
    result = doctest.testfile(str(ROOT / page), module_relative=False, encoding="utf-8")
    assert result.attempted
    assert not result.failed
