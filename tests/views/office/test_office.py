"""The secretary's pages, used as a browser would: each form is sent as it was shown, with a few fields changed."""

import datetime
import re
from calendar import THURSDAY

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.text import slugify

from league.models import Bowler, League, User
from league.queries.access import COMMAND_LINE
from league.queries.clock import today
from league.rules.presets import PRESETS
from league.rules.settings import GROUPS
from league.services.desk.match_day import say_when_bowled
from league.services.office import rulings, schedule
from tests.forms import confirm, errors, send
from tests.leagues import make_league, match_of
from tests.office import bowl, bowled, entry, everything, night, one_step, pairs, points, roster, team
from tests.pages import text
from tests.server import PASSWORD

pytestmark = pytest.mark.django_db

HUB = "/admin/leagues/tuesday/"
NEW = {"name": "Friday Mixed", "weekday": 4, "first_date": "2026-12-18", "weeks": 4}


@pytest.fixture(autouse=True)
def signed_in(client, manager):
    client.force_login(manager)


@pytest.mark.parametrize(
    ("preset", "offered"),
    [
        ("four-point", 4),
        ("seven-point", 7),
        ("match-points", 24),
        ("petersen", 3),
        ("social", 4),
        ("scratch", 4),
        ("no-tap", 4),
    ],
)
def test_one_form_makes_the_teams_the_nights_and_the_schedule(client, preset, offered):
    made = send(client, "/admin/new-league/", **NEW, preset=preset, teams=5, team_names="Aces\n\n Bears ", first_lane=9)
    league = League.objects.get()
    assert (made.url, league.rules.points_a_match) == ("/admin/leagues/friday-mixed/", offered)
    assert league.settings.items() >= PRESETS[preset].settings.items()
    assert [each.name for each in league.teams.all()] == ["Aces", "Bears", "Team 3", "Team 4", "Team 5"]
    assert (pairs(league, 1), match_of(league, 4, 13).day.day) == ([(1, 2), (3, 4), (5, None)], 8)


@pytest.mark.parametrize(
    "typed",
    [
        "2026-12-25\r\n2027-01-01",
        "25 Dec 2026, 1 January 2027",
        "Dec 25, 2026; JAN 1, 2027",
        "December 25, 2026, January 1, 2027",
        "Fri 25 Dec 2026\nFriday, January 1st, 2027",
        "12/25/2026\n1/1/2027",
        "25/12/26, 1.1.27",
        "25 Dec\nJan 1",
    ],
)
def test_dates_to_skip_are_read_however_they_are_written(client, typed):
    send(client, "/admin/new-league/", **NEW, skipped=typed)
    assert [str(each.date) for each in League.objects.get().nights.all()[:2]] == ["2026-12-18", "2027-01-08"]


@pytest.mark.parametrize(
    ("fields", "problem"),
    [
        ({"weekday": 1}, "Fri 18 Dec 2026 is not a Tuesday."),
        ({"skipped": "24 Dec 2026"}, "Thu 24 Dec 2026 is not a Friday."),
        ({"skipped": "Christmas"}, "“Christmas” is not a date."),
        ({"skipped": "January 2027"}, "“January 2027” is not a date."),
        ({"skipped": "9" * 30}, "is not a date."),
        ({"skipped": "3/12/2027"}, "could be Fri 12 Mar 2027 or Fri 3 Dec 2027"),
        ({"skipped": "11 Dec 2026"}, "does not come after the first night"),
        ({"first_lane": 4}, "A pair starts on an odd lane"),
        ({"first_lane": 199}, "past lane 200"),
        ({"teams": 101}, "100"),
        ({"teams": 2, "team_names": "A\nB\nC"}, "3 names for 2 teams"),
        ({"team_names": "Aces\naces"}, "Two teams are called Aces"),
        ({"team_names": "A" * 101}, "up to 100 letters"),
        ({"position_weeks": "9"}, "The season ends in week 4."),
    ],
)
def test_a_new_league_that_cannot_be_right_says_why_and_makes_nothing(client, fields, problem):
    assert problem in errors(send(client, "/admin/new-league/", **NEW | fields))
    assert everything() == {}


