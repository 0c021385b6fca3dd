"""Every draw is legal, and as large as it can be."""

from collections import Counter
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from league.rules.pots.draw import bracket_count, draw_brackets, short_of_another

ENTRIES = st.lists(st.integers(1, 3) | st.integers(1, 12), max_size=22)


def can_fill(entries, brackets, seats):
    """Found by trying, not by the formula: each bracket takes those with most entries left."""
    left = sorted(entries, reverse=True)
    for _ in range(brackets):
        if len(left) < seats or left[seats - 1] == 0:
            return False
        left = sorted([each - 1 for each in left[:seats]] + left[seats:], reverse=True)
    return True


@settings(max_examples=80)
@given(ENTRIES, st.booleans(), st.integers(0, 999))
def test_a_draw_is_legal_and_as_large_as_it_can_be(bought, byes, seed):
    entries, fewest = dict(enumerate(bought, 1)), 7 if byes else 8
    brackets = draw_brackets(entries, Random(seed), byes=byes)
    for seats in brackets:
        bowlers = [bowler for bowler in seats if bowler]
        assert len(seats) == 8
        assert len(set(bowlers)) == len(bowlers) >= fewest
    assert not can_fill(bought, len(brackets) + 1, fewest)

    seated = Counter(bowler for seats in brackets for bowler in seats if bowler)
    has_empty_seat = any(None in seats for seats in brackets)
    for bowler, own in entries.items():
        assert seated[bowler] <= own
        if seated[bowler] < min(own, len(brackets)):  # they lost a seat that they could have had
            assert not has_empty_seat
            assert seated[bowler] >= max(seated.values()) - 1
            assert all(seated[other] <= seated[bowler] for other in entries if entries[other] < own)


@given(ENTRIES, st.booleans())
def test_the_entries_said_to_fill_another_bracket_do_and_one_fewer_does_not(bought, byes):
    short, now = short_of_another(bought, byes=byes), bracket_count(bought, byes=byes)
    assert bracket_count(bought + [1] * short, byes=byes) > now
    assert bracket_count(bought + [1] * (short - 1), byes=byes) == now


def test_two_big_buyers_cannot_make_more_brackets_than_the_rest_can_fill():
    assert bracket_count([10, 10, 5, 5, 5, 5, 3, 3, 2, 2], byes=False) == 5


def test_nobody_meets_one_opponent_twice_in_the_first_round_where_that_is_easy():
    brackets = draw_brackets(dict.fromkeys(range(1, 49), 7), Random(1), byes=False)
    pairs = [frozenset(seats[at : at + 2]) for seats in brackets for at in (0, 2, 4, 6)]
    assert len(set(pairs)) == len(pairs) == 168


def test_every_seat_and_every_opponent_is_about_as_likely():
    draws = [draw_brackets(dict.fromkeys(range(1, 9), 1), Random(seed), byes=False)[0] for seed in range(400)]
    seats = Counter(seats.index(1) for seats in draws)
    opponents = Counter(seats[seats.index(1) ^ 1] for seats in draws)
    assert (len(seats), len(opponents)) == (8, 7)
    assert min(seats.values()) > 30
    assert min(opponents.values()) > 35
