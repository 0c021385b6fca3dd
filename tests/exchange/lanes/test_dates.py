"""When a scorer's games were bowled."""

import datetime

import pytest

from league.exchange.findings import About
from league.models import Game, LateScores, Match, Series
from league.queries.access import COMMAND_LINE
from league.queries.clock import today
from league.rules.refusal import Refused
from league.services.desk.match_day import postpone
from league.services.history.undo import undo
from tests.leagues import match_of
from tests.office import season
from tests.scorers import G90, G150, G159, G300, TEAMS, games_on, lanes_league, night, series, take

SLIP, MAKE_UP = datetime.date(2025, 9, 1), datetime.date(2026, 9, 4)
TO_COME = today() + datetime.timedelta(days=365)


def table(*rows):
    """Each row is a date, a team, a name and a game's number. All are for week 1, and 150."""
    return "Week,Date,Team,Name,Game,Score\n" + "".join(f"1,{','.join(map(str, row))},150\n" for row in rows)


def zoe(day):
    return table((day, 1, "Zoe", 1))


def dates():
    """By first name. None is the match's own day."""
    scored = Series.objects.filter(games__total__isnull=False)
    return {name.split()[0]: day for name, day in scored.values_list("entry__name", "date")}


@pytest.mark.parametrize(
    ("content", "typed"), [("Lane,Name,Game,Score\n1,Zoe,1,150", {"week": 1, "bowled": SLIP}), (zoe(SLIP), {})]
)
@pytest.mark.parametrize(("answer", "day"), [("right", SLIP), ("2026-09-01", None), ("2026-09-04", MAKE_UP)])
def test_a_day_far_from_its_match_is_a_question(league, content, typed, answer, day):
    with pytest.raises(Refused, match="due on Tue 1 Sep 2026, are dated Mon 1 Sep 2025"):
        take(league, content, **typed)
    take(league, content, answers={f"unlikely:week 1 {SLIP}": "leave out"}, **typed)
    assert not Game.objects.exists()
    take(league, content, answers={f"unlikely:week 1 {SLIP}": answer}, **typed)
    assert dates() == {"Zoë": day}


def test_a_far_day_that_the_desk_has_given_is_no_question(league):
    day = datetime.date(2026, 2, 1)
    Match.objects.filter(pk=match_of(league).pk).update(visit_date=day, visit_lane=1)
    take(league, night(series(1, 1, "Zoe", G159, G150, G300), series(1, 2, "Bob", G90, G90, G150), day="20260201"))
    assert games_on(league) == {"Zoë Ibáñez": [159, 150, 300], "Robert Quill": [90, 90, 150]}
    assert dates()["Zoë"] == day


def test_a_far_day_is_asked_about_once(league):
    take(league, zoe(SLIP), answers={"unlikely:all": "right"})
    take(league, table((SLIP, 1, "Zoe", 1), (SLIP, 1, "Zoe", 2)))
    assert games_on(league)["Zoë Ibáñez"] == [150, 150, ""]


def test_games_that_are_left_out_are_named_and_bring_in_nobody(league):
    answers = {"unlikely:all": "leave out", "name:Ned New on team 1": "named Ned New"}
    findings = take(league, table((SLIP, 1, "Ned New", 1)), answers=answers)
    assert "Team 1: 1 game, until someone says when" in str(findings.notes[About.LEFT_OUT])
    assert not Game.objects.exists()
    assert not league.entries.filter(name="Ned New").exists()


def test_a_day_to_come_is_a_question_even_in_one_row(league):
    content = table(("2026-09-01", 1, "Zoe", 1), (TO_COME, 1, "Robert", 1))
    with pytest.raises(Refused, match="which is still to come"):
        take(league, content)
    with pytest.raises(Refused, match="is not a date"):
        take(league, content, answers={"unlikely:all": "right"})
    take(league, content, answers={"unlikely:all": "2026-09-01"})
    assert dates() == {"Zoë": None, "Robert": None}