STEPS = [
    ("schedule/snow/", {}, "Tue 29 Sep 2026"),
    ("schedule/snow/", {"how": "make-up", "date": "2026-09-19"}, "Sat 19 Sep 2026"),
    ("schedule/snow/", {"how": "drop"}, "Canceled"),
    ("schedule/postpone/", {}, "postponed"),
    ("schedule/draw/", {"lane": 11}, "Week 3, lanes 11–12"),
    ("schedule/add/", {}, "Tue 29 Sep 2026"),
    ("schedule/3/", {"lane_2": 7}, "Week 3, lanes 7–8"),
    ("schedule/3/position-round/", {}, "Team 4 v Team 3"),
    ("schedule/4/remove/", {}, "Week 4"),
    ("teams/add/", {"names": "Late Ones\nLater Ones"}, "Later Ones from week 3"),
    ("teams/1/", {"name": "Aces"}, "Aces"),
    ("teams/1/roster/", {"name_2": "Ann Archer"}, "Team 1, position 2 from week 3"),
    ("teams/1/withdraw/", {}, "Team 1 to week 2"),
    ("teams/1/replace/", {"name": "Aces", "name_1": "Ann Archer"}, "Aces, position 1 from week 3"),
    ("bowlers/add/", {"name_new": "Ann Archer"}, "Ann Archer – Substitute"),
    ("bowlers/{bowler}/leave/", {}, "position 1 to week 2"),
    ("bowlers/{bowler}/move/", {"team": "{team}", "position": 2}, "Team 2, position 2 from week 3"),
    ("bowlers/{bowler}/details/", {"entering_average": 100}, "average 100, handicap 108"),
    ("bowlers/{bowler}/re-rate/", {"average": 200, "week": 2}, "average 200, handicap 18"),
    ("adjustments/add/", {"team": "{team}", "won": "-2", "reason": "Unpaid fees"}, "adjusted: Unpaid fees"),
    ("schedule/roll-off/", {"teams": ["{team}", "{other}"]}, "Week 5, lanes 1–2"),
    ("rules/points/", {"team_game": 2, "week": ""}, "applies to the whole season"),
    ("rules/points/", {"team_game": 2}, "From week 3:"),
    ("schedule/fun-night/", {"scoring": "no-tap-9"}, "Week 3, Fun night:"),
]


@pytest.mark.parametrize(("address", "fields", "shown"), STEPS)
def test_each_event_is_previewed_then_saved_as_one_step_that_can_be_undone(client, league, address, fields, shown):
    ids = {"bowler": entry(league, "Bowler 1A").pk, "team": team(league, 2).pk, "other": team(league, 3).pk}
    fields = {
        name: [each.format(**ids) for each in value] if isinstance(value, list) else str(value).format(**ids)
        for name, value in fields.items()
    }
    before = everything()
    preview = send(client, HUB + address.format(**ids), **fields)
    assert shown in text(preview)
    assert everything() == before
    with one_step():
        assert confirm(client, preview).status_code == 302
    assert league.changes.get(why="Agreed").who == "manager"


def test_a_rule_change_shows_every_week_that_it_moves_and_needs_a_reason(client, league):
    preview = send(client, f"{HUB}rules/handicap/", handicap_percent="100", week="")
    for moved in ("Week 1, Bowler 1A", "average 150, handicap 70", "Week 2, Team 1, game 1", "tied"):
        assert moved in text(preview)
    assert confirm(client, preview, why="").status_code == 200
    assert points(league)[4] == 8
    rulings.rerate(COMMAND_LINE, entry(league, "Bowler 4A"), 181, 2)
    stale = confirm(client, preview)
    assert "Nothing was saved" in text(stale)
    confirm(client, stale)
    for address in (f"{HUB}rules/", "/leagues/tuesday/rules/"):
        assert "Handicap is 100% of the difference" in text(client.get(address))


@pytest.mark.parametrize("group", GROUPS)
def test_a_rules_form_sent_back_untouched_changes_nothing(client, group):
    make_league(
        scores=bowled(2, 1),
        handicap={"percent": "2/3", "negative": True, "maximum": 0, "divisions": {"women": {"base": 200}}},
        points={"team_game": 0.5},
        standings={"segment_starts": [2, 3]},
        prizes={"places": ["1500.00", "300.50"], "one_each_order": ["scratch_game", "average"]},
    )
    assert "nothing has been changed" in errors(send(client, f"{HUB}rules/{slugify(group)}/"))


