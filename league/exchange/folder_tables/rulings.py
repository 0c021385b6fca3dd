"""What the secretary has settled: points adjusted, averages set or taken from the book, and answers to imports."""

from dataclasses import replace

from league.exchange.folder_tables.declaring import (
    BOWLER,
    TEAM,
    WEEK,
    FieldsByRow,
    ModelTable,
    Rows,
    Stored,
    check_weeks,
)
from league.exchange.job import ImportJob
from league.exchange.reading.fields import whole_number
from league.exchange.reading.rows import Row
from league.models import Adjustment, Answer, Entry, League, Rerate
from league.rules.settings import MAX_WEEKS


def _export_book_averages(league: League) -> Rows:
    """The entering averages that the average book gave, which tells them from those that were typed."""
    for name, average in sorted(league.entries.exclude(book_average=None).values_list("name", "book_average")):
        yield {"bowler": name, "book_average": average}


def _save_book_averages(job: ImportJob, rows: FieldsByRow) -> None:
    for values in rows.values():
        job.update(values["entry"], book_average=values["book_average"])


def _finish_answer(job: ImportJob, row: Row, answer: Answer) -> None:
    answer.wording = answer.wording or f"{answer.question} {answer.answer}"


_RERATE = [
    BOWLER,
    Stored("average", whole_number(0, 300), "avg"),
    Stored("first_week", whole_number(1, MAX_WEEKS), "from week,week"),
    Stored("last_week", whole_number(0, MAX_WEEKS + 1), "to week"),
    "at_least",
]
_ADJUSTMENT = [WEEK, TEAM, "won", "lost", Stored("reason", is_needed=False)]
_BOOK_AVERAGE = [replace(BOWLER, is_needed=True), Stored("book_average", whole_number(0, 300), is_needed=True)]
_ANSWER = ["question", "answer", Stored("wording", is_needed=False)]
TABLES = {
    "rerates": ModelTable(Rerate, _RERATE, ["first_week"], "re-rating", finish=check_weeks, only_if_used=["at_least"]),
    "adjustments": ModelTable(Adjustment, _ADJUSTMENT, ["week"], "adjustment"),
    "book_averages": ModelTable(Entry, _BOOK_AVERAGE, export=_export_book_averages, save=_save_book_averages),
    "answers": ModelTable(Answer, _ANSWER, unique=["question"], finish=_finish_answer),
}
