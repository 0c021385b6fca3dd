"""The dates on the money pages, when a match is not bowled on its night."""

import pytest

from tests.clock import Clock
from tests.desk_forms import Forms
from tests.leagues import day, make_league, match_of
from tests.pages import text

MONEY, GRID = "/admin/leagues/tuesday/money/", "/desk/tuesday/1/payments/"
NIGHT, MAKE_UP = day(1), day(1, later=3)


@pytest.fixture
def clock(monkeypatch, settings):
    return Clock(monkeypatch, settings, NIGHT)


@pytest.fixture
def league(clock, managing):
    """Teams 1 and 2 meet on lanes 1-2, and Teams 3 and 4 on lanes 3-4."""
    return make_league(teams=4, team_size=1, fees={"lineage": "10.00"})


def postpone(client, match, date=MAKE_UP):
    assert Forms(client, match)("postpone", postponed="on", date=date) is None


def bowl(client, match, games=(1, 2, 3)):
    for game in games:
        for side in (0, 1):
            assert Forms(client, match).cell(f"{side}.{game}.1", "150") == {}


def make_up(client, match):
    assert Forms(client, match)("bowl-now", lane=match.lane) is None
    bowl(client, match)


def key(league, name):
    return f"bowler-{league.entries.get(name=name).pk}"


def statement(client, league, name, **query):
    lines = client.get(f"{MONEY}accounts/{key(league, name)}/", query).context["lines"]
    return [(line.date, line.what) for line in lines]


def test_a_fee_has_the_day_of_its_own_match(client, league, clock):
    postpone(client, match_of(league))
    bowl(client, match_of(league, lane=3))
    clock.advance(3)
    make_up(client, match_of(league))
    assert statement(client, league, "Bowler 1A") == [(MAKE_UP, "Week 1, Team 1")]
    assert statement(client, league, "Bowler 3A") == [(NIGHT, "Week 1, Team 3")]
    assert "Tue 1 Sep 2026" in text(client.get(GRID))

    assert statement(client, league, "Bowler 1A", date=NIGHT) == []
    assert len(statement(client, league, "Bowler 1A", date=MAKE_UP)) == 1


@pytest.mark.parametrize(("later", "shown"), [(3, "Fri 4 Sep 2026"), (10, "Fri 11 Sep 2026")])
def test_a_night_whose_matches_have_all_moved_takes_its_envelopes_along(client, league, clock, later, shown):
    date = day(1, later)
    for lane in (1, 3):
        postpone(client, match_of(league, lane=lane), date)
    clock.advance(later)
    make_up(client, match_of(league))
    client.post(GRID, {"payer": key(league, "Bowler 1A"), "amount": "10"})

    for address in (GRID, MONEY, f"{MONEY}cashbook/"):
        page = text(client.get(address))
        assert shown in page
        assert "Tue 1 Sep 2026" not in page
    lines = [(date, "Week 1, Team 1"), (date, "Payment")]
    assert statement(client, league, "Bowler 1A") == lines
    assert statement(client, league, "Bowler 1A", week=1) == lines
    assert statement(client, league, "Bowler 1A", date=NIGHT) == []


def test_a_night_put_off_with_no_date_says_so_and_its_money_keeps_the_day_it_began(client, league):
    bowl(client, match_of(league), games=[1])
    client.post(GRID, {"payer": key(league, "Bowler 1A"), "amount": "10"})
    for lane in (1, 3):
        postpone(client, match_of(league, lane=lane), date="")
    assert "Tuesday · Postponed" in text(client.get(GRID))
    assert "Week 1 Postponed" in text(client.get(MONEY))
    assert statement(client, league, "Bowler 1A") == [(NIGHT, "Week 1, Team 1"), (NIGHT, "Payment")]
