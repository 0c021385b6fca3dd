"""The average book, who is not back, and a person's seasons."""

import csv
import datetime

import pytest

from league.models import Bowler, Game, Series
from league.queries.house.average_book import games_of
from league.queries.seasons import season_of
from league.rules.house.average_book import bowling_year
from league.rules.season.bowlers import bowler_records
from tests.exchange.unruly import unruly_league
from tests.house.leagues import singles
from tests.pages import text

pytestmark = pytest.mark.django_db

LAST_YEAR = datetime.date(2025, 9, 2)


def book(client, **query):
    response = client.get("/admin/house/averages.csv", query)
    return {row["bowler"]: row for row in csv.DictReader(response.content.decode("utf-8-sig").splitlines())}


def figures(row, league=""):
    return [row[f"{league} {name}".strip()] for name in ("games", "pins", "average")]


def test_a_bowling_year_runs_from_august_to_july():
    assert [bowling_year(datetime.date(2027, *day)) for day in ((1, 1), (7, 31), (8, 1))] == [2026, 2026, 2027]


def test_the_composite_is_all_pins_over_all_games_and_not_an_average_of_averages(office):
    singles("tuesday", {"Ann Lee": [150, 150, (150, 150, 158)]})
    singles("friday", {"Ann Lee": [200]})
    ann = book(office)["Ann Lee"]
    assert list(ann)[:4] == ["bowler", "games", "pins", "average"]
    assert figures(ann) == ["12", "1958", "163"]
    assert (figures(ann, "Tuesday"), figures(ann, "Friday")) == (["9", "1358", "150"], ["3", "600", "200"])
    assert "200 in 3 games, Friday; 150 in 9 games, Tuesday" in text(office.get("/admin/house/averages/"))


def test_only_games_that_count_and_have_the_usual_scoring_are_in_it(office):
    week_rules = [{"from": 2, "to": 2, "scoring": "no-tap-9"}, {"from": 3, "to": 3, "counts": {"averages": False}}]
    league = singles("tuesday", {"Ann Lee": [100, 250, 260, (110, "a", 120), 270, 280]}, week_rules=week_rules)
    singles("no-tap", {"Ann Lee": [290], "Bo Tap": [290]}, scoring="no-tap-9")
    Game.objects.filter(series__entry__league=league, total=120).update(kind="hurt", frames_missed=2)
    Series.objects.filter(match__night__league=league, match__night__week=5).update(position=None)
    league.nights.filter(week=6).update(cancelled=True)
    assert {name: figures(row) for name, row in book(office).items()} == {"Ann Lee": ["4", "410", "102"]}


def test_a_summer_league_is_split_by_the_day_bowled(office):
    summer = singles("summer", {"Ann Lee": [100, 150, 200]}, first_night=datetime.date(2026, 7, 24))
    assert figures(book(office, year=2025)["Ann Lee"]) == ["6", "750", "125"]
    assert figures(book(office)["Ann Lee"]) == figures(book(office, year="2026-27")["Ann Lee"]) == ["3", "600", "200"]
    Series.objects.filter(match__night__league=summer, match__night__week=2).update(date="2026-08-01")
    assert figures(book(office)["Ann Lee"]) == ["6", "1050", "175"]


def test_games_carried_in_count(office):
    singles("tuesday", {"Ann Lee": [200]}).entries.filter(name="Ann Lee").update(carry_games=9, carry_pins=900)
    assert figures(book(office)["Ann Lee"]) == ["12", "1500", "125"]


def test_the_database_adds_up_what_a_season_works_out():
    league = unruly_league()
    worked_out = {each.entry.bowler_id: (each.games, each.pins) for each in bowler_records(season_of(league))}
    added_up = {
        person: (sum(each.games for each in bowled), sum(each.pins for each in bowled))
        for person, bowled in games_of(league.entries.all()).items()
    }
    assert added_up == {person: totals for person, totals in worked_out.items() if totals[0]} != {}


@pytest.mark.parametrize("year", ["last", "26", "2026-29", "0000", "9999", "２０２６"])
def test_a_year_that_is_not_one_is_refused(office, year):
    assert "such as 2026 or 2026-27" in text(office.get("/admin/house/averages.csv", {"year": year}))


def test_names_stay_text_and_two_leagues_of_one_name_keep_their_own_columns(office):
    singles("one", {"Ann Lee": [100]}, name="=Mixed")
    singles("two", {"Ann Lee": [200]}, name="=Mixed")
    Bowler.objects.filter(name="Ann Lee").update(name="=1+1")
    ann = book(office)["'=1+1"]
    assert (ann["'=Mixed (one) average"], ann["'=Mixed (two) average"]) == ("100", "200")


def test_who_bowled_last_year_and_not_this(office):
    last = {"Ann Back": [150], "Bo Gone": [160], "Cy Signed": [170], "Di Tapper": [180]}
    singles("old", last, first_night=LAST_YEAR)
    singles("tuesday", {"Ann Back": [150], "Eve New": [150], "Cy Signed": []}, weeks=40)
    singles("no-tap", {"Di Tapper": [200]}, scoring="no-tap-9")
    Bowler.objects.filter(name="Bo Gone").update(phone="555-0100")
    rows = office.get("/admin/house/not-back/").context["lapsed"].rows
    found = [(str(row["bowler"]), row["leagues"], row["phone"], row["on_a_roster"]) for row in rows]
    assert found == [
        ("Bo Gone", "160 in 3 games, Old", "555-0100", None),
        ("Cy Signed", "170 in 3 games, Old", "", "Tuesday"),
    ]


def test_a_persons_page_has_every_season_but_a_hidden_one_with_a_chart(client):
    singles("old", {"Ann Lee": [140]}, first_night=LAST_YEAR)
    singles("tuesday", {"Ann Lee": [150, 150]})
    singles("friday", {"Ann Lee": [180]}, first_night=datetime.date(2026, 9, 4))
    singles("secret", {"Ann Lee": [290]}, hidden=True)
    page = client.get(f"/bowlers/{Bowler.objects.get(name='Ann Lee').pk}/")
    rows = page.context["person"].seasons.table.rows
    assert [[str(row[key]) for key in ("year", "league", "average", "composite")] for row in rows] == [
        ["2025-26", "Old", "140", "140"],
        ["2026-27", "Tuesday", "150", "160"],
        ["2026-27", "Friday", "180", "160"],
    ]
    assert ('<div class="chart">' in page.text, "Secret" in page.text) == (True, False)
