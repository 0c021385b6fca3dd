"""What several kinds of file share about time: which week one is for, and when it was bowled."""

import datetime
import re
from collections.abc import Sequence
from decimal import Decimal

from league.exchange.job import ImportJob
from league.exchange.reading.dates import possible_dates
from league.exchange.reading.fields import quoted, whole_number
from league.exchange.reading.questions import Option, Question, Typed
from league.exchange.reading.rows import FileTable
from league.queries.clock import today
from league.rules.facts import NightKind
from league.rules.refusal import Refused
from league.rules.settings import MAX_WEEKS
from league.rules.words import numbered, short_date

WEEK_KEY = "week:file"

_WEEK_IN_TITLE = re.compile(r"\b(?:week|wk)[ .#:]*(\d{1,2})\b", re.IGNORECASE)
_DATE_IN_TITLE = re.compile(
    r"\b\d{1,4}[-/.]\d\d?[-/.]\d{2,4}\b|\b\d\d? [a-z]{3,9},? \d{4}\b|\b[a-z]{3,9}\.? \d\d?,? \d{4}\b", re.IGNORECASE
)
_OTHER_DATES = re.compile(r"printed|exported|generated|created|updated|season|start|next", re.IGNORECASE)


def _read_week(text: str) -> int:
    week = whole_number(1, MAX_WEEKS, "week|wk")(text)
    if week is None:
        raise Refused(f"Weeks are numbered from 1 to {MAX_WEEKS}.")
    return week


def week_option(week: int) -> Option:
    return Option(str(week), f"Week {week}", f"--week {week}")


def week_question(text: str, options: Sequence[Option] = (), default: str | None = None) -> Question:
    return Question(WEEK_KEY, text, options, default, Typed("The week’s number", _read_week, "--week N", "number"))


def week_given(job: ImportJob, where: str, text: str) -> int | None:
    """The week that someone has said the file is for. Nobody has to."""
    answer = job.findings.offer(week_question(text), where)
    return int(answer) if answer else None


def week_in_titles(job: ImportJob, table: FileTable) -> tuple[int, str] | None:
    """The week that a table's titles or its sheet's name give, if they give just one, and the words that do."""
    titles = [table.sheet]
    titles += [" ".join(filter(None, row.line))[:300] for row in table.titles]
    named: dict[int, str] = {}
    for title in titles:
        weeks = {int(number) for number in _WEEK_IN_TITLE.findall(title)}
        if not _OTHER_DATES.search(title):
            days = {day for text in _DATE_IN_TITLE.findall(title) for day in possible_dates(text, [])}
            weeks |= {week for week, night in job.nights.items() if night.date in days}
        named |= dict.fromkeys(weeks & job.nights.keys(), title)
    return named.popitem() if len(named) == 1 else None


def settle_week(job: ImportJob, table: FileTable) -> int:
    """The week of scores that have no Week or Date column. A person and the title must not disagree."""
    titled = week_in_titles(job, table)
    if titled is None:
        question = week_question("It has no Week or Date column. Which week is it for?")
        return int(job.findings.settle(question, table.name))
    week, title = titled
    question = week_question(f"{quoted(title)} is week {week}. Which week is it for?", [week_option(week)], str(week))
    given = int(job.findings.settle(question, table.name))
    if given == week:
        return week
    text = f"{quoted(title)} is week {week}, but these scores were said to be for week {given}. Which are they for?"
    options = [Option(str(each), f"Week {each}") for each in (week, given)]
    return int(job.findings.settle(Question(f"title:week {given}", text, options), table.name))


def first_open_week(job: ImportJob) -> int:
    """The next week to be bowled. Once the season is over, it is the one after the last."""
    calendar = job.season.calendar
    return max(calendar.first_open_week, calendar.through + 1)


def first_week_with_scores(job: ImportJob) -> int | None:
    """A pre-bowl counts, and so does a night that is half entered."""
    return min((match.fact.week for match in job.season.matches if match.fact.last_bowled), default=None)


def can_carry_in(job: ImportJob, week: int | None) -> bool:
    """Figures that may include weeks entered here would count those weeks twice."""
    scored = first_week_with_scores(job)
    return scored is None or (week is not None and week < scored)


def points_on_offer(job: ImportJob, week: int) -> Decimal:
    """To each team, from the start of that week's segment. A week that the schedule lacks is taken as bowled."""
    total = Decimal(0)
    for each in range(1, week + 1):
        night = job.nights.get(each)
        gives_points = not night or (not night.cancelled and night.kind in (NightKind.REGULAR, NightKind.POSITION))
        if gives_points and job.rules.segment_of(each) == job.rules.segment_of(week):
            total += job.rules.for_week(each).points_a_match
    return total


def weeks_in_words(weeks: list[int]) -> str:
    if len(weeks) > 3:
        return f"{len(weeks)} weeks from {weeks[0]} to {weeks[-1]}"
    return numbered("week", weeks)


def _read_day(text: str) -> datetime.date:
    days = [today()] if text.lower() == "today" else possible_dates(text, [today()])
    if len(days) != 1:
        raise Refused(f"{quoted(text)} is not a date such as 2026-09-21, or today.")
    if days[0] > today():
        raise Refused(f"Nothing can have been bowled on {short_date(days[0])}, which is still to come.")
    return days[0]


def day_question(about: str, text: str, *, offers_today: bool = True) -> Question:
    """When the scores of a week or a match were bowled. `about` is such as "week 2". Its answer is an ISO date."""
    options = [Option(str(today()), f"Today, {short_date(today())}", "--bowled today")] if offers_today else []
    typed = Typed("On this date", _read_day, "--bowled DATE", "date")
    return Question(f"bowled:{about}", text, options, typed=typed)


def day_given(job: ImportJob, week: int, where: str) -> datetime.date | None:
    """The day on which someone has said that week was bowled. Nobody has to."""
    question = day_question(f"week {week}", "Date bowled (only for a pre-bowl or a make-up)", offers_today=False)
    answer = job.findings.offer(question, where)
    return datetime.date.fromisoformat(answer) if answer else None
