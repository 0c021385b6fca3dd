"""Who wins what in a night's pots, and that the money adds up."""

import datetime
import re
from decimal import Decimal
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from league.rules.pots.draw import draw_brackets
from league.rules.pots.nights import NightPots
from league.rules.pots.records import NightRecords, Stake, Takings
from league.rules.pots.terms import read_pot
from league.rules.refusal import Refused
from league.rules.settings import Rules
from tests.seasons import Sketch, night

BRACKETS = {"name": "Brackets", "kind": "brackets", "entry": "5.00", "prizes": ["25.00", "10.00"]}
HIGH_GAME = {"name": "High game", "kind": "high-game", "entry": "3.00", "handicap": True}
JACKPOT = {"name": "Strike pot", "kind": "jackpot", "keep": 10}
EIGHT = list(range(1, 9))  # the ids of 1A to 1D and 2A to 2D


def sketch_with(*pots, **options):
    return Sketch(**{"team_size": 4, "pots": tuple(map(read_pot, pots))} | options)


def one_bracket(sketch, seats=EIGHT):
    stakes = {"Brackets": {bowler: Stake(1) for bowler in seats if bowler}}
    return NightPots(sketch.season, 1, {1: NightRecords(True, stakes, {"Brackets": {1: list(seats)}})})


def won(pots):
    return {payout.name: str(payout.won) for payout in pots.payouts.values() if payout.won}


def test_tied_bowlers_go_on_together_and_pool_their_places():
    sketch = sketch_with(BRACKETS, HIGH_GAME)
    sketch.bowl(1, 1, "181,190,200", "171,211,150", "201,205,191", "201,150,221")
    sketch.bowl(1, 2, "151,160,171", "190,180,191", "160,170,180", "140,200,210")
    handicaps = dict(zip(EIGHT, (10, 20, 0, 0, 50, 0, 0, 0), strict=True))
    stakes = {
        "Brackets": {bowler: Stake(2 if bowler == 1 else 1) for bowler in EIGHT},
        "High game": {bowler: Stake(1, handicap) for bowler, handicap in handicaps.items()},
    }
    pots = NightPots(sketch.season, 1, {1: NightRecords(True, stakes, {"Brackets": {1: EIGHT}})})
    assert won(pots) == {"1B": "8.00", "1C": "20.16", "1D": "6.66", "2A": "6.66", "2B": "17.50"}
    assert [str(amount) for amount in pots.sums] == ["0.00", "69.00", "58.98", "5.00", "5.02", "0.00", "0.00"]
    assert [award.working for award in pots.payouts[3].awards] == [
        "Brackets, bracket 1: tied for 1st with 191. $25.00 + $10.00 shared by 2 is $17.50.",
        "High game, game 1: tied for 1st with 201. $8.00 shared by 3 is $2.66…, cut down to $2.66. "
        "The pool is 8 × $3.00, over 3 games: $8.00.",
    ]


def test_two_tied_behind_the_winner_share_second_prize():
    sketch = sketch_with(BRACKETS).bowl(1, 1, "200,200,150", 100, "200,200,150", 100).bowl(1, 2, 180, 100, 120, 100)
    assert won(one_bracket(sketch)) == {"1A": "5.00", "1C": "5.00", "2A": "25.00"}


def test_an_empty_seat_loses_even_to_a_no_show_and_comes_off_first_prize():
    sketch = sketch_with(BRACKETS | {"byes": True}).bowl(1, 1, "a,250,250", 100, 120, 100).bowl(1, 2, 180, 100, 120, 90)
    assert won(one_bracket(sketch, [1, None, 3, 4, 5, 6, 7, 8])) == {"1A": "20.00", "2A": "10.00"}


def test_a_bracket_is_open_only_while_a_game_that_can_affect_it_is():
    sketch = sketch_with(BRACKETS).bowl(1, 1, "200,200,", "100,,", "150,150,", "100,,")
    sketch.bowl(1, 2, "180,180,190", "100,,", "120,120,", "90,,")
    pots = one_bracket(sketch)
    assert [bowler for bowler in EIGHT if pots.results[0].brackets[0].is_alive(bowler)] == [1, 5]
    assert (won(pots), pots.sums.undecided, pots.sums.kept) == ({}, 40, 0)

    sketch = sketch_with(BRACKETS).bowl(1, 1, 200, "100,,", "150,150,", "100,,")
    sketch.bowl(1, 2, 180, "100,,", "120,120,", "90,,")
    assert won(one_bracket(sketch)) == {"1A": "25.00", "2A": "10.00"}


