"""Slips that a secretary makes in the office's forms: each is refused, asked about or warned of."""

import datetime

import pytest

from league.models import Match
from league.queries.access import COMMAND_LINE
from league.services.office import members, teams
from tests.clock import Clock
from tests.forms import confirm, errors, send
from tests.leagues import FIRST_NIGHT, make_league, match_of
from tests.office import bowled, entry, roster, team
from tests.pages import download, text

PAGE, HUB = "/leagues/tuesday/", "/admin/leagues/tuesday/"
WEEK_3 = FIRST_NIGHT + datetime.timedelta(weeks=2)


@pytest.fixture(autouse=True)
def on_the_first_night(client, manager, monkeypatch, settings):
    Clock(monkeypatch, settings, FIRST_NIGHT)
    client.force_login(manager)


def test_a_date_to_skip_is_not_read_as_next_years(client):
    fields = {"name": "Mixed", "weekday": 1, "first_date": "2026-09-01", "skipped": "21 Dec"}
    assert errors(send(client, "/admin/new-league/", **fields)) == "Mon 21 Dec 2026 is not a Tuesday."
    assert "after the last night" in errors(send(client, "/admin/new-league/", **fields | {"skipped": "21 Dec 2027"}))


@pytest.mark.parametrize(("opened", "chosen"), [("?week=8", {}), ("", {"week": 8})])
def test_a_roster_saved_for_week_8_keeps_a_move_made_for_week_7(client, opened, chosen):
    league = make_league(weeks=9, scores=bowled(2, 4))
    members.join(COMMAND_LINE, league, members.Named("Gus Ortiz"), team(league, 1), 1, 7)
    confirm(client, send(client, f"{HUB}teams/1/roster/{opened}", name_2="Hal Price", **chosen))
    assert roster(league, 1, 8) == {1: "Gus Ortiz", 2: "Hal Price"}


def test_a_namesake_on_a_second_team_is_asked_about(client):
    league = make_league()
    answer = send(client, f"{HUB}teams/2/roster/", name_1="Bowler 1A", average_1=99)
    assert "Bowler 1A is on Team 1. Is this the same person?" in text(answer)
    assert (roster(league, 1, 1)[1], entry(league, "Bowler 1A").entering_average) == ("Bowler 1A", 150)


def test_a_replaced_team_keeps_its_name_in_past_results(client):
    league = make_league(scores=bowled(2, 1))
    teams.replace(COMMAND_LINE, team(league, 1), "Newcomers", [members.Named("Gus Ortiz"), None], 2)
    assert download(client, f"{PAGE}weeks/1/", "results")[0]["odd_team"] == "Team 1"
    assert "Team 1 v Team 2" in str(Match.objects.get(pk=match_of(league).pk))
    assert download(client, f"{PAGE}weeks/2/", "results")[0]["even_team"] == "Newcomers"


@pytest.mark.parametrize(
    ("path", "fields", "warning"),
    [
        ("schedule/snow/", {"how": "make-up", "date": WEEK_3}, "is also the night of week 3"),
        ("rules/standings/", {"segment_starts": "17"}, "a segment that starts in week 17 will be empty"),
        ("rules/handicap/", {"handicap_percent": "0.8"}, "For 80%, type 80"),
        ("teams/add/", {"names": "Latecomers", "week": 3}, "Give Latecomers bowlers before week 3"),
    ],
)
def test_a_likely_slip_is_warned_of(client, path, fields, warning):
    make_league(scores=bowled(2, 1))
    assert warning in text(send(client, HUB + path, **fields))


def test_a_team_that_joins_soon_with_no_bowlers_is_on_the_overview(client):
    league = make_league(weeks=5, scores=bowled(2, 1))
    teams.add_teams(COMMAND_LINE, league, ["Latecomers"], 4)
    assert "Latecomers has no bowlers yet" in text(client.get(HUB))
