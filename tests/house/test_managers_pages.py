"""The manager's figures, and the week's lanes."""

import datetime
from decimal import Decimal

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from league.models import CashLine, League, Match
from league.queries import centre
from league.queries.access import COMMAND_LINE
from league.queries.house import figures
from league.queries.money.books import books_of
from league.rules.money.cash import Cash
from league.services.money.cashbook import save_cash_line
from league.services.office.schedule import postpone_match
from tests.forms import errors, send
from tests.house.leagues import TUESDAY, secretary_of, singles
from tests.leagues import make_league, match_of
from tests.office import bowl, bowled
from tests.pages import text

pytestmark = pytest.mark.django_db

WEDNESDAY = datetime.date(2026, 9, 16)  # after week 3


@pytest.fixture(autouse=True)
def _in_september(clock):
    clock.day = WEDNESDAY


def house_of(lanes):
    centre.hold(centre.CentreSettings(lanes=lanes))


def pay_lineage(league, amount):
    line = CashLine(league=league, date=WEDNESDAY, amount=-Decimal(amount), reason="The center", kind="lineage")
    save_cash_line(COMMAND_LINE, line)


def test_each_league_has_its_bowlers_open_nights_and_lineage_with_totals(office):
    tuesday = make_league(teams=4, weeks=5, scores=bowled(4, 2), fees={"lineage": "10.00", "prize_fund": "5.00"})
    singles("late", {"Bowler 1A": [150] * 3, "Ann Lee": [150] * 3}, weeks=5, fees={"lineage": "7.50"})
    pay_lineage(tuesday, "100.00")
    house = office.get("/admin/").context["house"]
    lines = {line.card.league.slug: line for line in house.lines}
    assert (lines["tuesday"].figures.open_weeks, lines["late"].figures.open_weeks) == ([3], [])
    assert (lines["tuesday"].figures.lineage_charged, lines["tuesday"].lineage_paid) == (160, 100)
    assert (house.bowlers, house.people, house.open_nights) == (10, 9, 1)
    assert (house.lineage_charged, house.lineage_paid, house.lineage_owed) == (205, 100, 105)

    bowl(tuesday, 3)
    pay_lineage(tuesday, "20.00")
    page = office.get("/admin/")
    assert (page.context["house"].open_nights, page.context["house"].lineage_owed) == (0, 165)
    assert Cash(books_of(League.objects.get(slug="tuesday"))).lineage_owed == 120
    assert "165.00" in text(page)


def test_a_secretary_sees_none_of_the_house(client):
    client.force_login(secretary_of(make_league(fees={"lineage": "10.00"})))
    assert "/admin/house/" not in client.get("/admin/").text


def test_figures_that_are_worked_out_ahead_leave_the_page_no_season_to_work_out(office, monkeypatch):
    league = make_league(weeks=5, scores=bowled(2, 1), fees={"lineage": "10.00"})
    make_league("old", first_night=datetime.date(2025, 9, 2))
    figures.work_out_ahead(league.pk)
    assert figures.leagues_to_work_out() == []

    bowl(league, 2)
    assert figures.leagues_to_work_out() == [league.pk]
    figures.work_out_ahead(league.pk)
    monkeypatch.delattr(figures, "season_of")
    assert office.get("/admin/").context["house"].lineage_charged == 80


def test_the_page_works_out_no_past_league_and_asks_no_more_for_more_leagues(office, monkeypatch):
    def queries_once_warm():
        office.get("/admin/")
        with CaptureQueriesContext(connection) as queries:
            office.get("/admin/")
        return len(queries)

    worked_out, season_of = [], figures.season_of
    monkeypatch.setattr(figures, "season_of", lambda league: worked_out.append(league.slug) or season_of(league))
    options = {"weeks": 5, "scores": bowled(2, 1), "fees": {"lineage": "10.00"}}
    make_league("one", **options)
    with_one = queries_once_warm()
    for slug in ("two", "three"):
        make_league(slug, **options)
        make_league(f"old-{slug}", first_night=datetime.date(2025, 9, 2), **options)
    assert queries_once_warm() == with_one <= 14
    assert sorted(worked_out) == ["one", "three", "two"]
    assert office.get("/admin/house/leagues/?year=2025").context["house"].lineage_owed == 80


