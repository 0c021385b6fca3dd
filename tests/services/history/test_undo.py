from decimal import Decimal

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from league.models import Change, Game, League, Series
from league.queries.access import COMMAND_LINE as SECRETARY
from league.queries.access import Actor
from league.queries.history.changes import undone_in
from league.rules.entry.cursor import Spot
from league.rules.facts import GameFact
from league.rules.refusal import NotAllowed, Refused
from league.services.desk import order
from league.services.desk.scores import set_game
from league.services.history.undo import undo
from league.services.office import members, rulings
from tests.amending import whole_season
from tests.files import bring
from tests.leagues import league_files, make_league, match_of
from tests.office import bowled, everything

pytestmark = pytest.mark.django_db

WEEK_1 = [(1, team, place, f"Bowler {team}{'AB'[place - 1]}", 150, 150, 150) for team in (1, 2) for place in (1, 2)]


def latest():
    return Change.objects.first()


def score(league, total, place=1, week=1, why=""):
    set_game(SECRETARY, match_of(league, week), 0, Spot(1, place), GameFact(total=total), why=why)
    return latest()


def totals():
    return list(Game.objects.order_by("series__side", "series__position", "number").values_list("total", flat=True))


def change_rules(league, **settings):
    rulings.amend_rules(SECRETARY, league, whole_season(**settings))
    return latest()


def test_an_undo_is_a_new_entry_and_can_itself_be_undone_any_number_of_times():
    league = make_league(scores=WEEK_1)
    first = score(league, 175, why="Misread")
    for expected, verb in [(150, "Undid"), (175, "Redid"), (150, "Undid")]:
        undo(SECRETARY, latest(), "Second thoughts")
        assert (totals()[0], latest().title) == (expected, f"{verb}: Bowler 1A, game 1: 175")
        assert (first.pk in undone_in(league)) == (expected == 150)
    with pytest.raises(Refused, match="already been undone"):
        undo(SECRETARY, first, "Again")


def test_an_undo_is_refused_only_when_the_same_thing_was_changed_again():
    league = make_league(scores=WEEK_1)
    first, other = score(league, 175, why="Misread"), score(league, 160, place=2, why="Misread")
    score(league, 180, why="Misread again")
    with pytest.raises(Refused, match=r"since: Bowler 1A, game 1\. .* first: “Bowler 1A, game 1: 180”"):
        undo(SECRETARY, first, "Wrong")
    undo(SECRETARY, other, "Wrong")
    assert totals()[:4] == [180, 150, 150, 150]


def test_an_undo_in_a_final_match_needs_a_reason_and_the_secretary(clerk):
    entry = score(make_league(scores=WEEK_1), 175, why="Misread")
    with pytest.raises(Refused, match="needs a reason"):
        undo(SECRETARY, entry)
    with pytest.raises(NotAllowed):
        undo(Actor.of(clerk), entry, "Wrong")


def test_undoing_the_only_score_hands_the_lineup_back_to_the_roster():
    undo(SECRETARY, score(make_league(), 175))
    assert not Series.objects.exists()


def test_undoing_the_first_score_leaves_what_was_entered_since():
    league = make_league()
    first = score(league, 175)
    order.reorder(SECRETARY, match_of(league), 0, [2, 1])
    undo(SECRETARY, first)
    assert totals() == []
    assert [str(each) for each in Series.objects.order_by("position")] == ["Bowler 1B", "Bowler 1A"]


def test_a_lineup_is_not_brought_back_on_top_of_a_newer_one():
    league = make_league()
    undo(SECRETARY, score(league, 175))
    undone = latest()
    score(league, 160, place=2)
    with pytest.raises(Refused, match=r"filled again since \(Week 1: Team 1 v Team 2, on lane 1\)"):
        undo(SECRETARY, undone)
    assert (totals(), Series.objects.count()) == ([160], 2)


def test_one_rule_is_undone_though_another_has_changed_since():
    league = make_league()
    base = change_rules(league, handicap_base=200, handicap_maximum=60)
    fee = change_rules(league, lineage=Decimal(12))
    undo(SECRETARY, base)
    rules = League.objects.get().rules
    assert (rules.handicap_base, rules.handicap_maximum, rules.lineage) == (220, None, 12)
    change_rules(league, lineage=Decimal(13))
    with pytest.raises(Refused, match="changed again since: lineage"):
        undo(SECRETARY, fee)


def test_an_undo_cannot_change_a_rule_that_games_have_locked():
    league = make_league()
    entry = change_rules(league, games_per_night=4)
    score(league, 175)
    with pytest.raises(Refused, match="games a night cannot change"):
        undo(SECRETARY, entry)


def test_a_bowler_is_not_put_back_in_a_place_that_has_been_filled():
    league = make_league()
    members.move(SECRETARY, league.entries.get(name="Bowler 1A"), None, None, 2)
    left = latest()
    members.join(SECRETARY, league, members.Named("Newcomer"), league.teams.first(), 1, 2)
    with pytest.raises(Refused, match="Newcomer on Team 1"):
        undo(SECRETARY, left)


def test_making_a_league_cannot_be_undone():
    make_league()
    with pytest.raises(Refused, match="cannot be undone"):
        undo(SECRETARY, latest())


def test_undoing_an_import_of_four_times_the_rows_takes_few_more_queries():
    def queries_to_undo(weeks):
        league, before = make_league(f"of-{weeks}", teams=4, weeks=weeks), everything()
        bring(league, "scores", league_files(teams=4, weeks=weeks, scores=bowled(4, weeks))["scores.csv"])
        with CaptureQueriesContext(connection) as queries:
            undo(SECRETARY, latest(), "Wrong file")
        assert everything() == before
        return len(queries)

    assert queries_to_undo(16) < queries_to_undo(4) + 10


def test_a_row_that_has_come_into_use_is_named_and_nothing_is_undone():
    league = make_league()
    members.join(SECRETARY, league, members.Named("Newcomer"), None, None, 1)
    joined = latest()
    members.move(SECRETARY, league.entries.get(name="Newcomer"), league.teams.first(), None, 1)
    before = everything()
    with pytest.raises(Refused, match="Newcomer cannot be removed while it still has"):
        undo(SECRETARY, joined)
    assert everything() == before


def test_an_undo_that_the_first_release_logged_is_redone_under_the_original_title():
    league = make_league(scores=WEEK_1)
    undo(SECRETARY, score(league, 175, why="Misread"), "Wrong")
    Change.objects.filter(pk=latest().pk).update(action="", what="Undid: Bowler 1A, game 1: 175")
    assert latest().title == "Undid: Bowler 1A, game 1: 175"
    undo(SECRETARY, latest(), "Right after all")
    assert (totals()[0], latest().title) == (175, "Redid: Bowler 1A, game 1: 175")
