"""The page between a change and its saving."""

import datetime

import pytest

from league.models import Change
from league.queries.access import COMMAND_LINE
from league.services.office import rulings
from tests.amending import whole_season
from tests.leagues import make_league
from tests.office import bowled
from tests.pages import text

pytestmark = pytest.mark.django_db

SNOW, PUSH = "/admin/leagues/tuesday/schedule/snow/", {"week": 3, "how": "push"}


@pytest.fixture
def league(client, manager):
    client.force_login(manager)
    return make_league(teams=4, weeks=4, scores=bowled(4, 2))


def saving(preview):
    """What its Save button sends."""
    shown = preview.context
    return dict(shown["fields"]) | {"seen": shown["preview"].token, "done": shown["done"], "why": "Snow"}


def test_a_snow_week_sent_twice_is_pushed_once_and_says_that_it_was_saved(client, league):
    form = saving(client.post(SNOW, PUSH))
    first, second = client.post(SNOW, form, follow=True), client.post(SNOW, form, follow=True)
    assert second.redirect_chain == first.redirect_chain
    assert "It was sent twice, and done once." in text(second)
    assert league.nights.get(week=3).date == datetime.date(2026, 9, 22)


def test_a_double_click_on_save_says_saved_once(client, league):
    form = saving(client.post(SNOW, PUSH))
    client.post(SNOW, form)
    assert text(client.post(SNOW, form, follow=True)).count("Saved:") == 1


def test_a_reason_that_postgresql_could_not_hold_is_tidied_on_any_database(client, league):
    client.post(SNOW, saving(client.post(SNOW, PUSH)) | {"why": "Sn\0ow"})
    assert league.changes.first().why == "Snow"


def test_a_second_snow_week_with_a_preview_of_its_own_is_pushed_again(client, league):
    for _ in range(2):
        client.post(SNOW, saving(client.post(SNOW, PUSH)))
    assert league.nights.get(week=3).date == datetime.date(2026, 9, 29)


def test_the_same_change_previewed_in_two_tabs_is_saved_from_only_one(client, league):
    forms = [saving(client.post(SNOW, PUSH)) for _ in range(2)]
    client.post(SNOW, forms[0])
    assert "Nothing was saved: something else changed" in text(client.post(SNOW, forms[1]))
    assert league.nights.get(week=3).date == datetime.date(2026, 9, 22)


def test_an_undo_sent_twice_says_that_it_was_saved_and_goes_to_no_other_site(client, league):
    client.post(SNOW, saving(client.post(SNOW, PUSH)))
    address = f"/admin/leagues/tuesday/history/{Change.objects.first().pk}/undo/"
    form = saving(client.post(address)) | {"done": "//example.com/"}
    client.post(address, form, follow=True)
    again = client.post(address, form, follow=True)
    assert again.redirect_chain == [("/admin/leagues/tuesday/history/", 302)]
    assert "Saved: Undid: Snow week" in text(again)
    assert "was not undone" not in text(again)


def test_a_long_preview_holds_every_row(client, manager):
    client.force_login(manager)
    league = make_league(teams=12, weeks=10, scores=bowled(12, 10))
    rulings.amend_rules(COMMAND_LINE, league, whole_season(handicap_base=290), "Agreed")
    preview = client.post(f"/admin/leagues/tuesday/history/{Change.objects.first().pk}/undo/")
    averages = preview.context["preview"].groups["Averages and handicaps"]
    assert len(averages) == 24 * 11
    assert "Show the other 64" in text(preview)
    assert all(f"{move.what} {move.before} {move.after}" in text(preview) for move in averages[195:])
