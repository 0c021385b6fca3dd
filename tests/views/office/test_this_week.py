"""The overview's checklist, the pack, and the week's games on the standing sheet."""

import datetime
import re

import pytest
from django.utils import timezone

from league.models import Entry
from league.queries.access import COMMAND_LINE
from league.rules.entry.cursor import Spot
from league.rules.facts import GameFact
from league.services.desk.match_day import postpone
from league.services.desk.scores import set_game
from league.services.office import letters
from tests.clock import Clock
from tests.leagues import FIRST_NIGHT, make_league, match_of
from tests.mail import MailServer, use_mail_server
from tests.office import bowl, entry
from tests.pages import text

OVERVIEW = "/admin/leagues/tuesday/"
PACK = f"{OVERVIEW}weeks/1/pack/"


@pytest.fixture
def clock(monkeypatch, settings):
    return Clock(monkeypatch, settings, FIRST_NIGHT)


@pytest.fixture
def league(clock, client, manager):
    client.force_login(manager)
    return make_league(teams=4, fees={"lineage": "10.00", "prize_fund": "5.00"})


def ticked(client, address=OVERVIEW):
    return re.findall(r"(Scores in|Envelopes|Close|Print|Send) ?: done", text(client.get(address)))


def test_each_step_ticks_itself_and_closing_leads_to_the_next(client, league, settings):
    Entry.objects.filter(name="Bowler 1A").update(own_contact=True, email="one@example.com")
    assert ticked(client) == []
    bowl(league, 1, without=[3], close=False)
    assert "1 of 2 matches. Waiting for lanes 3–4." in text(client.get(OVERVIEW))
    bowl(league, 1, close=False)
    assert ticked(client) == ["Scores in"]

    for number in (1, 2, 3, 4):
        assert "Envelopes" not in ticked(client)
        payer = f"bowler-{entry(league, f'Bowler {number}A').pk}"
        client.post("/desk/tuesday/1/payments/", {"payer": payer, "amount": "15"})
    assert "$60.00 handed in, $60.00 still owed." in text(client.get(OVERVIEW))

    assert client.post("/desk/tuesday/1/close/").url == f"{OVERVIEW}?week=1"
    league.changes.update(when=timezone.now())  # the history keeps the real clock's time
    client.get(PACK)
    assert ticked(client) == ["Scores in", "Envelopes", "Close"]
    client.post(PACK)
    with MailServer() as mail:
        use_mail_server(settings, mail.url)
        for _ in range(2):
            assert client.post(f"{OVERVIEW}weeks/1/send/").url == f"{OVERVIEW}?week=1"
            letters.send_queued()
    assert mail.addresses == ["one@example.com"]
    assert ticked(client) == ["Scores in", "Envelopes", "Close", "Print", "Send"]


def test_a_correction_after_printing_unticks_print(client, league):
    bowl(league, 1)
    league.changes.update(when=timezone.now())
    client.post(PACK)
    assert "Print" in ticked(client)
    set_game(COMMAND_LINE, match_of(league), 0, Spot(1, 1), GameFact(total=200), why="Misread")
    league.changes.filter(why="Misread").update(when=timezone.now() + datetime.timedelta(hours=1))
    assert "Print" not in ticked(client)
    assert "Scores have changed since you printed it." in text(client.get(OVERVIEW))


@pytest.mark.parametrize(
    ("days", "close", "printed", "week"),
    [(6, True, True, 1), (7, True, False, 1), (7, True, True, 2), (8, True, False, 2), (8, False, False, 1)],
)
def test_the_checklist_moves_on_when_the_next_night_comes(client, league, clock, days, close, printed, week):
    bowl(league, 1, close=close)
    if printed:
        client.post(PACK)
    clock.advance(days)
    assert client.get(OVERVIEW).context["round"].week == week


def test_a_postponed_match_holds_up_no_step(client, league):
    postpone(COMMAND_LINE, match_of(league, lane=3), True, None)
    bowl(league, 1, without=[3], close=False)
    assert ticked(client) == ["Scores in"]
    client.post("/desk/tuesday/1/close/", {"postponed-3": "on"})
    assert ticked(client) == ["Scores in", "Close"]


