"""What the secretary has settled: points adjusted, averages set or taken from the book, and answers to imports."""

from league.exchange.folder_tables.declaring import (
    FieldsByRow,
    Rows,
    Stored,
    bowler,
    check_weeks,
    declared_table,
    model_table,
    team,
    value,
)
from league.exchange.job import ImportJob
from league.exchange.reading.fields import amount, flag, text_up_to, whole_number
from league.exchange.reading.rows import Row
from league.exchange.spreadsheets import columns
from league.models import Adjustment, Answer, League, Rerate
from league.rules.settings import MAX_WEEKS

_ADJUSTMENT_COLUMNS = [
    Stored(columns.WEEK, "week", is_needed=True),
    team(),
    value("won", amount(-9_999, 9_999)),
    value("lost", amount(-9_999, 9_999)),
    value("reason", text_up_to(200)),
]
_RERATE_COLUMNS = [
    bowler(),
    value("average", whole_number(0, 300), "avg", needed=True),
    value("first_week", whole_number(1, MAX_WEEKS), "from week,week", needed=True),
    value("last_week", whole_number(0, MAX_WEEKS + 1), "to week"),
    value("at_least", flag),
]
_BOOK_COLUMNS = [bowler(), value("book_average", whole_number(0, 300), needed=True)]
_ANSWER_COLUMNS = [value("question", needed=True), value("answer", needed=True), value("wording")]


def _export_book_averages(league: League) -> Rows:
    """The entering averages that the average book gave, which tells them from those that were typed."""
    for name, average in sorted(league.entries.exclude(book_average=None).values_list("name", "book_average")):
        yield {"bowler": name, "book_average": average}


def _import_book_averages(job: ImportJob, rows: FieldsByRow) -> None:
    for fields in rows.values():
        job.update(fields["entry"], book_average=fields["book_average"])


def _finish_answer(job: ImportJob, row: Row, answer: Answer) -> None:
    answer.wording = answer.wording or f"{answer.question} {answer.answer}"


TABLES = [
    model_table(
        "rerates",
        Rerate,
        _RERATE_COLUMNS,
        order_by=["first_week"],
        noun="re-rating",
        finish=check_weeks,
        only_if_used=["at_least"],
    ),
    model_table("adjustments", Adjustment, _ADJUSTMENT_COLUMNS, order_by=["week"], noun="adjustment"),
    declared_table("book_averages", _BOOK_COLUMNS, _export_book_averages, _import_book_averages),
    model_table("answers", Answer, _ANSWER_COLUMNS, unique=["question"], finish=_finish_answer),
]
