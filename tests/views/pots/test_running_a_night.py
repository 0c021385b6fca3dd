"""A night of pots at the desk, from the first entry to the last envelope."""

import datetime

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from league.models import BracketSeat, Change, League, PotDraw, PotEntry
from league.queries import topics
from league.queries.access import COMMAND_LINE
from league.queries.clock import today
from league.queries.pots.nights import pots_report
from league.rules.entry.cursor import Spot
from league.rules.facts import GameFact, Kind
from league.rules.refusal import Refused
from league.services.desk.closing import close_night
from league.services.desk.scores import set_game
from league.services.history.undo import undo
from league.services.office.merging import merge_entries
from league.services.office.rulings import rerate
from league.services.office.schedule import Snow, snow_week
from league.services.previews import preview_or_save
from league.views.pots.public import own_pots_feed
from tests.desk import Screen
from tests.forms import errors, send
from tests.leagues import make_league, match_of
from tests.office import entry, night, one_step
from tests.pages import text
from tests.pots import BRACKETS, HIGH_GAME, JACKPOT, NAMES, PotsDesk, pots_league

pytestmark = pytest.mark.django_db
LATE = "/admin/leagues/tuesday/pots/weeks/1/late/"


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


@pytest.fixture
def desk(clerk):
    return PotsDesk(signed_in(clerk), pots_league())


@pytest.fixture
def drawn(desk):
    desk.enter_all("Brackets")
    desk.close()
    desk.seat_in_order()
    return desk


def seats():
    return list(BracketSeat.objects.order_by("bracket", "seat").values_list("pk", "pot_entry__entry__name"))


def test_the_grid_shows_the_cash_and_what_would_fill_a_bracket(desk):
    desk.enter("Bowler 1A", "High game", "1")
    sums = desk.enter("Bowler 1A", "Brackets", "3")["parts"]["sums"]
    assert "18.00" in sums
    assert "7 more fill one, from those with none yet" in sums
    assert "Bowler 1A 63 $18.00" in text(desk.client.get(desk.url))


def test_an_entry_sent_twice_is_taken_once_and_nobody_overwrites_another_unseen(desk):
    assert [desk.enter("Bowler 1A", "Brackets", "3")["error"] for _ in range(2)] == ["", ""]
    assert Change.objects.filter(kind=Change.Kind.POTS).count() == 1
    assert "Someone else has just made this 3 entries" in desk.enter("Bowler 1A", "Brackets", "2")["error"]
    assert not desk.enter("Bowler 1A", "Brackets", "", was="3")["error"]
    assert not PotEntry.objects.exists()


def test_slips_are_refused_or_asked_about(desk):
    assert "at most 1 entry" in desk.enter("Bowler 1A", "High game", "2")["error"]
    assert "Type the number of entries" in desk.enter("Bowler 1A", "Brackets", "-1")["error"]
    assert "not on offer" in desk.enter("Bowler 1A", "Another", "1")["error"]
    assert desk.enter("Bowler 1A", "Brackets", "33")["asks"]
    assert "Nobody has entered yet" in text(desk.close())
    assert not desk.enter("Bowler 1A", "Brackets", "33", sure="yes")["error"]


def test_same_as_last_week_reaches_back_past_a_week_away(clerk):
    league = pots_league(weeks_ago=2)
    first, second, third = (PotsDesk(signed_in(clerk), league, week) for week in (1, 2, 3))
    for desk, name, entries in ((first, "Bowler 1A", "2"), (first, "Bowler 1B", "4"), (second, "Bowler 1B", "1")):
        desk.enter(name, "Brackets", entries)
    lines = third.client.get(third.url).context["grid"].lines
    assert [line.last_time for line in lines[:3]] == ["2 + 0", "1 + 0", ""]


def test_closing_twice_draws_once_and_fixes_the_handicaps(desk):
    desk.enter_all("Brackets", "2")
    desk.enter("Bowler 1A", "High game", "1")
    desk.close()
    first = seats()
    assert "Entries are closed" in text(desk.close())
    assert (seats(), len(first)) == (first, 16)
    assert "Entries have closed" in desk.enter("Bowler 1B", "High game", "1")["error"]
    rerate(COMMAND_LINE, entry(desk.league, "Bowler 1A"), 200, 1)
    desk.bowl(1, [150])
    assert "213 (150 + 63)" in text(Client().get("/leagues/tuesday/pots/"))


