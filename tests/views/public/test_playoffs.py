"""Playoffs on the public pages, the lobby screen, paper and in the JSON."""

import re
from pathlib import Path

import pytest

from league.queries.access import COMMAND_LINE
from league.queries.public.directory import leaders_of
from league.queries.public.glance import Glances
from league.queries.public.leagues import PublicLeague
from league.queries.public.playoffs import playoff_slides
from league.queries.public.teams import team_schedule
from league.services.office import playoffs
from tests.office import night, team
from tests.pages import crawl, download, text
from tests.playoffs import bowl, finished_league, set_up
from tests.seasons import night as date_of

pytestmark = pytest.mark.django_db
HOME, JSON = "/leagues/tuesday/", "/api/v1/leagues/tuesday/playoffs/"


@pytest.fixture
def league():
    """Five of six teams go on after week 5. Team 5 has beaten team 4, and the semi-finals are drawn."""
    league = finished_league()
    set_up(league, [1, 2, 3, 4, 5], third_place=True, others=True)
    bowl(league, 6, {4: 150, 5: 160, 6: 100})
    return league


def finish(league):
    bowl(league, 7, {1: 150, 5: 170, 2: 190, 3: 180, 4: 100, 6: 100})
    bowl(league, 8, {5: 201, 2: 200, 1: 120, 3: 130, 4: 100, 6: 100})


def undocumented_keys(response):
    documented = re.findall(r"`(\w+)`", (Path(__file__).parents[3] / "docs/reference/api.md").read_text())
    return set(re.findall(r'"(\w+)":', response.text)) - set(documented)


def public(league):
    league.refresh_from_db()
    return PublicLeague(league)


def test_the_bracket_is_on_the_standings_its_own_nights_and_their_sheets(client, league):
    found = crawl(client, HOME)
    with_bracket = {path.removeprefix(HOME) for path, page in found.items() if 'class="bracket' in page.text}
    assert with_bracket == {"", "playoffs/", "weeks/5/sheet/", "weeks/6/", "weeks/6/sheet/", "weeks/7/", "weeks/8/"}
    standings = text(found[HOME])
    assert all(
        words in standings for words in ("Winner of 1 v 5", "Loser of 2 v 3", "Team 1 finished top of the table")
    )
    assert standings.count("Not in the playoffs") == 1  # teams 4 and 6, on the night of the semi-finals
    assert "won the league" not in standings
    assert "Into the semi-finals Team 5" in text(found[f"{HOME}weeks/6/"]).replace(":", "")
    assert text(found[f"{HOME}weeks/7/recaps/"]).count("Playoff semi-finals") == 2  # and not for teams 4 and 6


def test_the_champions_are_named_wherever_the_table_would_have_been(client, league):
    finish(league)
    for path in (HOME, f"{HOME}playoffs/", f"{HOME}weeks/8/sheet/"):
        assert "Champions Team 5" in text(client.get(path))
    assert [(row["team"], row["how"]) for row in download(client, f"{HOME}playoffs/", "final-order")] == [
        ("Team 5", "Champions"),
        ("Team 2", "Lost in the final, as seed 2"),
        ("Team 3", "Won the match for third place"),
        ("Team 1", "Lost the match for third place"),
        ("Team 4", "Lost in the quarter-finals, as seed 4"),
        ("Team 6", "As in the table"),
    ]
    assert "4th of 6 after the playoffs" in text(client.get(f"{HOME}teams/1/"))
    assert leaders_of(public(league).league).summary == "After week 8: Team 5 Champions, Team 2 Runners-up."
    assert [slide.subtitle for slide in playoff_slides(public(league))] == ["Champions: Team 5"]


def test_a_level_knockout_match_is_won_or_lost_and_never_tied(league):
    bowl(league, 7, {1: 150, 5: 150, 2: 190, 3: 180, 4: 100, 6: 100})
    glances = Glances(public(league))
    assert glances.of_team(team(league, 1).pk).last.outcome == "Tied 1–1"
    playoffs.order_level_teams(COMMAND_LINE, league, 7, [5, 1])
    glances = Glances(public(league))
    assert glances.of_team(team(league, 1).pk).last.outcome == "Lost on a ruling after 1–1"
    assert glances.of_team(team(league, 5).pk).last.outcome == "Won on a ruling after 1–1"


def test_the_final_averages_run_to_the_last_playoff_night(client, league):
    finish(league)
    said = f"to {date_of(8):%a} {date_of(8).day} Oct 2026, through week 5, with playoff and roll-off games."
    assert said in text(client.get(f"{HOME}final-averages/"))


