import pytest

from scoring import Game, IllegalBallError, NotationError


@pytest.mark.parametrize(
    "text",
    [
        "X 7/ S81 -F",
        " x,7/ , s81,\t0f\n",
        "X 73 S81 -F",
        "X|7|/|S8|1|-|F",
        "x | 7 | 3 | S8 | 1 | 0 | F |",
        "| X | 7 / | S8 1 | - F |",
    ],
)
def test_every_way_of_writing_a_game_reads_the_same(text):
    assert Game.from_notation(text).to_notation() == "X|7|/|S8|1|-|F|"


def test_a_whole_score_card_row_is_read():
    assert Game.from_notation("1 4 | 4 5 | 6 / | 5 / | X | 0 1 | 7 / | 6 / | X | 2 / 6").final_score() == 133


@pytest.mark.parametrize(("text", "score"), [("X " * 12, 300), ("5/ " * 10 + "5", 150)])
def test_fill_balls_may_stand_apart_from_the_tenth(text, score):
    assert Game.from_notation(text).final_score() == score


@pytest.mark.parametrize(
    ("text", "written"),
    [("", "|"), ("|", "|"), ("7", "7|"), ("72", "7|2|"), ("S8", "S8|"), ("X 71", "X|7|1|"), ("1 4 | 4", "1|4|4|")],
)
def test_an_unfinished_game_is_written_as_balls_ending_in_a_bar(text, written):
    assert Game.from_notation(text).to_notation() == written


def test_a_finished_game_is_written_as_frames():
    assert Game.from_notation("x,73,s81,f9,0/,x,x,x,90,xs7/").to_notation() == "X 7/ S81 F9 -/ X X X 9- XS7/"


@pytest.mark.parametrize(
    ("text", "error", "message"),
    [
        ("X 7?", NotationError, r"Cannot read '\?' in frame 2"),
        ("X ٧", NotationError, "Cannot read .* in frame 2"),
        ("X SS8", NotationError, "Cannot read 'S' in frame 2"),
        ("X 7 X", NotationError, "Frame 2 needs a second ball"),
        ("1 4 | 4 | 6 /", NotationError, "Frame 2 needs a second ball"),
        ("X 714", NotationError, "Frame 2 has too many balls"),
        ("X7", NotationError, "Frame 1 has too many balls"),
        ("7||2", NotationError, "between two bars in frame 1"),
        ("X 8S", NotationError, "S needs a count after it in frame 2"),
        ("X" * 1_000_000, NotationError, "too long"),
        (None, NotationError, "as text"),
        ("X 78", IllegalBallError, "Only 3 pins are standing in frame 2"),
        ("7|X", IllegalBallError, "Only 3 pins are standing in frame 1"),
        ("X /", IllegalBallError, "frame 2 cannot be a spare"),
        ("-X", IllegalBallError, "frame 1 cannot be a strike"),
        ("S9-", IllegalBallError, "split in frame 1"),
        ("X " * 13, IllegalBallError, "The game is over"),
        ("X " * 9 + "72/", IllegalBallError, "The game is over"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_bad_notation_is_refused_saying_what_and_where(text, error, message):
    with pytest.raises(error, match=message):
        Game.from_notation(text)
