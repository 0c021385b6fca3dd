import datetime

import pytest

from league.models import Change, League, Match
from league.queries.clock import today
from tests.desk import Screen, cells, view_of
from tests.leagues import make_league, match_of

WEEK_1 = [(1, team, place, f"Bowler {team}{'AB'[place - 1]}", 150, 150, 150) for team in (1, 2) for place in (1, 2)]


def page(client, url):
    response = client.get(url, follow=True)
    assert response.status_code == 200
    return response.content.decode()


def test_tonight_shows_each_pair_and_what_needs_attention(desk):
    make_league(teams=4, first_night=today() - datetime.timedelta(weeks=1), team_size=3, bowlers=[
        {"bowler": "Ann", "team": 1, "position": 1},
    ])  # fmt: skip
    text = page(desk, "/desk/")
    for words in ("Lanes 1–2", "Lanes 3–4", "Team 1 has a vacant place", "Not closed yet", "/desk/tuesday/3/"):
        assert words in text


@pytest.mark.parametrize(
    ("lane", "to"), [("3", "/desk/tuesday/1/3/"), ("4", "/desk/tuesday/1/3/#even"), ("9", "/desk/"), ("x", "/desk/")]
)
def test_a_lane_number_leads_to_what_is_on_it(desk, lane, to):
    make_league(teams=4, first_night=today())
    assert desk.get("/desk/", {"lane": lane}).url == to


@pytest.mark.parametrize(
    ("text", "stored", "said"),
    [
        ("187", "187", ""),
        ("A", "a", ""),
        ("X X X X X X X X X XXX", "X X X X X X X X X XXX", ""),
        ("48", "48", "48 is far from Bowler 1A’s average of 150"),
        ("301", "", "301 is more than a game can score"),
    ],
)
def test_a_grid_cell_is_saved_queried_or_refused(desk, text, stored, said):
    match = match_of(make_league())
    answer = desk.post(f"/match/{match.pk}/recap/", {"at": "0.1.1", "text": text, "was": "|"}).json()
    assert cells(match)["Bowler 1A"][0] == stored
    assert said in answer.get("refusal", answer["html"])
    assert ("far from" in answer["html"]) == ("far from" in said)


def test_closing_a_night_settles_each_gap_as_chosen(desk):
    league = make_league(teams=6, scores=WEEK_1[:3])
    url = "/desk/tuesday/1/close/"
    assert "No score for Bowler 2B, games 1, 2 and 3" in page(desk, url)
    choices = {"gap-2": "absent", "postponed-3": "on", "gap-5": "forfeit", "gap-6": "forfeit"}
    assert page(desk, url).count("postponed, or still bowling") == 2  # once for each match that nobody has begun
    assert desk.post(url, {"gap-2": "absent"}).status_code == 200
    assert not Match.objects.filter(final=True).exists()
    assert desk.post(url, choices).status_code == 302
    views = [view_of(match_of(league, lane=lane)) for lane in (1, 3, 5)]
    assert [(view.status, view.result.score) for view in views] == [
        ("Final", "4–0"),
        ("Postponed", "0–0"),
        ("Final", "0–0"),
    ]
    assert views[2].teams[0].result.record.lost == 4


def test_a_final_match_is_the_secretarys_to_change_with_a_reason_and_a_preview(desk, manager):
    match = match_of(make_league(scores=WEEK_1))
    url, typed = f"/match/{match.pk}/score/?at=0.1.1", {"total": 180, "kind": "bowled", "was": "150"}
    assert desk.post(url, typed).status_code == 403
    desk.force_login(manager)
    assert "needs a reason" in desk.post(f"/match/{match.pk}/recap/", {"at": "0.1.1", "text": "1"}).json()["refusal"]
    seen = desk.post(url, typed).context["preview"].token
    desk.post(url, typed | {"seen": seen})
    assert cells(match)["Bowler 1A"][0] == "150"
    desk.post(url, typed | {"seen": seen, "why": "Misread"})
    assert (cells(match)["Bowler 1A"][0], Change.objects.first().why) == ("180", "Misread")


def test_codes_carry_the_centres_address_or_say_that_they_cannot(desk, settings):
    make_league(teams=4)
    desk.post("/desk/tuesday/1/codes/")
    assert "serve --lan" in page(desk, "/desk/tuesday/1/codes/")
    settings.PHONE_ADDRESS = "http://192.168.1.20:8000"
    text = page(desk, "/desk/tuesday/1/codes/")
    assert (text.count('href="http://192.168.1.20:8000/lane/'), "serve --lan" in text) == (2, False)


def test_a_phone_link_ends_with_its_match_and_cannot_do_the_desks_work(desk, client):
    match = match_of(make_league())
    desk.post(f"/match/{match.pk}/code/")
    match.refresh_from_db()
    link = f"/lane/{match.pk}/{match.link_key}/"
    assert [client.get(link + action).status_code for action in ("", "absent/", "forfeit/")] == [200, 200, 403]
    desk.post("/desk/tuesday/1/close/", {"gap-1": "absent", "gap-2": "absent"})
    assert client.get(link).status_code == 403


def test_open_play_takes_up_to_eight_names_and_touches_no_league(desk):
    stamp = make_league().stamp
    assert "one to 8 names" in desk.post("/desk/open-play/", {"lane": 9, "names": "a\n" * 9}).content.decode()
    url = desk.post("/desk/open-play/", {"lane": 10, "names": "Ann\r\n\r\nBo"}).url
    match = Match.objects.get(night=None)
    Screen(match).type("X" * 24)
    for _ in range(2):
        desk.post(f"{url}again/", {"after": 1})
    Screen(match).type("7")
    assert cells(match)["Ann"] == ["X X X X X X X X X XXX", "7"]
    assert "Ann" in page(desk, "/overhead/9/")
    assert "has not finished" in desk.post("/desk/open-play/", {"lane": 10, "names": "Cy"}).content.decode()
    assert League.objects.get().stamp == stamp


def test_the_overhead_screen_marks_a_300_in_progress_and_the_pins_needed(client, db):
    match = match_of(make_league(first_night=today(), team_size=1))
    Screen(match).type("X" * 6)
    assert "300 in progress" in page(client, "/overhead/1/")
    Screen(match).type("-- -- -- -- >" + "X" * 5 + "--" * 3 + "X")
    assert "Needs 21 pins to win" in page(client, "/overhead/1/")


def test_the_public_sheet_shows_workings_and_marks_a_personal_best(client, db):
    weeks = [(week, *row[1:]) for week in (1, 2, 3) for row in WEEK_1]
    league = make_league(weeks=4, scores=weeks)
    Screen(match_of(league, week=4)).type("X" * 24)
    text = page(client, "/leagues/tuesday/weeks/4/lanes/1/")
    assert "1,350 pins in 9 games is 150; 90% of (220 - 150) is 63" in text.replace("−", "-")
    assert "Perfect game, personal best" in text
