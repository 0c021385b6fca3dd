"""Where a bowler bowls next, how they did, and where they stand."""

import datetime

import pytest

from league.models import League
from league.queries.public.glance import Glances, NightOff
from league.queries.public.leagues import PublicLeague
from tests.clock import Clock
from tests.leagues import FIRST_NIGHT, make_league
from tests.seasons import Sketch, night

pytestmark = pytest.mark.django_db


@pytest.fixture
def glance_of(monkeypatch):
    """A bowler's glance in a sketched season, on the day after a week's night."""

    def glance_of(sketch, name, after_week):
        sketch.facts.today = night(after_week) + datetime.timedelta(days=1)
        monkeypatch.setattr("league.queries.public.leagues.season_of", lambda league, short_names: sketch.season)
        public = PublicLeague(League(slug="tuesday", start_time=datetime.time(18, 30)))
        return Glances(public).of_bowler(sketch.bowler(name))

    return glance_of


def one_week(teams=2, **settings):
    return Sketch(teams, weeks=4, **settings).bowl(1, 1, "160,170,100", 150).bowl(1, 2, 150, 150)


def test_a_bowler_sees_the_next_night_the_last_and_their_place(glance_of):
    sketch = one_week()
    glance = glance_of(sketch, "1A", 1)
    own_lane = 1 + sketch.match(2, 1).team_ids.index(1)
    assert (glance.next.date, glance.next.time, glance.next.starts_on) == (night(2), datetime.time(18, 30), own_lane)
    assert (str(glance.next.lanes), str(glance.next.opponent)) == ("1–2", "Team 2")
    assert (glance.last.outcome, glance.last.games) == ("Tied 2–2", "160 + 170 + 100 = 430")
    assert glance.place[:3] == ("2nd", "of 2", "2 points")  # 20 pins behind
    assert (glance.average.value, glance.bowls_on, glance.handicap.value) == (143, None, 69)


def test_a_cancelled_night_is_named_before_the_next(glance_of):
    sketch = one_week()
    sketch.set_night(2, cancelled=True)
    glance = glance_of(sketch, "1A", 1)
    assert (glance.nights_off, glance.next.date) == ([NightOff(night(2), "Canceled")], night(3))


def test_a_night_whose_scores_are_not_in_is_not_the_next(glance_of):
    glance = glance_of(one_week(), "1A", 2)
    assert (glance.next.date, glance.last.date) == (night(3), night(1))


def test_a_make_up_comes_before_the_next_night_only_once_it_has_a_date(glance_of):
    sketch = one_week()
    sketch.match(2, 1).postponed = True
    assert glance_of(sketch, "1A", 1).next.date == night(3)
    sketch.match(2, 1).date = night(2) + datetime.timedelta(days=3)
    assert glance_of(sketch, "1A", 1).next.note == "Make-up"


def test_a_team_that_bowled_ahead_has_the_night_off(glance_of):
    sketch = one_week()
    for position, name in enumerate(("1A", "1B"), 1):
        sketch.row(2, 1, position, name, "150,150,150", date=night(1) + datetime.timedelta(days=1))
    assert glance_of(sketch, "1A", 1).nights_off == [NightOff(night(2), "Bowled ahead")]
    assert glance_of(sketch, "2A", 1).next.date == night(2)


def test_a_bowler_who_has_left_has_no_next_night_and_their_successor_has_no_last(glance_of):
    sketch = one_week()
    sketch.replace("1A", "New", 2)
    gone, new = glance_of(sketch, "1A", 1), glance_of(sketch, "New", 1)
    assert (gone.next, gone.place, gone.last.outcome) == (None, None, "Tied 2–2")
    assert (new.next.date, new.last, str(new.team)) == (night(2), None, "Team 1")


def test_a_substitute_has_the_match_that_they_bowled_in(glance_of):
    sketch = Sketch(weeks=2).bowl(1, 1, None, "a").bowl(1, 2, 100, 100).row(1, 1, 1, "Sub", "200,200,200")
    glance = glance_of(sketch, "Sub", 1)
    assert (glance.team, glance.next, glance.last.outcome) == (None, None, "Won 4–0")
    assert glance_of(sketch, "1B", 1).last.games == "Absent"


def test_before_the_first_night_there_is_only_the_entering_average(monkeypatch, settings):
    Clock(monkeypatch, settings, FIRST_NIGHT)
    public = PublicLeague(make_league())
    glance = Glances(public).of_bowler(next(iter(public.season.entries.values())))
    assert (glance.place, glance.last, glance.average, glance.bowls_on.value) == (None, None, None, 150)
    assert glance.next.date == FIRST_NIGHT


def test_a_newcomer_has_the_handicap_of_the_score_that_stands_in_for_theirs(glance_of):
    sketch = one_week(average=None, newcomer_games=6)
    glance = glance_of(sketch, "1A", 1)
    assert (glance.average.value, glance.bowls_on.value, glance.handicap.value) == (143, 120, 90)
    assert glance.last.games == "160 + 170 + 100 = 430"
