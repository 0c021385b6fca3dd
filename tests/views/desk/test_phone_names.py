"""Two phones that have scanned one code are told apart."""

import re

import pytest
from django.test import Client

from league.models import Change, Match
from tests.desk import next_ball_form
from tests.leagues import make_league, match_of


@pytest.fixture
def match(db):
    match = match_of(make_league())
    Match.objects.filter(pk=match.pk).update(link_key="code")
    return match


def test_the_history_names_each_phone_by_its_letters(match):
    for letters in ("KT", "BZ"):
        phone = Client()
        phone.cookies["phone"] = letters
        form = next_ball_form(match, "X") | {"sender": f"page{letters}"}
        assert phone.post(f"/lane/{match.pk}/code/keys/", form).status_code == 200
    assert [change.who for change in Change.objects.all()[:2]] == ["Lane 1 phone BZ", "Lane 1 phone KT"]


def test_a_phone_is_shown_its_name_and_keeps_it(client, match):
    client.cookies["phone"] = "the secretary"
    name = re.search("You are (Lane 1 phone [A-Z]{2})<", client.get(f"/lane/{match.pk}/code/").text)[1]
    client.post(f"/lane/{match.pk}/code/keys/", next_ball_form(match))
    assert Change.objects.first().who == name
