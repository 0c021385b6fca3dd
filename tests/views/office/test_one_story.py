"""The office does what its forms say: next season's split, sharing, member IDs, a roster's week and account names."""

import datetime

import pytest
from django.core.management import CommandError, call_command

from league.models import Entry, League, User
from league.queries.access import COMMAND_LINE
from league.services.office import members
from league.services.office.contacts import edit_contact
from tests.clock import Clock
from tests.forms import confirm, errors, send
from tests.leagues import FIRST_NIGHT, make_league
from tests.office import bowled, entry, roster, team
from tests.pages import text

HUB = "/admin/leagues/tuesday/"
ANNS = {"member_id": "12-34", "email": "ann@example.com", "phone": "555 0100"}
NONE = dict.fromkeys(ANNS, "")


@pytest.fixture(autouse=True)
def _signed_in(client, manager, monkeypatch, settings):
    Clock(monkeypatch, settings, FIRST_NIGHT)
    client.force_login(manager)


@pytest.mark.parametrize(
    ("changed", "starts"),
    [({}, (17,)), ({"weeks": 36}, (19,)), ({"weeks": 14}, (8,)), ({"segments": 1}, ()), ({"segments": 3}, (11, 21))],
)
def test_next_season_asks_how_it_is_divided(client, changed, starts):
    make_league(weeks=30, standings={"segment_starts": [17]})
    assert send(client, f"{HUB}next-season/", **changed).status_code == 302
    assert League.objects.latest("pk").rules.segment_starts == starts


def test_a_roll_off_is_not_one_of_the_seasons_weeks(client):
    league = make_league(weeks=7, standings={"segment_starts": [5]})
    league.nights.filter(week=4).update(kind="roll-off", decides=1)
    league.nights.filter(week=7).update(kind="position")
    league.nights.create(week=8, date=FIRST_NIGHT + datetime.timedelta(weeks=7), kind="roll-off")
    League.objects.update(stamp="changed")
    assert "6 weeks" in text(client.get("/admin/"))
    form = client.get(f"{HUB}next-season/").context["form"]
    assert [form[name].value() for name in ("weeks", "segments", "position_weeks")] == [6, 2, "6"]
    send(client, f"{HUB}next-season/")
    assert League.objects.latest("pk").rules.segment_starts == (4,)


@pytest.fixture
def ann():
    monday = make_league("monday", bowlers=[{"bowler": "Ann Ashworth"}])
    edit_contact(COMMAND_LINE, monday.entries.get(), ANNS)
    return monday.entries.get()


@pytest.mark.parametrize(("ticked", "seen"), [({}, NONE), ({"share_new": "on"}, ANNS)])
def test_saying_who_someone_is_shares_their_details_only_with_a_tick(client, ann, ticked, seen):
    league = make_league()
    asked = send(client, f"{HUB}bowlers/add/", name_new="Ann Ashworth")
    assert "someone already known?" in text(asked)
    assert not asked.context["form"]["share_new"].value()
    send(client, f"{HUB}bowlers/add/", name_new="Ann Ashworth", who_new=ann.bowler_id, **ticked)
    joined = entry(league, "Ann Ashworth")
    assert (joined.bowler, joined.contact) == (ann.bowler, seen)


def test_a_secretary_types_a_member_id_that_another_league_holds(client, ann):
    league = make_league()
    league.secretaries.add(pat := User.objects.create_user("pat", role="secretary"))
    client.force_login(pat)
    own = entry(league, "Bowler 1A")
    form_address = client.get(f"{HUB}bowlers/{own.pk}/contact/", follow=True).request["PATH_INFO"]
    page = text(client.post(form_address, {"name": own.name, "member_id": "12-34", "phone": "555 0199"}, follow=True))
    assert "12-34 is also on record in another league" in page
    assert "Ashworth" not in page
    assert entry(league, "Bowler 1A").contact == NONE | {"member_id": "12-34", "phone": "555 0199"}
    assert Entry.objects.get(pk=ann.pk).contact == ANNS


def test_changing_only_a_rosters_week_starts_its_lineup_then_or_says_why_not(client):
    league = make_league(weeks=6, scores=bowled(2, 2))
    members.join(COMMAND_LINE, league, members.Named("Gus Ortiz"), team(league, 1), 1, 3)
    assert "already the lineup in week 5" in errors(send(client, f"{HUB}teams/1/roster/", week=5))
    confirm(client, send(client, f"{HUB}teams/1/roster/", week=2))
    assert [roster(league, 1, week)[1] for week in (1, 2, 3)] == ["Bowler 1A", "Gus Ortiz", "Gus Ortiz"]


def test_two_accounts_cannot_differ_only_in_capitals(client):
    User.objects.create_user("sue")
    other = User.objects.create_user("pat")
    fields = {"username": "Sue", "role": "desk", "password1": "a long pass phrase", "password2": "a long pass phrase"}
    for address in ("add/", f"{other.pk}/change/"):
        assert "already an account called sue" in text(client.post(f"/admin/league/user/{address}", fields))
    with pytest.raises(CommandError, match="already an account called sue"):
        call_command("createsuperuser", username="SUE", email="", interactive=False)
    User.objects.filter(pk=other.pk).update(username="Sue")  # from before they were refused
    assert client.post(f"/admin/league/user/{other.pk}/change/", fields).status_code == 302


def test_leaders_names_a_member_who_has_enough_games_only_as_a_substitute(client):
    swapped = {"Bowler 1A": "Bowler 2A", "Bowler 2A": "Bowler 1A"}
    scores = [(*row[:3], swapped.get(row[3], row[3]), *row[4:]) if row[0] > 1 else row for row in bowled(2, 3)]
    make_league(weeks=3, scores=scores)
    page = text(client.get("/leagues/tuesday/leaders/"))
    assert "Every member has bowled enough games" not in page
    assert "Bowler 1A Team 1 For high average and most improved: needs 6 games as a member and can reach only 3" in page
