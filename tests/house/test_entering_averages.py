"""Known people, and the entering averages that the book gives them: as names are typed, and for next season."""

import datetime

import pytest

from league.models import Bowler, League
from league.queries.access import COMMAND_LINE
from league.rules.entry.cursor import Spot
from league.rules.facts import GameFact
from league.rules.house.average_book import Bowled, Entering, entering_average
from league.rules.settings import Rules
from league.services.desk.scores import set_game
from tests.desk_forms import Forms
from tests.forms import confirm, errors, send
from tests.house.leagues import entering_averages, secretary_of, singles
from tests.leagues import match_of
from tests.office import entry, one_step, roster
from tests.pages import text

pytestmark = pytest.mark.django_db

AUTUMN = datetime.date(2027, 9, 7)
OWN, OTHER, THIRD = 1, 2, 3


def bowled(league, day, games, average, in_book=True):
    return Bowled(1, league, f"League {league}", datetime.date.fromisoformat(day), games, games * average, in_book)


IN_TWO = [bowled(OWN, "2027-01-05", 90, 169), bowled(OTHER, "2027-01-08", 30, 180)]
NINE_HERE = [bowled(OWN, "2027-01-05", 9, 200), bowled(OTHER, "2027-01-08", 21, 150)]


@pytest.mark.parametrize(
    ("entering", "games", "line"),
    [
        ({}, IN_TWO, "169 in 90 games, League 1"),
        ({"source": "highest"}, IN_TWO, "180 in 30 games, League 2"),
        ({"source": "highest", "minimum_games": 31}, IN_TWO, "169 in 90 games, League 1"),
        ({"source": "composite"}, IN_TWO, "171 in 120 games, composite of 2 leagues in 2026-27"),
        ({"source": "composite", "minimum_games": 121}, IN_TWO, None),
        ({}, NINE_HERE, "150 in 21 games, League 2"),
        ({"elsewhere": False}, NINE_HERE, None),
        ({"minimum_games": 9}, NINE_HERE, "200 in 9 games, League 1"),
        ({"source": "composite"}, NINE_HERE, "165 in 30 games, composite of 2 leagues in 2026-27"),
        ({}, [bowled(OTHER, "2027-01-08", 20, 150)], None),
        # A no-tap league's average is good for its own next season, and for no other league.
        ({}, [bowled(OWN, "2027-01-05", 30, 220, in_book=False)], "220 in 30 games, League 1"),
        ({}, [bowled(OTHER, "2027-01-05", 30, 220, in_book=False)], None),
        # The latest year with enough games, at most two back.
        ({}, [bowled(OTHER, "2026-01-08", 90, 190), bowled(THIRD, "2027-01-08", 21, 150)], "150 in 21 games, League 3"),
        ({}, [bowled(OTHER, "2025-08-01", 90, 190), bowled(THIRD, "2027-01-08", 9, 150)], "190 in 90 games, League 2"),
        ({}, [bowled(OTHER, "2025-07-31", 90, 190)], None),
        # Someone who joins in mid-season is rated as the others were, and only failing that on games since.
        ({}, [bowled(OTHER, "2027-01-08", 90, 150), bowled(THIRD, "2027-12-01", 30, 190)], "150 in 90 games, League 2"),
        ({}, [bowled(THIRD, "2027-12-01", 30, 190)], "190 in 30 games, League 3"),
    ],
)
def test_the_rule(entering, games, line):
    rules = Rules.read({f"entering.{key}": value for key, value in entering.items()})
    found = entering_average(Entering(rules, AUTUMN, datetime.date(2028, 4, 1), OWN), games)
    assert found == (line and (int(line[:3]), line))


@pytest.fixture
def friday(client):
    """A league that has not begun, whose secretary is signed in. Ann Lee averages 169 in a league of someone else's."""
    singles("tuesday", {"Ann Lee": [169] * 7, "Ann Leeds": [140]}, name="Tuesday Mixed 2026")
    Bowler.objects.filter(name="Ann Lee").update(email="ann@example.com", phone="555-0100", member_id="8-1234")
    league = singles("friday", {"Fay Moss": [], "Gus Hill": []}, first_night=AUTUMN)
    client.force_login(secretary_of(league))
    return league


