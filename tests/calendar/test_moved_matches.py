"""A match that has left its night is shown on its own day, with that day's handicaps, wherever it appears."""

import datetime
import re

import pytest
from icalendar import Calendar

from league.models import Change
from league.queries.access import COMMAND_LINE as ME
from league.queries.notices.weekly import week_mailing
from league.queries.public.leagues import PublicLeague
from league.services.desk import match_day
from league.services.history.undo import undo
from tests.clock import Clock
from tests.desk import view_of
from tests.leagues import day, make_league, match_of
from tests.office import bowl, bowled, entry
from tests.pages import download, text

PAGE, API = "/leagues/tuesday/", "/api/v1/leagues/tuesday/"


@pytest.fixture(autouse=True)
def clock(db, monkeypatch, settings):
    return Clock(monkeypatch, settings, day(1, 1))


@pytest.fixture
def league():
    """Week 1 is bowled. Week 2 is on Tue 8 Sep."""
    return make_league(teams=4, weeks=4, scores=bowled(4, 1), handicap={"base": 200, "percent": 100})


@pytest.mark.parametrize("make_up", [day(3, 2), day(3)])
def test_a_late_make_up_has_the_handicap_of_its_own_day_everywhere(client, clock, make_up):
    scores = [(*row[:4], *[120 if row[0] == 1 else 180] * 3) for row in bowled(2, 3) if row[0] != 2]
    clock.day = day(3)
    league = make_league(weeks=4, scores=scores, handicap={"base": 200, "percent": 100}, average={"entering_games": 3})
    match_day.postpone(ME, match_of(league, 2), True, make_up)
    own = entry(league, "Bowler 1A")  # on 120 after week 1, and on 150 after week 3

    assert {series.handicap.value for side in view_of(match_of(league, 2)).result.sides for series in side.series} == {
        50
    }
    for path in (f"{PAGE}bowlers/{own.pk}/", f"/bowlers/{own.bowler_id}/"):
        assert "Handicap 50 " in text(client.get(path))
        assert "Next: week 2 · Make-up" in text(client.get(path))
    assert {row["handicap"] for row in download(client, f"{PAGE}weeks/2/recaps/", "scores")} == {"50"}
    league.refresh_from_db()
    assert week_mailing(PublicLeague(league), 3).context_for(own)["glance"].handicap.value == 50


def test_a_moved_match_is_printed_with_its_own_day(client, league):
    match_day.postpone(ME, match_of(league, 2), True, day(2, 5))
    teams = " v ".join(str(team.number) for team in match_of(league, 2).teams)
    names = " v ".join(team.name for team in match_of(league, 2).teams)
    assert f"{names} Moved to Sun 13 Sep 2026" in text(client.get(f"{PAGE}weeks/1/sheet/"))
    week_2 = download(client, f"{PAGE}schedule/", "schedule")[1]
    assert (week_2["date"], week_2["note"]) == ("2026-09-08", f"† {teams}: Moved to Sun 13 Sep 2026")
    recaps = text(client.get(f"{PAGE}weeks/2/recaps/"))
    assert "Recap, lanes 1–2 Week 2 · Sun 13 Sep 2026" in recaps
    assert "Recap, lanes 3–4 Week 2 · Tue 8 Sep 2026" in recaps
    team_page = text(client.get(f"{PAGE}teams/{match_of(league, 2).odd_team.number}/"))
    assert "No bowling on Tue 8 Sep: moved" in team_page


def test_later_sheets_go_on_listing_a_make_up(client, clock, league):
    match_day.postpone(ME, match_of(league, 2), True, day(3, 2))
    for week in (2, 3):
        clock.day = day(week)
        bowl(league, week, without=[1] if week == 2 else [], close=False)
    names = " v ".join(team.name for team in match_of(league, 2).teams)
    assert f"Make-ups Week 2 {names} Moved to Thu 17 Sep 2026" in text(client.get(f"{PAGE}weeks/3/sheet/"))


