"""Everything that the desk does to a match besides keys, through the forms that it uses."""

import datetime

import pytest

from league.models import Change, Match, Place, Series
from league.queries.access import COMMAND_LINE
from league.queries.clock import today
from league.queries.seasons import season_of
from league.services.history.undo import undo
from tests.desk import Screen, cells, view_of
from tests.leagues import make_league, match_of

GAME = "X 7/ 9- X -8 8/ F6 X X X81"


@pytest.fixture
def match(db):
    return match_of(make_league(teams=4))


@pytest.fixture
def do(client, manager, match):
    """Send a form, and return what it says against it, if anything."""
    client.force_login(manager)

    def do(action, at="0.1.1", on=match, **fields):
        url = f"/match/{on.pk}/{action}/?at={at}"
        form = client.get(url).context["form"]
        shown = {field.name: field.value() for field in form if field.value() is not None}
        response = client.post(url, shown | fields)
        if response.status_code != 302:
            form = response.context["form"]
            return str(form.question or "") or " ".join(error for errors in form.errors.values() for error in errors)
        return None

    return do


def frames(text):
    return {f"frame{number}": frame for number, frame in enumerate(text.split(), 1)}


def next_lineup(match):
    later = next(each for each in Match.objects.filter(night__week=2) if match.odd_team in each.teams)
    return list(cells(later, later.teams.index(match.odd_team)))


def test_an_absence_scores_and_can_be_taken_back(do, match):
    assert do("absent") is None
    assert [game.result.scratch for game in view_of(match).teams[0].games] == [140] * 3
    assert do("absent", first=2) is None
    assert cells(match)["Bowler 1A"] == ["a", "", ""]


def test_a_bowler_with_a_score_is_not_marked_absent_over_it(do, match):
    Screen(match).type("7")
    assert "already has a score in game 1. Choose a later game, or use Left early" in do("absent", first=1)
    assert cells(match)["Bowler 1A"] == ["7", "", ""]


def test_a_substitute_takes_over_from_any_game_and_the_regular_can_come_back(do, match):
    assert do("substitute", bowler="Sam Sub", first=2, average=170) is None
    assert cells(match) == {"Bowler 1A": [""], "Bowler 1B": [""] * 3, "Sam Sub": ["", ""]}
    assert [game.result.average for game in view_of(match).teams[0].games] == [300, 320, 320]
    assert next_lineup(match) == ["Bowler 1A", "Bowler 1B"]
    assert do("substitute", "0.2.1", bowler="bowler 1a") is None
    assert list(cells(match)) == ["Bowler 1A", "Bowler 1B"]


def test_a_new_regular_is_in_next_weeks_lineup(do, match):
    assert do("substitute", bowler="Nia New", joins="regular") is None
    assert next_lineup(match) == ["Nia New", "Bowler 1B"]


def test_a_near_name_and_a_second_team_are_queried_and_a_yes_counts_for_that_question_only(do, match):
    assert "Did you mean Bowler 3A" in do("substitute", bowler="Bowlr 3A")
    question = do("substitute", bowler="Bowler 3A", sure="Did you mean")
    assert question == "Bowler 3A is with Team 3 this week, and would bowl for two teams."
    assert do("substitute", bowler="Bowler 3A", sure=question) is None


def test_a_game_finished_by_a_substitute_counts_for_neither(do, match):
    Screen(match).type("X X")
    assert do("substitute", bowler="Sam Sub") is None
    Screen(match).type("X" * 22)
    assert cells(match)["Bowler 1A"] == ["shared: X X X X X X X X X XXX"]
    assert view_of(match).teams[0].result.series[0].fact.scores == []


def test_a_late_bowler_gets_a_tenth_of_the_absentee_score_for_each_frame(do, match):
    do("absent")
    assert do("late", frame=4) is None
    assert view_of(match).teams[0].boxes[1, 1].score == 42
    Screen(match).type("^ 9-" * 7)
    assert view_of(match).teams[0].boxes[1, 1].score.value == 7 * 9 + 42
    assert cells(match)["Bowler 1A"][1:] == ["", ""]


