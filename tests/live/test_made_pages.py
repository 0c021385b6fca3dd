"""The pages that the front process keeps."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from types import SimpleNamespace

import pytest

from league.queries import topics
from league.queries.clock import today
from league.server import pages
from league.server.messages import Answer
from league.views.public.cached import cached
from tests.desk import RemoteScreen
from tests.pages import text
from tests.streams import is_on, watching


class Site:
    """Stands in for the workers, the database and the clock of a page cache."""

    def __init__(self, monkeypatch, trails=False):
        self.version, self.edits, self.seconds = 1, "first", 0
        self.rendered, self.while_rendering = [], None
        self.route = SimpleNamespace(func=cached(print, lambda: self.version, trails=trails), kwargs={})
        monkeypatch.setattr(topics, "versions", lambda names: {topics.EDITS: self.edits})
        monkeypatch.setattr(pages, "perf_counter", self.clock)
        self.cache = pages.PageCache(self)

    def clock(self):
        self.seconds += 0.001
        return self.seconds

    async def respond(self, scope):
        answer = Answer(200, [(b"etag", self.route.func.etag({}).encode())], b"%d" % self.version)
        self.rendered.append(scope["path"])
        if self.while_rendering:
            await self.while_rendering()
        return answer

    async def visit(self, path="/", **headers):
        headers = [(name.encode(), value.encode()) for name, value in headers.items()]
        scope = {"scheme": "http", "path": path, "query_string": b"", "headers": headers}
        return int((await self.cache.respond(scope, self.route)).body)


def run(steps):
    """In a thread, since the browser tests leave an event loop running in this one."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, steps).result()


def test_one_rendering_serves_all_who_ask_at_once(monkeypatch):
    site = Site(monkeypatch)

    async def crowd():
        return await asyncio.gather(*(site.visit() for _ in range(50)))

    assert run(crowd()) == [1] * 50
    assert site.rendered == ["/"]


def test_whoever_arrives_after_a_change_never_gets_the_page_that_was_being_made_before_it(monkeypatch):
    site, later = Site(monkeypatch), []

    async def change_and_visit():
        site.version, site.while_rendering = 2, None
        later.append(asyncio.create_task(site.visit()))
        await asyncio.sleep(0)

    async def visits():
        site.while_rendering = change_and_visit
        return [await site.visit(), await later[0]]

    assert run(visits()) == [1, 2]


@pytest.mark.parametrize(
    ("trails", "seconds", "edits", "shown"),
    [(True, 9.9, "first", 1), (True, 10, "first", 2), (True, 0, "a correction", 2), (False, 0, "first", 2)],
)
def test_a_page_trails_only_if_it_may_for_ten_seconds_and_never_an_edit(monkeypatch, trails, seconds, edits, shown):
    site = Site(monkeypatch, trails)
    run(site.visit())
    site.version, site.edits = 2, edits
    site.seconds += seconds
    assert run(site.visit()) == shown


def test_each_host_has_its_own_copy(monkeypatch):
    site = Site(monkeypatch)
    for host in ("lanes.test", "bowl.example.com", "lanes.test"):
        run(site.visit(host=host))
    assert len(site.rendered) == 2


def test_a_compressed_page_is_kept_apart_however_it_was_asked_for():
    scope = {"scheme": "http", "path": "/", "query_string": b""}
    in_two_lines = [(b"accept-encoding", b"identity"), (b"accept-encoding", b"gzip")]
    assert pages.Address.of(scope | {"headers": in_two_lines}).takes_gzip


def test_the_pages_least_recently_asked_for_make_room(monkeypatch):
    monkeypatch.setattr(pages, "MOST_BYTES", 5000)
    site = Site(monkeypatch)
    for path in "abacab":
        run(site.visit(path))
    assert site.rendered == list("abcb")


def test_a_real_server_answers_conditional_requests_and_shows_a_game_in_the_standings_at_once(server):
    server.add_league("made", first_night=today(), team_size=1, games_per_night=1)
    standings = "/leagues/made/"
    with server.client() as public, closing(server.client("desk")) as desk, ExitStack() as stack:
        first = public.get(standings)
        asked_again = {"If-None-Match": first.headers["ETag"]}
        assert public.get(standings, headers=asked_again).status_code == 304
        assert "Sign out" in desk.get(standings, headers=asked_again).text
        assert public.get(standings).text == first.text

        assert RemoteScreen(desk, server.match_ids("made")[0]).type("X" * 12 + ">" + "9-" * 10) is None
        after = public.get(standings, headers=asked_again)
        assert after.status_code == 200
        assert after.text != first.text
        assert is_on(after.text, stack.enter_context(watching(public, standings)).next())


def test_a_real_server_shows_a_correction_at_once_on_a_page_that_trails(server):
    scores = [(1, team, 1, f"Bowler {team}A", 150, 150, 150) for team in (1, 2)]
    server.add_league("trailing", team_size=1, scores=scores)
    leaders = "/leagues/trailing/leaders/"
    with server.client() as public:
        assert "287" not in text(public.get(leaders))
        server.python(
            "from league.queries.access import COMMAND_LINE; from league.rules.entry.cursor import Spot\n"
            "from league.rules.facts import GameFact; from league.services.desk.scores import set_game\n"
            f"match = Match.objects.get(pk={server.match_ids('trailing')[0]})\n"
            "set_game(COMMAND_LINE, match, 0, Spot(1, 1), GameFact(total=287), why='misread')"
        )
        assert "287" in text(public.get(leaders))


def test_a_real_server_shows_at_once_that_keys_have_changed_a_finished_game(server):
    server.add_league("retyped", first_night=today(), team_size=1, games_per_night=1)
    with server.client() as public, closing(server.client("desk")) as desk:

        def pins():
            bowlers = public.get("/api/v1/leagues/retyped/bowlers/").json()["bowlers"]
            return {row["bowler"]: row["pins"] for row in bowlers}

        clerk = RemoteScreen(desk, server.match_ids("retyped")[0])
        assert clerk.type(">" + "9-" * 10 + "<" + "X" * 11 + "7") is None
        assert pins() == {"Bowler 1A": 297, "Bowler 2A": 90}
        assert clerk.type("b6") is None
        assert pins() == {"Bowler 1A": 296, "Bowler 2A": 90}
