"""Reporting a 300 or an 800, and the center's local awards."""

import datetime

import pytest

from league.models import Award, AwardMark, Bowler, Change, League, Series
from league.queries.access import COMMAND_LINE
from league.queries.house.awards import awards_of
from league.rules.entry.cursor import Spot
from league.rules.facts import GameFact
from league.services.desk.scores import set_game
from league.services.history.undo import undo
from league.services.previews import preview_or_save
from tests.forms import confirm, errors, send
from tests.house.leagues import singles
from tests.office import one_step, season
from tests.pages import text

pytestmark = pytest.mark.django_db

HUB = "/admin/leagues/tuesday/"


def earned(league):
    found = awards_of(League.objects.get(pk=league.pk), season(league)).earned
    return [(each.award.name, each.occasion.week, each.score) for each in found]


def mark(client, progress, name):
    keys = [each.key for each in client.get(f"{HUB}awards/").context["earned"] if each.award.name == name]
    return client.post(f"{HUB}awards/", {"awards": keys, "progress": progress})


def correct(league, week, game, total):
    series = Series.objects.get(entry__name="Ann Lee", match__night__week=week)
    set_game(COMMAND_LINE, series.match, series.side, Spot(game, 1), GameFact(total=total), why="Misread")


def test_a_300_and_an_800_stay_on_the_overview_until_each_is_reported(office, clock):
    clock.day = datetime.date(2026, 9, 2)
    singles("tuesday", {"Ann Lee": [(300, 250, 250)], "Bo Near": [(299, 250, 250)]})
    overview = text(office.get(HUB))
    assert ("Ann Lee’s 300 game" in overview, "Ann Lee’s 800 series" in overview) == (True, True)
    assert ("48 hours" in overview, "Bo Near’s" in overview, "has passed" in overview) == (True, False, False)
    assert "2 honor scores to report" in text(office.get("/admin/"))

    with one_step():
        mark(office, "reported", "300 game")
    mark(office, "presented", "800 series")
    clock.advance(2)
    overview = text(office.get(HUB))
    assert ("’s 300 game" in overview, "’s 800 series" in overview, "has passed" in overview) == (False, True, True)
    assert "1 honor score to report" in text(office.get("/admin/"))


def test_a_no_tap_300_is_no_honor_and_a_league_without_awards_never_sees_them(office):
    singles("tuesday", {"Ann Lee": [300]}, scoring="no-tap-9")
    assert "/awards/" not in office.get(HUB).text


SEASON = [(150, 150, 150), (200, 100, 150), (150, 225, 150), (160, 200, 241)]  # going in: none, 150, 150 and 158


@pytest.mark.parametrize(
    ("terms", "weeks_and_scores"),
    [
        ({"threshold": 200}, [(2, 200)]),
        ({"threshold": 200, "once_a_season": False}, [(2, 200), (3, 225), (4, 200), (4, 241)]),
        ({"threshold": 200, "once_a_season": False, "highest_average": 150}, [(2, 200), (3, 225)]),
        ({"threshold": 200, "highest_average": 149}, []),
        ({"threshold": 150, "highest_average": 300}, [(2, 200)]),  # in week 1 there was no average
        ({"threshold": 200, "minimum_games": 6}, [(3, 225)]),
        ({"threshold": 200, "minimum_games": 7}, [(4, 200)]),
        ({"threshold": 200, "division": "Seniors"}, [(2, 200)]),
        ({"threshold": 200, "division": "juniors"}, []),
        ({"threshold": 200, "first_day": "2026-09-15"}, [(3, 225)]),
        ({"threshold": 200, "last_day": "2026-09-07"}, []),
        ({"threshold": 601, "kind": "series"}, [(4, 601)]),
        ({"threshold": 75, "kind": "game over average", "once_a_season": False}, [(3, 225), (4, 241)]),
        ({"threshold": 76, "kind": "game over average"}, [(4, 241)]),
        ({"threshold": 127, "kind": "series over average"}, [(4, 601)]),
        ({"threshold": 128, "kind": "series over average"}, []),
    ],
)
def test_an_awards_terms(office, terms, weeks_and_scores):
    league = singles("tuesday", {"Ann Lee": SEASON})
    league.entries.update(division="seniors")
    assert confirm(office, send(office, "/admin/house/awards/add/", name="Local", **terms)).status_code == 302
    assert earned(league) == [("Local", *each) for each in weeks_and_scores]


def test_a_league_can_stay_out_of_the_local_awards_but_not_of_reporting_a_300(office):
    Award.objects.create(name="200 Game", threshold=200)
    league = singles("tuesday", {"Ann Lee": [(300, 100, 100)]}, prizes={"local_awards": False})
    assert earned(league) == [("300 game", 1, 300)]


@pytest.fixture
def league(office):
    Award.objects.create(name="200 Game", threshold=200)
    return singles("tuesday", {"Ann Lee": [(200, 150, 150), (150, 210, 150)]})


