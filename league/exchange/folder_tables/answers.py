"""answers.csv: what a league's imports have been told, and remember."""

from league.exchange.folder_tables.declaring import model_table, value
from league.exchange.job import ImportJob
from league.exchange.reading.rows import Row
from league.models import Answer


def _finish(job: ImportJob, row: Row, answer: Answer) -> None:
    answer.wording = answer.wording or f"{answer.question} {answer.answer}"


TABLE = model_table(
    "answers",
    Answer,
    [value("question", needed=True), value("answer", needed=True), value("wording")],
    unique=["question"],
    finish=_finish,
)