def test_with_nobody_watching_a_day_to_come_holds_up_only_its_own_games(league):
    rows = [(MAKE_UP, 1, "Zoe", 1), (TO_COME, 1, "Zoe", 2), (MAKE_UP, 1, "Zoe", 3)]
    take(league, table(*rows).replace(",150", f",150,{G150}").replace("Score", "Score,Balls"), unattended=True)
    assert (games_on(league)["Zoë Ibáñez"], dates()) == ([150, "", 150], {"Zoë": MAKE_UP})


def test_teammates_who_bowled_on_different_days_each_keep_their_own(league):
    pre_bowl = datetime.date(2026, 8, 29)
    take(league, table((pre_bowl, 1, "Zoe", 1), ("2026-09-01", 1, "Robert", 1)))
    assert dates() == {"Zoë": pre_bowl, "Robert": None}


@pytest.mark.parametrize("is_postponed", [False, True])
def test_a_corrected_date_is_taken_only_on_a_word_about_the_date(league, is_postponed):
    take(league, zoe(SLIP), answers={"unlikely:all": "right"})
    postpone(COMMAND_LINE, match_of(league), is_postponed, None)
    with pytest.raises(Refused, match="When did they begin"):
        take(league, zoe("2026-09-01"), replace=True)
    findings = take(league, table(("2026-09-01", 1, "Zoe", 1), ("2026-09-01", 1, "Zoe", 2)), unattended=True)
    assert "began on Mon 1 Sep 2025, but the file has Tue 1 Sep 2026" in str(findings.notes[About.ASSUMED])
    assert dates() == {"Zoë": SLIP}
    assert take(league, zoe("2026-09-01"), answers={"began:all": "take"}).summary == "1 date changed"
    assert dates() == {"Zoë": None}


def test_another_weeks_night_is_a_question_unless_the_team_bowls_that_week_too(league):
    with pytest.raises(Refused, match="which is week 2’s night"):
        take(league, zoe("2026-09-08"))
    assert take(league, zoe("2026-09-08"), answers={"night:all": "leave out"}).summary == ""
    assert take(league, zoe("2026-09-08") + "2,2026-09-08,1,Zoe,1,160\n").summary == "2 games added"
    assert take(league, zoe("2026-09-08")).summary == ""


def test_the_rest_of_a_series_on_a_later_day_does_not_move_it(league):
    take(league, zoe("2026-09-01"))
    postpone(COMMAND_LINE, match_of(league), True, None)
    findings = take(league, table(("2026-09-01", 1, "Zoe", 1), (MAKE_UP, 1, "Zoe", 2)), replace=True)
    assert (findings.summary, dates()) == ("1 game added", {"Zoë": None})


@pytest.fixture
def late(db):
    """Week 2 is closed, with ties. Then week 1 comes in, and raises everyone's average by a different amount."""
    scores = [(2, team, at, name, 100, 100, 100) for team in TEAMS for at, name in enumerate(TEAMS[team], 1)]
    league = lanes_league(scores=scores)
    rows = [f"1,{team},{TEAMS[team][0]},{game},{150 + 30 * team}\n" for team in TEAMS for game in (1, 2, 3)]
    take(league, "Week,Team,Name,Game,Score\n" + "".join(rows))
    return league


def test_the_secretary_is_told_the_points_from_before_the_whole_file(late):
    assert {match.score for match in season(late).matches if match.fact.week == 2} == {"4–0"}
    assert {points for notice in LateScores.objects.all() for points in notice.points_before.values()} == {"2–2"}


def test_undoing_late_scores_withdraws_the_word_about_them(late):
    assert LateScores.objects.count() == 2
    undo(COMMAND_LINE, late.changes.first())
    assert not LateScores.objects.exists()


def test_undoing_a_change_of_date_lets_the_next_one_be_warned_of(late):
    undo(COMMAND_LINE, late.changes.first())
    games = [(1, "Zoe", game) for game in (1, 2, 3)]
    take(late, table(*(("2026-09-12", *game) for game in games)).replace(",150", ",250"))
    earlier = table(*((MAKE_UP, *game) for game in games)).replace(",150", ",250")
    for _ in range(2):
        findings = take(late, earlier, answers={"began:all": "take"})
        assert "This changes closed week 2" in str(findings.notes[About.CLOSED])
        undo(COMMAND_LINE, late.changes.first())
        assert not LateScores.objects.exists()
