"""A draft is private to its thread, and leaves nothing behind."""

from contextlib import nullcontext

import pytest
from django.db.models import F

from league.models import League, Team
from league.services.drafts import draft_of
from tests.leagues import make_league
from tests.server import Server


@pytest.mark.parametrize("is_cut_short", [False, True])
def test_what_is_written_on_a_draft_reaches_neither_the_league_nor_the_next_draft(db, is_cut_short):
    league = make_league(teams=2)
    with pytest.raises(KeyError) if is_cut_short else nullcontext(), draft_of(league):
        assert Team.objects.update(name=F("number")) == 2
        if is_cut_short:
            raise KeyError
    assert [team.name for team in Team.objects.order_by("number")] == ["Team 1", "Team 2"]
    with draft_of(None):
        assert not League.objects.exists()
        assert not Team.objects.exists()


TWO_AT_ONCE = """
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier
from league.services.drafts import draft_of

def leagues_seen(league, both=Barrier(2, timeout=60)):
    with draft_of(league):
        both.wait()
        seen = " ".join(League.objects.values_list("slug", flat=True))
        both.wait()
    return seen

with ThreadPoolExecutor(2) as threads:
    print(*threads.map(leagues_seen, League.objects.order_by("slug")), sep=", ")
"""


def test_two_threads_have_a_draft_each(tmp_path):
    with Server(tmp_path) as server:  # in the tests' own process, Django shares a database in memory between threads
        server.add_league("friday")
        server.add_league("tuesday")
        assert server.python(TWO_AT_ONCE) == "friday, tuesday\n"
