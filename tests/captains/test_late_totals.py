"""Totals that a captain's phone could not send until its match was final reach the secretary."""

import re

import pytest

from tests.captains.phones import Phone
from tests.desk import cells
from tests.leagues import match_of
from tests.office import bowl
from tests.pages import text

OVERVIEW = "/admin/leagues/tuesday/"
TOLD = "some scores did not get in"


@pytest.fixture
def send(league):
    """Sends a cell from a page that was opened before the night was closed."""
    phone, match = Phone(league, 1), match_of(league)
    proof = re.search(r'data-proof="(.*?)"', phone.client.get(phone.lane(match, "totals/")).text)[1]
    bowl(league, 1)

    def send(score, **changed):
        cell = {"at": "0.1.1", "bowler": "Bowler 1A", "text": score, "was": "|", "proof": proof}
        return phone.client.post(phone.lane(match, "recap/"), cell | changed).json()

    return send


def choose(client, match, *versions):
    url = f"/match/{match.pk}/late-balls/"
    names = [name for name in client.get(url).context["form"].fields if name.startswith("game-")]
    typed = dict(zip(names, versions, strict=True)) | {"why": "The captain's phone"}
    answer = client.post(url, typed)
    if answer.context and answer.context.get("preview"):
        answer = client.post(url, typed | {"seen": answer.context["preview"].token})
    return answer


def test_they_change_nothing_until_the_secretary_puts_them_in_or_dismisses_them(league, send, secretary):
    match = match_of(league)
    before = cells(match)
    for score in ("178", "187", "187"):
        assert send(score)["reported"]
    send("199", at="0.2.1")
    assert cells(match) == before
    assert TOLD in text(secretary.get(OVERVIEW))
    assert "Bowler 1A, game 1: 187 from Bowler 1A (captain)" in text(secretary.get(f"/match/{match.pk}/"))

    choose(secretary, match, "entered", "sheet")
    assert list(cells(match)["Bowler 1A"]) == ["187", *before["Bowler 1A"][1:]]
    assert match_of(league).final
    assert TOLD not in text(secretary.get(OVERVIEW))


def test_one_that_the_sheet_has_is_no_news(league, send, secretary):
    send(cells(match_of(league))["Bowler 1A"][0])
    assert TOLD not in text(secretary.get(OVERVIEW))


def test_it_is_never_given_to_another_bowler(league, send, secretary):
    match = match_of(league)
    before = cells(match)
    send("187", bowler="Sam Spare")
    assert "Sam Spare is not in game 1" in text(choose(secretary, match, "entered"))
    assert cells(match) == before


@pytest.mark.parametrize("fault", [{"proof": ""}, {"proof": "made:up"}, {"text": "301"}, {"at": "0.9.1"}])
def test_only_a_real_score_from_a_phone_that_scored_the_match_is_passed_on(send, secretary, fault):
    assert "reported" not in send("187", **fault)
    assert TOLD not in text(secretary.get(OVERVIEW))