@pytest.mark.parametrize(("make_up", "bowls"), [(None, "Tue 15 Sep"), (day(2, 3), "Fri 11 Sep")])
def test_a_league_does_not_bowl_on_a_night_whose_matches_are_all_postponed(
    client, manager, clock, league, make_up, bowls
):
    for lane in (1, 3):
        match_day.postpone(ME, match_of(league, 2, lane), True, make_up)
    clock.day = day(2)
    home = text(client.get("/"))
    assert f"Bowls {bowls} at" in home
    assert "today" not in home
    client.force_login(manager)
    assert f"Next: {bowls} 2026" in text(client.get("/admin/"))


def test_a_moved_event_has_a_higher_sequence_even_when_the_move_is_undone(client, league):
    number = match_of(league, 2).odd_team.number

    def events():
        calendar = Calendar.from_ical(client.get(f"{PAGE}teams/{number}/calendar.ics").content)
        return {str(event["uid"]): (event["sequence"], event["dtstart"].dt) for event in calendar.events}

    first, uid = events(), f"tuesday-team-{number}-week-2@scoresheet"
    match_day.postpone(ME, match_of(league, 2), True, day(2, 5))
    moved = events()
    undo(ME, Change.objects.first(), "A slip")
    back = events()
    assert first[uid][0] < moved[uid][0] < back[uid][0]
    assert first[uid][1] == back[uid][1] == moved[uid][1] - datetime.timedelta(days=5)
    assert [each for each in first if first[each] != back[each]] == [uid]


def move_week_2(league, make_up):
    for lane in (1, 3):
        match_day.postpone(ME, match_of(league, 2, lane), True, make_up)


def test_the_desk_and_the_office_date_a_night_by_its_matches(client, manager, clock, league):
    move_week_2(league, day(2, 3))
    client.force_login(manager)
    night = text(client.get("/desk/tuesday/2/"))
    assert "Desk · Fri 11 Sep 2026" in night
    assert night.count("Make-up on Fri 11 Sep") == 2
    assert "Week 2 11 Sep Week 3 15 Sep" in text(client.get("/desk/"))
    assert re.search(r"Week 2 Fri 11 Sep 2026 (Next )?Moved from 8 Sep", text(client.get(f"/admin{PAGE}schedule/")))
    assert "Week 2, 11 Sep" in text(client.get(f"/admin{PAGE}teams/1/roster/"))
    assert "2 Fri 11 Sep Moved " in text(client.get(f"{PAGE}teams/1/"))

    clock.day = day(2, 3)
    client.force_login(manager)
    assert "Tuesday, week 2 Matches Recap grid" in text(client.get("/desk/"))
    assert "0 of 2 matches" in text(client.get(f"/admin{PAGE}?week=2"))


def test_a_night_that_is_all_postponed_has_no_date_at_the_desk_or_in_the_office(client, manager, league):
    move_week_2(league, None)
    client.force_login(manager)
    for path in ("/desk/tuesday/2/", "/desk/tuesday/2/1/", f"/admin{PAGE}schedule/", f"/admin{PAGE}?week=2"):
        assert "No date yet" in text(client.get(path)), path
        assert "Tue 8 Sep" not in text(client.get(path)), path
    assert "No match is due on this night" in text(client.get(f"/admin{PAGE}?week=2"))


def test_a_letter_says_when_a_make_up_was_bowled(clock, league):
    match_day.postpone(ME, match_of(league, 2), True, day(2, 3))
    clock.day = day(2, 3)
    match_day.bowl_now(ME, match_of(league, 2), 1)
    bowl(league, 2)
    league.refresh_from_db()
    mailing = week_mailing(PublicLeague(league), 2)
    for lane, when in ((1, " on Fri 11 Sep"), (3, "")):
        team = match_of(league, 2, lane).odd_team
        [said] = mailing.context_for(entry(league, f"Bowler {team.number}A"))["scores"]
        assert said.startswith(f"Bowling for {team.name}{when}, you had")
