"""The treasurer's forms."""

import csv
import datetime
import importlib
import uuid
from decimal import Decimal as D

import pytest
from django.apps import apps

from league.exchange.folders import folder_import, import_files
from league.models import Change, League, Payment
from league.queries.access import COMMAND_LINE
from league.queries.clock import today
from league.queries.money.books import books_of
from league.rules.money.cash import Cash
from league.rules.refusal import Refused
from league.services.history.undo import undo
from league.services.money.payments import set_envelope
from league.services.office.teams import remove_team
from league.services.previews import preview_or_save
from tests.leagues import league_files, make_league
from tests.views.money.test_money import GRID, MONEY, SCORES, amounts, key, report

CHARGE, CASH, CARRY = (MONEY + rest for rest in ("charges/add/", "cashbook/line/", "carry-in/"))


@pytest.fixture
def league(client, manager):
    client.force_login(manager)
    prizes = {"places": ["70.00"], "bowlers": {"scratch_game": ["9.00"]}, "minimum_games": 1}
    return make_league(scores=SCORES, fees={"lineage": "12.00", "prize_fund": "8.00"}, prizes=prizes)


def send(client, address, **fields):
    return client.post(address, {"date": "2026-09-01", "page": uuid.uuid4()} | fields)


def charge(client, who, amount="25", **more):
    return send(client, CHARGE, **{"who": who, "kind": "charge", "amount": amount, "reason": "Card"} | more)


def words(response):
    return " ".join(response.text.split())


def undo_latest():
    undo(COMMAND_LINE, Change.objects.first())


def test_a_charge_for_everyone_is_made_once_shows_in_the_grid_and_dues_and_is_undone(client, league):
    page = uuid.uuid4()
    assert [charge(client, "members", page=page).status_code for _ in range(2)] == [302, 302]
    assert "already entered for Bowler 1A and 3 others" in charge(client, "members", date="2026-09-08").text
    charge(client, key(league), "5", kind="discount", reason="Secretary")
    charge(client, "teams", "10", reason="Team fee")
    assert report("dues")[1:] == [
        "Bowler 1A,40,0,40,1",
        "Bowler 1B,45,0,45,1",
        "Bowler 2A,45,0,45,2",
        "Bowler 2B,25,0,25,2",
        ",10,0,10,1",
        ",10,0,10,2",
    ]
    assert all(each in words(client.get(GRID)) for each in ("Card, $25.00", "Secretary, -$5.00", "Team 1 (team)"))
    assert "Secretary" in client.get(f"{MONEY}accounts/{key(league)}/").text
    client.post(f"{MONEY}charges/remove/", {"charge": league.charges.first().pk, "everyone": "yes"})
    assert league.charges.count() == 3
    undo_latest()
    assert league.charges.count() == 7
    assert "Charged $25.00 to each of 4 bowlers: Card" in client.get("/admin/leagues/tuesday/history/?kind=money").text


def test_the_cashbook_gives_the_cash_held_on_any_date_and_feeds_the_prize_fund(client, league):
    client.post(GRID, {"payer": key(league), "amount": "60"})
    send(client, CASH, movement="opening", amount="100", prize_fund="30")
    send(client, CASH, movement="in", amount="50", reason="Raffle", prize_fund="40", date="2026-09-03")
    send(client, CASH, movement="lineage", amount="36", date="2026-09-04")
    send(client, CASH, movement="out", amount="-20", reason="Trophies", prize_fund="20", date="2026-09-05")
    send(client, CASH, movement="to-fund", amount="5", date="2026-09-05")
    held = [client.get(f"{MONEY}?date=2026-09-0{day}").context["cash"].held for day in (2, 3, 4, 5)]
    assert held == [160, 210, 174, 154]
    books = books_of(league)
    assert (books.fund, Cash(books).lineage_owed) == (24 + 30 + 40 - 20 + 5, 0)
    assert report("cash")[1:3] == ["2026-09-01,Held at the start,100,100", "2026-09-01,Week 1’s envelopes,60,160"]

    raffle = f"{CASH}?line={league.cashbook.get(reason='Raffle').pk}"
    send(client, raffle, movement="in", amount="55", reason="Raffle")
    assert Cash(books_of(league)).held == 159
    client.post(raffle, {"remove": "yes"})
    assert Cash(books_of(league)).held == 104
    undo_latest()
    assert Cash(books_of(league)).held == 159


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"amount": "-5"}, "without a minus sign"),
        ({"reason": " "}, "Say what it was for"),
        ({"prize_fund": "6"}, "cannot be more than the $5.00"),
        ({"amount": "1,000"}, "Leave out the comma"),
        ({"date": "2062-09-01"}, "year 2062 is more than a year from this season"),
    ],
)
def test_a_slip_in_the_cashbook_is_named(client, league, fields, said):
    assert said in send(client, CASH, **{"movement": "in", "amount": "5", "reason": "Raffle"} | fields).text
    assert not league.cashbook.exists()


