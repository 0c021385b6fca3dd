"""The admin site's lists, which must read the same in each version of Django."""

import pytest
from bs4 import BeautifulSoup

from tests.leagues import make_league
from tests.office import bowled

pytestmark = pytest.mark.django_db


def test_a_long_list_goes_on_to_its_next_page_and_keeps_its_search(client, manager):
    make_league(teams=4, scores=bowled(4, 3))
    client.force_login(manager)

    first = BeautifulSoup(client.get("/admin/league/game/?q=Bowler").text, "html.parser")
    assert " ".join(first.select_one(".paginator").text.split()) == "1 2 72 games Show all"
    link = first.select_one(".paginator a")["href"]
    assert link == "?q=Bowler&p=2"

    second = BeautifulSoup(client.get(f"/admin/league/game/{link}").text, "html.parser")
    assert second.select_one(".paginator [aria-current]").text == "2"
    assert len(second.select("#result_list tbody tr")) == 22
