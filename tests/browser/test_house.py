"""Choosing a known person as their name is typed, and the house's pages on a phone."""

import datetime

import pytest
from playwright.sync_api import expect

from league.queries.clock import today
from league.rules.house.average_book import bowling_year
from tests.browser.test_every_page import faults, faults_by_path


@pytest.fixture(scope="module")
def leagues(server):
    """Ottoline Varga has 21 games in one league, and a 300. The other is certified, and begins today."""
    bowlers = [{"bowler": "Ottoline Varga", "team": 1, "position": 1}]
    scores = [(week, 1, 1, "Ottoline Varga", *((300, 100, 107) if week == 1 else [169] * 3)) for week in range(1, 8)]
    began = datetime.date(bowling_year(today()) - 1, 9, 2)
    options = {"team_size": 1, "weeks": 7, "fees": {"lineage": "10.00"}}
    server.add_league("house-old", bowlers=bowlers, scores=scores, first_night=began, **options)
    server.add_league("house-new", first_night=today())
    server.python("Certification.objects.create(league=League.objects.get(slug='house-new'), card_fee=25)")


def test_a_known_person_is_chosen_by_keyboard_and_a_choice_does_not_outlast_the_name(server, leagues, page, sign_in):
    sign_in(page).goto(f"{server.url}/admin/leagues/house-new/teams/1/roster/")
    offer = page.get_by_role("option", name="Ottoline Varga 169 in 21 games")
    for label in ("Bowler 2", "Bowler 1"):
        name = page.get_by_label(label)
        name.fill("ottol")
        expect(offer).to_be_visible()
        name.press("ArrowDown")
        name.press("Enter")
        expect(name).to_have_value("Ottoline Varga")
    page.get_by_label("Bowler 2").fill("Zebedee Quark")
    expect(page.locator("[name=who_2]")).to_have_count(0)
    expect(page.locator("[name=average_1]")).to_have_attribute("placeholder", "169")
    assert faults(page) == []

    page.get_by_role("button", name="Save").click()
    page.wait_for_url("**/teams/")
    entries = server.sql(
        "SELECT bowler_id, entering_average FROM league_entry WHERE name = 'Ottoline Varga' ORDER BY id"
    )
    assert entries[1] == (entries[0][0], 169)


def test_the_houses_pages_are_accessible_and_fit_a_phone(server, leagues, page, sign_in):
    sign_in(page).set_viewport_size({"width": 360, "height": 640})
    paths = ["/admin/", "/admin/house/lanes/", "/admin/leagues/house-old/awards/", "/admin/leagues/house-new/cards/"]
    assert faults_by_path(page, server, paths) == {}
    page.get_by_role("button", name="everyone").click()
    expect(page.locator("[name=bowlers]:not(:checked)")).to_have_count(0)