@pytest.mark.parametrize(("kind", "score"), [("hurt", 10 + 126), ("out", 10)])
def test_a_bowler_who_leaves_is_absent_from_the_rest(do, match, kind, score):
    Screen(match).type("X")
    assert do("left", kind=kind) is None
    assert [view_of(match).teams[0].boxes[game, 1].score.value for game in (1, 2, 3)] == [score, 140, 140]


@pytest.mark.parametrize(("keep", "next_week"), [({"keep": "on"}, "Bowler 1B"), ({}, "Bowler 1A")])
def test_the_order_changes_with_its_scores_and_can_be_kept(do, match, keep, next_week):
    Screen(match).type("X")
    assert "different position" in do("order", place1=2)
    assert do("order", place1=2, place2=1, first=1, **keep) is None
    assert list(cells(match).items()) == [("Bowler 1B", ["", "", ""]), ("Bowler 1A", ["X", "", ""])]
    assert next_lineup(match)[0] == next_week
    assert Place.objects.filter(team=match.odd_team).count() == 2


def test_a_pacer_bowls_in_turn_and_counts_for_nothing(do, match):
    assert do("pacer", pacer="Pat") is None
    Screen(match).type("X" * 36)
    assert (cells(match)["Pat"][0][-3:], view_of(match).teams[0].games[0].result.scratch) == ("XXX", 600)


def test_changing_one_ball_keeps_the_later_frames_or_asks_for_the_missing_ball(do, match):
    assert do("score", **frames(GAME)) is None
    assert do("score", frame1="7") == "Frame 1 now needs another ball. Type it after the 7, with - for a miss."
    assert "Frame 10 now needs another ball" in do("score", frame10="X")
    assert "Frame 4 is empty" in do("score", frame4="")
    question = do("score", frame1="s72")
    assert question == "This changes a game that is over. Bowler 1A, game 1: 167 becomes 156."
    assert do("score", frame1="s72", sure=question) is None
    assert cells(match)["Bowler 1A"][0] == "S72" + GAME[1:]
    assert Change.objects.first().kind == "correction"


def test_a_game_in_progress_can_be_corrected_and_bowled_on(do, match):
    Screen(match).type("72 X 8")
    assert do("score", frame1="X") is None
    Screen(match).type("/")
    assert cells(match)["Bowler 1A"][0] == "X|8|/"


def test_a_total_replaces_balls_only_when_asked_twice(do, match):
    Screen(match).type("72")
    question = do("score", total=290)
    assert question == "Bowler 1A has balls in game 1 that make 9 so far, and cannot end on 290. Replace them?"
    assert do("score", total=290, sure=question) is None
    assert cells(match)["Bowler 1A"][0] == "290"


def test_a_correction_does_not_overwrite_what_it_never_saw(do, match):
    do("score", total=150)
    assert "Someone else has just changed" in do("score", total=160, was="|")


def test_a_score_typed_over_an_absence_is_bowled(do, match):
    do("absent")
    assert do("score", total=180) is None
    assert cells(match)["Bowler 1A"] == ["180", "a", "a"]


def test_a_game_typed_against_the_wrong_bowler_moves(do, match):
    do("score", **frames(GAME))
    do("score", "1.2.2", total=99)
    assert "required" in do("wrong-bowler")
    assert do("wrong-bowler", to="1.2.2", sure=do("wrong-bowler", to="1.2.2")) is None
    assert (cells(match)["Bowler 1A"][0], cells(match, 1)["Bowler 2B"][1]) == ("99", GAME)


def test_a_forfeit_gives_the_opponent_every_point_until_it_is_withdrawn(do, match):
    assert do("forfeit", against=0) is None
    assert (view_of(match).result.score, view_of(match).status) == ("0–4", "Forfeited by Team 1 (provisional)")
    assert do("forfeit", against="") is None
    assert view_of(match).result.score == "0–0"


def test_moving_a_match_changes_places_with_the_one_there(do, match):
    other = match_of(match.league, lane=3)
    assert do("move", lane=4) is None
    assert (match_of(match.league, lane=3), match_of(match.league, lane=1)) == (match, other)


