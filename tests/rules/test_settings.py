import re
from fractions import Fraction
from pathlib import Path

import pytest

from league.rules.refusal import Refused
from league.rules.settings import SETTINGS, Rules


@pytest.mark.parametrize(("typed", "kept"), [(".5", "0.50"), ("$9.50", "9.50"), (12, "12.00")])
def test_an_amount_is_read_as_people_type_it(typed, kept):
    assert Rules.read({"fees.lineage": typed}).write()["fees.lineage"] == kept


@pytest.mark.parametrize("typed", ["3,3,3,2,0.5", "3, 3, 3, 2, 0.5", "3 3 3 2 0.5", " 3,3,3,2,0.5, "])
def test_bonus_points_by_rank_are_read_as_people_type_them_and_said_by_place(typed):
    said = Rules.read({"points.by_rank": typed}).sentences()["points.by_rank"]
    assert said.endswith(": 3 for 1st to 3rd, 2 for 4th and 0.5 for 5th.")


def test_rules_survive_being_written_and_read():
    rules = Rules.read(
        {
            "handicap.percent": "2/3",
            "handicap.divisions": {"Women": {"base": 200, "percent": 87.5}},
            "points.team_game": 1.5,
            "prizes.places": "500, 300.5",
        }
    )
    assert Rules.read(rules.write()) == rules != Rules()
    assert rules.divisions == {"women": {"base": 200, "percent": Fraction(7, 8)}}


@pytest.mark.parametrize(
    ("key", "value", "message"),
    [
        ("handicap.bas", 200, "Did you mean handicap.base?"),
        ("team_size", 11, "from 1 to 10"),
        ("team_size", True, "from 1 to 10"),
        ("handicap.percent", "3/2", "from 0 to 100"),
        ("handicap.negative", "yes", "true or false"),
        ("points.team_game", 0.25, "whole or half"),
        ("fees.lineage", "1.005", "an amount"),
        ("prizes.places", "1,000, 600", "no comma inside it (1000, not 1,000)"),
        ("prizes.places", "1,000", "no comma inside it"),
        ("points.by_rank", "2, 1, 0,5", "a comma and a space between items"),
        ("forfeit.legal_lineup", 5, "more than the team's 4"),
    ],
)
def test_a_bad_setting_is_refused_with_what_was_expected(key, value, message):
    with pytest.raises(Refused, match=re.escape(message)):
        Rules.read({key: value})


def test_every_setting_is_in_the_manual():
    docs = Path(__file__).parents[2] / "docs/reference"
    manual = "".join((docs / name).read_text(encoding="utf-8") for name in ("rules.md", "money.md"))
    assert [setting.key for setting in SETTINGS.values() if f"`{setting.key}`" not in manual] == []
