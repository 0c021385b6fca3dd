import re
from pathlib import Path

import pytest

from tests.leagues import make_league
from tests.pages import download, mid_season

pytestmark = pytest.mark.django_db


@pytest.fixture
def links(client):
    make_league(**mid_season(3, standings={"segment_starts": [3]}))
    return client.get("/api/v1/").json()["leagues"][0]


def test_standings_are_the_pages_figures_as_numbers(client, links):
    response = client.get(links["standings"], {"segment": "season"})
    assert response["Access-Control-Allow-Origin"] == "*"
    for team, row in zip(
        response.json()["teams"], download(client, "/leagues/tuesday/season/", "standings"), strict=True
    ):
        assert team["name"] == row["name"]
        assert all(team[key] == float(row[key]) for key in ("place", "won", "percentage", "handicap_pins", "moved"))
        assert client.get(team["page"]).status_code == 200


def test_a_week_has_each_game_with_its_kind(client, links):
    nights = client.get(links["weeks"]).json()["weeks"]
    week = client.get(nights[1]["url"]).json()
    team = next(team for match in week["matches"] for team in match["teams"] if team["team"] == 1)
    absentee = team["bowlers"][1]
    score = absentee["average"] - 10
    assert absentee["games"][0] == {
        "game": 1,
        "kind": "absent",
        "score": score,
        "own_score": score,
        "struck_out": False,
    }
    assert team["scratch_pins"] == sum(game["score"] for each in team["bowlers"] for game in each["games"])
    assert week["standings"]["segment"] == 1
    assert client.get(nights[3]["url"]).json()["standings"] is None


@pytest.mark.parametrize("path", ["nobody/bowlers/", "tuesday/weeks/99/", "tuesday/standings/?segment=3"])
def test_what_does_not_exist_is_a_404_in_json(client, links, path):
    response = client.get(f"/api/v1/leagues/{path}")
    assert (response.status_code, list(response.json())) == (404, ["error"])


def test_nothing_can_be_written(client, links):
    assert client.post(links["bowlers"]).status_code == 405


def test_every_key_is_documented(client, links):
    urls = ["/api/v1/", links["standings"], links["bowlers"], links["weeks"], f"{links['weeks']}2/"]
    keys = {key for url in urls for key in re.findall(r'"(\w+)":', client.get(url).text)}
    assert (
        keys - set(re.findall(r"`(\w+)`", (Path(__file__).parents[3] / "docs/reference/api.md").read_text())) == set()
    )