def chart(client, first_day=TUESDAY):
    """Each row of the chart, as its day, its times, and who has each stretch of lanes."""
    week = client.get("/admin/house/lanes/", {"from": first_day}).context["week"]
    return [
        (
            f"{shift.start:%a %H:%M}-{shift.end:%H:%M}",
            {stretch.lanes: [slug for _, slug in stretch.leagues] for stretch in shift.stretches},
            shift.free_pairs,
        )
        for day in week.days
        for shift in day.shifts
    ]


def test_free_pairs_are_not_counted_until_the_center_has_its_number_of_lanes(office):
    make_league(weeks=5)
    chart = text(office.get("/admin/house/lanes/"))
    assert ("Tuesday 1–2" in chart, "Free pairs" in chart) == (True, False)


def test_the_chart_has_each_league_by_lane_and_time_with_clashes_and_free_pairs(office):
    house_of(8)
    make_league("early", teams=4, start_time="18:30")
    make_league("late", start_time="19:00")
    assert chart(office) == [
        ("Tue 18:30-19:00", {"1–4": ["early"], "5–8": []}, 2),
        ("Tue 19:00-19:30", {"1–2": ["early", "late"], "3–4": ["early"], "5–8": []}, 2),
        ("Tue 19:30-20:00", {"1–2": ["late"], "3–8": []}, 3),
    ]
    assert "Early and Late clash on lanes 1–2" in text(office.get("/admin/house/lanes/", {"from": TUESDAY}))


def test_the_home_page_warns_of_a_clash_in_the_coming_week(office):
    make_league("early", weeks=5)
    assert "clash" not in text(office.get("/admin/"))
    make_league("late", weeks=5)
    assert "Early and Late clash on lanes 1–2" in text(office.get("/admin/"))


def test_a_moved_match_is_on_its_own_day_and_a_position_round_keeps_its_lanes(office):
    league = make_league(teams=6)
    postpone_match(COMMAND_LINE, match_of(league, 1, 1), True, datetime.date(2026, 9, 5))
    postpone_match(COMMAND_LINE, match_of(league, 1, 3), True, None)
    assert [(when[:3], lanes) for when, lanes, _ in chart(office)] == [
        ("Tue", {"1–4": [], "5–6": ["tuesday"]}),
        ("Sat", {"1–2": ["tuesday"], "3–6": []}),
    ]
    Match.objects.filter(night__week=3).delete()
    league.nights.filter(week=3).update(kind="position")
    league.nights.filter(week=2).update(cancelled=True)
    assert chart(office, "2026-09-08") == []
    assert chart(office, "2026-09-15") == [("Tue 19:00-20:00", {"1–6": ["tuesday"]}, 0)]


@pytest.mark.parametrize("day", ["soon", "2026-02-30", "9999-12-31", "0001-01-01"])
def test_a_day_that_is_not_one_is_refused(office, day):
    assert "Give the first day as a date" in text(office.get("/admin/house/lanes/", {"from": day}))


def test_twelve_teams_on_lanes_17_to_28_of_24_are_queried(office):
    house_of(24)
    new = {"name": "Friday", "weekday": 4, "first_date": "2026-09-18", "weeks": 2, "teams": 12, "first_lane": 17}
    doubt = "The schedule runs to lane 28, but the center has only 24 lanes."
    asked = send(office, "/admin/new-league/", **new)
    assert (errors(asked), League.objects.count()) == (f"{doubt} Start on lane 13 or lower.", 0)
    assert "Use those lanes all the same" in text(asked)

    send(office, "/admin/new-league/", **new, lanes_anyway="on")
    assert doubt in text(office.get("/admin/leagues/friday/"))
    assert doubt in text(send(office, "/admin/leagues/friday/schedule/draw/"))
    assert doubt in errors(send(office, "/admin/leagues/friday/next-season/"))
    assert "the house has no lanes 25–28 for Friday" in text(office.get("/admin/house/lanes/"))
    assert send(office, "/admin/new-league/", **new | {"name": "Fits", "first_lane": 13}).status_code == 302
