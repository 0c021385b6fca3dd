import csv
import json
from pathlib import Path

import pytest

from scoring import Game, IllegalBallError, UnfinishedGameError

GAMES = Path(__file__).parents[3] / "shared/reference/games"
EXERCISM = json.loads((GAMES / "exercism-canonical-data.json").read_text(encoding="utf-8"))["cases"]


def rows(name):
    found = list(csv.DictReader((GAMES / name).read_text(encoding="utf-8").splitlines()))
    assert found
    return found


def bowl(balls):
    game = Game()
    for ball in balls:
        game.foul() if ball == "F" else game.roll(int(ball))
    return game


def test_real_games_score_what_their_bowlers_recorded():
    for row in rows("real-games.csv"):
        assert bowl(row["balls"].split()).final_score() == int(row["score"]), row


def test_games_as_a_bowler_typed_them_are_scored_and_written_back():
    for row in rows("typed-games.csv"):
        game = Game.from_notation(row["typed"])
        assert game.final_score() == int(row["score"]), row
        assert game.to_notation() == row["typed"].replace(",", "")


@pytest.mark.parametrize("case", EXERCISM, ids=lambda case: case["description"])
def test_the_engine_meets_exercisms_case(case):
    game = bowl(case["input"]["previousRolls"])
    if case["property"] == "roll":
        with pytest.raises(IllegalBallError):
            game.roll(case["input"]["roll"])
    elif isinstance(case["expected"], dict):
        with pytest.raises(UnfinishedGameError):
            game.final_score()
    else:
        assert game.final_score() == case["expected"]
