"""Agreeing and querying a match's scores."""

import pytest

from league.models import Change, Signature
from league.queries.access import COMMAND_LINE
from league.queries.captains.signing import signing_of
from league.rules.entry.cursor import Spot
from league.rules.facts import GameFact
from league.services.desk import lineups, match_day, order
from league.services.desk.closing import close_night
from league.services.desk.scores import set_game
from league.services.history.undo import undo
from league.services.office.members import edit_entry
from tests.captains.phones import Phone
from tests.leagues import match_of
from tests.office import bowl, entry, night
from tests.pages import text

OVERVIEW = "/admin/leagues/tuesday/"


@pytest.fixture
def bowled(league):
    """Team 1 has 150 in every game, and Team 2 has 160."""
    bowl(league, 1, close=False)
    return league


def answers(league):
    return [word.signature and word.signature.answer for word in signing_of(match_of(league)).words]


def correct(league, total, why=""):
    set_game(COMMAND_LINE, match_of(league), 0, Spot(1, 1), GameFact(total=total), why=why, sure=True)


def test_nothing_can_be_agreed_until_the_scores_are_in(league):
    phone = Phone(league, 1)
    assert "Agree:" not in phone.read()
    assert "Some scores are not in yet" in phone.answer()
    assert not Signature.objects.exists()


def test_who_when_and_the_figures_are_kept_and_a_double_tap_is_one_answer(bowled, secretary):
    phone = Phone(bowled, 1)
    form = phone.form()
    for _ in range(2):
        phone.answer(form=form)
    [signature] = Signature.objects.all()
    assert (signature.who, signature.when.date().month, signature.answer) == ("Bowler 1A", 9, "agreed")
    assert [(side["lines"][0]["games"], side["points"]) for side in signature.figures] == [
        (["150", "150", "150"], "0"),
        (["160", "160", "160"], "4"),
    ]
    assert "Team 1: agreed, Bowler 1A" in text(secretary.get("/desk/tuesday/1/captains/"))
    assert "Bowler 1A agreed the scores" in text(secretary.get(f"{OVERVIEW}history/matches/{signature.match_id}/"))


def test_a_query_needs_a_note_and_heads_the_checklist_without_blocking_closing(bowled, secretary):
    phone = Phone(bowled, 2)
    assert "Say what is wrong" in phone.answer("queried")
    phone.answer("queried", "Game 2 was <b>170</b>")
    page = secretary.get(OVERVIEW)
    assert "Game 2 was &lt;b&gt;170" in page.text
    assert [each.lane for each in page.context["round"].queried + page.context["round"].unsigned] == [1, 3]
    secretary.post("/desk/tuesday/1/close/")
    assert match_of(bowled).final
    assert answers(bowled) == [None, "queried"]


def test_a_query_is_still_shown_after_the_checklist_has_moved_on(bowled, secretary, clock):
    Phone(bowled, 2).answer("queried", "Check game 3")
    clock.advance(7)
    bowl(bowled, 2)
    assert "A captain has queried week 1." in text(secretary.get(OVERVIEW))
    correct(bowled, 151)
    assert "has queried" not in text(secretary.get(OVERVIEW))
    assert "Their query was: Check game 3" in text(secretary.get(f"{OVERVIEW}?week=1"))


def test_figures_that_changed_after_they_were_shown_are_not_agreed(bowled):
    phone = Phone(bowled, 1)
    form = phone.form()
    correct(bowled, 151)
    assert "The scores have just changed" in phone.answer(form=form)
    assert answers(bowled) == [None, None]


def test_a_captain_cannot_sign_for_another_match(bowled):
    other = match_of(bowled, lane=3)
    form = {"match": other.pk, "figures": signing_of(other).fingerprint}
    assert "does not sign for that match" in Phone(bowled, 1).answer(form=form)
    assert not Signature.objects.exists()


@pytest.mark.parametrize(
    "edit",
    [
        lambda league: correct(league, 151),
        lambda league: lineups.put_in(
            COMMAND_LINE, match_of(league), 1, Spot(1, 2), "Sam Spare", lineups.Joins.CORRECTION, sure=True
        ),
        lambda league: order.reorder(COMMAND_LINE, match_of(league), 0, [2, 1], False, sure=True),
        lambda league: match_day.declare_forfeit(COMMAND_LINE, match_of(league), 0),
    ],
)
def test_any_change_of_scores_or_lineup_clears_both_and_both_captains_see_it(bowled, edit):
    phones = Phone(bowled, 1), Phone(bowled, 2)
    for phone in phones:
        phone.answer()
    assert answers(bowled) == ["agreed", "agreed"]
    edit(bowled)
    assert answers(bowled) == [None, None]
    assert all("have been corrected" in phone.read() for phone in phones)


def test_closing_and_mending_a_spelling_clear_nothing(bowled, secretary):
    for number in (1, 2):
        Phone(bowled, number).answer()
    close_night(COMMAND_LINE, night(bowled, 1), {})
    edit_entry(COMMAND_LINE, entry(bowled, "Bowler 1B"), {"name": "Bowler One B"})
    assert answers(bowled) == ["agreed", "agreed"]
    assert secretary.get(OVERVIEW).context["round"].matches_signed == 1
    assert "have been corrected" not in Phone(bowled, 1).read()


@pytest.mark.parametrize("signers", [(1, 2), (1,), ()])
def test_a_correction_a_week_later_is_shown_to_both_captains_until_they_answer(bowled, clock, signers):
    for number in signers:
        Phone(bowled, number).answer()
    close_night(COMMAND_LINE, night(bowled, 1), {})
    clock.advance(7)
    bowl(bowled, 2)
    correct(bowled, 250, why="A private reason")
    for number in (1, 2):
        page = Phone(bowled, number).read()
        assert "Bowler 1A, game 1: 150 is now 250." in page
        assert ("Team 1, points: 0 is now 2." in page) == bool(signers)
        assert "private reason" not in page

    phone, match = Phone(bowled, 1), match_of(bowled)
    phone.answer(form={"match": match.pk, "figures": signing_of(match).fingerprint})
    assert "150 is now 250" not in phone.read()
    assert "150 is now 250" in Phone(bowled, 2).read()


def test_the_desk_ticks_signed_on_paper_and_can_take_it_back(bowled, client, clerk):
    client.force_login(clerk)
    Phone(bowled, 1).answer("queried", "Check game 3")
    match = match_of(bowled)
    form = {"match": match.pk, "team": match.odd_team_id, "figures": signing_of(match).fingerprint}
    client.post("/desk/tuesday/1/captains/", form | {"paper": "yes"})
    assert answers(bowled) == ["paper", None]
    client.post("/desk/tuesday/1/captains/", form | {"paper": "no"})
    assert answers(bowled) == ["queried", None]
    undo(COMMAND_LINE, Change.objects.first())
    assert answers(bowled) == ["paper", None]
