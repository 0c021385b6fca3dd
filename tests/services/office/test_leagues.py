"""Starting a league, its next season, and a secretary's rulings."""

import datetime
from decimal import Decimal

import pytest

from league.models import Bowler, League, Role, User
from league.queries.access import COMMAND_LINE as SECRETARY
from league.queries.access import Actor
from league.rules.refusal import NotAllowed, Refused
from league.rules.schedule.draw import draw
from league.rules.settings import Rules
from league.services.office import rulings
from league.services.office.leagues import Plan, delete_league, start_league, start_next_season
from league.services.office.teams import withdraw
from tests.amending import whole_season
from tests.leagues import make_league
from tests.office import bowled, entry, everything, one_step, pairs, points, roster, season, team

pytestmark = pytest.mark.django_db

PLAN = Plan("Next Year", datetime.time(19), datetime.date(2027, 9, 7), weeks=4)


def averages(league, name):
    return [bowled_series.series.average.value for bowled_series in season(league).all_series[entry(league, name).pk]]


def change_rules(league, **settings):
    league.refresh_from_db()
    rulings.amend_rules(SECRETARY, league, whole_season(**settings), "Voted")


@pytest.mark.parametrize("teams", [2, 7, 100])
def test_a_new_league_has_the_usual_draw_around_its_position_rounds(teams):
    league = start_league(SECRETARY, PLAN._replace(position_weeks=[3]), Rules(), [f"T{n}" for n in range(teams)])
    first, second, third = draw(teams, 3)
    assert [pairs(league, week) for week in range(1, 5)] == [first, second, [], third]


def test_a_secretary_runs_the_league_that_they_start_and_desk_staff_start_none(clerk):
    pat = User.objects.create_user("pat", role=Role.SECRETARY)
    assert Actor.of(pat).runs(start_league(Actor.of(pat), PLAN, Rules(), ["A", "B"]))
    with pytest.raises(NotAllowed):
        start_league(Actor.of(clerk), PLAN, Rules(), ["A", "B"])


def test_every_name_gets_an_address_of_its_own():
    names = ["Mixed 4s", "Mixed 4s!", "ボウリング"]
    slugs = [start_league(SECRETARY, PLAN._replace(name=name), Rules(), ["A", "B"]).slug for name in names]
    assert slugs == ["mixed-4s", "mixed-4s-2", "league"]


def test_next_season_has_the_rules_the_teams_that_finished_and_final_averages():
    scores = [*bowled(3, 1), (2, 3, 1, "Bowler 3A", 171, 171, 173)]
    rules = {"handicap": {"base": 200}, "standings": {"segment_starts": [3, 9]}, "entering": {"minimum_games": 3}}
    last = make_league(teams=3, scores=scores, **rules)
    withdraw(SECRETARY, team(last, 2), 3)
    last.secretaries.add(pat := User.objects.create_user("pat", role=Role.SECRETARY))
    before = everything()
    league = start_next_season(Actor.of(pat), last, PLAN)
    assert everything().items() >= before.items()
    assert (league.rules.handicap_base, league.rules.segment_starts) == (200, (3,))
    assert [each.name for each in league.teams.all()] == ["Team 1", "Team 3"]
    assert roster(league, 2, 1) == {1: "Bowler 3A", 2: "Bowler 3B"}
    assert [entry(league, f"Bowler {n}A").entering_average for n in (1, 2, 3)] == [150, 160, 170]
    assert entry(league, "Bowler 3A").bowler == entry(last, "Bowler 3A").bowler


def test_only_a_league_that_never_bowled_can_be_deleted():
    begun = make_league(scores=bowled(2, 1))
    before = everything()
    delete_league(SECRETARY, start_next_season(SECRETARY, begun, PLAN))
    delete_league(SECRETARY, make_league("mistake"))
    with pytest.raises(Refused, match="Hide it instead"):
        delete_league(SECRETARY, begun)
    assert (everything(), League.objects.count(), Bowler.objects.count()) == (before, 1, 4)


def test_a_rule_change_reaches_back_over_the_whole_season():
    league = make_league(scores=bowled(2, 2))
    with one_step():
        change_rules(league, team_game=Decimal(2))
    assert points(league) == {2: 14, 1: 0}


@pytest.mark.parametrize("setting", [{"team_size": 3}, {"games_per_night": 4}, {"scoring": "no-tap-9"}])
def test_what_stored_games_depend_on_locks_at_the_first_game(setting):
    league = make_league("new")
    with one_step():
        change_rules(league, **setting)
    with pytest.raises(Refused, match="cannot change"):
        change_rules(make_league(scores=bowled(2, 1)), **setting)


def test_a_smaller_team_keeps_its_last_bowlers_as_extra_members():
    change_rules(league := make_league(), team_size=1)
    assert roster(league, 1, 1) == {1: "Bowler 1A", None: "Bowler 1B"}


def test_a_re_rating_holds_for_its_weeks_and_can_be_taken_back():
    league = make_league(weeks=4, scores=bowled(2, 4))
    bowler = entry(league, "Bowler 2A")
    with one_step():
        rulings.rerate(SECRETARY, bowler, 200, 2, 3, "Sandbagging")
    assert (averages(league, "Bowler 2A"), points(league)) == ([150, 200, 200, 160], {2: 8, 1: 8})
    with one_step():
        rulings.take_back(SECRETARY, bowler.rerates.get())
    assert averages(league, "Bowler 2A") == [150, 160, 160, 160]
    with pytest.raises(Refused):
        rulings.rerate(SECRETARY, bowler, 200, 3, 2)


def test_an_adjustment_moves_the_table():
    league = make_league(scores=bowled(2, 1))
    with one_step():
        rulings.adjust(SECRETARY, team(league, 1), 1, Decimal("4.5"), Decimal(-4), "Board ruling")
    assert list(points(league).items()) == [(1, Decimal("4.5")), (2, 4)]
    with pytest.raises(Refused, match="Give the points"):
        rulings.adjust(SECRETARY, team(league, 1), 1, Decimal(0), Decimal(0), "Nothing")


def test_next_season_cannot_start_before_this_one():
    with pytest.raises(Refused, match="cannot start before this one did, on Tue 1 Sep 2026"):
        start_next_season(SECRETARY, make_league(), PLAN._replace(first_date=datetime.date(2026, 8, 25)))