@pytest.mark.parametrize("action", ["move", "bowl-now"])
def test_going_to_a_pair_that_another_league_is_on_is_asked_about_first(do, action):
    make_league("next-door", teams=4, first_night=today())
    match = match_of(make_league("ours", first_night=today()))
    question = do(action, on=match, lane=4)
    assert question == "Lanes 3–4 already have a match today. Put this one there as well?"
    assert view_of(match).lanes == "Lanes 1–2"
    assert do(action, on=match, lane=4, sure=question) is None
    assert view_of(match).lanes == "Lanes 3–4"
    assert do(action, on=match, lane=9) is None


def test_absent_and_substitute_start_at_the_first_game_that_they_can_take(do, match):
    Screen(match).type("9- 9-")
    assert do("absent") is None
    assert do("left", at="0.1.2") is None
    assert do("substitute", at="0.1.2", bowler="Pat Newcomer") is None
    assert cells(match)["Bowler 1A"][1:] == ["a", "a"]
    assert [box.series.name for spot, box in view_of(match).teams[0].boxes.items() if spot.place == 2] == [
        "Bowler 1B",
        *["Pat Newcomer"] * 2,
    ]


def test_a_bowler_pre_bowls_alone_dated_today(do, match):
    assert do("bowl-now", who="1.2", lane=8) is None
    Screen(match).type("> XXX")
    assert cells(match, 1) == {"Bowler 2A": [""] * 3, "Bowler 2B": ["X|X|X", "", ""]}
    assert list(Series.objects.exclude(date=None).values_list("entry__name", "date")) == [("Bowler 2B", today())]
    assert view_of(match).lanes == "Lanes 7–8"


def test_a_team_can_be_dated_and_a_series_given_its_own_average(do, match):
    assert do("date", date="2026-08-30", team="on") is None
    assert do("average", average=200) is None
    series = view_of(match).teams[0].result.series
    assert [each.fact.date for each in series] == [datetime.date(2026, 8, 30)] * 2
    assert series[0].handicap.value == 18


def test_a_match_with_scores_missing_is_not_made_final(do):
    assert "Scores are missing: Bowler 1A, games 1, 2 and 3" in do("final")


def test_those_present_can_be_lined_up_against_each_other(do):
    match = match_of(make_league("points", points={"bowler_game": 1}))
    do("absent", "0.1.1", match)
    do("absent", "1.1.2", match)
    assert view_of(match).can_pair_up
    assert do("pair-up", "0.1.1", match) is None
    assert list(cells(match, 1)) == ["Bowler 2B", "Bowler 2A"]


def test_the_sheet_and_the_season_agree_after_a_night_of_events(do, match):
    do("substitute", bowler="Sam Sub", first=3)
    do("absent", "1.1.1")
    Screen(match).type("9-" * 60 + ">" + "X" * 36)
    match.league.refresh_from_db()
    in_season = next(each for each in season_of(match.league).matches if each.fact.id == match.pk)
    figures = [
        [(side.handicap_pins, side.record) for side in each.sides] for each in (in_season, view_of(match).result)
    ]
    assert figures[0] == figures[1]
    assert in_season.score == "0–4"


def test_a_correction_that_leaves_a_score_owed_opens_the_match_again(client, do, match):
    do("absent")
    Screen(match).type("9-" * 30 + ">" + "9-" * 60)
    assert do("final") is None
    url = f"/match/{match.pk}/substitute/?at=0.3.1"
    typed = {"bowler": "Sam Sub", "first": 3, "joins": "substitute", "why": "Sam bowled the last game"}
    preview = client.post(url, typed).context["preview"]
    assert preview.notes == ["This leaves no score for Sam Sub, game 3, so the match will be open again."]
    client.post(url, typed | {"seen": preview.token})
    assert view_of(match).status == "In progress"
    undo(COMMAND_LINE, Change.objects.latest("pk"), "He did not")
    assert view_of(match).status == "Final"