@pytest.mark.parametrize(
    ("group", "fields", "problem"),
    [
        ("handicap", {"handicap_percent": "ninety"}, "This must be"),
        ("handicap", {"base_1": 200}, "Division 1 needs a name"),
        ("forfeits-and-byes", {"legal_lineup": 3}, "more than a team's 2 places"),
        ("forfeits-and-byes", {"legal_lineup": "3.0"}, "must be|more than"),
        ("the-game", {"team_size": 5}, "nothing has been changed"),
    ],
)
def test_a_rule_that_cannot_be_right_is_refused(client, league, group, fields, problem):
    assert re.search(problem, errors(send(client, f"{HUB}rules/{group}/", **fields)))


def test_a_position_round_proposes_from_the_standings_and_warns_of_make_ups(client):
    league = make_league(teams=4, weeks=4, scores=[row for row in bowled(4, 2) if row[0] == 2 or row[1] > 2])
    assert "Week 1: Team 1 v Team 2 , scores missing" in text(client.get(f"{HUB}schedule/"))
    drawn, page = pairs(league, 3), text(client.get(f"{HUB}schedule/3/position-round/"))
    assert "1 make-up still owed, from week 1" in page
    assert "By percentage" in page
    assert "Bonus" not in page
    assert (pairs(league, 3), night(league, 3).kind) == (drawn, "regular")


def test_a_team_typed_into_two_matches_is_refused(client, league):
    one = team(league, 1).pk
    assert "Team 1 is down twice" in errors(send(client, f"{HUB}schedule/3/", odd_1=one, odd_2=one))


def test_the_overview_warns_when_another_league_wants_the_lanes(client, league):
    make_league("other")
    assert "Other wants lanes 1–2 at the same time on Tue 15 Sep 2026" in text(client.get(HUB))


def test_a_new_name_offers_near_matches_first_and_keeps_generations_and_namesakes_apart(client):
    league = make_league(bowlers=[{"bowler": "Bob Quill Sr."}])
    other = make_league("other", bowlers=[{"bowler": "Ana Muñoz"}, {"bowler": "Cy Moss"}])
    address, ana = f"{HUB}teams/1/roster/", entry(other, "Ana Muñoz").bowler
    asked = send(client, address, name_1="MUNOZ, Anna", name_2="Bob Quill Jr.")
    assert (list(asked.context["form"].errors), roster(league, 1, 1)) == (["who_1"], {})
    assert "Ana Muñoz: no games yet, Other" in text(asked)
    send(client, address, name_1="MUNOZ, Anna", who_1=ana.pk, name_2="Bob Quill Jr.")
    assert (roster(league, 1, 1), entry(league, "Ana Muñoz").bowler) == ({1: "Ana Muñoz", 2: "Bob Quill Jr."}, ana)
    send(client, f"{HUB}bowlers/add/", name_new="Cy Moss", who_new="new Cy Moss")
    assert Bowler.objects.filter(name="Cy Moss").count() == 2


@pytest.mark.parametrize("from_the_wrong_one", [False, True])
def test_two_spellings_are_merged_through_the_preview(client, from_the_wrong_one):
    bowlers = [{"bowler": "Jon Smith"}, {"bowler": "John Smith", "team": 1, "position": 1}]
    scores = [(1, 1, 1, "Jon Smith", 100, 100, 100), (2, 1, 1, "John Smith", 200, 200, 200)]
    league = make_league(team_size=1, bowlers=bowlers, scores=scores)
    opened, other = [entry(league, name).pk for name in ("John Smith", "Jon Smith")][:: -1 if from_the_wrong_one else 1]
    preview = send(client, f"{HUB}bowlers/{opened}/merge/", other=other, keep_other=from_the_wrong_one)
    assert "average 200, handicap 18 average 100, handicap 108" in text(preview)
    confirm(client, preview)
    assert [each.name for each in league.entries.all()] == ["John Smith"]


def test_a_manager_merges_across_leagues_after_a_second_look_and_can_undo_it(client, league):
    keep, drop = entry(league, "Bowler 1A").bowler_id, entry(make_league("other"), "Bowler 1A").bowler_id
    before, fields = everything(), {"keep": keep, "drop": drop}
    asked = client.post("/admin/merge-bowlers/", fields)
    assert ("Not saved yet" in asked.text, everything()) == (True, before)
    merged = client.post("/admin/merge-bowlers/", fields | {"sure": asked.context["form"].token}, follow=True)
    assert Bowler.objects.get(name="Bowler 1A").entries.count() == 2
    client.post("/admin/merge-bowlers/", {"undo": merged.context["merges"][0].pk})
    assert everything() == before


