import datetime

import pytest
from icalendar import Calendar

from league.models import Team
from league.queries.access import COMMAND_LINE
from league.services.desk import match_day
from tests.leagues import make_league, match_of
from tests.pages import CLEAN, download, mid_season, text

pytestmark = pytest.mark.django_db
URL = "/leagues/tuesday/"
NIGHT = [(1, 1, 1, "Bowler 1A", CLEAN, 150, 151), (1, 1, 2, "Bowler 1B", "a", "a", "a")]
NIGHT += [(1, 2, 1, "Bowler 2A", 120, 120, 120), (1, 2, 2, "Bowler 2B", 100, 110, 260)]


def bowler_url(league, name="Bowler 1A"):
    return f"/leagues/{league.slug}/bowlers/{league.entries.get(name=name).pk}/"


def test_a_bowlers_page_has_the_series_needed_the_balls_and_the_chart(client):
    url = bowler_url(make_league(scores=NIGHT))
    response = client.get(url)
    assert "a series of 520 To average 173 over 6 games takes 1,038 pins, and 518 are in" in text(response)
    assert "Ball by ball from 1 of 3 games" in text(response)
    assert 'aria-label="X, 9/, X, X, 8/, X, 7/, X, X, 9/X"' in response.text
    assert [(row["score"], row["average"]) for row in download(client, url, "games")] == [
        ("217", "217"),
        ("150", "183"),
        ("151", "172"),
    ]
    assert response.text.count("<circle") == 3 + 1  # and one in the legend


def test_a_bowlers_page_draws_the_three_latest_scoresheets_and_links_to_the_rest(client):
    scores = [(week, 1, 1, "Bowler 1A", f"{week}- " * 10, 150, 150) for week in (1, 2, 3, 4)]
    page = client.get(bowler_url(make_league(weeks=4, scores=scores))).text
    assert [f'aria-label="{week}-, {week}-' in page for week in (1, 2, 3, 4)] == [False, True, True, True]
    assert f'href="{URL}weeks/1/lanes/1/"' in page


def test_a_bowlers_other_leagues_have_the_figures_that_those_leagues_show(client):
    league, other = make_league(), make_league("friday", **mid_season())
    other.entries.filter(name="Bowler 1B").update(bowler=league.entries.get(name="Bowler 1A").bowler)
    (row,) = download(client, bowler_url(league), "leagues")
    own = next(
        each for each in download(client, "/leagues/friday/bowlers/", "bowlers") if each["bowler"] == "Bowler 1B"
    )
    assert row["games"] == "4"
    assert [row[key] for key in ("games", "pins", "average")] == [own[key] for key in ("games", "pins", "average")]


def test_leaders_say_who_is_not_yet_eligible_and_why(client):
    make_league(scores=NIGHT, weeks=2, points={"bowler_game": 1})
    why = {row["bowler"]: row["why"] for row in download(client, f"{URL}leaders/", "not-eligible")}
    assert (why["Bowler 1A"], why["Bowler 1B"]) == ("Needs 4 games and has 3", "Needs 4 games and can reach only 3")
    assert download(client, f"{URL}leaders/", "most-improved")[0]["figure"] == "+22.66"
    assert download(client, f"{URL}leaders/", "match-points")[0]["figure"] == "3"


def test_honours_are_found_from_totals_and_from_balls(client):
    make_league(scores=NIGHT)
    assert {(row["bowler"], row["honour"]) for row in download(client, f"{URL}honours/", "honours")} == {
        ("Bowler 1A", "Clean game"),
        ("Bowler 2A", "Triplicate"),
        ("Bowler 2B", "100 pins over average"),
    }


def test_a_teams_page_has_its_roster_results_and_what_is_left(client):
    make_league(scores=NIGHT)
    url = f"{URL}teams/1/"
    assert [(row["bowler"], row["handicap"]) for row in download(client, url, "roster")] == [
        ("Bowler 1A", "43"),
        ("Bowler 1B", "63"),
    ]
    assert [(row["opponent"], row["won"], row["lost"]) for row in download(client, url, "results")] == [
        ("Team 2", "3", "1")
    ]
    assert [row["week"] for row in download(client, url, "schedule")] == ["2", "3"]


def test_the_calendar_names_lanes_and_opponents_and_follows_a_match_that_moves(client, settings):
    def events():
        return Calendar.from_ical(client.get(f"{URL}teams/1/calendar.ics").content).events

    settings.TIME_ZONE = "America/Chicago"
    league = make_league()
    Team.objects.filter(number=2).update(name="Pins; Needles,\nEND:VEVENT")
    match_day.postpone(COMMAND_LINE, match_of(league, 3), True, None)
    first, _, last = events()
    assert first["summary"] == "Team 1 v Pins; Needles,\nEND:VEVENT, lanes 1–2"
    assert first.start == datetime.datetime(2026, 9, 2, 0, tzinfo=datetime.UTC)
    assert last["status"] == "CANCELLED"
    match_day.postpone(COMMAND_LINE, match_of(league, 3), True, datetime.date(2026, 12, 5))
    moved = events()[-1]
    assert (moved["uid"], moved["status"]) == (last["uid"], "CONFIRMED")
    assert moved.start == datetime.datetime(2026, 12, 6, 1, tzinfo=datetime.UTC)


def test_recap_sheets_have_the_lineups_on_the_handicaps_that_the_night_will_use(client):
    make_league(scores=NIGHT)
    rows = download(client, f"{URL}weeks/2/recaps/", "scores")
    assert {(row["bowler"], row["handicap"], row["game1"]) for row in rows} >= {
        ("Bowler 1A", "43", ""),
        ("Bowler 2A", "90", ""),
    }
    assert text(client.get(f"{URL}weeks/2/recaps/")).count("Captain’s signature") == 2


def test_the_standing_sheet_has_the_first_three_of_the_night_and_of_each_list(client):
    make_league(scores=NIGHT)
    rows = {row.pop("list"): list(row.values()) for row in download(client, f"{URL}weeks/1/sheet/", "high-scores")}
    assert rows["Week 1: high game"] == ["Bowler 2B", "260", "Bowler 1A", "217", "Bowler 2A", "120"]
    assert rows["Teams: high scratch series"] == ["Team 1", "938", "Team 2", "830", "", ""]


def test_the_rules_are_in_sentences_without_the_money(client):
    make_league(handicap={"base": 210}, fees={"lineage": "13.75"}, prizes={"places": ["432.10"]})
    page = text(client.get(f"{URL}rules/"))
    assert "The handicap base is 210." in page
    assert "13.75" not in page
    assert "432" not in page
