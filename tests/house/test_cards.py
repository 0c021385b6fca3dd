"""A certified league's association cards."""

import datetime

import pytest

from league.models import Card, League
from league.queries.access import COMMAND_LINE
from league.queries.money.books import books_of
from league.services.office.members import remove_entry
from league.services.office.merging import merge_entries
from tests.forms import confirm, errors, send
from tests.house.leagues import singles
from tests.leagues import make_league
from tests.office import entry, one_step
from tests.pages import text

pytestmark = pytest.mark.django_db

HUB = "/admin/leagues/tuesday/"


def certify(client, slug="tuesday"):
    send(client, f"/admin/leagues/{slug}/certification/", number="405512", secretary="Pat Keeper", card_fee="25")


@pytest.fixture
def league(office, clock):
    """After week 1, in which Ann and Sam, a substitute, bowled. Bo was absent, and Cy has not been called."""
    clock.day = datetime.date(2026, 9, 2)
    places = [("Ann", 1, 1), ("Bo", 1, 2), ("Di", 2, 1), ("Sam", None, None), ("Cy", None, None)]
    bowlers = [{"bowler": name, "team": team, "position": place} for name, team, place in places]
    scores = [(1, 1, 1, "Ann", 150, 150, 150), (1, 1, 2, "Bo", "a", "a", "a"), (1, 2, 1, "Sam", 150, 150, 150)]
    league = make_league(bowlers=bowlers, scores=scores)
    certify(office)
    return league


def mark(client, league, status, *names, date="2026-09-02", **fields):
    bowlers = [entry(league, name).pk for name in names]
    return client.post(
        f"/admin/leagues/{league.slug}/cards/", {"bowlers": bowlers, "status": status, "date": date} | fields
    )


def owing(league):
    return {account.name: account.owing for account in books_of(League.objects.get(pk=league.pk)).active}


def test_a_league_that_is_not_certified_never_sees_cards(office):
    singles("tuesday", {"Ann Lee": [150]})
    assert ("/cards/" in office.get(HUB).text, "without a card" in office.get(HUB).text) == (False, False)
    assert office.get(f"{HUB}cards/").status_code == 404
    assert "Certification" not in text(office.get("/leagues/tuesday/final-averages/"))


def test_the_overview_lists_who_has_bowled_without_a_card_substitutes_too(office, league):
    assert "Ann and Sam bowled without a card, so those games can be forfeited" in text(office.get(HUB))
    with one_step():
        mark(office, league, "elsewhere", "Ann")
    assert " Sam bowled without a card" in text(office.get(HUB))
    mark(office, league, "paid", "Sam")
    assert "without a card" not in text(office.get(HUB))


def test_a_card_is_overdue_after_30_days_until_it_is_sent(office, league, clock):
    mark(office, league, "paid", "Ann", date="2026-08-01")  # its 30 days start with the season
    mark(office, league, "paid", "Sam")
    mark(office, league, "elsewhere", "Bo")
    clock.day = datetime.date(2026, 10, 1)
    assert "not sent in" not in text(office.get(HUB))
    clock.advance()
    mark(office, league, "paid", "Ann", date="2026-10-02")
    assert "1 card not sent in within 30 days: Ann." in text(office.get(HUB))
    clock.advance()
    assert "2 cards not sent in within 30 days: Ann and Sam." in text(office.get(HUB))
    mark(office, league, "sent", "Ann", "Sam", date="2026-10-03")
    assert "not sent in" not in text(office.get(HUB))
    assert "Sent in on" in text(office.get(f"{HUB}cards/"))


def test_paying_here_can_add_the_charge_once_with_preview_and_undo(office, league):
    preview = mark(office, league, "paid", "Ann", "Sam", charge="on")
    assert ([move.what for move in preview.context["preview"].moves], owing(league)) == (["Ann", "Sam"], {})
    with one_step():
        confirm(office, preview)
    confirm(office, mark(office, league, "paid", "Ann", "Bo", charge="on"))
    assert owing(league) == {"Ann": 25, "Bo": 25, "Sam": 25}
    mark(office, league, "sent", "Ann")
    confirm(office, mark(office, league, "elsewhere", "Bo"))
    assert owing(league) == {"Ann": 25, "Sam": 25}


@pytest.mark.parametrize(
    ("status", "names", "date", "problem"),
    [
        ("paid", [], "2026-09-02", "Select the bowlers first."),
        ("sent", ["Ann"], "2026-09-02", "First mark as paid: Ann."),
        ("paid", ["Ann"], "2026-09-03", "has not come yet"),
        ("paid", ["Ann"], "2016-09-01", "more than a year from this season"),
    ],
)
def test_a_slip_is_named_and_nothing_is_saved(office, league, status, names, date, problem):
    response = mark(office, league, status, *names, date=date)
    assert (problem in errors(response), problem in text(response), Card.objects.count()) == (True, True, 0)


def test_the_worksheet_adds_up_what_is_to_send_and_final_averages_carry_the_number(office, league, client):
    mark(office, league, "paid", "Ann", "Bo", "Sam")
    mark(office, league, "sent", "Bo")
    page = office.get(f"{HUB}cards/worksheet/")
    table = page.context["worksheet"]
    assert [(row["bowler"], bool(row["to_send"])) for row in table.rows] == [
        ("Ann", True),
        ("Bo", False),
        ("Di", False),
        ("Sam", True),
    ]
    assert (table.footer[0]["card"], table.footer[0]["to_send"][-5:]) == ("2 cards to send in", "50.00")
    for sheet in (page, office.get("/leagues/tuesday/final-averages/")):
        assert ("405512" in sheet.text, "Pat Keeper" in sheet.text) == (True, True)


def test_the_history_says_what_was_done_to_a_card(office, league):
    mark(office, league, "paid", "Ann")
    mark(office, league, "sent", "Ann")
    assert "Card of Ann: status Paid here Sent in" in text(office.get(f"{HUB}history/"))


def test_a_card_paid_in_another_league_is_pointed_out(office, league):
    mark(office, league, "paid", "Ann")
    singles("friday", {"Ann": [150]})
    certify(office, "friday")
    assert "has paid in Tuesday" in text(office.get("/admin/leagues/friday/cards/"))


def test_merging_keeps_the_card_that_got_furthest_and_removing_a_bowler_can_be_undone(office, league):
    mark(office, league, "paid", "Cy", "Di")
    mark(office, league, "elsewhere", "Sam")
    with one_step():
        merge_entries(COMMAND_LINE, entry(league, "Sam"), entry(league, "Cy"))
    with one_step():
        remove_entry(COMMAND_LINE, entry(league, "Di"))
    assert list(Card.objects.values_list("entry__name", "status")) == [("Sam", "paid")]


def test_next_season_asks_for_its_own_number_and_new_cards(office, league):
    mark(office, league, "paid", "Ann")
    send(office, f"{HUB}next-season/")
    following = League.objects.latest("pk")
    assert (following.certification.secretary, Card.objects.filter(entry__league=following).count()) == (
        "Pat Keeper",
        0,
    )
    assert "no certification number yet" in text(office.get(f"/admin/leagues/{following.slug}/"))