def test_next_season_is_offered_a_year_on_and_the_last_stays_at_its_address(client, league):
    assert send(client, f"{HUB}next-season/").url == "/admin/leagues/tuesday-2027/"
    assert str(night(League.objects.get(slug="tuesday-2027"), 1).date) == "2027-08-31"
    client.logout()
    assert "Team 4" in client.get("/leagues/tuesday/").text


def test_a_league_can_be_hidden_from_the_public(client, league):
    details = {"name": "Tuesday", "start_time": "19:00", "hidden": "on"}
    with one_step():
        assert client.post(f"/admin/league/league/{league.pk}/change/", details).url == HUB
    assert client.get("/leagues/tuesday/").status_code == 200
    client.logout()
    assert (client.get("/leagues/tuesday/").status_code, "Tuesday" in client.get("/").text) == (404, False)


def test_deleting_what_holds_scores_is_refused_with_what_to_do_instead(client, league):
    before, bowler = everything(), entry(league, "Bowler 1A")
    for model, row, instead in [
        ("league", league, "Hide it"),
        ("team", team(league, 1), "Withdraw it instead"),
        ("leaguenight", night(league, 1), "drop it as a snow week"),
        ("bowler", bowler.bowler, "Take them off their team"),
        ("match", match_of(league), "correct them or declare a forfeit"),
        ("game", bowler.series.first().games.first(), "at the desk"),
    ]:
        response = client.post(f"/admin/league/{model}/{row.pk}/delete/", {"post": "yes"})
        assert instead in text(client.post(response.url) if response.status_code == 302 else response)
    assert everything() == before


def test_a_manager_makes_a_secretary_and_cannot_demote_themselves(client, manager, league):
    account = {"username": "pat", "password1": PASSWORD, "password2": PASSWORD, "role": "secretary"}
    client.post("/admin/league/user/add/", account | {"leagues": [league.pk]})
    client.post(f"/admin/league/user/{manager.pk}/change/", {"username": "manager", "role": "desk"})
    assert User.objects.get(username="manager", is_active=True).role == "manager"
    client.logout()
    client.post("/accounts/login/", {"username": "pat", "password": PASSWORD})
    assert client.get(HUB).status_code == 200


@pytest.mark.parametrize(
    "address",
    [
        *(f"/admin/leagues/SLUG/{page}" for page in ("", "teams/", "bowlers/", "schedule/", "teams/1/roster/")),
        *(f"/admin/league/{model}/?league=SLUG" for model in ("bowler", "team", "leaguenight", "match", "game")),
    ],
)
def test_a_bigger_league_takes_no_more_queries(client, address):
    counts = []
    leagues = [make_league(f"of-{teams}", teams=teams, weeks=teams, scores=bowled(teams, 1)) for teams in (2, 10)]
    for league in leagues:
        with CaptureQueriesContext(connection) as queries:
            assert client.get(address.replace("SLUG", league.slug)).status_code == 200
        counts.append(len(queries))
    assert counts[1] <= counts[0]


def test_a_make_up_is_on_the_overview_until_it_is_final(client, league):
    schedule.postpone_match(COMMAND_LINE, match_of(league, 3), True, None)
    assert "1 make-up still owed" in text(client.get(HUB))
    say_when_bowled(COMMAND_LINE, match_of(league, 3), today())
    bowl(league, 3, close=False)
    assert "A make-up of week 3 has been bowled, and is still open" in text(client.get(HUB))
    client.post("/desk/tuesday/3/close/")
    assert "make-up" not in text(client.get(HUB))


def test_a_league_keeps_its_weekday_when_one_night_moves(client, league):
    league.nights.filter(week=1).update(date="2026-08-30")
    league.nights.filter(week=4).update(date=today() + datetime.timedelta((THURSDAY - today().weekday()) % 7))
    assert "Tuesdays at 19:00 · 4 weeks" in text(client.get("/admin/"))


def test_a_first_night_on_the_wrong_day_is_the_only_mistake_named(client):
    answer = send(client, "/admin/new-league/", **NEW | {"first_date": "2026-12-17", "skipped": "1 Jan"})
    assert errors(answer) == "Thu 17 Dec 2026 is not a Friday."


def test_a_name_added_by_a_phone_is_on_the_overview_until_it_is_checked(client, league):
    league.entries.filter(name="Bowler 1A").update(needs_check=True)
    assert "added a new bowler, Bowler 1A" in text(client.get(HUB))
    client.post(HUB, {"checked": entry(league, "Bowler 1A").pk})
    assert "added a new bowler" not in text(client.get(HUB))
