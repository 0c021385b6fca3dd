"""Balls that a phone could not send until its match was final reach the desk, and the secretary can put them in."""

import re

import pytest

from league.queries.access import COMMAND_LINE
from league.services.desk.closing import reopen
from tests.desk import Keyboard, Screen, ball_form, cells, sheet_in, view_of
from tests.desk_forms import Forms
from tests.leagues import make_league, match_of


class OfflinePhone:
    """It has tapped both tenth frames of Team 1, which the desk then closed without."""

    def __init__(self, client, clerk, manager):
        self.client, self.clerk, self.manager = client, clerk, manager
        self.match = match_of(make_league(games_per_night=1))
        Screen(self.match).type("9-" * 18 + ">" + "8-" * 20)
        self.link = Forms(client, self.match, phone=True).base
        page = client.get(self.link).text
        proof = re.search(r'data-proof="(.*?)"', page)[1]
        self.form = ball_form("phone", 1, Keyboard(sheet_in(page)).edits("9- XX7")) | {"proof": proof}

    def desk_closes(self):
        self.client.force_login(self.clerk)
        self.client.post("/desk/tuesday/1/close/", {"gap-1": "absent", "stop-1-1": "out", "stop-1-2": "out"})
        self.client.logout()
        assert view_of(self.match).status == "Final"

    def send(self, **changed):
        return self.client.post(f"{self.link}keys/", self.form | changed).json()


@pytest.fixture
def phone(client, clerk, manager):
    return OfflinePhone(client, clerk, manager)


def choose(client, match, *versions):
    url = f"/match/{match.pk}/late-balls/"
    names = [name for name in client.get(url).context["form"].fields if name.startswith("game-")]
    typed = dict(zip(names, versions, strict=True)) | {"why": "The captain's phone"}
    client.post(url, typed | {"seen": client.post(url, typed).context["preview"].token})


def test_the_desk_and_the_secretary_are_told_and_no_score_moves(client, phone):
    phone.desk_closes()
    before = cells(phone.match)
    answer = phone.send()
    assert (answer["reason"], answer["reported"], len(answer["missing"])) == ("final", 5, 2)
    assert (phone.send(), cells(phone.match)) == (answer, before)
    client.force_login(phone.clerk)
    assert "A score did not get in: Bowler 1B, game 1" in client.get("/desk/tuesday/1/").text
    assert client.get(f"/match/{phone.match.pk}/").text.count("Bowler 1B, game 1: XX7 in frame 10") == 1
    client.force_login(phone.manager)
    assert "did not get in before" in client.get("/admin/leagues/tuesday/").text


def test_the_secretary_puts_some_in_and_dismisses_the_rest_for_good(client, phone):
    phone.desk_closes()
    phone.send()
    client.force_login(phone.manager)
    choose(client, phone.match, "sheet", "entered")
    view = view_of(phone.match)
    assert ([box.pins for box in view.teams[0].games[0].boxes], view.status) == ([81, 108], "Final")
    assert phone.send()["missing"] == []
    assert "did not get in before" not in client.get("/admin/leagues/tuesday/").text


def test_balls_that_the_desk_has_entered_itself_are_not_reported(client, phone):
    Screen(phone.match).type("9-")
    client.force_login(phone.clerk)
    do = Forms(client, phone.match)
    do.cell("0.1.2", "108", sure="yes")
    assert do("final") is None
    assert phone.send()["missing"] == []


def test_in_a_reopened_match_they_are_a_second_version(client, phone):
    phone.desk_closes()
    phone.send()
    reopen(COMMAND_LINE, phone.match, "Asked for")
    client.force_login(phone.clerk)
    assert client.get(f"/match/{phone.match.pk}/").text.count("Two versions were entered") == 2


@pytest.mark.parametrize("proof", ["", "made:up"])
def test_only_a_screen_that_scored_the_match_can_report(client, phone, proof):
    phone.desk_closes()
    assert "reported" not in phone.send(proof=proof)
    client.force_login(phone.clerk)
    assert "A score did not get in" not in client.get("/desk/tuesday/1/").text
