"""Fees by the week, one-off charges, the cashbook, carried-in money and each night's prizes."""

import datetime
from dataclasses import replace
from decimal import Decimal as D

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from league.rules.facts import NightKind
from league.rules.money.books import Books
from league.rules.money.cash import Cash
from league.rules.money.drawer import drawer
from league.rules.money.payouts import payouts
from league.rules.money.records import CashFact, CashKind, ExtraFact, OpeningFact, PaymentFact
from league.rules.money.statements import statement
from league.rules.week_rules import WeekRules
from tests.seasons import Sketch, night, singles

FEES = {"lineage": D(12), "prize_fund": D(7), "expenses": D(1)}
NAMES = ["1A", "1B", "2A", "2B"]


def envelope(sketch, name, week, amount):
    return PaymentFact(0, sketch.bowler(name), sketch.facts.nights[week].date, D(amount), week)


def asked(books, week):
    return [line.left for team in drawer(books, week).teams for line in team.lines]


def own_prizes(sketch, week=None):
    sheet = payouts(Books(sketch.season, [], week))
    envelopes = [*sheet.others, *(each for team in sheet.teams for each in team.envelopes)]
    return {each.payee.name: each.own for each in envelopes if each.own}


def move_in(sketch, week):
    for team in sketch.facts.teams.values():
        team.carry_week = week
    return sketch


# Any mix

cents = st.integers(-20_000, 20_000).map(lambda number: D(number).scaleb(-2))
fee_parts = st.integers(0, 2_000).map(lambda number: D(number).scaleb(-2))
days = st.integers(-3, 32).map(lambda number: night(1) + datetime.timedelta(number))
fee_changes = st.fixed_dictionaries(
    {},
    optional=dict.fromkeys(FEES, fee_parts)
    | dict.fromkeys(["absentee_pays_lineage", "substitute_pays", "vacancy_charged"], st.booleans()),
)
blocks = st.builds(WeekRules, st.integers(1, 4), st.none(), fee_changes)


@st.composite
def leagues(draw):
    sketch = move_in(Sketch(weeks=4, games_per_night=1, **FEES), draw(st.integers(0, 1)))
    sketch.facts.rules = replace(sketch.facts.rules, weeks=tuple(draw(st.lists(blocks, max_size=2))))
    teams = sketch.facts.teams
    for week in range(teams[1].carry_week + 1, draw(st.integers(2, 5))):
        second = draw(st.sampled_from([("1B", 150), ("1B", "a"), ("Sub", 150), (None, "v")]))
        sketch.bowl(week, 1, 150).row(week, 1, 2, *second).bowl(week, 2, 140, 160)
    payers = st.sampled_from([*map(sketch.bowler, NAMES), teams[1]])
    paid_out = cents.map(lambda amount: -abs(amount))
    records = st.one_of(
        st.builds(PaymentFact, st.just(0), payers, days, cents, st.none()),
        st.builds(envelope, st.just(sketch), st.sampled_from(NAMES), st.integers(1, 4), cents),
        st.builds(ExtraFact, st.just(0), payers, days, cents, st.just("Card")),
        st.builds(CashFact, st.just(0), days, cents, st.just("Raffle"), st.just(CashKind.OTHER), cents),
        st.builds(CashFact, st.just(0), days, cents, st.just("Start"), st.just(CashKind.OPENING), cents),
        st.builds(CashFact, st.just(0), days, paid_out, st.just("Centre"), st.just(CashKind.LINEAGE), st.just(0)),
        st.builds(CashFact, st.just(0), days, paid_out, st.just("Prizes"), st.just(CashKind.PRIZES), st.just(0)),
        st.builds(OpeningFact, payers, st.none(), st.none(), cents),
    )
    return sketch, draw(st.lists(records, max_size=12))


@settings(max_examples=60, derandomize=True, deadline=None)
@given(leagues(), days)
def test_opening_cash_plus_money_in_less_money_out_is_the_cash_held_on_any_date(league, day):
    sketch, records = league
    opening = money_in = money_out = 0
    for record in records:
        if isinstance(record, CashFact) and record.kind is CashKind.OPENING:
            opening += record.amount
        elif isinstance(record, CashFact | PaymentFact) and record.date <= day:
            money_in += max(record.amount, 0)
            money_out += max(-record.amount, 0)
    books = Books(sketch.season, records, day=day)
    cash = Cash(books)
    assert (cash.opening, cash.money_in, cash.money_out) == (opening, money_in, money_out)
    assert cash.held == opening + money_in - money_out
    assert sum(part.amount for part in cash.parts) == cash.held  # by another road: fees, funds and arrears
    assert [0, *(line.held for line in cash.ledger)][-1] == cash.held
    for account in books.active:
        assert statement(books, account)[-1].owing == account.owing


