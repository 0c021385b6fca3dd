"""A working adds up for someone with a calculator."""

from decimal import Decimal

from league.rules.season.bowlers import bowler_record
from league.rules.season.shots import Shots
from league.rules.season.standings import standings
from league.rules.settings import Rules
from tests.seasons import Sketch


def test_a_match_says_what_each_game_is_worth_and_gives_the_total():
    sketch = Sketch(team_size=1, team_game=Decimal(2), handicap_method="none")
    sketch.bowl(1, 1, "200,150,100").bowl(1, 2, "150,150,149")
    assert sketch.side().won.working.splitlines() == [
        "Game 1. 200 against 150: won, 2 of 2 points",
        "Game 2. 150 against 150: tied, 1 of 2 points",
        "Game 3. 100 against 149: lost, 0 of 2 points",
        "Series. 450 against 449: won, 1 of 1 point",
        "In all: 2 + 1 + 0 + 1 = 4",
    ]


def test_bowler_points_are_in_the_total():
    sketch = Sketch(bowler_game=Decimal(1)).bowl(1, 1, 200, 140).bowl(1, 2, 150, 150)
    assert sketch.side().won.working.splitlines()[-2:] == ["Bowler points: 3 + 0 = 3", "In all: 1 + 1 + 1 + 1 + 3 = 7"]


def test_the_standings_give_the_total_and_say_that_a_percentage_is_cut():
    sketch = Sketch(weeks=3, handicap_method="none")
    for week, score in enumerate((200, 200, 100), 1):
        sketch.bowl(week, 1, score, score).bowl(week, 2, 150, 150)
    top = standings(sketch.season).rows[0]
    assert top.points("won").working == "Week 1: 4 · Week 2: 4\nIn all: 8"
    assert top.percentage.working == "8 won of 12 is 66.6%, with further decimals dropped"


def test_each_dropped_fraction_is_shown():
    sketch = Sketch(weeks=2, average=None).bowl(1, 1, "155,155,156", 150).bowl(2, 1, "a", 150)
    sketch.facts.rules = Rules.read(sketch.facts.rules.write() | {"absent.deduction": "10%"})
    series = sketch.series("1A", 2)
    average = "466 pins in 3 games is 155 (155.33…, fraction dropped)"
    assert series.handicap.working == f"{average}; 90% of (220 - 155) is 58 (58.5, fraction dropped)"
    assert series.slots[1].working.working == f"{average}; absent, 155 less 10% is 139 (139.5, fraction dropped)"
    assert sketch.series("1B", 2).handicap.working == "450 pins in 3 games is 150; 90% of (220 - 150) is 63"


def test_rounding_to_the_nearest_is_named():
    sketch = Sketch(average=155, handicap_rounding="nearest").bowl(1, 1, 150)
    assert sketch.series("1A").handicap.working.endswith("is 59 (58.5, to the nearest pin)")


def test_a_high_says_when_a_roll_off_is_left_out():
    sketch = Sketch(weeks=2).bowl(1, 1, 150)
    sketch.roll_off(2, 1, 2)
    sketch.bowl(2, 1, 250)
    high = bowler_record(sketch.season, sketch.bowler("1A")).high("scratch_game")
    assert high.working == "Week 1: 150. Roll-off and playoff games are left out"


def test_a_rate_says_when_it_is_cut():
    figures = Shots(games=1, first_balls=12, first_pins=107, strikes=8).figures()
    assert figures["Strikes"].working == "8 of 12 first balls, over 1 game, is 66.6%, with further decimals dropped"
    assert figures["First-ball average"].working.endswith("is 8.91, with further decimals dropped")


def test_a_team_in_the_middle_of_a_tie_is_neither_ahead_nor_behind():
    sketch = Sketch(teams=12, team_size=1, handicap_method="none")
    for team in range(1, 13):
        sketch.bowl(1, team, 100 + team)
    said = [row.place.working.split(" against ") for row in standings(sketch.season).rows[:6]]
    fared = [own.removeprefix("Tied on 4 points; ").split(" on ")[0] for own, _ in said]
    assert fared == ["ahead", "2nd of 6", "3rd of 6", "4th of 6", "5th of 6", "behind"]
    assert all(" and 1 more" in rivals for _, rivals in said)
