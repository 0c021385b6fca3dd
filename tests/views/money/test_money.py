import io
import re
from decimal import Decimal

import pytest
from django.core.management import call_command

from league.exchange.csv_out import table_csv
from league.exchange.folders import export_files, import_files
from league.models import Change, League, Payment, User
from league.queries.access import COMMAND_LINE
from league.queries.money.books import MONEY_REPORTS
from league.services.desk.match_day import postpone
from league.services.history.undo import undo
from league.services.money.payments import set_envelope
from tests.leagues import make_league, match_of

GRID, MONEY = "/desk/tuesday/1/payments/", "/admin/leagues/tuesday/money/"
SCORES = [(1, 1, 1, "Bowler 1A", 200, 200, 200), (1, 1, 2, "Bowler 1B", 200, 200, 200)]
SCORES += [(1, 2, 1, "Bowler 2A", 100, 100, 100), (1, 2, 2, None, "v", "v", "v")]


@pytest.fixture
def league(client, manager):
    client.force_login(manager)
    fees = {"lineage": "12.00", "prize_fund": "6.00", "vacancy_charged": True}
    return make_league(scores=SCORES, fees=fees, prizes={"places": ["70.00", "10.00"], "per_point": "0.50"})


def key(league, name="Bowler 1A"):
    return f"bowler-{league.entries.get(name=name).pk}"


def pages(league):
    parts = ["", "arrears/", "payouts/", "charges/", "cashbook/", "season/", f"accounts/{key(league)}/"]
    return [MONEY + rest for rest in (*parts, *(f"{name}.csv" for name in MONEY_REPORTS))]


def amounts():
    return list(Payment.objects.order_by("pk").values_list("amount", flat=True))


def report(*words):
    call_command("report", "tuesday", *words, stdout=(out := io.StringIO()))
    return out.getvalue().splitlines()


def test_desk_staff_record_an_envelope_and_a_resent_one_pays_once(client, league, clerk):
    client.force_login(clerk)
    for _ in range(2):
        answer = client.post(GRID, {"payer": key(league), "amount": "20", "was": ""}).json()
    assert answer["lines"][key(league)] == {"paid": "20.00", "left": "$2.00 ahead", "settled": True}
    assert (amounts(), Change.objects.filter(kind="money").count()) == ([20], 1)


def test_an_envelope_is_corrected_cleared_and_undone_without_moving_any_result(client, league):
    stamp = League.objects.get().stamp
    for was, amount in [("", "18"), ("18.00", "8.5"), ("8.50", "")]:
        client.post(GRID, {"payer": key(league), "amount": amount, "was": was})
    assert amounts() == []
    for entry, expected in zip(list(Change.objects.filter(kind="money")), [[Decimal("8.5")], [18], []], strict=True):
        undo(COMMAND_LINE, entry)
        assert amounts() == expected
    assert League.objects.get().stamp == stamp


def test_another_clerks_entry_is_not_overwritten_unseen(client, league):
    client.post(GRID, {"payer": key(league), "amount": "18"})
    answer = client.post(GRID, {"payer": key(league), "amount": "10"})
    assert "Someone else has just entered $18.00" in answer.json()["error"]
    assert amounts() == [18]


@pytest.mark.parametrize("amount", ["12.5", " 12.50 ", "12,50", "$12.50", "10+2.50", "+10 + 2,5"])
def test_an_amount_is_read_as_people_type_it(client, league, amount):
    client.post(GRID, {"payer": key(league), "amount": amount})
    assert amounts() == [Decimal("12.50")]


@pytest.mark.parametrize(
    "amount", ["ten", "1,000", "1.005", "1e99", "100000", "NaN", "12+", "2*9", "99999+1", "1\0", "9" * 5000]
)
def test_what_is_not_an_amount_is_refused(client, league, amount):
    answer = client.post(GRID, {"payer": key(league), "amount": amount})
    assert (answer.status_code, amounts()) == (422, [])
    assert "Type an amount" in answer.json()["error"]


def test_a_resent_payment_form_pays_once_and_the_payment_can_be_removed(client, league):
    address = f"{MONEY}accounts/{key(league)}/"
    form = {"amount": "36", "date": "2026-09-03", "page": client.get(address).context["form"]["page"].value()}
    assert [client.post(address, form).status_code for _ in range(2)] == [302, 302]
    assert client.post(address, form | {"amount": "5"}).status_code == 400
    assert amounts() == [36]
    assert client.post(f"{MONEY}payments/{Payment.objects.get().pk}/remove/").url == address
    assert amounts() == []