@pytest.mark.parametrize(
    ("cells", "fields", "why"),
    [
        ("a,a,a", {}, "absent"),
        ("p250,250,250", {}, "part of a game"),
        ("void 250,250,250", {}, "void"),
        ("250,250,250", {"date": night(1) - datetime.timedelta(days=2)}, "bowled on another day"),
    ],
)
def test_only_a_whole_game_bowled_that_day_counts(cells, fields, why):
    sketch = sketch_with(HIGH_GAME).row(1, 1, 1, "1A", cells, **fields).bowl(1, 2, 100)
    assert NightPots(sketch.season, 1, {}).scores.score(1, 1, 60).working == f"0 ({why})"


def test_a_member_who_is_replaced_has_none_of_the_substitutes_pins():
    sketch = sketch_with(BRACKETS).row(1, 1, 1, "Sub", "300,300,300").bowl(1, 1, None, 101, 120, 100)
    pots = one_bracket(sketch.bowl(1, 2, 180, 100, 120, 90))
    assert won(pots) == {"1C": "10.00", "2A": "25.00"}
    assert {pots.season.entries[pk].name for pk in pots.scores.lineups[1]} == {"Sub", "1B", "1C", "1D"}


def test_a_postponed_match_holds_up_no_result():
    sketch = sketch_with(BRACKETS, teams=4, team_size=2)
    first = sketch.match(1, 1)
    later = next(match for match in sketch.facts.matches if match is not first)
    later.postponed = True
    for team in first.team_ids:
        sketch.bowl(1, team, 100 + team, 150 + team)
    pots = one_bracket(sketch)
    assert pots.scores.lineups.keys() == set(first.team_ids)
    assert (pots.sums.won, pots.sums.undecided) == (35, 0)


def test_a_night_that_is_all_postponed_waits_and_one_that_is_dropped_is_refunded():
    sketch = sketch_with(BRACKETS)
    sketch.match(1, 1).postponed = True
    assert one_bracket(sketch).sums.undecided == 40
    sketch.match(1, 1).date = night(2)
    sketch.bowl(1, 1, 200, 100, 150, 100).bowl(1, 2, 180, 100, 120, 90)
    assert won(one_bracket(sketch)) == {"1A": "25.00", "2A": "10.00"}
    sketch.set_night(1, cancelled=True)
    assert one_bracket(sketch).sums[1:] == (40, 0, 40, 0, 0, 0)


def test_a_jackpot_carries_in_the_order_of_the_nights():
    sketch = sketch_with(JACKPOT | {"opening": "7.00"}, weeks=3)
    sketch.set_night(2, date=night(4))
    sketch.match(2, 1).date = night(4)
    takings = {1: Takings(Decimal("20.05")), 3: Takings(Decimal(10), 1, Decimal(30)), 2: Takings(Decimal(10))}
    records = {week: NightRecords(jackpots={"Strike pot": each}) for week, each in takings.items()}
    sums = [NightPots(sketch.season, week, records).sums for week in (1, 3, 2)]
    assert [(str(each.brought_forward), str(each.kept), str(each.carried)) for each in sums] == [
        ("7.00", "2.01", "25.04"),
        ("25.04", "1.00", "4.04"),
        ("4.04", "1.00", "13.04"),
    ]


CELLS = st.sampled_from(["150", "150", "160", "170", "200", "a", "p140"])
STEPS = st.sampled_from(["0.01", "0.25", "1.00"])


