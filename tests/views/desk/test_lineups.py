"""Who holds a place, whose absentee score fills it, and who bowls against whom."""

import pytest

from league.models import Change, Entry, Series
from league.queries.access import COMMAND_LINE
from league.queries.office.new_names import names_to_check
from league.queries.seasons import season_of
from league.rules.season.bowlers import bowler_record
from league.services.history.undo import undo
from league.services.office.new_names import confirm_name
from tests.desk import Screen, cells, view_of
from tests.desk_forms import Forms, order, said_against, scores
from tests.leagues import make_league, match_of

AVERAGES = {"Ann": 130, "Bea": 180, "Cy": 160, "Dan": 150, "Eve": 150, "Flo": 150}
BOWLERS = [
    {"bowler": name, "team": index // 3 + 1, "position": index % 3 + 1, "entering_average": average}
    for index, (name, average) in enumerate(AVERAGES.items())
] + [{"bowler": "Sam", "entering_average": 220}]


def three_a_side(**settings):
    return match_of(make_league(team_size=3, bowlers=BOWLERS, forfeit={"legal_lineup": 1}, **settings))


@pytest.fixture
def match(db):
    return three_a_side()


@pytest.fixture
def do(client, manager, match):
    client.force_login(manager)
    return Forms(client, match)


@pytest.fixture
def points(client, manager):
    """The forms of a match with a point for each bowler's game, and no handicap."""
    client.force_login(manager)
    return Forms(client, three_a_side(points={"bowler_game": 1}, handicap={"method": "none"}))


def record_of(match, name):
    match.league.refresh_from_db()
    season = season_of(match.league)
    return bowler_record(season, next(entry for entry in season.entries.values() if entry.name == name))


def handicaps(match, place=1):
    return [game.result.slots[place - 1].handicap.value for game in view_of(match).teams[0].games]


def type_game(do, game, odd, even):
    for side, totals in enumerate((odd, even)):
        for place, total in enumerate(totals, 1):
            assert do.cell(f"{side}.{game}.{place}", total) == {}


def test_a_member_absent_on_a_team_mates_score_keeps_the_place(do, match):
    do("substitute", bowler="Sam")
    assert do("absent", "0.1.2") is None
    assert (order(match, 1), scores(match, place=2)) == (["Sam", "Bea", "Cy"], [120] * 3)  # Ann's 130, less 10
    assert do("absent", "0.2.2") is None  # which now offers "Here after all"
    do.cell("0.2.2", "200")
    do.cell("0.3.2", "190")
    assert (scores(match, place=2), handicaps(match, 2)) == ([120, 200, 190], [81, 36, 36])
    assert (record_of(match, "Bea").scores, record_of(match, "Ann").scores) == ([200, 190], [])


def test_one_members_absentee_score_is_not_offered_for_two_places(do, match):
    do("substitute", bowler="Sam")
    do("absent", "0.1.2")
    do("absent", "0.1.3")
    assert [scores(match, place=place)[0] for place in (2, 3)] == [120, 150]


def test_a_member_who_comes_late_after_all_is_credited_from_their_own_score(do, match):
    do("substitute", bowler="Sam")
    do("absent", "0.1.2")
    assert do("late", "0.1.2", frame=6) is None
    assert scores(match, place=2) == [85, None, None]


def test_a_hurt_substitute_is_filled_from_the_member_replaced(do, match):
    do("substitute", bowler="Sam")
    do("score", **{f"frame{number}": "9-" for number in range(1, 6)})
    assert do("left", kind="hurt") is None
    assert (scores(match), handicaps(match)) == ([105, 120, 120], [0, 81, 81])


@pytest.fixture
def imported_substitute(client, manager):
    """A lineup from a file, which does not say whom Sam replaces."""
    client.force_login(manager)
    return Forms(client, three_a_side(scores=[(1, 1, 1, "Sam", 200)]))


@pytest.mark.parametrize("how", ["form", "grid", "closing"])
def test_a_substitutes_absence_is_the_members_wherever_it_is_entered(client, imported_substitute, how):
    do, match = imported_substitute, imported_substitute.match
    if how == "form":
        assert do("absent", "0.2.1") is None
    elif how == "grid":
        assert [do.cell(f"0.{game}.1", "a") for game in (2, 3)] == [{}, {}]
    else:
        form = client.get("/desk/tuesday/1/close/").context["form"]
        client.post("/desk/tuesday/1/close/", {name: "absent" for name in form.fields if name.startswith("gap")})
    assert scores(match) == [200, 120, 120]


def test_a_late_substitute_is_credited_from_the_member_even_after_a_change_of_order(do, match):
    do("order", place1=2, place2=1)
    do("substitute", "0.1.2", bowler="Sam")
    assert do("late", "0.1.2", frame=6) is None
    assert scores(match, place=2)[0] == 60


def test_a_substitute_absent_from_a_vacant_place_leaves_it_vacant(client, manager):
    client.force_login(manager)
    do = Forms(client, match_of(make_league(team_size=3, bowlers=BOWLERS[1:])))
    do("substitute", bowler="Sam", joins="substitute")
    assert do.cell("0.1.1", "a") == {}
    assert cells(do.match)["Sam"] == ["v", "", ""]


def test_a_change_of_order_leaves_earlier_games_as_they_were_bowled(points):
    match = points.match
    for game in (1, 2):
        type_game(points, game, (200, 100, 150), (190, 90, 160))
    assert view_of(match).result.score == "6–2"
    assert points("order", place1=2, place2=1) is None
    assert view_of(match).result.score == "6–2"
    assert [order(match, game)[0] for game in (1, 2, 3)] == ["Ann", "Ann", "Bea"]
    type_game(points, 3, (200, 100, 150), (190, 90, 160))  # Bea's 100 now meets 190, and Ann's 200 meets 90
    assert view_of(match).result.score == "9–4"
    ann = record_of(match, "Ann")
    assert (ann.points, record_of(match, "Bea").points, ann.highs["scratch_series"]) == (3, 2, 600)


def test_a_change_of_order_that_rescores_finished_games_asks_first(points):
    for game in (1, 2):
        type_game(points, game, (200, 100, 150), (190, 90, 160))
    question = points("order", place1=2, place2=1, first=1)
    assert question == (
        "This changes a game that is over. Points for game 1: 3–1 becomes 2–2. Points for game 2: 3–1 becomes 2–2."
    )
    assert view_of(points.match).result.score == "6–2"
    assert points("order", place1=2, place2=1, first=1, sure=question) is None
    assert view_of(points.match).result.score == "4–4"


def test_a_new_order_waits_for_the_next_game_and_the_keys_then_follow_it(do, match):
    Screen(match).type("9-")
    assert do("order", place1=3, place3=1) is None
    assert do("substitute", "0.3.3", bowler="Sam") is None
    Screen(match).type("9-" * 29 + "X 7")
    assert [cells(match)[name][:2] for name in ("Ann", "Bea", "Cy")] == [
        [" ".join(["9-"] * 10), game] for game in ("", "7", "X")
    ]
    assert order(match, 3) == ["Sam", "Bea", "Ann"]


def test_a_later_change_of_order_can_be_undone(do, match):
    do("order", place1=2, place2=1, first=2)
    undo(COMMAND_LINE, Change.objects.latest("pk"))
    assert order(match, 2) == ["Ann", "Bea", "Cy"]


def test_the_desk_the_grid_and_a_phone_offer_to_line_up_those_present(client, points):
    match, offer = points.match, "/pair-up/"
    points("absent", "0.1.1")
    points("absent", "1.1.2")
    Screen(match).type("X")
    pages = [points.base, "/desk/tuesday/1/grid/", Forms(client, match, phone=True).base]
    assert [offer in client.get(url).text for url in pages] == [True] * 3
    assert points("pair-up") is None
    assert order(match, 1, side=1) == ["Eve", "Dan", "Flo"]
    assert [offer in client.get(url).text for url in pages] == [False] * 3


def test_those_present_are_lined_up_from_the_game_in_which_both_teams_are_short(points):
    match = points.match
    type_game(points, 1, (200, 100, 150), (190, 90, 160))
    points("absent", "0.2.1")
    points("absent", "1.2.2")
    assert points("pair-up") is None
    assert [order(match, game, side=1)[0] for game in (1, 2, 3)] == ["Dan", "Eve", "Eve"]
    assert (view_of(match).result.score, view_of(match).can_pair_up) == ("3–1", False)


def test_a_phone_runs_the_match_and_its_new_name_is_flagged_for_the_secretary(client, match):
    phone = Forms(client, match, phone=True)
    assert phone("substitute", bowler="sam") is None
    assert phone("substitute", "0.1.2", bowler="Nia Newcomer", average=140) is None
    assert phone("order", place1=3, place3=1) is None
    assert phone("pacer", pacer="Pat") is None
    assert phone("absent", "1.1.1") is None
    assert phone("late", "1.1.1", frame=3) is None
    assert phone("left", "1.1.1") is None
    assert order(match, 1) == ["Cy", "Nia Newcomer", "Sam", "Pat"]
    [(entry, where)] = names_to_check(match.league)
    assert (entry.name, entry.entering_average, where) == ("Nia Newcomer", 140, match)
    confirm_name(COMMAND_LINE, entry)
    assert names_to_check(match.league) == []


def test_a_phone_changes_no_roster_and_the_desks_new_names_are_not_flagged(client, do, match):
    do("substitute", "0.1.3", bowler="Desk Guest")
    phone = Forms(client, match, phone=True)
    assert phone("substitute", bowler="Sam", joins="regular") is None
    assert phone("order", place1=2, place2=1, keep="on") is None
    next_week = match_of(match.league, week=2)
    assert order(next_week, 1, next_week.teams.index(match.odd_team)) == ["Ann", "Bea", "Cy"]
    assert not Entry.objects.filter(needs_check=True).exists()


@pytest.mark.parametrize(
    ("action", "typed"),
    [
        ("order", {"place1": 2, "place2": 1, "first": 1}),
        ("pacer", {"pacer": "Pat"}),
        ("left", {}),
        ("wrong-bowler", {"to": "0.1.2"}),
        ("substitute", {"bowler": "Sam"}),
    ],
)
def test_a_form_sent_twice_acts_once_and_says_that_it_was_saved(client, do, match, action, typed):
    Screen(match).type("X 72")
    fields = do.open(action) | typed
    do.post(action, "0.1.1", fields)
    once = (cells(match), order(match, 1), Change.objects.count())
    client.get(do.base)
    again = do.post(action, "0.1.1", fields)
    assert "Saved: " in client.get(again.url).text
    assert (cells(match), order(match, 1), Change.objects.count()) == once


def test_a_form_sent_again_with_other_answers_is_a_new_change(do):
    fields = do.open("pacer")
    for name in ("Pat", "Quinn"):
        do.post("pacer", "0.1.1", fields | {"pacer": name})
    assert Series.objects.filter(position=None).count() == 2


def test_a_form_opened_for_one_bowler_does_not_act_on_another(do, match):
    fields = do.open("absent")
    do("order", place1=2, place2=1)
    assert "Bea has this place, not Ann" in said_against(do.post("absent", "0.1.1", fields))
    assert scores(match) == [None] * 3
