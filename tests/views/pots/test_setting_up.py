"""The secretary's set-up of brackets and pots."""

import pytest

from league.models import Change, League, PotEntry
from league.queries.access import COMMAND_LINE
from league.queries.pots.nights import pots_report
from league.rules.refusal import Refused
from league.services.history.undo import undo
from league.services.office.leagues import delete_league
from tests.forms import confirm, errors, send
from tests.office import one_step
from tests.pages import text
from tests.pots import BRACKETS, PotsDesk, pots_league

pytestmark = pytest.mark.django_db
POTS = "/admin/leagues/tuesday/pots/"


@pytest.fixture(autouse=True)
def _signed_in(client, manager):
    client.force_login(manager)


def offered():
    return [(pot.name, str(pot.entry), pot.when) for pot in League.objects.get().rules.pots]


def test_pots_are_off_until_a_ready_made_one_is_added(client):
    league = pots_league([])
    assert client.get("/desk/tuesday/1/pots/").status_code == 404
    assert POTS in client.get("/admin/leagues/tuesday/rules/").text
    page = client.get(POTS)
    assert "Check your local law" in text(page)
    for preset in page.context["presets"]:
        assert send(client, f"{POTS}add/{preset}/").status_code == 302
    assert len(offered()) == 6
    assert "/desk/tuesday/1/pots/" in client.get("/desk/tuesday/1/").text
    assert "already a pot called" in errors(send(client, f"{POTS}add/high-game/", name="High game"))
    assert "more than the $40.00" in errors(send(client, f"{POTS}add/scratch-brackets/", name="Big", prizes="250, 10"))

    PotsDesk(client, league).enter("Bowler 1A", "50/50", "1")
    assert not PotEntry.objects.exists()


def test_a_youth_league_is_not_offered_them(client):
    league = pots_league()
    League.objects.update(youth=True)
    assert "Brackets and pots" not in client.get("/admin/leagues/tuesday/rules/").text
    assert "youth league" in text(client.get(POTS))
    assert client.get(f"{POTS}add/high-game/").status_code == 404
    assert client.get("/leagues/tuesday/pots/").status_code == 404
    assert "entry" not in client.get("/admin/leagues/tuesday/schedule/fun-night/").context["form"].fields
    assert "youth" in PotsDesk(client, league).enter("Bowler 1A", "Brackets", "1")["error"]


def test_a_new_price_or_name_leaves_earlier_nights_as_they_were(client):
    league = pots_league([BRACKETS])
    PotsDesk(client, league).enter("Bowler 1A", "Brackets", "2")
    with one_step():
        confirm(client, send(client, f"{POTS}1/", name="Big brackets", entry="10", prizes="50, 20"))
    assert offered() == [("Big brackets", "5.00", "Week 1 only"), ("Big brackets", "10.00", "From week 2")]
    PotsDesk(client, league, 2).enter("Bowler 1A", "Big brackets", "2")
    assert [row["paid"] for row in pots_report(League.objects.get(), None).rows] == [10, 20]

    assert "has taken money for week 2" in errors(send(client, f"{POTS}2/stop/", week=2))
    confirm(client, send(client, f"{POTS}2/stop/"))
    assert "No pot is on offer in week 3" in text(client.get("/desk/tuesday/3/pots/"))
    assert "Big brackets" in text(client.get("/admin/leagues/tuesday/history/"))


def test_a_pot_that_has_taken_money_cannot_be_undone_nor_its_league_deleted(client):
    league = pots_league([])
    send(client, f"{POTS}add/high-game/")
    added = Change.objects.first()
    PotsDesk(client, league).enter("Bowler 1A", "High game", "1")
    with pytest.raises(Refused, match="has taken money for week 1"):
        undo(COMMAND_LINE, added)
    with pytest.raises(Refused, match="cannot be deleted"):
        delete_league(COMMAND_LINE, league)


def test_a_sweeper_has_an_entry_fee_and_prizes(client):
    league, address = pots_league([]), "/admin/leagues/tuesday/schedule/fun-night/"
    confirm(client, send(client, address, kind="sweeper", entry="5", shares="70, 30"))
    confirm(client, send(client, address, entry="10"))
    assert offered() == [("Week 1 sweeper", "10.00", "Week 1 only")]
    desk = PotsDesk(client, league)
    desk.enter_all("Week 1 sweeper")
    desk.close()
    desk.bowl_the_night()
    assert desk.due() == {"1A": "56.00", "2A": "24.00"}

    confirm(client, send(client, f"{address}?week=2", kind="sweeper", entry="5"))
    assert len(offered()) == 2
    confirm(client, send(client, "/admin/leagues/tuesday/rules/take-back/?block=2"))
    assert len(offered()) == 1