def test_a_newcomer_needs_a_handicap_from_the_clerk_and_someone_away_is_asked_about(clerk):
    bowlers = [
        {"bowler": name, "team": name[-2], "position": "ABCD".index(name[-1]) + 1, "entering_average": 150}
        for name in NAMES
    ]
    bowlers[0]["entering_average"] = None
    desk = PotsDesk(signed_in(clerk), pots_league(bowlers=[*bowlers, {"bowler": "Sam Spare"}]))
    assert "not in tonight’s lineups" in desk.enter("Sam Spare", "Brackets", "1")["error"]
    desk.enter_all("High game")
    assert "no handicap yet for Bowler 1A" in text(desk.close())
    assert not desk.enter("Bowler 1A", None, "40")["error"]
    for game in (1, 2, 3):
        set_game(COMMAND_LINE, match_of(desk.league), 0, Spot(game, 2), GameFact(Kind.ABSENT))
    assert "Bowler 1B entered, but is not bowling tonight" in text(desk.close())
    assert "Give back $3.00 to Bowler 1B" in text(desk.close(keep_those_away="false"))
    assert sorted(PotEntry.objects.values_list("handicap", flat=True)) == [40, *[63] * 6]


def test_the_desk_may_reopen_until_the_first_ball(drawn):
    drawn.client.post(f"{drawn.url}reopen/{PotDraw.objects.get().pk}/")
    assert (seats(), drawn.enter("Bowler 1A", "Brackets", "2", was="1")["error"]) == ([], "")
    drawn.close()
    assert Screen(match_of(drawn.league), COMMAND_LINE).type("7") is None
    refused = drawn.client.post(f"{drawn.url}reopen/{PotDraw.objects.get().pk}/", follow=True)
    assert "Only the secretary can do that now" in text(refused)
    assert len(seats()) == 8


def test_after_a_score_an_entry_or_a_draw_needs_the_secretary_and_a_reason(desk, manager):
    office = PotsDesk(signed_in(manager), desk.league)
    desk.enter_all("Brackets")
    desk.bowl(1, [200])
    assert "Only the secretary" in desk.enter("Bowler 1A", "High game", "1")["error"]
    assert "Only the secretary" in text(desk.close(why="We forgot"))
    assert "with a reason" in text(office.close())
    office.close(why="We forgot")
    before = seats()

    late = {"bowler": desk.id_of("Bowler 1B"), "pot": "High game"}
    assert "required" in errors(send(office.client, LATE, **late))
    send(office.client, LATE, **late, why="Paid at the bar")
    assert (PotEntry.objects.get(pot="High game").handicap, seats()) == (63, before)
    late |= {"pot": "Brackets", "entries": 2, "why": "Asked for two"}
    assert "no empty seat" in errors(send(office.client, LATE, **late))

    again = "/admin/leagues/tuesday/pots/weeks/1/draw/"
    token = office.client.get(again).context["form"]["token"].value()
    for _ in range(2):
        send(office.client, again, why="Drawn wrongly", token=token)
    assert not set(seats()) & set(before)
    reasons = Change.objects.filter(kind=Change.Kind.CORRECTION).values_list("why", flat=True)
    assert list(reasons) == ["Drawn wrongly", "Paid at the bar", "We forgot"]
    assert "Drew Brackets again for week 1" in text(office.client.get("/admin/leagues/tuesday/history/"))


def test_a_late_entry_takes_an_empty_seat(manager):
    office = PotsDesk(signed_in(manager), pots_league([BRACKETS | {"byes": True}]))
    for name in NAMES[1:]:
        office.enter(name, "Brackets", "1")
    office.close()
    before = set(seats())
    send(office.client, LATE, bowler=office.id_of("Bowler 1A"), why="In the queue")
    assert [name for _, name in set(seats()) - before] == ["Bowler 1A"]