@pytest.mark.parametrize(("copies", "pages"), [("team", "RSSRSS"), ("pair", "RSRS"), ("one", "SRR")])
def test_the_pack_has_this_weeks_standing_sheets_and_next_weeks_recaps(client, league, copies, pages):
    bowl(league, 1)
    page = client.post(PACK, {"copies": copies}, follow=True).text
    printed = re.sub(r'<div class="screen-only">.*?</article>', "", page, flags=re.DOTALL)
    heads = re.findall(r"<b>(Standing sheet|Recap)[^<]*</b>\s*Week\s+(\d)", printed)
    assert heads == [{"S": ("Standing sheet", "1"), "R": ("Recap", "2")}[each] for each in pages]


def test_the_standing_sheet_has_each_bowlers_own_games_of_that_week(client, db):
    scores = [
        (1, 1, 1, "Bowler 1A", 101, 102, 103),
        (1, 1, 2, "Bowler 1B", "a", 112, 113),
        (1, 2, 1, "Bowler 2A", "a", "a", "a"),
        (1, 2, 2, "Sam Spare", 121, 122, 123),
        (2, 1, 1, "Bowler 1A", 201, 202, 203),
    ]
    members = [
        {"bowler": f"Bowler {name}", "team": name[0], "position": " AB".index(name[1])} for name in ("1A", "1B", "2A")
    ]
    make_league(scores=scores, bowlers=[*members, {"bowler": "Sam Spare"}])
    page = client.get("/leagues/tuesday/weeks/1/sheet/")
    keys = ("last_game1", "last_game2", "last_game3", "last_series")
    games = {
        str(row["bowler"]): [row.get(key) for key in keys] for each in page.context["rosters"] for row in each.rows
    }
    assert games["Bowler 1A"] == [101, 102, 103, 306]
    assert games["Bowler 1B"] == [None, 112, 113, 225]
    assert games["Bowler 2A"] == [None] * 4
    assert "Sam Spare 121 122 123 366" in text(page)


def test_payments_opens_on_what_is_to_collect_and_never_on_a_minus(client, league):
    page = text(client.get("/desk/tuesday/1/payments/"))
    assert "Still to collect $120.00 In the drawer $0.00" in page
    assert "For the league, once all is in $40.00" in page
    payer = f"bowler-{entry(league, 'Bowler 1A').pk}"
    client.post("/desk/tuesday/1/payments/", {"payer": payer, "amount": "15"})
    assert "Needed to cover lineage $65.00" in text(client.get("/desk/tuesday/1/payments/"))


def test_amounts_have_the_centers_own_sign(client, league):
    client.post("/admin/centre/", {"currency": "£"})
    for address in ("/desk/tuesday/1/payments/", f"{OVERVIEW}money/", f"{OVERVIEW}rules/"):
        page = text(client.get(address))
        assert "£" in page
        assert "$" not in page


def test_open_play_is_the_bright_button_only_when_no_league_bowls(client, league, clock):
    bright = 'class="button primary" href="/desk/open-play/"'
    assert bright not in " ".join(client.get("/desk/").text.split())
    clock.advance()
    assert bright in " ".join(client.get("/desk/").text.split())


def test_the_raw_lists_are_behind_one_tab_and_the_home_page_has_no_json(client, league):
    assert "League nights" not in text(client.get("/admin/league/bowler/"))
    assert "Teams League nights Matches Games" in text(client.get("/admin/league/game/"))
    assert "JSON" not in text(client.get("/"))


def test_only_another_week_than_the_checklists_is_listed_as_still_open(client, league, clock):
    bowl(league, 1, close=False)
    clock.advance(3)
    assert "Week 1 is still open" not in text(client.get(OVERVIEW))
    assert "Week 1 is still open" in text(client.get(f"{OVERVIEW}?week=2"))


def test_the_send_step_counts_those_whom_it_cannot_reach(client, league, settings):
    use_mail_server(settings, "smtp://127.0.0.1:1")  # nothing is sent
    Entry.objects.filter(name="Bowler 1A").update(own_contact=True, email="one@example.com")
    bowl(league, 1)
    assert "7 have no address" in text(client.get(OVERVIEW))