@settings(max_examples=60, derandomize=True, deadline=None)
@given(leagues(), blocks)
def test_no_change_from_a_week_moves_an_earlier_weeks_charges(league, block):
    sketch, records = league

    def earlier():
        books = Books(sketch.season, records)
        grids = [asked(books, week) for week in range(1, block.first)]
        return [charge for charge in books.expected if charge.week < block.first], grids

    before = earlier()
    sketch.facts.rules = replace(sketch.facts.rules, weeks=(*sketch.facts.rules.weeks, block))
    assert earlier() == before
    for charge in Books(sketch.season, records).expected:
        if charge.week >= block.first and "prize_fund" in block.changes:
            assert charge.prize_fund == block.changes["prize_fund"]


# Fees


def test_a_rise_in_lineage_is_charged_from_its_week():
    sketch = Sketch(weeks=3, **FEES)
    sketch.facts.rules = replace(sketch.facts.rules, weeks=(WeekRules(3, None, {"lineage": D(13)}),))
    for week in (1, 2, 3):
        sketch.bowl(week, 1, 150, 150).bowl(week, 2, 150, 150)
    assert {account.charged for account in Books(sketch.season, []).active} == {61}


@pytest.mark.parametrize(
    ("rows", "owes"),
    [
        ([("1B", "a,a,a")], 8),
        ([("1B", "a,150,150")], 20),
        ([("Sub", "1,2,3")], 20),
        ([("1B", "a,,"), ("Sub", ",2,3")], 20),
    ],
)
def test_only_a_member_whose_place_nobody_bowled_in_is_let_off_the_lineage(rows, owes):
    sketch = Sketch(absentee_pays_lineage=False, **FEES).bowl(1, 1, 150).bowl(1, 2, 150, 150)
    for row in rows:
        sketch.row(1, 1, 2, *row)
    books = Books(sketch.season, [])
    assert books.accounts[sketch.bowler("1B")].charged == owes
    assert (books.so_far.lineage, drawer(books, 1).with_lineage) == ((36, 3) if owes == 8 else (48, 4))


# The grid


def test_a_night_whose_envelopes_were_taken_is_owed_for_in_the_grid_before_it_has_scores():
    sketch = Sketch(weeks=2, **FEES)
    books = Books(sketch.season, [envelope(sketch, *each) for each in [("1A", 1, 20), ("1B", 1, 20), ("2A", 1, 10)]])
    assert sorted(asked(books, 2)) == [20, 20, 30, 40]
    assert books.so_far.charged == 0


def test_two_weeks_on_one_date_have_their_own_envelopes():
    sketch = Sketch(weeks=2, **FEES)
    sketch.set_night(2, date=night(1))
    paid = [envelope(sketch, name, 1, 20) for name in NAMES]
    assert asked(Books(sketch.season, paid), 2) == [20] * 4
    paid += [envelope(sketch, name, 2, 20) for name in NAMES]
    assert [Books(sketch.season, paid, week).collected for week in (1, 2)] == [80, 160]


def test_a_one_off_charge_is_asked_for_from_the_first_night_after_it():
    sketch = Sketch(weeks=3, **FEES)
    books = Books(sketch.season, [ExtraFact(1, sketch.bowler("1A"), night(1) + datetime.timedelta(1), D(25), "Card")])
    lines = [
        next(each for team in drawer(books, n).teams for each in team.lines if each.account.extras) for n in (1, 2, 3)
    ]
    assert [(line.before, line.tonight) for line in lines] == [(0, 20), (0, 45), (25, 20)]


def test_a_playoff_night_has_no_fee_but_can_have_a_charge_of_its_own():
    sketch = singles([(200, 100)], weeks=2, **FEES)
    sketch.roll_off(2, 1, 2)
    sketch.set_night(2, kind=NightKind.KNOCKOUT, seeds=(1, 2))
    books = Books(sketch.season, [ExtraFact(1, sketch.bowler("1A"), night(2), D(12), "Playoff lineage")])
    assert (asked(books, 1), asked(books, 2)) == ([20, 20], [32, 20])


