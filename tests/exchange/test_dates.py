import datetime

import pytest

from league.exchange import kinds
from league.exchange.reading.dates import possible_dates
from league.models import Answer
from tests.files import answer, bring, empty_league, problems, send, stored
from tests.pages import text

SEASON = [datetime.date(2026, 9, 1), datetime.date(2027, 8, 24)]
YEAR_FIRST = {"year:first": "yes"}


@pytest.fixture(autouse=True)
def _in_the_season(monkeypatch):
    """A league with no nights has only today's date to go by."""
    monkeypatch.setattr(kinds, "today", lambda: datetime.date(2026, 10, 1))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("21 Dec", ["2026-12-21"]),
        ("15 Mar", ["2027-03-15"]),
        ("Tuesday, Dec 22, 2026", ["2026-12-22"]),
        ("2/4", ["2027-02-04", "2027-04-02"]),
        ("2.4.27", ["2027-04-02"]),
        ("2027-02-04", ["2027-02-04"]),
        ("29 Feb", ["2028-02-29"]),
        ("31 Feb", []),
        ("December", []),
        ("Christmas", []),
    ],
)
def test_a_typed_date_belongs_to_the_season(typed, meant):
    assert [str(date) for date in possible_dates(typed, SEASON)] == meant


def schedule(*dates):
    return "Week,Date,Match\n" + "".join(f"{week},{date},1 v 2\n" for week, date in enumerate(dates, 1))


@pytest.mark.parametrize(
    ("dates", "meant"),
    [
        (["26-09-08"], ["2026-09-08"]),
        (["26/09/01", "26/09/08"], ["2026-09-01", "2026-09-08"]),
        (["26.12.29", "27.01.05"], ["2026-12-29", "2027-01-05"]),
    ],
)
@pytest.mark.parametrize("weeks_before", [0, 1])
def test_a_short_year_that_may_come_first_is_a_question(db, dates, meant, weeks_before):
    league = empty_league(weeks=weeks_before, first_night=datetime.date.fromisoformat(meant[0]))
    assert "with the year first?" in problems(league, "schedule", schedule(*dates))[0]
    bring(league, "schedule", schedule(*dates), answers={"year:all": "yes"})
    assert stored(league, "schedule", "date") == meant


@pytest.mark.parametrize(
    ("dates", "meant"),
    [
        (["21/09/26", "28/09/26"], ["2026-09-21", "2026-09-28"]),
        (["21/09/26", "19/10/26"], ["2026-09-21", "2026-10-19"]),
        (["10/05/26", "10/12/26"], ["2026-10-05", "2026-10-12"]),
        (["15/09/26", "15/10/26"], ["2026-09-15", "2026-10-15"]),
        (["21.09.26"], ["2026-09-21"]),
        (["10/10/26"], ["2026-10-10"]),
        (["19/09/19", "26/09/19"], ["2019-09-19", "2019-09-26"]),
        (["9/21/26"], ["2026-09-21"]),
        (["21/09/2026"], ["2026-09-21"]),
    ],
)
@pytest.mark.parametrize("remembered", [{}, YEAR_FIRST])
def test_a_year_that_plainly_comes_last_is_no_question(db, dates, meant, remembered):
    league = empty_league(weeks=0)
    for question, given in remembered.items():
        Answer.objects.create(league=league, question=question, answer=given)
    bring(league, "schedule", schedule(*dates))
    assert stored(league, "schedule", "date") == meant


@pytest.mark.parametrize("date", ["26-02-27", "27/02/26"])
def test_with_no_nights_neither_today_nor_an_old_answer_chooses_between_two_near_years(db, date):
    league = empty_league(weeks=0)
    Answer.objects.create(league=league, question="year:first", answer="yes")
    assert "with the year first?" in problems(league, "schedule", schedule(date))[0]


def test_a_day_that_does_not_exist_is_not_taken_for_a_year(db):
    assert "is not a date" in problems(empty_league(weeks=0), "schedule", schedule("31/09/26"))[0]


def test_the_page_asks_once_whether_the_year_comes_first(managing, league):
    page = send(managing, "Date,Bowler,Gm1\n26-09-08,Tom O'Dell,100\n")
    assert "Is “26-09-08” Tue 8 Sep 2026, with the year first?" in text(page)
    answer(managing, answer(managing, page, **YEAR_FIRST), confirm=True)
    answer(managing, send(managing, "Date,Bowler,Gm1\n26-09-15,Tom O'Dell,110\n"), confirm=True)
    assert stored(league, "scores", "week,game1") == ["2,100", "3,110"]


def test_a_remembered_day_first_does_not_settle_where_the_year_is(league):
    Answer.objects.create(league=league, question="dates:order", answer="dmy")
    assert "with the year first?" in problems(league, "scores", "Week,Date,Bowler,Gm1\n2,26-09-08,Tom O'Dell,100")[0]


def test_one_impossible_day_does_not_turn_the_other_dates_round(db):
    [problem] = problems(empty_league(), "schedule", schedule("26-09-01", "26-09-08", "26-09-31"), answers=YEAR_FIRST)
    assert "“26-09-31” is not a date" in problem


@pytest.mark.parametrize("date", ["2025-09-08", "2062-09-08", "26/09/19"])
def test_scores_dated_far_from_their_match_are_a_question(league, date):
    content = f"Week,Date,Bowler,Gm1\n2,{date},Tom O'Dell,100"
    [problem] = problems(league, "scores", content, answers={"year:first": "no"})
    assert "Scores for week 2, due on Tue 8 Sep 2026, are dated" in problem


def test_a_far_date_that_someone_vouches_for_is_kept(league):
    answers = {"unlikely:week 2 2026-02-01": "right"}
    bring(league, "scores", "Week,Date,Bowler,Gm1\n2,2026-02-01,Tom O'Dell,100", answers=answers)
    assert stored(league, "scores", "week,date") == ["2,2026-02-01"]
