"""A big undo is worked out away from the write lock."""

import pytest

from league.models import Bowler, Change, Game
from league.queries.access import COMMAND_LINE as SECRETARY
from league.queries.seasons import season_of
from league.rules.entry.cursor import Spot
from league.rules.facts import GameFact
from league.rules.refusal import Refused
from league.services import changes
from league.services.desk.scores import set_game
from league.services.history import undo_previews
from league.services.history.undo_previews import attempt_undo
from tests.files import bring
from tests.leagues import league_files, make_league, match_of
from tests.office import bowled, everything

pytestmark = pytest.mark.django_db


@pytest.fixture
def league(monkeypatch):
    monkeypatch.setattr(undo_previews, "MOST_ROWS_UNDER_LOCK", 10)
    return make_league(teams=4)


def imported(league):
    bring(league, "scores", league_files(teams=4, scores=bowled(4, 2))["scores.csv"])
    return Change.objects.first()


def test_its_preview_takes_no_lock_and_shows_what_one_under_the_lock_would(league, monkeypatch):
    entry = imported(league)
    with monkeypatch.context() as patch:
        patch.setattr(changes, "write_lock", None)
        drafted = attempt_undo(SECRETARY, entry, "Wrong file")
    monkeypatch.setattr(undo_previews, "MOST_ROWS_UNDER_LOCK", 10_000)
    assert drafted.moves == attempt_undo(SECRETARY, entry, "Wrong file").moves
    assert len(drafted.groups["Scores"]) == Game.objects.count() == 48


def test_it_is_saved_once_and_its_redo_brings_back_the_very_rows(league, monkeypatch):
    monkeypatch.setattr(undo_previews, "undo", lambda *_: pytest.fail("It was worked out under the lock"))
    before = everything()
    imported(league)
    after = everything()
    for expected, title in ((before, "Undid: Imported scores"), (after, "Redid: Imported scores")):
        entry = Change.objects.first()
        token = attempt_undo(SECRETARY, entry, "Checking").token
        assert all(attempt_undo(SECRETARY, entry, "Checking", token).applied for _ in range(2))
        assert (everything(), Change.objects.first().undoes) == (expected, entry)
        assert Change.objects.first().title.startswith(title)
        league.refresh_from_db()
        assert sum(len(match.series) for match in season_of(league).facts.matches) == (16 if expected is after else 0)


def test_it_is_drafted_again_if_someone_joins_just_before_it_is_saved(league, monkeypatch):
    entry, undoing, newcomers = imported(league), undo_previews.undoing, ["Newcomer"]
    token = attempt_undo(SECRETARY, entry, "Wrong file").token

    def after_someone_joins(*arguments):
        if newcomers:
            Bowler.objects.create(name=newcomers.pop())
        return undoing(*arguments)

    monkeypatch.setattr(undo_previews, "undoing", after_someone_joins)
    monkeypatch.setattr(undo_previews, "undo", lambda *_: pytest.fail("It was worked out under the lock"))
    assert attempt_undo(SECRETARY, entry, "Wrong file", token).applied
    assert (newcomers, Game.objects.count()) == ([], 0)


def test_its_refusal_names_the_later_change(league):
    entry = imported(league)
    set_game(SECRETARY, match_of(league, 2), 0, Spot(1, 1), GameFact(total=175), why="Misread")
    with pytest.raises(Refused, match=r"Undo the later change first: “Bowler .A, game 1: 175”"):
        attempt_undo(SECRETARY, entry, "Wrong file")