def offered(client, typed):
    people = client.get("/desk/friday/known-people/", {"q": typed}).json()["people"]
    return [(each["name"], each["line"], each["average"]) for each in people]


def test_a_half_typed_name_offers_known_people_with_their_lines(client, friday):
    assert offered(client, "lee an") == [
        ("Ann Lee", "169 in 21 games, Tuesday Mixed 2026", 169),
        ("Ann Leeds", "140 in 3 games, Tuesday Mixed 2026, which gives no entering average", None),
    ]
    assert offered(client, "fay") == offered(client, " ") == offered(client, "\0") == []


@pytest.mark.parametrize("share", [False, True])
def test_choosing_one_brings_their_average_and_no_contact_details(client, friday, share):
    address, ann = "/admin/leagues/friday/teams/1/roster/", Bowler.objects.get(name="Ann Lee")
    asked = send(client, address, name_1="ann lee")
    assert "Ann Lee: 169 in 21 games, Tuesday Mixed 2026" in text(asked)
    with one_step():
        send(client, address, name_1="ann lee", who_1=ann.pk, share_1=share)
    joined = entry(friday, "Ann Lee")
    assert (joined.bowler, joined.entering_average, any(joined.contact.values())) == (ann, 169, False)


def test_a_typed_average_wins_and_the_book_never_asks_to_change_it(client, friday):
    ann = Bowler.objects.get(name="Ann Lee")
    send(client, "/admin/leagues/friday/bowlers/add/", name_new="Ann Lee", who_new=ann.pk, average_new=180)
    assert entry(friday, "Ann Lee").entering_average == 180
    assert "book now gives" not in text(client.get("/admin/leagues/friday/"))


@pytest.mark.parametrize("kept_from_them", ["hidden", "youth"])
def test_a_secretary_is_offered_nothing_from_a_league_that_they_may_not_read(client, friday, manager, kept_from_them):
    singles("secret", {"Ann Lee": [250] * 7, "Zed Quiet": [200] * 7}, **{kept_from_them: True})
    assert offered(client, "zed") == []
    assert offered(client, "ann lee")[0][2] == 169
    zed = Bowler.objects.get(name="Zed Quiet")
    send(client, "/admin/leagues/friday/bowlers/add/", name_new="Zed Quiet", who_new=zed.pk)
    assert (entry(friday, "Zed Quiet").bowler != zed, entry(friday, "Zed Quiet").entering_average) == (True, None)
    client.force_login(manager)
    assert offered(client, "ann lee")[0][2] == 250


def test_a_secretary_is_not_asked_to_wipe_an_average_that_came_from_a_hidden_league(client, friday, manager):
    singles("secret", {"Zed Quiet": [200] * 7}, hidden=True)
    zed = Bowler.objects.get(name="Zed Quiet")
    client.force_login(manager)
    send(client, "/admin/leagues/friday/bowlers/add/", name_new="Zed Quiet", who_new=zed.pk)
    assert entry(friday, "Zed Quiet").entering_average == 200

    client.force_login(friday.secretaries.get())
    assert "book now gives" not in text(client.get("/admin/leagues/friday/"))
    assert "Every entering average is up to date" in text(client.get("/admin/leagues/friday/entering-averages/"))


@pytest.mark.parametrize("phone", [False, True])
def test_the_desk_asks_before_it_makes_a_known_substitute_twice(client, friday, clerk, clock, phone):
    clock.day = AUTUMN
    client.force_login(clerk)
    forms, ann = Forms(client, match_of(friday), phone=phone), Bowler.objects.get(name="Ann Lee")
    asked = forms.post("substitute", "0.1.1", forms.open("substitute") | {"bowler": "Anne Lee"})
    assert "Use Ann Lee: 169 in 21 games, Tuesday Mixed 2026" in text(asked)
    assert forms("substitute", bowler="Anne Lee", who=ann.pk) is None
    joined = entry(friday, "Ann Lee")
    assert (joined.bowler, joined.entering_average, any(joined.contact.values())) == (ann, 169, False)
    assert joined.needs_check == phone