def test_the_json_has_the_bracket_and_then_the_final_order(client, league):
    shown = client.get(client.get("/api/v1/").json()["leagues"][0]["playoffs"]).json()["playoffs"]
    first, semi_finals, final = shown["rounds"]
    assert [match["bye"] for match in first["matches"]] == [True, False, True, True]
    assert first["matches"][1] == {
        "teams": [
            {"team": 4, "name": "Team 4", "seed": 4, "handicap_pins": 150, "points": 0},
            {"team": 5, "name": "Team 5", "seed": 5, "handicap_pins": 160, "points": 2},
        ],
        "bye": False,
        "lane": 1,
        "winner": 5,
        "decided_by": "points",
    }
    assert (semi_finals["drawn"], final["drawn"], final["matches"][0]["teams"]) == (True, False, [None, None])
    assert (shown["finished"], shown["champion"], shown["final_order"]) == (False, None, [])
    finish(league)
    shown = client.get(JSON).json()["playoffs"]
    assert (shown["champion"], [each["team"] for each in shown["final_order"]]) == (5, [5, 2, 3, 1, 4, 6])
    assert client.get("/api/v1/leagues/tuesday/standings/").json()["champion"] == 5
    assert not undocumented_keys(client.get(JSON))


def test_total_pins_show_level_teams_until_they_are_put_in_order(client):
    league = finished_league(4)
    set_up(league, [1, 2, 3], "total-pins")
    bowl(league, 4, {1: 150, 2: 180, 3: 180})
    crawl(client, HOME)
    teams = client.get(JSON).json()["playoffs"]["total_pins"]["teams"]
    assert [(each["place"], each["team"], each["games"]) for each in teams] == [
        (1, 2, [180]),
        (1, 3, [180]),
        (3, 1, [150]),
    ]
    assert "Champions" not in text(client.get(HOME))
    playoffs.order_level_teams(COMMAND_LINE, league, 4, [3, 2])
    rows = download(client, f"{HOME}playoffs/", "playoffs")
    assert [(row["place"], row["team"], row["note"]) for row in rows[:2]] == [
        ("1", "Team 3", "Secretary’s ruling"),
        ("2", "Team 2", "Secretary’s ruling"),
    ]
    assert "Champions Team 3" in text(client.get(HOME))


def test_a_league_without_playoffs_says_so_and_has_no_tab(client):
    league = finished_league(2)
    assert "Playoffs" not in text(client.get(HOME))
    assert (client.get(JSON).json(), playoff_slides(public(league))) == ({"playoffs": None}, [])
    assert "This league has no playoffs" in text(client.get(f"{HOME}playoffs/"))


def test_each_team_is_told_only_of_the_rounds_that_are_its_own(monkeypatch):
    league = finished_league(4)
    set_up(league, [1, 2, 3])
    shown = public(league)
    monkeypatch.setattr(shown.season.facts, "today", date_of(4))
    top, second, out = (Glances(shown).of_team(team(league, number).pk) for number in (1, 2, 4))
    assert ([each.why for each in top.nights_off], top.next.note, top.next.lanes) == (["Bye"], "Playoff final", None)
    assert (second.next.note, str(second.next.opponent), out.next) == ("Playoff semi-finals", "Team 3", None)
    bowl(league, 4, {2: 100, 3: 110}, close=False)
    shown = public(league)
    last_weeks = [str(team_schedule(shown, each)[-1]["week"]) for each in shown.season.teams.values()]
    assert last_weeks == ["5", "4", "5", "3"]


def test_a_big_first_round_has_lobby_slides_of_its_own_until_it_is_over():
    league = finished_league(10, weeks=1, scores=[])
    set_up(league, list(range(1, 11)))

    def rounds():
        return [[each.name for each in slide.rounds] for slide in playoff_slides(public(league))]

    last_three = ["Quarter-finals", "Semi-finals", "Final"]
    assert rounds() == [["Round of 16"], last_three]
    bowl(league, 2, {7: 100, 8: 100, 9: 110, 10: 110})
    assert rounds() == [last_three]


def test_the_desk_names_the_round_only_for_the_matches_in_it(client, clerk, league):
    client.force_login(clerk)
    semi_final, _, other = night(league, 7).matches.order_by("lane")
    assert "Playoff semi-finals" in text(client.get(semi_final.desk_url))
    assert "Playoff" not in text(client.get(other.desk_url))
    for page in ("", "grid/"):  # once in the heading, and once for each semi-final
        assert text(client.get(f"/desk/tuesday/7/{page}")).count("Playoff semi-finals") == 3
