"""Which week a file is for, and what that week allows."""

import re
from collections.abc import Collection, Sequence
from decimal import Decimal

from league.exchange.job import ImportJob
from league.exchange.questions import Question, Typed
from league.exchange.reading.dates import possible_dates
from league.exchange.reading.fields import quoted, whole_number
from league.models import LeagueNight
from league.rules.refusal import Refused
from league.rules.settings import MAX_WEEKS, Rules

WEEK_KEY = "week:file"

_WEEK_IN_TITLE = re.compile(r"\b(?:week|wk)[ .#:]*(\d{1,2})\b", re.IGNORECASE)
_DATE_IN_TITLE = re.compile(
    r"\b\d{1,4}[-/.]\d\d?[-/.]\d{2,4}\b|\b\d\d? [a-z]{3,9},? \d{4}\b|\b[a-z]{3,9}\.? \d\d?,? \d{4}\b", re.IGNORECASE
)
_OTHER_DATES = re.compile(r"printed|exported|generated|created|updated|season|start|next", re.IGNORECASE)


def week_question(text: str, weeks: Sequence[int] = (), default: str | None = None, first: int = 1) -> Question:
    """`weeks` are the likely ones. Any other from `first` on can be typed."""

    def read(text: str) -> int:
        week = whole_number(first, MAX_WEEKS, "week|wk")(text)
        if week is None:
            raise Refused(f"Weeks are numbered from 1 to {MAX_WEEKS}.")
        return week

    options = {str(week): f"Week {week}" if week else "Before this league’s week 1" for week in weeks}
    return Question(
        WEEK_KEY, text, options, default, typed=Typed("Another week" if weeks else "The week’s number", read, "number")
    )


def week_given(job: ImportJob, where: str, text: str, first: int = 1) -> int | None:
    """The week that someone has said the file is for. Nobody has to."""
    answer = job.findings.offer(week_question(text, first=first), where)
    return int(answer) if answer else None


def titled_week(job: ImportJob) -> int | None:
    """The week that a table's titles or its sheet's name give, if they give just one. A person must not disagree."""
    if job.table is None:
        return None
    named: dict[int, str] = {}
    for title in [job.table.header.grid.sheet, *job.table.titles]:
        weeks = {int(number) for number in _WEEK_IN_TITLE.findall(title)}
        if not _OTHER_DATES.search(title):
            days = {day for text in _DATE_IN_TITLE.findall(title) for day in possible_dates(text, [])}
            weeks |= {week for week, night in job.nights.items() if night.date in days}
        named |= dict.fromkeys(weeks & job.nights.keys(), title)
    if len(named) != 1:
        return None

    week, title = named.popitem()
    said = f"The file is headed {quoted(title)}"
    given = job.findings.ask_or_stop(week_question(f"{said}. Which week is it for?", [week], str(week)), job.table.name)
    if int(given) == week:
        return week
    options = {str(week): f"Week {week}", given: f"Week {given}"}
    text = f"{said}, which is week {week}, but was said to be for week {given}. Which is it for?"
    return int(job.findings.ask_or_stop(Question(f"title:week {given}", text, options), job.table.name))


def week_of_scores(job: ImportJob, file_name: str) -> int | None:
    """The only week to take, if someone has given one."""
    return week_given(job, file_name, "Week (for a file that gives none, or to take just one)")


def week_of_undated_scores(job: ImportJob, given: int | None, file_name: str) -> int:
    question = week_question("It gives no week or date. Which week is it for?")
    return titled_week(job) or given or int(job.findings.ask_or_stop(question, file_name))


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


def points_on_offer(rules: Rules, week: int, nights: Collection[LeagueNight] = ()) -> Decimal:
    """To each team, from the start of that week's segment. A week that is not among `nights` is taken as bowled."""
    weeks_off = [night.week for night in nights if not night.fact.is_regular]
    total = Decimal(0)
    for each in range(1, week + 1):
        if rules.segment_of(each) == rules.segment_of(week) and each not in weeks_off:
            total += rules.for_week(each).points_a_match
    return total
