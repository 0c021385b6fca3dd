"""Public pages can be kept for as long as their version and the day last."""

import datetime
from functools import partial

import pytest

from league.queries.access import COMMAND_LINE
from league.rules.entry.cursor import Spot
from league.rules.facts import GameFact
from league.services.desk.scores import set_game
from league.views.public import cached
from tests.desk import Screen
from tests.leagues import edit, make_league, match_of
from tests.pages import mid_season, public_paths, text
from tests.visitor import Visitor

pytestmark = pytest.mark.django_db

LEADERS = "/leagues/tuesday/leaders/"


@pytest.fixture
def league():
    return make_league(**mid_season())


@pytest.fixture
def client():
    return Visitor()


def was_rendered(response):
    return not response.was_kept


def test_every_page_asked_for_again_is_the_same_and_costs_at_most_two_queries(
    client, league, django_assert_max_num_queries
):
    entry = league.entries.first()
    others = [f"/bowlers/{entry.bowler_id}/", "/api/v1/leagues/tuesday/standings/"]
    for path in [*public_paths("tuesday", entry.pk), *others]:
        first = client.get(path)
        assert first["Cache-Control"] == "no-cache"
        with django_assert_max_num_queries(2):
            again = client.get(path)
        assert not was_rendered(again), path
        assert Visitor().get(path).content == first.content
        assert "csrfmiddlewaretoken" not in again.text


def test_a_correction_shows_at_once(client, league):
    assert "287" not in text(client.get(LEADERS))
    set_game(COMMAND_LINE, match_of(league), 0, Spot(1, 1), GameFact(total=287), why="Misread")
    assert "287" in text(client.get(LEADERS))


def test_a_ball_renews_the_home_page_but_not_the_leaders_or_a_persons_page(client, league):
    pages = ["/", LEADERS, f"/bowlers/{league.entries.first().bowler_id}/"]
    assert all(was_rendered(client.get(path)) for path in pages)
    assert Screen(match_of(league, 3)).type("7") is None
    assert [was_rendered(client.get(path)) for path in pages] == [True, False, False]


def test_a_new_day_renews_a_page(client, league, monkeypatch):
    client.get(LEADERS)
    monkeypatch.setattr(cached, "today", lambda: datetime.date(2099, 1, 1))
    assert was_rendered(client.get(LEADERS))


def test_staff_neither_get_the_cached_page_nor_leave_theirs(client, league, manager):
    for signed_in in (False, True, False):
        client.force_login(manager) if signed_in else client.logout()
        assert ("Sign out" in client.get(LEADERS).text) == signed_in


def test_a_league_that_is_hidden_goes_from_every_cached_page(client, league):
    other, entry = make_league("other", **mid_season()), league.entries.first()
    edit(other, other.entries.first(), bowler=entry.bowler)
    pages = ["/", "/search/?q=1a", "/api/v1/", f"/leagues/tuesday/bowlers/{entry.pk}/"]
    pages.append(f"/bowlers/{entry.bowler_id}/")
    assert all("/leagues/other/" in client.get(path).text for path in pages)
    assert client.get("/leagues/other/leaders/").status_code == 200
    edit(other, other, hidden=True)
    assert not any("/leagues/other/" in client.get(path).text for path in pages)
    assert client.get("/leagues/other/leaders/").status_code == 404


def test_a_version_is_spelled_the_same_whatever_order_its_set_is_in():
    first, second = (cached.cached(print, partial(frozenset, order)).etag({}) for order in ([0, 8], [8, 0]))
    assert list(frozenset([0, 8])) != list(frozenset([8, 0]))
    assert first == second
