"""Balls that carry their address, and who is up."""

import pytest

from league.models import Change, Game, Match, Series
from league.queries.access import COMMAND_LINE, Actor
from league.queries.desk.disputes import disputed_games
from league.queries.desk.entry_screen import shown_disputes
from league.queries.desk.lineups import matches
from league.rules.entry.cursor import Spot
from league.rules.facts import GameFact, Kind
from league.rules.refusal import Refused
from league.services.changes import renew_stamp
from league.services.desk.keys import save_balls, settle_dispute
from league.services.desk.lineups import mark_away, put_in
from league.services.desk.match_day import issue_link, revoke_link
from league.services.desk.order import reorder
from league.services.desk.scores import came_late, set_game
from tests.desk import Screen, cells, lineups_of, view_of
from tests.leagues import make_league, match_of

pytestmark = pytest.mark.django_db
PERFECT_PAIR = "X" * 24
ANN, BO = Actor("ann", "desk"), Actor("bo", "desk")


@pytest.fixture
def fours():
    return match_of(make_league(team_size=4))


def first_games(match, side=0):
    return [games[0] for games in cells(match, side).values()]


def up(match, side=0):
    return view_of(match).teams[side].up


def versions(match):
    """Each dispute's two versions, as (who, marks)."""

    def said(version):
        return version.who, " ".join(frame.marks for frame in version.frames) or version.note

    return [(said(each.on_sheet), said(each.entered)) for each in shown_disputes(lineups_of(match))]


def choose(match, keep_sheet):
    settle_dispute(ANN, match, shown_disputes(lineups_of(match))[0].id, keep_sheet=keep_sheet)


def test_looking_at_a_match_makes_no_rows(match):
    assert up(match) == "Bowler 1A, game 1, frame 1"
    assert not Series.objects.exists()


def test_the_cursor_moves_on_when_a_frame_ends_and_each_team_has_its_own(match):
    assert Screen(match).type("7/ 8S > F9 < 1 X") is None
    assert cells(match) == {"Bowler 1A": ["7|/|X", "", ""], "Bowler 1B": ["S8|1", "", ""]}
    assert cells(match, 1)["Bowler 2A"][0] == "F|9"
    assert [up(match), up(match, 1)] == ["Bowler 1B, game 1, frame 2", "Bowler 2B, game 1, frame 1"]


def test_the_cursor_passes_over_an_absentee_and_on_to_the_next_game(match):
    mark_away(COMMAND_LINE, match, 0, Spot(1, 1), Kind.ABSENT, 1)
    Screen(match).type("X" * 12 + "5")
    assert cells(match) == {"Bowler 1A": ["a", "5", ""], "Bowler 1B": ["X X X X X X X X X XXX", "", ""]}


def test_nobody_is_offered_a_new_frame_while_a_team_mate_has_yet_to_bowl_this_one(fours):
    screen = Screen(fours)
    screen.type("X v")
    assert up(fours) == "Bowler 1C, game 1, frame 1"
    screen.type("9- 8/")
    assert (first_games(fours), up(fours)) == (["X", "8|/", "9|-", ""], "Bowler 1D, game 1, frame 1")


def test_the_cursor_follows_an_arrival(match):
    mark_away(COMMAND_LINE, match, 0, Spot(1, 1), Kind.ABSENT, 3)
    Screen(match).type("X" * 12)
    assert up(match) == "Bowler 1B, game 2, frame 1"
    mark_away(COMMAND_LINE, match, 0, Spot(2, 1), Kind.BOWLED, 3)
    assert up(match) == "Bowler 1A, game 2, frame 1"


def test_the_cursor_follows_a_late_bowler_and_a_correction(match):
    mark_away(COMMAND_LINE, match, 0, Spot(1, 1), Kind.ABSENT, 3)
    Screen(match).type("XX")
    came_late(COMMAND_LINE, match, 0, Spot(1, 1), 3)
    assert up(match) == "Bowler 1A, game 1, frame 3"
    Screen(match).type("X")
    set_game(COMMAND_LINE, match, 0, Spot(1, 1), GameFact(Kind.LATE, None, 2, "-|-|-|-|7|"))
    assert up(match) == "Bowler 1A, game 1, frame 3"


def test_taking_back_every_ball_leaves_no_game(match):
    screen = Screen(match)
    screen.type("X 72")
    assert screen.type("bbb") is None
    assert not Game.objects.exists()


