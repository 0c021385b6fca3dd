"""What holds for every public page, file and feed."""

import datetime
import gzip
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from league.models import Adjustment, Bowler, Entry, League, Team, User
from league.queries.access import COMMAND_LINE
from league.services.changes import renew_stamp
from league.services.desk import match_day
from league.services.office import schedule, teams
from tests.leagues import make_league, match_of
from tests.pages import crawl, download, mid_season, public_paths, text

pytestmark = pytest.mark.django_db
RULES = [
    {"teams": 3, "points": {"bowler_game": 1}, "standings": {"segment_starts": [3], "rank_by": "percentage"}},
    {
        "teams": 3,
        "handicap": {"method": "difference"},
        "bye": {"points": "none"},
        "standings": {"segment_starts": [40]},
    },
    {
        "teams": 2,
        "handicap": {"method": "none"},
        "scoring": "no-tap-9",
        "scores": [(w, t, 1, f"Bowler {t}A", "9 " * 9 + "999", 99, 99) for w in (1, 2) for t in (1, 2)],
        "team_size": 1,
    },
]


def api_paths(slug):
    return [f"/api/v1/leagues/{slug}/{part}/" for part in ("standings", "weeks", "weeks/2", "bowlers")]


def all_paths(league):
    calendar = f"/leagues/{league.slug}/teams/1/calendar.ics"
    return [*public_paths(league.slug, league.entries.first().pk), calendar, "/api/v1/", *api_paths(league.slug)]


@pytest.mark.parametrize("settings", RULES)
def test_every_link_and_download_works_whatever_the_rules(client, settings):
    make_league(**mid_season(**settings))
    found = crawl(client, "/leagues/tuesday/")
    assert "/leagues/tuesday/weeks/4/recaps/" in found
    assert any(path.endswith("?csv=race") for path in found)


def test_every_link_works_after_an_eventful_season(client):
    league = make_league(**mid_season(weeks=6))
    match_day.declare_forfeit(COMMAND_LINE, match_of(league, 3), 0)
    match_day.postpone(COMMAND_LINE, match_of(league, 4), True, None)
    schedule.snow_week(COMMAND_LINE, league.nights.get(week=5), schedule.Snow.DROP, None)
    teams.withdraw(COMMAND_LINE, league.teams.get(number=4), 6)
    teams.add_teams(COMMAND_LINE, league, ["Latecomers"], 6)
    schedule.add_roll_off(COMMAND_LINE, league, league.teams.all()[:2], datetime.date(2099, 1, 1), None)
    found = crawl(client, "/leagues/tuesday/")
    assert "This week was canceled" in text(found["/leagues/tuesday/weeks/5/"])
    assert "Postponed" in text(found["/leagues/tuesday/weeks/4/"])
    assert "Roll-off" in text(found["/leagues/tuesday/schedule/"])
    assert all(client.get(path).status_code == 200 for path in all_paths(league))


def test_a_league_with_nothing_in_it_says_what_comes_next(client):
    assert "There are no leagues yet" in text(client.get("/"))
    League.objects.create(name="New", slug="new")
    make_league(bowlers=[])
    assert "No teams yet" in text(crawl(client, "/leagues/new/")["/leagues/new/"])
    assert "after the first night" in text(crawl(client, "/leagues/tuesday/")["/leagues/tuesday/leaders/"])
    assert all(client.get(path).status_code == 200 for path in ["/", "/lobby/", *api_paths("tuesday")])


def test_every_page_takes_as_many_queries_for_32_teams_as_for_4(client):
    def counts(teams):
        League.objects.update(hidden=True)
        league, taken = make_league(f"of-{teams}", **mid_season(teams)), []
        for path in all_paths(league):
            renew_stamp(league)
            with CaptureQueriesContext(connection) as queries:
                assert client.get(path).status_code == 200
            taken.append(len(queries))
        return taken

    assert counts(4) == counts(32)


