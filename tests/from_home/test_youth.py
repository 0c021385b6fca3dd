"""A youth league shows the public only first names and initials."""

import datetime
import html
import re

import pytest
from django.urls import reverse

from league.exchange.league_toml import write_toml
from league.models import Adjustment, Entry, League, Series
from league.rules.short_names import short_name
from league.services.changes import renew_stamp
from tests.clock import Clock
from tests.leagues import make_league, match_of

NAMES = ["Ada Zzvale", "Ada Zzvine", "ZZSTONE, BO", "Cy de la Zzcruz Jr."]


@pytest.mark.parametrize(
    ("name", "short"),
    [
        ("Sam Spare", "Sam S."),
        ("O'NEAL, BEN", "Ben O."),
        ("Mary-Jo (Mo) Ávila-Smith", "Mary-Jo M. Á."),
        ("Spare Jr., Sam", "Sam S. Jr."),
        ("Sam S.", "Sam S."),
        ("Cher", "Cher"),
        ("", ""),
    ],
)
def test_a_short_name(name, short):
    assert short_name(name) == short


@pytest.fixture
def juniors(db, monkeypatch, settings):
    """Singles, so its teams have its bowlers' names. It is week 2, part bowled, with a guest and a ruling."""
    Clock(monkeypatch, settings, datetime.date(2026, 9, 8))
    bowlers = [{"bowler": name, "team": team, "position": 1} for team, name in enumerate(NAMES, 1)]
    scores = [(1, team, 1, name, 300, 250, 100 + team) for team, name in enumerate(NAMES, 1)]
    scores += [(2, team, 1, name, 120) for team, name in enumerate(NAMES, 1)]
    league = make_league("juniors", youth=True, teams=4, team_size=1, bowlers=bowlers, scores=scores)
    for number, name in enumerate(NAMES, 1):
        league.teams.filter(number=number).update(name=name)
    Adjustment.objects.create(team=league.teams.first(), week=1, won=-1, reason="ada zzvale bowled out of turn")
    Series.objects.create(match=match_of(league, 2), side=0, guest="Di Zzguest").games.create(number=1, total=99)
    renew_stamp(league)
    return league


def crawl(client, *starts):
    """Every page that can be reached from those, by its address."""
    pages, waiting = {}, list(starts)
    while waiting:
        address = waiting.pop()
        if address in pages or address.startswith(("/static/", "/centre/", "/accounts/", "/admin/", "/help/")):
            continue
        pages[address] = client.get(address).text
        for link in re.findall(r'(?:href="|"http://testserver)([/?][^"#]*)', pages[address]):
            waiting.append(html.unescape(address.partition("?")[0] + link if link.startswith("?") else link))
    return pages


def test_no_public_page_file_or_json_has_a_surname(client, juniors):
    people = [f"/bowlers/{entry.bowler_id}/" for entry in juniors.entries.all()]
    pages = crawl(client, "/", "/api/v1/", "/overhead/1/", "/overhead/3/", "/lobby/", "/search/?q=ada", *people)
    assert [address for address, page in pages.items() if re.search(r"(?i)zz(vale|vine|stone|cruz|guest)", page)] == []
    for address in ("/leagues/juniors/bowlers/", "/api/v1/leagues/juniors/bowlers/", "/lobby/", "/search/?q=ada"):
        assert "Ada Z." in pages[address]
    assert "Di Z." in pages["/leagues/juniors/weeks/2/lanes/1/"]
    assert any("?csv=" in address for address in pages)


def test_searching_for_a_surname_finds_nobody_unless_you_are_staff(client, clerk, juniors):
    for query in ("zzvale", "Ada Zzvale"):
        assert "/leagues/juniors/" not in client.get("/search/", {"q": query}).text
    client.force_login(clerk)
    assert "Ada Zzvale" in client.get("/search/", {"q": "zzvale"}).text


def test_staff_keep_full_names_even_after_the_public_has_looked(client, clerk, juniors):
    client.get("/leagues/juniors/bowlers/")
    client.get("/overhead/1/")
    client.force_login(clerk)
    assert "Ada Zzvale" in client.get("/leagues/juniors/bowlers/").text
    assert re.search("(?i)zz(vale|vine|stone|cruz)", client.get(f"/match/{match_of(juniors, 2).pk}/").text)


def test_an_adult_league_does_not_lend_a_junior_its_full_name(client, juniors):
    young = juniors.entries.get(name="Ada Zzvale")
    own_page = f"/leagues/juniors/bowlers/{young.pk}/"
    assert "this-is-me" in client.get(own_page).text
    adult = Entry.objects.create(league=make_league(), bowler=young.bowler, name=young.name)
    for address in (f"/leagues/tuesday/bowlers/{adult.pk}/", f"/bowlers/{young.bowler_id}/"):
        page = client.get(address).text
        assert ("Ada Zzvale" in page, "juniors" in page) == (True, False)
    page = client.get(own_page).text
    assert ("/leagues/tuesday/" in page, "this-is-me" in page) == (False, False)


def test_the_weeks_printed_pack_has_full_names_as_the_other_sheets_do(managing, juniors):
    assert "Ada Zzvale" in managing.get(reverse("office-pack", args=["juniors", 1])).text


def test_new_league_asks_and_the_league_folder_keeps_it(managing, juniors):
    assert (juniors.youth, "youth = true" in write_toml(juniors)) == (True, True)
    fields = {"name": "Bantams", "weekday": 1, "start_time": "10:00", "first_date": "2026-09-15", "weeks": 3}
    fields |= {"first_lane": 9, "teams": 2, "team_size": 2, "games_per_night": 2, "preset": "four-point", "youth": "on"}
    assert "It is a youth league" in managing.get("/admin/new-league/").text
    managing.post("/admin/new-league/", fields)
    assert League.objects.get(name="Bantams").youth
