import datetime
import re
from decimal import Decimal

from playwright.sync_api import expect

from league.queries.clock import today
from league.rules.words import money
from tests.leagues import league_files
from tests.timing import answers_lost

FEE, LINEAGE, PRIZE_FUND, EXPENSES = Decimal(20), Decimal(11), Decimal(8), Decimal(1)
WEEKS, POSITIONS = 3, 8
PLACES, PER_POINT = [Decimal(100), Decimal(40), Decimal("20.01")], Decimal("1.50")


def add_season(server, slug):
    """Team 1 wins every week. Each of the others beats one rival, so three are tied for second."""
    games = {1: (200, 200, 200), 2: (100, 190, 130), 3: (120, 100, 100), 4: (100, 100, 135)}
    scores = {
        (week, team, place): [f"Bowler {team}{'AB'[place - 1]}", games[team][week - 1]]
        for week in (1, 2, 3)
        for team in games
        for place in (1, 2)
    }
    scores[2, 1, 2][1] = "a"
    scores[2, 2, 1][0] = "Stand-in"
    scores[2, 3, 2][0] = scores[3, 3, 2][0] = "Newcomer"
    bowlers = [
        {"bowler": f"Bowler {team}{'AB'[place - 1]}", "team": team, "position": place}
        for team in games
        for place in (1, 2)
    ]
    server.add_league(
        slug,
        teams=4,
        games_per_night=1,
        bowlers=[*bowlers, {"bowler": "Stand-in"}, {"bowler": "Newcomer"}],
        scores=[(*key, *row) for key, row in scores.items()],
        handicap={"method": "none"},
        points={"team_series": 0},
        fees={"lineage": str(LINEAGE), "prize_fund": str(PRIZE_FUND), "expenses": str(EXPENSES)},
        prizes={"places": [str(each) for each in PLACES], "per_point": str(PER_POINT)},
    )
    server.python(
        "from league.queries.access import COMMAND_LINE; from league.services.office.members import move\n"
        f"league = League.objects.get(slug={slug!r})\n"
        "move(COMMAND_LINE, league.entries.get(name='Newcomer'), league.teams.get(number=3), 2, 2)"
    )


def figure(page, label):
    return page.locator(".sums div").filter(has=page.get_by_text(label, exact=True)).locator("dd")


def cells(page, name):
    return page.get_by_role("row").filter(has_text=name).locator("td")


def test_a_season_goes_from_envelopes_to_a_statement_and_a_payout_sheet(server, page, sign_in):
    add_season(server, "books")
    sign_in(page, "desk")
    # In week 1, Bowler 1B pays 12.50 and Bowler 3B, who then leaves, nothing. Bowler 1B goes on paying by the week.
    for week, takings in [(1, 6 * FEE + Decimal("12.50")), (2, 8 * FEE), (3, 8 * FEE)]:
        page.goto(f"{server.url}/desk/books/{week}/payments/")
        expect(page.locator("input:focus")).to_have_count(1)
        for name in page.locator("tbody label").all_text_contents():
            page.keyboard.type({"Bowler 1B": "12.50\n" if week == 1 else "w", "Bowler 3B": "\n"}.get(name, "f"))
        expect(figure(page, "In the drawer")).to_have_text(money(takings))
        expect(figure(page, f"To the center, {POSITIONS} bowlers")).to_have_text(money(POSITIONS * LINEAGE))

    page.context.clear_cookies()
    sign_in(page).goto(f"{server.url}/admin/leagues/books/money/")
    fees, arrears = WEEKS * POSITIONS, FEE + Decimal("7.50")
    expect(figure(page, "Collected")).to_have_text(money(fees * FEE - arrears))
    expect(figure(page, "Arrears")).to_have_text(money(arrears))
    expect(figure(page, "Prize fund so far")).to_have_text(money(fees * PRIZE_FUND))
    expect(cells(page, "Less lineage")).to_have_text(money(fees * LINEAGE))
    expect(cells(page, "Less expenses")).to_have_text(money(fees * EXPENSES))
    expect(cells(page, "In hand")).to_have_text(money(fees * PRIZE_FUND - arrears))

    page.get_by_role("link", name="Who owes what").click()
    expect(page.locator("#behind li")).to_have_text(["Bowler 3B $20.00", "Bowler 1B $7.50"])
    expect(page.get_by_text("Stand-in")).to_have_count(0)
    page.get_by_role("link", name="Bowler 2A").click()
    expect(cells(page, "Stand-in substituted").nth(2)).to_have_text(money(FEE))
    expect(figure(page, "Owing")).to_have_text("paid up")

    page.get_by_role("link", name="Payouts").click()
    first = PLACES[0] + 3 * PER_POINT
    tied = Decimal(20) + PER_POINT  # 60.01 among three; team 2, ahead on pins, has the odd cent
    expected = {
        "Bowler 1A": (3, first / 2, ""),
        "Bowler 1B": (3, first / 2, "$7.50"),
        "Bowler 2A": (3, tied / 2 + Decimal("0.01"), ""),
        "Bowler 2B": (3, tied / 2, ""),
        "Bowler 3A": (3, tied * 3 / 6, ""),
        "Bowler 3B": (1, tied * 1 / 6, "$20.00"),
        "Newcomer": (2, tied * 2 / 6, ""),
        "Bowler 4A": (3, tied / 2, ""),
    }
    for name, (weeks, amount, owes) in expected.items():
        expect(cells(page, name)).to_have_text([str(weeks), money(amount), "", money(amount), owes, ""])
    expect(page.get_by_text("2nd place (tied: $60.01 among 3)")).to_have_count(3)
    expect(figure(page, "Prizes")).to_have_text(money(sum(PLACES) + 6 * PER_POINT))
    expect(page.get_by_text("exceed")).to_have_count(0)