def test_a_correction_says_who_was_paid_too_much_or_too_little(drawn):
    drawn.bowl_the_night()
    close_night(COMMAND_LINE, night(drawn.league, 1), {})
    assert drawn.due() == {"1A": "25.00", "2A": "10.00"}
    assert drawn.pay("Bowler 1A", "250")["asks"]
    for name, amount in (("Bowler 1A", "25.00"), ("Bowler 1A", "25.00"), ("Bowler 2A", "10.00")):
        assert not drawn.pay(name, amount)["error"]
    assert "Still to pay $0.00 Cash in hand $5.00" in text(drawn.client.get(f"{drawn.url}payouts/"))

    def correct():
        set_game(COMMAND_LINE, match_of(drawn.league), 0, Spot(3, 1), GameFact(total=100), why="Misread")

    moves = preview_or_save(League.objects.get(), correct).groups["Brackets and pots"]
    assert [move[1:] for move in moves] == [
        ("Week 1, Bowler 1A", "$25.00 due, paid", "$10.00 due: paid $15.00 too much"),
        ("Week 1, Bowler 2A", "$10.00 due, paid", "$25.00 due: paid $15.00 too little"),
    ]
    correct()
    page = text(drawn.client.get(f"{drawn.url}payouts/"))
    assert "Bowler 1A was paid $15.00 too much. Bowler 2A was paid $15.00 too little." in page


def test_the_public_follows_the_brackets_and_sees_no_amount(drawn):
    visitor, own = Client(), entry(drawn.league, "Bowler 1A")
    address = f"/leagues/tuesday/pots/1/bowlers/{own.pk}/"
    drawn.bowl(1, [200, 110, 150])
    assert "Alive in 1 of 1 Bracket 1 · Game 2 against Bowler 1C or Bowler 1D" in text(visitor.get(address))
    for page in (f"/bowlers/{own.bowler_id}/", f"/leagues/tuesday/bowlers/{own.pk}/"):
        assert address in visitor.get(page).text
    assert "Alive in Bowler 1 Bowler 1A 1 Bowler 1C" in text(visitor.get("/lobby/"))

    drawn.bowl_the_night()
    drawn.pay("Bowler 1A", "25.00")
    assert "Won by Bowler 1A" in text(visitor.get("/leagues/tuesday/pots/"))
    for page in (address, "/lobby/", "/leagues/tuesday/pots/", "/leagues/tuesday/rules/", f"/bowlers/{own.bowler_id}/"):
        shown = text(visitor.get(page))
        assert not any(amount in shown for amount in ("5.00", "10.00", "3.00")), page


def test_a_game_that_ends_by_ball_wakes_the_opponents_phone(drawn):
    watched = (drawn.league.pk, 1, drawn.id_of("Bowler 1B"))
    drawn.bowl(1, ["X|X|X|X|X|X|X|X|X|XX", 110, 150, 120])
    before = own_pots_feed(*watched)
    versions = topics.versions(before.topics)
    assert "Alive in 1 of 1" in before.html
    assert Screen(match_of(drawn.league), COMMAND_LINE).type("X") is None
    assert topics.versions(before.topics) != versions
    assert "against Bowler 1A 300" in own_pots_feed(*watched).html


def test_a_jackpot_carries_and_cannot_pay_more_than_it_holds(clerk):
    league, client = pots_league([JACKPOT], weeks_ago=1), signed_in(clerk)
    send(client, "/desk/tuesday/1/pots/jackpots/1/", taken="40")
    second, winner = "/desk/tuesday/2/pots/jackpots/1/", entry(league, "Bowler 2B").pk
    assert "holds $54.00" in errors(send(client, second, taken="20", winner=winner, won="55"))
    assert "both the winner and the amount" in errors(send(client, second, taken="20", won="50"))
    send(client, second, taken="20", winner=winner, won="50")
    page = text(client.get("/desk/tuesday/2/pots/", follow=True))
    assert "$36.00 brought forward, $20.00 taken, $50.00 won. $4.00 carries over." in page
    assert PotsDesk(client, league, 2).due() == {"2B": "50.00"}
    assert not league.has_books


