"""The whole league's roster on one page."""

import pytest

from league.models import Captain
from league.queries.access import COMMAND_LINE
from league.rules.entry.cursor import Spot
from league.rules.facts import GameFact
from league.services.desk.scores import set_game
from league.services.office.contacts import edit_contact
from tests.clock import Clock
from tests.desk import cells
from tests.forms import confirm, errors, send
from tests.leagues import FIRST_NIGHT, make_league, match_of
from tests.office import bowl, entry, one_step, roster, team

SHEET = "/admin/leagues/tuesday/roster/"


@pytest.fixture(autouse=True)
def _signed_in(client, manager, monkeypatch, settings):
    Clock(monkeypatch, settings, FIRST_NIGHT)
    client.force_login(manager)


def test_one_save_takes_every_column_and_is_one_step_of_the_history(client):
    league = make_league(bowlers=[])
    with one_step():
        saved = send(
            client,
            SHEET,
            team_1="Pin Pals",
            team_division_1="East",
            team_division_2="East",
            name_1_1="Ann Archer",
            name_1_2="Bob Baker",
            average_1_2="171",
            division_1_2="men",
            member_id_1_2="12-345",
            phone_1_2="555-0100",
            email_1_2="bob@example.com",
            captain_1="2",
            name_0_1="Sam Spare",
            phone_0_1="555-0101",
            shares_phone_0_1="on",
        )
    assert saved.status_code == 302
    bob, sam = entry(league, "Bob Baker"), entry(league, "Sam Spare")
    assert (team(league, 1).name, team(league, 1).division) == ("Pin Pals", "East")
    assert roster(league, 1, 1) == {1: "Ann Archer", 2: "Bob Baker"}
    assert (bob.entering_average, bob.division) == (171, "men")
    assert bob.contact == {"member_id": "12-345", "email": "bob@example.com", "phone": "555-0100"}
    assert Captain.objects.get().entry == bob
    assert (sam.shares_phone, sam.places.count()) == (True, 0)


def test_saving_it_as_it_was_shown_changes_nothing(client):
    league = make_league()
    before = league.changes.count()
    assert send(client, SHEET).status_code == 302
    assert league.changes.count() == before


def test_a_sheet_left_open_writes_only_the_cells_that_were_changed(client):
    league = make_league()
    form = client.get(SHEET).context["form"]
    shown = {field.name: field.value() or "" for field in form}
    edit_contact(COMMAND_LINE, entry(league, "Bowler 1A"), {"phone": "555-0100"})
    client.post(SHEET, shown | {"email_1_1": "a@example.com"})
    assert entry(league, "Bowler 1A").contact == {"member_id": "", "email": "a@example.com", "phone": "555-0100"}


def test_a_name_typed_over_another_is_asked_about(client):
    league = make_league()
    first = entry(league, "Bowler 1A")
    edit_contact(COMMAND_LINE, first, {"phone": "555-0100"})
    assert "Choose one" in errors(send(client, SHEET, name_1_1="Ann Archer"))
    send(client, SHEET, name_1_1="Ann Archer", same_1_1="spelling", captain_1="1")
    assert entry(league, "Ann Archer").pk == first.pk

    send(client, SHEET, name_1_1="Zoe Quill", same_1_1="another")
    zoe = entry(league, "Zoe Quill")
    assert (zoe.contact["phone"], zoe.entering_average) == ("", None)
    assert (roster(league, 1, 1)[1], Captain.objects.get().entry) == ("Zoe Quill", zoe)
    assert entry(league, "Ann Archer").contact["phone"] == "555-0100"


def test_a_captain_keeps_their_link_on_another_line_and_the_sheet_says_when_one_stops(client):
    make_league()
    send(client, SHEET, captain_1="1")
    link = Captain.objects.get().link_key
    send(client, SHEET, name_1_1="Bowler 1B", name_1_2="Bowler 1A", captain_1="2")
    assert Captain.objects.get().link_key == link

    send(client, SHEET, captain_1="1")
    assert "The link that Bowler 1A has for Team 1 stops working." in client.get(SHEET).text


def test_names_can_change_places_and_each_keeps_their_own_details(client):
    league = make_league()
    edit_contact(COMMAND_LINE, entry(league, "Bowler 1A"), {"phone": "555-0100"})
    send(client, SHEET, name_1_1="Bowler 2B", name_2_2="Bowler 1A")
    assert (roster(league, 1, 1)[1], roster(league, 2, 1)[2]) == ("Bowler 2B", "Bowler 1A")
    assert [entry(league, name).contact["phone"] for name in ("Bowler 1A", "Bowler 2B")] == ["555-0100", ""]


@pytest.mark.parametrize(
    ("typed", "problem"),
    [
        ({"name_2_1": "bowler 1a"}, "also under Team 1"),
        ({"phone_0_1": "555-0100"}, "Type whose details"),
        ({"average_1_1": "301"}, "300"),
        ({"member_id_1_1": "7", "member_id_2_1": "7"}, "has that member ID"),
        ({"team_1": "Team 2"}, "already a team called"),
    ],
)
def test_a_slip_is_named_and_nothing_is_saved(client, typed, problem):
    league = make_league()
    before = league.changes.count()
    assert problem in errors(send(client, SHEET, division_2_2="women", **typed))
    assert league.changes.count() == before


def test_names_typed_while_the_first_night_is_under_way_reach_its_lineup(client):
    league = make_league(bowlers=[{"bowler": "Ann Archer", "team": 1, "position": 1}])
    match = match_of(league)
    set_game(COMMAND_LINE, match, 0, Spot(1, 1), GameFact(total=150))
    confirm(client, send(client, SHEET, name_1_2="Bob Baker", name_2_1="Cy Young"))
    assert list(cells(match, 0)) == ["Ann Archer", "Bob Baker"]
    assert set(cells(match, 1)) == {"Cy Young", "Vacant"}


def test_once_a_week_is_closed_a_change_is_previewed_and_holds_from_the_next(client):
    league = make_league()
    bowl(league, 1)
    preview = send(client, SHEET, name_1_2="")
    assert roster(league, 1, 2) == {1: "Bowler 1A", 2: "Bowler 1B"}
    confirm(client, preview)
    assert (roster(league, 1, 1), roster(league, 1, 2)) == ({1: "Bowler 1A", 2: "Bowler 1B"}, {1: "Bowler 1A"})


def test_a_large_league_fits_in_one_form(client):
    league = make_league(teams=36, team_size=5, weeks=1)
    assert send(client, SHEET, phone_36_5="555-0100").status_code == 302
    assert entry(league, "Bowler 36E").contact["phone"] == "555-0100"
