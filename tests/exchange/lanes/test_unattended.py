"""A scorer's export on a schedule, with nobody there to answer."""

import datetime

import pytest
from django.utils import timezone

from league.exchange import importing
from league.exchange.findings import About
from league.models import Match, Series
from tests.exchange.test_lanes_go_on import at_the_desk
from tests.scorers import G90, G159, event, games_on, lanes_league, night, series, take, xml

ZOE = "Zoë Ibáñez"
HEAD = "Lane,Name,Game,Score\n"


@pytest.fixture
def minutes_pass(monkeypatch, settings, tmp_path):
    settings.DATA = tmp_path
    now = [timezone.now()]
    monkeypatch.setattr(timezone, "now", lambda: now[-1])
    return lambda minutes: now.append(now[-1] + datetime.timedelta(minutes=minutes))


def test_a_bare_total_counts_once_it_has_stood_for_a_while(league, minutes_pass):
    findings = take(league, f"{HEAD}1,Zoe,1,44", week=1, unattended=True)
    assert "1 game that may not be over" in str(findings.notes[About.LEFT_OUT])
    for minutes, total in [(14, 44), (2, 131), (14, 131)]:
        minutes_pass(minutes)
        take(league, f"{HEAD}1,Zoe,1,{total}", week=1, unattended=True)
        assert games_on(league)[ZOE] == ["", "", ""]
    minutes_pass(1)
    take(league, f"{HEAD}1,Zoe,1,131", week=1, unattended=True)
    assert games_on(league)[ZOE] == [131, "", ""]


def test_a_bare_total_counts_for_the_next_game_a_count_of_frames_or_a_person(league, minutes_pass):
    take(league, f"{HEAD}1,Zoe,1,131\n1,Zoe,2,9", week=1, unattended=True)
    assert games_on(league)[ZOE] == [131, "", ""]
    take(league, "Lane,Name,Game,Score,Frames\n1,Zoe,2,140,10", week=1, unattended=True)
    take(league, f"{HEAD}1,Zoe,3,150", week=1)
    assert games_on(league)[ZOE] == [131, 140, 150]


def test_a_postponed_match_with_no_date_is_left_out(league, minutes_pass):
    Match.objects.filter(lane=1).update(postponed=True)
    take(league, "Lane,Name,Game,Score,Frames\n1,Zoe,1,140,10\n4,Nell,1,150,10", week=1, unattended=True)
    assert (games_on(league)[ZOE][0], games_on(league, 4)["Nell Ford"][0]) == ("", 150)


def test_undo_on_a_history_page_that_is_one_import_old_takes_back_the_night(client, manager, league):
    client.force_login(manager)
    take(league, night(series(1, 1, "Zoe", "X|7|")), unattended=True)
    address = f"/admin/leagues/tuesday/history/{league.changes.first().pk}/undo/"
    assert address in client.get("/admin/leagues/tuesday/history/").text
    take(league, night(series(1, 1, "Zoe", G159)), unattended=True)
    page = client.post(address)
    assert page.status_code == 200
    client.post(address, {"seen": page.context["preview"].token})
    assert not Series.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_a_match_that_the_desk_keeps_keying_is_left_out_alone(monkeypatch):
    league, step, totals = lanes_league(), importing.follow_nights, iter(range(100, 200))

    def interrupted(*arguments):
        at_the_desk(league, next(totals), lane=3)
        return step(*arguments)

    monkeypatch.setattr(importing, "follow_nights", interrupted)
    games = [series(1, 1, "Zoe", G159), series(2, 1, "Ray", G90), series(4, 1, "Nell", G90), series(4, 2, "Otis", G90)]
    findings = take(league, xml(event(*games)), unattended=True)
    assert (games_on(league)[ZOE][0], games_on(league, 4)["Nell Ford"][0]) == (159, "")
    assert "the desk is entering that match" in str(findings.notes[About.LEFT_OUT])