@settings(max_examples=50)
@given(st.data(), st.booleans(), st.integers(0, 40), STEPS, st.sampled_from([[100], [70, 30], [50, 30, 20]]))
def test_every_nights_money_adds_up(data, byes, keep, step, shares):
    high = {"keep": keep, "round_to": step, "shares": shares}
    series = HIGH_GAME | high | {"name": "Series", "kind": "high-series", "entry": "1.35"}
    sketch = sketch_with(BRACKETS | {"byes": byes, "round_to": step}, HIGH_GAME | high, series, JACKPOT, team_size=6)
    games_bowled = data.draw(st.sampled_from([1, 2, 3, 3, 3]))
    for team in (1, 2):
        nights = [data.draw(st.lists(CELLS, min_size=games_bowled, max_size=games_bowled)) for _ in range(6)]
        sketch.bowl(1, team, *(",".join(cells) + "," for cells in nights))
    bought = {bowler: number for bowler in range(1, 13) if (number := data.draw(st.integers(0, 4)))}
    in_high_pots = data.draw(st.dictionaries(st.integers(1, 12), st.builds(Stake, st.just(1), st.integers(0, 20))))
    stakes = {"Brackets": {bowler: Stake(n) for bowler, n in bought.items()}, "High game": in_high_pots}
    drawn = draw_brackets(bought, Random(keep), byes=byes)
    jackpots = {"Strike pot": Takings(Decimal("33.33"), 1, Decimal(data.draw(st.integers(0, 29))))}
    records = NightRecords(True, stakes | {"Series": in_high_pots}, {"Brackets": dict(enumerate(drawn, 1))}, jackpots)

    pots = NightPots(sketch.season, 1, {1: records})
    sums, payouts = pots.sums, pots.payouts.values()
    assert sums.taken == 5 * sum(bought.values()) + Decimal("4.35") * len(in_high_pots) + Decimal("33.33")
    assert sums.taken == sum(payout.paid for payout in payouts) + Decimal("33.33")
    assert sums.taken == sum(payout.due for payout in payouts) + sums.kept + sums.carried + sums.undecided
    assert min(sums) >= 0
    assert games_bowled < 3 or not sums.undecided

    # The organizer has their own part and the odd coins, and no more.
    for result in pots.results:
        prizes = [award.amount for award in result.awards if not award.is_refund]
        assert all(amount % Decimal(step) == 0 for amount in prizes)
        if result.is_played and games_bowled == 3:
            if result.pot.is_brackets:
                on_offer = sum(35 - 5 * seats.count(None) for seats in drawn)
            else:
                on_offer = result.taken * (100 - keep) * sum(shares[: len(in_high_pots)]) / 10_000
            assert 0 <= on_offer - sum(prizes) <= Decimal(step) * len(prizes)


@pytest.mark.parametrize(
    ("pots", "message"),
    [
        ([BRACKETS | {"prizes": ["35.00", "10.00"]}], "more than the $40.00 that a bracket takes"),
        ([BRACKETS | {"games": [1, 2]}], "exactly three games"),
        ([BRACKETS | {"games": [2, 3, 4]}], "needs more games than the 3"),
        ([BRACKETS | {"keep": 10}], "keep does not apply to brackets"),
        ([BRACKETS | {"prize": 1}], "prize is not one of"),
        ([BRACKETS | {"entry": "five"}], "entry must be an amount"),
        ([HIGH_GAME | {"shares": [70]}], "add up to 100"),
        ([HIGH_GAME | {"round_to": 0}], "multiple of nothing"),
        ([HIGH_GAME, HIGH_GAME | {"name": "high  game"}], "already a pot called"),
        ([{"kind": "jackpot"}], "needs a name"),
        ("brackets", "[[pots]] blocks"),
    ],
)
def test_terms_that_cannot_work_are_refused(pots, message):
    with pytest.raises(Refused, match=re.escape(message)):
        Rules.read({"pots": pots})


def test_terms_read_back_as_written_and_next_season_keeps_those_still_on_offer():
    pots = [BRACKETS | {"to": 3}, BRACKETS | {"from": 4, "entry": "6"}, HIGH_GAME | {"from": 9, "to": 9}, JACKPOT]
    rules = Rules.read({"pots": pots})
    assert Rules.read(rules.write()) == rules
    assert [(pot.name, pot.entry, pot.first_week) for pot in rules.as_it_ended(30).pots] == [
        ("Brackets", 6, 1),
        ("Strike pot", 0, 1),
    ]
    assert "pots" not in Rules().write()