def test_unchanged_standings_take_one_query_and_are_sent_compressed_if_asked(client, django_assert_num_queries):
    make_league(**mid_season())
    plain = client.get("/leagues/tuesday/")
    zipped = client.get("/leagues/tuesday/", headers={"Accept-Encoding": "gzip"})
    with django_assert_num_queries(1):
        assert client.get("/leagues/tuesday/", headers={"If-None-Match": zipped["ETag"]}).status_code == 304
    assert gzip.decompress(zipped.content) == plain.content


def test_the_kept_page_is_never_a_signed_in_readers(client, manager):
    make_league()
    client.force_login(manager)
    assert "Sign out" in client.get("/leagues/tuesday/").text
    client.logout()
    assert "Sign out" not in client.get("/leagues/tuesday/").text


def test_a_hidden_league_shows_nowhere(client, manager):
    shown, hidden = make_league("shown", **mid_season()), make_league("secret", **mid_season(hidden=True))
    hidden.entries.filter(name="Bowler 1A").update(bowler=shown.entries.first().bowler)
    assert {client.get(path).status_code for path in all_paths(hidden) if "secret" in path} == {404}
    assert not [path for path in all_paths(shown) if "secret" in client.get(path).text.lower().replace("secretary", "")]
    client.force_login(manager)
    assert "Hidden from the public" in client.get("/leagues/secret/").text
    assert "Secret" not in client.get("/lobby/").text + client.get("/api/v1/").text
    assert {client.get(path).status_code for path in api_paths("secret")} == {404}


def test_contact_details_show_nowhere_and_member_ids_only_to_the_leagues_secretary(client):
    league = make_league(**mid_season(2))
    Bowler.objects.filter(name="Bowler 1A").update(email="private@example.com", phone="private", member_id="private-7")
    pages = [*crawl(client, "/leagues/tuesday/").values(), *map(client.get, all_paths(league))]
    assert not any("private" in page.text for page in pages)
    client.force_login(secretary := User.objects.create_user("secretary", role="secretary"))
    assert "member_id" not in download(client, "/leagues/tuesday/final-averages/", "averages")[0]
    league.secretaries.add(secretary)
    assert download(client, "/leagues/tuesday/final-averages/", "averages")[0]["member_id"] == "private-7"
    assert "private-7" in client.get("/leagues/tuesday/honours/").text


def test_names_stay_text_in_pages_and_spreadsheets(client):
    league, name = make_league(**mid_season(2)), '=<script>"Zoë"</script>'
    League.objects.update(name=name)
    Team.objects.filter(number=1).update(name=name)
    Entry.objects.filter(name="Bowler 1A").update(name=name, division=name)
    Adjustment.objects.create(team=league.teams.first(), week=1, won=1, reason=name)
    renew_stamp(league)
    pages = crawl(client, "/leagues/tuesday/") | {
        path: client.get(path) for path in ("/", "/lobby/", "/search/?q=<script>")
    }
    for path, page in pages.items():
        if "csv=" in path:
            assert page.content.startswith(b"\xef\xbb\xbf")
            assert not re.search(r'(^|,)"?=', page.text, re.MULTILINE), path
        elif ".ics" not in path:
            assert "<script>" not in page.text, path
    assert f"'{name}" in [row["name"] for row in download(client, "/leagues/tuesday/", "standings")]


@pytest.mark.parametrize(
    "path",
    [
        *(f"{kind}/{number}/" for kind in ("weeks", "teams", "bowlers", "segments") for number in (999999, "9" * 30)),
        *("weeks/0/sheet/", "weeks/9/recaps/", "teams/9/calendar.ics", "?csv=", "?csv=%00", "leaders/?csv=nothing"),
    ],
)
def test_what_does_not_exist_is_not_found(client, path):
    make_league()
    assert client.get(f"/leagues/tuesday/{path}").status_code == 404