def test_envelopes_are_kept_through_lost_answers_and_a_slip_is_named(server, page, sign_in):
    server.add_league("wifi", fees={"lineage": "10.00"})
    sign_in(page, "desk").goto(f"{server.url}/desk/wifi/1/payments/")
    expect(page.get_by_label("Bowler 1A", exact=True)).to_be_focused()
    with answers_lost(page, "**/payments/"):
        page.keyboard.type("f1o\n5\n")
        expect(page.get_by_role("alert")).to_have_text(re.compile("not saved yet"))
    expect(figure(page, "In the drawer")).to_have_text("$15.00")
    expect(page.get_by_role("alert")).to_have_text(re.compile("Bowler 1B: Type an amount"))
    page.get_by_role("button", name="Full: Bowler 1B").click()
    expect(figure(page, "In the drawer")).to_have_text("$25.00")
    expect(page.get_by_role("alert")).to_have_count(0)
    assert [row["paid"] for row in server.report("wifi", "dues")] == ["10", "10", "5"]


def test_each_doubtful_envelope_has_a_line_of_its_own_with_its_own_answers(server, page, sign_in):
    server.add_league("doubts", fees={"lineage": "10.00"})
    sign_in(page, "desk").goto(f"{server.url}/desk/doubts/1/payments/")
    expect(page.get_by_label("Bowler 1A", exact=True)).to_be_focused()
    page.keyboard.type("500\n1o\n")
    lines = page.get_by_role("alert").locator("div")
    expect(lines).to_contain_text(["Bowler 1A: $500.00", "Bowler 1B: Type an amount", "In a red box"])
    lines.first.get_by_role("button", name="Yes, 500").click()
    expect(figure(page, "In the drawer")).to_have_text("$500.00")


def test_the_grids_totals_leave_most_of_a_small_phone_free(server, page, sign_in):
    server.add_league("small", teams=4, team_size=5, fees={"lineage": "120.00"})
    page.set_viewport_size({"width": 320, "height": 568})
    sign_in(page, "desk").goto(f"{server.url}/desk/small/1/payments/")
    assert page.locator(".till").bounding_box()["height"] < 568 / 6
    assert page.evaluate("document.documentElement.scrollWidth") == 320


def add_moved_in_trios(server):
    """Seven of ten weeks were carried in. The Aces win the last three, and Newcomer replaces Bowler 1C for the last."""
    scores = []
    for week in (8, 9, 10):
        aces = ["Bowler 1A", "Bowler 1B", "Newcomer" if week == 10 else "Bowler 1C"]
        scores += [(week, 1, place, name, 210 - 10 * place) for place, name in enumerate(aces, 1)]
        scores += [(week, 2, 1, "Bowler 2A", 220 if week == 9 else 100)]
        scores += [(week, 2, 2, "Bowler 2B", 100), (week, 2, 3, "Bowler 2C", 100)]
    files = league_files(
        "trios",
        weeks=10,
        team_size=3,
        games_per_night=1,
        first_night=today() - datetime.timedelta(weeks=9),
        scores=scores,
        fees={"lineage": str(LINEAGE), "prize_fund": str(PRIZE_FUND), "expenses": str(EXPENSES)},
        prizes={"places": ["305.00"], "weekly": {"handicap_series": ["5.00"]}},
    )
    files["teams.csv"] = b"team,name,carry_week,carry_won,carry_lost\n1,Aces,7,9,5\n2,Bears,7,5,9\n"
    files["bowlers.csv"] += b"Newcomer,,,150\n"
    server.import_files("trios", files)
    server.python(
        "from league.queries.access import COMMAND_LINE; from league.services.office.members import move\n"
        "league = League.objects.get(slug='trios')\n"
        "move(COMMAND_LINE, league.entries.get(name='Newcomer'), league.teams.get(number=1), 3, 10)"
    )