def test_a_line_entered_twice_or_lineage_entered_as_other_spending_is_asked_about(client, league):
    raffle = {"movement": "in", "amount": "5", "reason": "Raffle"}
    send(client, CASH, **raffle)
    assert "already has Raffle, $5.00 in" in send(client, CASH, **raffle).text
    assert "or it will stay owed" in send(client, CASH, movement="out", amount="36", reason="Week 1 lineage").text
    assert league.cashbook.count() == 1
    send(client, CASH, **raffle, sure="on")
    assert league.cashbook.count() == 2


def test_the_history_names_each_entry_and_an_undo_shows_the_cash_that_moves(client, league):
    charge(client, key(league))
    send(client, CASH, movement="in", amount="50", reason="Raffle", prize_fund="40")
    history = words(client.get("/admin/leagues/tuesday/history/"))
    assert all(each in history for each in ("Card: Bowler 1A, 1 Sep 2026", "Raffle, 1 Sep 2026"))
    assert "since removed" not in history
    preview = preview_or_save(league, undo_latest)
    assert [move[1:] for move in preview.moves] == [
        ("Cash held", "$50.00", "$0.00"),
        ("Prize fund", "$64.00", "$24.00"),
    ]


def test_the_payout_sheet_offers_to_record_what_is_still_to_be_paid(client, league):
    send(client, CASH, movement="prizes", amount="9")
    assert "Record $70.00 as paid" in words(client.get(f"{MONEY}payouts/"))
    assert client.get(f"{CASH}?prizes").context["form"]["amount"].value() == 70


def test_a_fee_change_is_offered_from_after_the_last_past_night_with_envelopes(client, manager):
    client.force_login(manager)
    league = make_league(first_night=today() - datetime.timedelta(weeks=1), fees={"lineage": "20.00"})
    offered = []
    for night in league.nights.all():
        offered.append(client.get("/admin/leagues/tuesday/rules/fees/").context["form"]["week"].value())
        set_envelope(COMMAND_LINE, night, league.entries.first(), D(20), D(0))
    assert offered == ["", 2, 2]  # week 2 is tonight


def test_a_bowlers_carried_in_debt_outlasts_their_team(db):
    league = make_league(teams=3, fees={"lineage": "20.00"})
    team = league.teams.get(number=3)
    league.balances.create(entry=league.entries.get(name="Bowler 3A"), team=team, weeks=2, owing=40)
    remove_team(COMMAND_LINE, team)
    assert books_of(league).arrears == 40


def test_a_payment_with_a_wrong_year_is_refused_and_a_huge_one_is_asked_about(client, league):
    address = f"{MONEY}accounts/{key(league)}/"
    for date in ("0026-09-01", "2062-09-01"):
        assert "more than a year from this season" in send(client, address, amount="20", date=date).text
    assert "far more than the $20.00 owed" in send(client, address, amount="2000").text
    assert client.post(GRID, {"payer": key(league), "amount": "2000"}).json()["asks"]
    assert client.post(GRID, {"payer": key(league), "amount": "-20"}).json()["asks"]
    assert amounts() == []
    client.post(GRID, {"payer": key(league), "amount": "600", "sure": "yes"})
    send(client, address, amount="2000", sure="on")
    assert amounts() == [600, 2000]


def test_a_comma_in_a_prize_is_named(client, league):
    form = client.get("/admin/leagues/tuesday/rules/prizes/").context["form"]
    sent = {each.name: each.value() for each in form if each.value() not in (None, False)}
    answer = client.post("/admin/leagues/tuesday/rules/prizes/", sent | {"place_prizes": "1,000, 600"})
    assert "no comma inside it" in str(answer.context["form"].errors["place_prizes"])


def test_the_envelopes_file_adds_up_to_the_payout_sheet(client, league):
    rows = list(csv.DictReader(client.get(f"{MONEY}envelopes.csv").text.splitlines()))
    assert sum(D(row["amount"]) for row in rows) == client.get(f"{MONEY}payouts/").context["payouts"].amount == 79


def test_what_is_carried_in_is_not_overwritten_unseen_and_is_undone(client, league):
    league.teams.update(carry_week=1)
    form = client.get(CARRY).context["form"]
    shown = {each.name: each.value() for each in form if each.value() is not None}
    owing = next(name for name in shown if name.startswith("owing"))
    assert client.post(CARRY, shown | {"prize_fund": "300", owing: "-20"}).status_code == 302
    stale = client.post(CARRY, shown | {"prize_fund": "1", "page": uuid.uuid4()})
    assert "Someone else has just changed" in stale.text
    books = books_of(League.objects.get())
    assert (Cash(books).opening, books.assigned_to_fund, books.balances_carried_in) == (300, 300, -20)
    undo_latest()
    assert (league.balances.count(), league.cashbook.count()) == (0, 0)