def test_taking_back_the_last_ball_of_a_game_takes_back_its_point(match):
    screen = Screen(match)
    screen.type(PERFECT_PAIR + ">" + "-" * 40)
    assert view_of(match).result.score == "1–0"
    screen.type("b")
    assert view_of(match).result.score == "0–0"


def test_a_ball_follows_its_bowler_when_the_order_has_changed_unseen(match):
    screen = Screen(match)
    screen.type("X 9-")
    reorder(COMMAND_LINE, match, 0, [2, 1])
    screen.type("b / 7")
    assert (cells(match)["Bowler 1A"][0], cells(match)["Bowler 1B"][0]) == ("X|7", "9|/")


def test_a_resent_batch_enters_only_what_is_new_and_brings_back_nothing(match):
    screen = Screen(match)
    screen.type("X 7")
    first = screen.sent
    screen.type("b")
    save_balls(COMMAND_LINE, match, first)
    assert first_games(match) == ["X", ""]
    edits = [*first.edits, *screen.sent.edits, first.edits[1]]
    assert save_balls(COMMAND_LINE, match, first._replace(edits=edits)).last == 4
    assert first_games(match) == ["X", "7"]


def test_a_ball_taken_back_before_it_is_sent_leaves_someone_elses_alone(match):
    first, second = Screen(match), Screen(match)
    first.type("7")
    second.type("7 b")
    assert (first_games(match), versions(match)) == (["7", ""], [])


@pytest.mark.parametrize("order", [1, -1])
def test_two_screens_that_enter_the_same_balls_agree(fours, order):
    typed = [(Screen(fours), "81 7/ X 9- > X X 72 9/"), (Screen(fours), "8S1 7/")]
    for screen, keys in typed[::order]:
        assert screen.type(keys) is None
    assert first_games(fours) == ["S8|1", "7|/", "X", "9|-"]
    assert first_games(fours, 1) == ["X", "X", "7|2", "9|/"]
    assert versions(fours) == []


def test_choosing_a_bowler_disturbs_no_other_screen(fours):
    offline = Screen(fours)
    Screen(fours).type("v")
    offline.type("X 9-")
    assert (first_games(fours), versions(fours)) == (["X", "9|-", "", ""], [])


@pytest.mark.parametrize(("keep_sheet", "kept"), [(True, "8|1|9|/"), (False, "7|2|9|/")])
def test_only_the_game_that_differs_is_disputed_and_either_choice_keeps_the_later_frames(match, keep_sheet, kept):
    ann, bo = Screen(match, ANN), Screen(match, BO)
    ann.type("81 X")
    for keys in ("72 X", "9", "/ 63 > X"):
        bo.type(keys, look=False)
    assert (first_games(match), first_games(match, 1)) == (["8|1", "X|6|3"], ["X", ""])
    assert disputed_games(lineups_of(match)) == ["Bowler 1A, game 1"]
    assert versions(match) == [(("ann", "81 9/"), ("bo", "72 9/"))]
    choose(match, keep_sheet)
    assert (first_games(match), versions(match)) == ([kept, "X|6|3"], [])


@pytest.mark.parametrize("who_slipped", [0, 1])
def test_a_dispute_ends_when_either_screen_mends_its_slip(match, who_slipped):
    screens = Screen(match), Screen(match)
    for number, screen in enumerate(screens):
        screen.type("8" if number == who_slipped else "72", look=False)
    assert len(versions(match)) == 1
    screens[who_slipped].type("b 7")
    assert (first_games(match), versions(match)) == (["7|2", ""], [])


def test_a_dispute_ends_when_a_correction_agrees_with_it(match):
    ann, bo = Screen(match), Screen(match)
    ann.type("81")
    bo.type("72")
    set_game(COMMAND_LINE, match, 0, Spot(1, 1), GameFact(balls="7|2|"))
    assert versions(match) == []


def test_a_take_back_never_removes_a_ball_that_someone_has_built_on(match):
    ann = Screen(match, ANN)
    ann.type("7")
    Screen(match, BO).type("2")
    ann.type("b")
    assert versions(match) == [(("bo", "72"), ("ann", "No balls"))]


def test_balls_for_a_game_with_a_typed_total_wait_for_a_choice(match):
    screen = Screen(match, ANN)
    set_game(BO, match, 0, Spot(1, 1), GameFact(total=150))
    screen.type("X 9-")
    assert (first_games(match), versions(match)) == (["150", "9|-"], [(("bo", "A total of 150"), ("ann", "X"))])
    choose(match, keep_sheet=False)
    assert first_games(match) == ["X", "9|-"]