def test_the_dues_and_payouts_reports(client, league):
    client.post(GRID, {"payer": key(league), "amount": "10.50"})
    client.post("/desk/tuesday/2/payments/", {"payer": f"team-{league.teams.last().pk}", "amount": "18"})
    assert report("dues") == [
        "bowler,charged,paid,owing,team",
        "Bowler 1A,18,10.5,7.5,1",
        "Bowler 1B,18,0,18,1",
        "Bowler 2A,18,0,18,2",
        ",18,18,0,2",
    ]
    assert report("dues", "--week", "1")[-1] == ",18,0,18,2"
    assert report("payouts")[1:] == ["1,72,Team 1,70,2,0", "2,10,Team 2,10,0,0"]


def test_payments_survive_export_and_import(client, league):
    vacancy = f"team-{league.teams.last().pk}"
    for payer, amount in [(key(league), "10.50"), (key(league, "Bowler 2B"), "54"), (vacancy, "18")]:
        client.post(GRID, {"payer": payer, "amount": amount})
    for amount in ["5", "5", "-2.25"]:  # two alike on one day, and a refund before the season
        form = {"amount": amount, "date": "2026-09-03" if amount == "5" else "2026-05-01"}
        client.post(f"{MONEY}accounts/{key(league)}/", form)
    files = export_files(COMMAND_LINE, League.objects.get())
    files["league.toml"] = files["league.toml"].replace(b'"tuesday"', b'"copy"')
    copy = import_files(COMMAND_LINE, files)

    def books(league):
        paid = league.payments.order_by("date", "pk").values_list("date", "entry__name", "team__number", "amount")
        return list(paid), *(table_csv(each(League.objects.get(pk=league.pk), None)) for each in MONEY_REPORTS.values())

    assert copy.payments.count() == 6
    assert books(copy) == books(league)


def test_the_payout_sheet_warns_when_prizes_exceed_the_fund(client, league):
    page = " ".join(client.get(f"{MONEY}payouts/").text.split())
    assert "Prizes exceed the fund so far by $58.00" in page
    assert "prizes can exceed the fund by $14.00" in page


def test_only_the_leagues_secretary_and_a_manager_see_the_books(client, league, clerk, manager):
    own, other = (User.objects.create_user(name, role="secretary") for name in ("own", "other"))
    league.secretaries.add(own)
    for user, books, grid in [
        (manager, 200, 200),
        (own, 200, 200),
        (clerk, 403, 200),
        (other, 404, 404),
        (None, 302, 302),
    ]:
        client.force_login(user) if user else client.logout()
        assert {client.get(page).status_code for page in pages(league)} == {books}
        assert client.get(GRID).status_code == grid
        assert client.post(GRID, {"payer": key(league)}).status_code == grid


def test_no_public_page_shows_a_fee_a_prize_or_a_payment(client, manager):
    fees, prizes = {"lineage": "71.17"}, {"places": ["71.17"], "per_point": "71.17", "bowlers": {"average": ["71.17"]}}
    league = make_league(scores=SCORES, fees=fees, prizes=prizes)
    set_envelope(COMMAND_LINE, league.nights.first(), league.entries.first(), Decimal("71.17"), Decimal(0))
    seen, waiting = set(), {"/leagues/tuesday/", "/api/v1/leagues/tuesday/"}
    while waiting:
        seen.add(address := waiting.pop())
        text = client.get(address).content.decode()
        assert "71.17" not in text, address
        waiting |= set(re.findall(r'/(?:api/v1/)?leagues/tuesday/[^"#?<\s]*', text)) - seen
    assert {"/leagues/tuesday/rules/", "/leagues/tuesday/leaders/"} < seen


def test_a_bowler_of_another_league_cannot_pay_in_this_one(client, league):
    assert client.post(GRID, {"payer": key(make_league("other")), "amount": "1"}).status_code == 404


def test_a_league_with_no_fees_sees_none_of_it(client, manager):
    client.force_login(manager)
    league = make_league(scores=SCORES)
    assert {client.get(page).status_code for page in [GRID, *pages(league)]} == {404}
    for page in ("/admin/leagues/tuesday/", "/admin/leagues/tuesday/history/", "/desk/tuesday/1/"):
        assert "/money/" not in (text := client.get(page).text)
        assert "payments" not in text.lower()


def test_an_odd_week_is_refused_and_every_page_reads_the_books_in_a_few_queries(
    client, league, django_assert_max_num_queries
):
    assert client.get(f"{MONEY}?week=0").status_code == 400
    for page in pages(league):
        with django_assert_max_num_queries(22):  # five of them say which tabs the league has
            assert client.get(f"{page}?week=60").status_code == 200


def test_the_payout_sheet_warns_of_a_make_up_still_owed(client, league):
    assert "make-up" not in client.get(f"{MONEY}payouts/").text
    postpone(COMMAND_LINE, match_of(league, 2), True, None)
    assert "1 make-up is still owed" in client.get(f"{MONEY}payouts/").text