def test_both_lists_print_and_only_the_associations_has_member_ids(office, league):
    Bowler.objects.filter(name="Ann Lee").update(member_id="8-1234")
    assert "1 local award to report or present" in text(office.get(HUB))
    assert "Ann Lee 8-1234 200 Game 200" in text(office.get(f"{HUB}awards/association/"))
    mark(office, "reported", "200 Game")
    assert "8-1234" not in text(office.get(f"{HUB}awards/association/"))
    assert "8-1234" in office.get(f"{HUB}awards/association/?csv&all").text
    banquet = text(office.get(f"{HUB}awards/banquet/"))
    assert ("Ann Lee Team 1 200" in banquet, "8-1234" in banquet) == (True, False)
    mark(office, "neither", "200 Game")
    assert AwardMark.objects.count() == 0


def test_a_correction_that_takes_one_away_says_so_before_and_after(office, league):
    mark(office, "reported", "200 Game")
    mark(office, "presented", "200 Game")
    correct(league, 1, 1, 190)  # week 2 earns it instead, and it is still the one that was presented
    assert "taken away" not in text(office.get(HUB))

    preview = preview_or_save(League.objects.get(), lambda: correct(league, 2, 2, 199))
    said = ("Week 2, Ann Lee: 200 Game", "Earned with 210, and reported and presented", "Taken away")
    assert [move[1:] for move in preview.groups["Awards"]] == [said]
    correct(league, 2, 2, 199)
    loss = "A correction has taken away Ann Lee’s 200 Game of week 1, which was already reported and presented."
    assert loss in text(office.get(HUB))
    undo(COMMAND_LINE, Change.objects.first(), "It was right")
    assert loss not in text(office.get(HUB))

    correct(league, 2, 2, 199)
    office.post(f"{HUB}awards/", {"lost": AwardMark.objects.get().pk})
    assert loss not in text(office.get(HUB))


def test_a_page_left_open_cannot_mark_what_a_correction_took_and_a_double_click_marks_once(office, league):
    form = {"awards": office.get(f"{HUB}awards/").context["earned"][0].key, "progress": "reported"}
    for _ in range(2):
        office.post(f"{HUB}awards/", form)
    assert AwardMark.objects.count() == 1
    correct(league, 1, 1, 190)
    assert "A correction has just changed that award." in text(office.post(f"{HUB}awards/", form))


def test_an_award_keeps_its_marks_when_renamed_and_stays_once_it_has_any(office, league):
    address = f"/admin/house/awards/{Award.objects.get().pk}/"
    mark(office, "reported", "200 Game")
    preview = send(office, address, name="Two Hundred")
    assert preview.context["preview"].moves == []
    confirm(office, preview)
    assert office.get(f"{HUB}awards/").context["earned"][0].reported
    assert "set its last day" in errors(send(office, f"{address}remove/"))
    mark(office, "neither", "Two Hundred")
    confirm(office, send(office, f"{address}remove/"))
    assert Award.objects.count() == 0


def undo_latest(client):
    latest = client.get("/admin/house/awards/").context["changes"][0].change
    return client.post(f"/admin/house/awards/history/{latest.pk}/undo/", follow=True)


def test_new_terms_show_what_they_take_away_before_they_are_saved_and_can_be_undone(office, league):
    mark(office, "presented", "200 Game")
    preview = send(office, f"/admin/house/awards/{Award.objects.get().pk}/", threshold=211)
    said = ("Tuesday: Week 1, Ann Lee: 200 Game", "Earned with 200, and presented", "Taken away")
    assert [move[1:] for move in preview.context["preview"].moves] == [said]
    assert earned(league) == [("200 Game", 1, 200)]
    confirm(office, preview)
    assert earned(league) == []

    undoing = undo_latest(office)
    assert [move.after for move in undoing.context["preview"].moves] == ["Earned with 200"]
    confirm(office, undoing)
    assert earned(league) == [("200 Game", 1, 200)]


def test_a_new_award_is_saved_once_and_its_undo_leaves_no_mark_without_an_award(office, league):
    preview = send(office, "/admin/house/awards/add/", name="210 Game", threshold=210)
    assert [confirm(office, preview).status_code for _ in range(2)] == [302, 302]
    mark(office, "presented", "210 Game")
    assert "210 Game has been reported or presented since." in text(undo_latest(office))
    assert Award.objects.filter(name="210 Game").count() == 1


@pytest.mark.parametrize(
    ("fields", "problem"),
    [
        ({"name": "200 GAME", "threshold": 200}, "There is already an award called 200 Game."),
        ({"name": "300 Game", "threshold": 300}, "There is already an award called 300 game."),
        ({"name": "600 Series", "threshold": 600}, "No game scores more than 300."),
    ],
)
def test_a_slip_in_an_award_is_named(office, league, fields, problem):
    assert problem in errors(send(office, "/admin/house/awards/add/", **fields))
