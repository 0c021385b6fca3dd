"""Event streams from a real server. Writes made by `server.python` come from another process."""

import time
from contextlib import ExitStack

import psutil
import pytest

from league.queries.clock import today
from league.server.letters import CHECK_SECONDS
from tests.desk import RemoteScreen
from tests.pages import words
from tests.server import Server
from tests.streams import is_on, stream_path, watching


@pytest.fixture(scope="module")
def desk(server):
    return server.client("desk")


@pytest.fixture
def public(server):
    with server.client() as client:
        yield client


def tonight(server, slug, **options):
    """A new league's first match, and the address of its live sheet."""
    server.add_league(slug, first_night=today(), **options)
    return server.match_ids(slug)[0], f"/leagues/{slug}/weeks/1/lanes/1/"


def test_a_screen_starts_with_what_happened_since_its_page_was_loaded(server, desk, public):
    match, sheet = tonight(server, "snapshot")
    loaded = public.get(sheet).text
    RemoteScreen(desk, match).type("X 7/")
    with watching(public, stream_path(loaded)) as screen:
        snapshot = screen.next()
    assert is_on(public.get(sheet).text, snapshot)
    assert not is_on(loaded, snapshot)


def test_after_a_burst_of_balls_every_screen_ends_on_the_last_version(server, desk, public):
    match, sheet = tonight(server, "burst")
    pages = [sheet, sheet, "/leagues/burst/", "/overhead/1/", "/"]
    with ExitStack() as stack:
        screens = [stack.enter_context(watching(public, page)) for page in pages]
        first = [screen.next() for screen in screens]
        clerk = RemoteScreen(desk, match)
        for key in "X" * 24 + ">" + "9-" * 20:
            assert clerk.type(key) is None
        for page, screen, before in zip(pages, screens, first, strict=True):
            screen.until_same_as(public.get(f"{page}?afresh").text)  # the home page as it was kept may trail
            assert screen.showing != before, page


def test_a_correction_reaches_the_sheets_of_later_weeks(server, public):
    scores = [(1, team, at + 1, f"Bowler {team}{'AB'[at]}", 150, 150, 150) for team in (1, 2) for at in (0, 1)]
    server.add_league("corrected", scores=scores)
    sheet = "/leagues/corrected/weeks/2/lanes/1/"
    with watching(public, sheet) as screen:
        assert "177" not in words(screen.next())
        server.python(
            "from league.queries.access import COMMAND_LINE; from league.rules.entry.cursor import Spot\n"
            "from league.rules.facts import GameFact; from league.services.desk.scores import set_game\n"
            f"match = Match.objects.get(pk={server.match_ids('corrected')[0]})\n"
            "set_game(COMMAND_LINE, match, 0, Spot(1, 1), GameFact(total=231), why='misread')"
        )
        screen.until("177")  # 231, 150 and 150


def test_hiding_a_league_ends_its_public_streams_and_no_others(server, desk, public):
    _, sheet = tonight(server, "hiding")
    match, other_sheet = tonight(server, "staying")
    streams = [stream_path(public.get(page).text) for page in (sheet, "/leagues/hiding/")]
    with ExitStack() as stack:
        *screens, other, home = [stack.enter_context(watching(public, each)) for each in (*streams, other_sheet, "/")]
        assert "Hiding" in home.next()
        server.python(
            "from league.queries.access import COMMAND_LINE; from league.services.changes import change\n"
            "league = League.objects.get(slug='hiding'); league.hidden = True\n"
            "with change(COMMAND_LINE, league, 'Hid it') as log: log.save(league)"
        )
        for screen, stream in zip(screens, streams, strict=True):
            screen.until_closed()
            assert public.get(stream).status_code == 404
        home.until_same_as(public.get("/").text)
        assert "Hiding" not in home.showing
        RemoteScreen(desk, match).type("X")
        other.until_same_as(public.get(other_sheet).text)


def test_revoking_a_link_ends_the_phones_stream(server, public):
    match, _ = tonight(server, "revoking")
    server.sql(f"UPDATE league_match SET link_key = 'the-key' WHERE id = {match}")
    stream = stream_path(public.get(f"/lane/{match}/the-key/").text)
    with watching(public, stream) as screen:
        screen.next()
        server.python(
            "from league.queries.access import COMMAND_LINE; from league.services.desk.match_day import revoke_link\n"
            f"revoke_link(COMMAND_LINE, Match.objects.get(pk={match}))"
        )
        screen.until_closed()
    assert public.get(stream).status_code == 404


@pytest.mark.parametrize("edit", ["is_active = false", "password = 'another'", "role = 'secretary'"])
def test_a_stream_of_a_hidden_league_ends_with_the_accounts_right_to_it(server, edit):
    name = edit.split()[0].replace("_", "-")
    server.add_league(name, hidden=True)
    server.python(f"User(username='{name}', role='desk', password=User.objects.get(username='desk').password).save()")
    client = server.client(name)
    stream = stream_path(client.get(f"/leagues/{name}/").text)
    with watching(client, stream) as screen:
        screen.next()
        server.sql(
            f"UPDATE league_user SET {edit} WHERE username = '{name}'",
            f"UPDATE league_topic SET version = '{name}' WHERE name = 'house'",  # spares the wait for a heartbeat
        )
        screen.until_closed()
    assert client.get(stream).status_code == 404


def test_only_an_address_that_a_page_gave_out_is_a_stream(public):
    stream = stream_path(public.get("/").text)
    for path in ("/live/", "/live/%00", "/live/é:é", stream[:-1], stream.replace("/live/", "/live/A")):
        assert public.get(path).status_code == 404
    assert public.post(stream).status_code == 405
    assert public.get(stream, headers={"Host": "scores.example.com"}).status_code == 400


@pytest.fixture
def new_server(tmp_path):
    """The shared server keeps the threads that its pools have started for other tests."""
    with Server(tmp_path) as server:
        server.add_accounts()
        server.start()
        time.sleep(2 * CHECK_SECONDS)  # its background threads open their connections at their first check
        yield server


def test_a_screen_holds_no_thread_or_connection_and_leaves_nothing_behind(new_server):
    server, desk, public = new_server, new_server.client("desk"), new_server.client()
    match, sheet = tonight(server, "crowd")
    stream, process = stream_path(public.get(sheet).text), psutil.Process(server.process.pid)
    with ExitStack() as stack:
        screens = [stack.enter_context(watching(public, stream)) for _ in range(80)]
        RemoteScreen(desk, match).type("X")
        page = public.get(sheet).text
        for screen in screens:
            screen.until_same_as(page)
        assert process.num_threads() < len(screens) / 4
        assert 0 < server.connections() < len(screens) / 4
        crowded = process.num_fds()
    for _ in range(600):
        if process.num_fds() <= crowded - 80:
            return
        time.sleep(0.1)
    pytest.fail("The screens' sockets stayed open")