# Payouts


def test_weeks_paid_before_a_move_earn_their_share():
    sketch = move_in(Sketch(weeks=10, team_size=3, place_prizes=(D(305),), handicap_method="none"), 7)
    sketch.facts.teams[1].carry_won = D(28)
    sketch.replace("1C", "New", 10)
    for week in (8, 9, 10):
        sketch.bowl(week, 1, 200, 200, 200).bowl(week, 2, 100, 100, 100)

    def shares(*records):
        return {each.payee.name: each.amount for each in payouts(Books(sketch.season, records)).teams[0].envelopes}

    assert shares() == {"1A": D("101.67"), "1B": D("101.66"), "1C": D("91.50"), "New": D("10.17")}
    team = sketch.facts.teams[1]
    stated = [OpeningFact(sketch.bowler(name), team, weeks, D(0)) for name, weeks in [("1C", 1), ("Left", 6)]]
    assert (shares(*stated)["1C"], shares(*stated)["Left"]) == (D("30.50"), D("61.00"))


def test_each_nights_prize_goes_to_its_best_member_and_level_bowlers_pool():
    sketch = singles([(200, 100, 150, 120), (180, 180, 170, 100)], weeks=4, weekly_scratch_game=(D(5), D(2)))
    sketch.bowler("4A", carry_highs={"scratch_game": 299})
    sketch.row(3, 1, 1, "Sub", 300).bowl(3, 2, 90).bowl(3, 3, 80).bowl(3, 4, 70)
    assert own_prizes(sketch, 1) == {"1A": 5, "3A": 2}
    assert own_prizes(sketch) == {"1A": D("8.50"), "2A": D("8.50"), "3A": 4}
    assert payouts(Books(sketch.season, [])).at_most == 28


def test_a_nights_handicap_series_is_paid_in_each_division_and_not_for_a_pre_bowl_if_those_are_barred():
    sketch = Sketch(weekly_handicap_series=(D(10),), pre_bowls_count=False)
    sketch.bowler("1B", entering_average=100)
    sketch.bowler("2B", division="women")
    sketch.bowl(1, 1, 170, 130).bowl(1, 2, None, 90)
    sketch.row(1, 2, 1, "2A", "250,250,250", date=night(0))
    assert own_prizes(sketch) == {"1B": 10, "2B": 10}  # 130 + 108 beats 170 + 63


def test_places_are_paid_in_each_division_until_playoffs_give_one_order():
    sketch = singles([(200, 100, 150, 120)], weeks=2, place_prizes=(D(100), D(40)))
    for team in sketch.facts.teams.values():
        team.division = "East" if team.id < 3 else "West"
    sketch.roll_off(2, 1, 3)
    sketch.set_night(2, kind=NightKind.KNOCKOUT, seeds=(1, 3))

    def paid(week=None):
        sheet = payouts(Books(sketch.season, [], week))
        return {each.team.id: each.amount for each in sheet.teams if each.amount}, sheet.awaits_playoffs

    assert paid() == ({1: 100, 3: 40}, True)
    sketch.bowl(2, 1, 100).bowl(2, 3, 101)
    assert paid() == ({3: 100, 1: 40}, False)
    assert paid(1) == ({1: 100, 2: 40, 3: 100, 4: 40}, False)


def test_point_money_is_paid_on_bonus_points_and_those_to_come_are_allowed_for():
    sketch = singles([(200, 100)], weeks=2, per_point=D(2), sweep=D(1), by_rank=(D(3), D(1)))
    sheet = payouts(Books(sketch.season, []))
    assert [each.amount for each in sheet.teams] == [10, 2]
    assert sheet.at_most == 24


def test_no_fees_are_to_come_from_a_bye_or_a_final_match_that_was_never_bowled():
    sketch = Sketch(teams=3, weeks=2, bye_points="none", place_prizes=(D(40),), **FEES)
    for match in sketch.facts.matches:
        match.final = match.week == 2
        for team in match.team_ids if match.week == 1 and all(match.team_ids) else ():
            sketch.bowl(1, team, 150, 140)
    sheet = payouts(Books(sketch.season, []))
    assert sheet.books.fund_at_end == sheet.books.fund
    assert (sheet.fees_will_cover, sheet.more_to_come) == (False, False)