def test_balls_for_a_bowler_who_was_replaced_go_to_the_substitute_only_if_chosen(match):
    screen = Screen(match)
    put_in(COMMAND_LINE, match, 0, Spot(1, 1), "Sam Sub")
    screen.type("X")
    assert cells(match)["Sam Sub"][0] == ""
    assert "no longer has that place" in shown_disputes(lineups_of(match))[0].title
    choose(match, keep_sheet=False)
    assert (cells(match)["Sam Sub"][0], versions(match)) == ("X", [])


def test_balls_that_a_restore_has_cut_off_from_their_game_wait_for_a_choice(match):
    screen = Screen(match)
    screen.keyboard.edits("X 9-")  # saved, and then lost with the database
    screen.saved = 3
    screen.type("72")
    assert (first_games(match), versions(match)[0][1][1]) == (["", ""], "X 72")


def test_an_impossible_ball_is_refused_with_its_whole_batch(match):
    screen = Screen(match)
    screen.type("X 7")
    strike, seven = screen.sent.edits
    edits = [strike._replace(was=strike.now, now=strike.now * 2), seven._replace(was=seven.now, now=seven.now * 2)]
    with pytest.raises(Refused, match="Only 3 pins are standing"):
        save_balls(COMMAND_LINE, match, screen.sent._replace(first=3, edits=edits))
    assert first_games(match) == ["X", "7"]


def test_only_a_finished_game_renews_the_season(match):
    screen, league = Screen(match), match.league
    screen.type("X")
    league.refresh_from_db()
    stamps = [league.stamp]
    for keys in ("X" * 19, "X"):
        screen.type(keys)
        league.refresh_from_db()
        stamps.append(league.stamp)
    assert stamps[0] == stamps[1] != stamps[2]


def test_a_phone_scores_its_own_match_in_its_lanes_name():
    league = make_league(teams=4)
    own, other = match_of(league), match_of(league, lane=3)
    own.link_key = "key"
    own.save()
    assert Screen(own, Actor.lane(own)).type("X") is None
    assert Change.objects.first().who == "Lane 1 phone"
    assert "no longer scores" in Screen(other, Actor.lane(own)).type("X")
    assert "cannot enter scores" in Screen(own, Actor()).type("X")


def test_an_empty_place_is_vacant_and_scores_without_a_key():
    bowlers = [{"bowler": "Ann", "team": 1, "position": 2, "entering_average": 150}]
    match = match_of(make_league(bowlers=bowlers))
    Screen(match).type("X" * 12)
    assert cells(match)["Vacant"] == ["v", "v", "v"]
    assert view_of(match).teams[0].games[0].result.scratch == 420


def test_the_last_ball_of_a_game_is_echoed_with_its_score():
    match = match_of(make_league(team_size=1))
    Screen(match).type("9-" * 10)
    assert lineups_of(match).sheets[0].echo == "Bowler 1A: miss in frame 10, for a game of 90"


def test_a_ball_in_mid_game_is_checked_against_the_match_as_it_is_under_the_lock(match):
    issue_link(COMMAND_LINE, match)
    read_earlier = matches().get(pk=match.pk)
    phone = Screen(read_earlier, Actor.lane(read_earlier))
    assert [phone.type(key) for key in "72X1"] == [None] * 4
    revoke_link(COMMAND_LINE, match)
    assert "no longer scores" in phone.type("2")
    assert first_games(match) == ["7|2|1", "X"]


@pytest.mark.parametrize(
    ("meanwhile", "refusal"),
    [
        (lambda match: Match.objects.filter(pk=match.pk).update(final=True), "This match is final"),
        (lambda match: (match.league.nights.update(cancelled=True), renew_stamp(match.league)), "was canceled"),
    ],
)
def test_a_ball_in_mid_game_is_refused_if_its_match_has_just_closed(match, meanwhile, refusal):
    Screen(match).type("72X1")
    desk = Screen(matches().get(pk=match.pk), ANN)
    meanwhile(match)
    assert refusal in desk.type("2")
    assert first_games(match) == ["7|2|1", "X"]


def test_a_ball_in_mid_game_goes_to_its_own_bowler_among_those_with_the_same_balls(match):
    screen = Screen(matches().get(pk=match.pk))
    for keys in ("X X > X X", "v", "7"):
        screen.type(keys)
    assert (first_games(match), first_games(match, 1)) == (["X", "X"], ["X", "X|7"])
    assert up(match, 1) == "Bowler 2B, game 1, frame 2"
