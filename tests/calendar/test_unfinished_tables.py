"""A table says what it still waits for, a sheet is for its own week, and a page that is kept is never stale."""

from decimal import Decimal

import pytest
from django.core.management import call_command

from league.models import Entry, Notice
from league.queries import topics
from league.queries.access import COMMAND_LINE as ME
from league.queries.notices.weekly import week_mailing
from league.queries.public.leagues import PublicLeague
from league.rules.entry.cursor import Spot
from league.rules.facts import GameFact
from league.services.desk import match_day
from league.services.desk.scores import set_game
from league.services.office import schedule, teams
from league.views.screens.watching import overhead_sheet
from tests.clock import Clock
from tests.desk import Screen
from tests.leagues import day, make_league, match_of
from tests.office import bowl, bowled, entry, night
from tests.pages import CLEAN, text
from tests.visitor import Visitor

PAGE, API = "/leagues/tuesday/", "/api/v1/leagues/tuesday/"
SCRATCH = {"handicap": {"method": "none"}}  # so the team with the higher number always wins


@pytest.fixture(autouse=True)
def clock(db, monkeypatch, settings):
    return Clock(monkeypatch, settings, day(2))


def own_pages(league, name="Bowler 1A"):
    own = entry(league, name)
    return [f"{PAGE}bowlers/{own.pk}/", f"/bowlers/{own.bowler_id}/", f"{PAGE}teams/{name[-2]}/"]


def test_a_half_bowled_night_is_said_once_wherever_a_place_is_shown(client, capsys):
    league = make_league(teams=4, scores=bowled(4, 1), **SCRATCH)
    bowl(league, 2, without=[1], close=False)
    for path in (*own_pages(league), PAGE, f"{PAGE}bowlers/", f"{PAGE}leaders/", f"{PAGE}final-averages/", "/"):
        body = client.get(path).text.split("<body")[1]
        assert body.count("Week 2 is only part bowled") == 1, path
    call_command("report", "tuesday", "standings")
    printed = capsys.readouterr()
    assert (printed.err, len(printed.out.splitlines())) == ("Week 2 is only part bowled.\n", 5)


def test_a_team_with_a_match_in_hand_is_marked_on_its_row(client):
    league = make_league(teams=4, scores=bowled(4, 1), **SCRATCH)
    match_day.postpone(ME, match_of(league, 2), True, None)
    bowl(league, 2, without=[1], close=False)
    waiting = {team.name for team in match_of(league, 2).teams}
    for path in (PAGE, f"{PAGE}weeks/2/", f"{PAGE}weeks/2/sheet/", "/lobby/"):
        page = text(client.get(path))
        assert {f"Team {n}" for n in range(1, 5) if f"Team {n} 1 match to bowl" in page} == waiting, path
    assert {row["name"] for row in client.get(f"{API}standings/").json()["teams"] if row["caveat"]} == waiting
    league.refresh_from_db()
    [letter] = week_mailing(PublicLeague(league), 2).context_for(entry(league, "Bowler 1A"))["tables"]
    assert {row.team for row in letter.rows if row.caveat} == waiting
    for path in (*own_pages(league), "/"):
        assert "1 match to make up from week 2" in text(client.get(path)), path
    assert "match to bowl" not in text(client.get(f"{PAGE}weeks/1/sheet/"))


def test_points_that_were_not_carried_in_are_said_wherever_a_place_is_shown(client, capsys):
    league = make_league(teams=4, **SCRATCH)
    for team in league.teams.all():
        points = Decimal(0 if team.number == 4 else 2)
        teams.edit_team(ME, team, {"carry_week": 1, "carry_won": points, "carry_lost": points})
    bowl(league, 2)
    for path in (PAGE, *own_pages(league)):
        assert "Lacks week 1 for 1 team" in text(client.get(path)), path
    call_command("report", "tuesday", "standings")
    assert capsys.readouterr().err == "Lacks week 1 for 1 team.\n"


def test_a_make_up_that_decides_the_first_half_has_the_first_halfs_sheet(client, clock):
    league = make_league(weeks=4, scores=bowled(2, 1), standings={"segment_starts": [3]}, **SCRATCH)
    schedule.snow_week(ME, night(league, 2), schedule.Snow.MAKE_UP, day(3, 2))
    for week, when in ((3, day(3)), (2, day(3, 2))):
        clock.day = when
        bowl(league, week)
    sheet = text(client.get(f"{PAGE}weeks/2/sheet/"))
    assert "Team 2 won the 1st half. Standings, 1st half through week 2" in sheet


def test_a_future_weeks_sheet_has_the_standings_so_far_and_says_so(client):
    make_league(weeks=20, scores=bowled(2, 2), standings={"segment_starts": [11]})
    assert "Standings, 1st half through week 2 Week 20 has not been bowled" in text(
        client.get(f"{PAGE}weeks/20/sheet/")
    )


def test_a_notice_is_on_the_leagues_own_pages_and_latest_sheet_but_not_on_old_sheets(client):
    league = make_league(scores=bowled(2, 2))
    Notice.objects.create(league=league, text="Banquet on Friday", last_day=day(3))
    for path in (*own_pages(league), f"{PAGE}weeks/2/sheet/"):
        assert "Banquet on Friday" in text(client.get(path)), path
    assert "Banquet on Friday" not in text(client.get(f"{PAGE}weeks/1/sheet/"))


def test_a_finished_season_names_its_champion(client):
    league = make_league(weeks=2, scores=bowled(2, 2), standings={"segment_starts": [2]}, **SCRATCH)
    assert "Champions: Team 2" in text(client.get("/"))
    for winners, losers in zip(own_pages(league, "Bowler 2A"), own_pages(league), strict=True):
        assert "League champions" in text(client.get(winners))
        assert "League champions" not in text(client.get(losers))


def test_a_bowlers_page_follows_each_ball_for_a_visitor():
    league = make_league(scores=bowled(2, 1))
    visitor, screen = Visitor(), Screen(match_of(league, 2))
    path = own_pages(league, f"Bowler {match_of(league, 2).odd_team.number}A")[0]
    seen = []
    for key in "72":
        screen.type(key)
        seen.append(visitor.get(path).text)
    assert seen[0] != seen[1] == Visitor().get(path).text
    assert visitor.get(path).was_kept


def test_a_correction_in_another_league_takes_a_personal_best_off_the_sheet_and_the_overhead(clock):
    monday = make_league("monday", scores=bowled(2, 3), first_night=day(-3))
    league = make_league(first_night=clock.day)
    Entry.objects.filter(league=league, name="Bowler 1A").update(bowler=entry(monday, "Bowler 1A").bowler)
    set_game(ME, match_of(league), 0, Spot(1, 1), GameFact(total=217, balls=CLEAN))
    visitor, path = Visitor(), f"{PAGE}weeks/1/lanes/1/"
    overhead = overhead_sheet(1, None)
    watched = topics.versions(overhead.topics)
    assert "personal best" in visitor.get(path).text
    assert "personal best" in overhead.html

    set_game(ME, match_of(monday), 0, Spot(1, 1), GameFact(total=250), why="Misread")
    assert "personal best" not in visitor.get(path).text
    assert topics.versions(overhead.topics) != watched
    assert "personal best" not in overhead_sheet(1, None).html
