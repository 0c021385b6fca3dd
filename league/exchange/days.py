"""The day on which scores were bowled, which matters since averages go by date. Every kind of file asks the same."""

import datetime
from collections.abc import Callable
from dataclasses import replace

from league.exchange.job import ImportJob
from league.exchange.questions import Question, Typed
from league.exchange.reading.dates import possible_dates
from league.exchange.reading.fields import quoted
from league.models import Match
from league.queries.clock import today
from league.rules.refusal import Refused
from league.rules.words import short_date

LONGEST_BREAK = datetime.timedelta(days=180)

Ask = Callable[[Question], str | None]


def _read_day(text: str) -> datetime.date:
    days = [today()] if text.lower() == "today" else possible_dates(text, [today()])
    if len(days) != 1:
        raise Refused(f"{quoted(text)} is not a date such as 2026-09-21, or today.")
    if days[0] > today():
        raise Refused(f"Nothing can have been bowled on {short_date(days[0])}, which is still to come.")
    return days[0]


def day_question(about: str, text: str) -> Question:
    """When the scores of a week or a match were bowled. `about` is such as "week 2". Its answer is an ISO date."""
    options = {str(today()): f"Today, {short_date(today())}"}
    return Question(f"bowled:{about}", text, options, typed=Typed("On this date", _read_day, "date"))


def is_due(match: Match) -> bool:
    """Whether its day has come, and it was not postponed."""
    return not match.postponed and match.day <= today()


def is_only_planned(match: Match, day: datetime.date | None) -> bool:
    """Whether a file's date is one to come, for a match that is not due. It does not say when the games were bowled."""
    return day is not None and day > today() and not is_due(match)


def checked_day(match: Match, day: datetime.date, ask: Ask) -> datetime.date | None:
    """When a match's scores with that date were bowled. None if that is in doubt, and nobody has said.

    A day to come, or half a year from its match, is most likely a slip, and averages go by date.
    """

    def is_likely(each: datetime.date) -> bool:
        return (each <= today() and abs(each - match.day) <= LONGEST_BREAK) or is_known_day(match, each)

    def read(text: str) -> datetime.date:
        typed = _read_day(text)
        if typed != day and not is_likely(typed):
            raise Refused(f"{short_date(typed)} is months from this match too. Check the year.")
        return typed

    if is_likely(day):
        return day
    assert match.night
    options = {}
    if match.day <= today() and (match.date or not match.postponed):
        options[str(match.day)] = f"As due, {short_date(match.day)}"
    if day <= today():
        options["right"] = f"{short_date(day)} is right"
    about = f"week {match.night.week}" + (f" lane {match.lane}" if match.postponed or match.date else "")
    dated = short_date(day) + (", which is still to come" if day > today() else "")
    text = f"Scores for {about}, due on {short_date(match.day)}, are dated {dated}. When were they bowled?"
    answer = ask(Question(f"unlikely:{about} {day}", text, options, typed=Typed("On this date", read, "date")))
    if answer == "right":
        return day
    return datetime.date.fromisoformat(answer) if answer else None


def day_given(job: ImportJob, week: int, where: str) -> datetime.date | None:
    """The day on which someone has said that week was bowled. Nobody has to."""
    question = day_question(f"week {week}", "Date bowled (only for a pre-bowl or a make-up)")
    answer = job.findings.offer(replace(question, options={}), where)
    return datetime.date.fromisoformat(answer) if answer else None


def is_known_day(match: Match, day: datetime.date) -> bool:
    """Whether the league already has that day for the match, or for a series in it."""
    return day in match.known_days or match.series.filter(date=day).exists()


def other_night_question(week: int, day: datetime.date, other: int) -> Question:
    """For scores that are dated on the `other` week's night. Each kind of file adds the answers that it can follow."""
    text = f"Scores for week {week} are dated {short_date(day)}, which is week {other}’s night. Which are they for?"
    as_dated = f"Week {week}: a {'make-up' if other > week else 'pre-bowl'}, bowled on that date"
    return Question(f"night:week {week} {day}", text, {str(week): as_dated})


def takes_new_day(
    match: Match, ours: datetime.date, theirs: datetime.date, ask: Ask, *, is_the_rest: bool = False
) -> bool:
    """Whether series that have begun are to take a file's date. Only a person can say that they are.

    `is_the_rest` means that the file's date is known to be that of their later games, so they need no answer to stay.
    """
    assert match.night
    text = f"Series here began on {short_date(ours)}, but the file has {short_date(theirs)}. When did they begin?"
    options = {"keep": f"On {short_date(ours)}", "take": f"On {short_date(theirs)}"}
    key = f"began:week {match.night.week} lane {match.lane} {ours} or {theirs}"
    return ask(Question(key, text, options, "keep" if is_the_rest else None, unattended="keep")) == "take"