def test_snow_takes_the_entries_with_the_night_or_refunds_them(drawn):
    snow_week(COMMAND_LINE, night(drawn.league, 1), Snow.MAKE_UP, today() + datetime.timedelta(days=2))
    assert (drawn.due(), len(seats())) == ({}, 8)
    snow_week(COMMAND_LINE, night(drawn.league, 1), Snow.DROP, None)
    assert list(drawn.due().values()) == ["5.00"] * 8


def test_a_merge_joins_two_spellings_entries_and_refunds_the_second_of_each(desk):
    desk.enter_all("Brackets")
    desk.enter_all("High game")
    desk.close()
    with one_step():
        warnings = merge_entries(COMMAND_LINE, entry(desk.league, "Bowler 1A"), entry(desk.league, "Bowler 2D"))
    assert "One seat is now empty" in warnings[0]
    row = pots_report(League.objects.get(), None).rows[0]
    assert (row["bowler"], row["paid"], row["refund"], len(seats())) == ("Bowler 1A", 16, 8, 7)


def test_each_step_can_be_undone_but_not_from_under_a_later_draw(desk):
    desk.enter_all("Brackets")
    with one_step():
        desk.enter("Bowler 1A", "High game", "1")
    with one_step():
        desk.enter("Bowler 1A", "Brackets", "2", was="1")
    entered = Change.objects.first()
    with one_step():
        desk.close()
    with pytest.raises(Refused, match="closed since"):
        undo(COMMAND_LINE, entered)
    with one_step():
        desk.pay("Bowler 1A", "5")


def queries_of(action):
    with CaptureQueriesContext(connection) as captured:
        action()
    return [query["sql"] for query in captured]


def test_a_league_without_pots_reads_none_of_their_tables(manager):
    league, client = make_league(first_night=today()), signed_in(manager)
    own = league.entries.first()
    pages = ["/", "/lobby/", "/leagues/tuesday/", f"/leagues/tuesday/bowlers/{own.pk}/", f"/bowlers/{own.bowler_id}/"]
    pages += ["/desk/tuesday/1/", "/admin/leagues/tuesday/", "/admin/leagues/tuesday/history/"]

    def use_it():
        assert Screen(match_of(league), COMMAND_LINE).type("7") is None
        preview_or_save(league, lambda: rerate(COMMAND_LINE, own, 200, 1))
        for page in pages:
            response = client.get(page)
            assert (response.status_code, "/pots/" in response.text) == (200, False), page

    tables = ("league_pot", "league_bracketseat", "league_jackpot")
    assert [sql for sql in queries_of(use_it) if any(table in sql for table in tables)] == []
    assert client.get("/leagues/tuesday/pots/").status_code == 404


def test_forty_brackets_cost_no_more_queries_than_one(clerk):
    counts = []
    for slug, entries in (("one", 1), ("forty", 40)):
        league = pots_league([BRACKETS, HIGH_GAME], slug=slug)
        desk, visitor = PotsDesk(signed_in(clerk), league), Client()
        for name in NAMES:
            desk.enter(name, "Brackets", entries, sure="yes")
        own = f"/leagues/{slug}/pots/1/bowlers/{desk.id_of('Bowler 1A')}/"
        steps = [
            lambda desk=desk: desk.enter("Bowler 1A", "High game", "1"),
            desk.close,
            lambda visitor=visitor, own=own: visitor.get(own),
            lambda visitor=visitor, slug=slug: visitor.get(f"/leagues/{slug}/pots/"),
            desk.due,
        ]
        # SQLite takes only so many rows in one INSERT.
        counts.append([sum("INSERT" not in sql for sql in queries_of(step)) for step in steps])
    assert counts[0] == counts[1]
    assert BracketSeat.objects.count() == 41 * 8


def test_a_ball_costs_the_same_with_brackets_live(drawn):
    plain = make_league("plain", team_size=4, first_night=today())
    counts = []
    for league in (plain, League.objects.get(slug="tuesday")):
        screen = Screen(match_of(league), COMMAND_LINE)
        screen.type("7")
        counts.append(len(queries_of(lambda screen=screen: screen.type("2"))))
    assert counts[0] == counts[1]