def next_season(client, slug, **changed):
    response = send(client, f"/admin/leagues/{slug}/next-season/", **changed)
    assert response.status_code == 302, errors(response)
    return League.objects.latest("pk")


def test_a_next_season_that_has_been_started_is_not_asked_for_again(office):
    def what_is_said():
        asks = "The last week has been bowled." in text(office.get("/admin/leagues/tuesday/"))
        warns = "already been started" in text(office.get("/admin/leagues/tuesday/next-season/"))
        return asks, warns

    singles("tuesday", {"Ann Full": [169]})
    assert what_is_said() == (True, False)
    send(office, "/admin/leagues/tuesday/next-season/")
    assert what_is_said() == (False, True)


def test_next_season_takes_no_nine_game_average(office):
    games = {"Ann Full": [169] * 7, "Bo Nine": [200] * 3, "Cy Typed": [200] * 3, "Di Friday": [200] * 3}
    singles("tuesday", games, entering={"Cy Typed": 140})
    singles("friday", {"Di Friday": [150] * 7, "Ann Full": [190] * 7})
    page = text(office.get("/admin/leagues/tuesday/next-season/"))
    assert "Di Friday 150 in 21 games, Friday" in page
    assert "A bowler with no average from last season enters with their highest in the house." in page
    league = next_season(office, "tuesday")
    assert entering_averages(league) == {"Ann Full": 169, "Bo Nine": None, "Cy Typed": 140, "Di Friday": 150}
    assert "book now gives" not in text(office.get(f"/admin/leagues/{league.slug}/"))
    assert entering_averages(next_season(office, league.slug))["Cy Typed"] is None


def test_the_secretary_ticks_who_is_coming_back(office):
    last = singles("tuesday", {name: [150] for name in ("Ann Stays", "Bo Goes", "Cy Subs", "Di Goes")})
    league = next_season(office, "tuesday", back_2=["team"], back_3=[entry(last, "Cy Subs").pk], back_4=[])
    assert [team.name for team in league.teams.all()] == ["Team 1", "Team 2"]
    assert (roster(league, 1, 1), roster(league, 2, 1)) == ({1: "Ann Stays"}, {})
    assert list(entering_averages(league)) == ["Ann Stays", "Cy Subs"]
    nobody = send(office, "/admin/leagues/tuesday/next-season/", name="Other", back_2=[], back_3=[], back_4=[])
    assert "Check at least two teams" in errors(nobody)


def test_a_season_started_before_another_league_ends_is_brought_up_to_date_with_preview_and_undo(office):
    singles("tuesday", {"Ann Lee": [150] * 7, "Bo Typed": [150] * 7}, rules={"source": "composite"})
    friday = singles("friday", {"Ann Lee": [170] * 7, "Bo Typed": [170] * 7})
    league = next_season(office, "tuesday")
    hub = f"/admin/leagues/{league.slug}/"
    assert entering_averages(league) == {"Ann Lee": 160, "Bo Typed": 160}
    send(office, f"{hub}bowlers/{entry(league, 'Bo Typed').pk}/details/", entering_average=155)
    for side in (0, 1):
        set_game(COMMAND_LINE, match_of(friday), side, Spot(1, 1), GameFact(total=254), why="Misread")

    assert "The average book now gives 1 bowler another entering average" in text(office.get(hub))
    preview = send(office, f"{hub}entering-averages/")
    assert "average 160, handicap 54 average 162, handicap 52" in text(preview)
    assert entering_averages(league)["Ann Lee"] == 160
    with one_step():
        confirm(office, preview)
    assert entering_averages(league) == {"Ann Lee": 162, "Bo Typed": 155}
    assert "book now gives" not in text(office.get(hub))