def test_a_league_with_only_a_weekly_fee_has_no_new_tabs_and_one_with_no_fee_can_begin_its_books(client, league):
    assert not any(each in client.get(MONEY).text for each in (">Cashbook<", ">Charges<", "Cash held"))
    make_league("free")
    assert client.get("/admin/leagues/free/money/").status_code == 404
    assert "/free/money/cashbook/line/" in client.get("/admin/leagues/free/rules/fees/").text
    send(client, "/admin/leagues/free/money/cashbook/line/", movement="in", amount="5", reason="Sponsor")
    assert "Cash held" in client.get("/admin/leagues/free/money/").text


def test_a_folder_needs_only_the_plain_columns(db):
    files = league_files(scores=SCORES, fees={"lineage": "20.00"})
    files["charges.csv"] = b"date,bowler,team,amount,reason\n2026-09-01,Bowler 1A,,-5,Secretary\n2026-09-01,,2,9,Fee\n"
    files["cashbook.csv"] = b"date,amount,reason\n2026-09-01,50,Raffle\n2026-09-02,(12.50),Stamps\nTotal,37.50,\n"
    files["payments.csv"] = b"date,bowler,amount\n2026-09-08,Bowler 1A,15\n2026-09-09,Bowler 1B,20\n"
    files["balances.csv"] = b"bowler,weeks,owing\nBowler 2A,3,40\n"
    league = import_files(COMMAND_LINE, files)
    assert list(league.payments.order_by("date").values_list("week", flat=True)) == [2, None]
    assert list(league.balances.values_list("team__number", "weeks")) == [(2, 3)]
    assert [account.owing for account in books_of(league).active] == [0, 0, 60, 9]
    assert Cash(books_of(league)).held == D("72.50")


def test_lineage_in_a_plain_cashbook_is_no_longer_owed(db):
    files = league_files(scores=SCORES, fees={"lineage": "12.00"})
    files["cashbook.csv"] = b"date,amount,reason\n2026-09-01,-30,Lineage for week 1\n2026-09-01,-5,Stamps\n"
    with pytest.raises(Refused, match="Is it lineage paid to the center"):
        import_files(COMMAND_LINE, files)
    folder = folder_import(COMMAND_LINE, files, {"cash:Lineage for week 1": "lineage"})
    folder.run()
    assert Cash(books_of(folder.league)).lineage_owed == 6


@pytest.mark.parametrize(
    ("row", "said"),
    [
        ("36,Centre,lineage,", "needs a minus sign"),
        ("-36,Prizes,prizes,-36", "has no part for the prize fund"),
        ("50,Raffle,,60", "between 0 and the amount, [$]50.00"),
        ("-50,Trophies,,50", "between 0 and the amount, -[$]50.00"),
    ],
)
def test_a_cashbook_line_that_contradicts_itself_is_refused(db, row, said):
    cashbook = f"date,amount,reason,kind,prize_fund\n2026-09-01,{row}".encode()
    with pytest.raises(Refused, match=said):
        import_files(COMMAND_LINE, league_files() | {"cashbook.csv": cashbook})


def test_old_payments_get_their_nights_and_their_history_still_undoes(league):
    night, (first, second, *_) = league.nights.get(week=2), league.entries.all()
    set_envelope(COMMAND_LINE, night, first, D(20), D(0))
    set_envelope(COMMAND_LINE, night, second, D(10), D(0))
    set_envelope(COMMAND_LINE, night, second, D(0), D(10))
    slip = Payment.objects.create(league=league, entry=second, date=datetime.date(26, 9, 3), amount=5)
    Payment.objects.update(week=None)
    for change in Change.objects.filter(kind="money"):
        for state in filter(None, (row[side] for row in change.rows for side in ("before", "after"))):
            del state["week"]
        change.save()

    importlib.import_module("league.migrations.0010_books").give_envelopes_their_nights(apps, None)
    slip.refresh_from_db()
    assert (slip.date, slip.week) == (datetime.date(2026, 9, 3), None)
    removal, *earlier = Change.objects.filter(kind="money")
    undo(COMMAND_LINE, removal)
    assert sorted(league.payments.filter(week=2).values_list("amount", flat=True)) == [10, 20]
    for change in earlier:
        undo(COMMAND_LINE, change)
    assert amounts() == [5]
