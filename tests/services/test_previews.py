from decimal import Decimal
from functools import partial

import pytest

from league.models import Change, Game, League
from league.queries.access import COMMAND_LINE as SECRETARY
from league.rules.entry.cursor import Spot
from league.rules.facts import GameFact
from league.services.changes import change
from league.services.desk.scores import set_game
from league.services.history.undo import undo
from league.services.money import payments
from league.services.office import members, rulings
from league.services.previews import preview_or_save
from tests.amending import whole_season
from tests.desk import Screen
from tests.leagues import make_league, match_of, misread_145

pytestmark = pytest.mark.django_db


def correction(league, total, week=3, place=1, game=1):
    return partial(
        set_game, SECRETARY, match_of(league, week), 0, Spot(game, place), GameFact(total=total), why="Misread"
    )


def lines(preview):
    return [f"{what}: {old} > {new}" for _, what, old, new in preview.moves]


def test_a_145_that_was_really_175_lowers_next_weeks_handicap_and_turns_a_win_into_a_loss():
    league = make_league(**misread_145())
    assert lines(preview_or_save(league, correction(league, 175))) == [
        "Week 3, Bowler 1A (Team 1, position 1), game 1: 145 > 175",
        "Week 4, Bowler 1A (Team 1, position 1): average 150, handicap 63 > average 153, handicap 60",
        "Now, Bowler 1A: average 158, handicap 55 > average 160, handicap 54",
        "Week 3, Team 1, game 1: lost 847–852 > won 877–852",
        "Week 3, Team 1, series: tied 2556–2556 > won 2586–2556",
        "Week 3, Team 1: Won 2, lost 2 > Won 3.5, lost 0.5",
        "Week 3, Team 2, game 1: won 852–847 > lost 852–877",
        "Week 3, Team 2, series: tied 2556–2556 > lost 2556–2586",
        "Week 3, Team 2: Won 2, lost 2 > Won 0.5, lost 3.5",
        "Week 4, Team 2, game 1: lost 848–850 > won 848–847",
        "Week 4, Team 2: Won 0, lost 4 > Won 1, lost 3",
        "Week 4, Team 1, game 1: won 850–848 > lost 847–848",
        "Week 4, Team 1: Won 4, lost 0 > Won 3, lost 1",
        "Team 1: 1st on 10 points > 1st on 10.5 points",
        "Team 2: 2nd on 6 points > 2nd on 5.5 points",
    ]
    assert (Game.objects.filter(total=175).count(), Change.objects.count()) == (0, 1)


def test_a_stale_preview_is_shown_again_and_not_applied():
    league = make_league(**misread_145())
    correct = correction(league, 175)
    preview = preview_or_save(league, correct)
    correction(league, 100, place=2)()
    again = preview_or_save(league, correct, preview.token)
    assert (again.applied, Game.objects.filter(total=175).count()) == (False, 0)
    assert preview_or_save(league, correct, again.token).applied
    assert Game.objects.filter(total=175).count() == 1


def test_a_preview_names_bowler_points_and_the_table_of_a_segment_that_has_ended():
    league = make_league(**misread_145(), points={"bowler_game": 1}, standings={"segment_starts": [4]})
    moved = lines(preview_or_save(league, correction(league, 175)))
    assert "Week 3, Team 1, position 1, game 1: lost > won" in moved
    assert "Segment 1, Team 2: 1st on 24 points > 2nd on 21.5 points" in moved


def test_a_change_of_fee_or_the_undoing_of_a_payment_shows_whose_debt_moves():
    league = make_league(**misread_145(), fees={"lineage": "10.00"})
    payments.set_envelope(SECRETARY, league.nights.first(), league.entries.first(), Decimal(40), Decimal(0))
    assert lines(preview_or_save(league, partial(undo, SECRETARY, Change.objects.first()))) == [
        "Bowler 1A: paid up > $40.00"
    ]
    cheaper = partial(rulings.amend_rules, SECRETARY, league, whole_season(lineage=Decimal(9)))
    assert lines(preview_or_save(league, cheaper))[:3] == [
        "Lineage: Lineage is $10.00 a week. > Lineage is $9.00 a week.",
        "Bowler 1A: paid up > $4.00 ahead",
        "Bowler 1B: $40.00 > $36.00",
    ]


def test_a_rule_change_saves_though_its_league_has_bowled_and_paid_since_the_preview():
    league = make_league(**misread_145() | {"weeks": 5}, fees={"lineage": "10.00"})
    lower = partial(rulings.amend_rules, SECRETARY, league, whole_season(handicap_base=200))
    preview = preview_or_save(league, lower)
    assert Screen(match_of(league, 5)).type("X" * 48) is None
    correction(league, 180, week=5, game=2)()
    payments.set_envelope(SECRETARY, league.nights.first(), league.entries.first(), Decimal(40), Decimal(0))
    assert preview_or_save(league, lower, preview.token).applied
    assert League.objects.get().rules.handicap_base == 200


def test_a_preview_is_stale_once_the_desk_has_written_on_the_game_that_it_replaces():
    league = make_league(team_size=1)
    match = match_of(league)
    Screen(match).type("X")

    def replace():
        with change(SECRETARY, league, "Replaced") as log:
            game = Game.objects.get()
            game.balls, game.total = "", 150
            log.save(game)

    preview = preview_or_save(league, replace)
    Screen(match).type("X")
    assert preview_or_save(league, replace, preview.token).stale
    assert Game.objects.get().total is None


def test_a_token_saves_only_the_change_that_was_shown_and_only_once():
    league = make_league(**misread_145())
    token = preview_or_save(league, correction(league, 175)).token
    assert preview_or_save(league, correction(league, 176), token).stale
    assert preview_or_save(league, correction(league, 175), "nonsense").stale
    assert all(preview_or_save(league, correction(league, 175), token).applied for _ in range(2))
    assert Change.objects.count() == 2


def test_a_change_that_makes_rows_is_saved_though_they_get_other_ids_than_in_its_preview():
    league, other = make_league(), make_league("other")
    join = partial(members.join, SECRETARY, league, members.Named("Newcomer"), league.teams.first(), None, 1)
    preview = preview_or_save(league, join)
    members.join(SECRETARY, other, members.Named("Somebody Else"), other.teams.first(), None, 1)
    assert preview_or_save(league, join, preview.token).applied