def test_a_moved_in_league_with_a_fee_rise_a_raffle_and_a_weekly_prize_balances(server, page, sign_in):
    add_moved_in_trios(server)
    books = f"{server.url}/admin/leagues/trios/money/"
    fund_carried, cash_carried, owed_by_2b, raffle, raffle_to_fund = 336, 350, 20, 60, 45
    sign_in(page).goto(books)
    page.get_by_role("link", name="Carry in the money").click()
    page.get_by_label("Prize fund so far").fill(str(fund_carried))
    page.get_by_label("Cash held").fill(str(cash_carried))
    page.get_by_label("Owed by Bowler 2B").fill(str(owed_by_2b))
    page.get_by_label("Owed by Bowler 2B").press("Enter")

    page.get_by_role("link", name="Change the fees from a week").click()
    page.get_by_label("From which week?").select_option("10")
    page.get_by_label("Lineage", exact=True).fill(str(LINEAGE + 1))
    page.get_by_role("button", name="Preview").click()
    page.locator("[name=why]").fill("The center's new price")
    page.get_by_role("button", name="Save this change").click()
    expect(page.get_by_text("Saved: ")).to_be_visible()

    for week, keys, takings in [
        (8, "12+8\n+ffff", 6 * FEE + owed_by_2b),
        (9, "2000\nfffff", 5 * FEE),
        (10, "fffff\n", 5 * (FEE + 1)),  # the last on the page does not pay
    ]:
        page.goto(f"{server.url}/desk/trios/{week}/payments/")
        expect(page.locator("input:focus")).to_have_count(1)
        page.keyboard.type(keys)
        expect(figure(page, "In the drawer")).to_have_text(money(takings))
        if week == 9:
            expect(page.get_by_role("alert")).to_contain_text("$2,000.00 is far more than the $20.00 owed")
            page.get_by_role("button", name="No, retype it").click()
            page.keyboard.type("20\n")
            expect(figure(page, "In the drawer")).to_have_text(money(6 * FEE))

    page.goto(books)
    page.get_by_role("link", name="Record other money in or out").click()
    page.get_by_label("Money in: a raffle").check()
    page.get_by_label("Amount").fill(str(raffle))
    page.get_by_label("What for").fill("Raffle")
    page.get_by_label("The prize fund’s part").fill(str(raffle_to_fund))
    page.get_by_role("button", name="Save").click()
    page.get_by_role("link", name="Record its payment").click()
    page.get_by_role("button", name="Save").dblclick()

    page.get_by_role("link", name="Season’s account").click()
    lineage = 6 * (3 * LINEAGE + 1)
    payments = 6 * (3 * FEE + 1) + owed_by_2b - (FEE + 1)
    fund = fund_carried + 18 * PRIZE_FUND + raffle_to_fund
    held = cash_carried + payments + raffle - lineage
    running = cash_carried - fund_carried + owed_by_2b + 18 * EXPENSES + raffle - raffle_to_fund
    for part, amounts in {
        "income": [payments, raffle, payments + raffle],
        "spending": [lineage, lineage],
        "cash": [cash_carried, payments + raffle, lineage, held],
        "parts": [fund, running, -(FEE + 1), held],
    }.items():
        expect(page.locator(f"#{part} td")).to_have_text([money(amount) for amount in amounts])
    expect(page.get_by_text("auditor’s name")).to_have_count(2)

    page.get_by_role("link", name="Payouts").click()
    for name, (weeks, amount) in {
        "Bowler 1A": (10, Decimal("101.67") + 2 * 5),
        "Bowler 1B": (10, Decimal("101.66")),
        "Bowler 1C": (9, Decimal("91.50")),
        "Newcomer": (1, Decimal("10.17")),
        "Bowler 2A": (10, Decimal(5)),
    }.items():
        expect(cells(page, name).nth(0)).to_have_text(str(weeks))
        expect(cells(page, name).nth(3)).to_have_text(money(amount))
    expect(figure(page, "Left in the fund")).to_have_text(money(fund - 305 - 3 * 5))
