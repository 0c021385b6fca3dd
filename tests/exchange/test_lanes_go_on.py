"""The lanes go on while a file is imported, previewed or exported. Events are ordered, never timed."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connections

from league.exchange import importing
from league.exchange.findings import About
from league.exchange.folders import import_files
from league.models import Game, League
from league.queries.access import COMMAND_LINE
from league.rules.entry.cursor import Spot
from league.rules.facts import GameFact
from league.rules.refusal import Refused
from league.services.desk.scores import set_game
from league.services.draft_saving import ATTEMPTS
from tests.files import bring, stored, table_import
from tests.leagues import league_files, make_league, match_of
from tests.office import one_step
from tests.server import Server

pytestmark = pytest.mark.django_db(transaction=True)

FILE = "Week,Team,Bowler,Gm1\n1,1,Bowler 1A,111\n1,1,Sid Sub,112\n"


def at_the_desk(league, total, lane=3):
    """Enter a game from another thread, and wait for it. If the lock is held, this raises."""

    def enter():
        try:
            set_game(COMMAND_LINE, match_of(league, 1, lane), 0, Spot(1, 1), GameFact(total=total))
        finally:
            connections.close_all()

    with ThreadPoolExecutor(1) as pool:
        pool.submit(enter).result()


@pytest.fixture
def league():
    return make_league(teams=4)


@pytest.fixture
def meanwhile(monkeypatch):
    """Have something happen each time that a step of the work is reached."""

    def arrange(module, name, happening):
        step = getattr(module, name)

        def interrupted(*args, **kwargs):
            happening()
            return step(*args, **kwargs)

        monkeypatch.setattr(module, name, interrupted)

    return arrange


@pytest.mark.parametrize("step", ["run", "preview", "dry_run"])
def test_another_match_is_scored_while_an_import_is_worked_out(league, meanwhile, step):
    totals = [200]
    meanwhile(importing, "follow_nights", lambda: at_the_desk(league, totals.pop()))  # a second attempt would find none
    getattr(table_import(league, "scores", FILE), step)()
    imported = {"Bowler 1A,111", "Sid Sub,112"} if step == "run" else set()
    scored = {row for row in stored(league, "scores", "bowler,game1") if not row.endswith(",")}
    assert scored == {"Bowler 3A,200", *imported}


def test_a_game_is_scored_while_a_folder_is_worked_out(league, meanwhile):
    meanwhile(importing, "follow_nights", lambda: at_the_desk(league, 200))
    friday = make_league("friday", scores=[(1, 1, 1, "Bowler 1A", 111)])
    assert stored(friday, "scores", "bowler,game1") == ["Bowler 1A,111"]
    assert "Bowler 3A,200" in stored(league, "scores", "bowler,game1")


def test_a_score_entered_meanwhile_in_the_same_match_is_seen_and_never_doubled(league, meanwhile):
    totals = [200]
    meanwhile(importing, "follow_nights", lambda: totals and at_the_desk(league, totals.pop(), lane=1))
    findings = bring(league, "scores", FILE)
    assert "Team 1 in week 1: Bowler 1A, game 1: 200 becomes 111" in findings.notes[About.REPLACED]
    assert stored(league, "scores", "bowler,game1") == ["Bowler 1A,111", "Sid Sub,112"]


def test_an_import_that_is_overtaken_every_time_saves_nothing_and_says_so(league, meanwhile):
    totals = list(range(1, ATTEMPTS + 1))
    meanwhile(importing, "follow_nights", lambda: at_the_desk(league, totals.pop(), lane=1))
    with pytest.raises(Refused, match="so nothing was saved"):
        bring(league, "scores", FILE)
    assert list(Game.objects.values_list("total", flat=True)) == [1]


def test_a_short_name_taken_meanwhile_is_refused(meanwhile):
    meanwhile(importing, "change", lambda: League.objects.create(name="Rival", slug="tuesday"))
    with pytest.raises(Refused, match="already belongs to a league"):
        import_files(COMMAND_LINE, league_files())
    assert list(League.objects.values_list("name", flat=True)) == ["Rival"]


EXPORT_WHILE_SCORING = """
from unittest.mock import patch
from league.exchange.folders import export_files
from league.exchange.folder_tables import scores
from league.queries.access import COMMAND_LINE
from tests.exchange.test_lanes_go_on import at_the_desk

def interrupted(league, export_rows=scores._game_cells):
    at_the_desk(league, 200)
    return export_rows(league)

league = League.objects.get()
with patch.object(scores, "_game_cells", interrupted):
    print(export_files(COMMAND_LINE, league)["scores.csv"].count(b",200,"))
print(export_files(COMMAND_LINE, league)["scores.csv"].count(b",200,"))
"""


def test_a_game_is_scored_during_an_export_which_is_of_one_moment(tmp_path):
    with Server(tmp_path) as server:  # the tests' own database, being in memory, cannot be read and written at once
        server.add_league(teams=4)
        assert server.python(EXPORT_WHILE_SCORING).split() == ["0", "1"]


def test_an_import_beside_other_leagues_is_one_step_that_can_be_undone(league):
    make_league("friday", scores=[(1, 1, 1, "Bowler 1A", 99)])
    at_the_desk(league, 200, lane=1)
    with one_step():
        bring(league, "scores", FILE)
    with one_step():
        roster = "Team,Bowler,Pos,Phone\nOwls,Ann Ash,1,555 0100\n2,Bowler 1B,1,555 0101\n"
        bring(league, "roster", roster, answers={"unknown team:Owls": "new"})
    with one_step():
        bring(league, "schedule", "Week,Date,Match\n2,2026-09-09,1 v Owls\n4,2026-09-22,2 v Owls\n")
