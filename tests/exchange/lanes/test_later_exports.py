"""Export after export of one night, while the desk makes its corrections."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connections

from league.exchange.findings import About
from league.exchange.writing import games as writing
from league.exchange.writing.later_exports import updated
from league.models import Game, LateScores, Series
from league.queries.access import COMMAND_LINE, Actor
from league.rules.entry.cells import read_cell
from league.rules.entry.cursor import Spot
from league.rules.facts import GameFact, Kind
from league.rules.refusal import NotAllowed, Refused
from league.services.desk.lineups import Joins, mark_away, put_in
from league.services.desk.scores import set_game
from league.services.history.undo import undo
from tests.desk import Screen
from tests.leagues import match_of
from tests.scorers import G90, G150, G159, G300, TEAMS, event, games_on, lanes_league, night, series, take, xml

ZOE, BOB = "Zoë Ibáñez", "Robert Quill"
DESK = Actor("desk", "desk")


def cell(text):
    return read_cell(text).game or GameFact()


def zoe(*games, bob=("Bob", G90)):
    return night(series(1, 1, "Zoe", *games), series(1, 2, *bob))


def correct(league, text, game=1):
    set_game(COMMAND_LINE, match_of(league), 0, Spot(game, 1), read_cell(text).game, sure=True)


@pytest.mark.parametrize(
    ("ours", "last", "theirs", "stored", "differs"),
    [
        ("", None, "X|7|", "X|7|", False),
        ("X|7|", "X|7|", G159, G159, False),
        ("X|7|", None, G159, G159, False),  # begun at the desk
        ("X|8|", "X|8|", G159, G159, False),  # put right on the lanes
        ("160", "160", "159", "159", False),
        (G159, G159, "X|7|", G159, False),  # an older export
        (G159, G159, "X|8|", G159, True),
        ("159", None, G159, G159, False),  # a typed total gains its balls
        (G159, None, "159", G159, False),
        ("160", None, "X|7|", "160", False),
        ("160", G159, G159, "160", True),
        ("", G159, G159, "", True),  # cleared here
        ("X|", "X|7|", G159, "X|", True),  # taken back here
        ("F|9|9|", "9|-|9|", G90, "F9" + G90[2:], True),  # a corrected frame stays, and the game goes on
        ("F|9|9|", None, G90, "F|9|9|", True),
        ("a", None, G90, "a", True),
        ("a", "a", G90, G90, False),
        ("late 1: -|-|", None, "--" + G90[2:], "late 1: --" + G90[2:], False),
    ],
)
def test_what_a_later_export_adds(ours, last, theirs, stored, differs):
    assert updated(cell(ours), cell(theirs), last and cell(last), "traditional") == (cell(stored), differs)


def test_a_scheduled_night_is_one_line_of_history_and_one_undo(league):
    before = league.changes.count()
    take(league, zoe("X|7|", bob=("Sam Subb", "")), unattended=True)
    assert games_on(league)[ZOE] == ["X|7|", "", ""]
    for games in ([G159, "5|"], [G159, G150, G300]):
        take(league, zoe(*games, bob=("Sam Subb", G90)), unattended=True)
    assert games_on(league) == {ZOE: [159, 150, 300], "Sam Subb": [90, "", ""]}
    assert take(league, zoe(G159, "5|", bob=("Sam Subb", G90)), unattended=True).summary == ""
    assert league.changes.count() == before + 1
    undo(COMMAND_LINE, league.changes.first())
    assert not Series.objects.exists()
    assert take(league, zoe(G159)).summary == "4 games added"


def test_a_doubtful_name_holds_up_only_its_own_games_when_nobody_is_watching(league):
    findings = take(league, zoe(G159, bob=("Ace", G90)), unattended=True)
    assert games_on(league) == {ZOE: [159, "", ""], BOB: ["", "", ""]}
    assert "Who is “Ace”" in str(findings.notes[About.ASSUMED])


def test_a_correction_stays_until_someone_says_otherwise(league):
    take(league, zoe(G159))
    correct(league, "169")
    findings = take(league, zoe(G159, G150))
    assert games_on(league)[ZOE] == [169, 150, ""]
    assert "game 1: 169 here, but the scorer has 159" in str(findings.notes[About.ASSUMED])
    findings = take(league, zoe(G159, G150), answers={f"differs:{ZOE} game 1 team 1 week 1": "take"})
    assert games_on(league)[ZOE] == [159, 150, ""]
    assert "169 becomes 159" in str(findings.notes[About.REPLACED])


def test_scores_that_the_desk_gave_to_someone_else_stay_theirs(league):
    take(league, zoe(G159))
    put_in(COMMAND_LINE, match_of(league), 0, Spot(1, 1), "Sam Subb", Joins.CORRECTION)
    take(league, zoe(G159, G150))
    take(league, zoe(G159, G150, G300))
    assert games_on(league) == {"Sam Subb": [159, 150, 300], BOB: [90, "", ""]}


def test_a_substitute_whose_name_was_never_changed_on_the_lane(league):
    put_in(COMMAND_LINE, match_of(league), 0, Spot(2, 1), "Sam Subb")
    findings = take(league, zoe(G159, G150), unattended=True)
    assert "The lineup has Sam Subb where the scorer has “Zoe”" in str(findings.notes[About.ASSUMED])
    take(league, zoe(G159, G150), answers={"bowled-by:Zoe or Sam Subb team 1 week 1": "Sam Subb"})
    take(league, zoe(G159, G150, G300))
    assert games_on(league) == {ZOE: [159], "Sam Subb": [150, 300], BOB: [90, "", ""]}


def test_an_absence_marked_at_the_desk_gives_way_only_when_asked(league):
    mark_away(COMMAND_LINE, match_of(league), 0, Spot(1, 2), Kind.ABSENT, 3)
    content = zoe(G159, bob=("Sam Subb", G90, G150))
    take(league, content)
    assert games_on(league)[BOB] == ["absent"] * 3
    take(league, content, replace=True)
    assert games_on(league) == {ZOE: [159, "", ""], "Sam Subb": [90, 150], BOB: ["absent"]}


def test_the_desk_can_go_on_with_an_unfinished_game(league):
    take(league, zoe("X|7|", bob=("Bob", "9|-|9|-|")))
    assert Screen(match_of(league)).type("/") is None
    assert games_on(league)[ZOE][0] == "X|7|/|"


def test_final_matches_are_the_secretarys(db):
    scores = [(1, team, at, name, 159, 100, 100) for team in (1, 2) for at, name in enumerate(TEAMS[team], 1)]
    league = lanes_league(scores=scores)
    findings = take(league, zoe(G159), actor=DESK, replace=True)
    assert findings.summary == ""
    assert "only the secretary can change it" in str(findings.notes[About.LEFT_OUT])
    take(league, zoe(G159))
    assert games_on(league) == {ZOE: [159, 100, 100], BOB: [159, 100, 100]}
    assert Game.objects.get(series__entry__name=ZOE, number=1).balls == G159
    with pytest.raises(NotAllowed):
        take(league, zoe(G159), actor=Actor("other", "secretary", 99))


def test_the_secretary_is_told_when_late_scores_change_a_closed_week(db):
    scores = [(2, team, at, name, 100, 100, 100) for team in TEAMS for at, name in enumerate(TEAMS[team], 1)]
    league = lanes_league(scores=scores)
    findings = take(league, zoe(G300, G300, G300), actor=DESK)
    assert "This changes closed week 2" in str(findings.notes[About.CLOSED])
    assert LateScores.objects.get().match == match_of(league)


@pytest.mark.django_db(transaction=True)
def test_a_game_entered_while_the_export_is_worked_out_neither_waits_nor_is_lost(monkeypatch):
    league, preview_of, entered = lanes_league(), writing.team_preview, []

    def enter():
        correct(league, "200")
        connections.close_all()

    def interrupted(*team):
        if not entered:
            with ThreadPoolExecutor(1) as pool:
                entered.append(pool.submit(enter).result())
        return preview_of(*team)

    monkeypatch.setattr(writing, "team_preview", interrupted)
    take(league, zoe(G159, G150))
    assert games_on(league) == {ZOE: [200, 150, ""], BOB: [90, "", ""]}


def test_totals_that_are_just_the_handicaps_are_not_taken_for_games(league):
    content = xml(event(series(1, 1, "Zoe", 45, handicap=45), series(1, 2, "Robert", 30, handicap=30)))
    with pytest.raises(Refused, match="its total of 45 is just its handicap"):
        take(league, content)
