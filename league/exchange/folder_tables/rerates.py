"""rerates.csv: the averages that the secretary has set."""

from league.exchange.folder_tables.declaring import bowler, check_weeks, model_table, value
from league.exchange.reading.fields import flag, whole_number
from league.models import Rerate
from league.rules.settings import MAX_WEEKS

TABLE = model_table(
    "rerates",
    Rerate,
    [
        bowler(),
        value("average", whole_number(0, 300), "avg", needed=True),
        value("first_week", whole_number(1, MAX_WEEKS), "from week,week", needed=True),
        value("last_week", whole_number(0, MAX_WEEKS + 1), "to week"),
        value("at_least", flag),
    ],
    order_by=["first_week"],
    noun="re-rating",
    finish=check_weeks,
    only_if_used=["at_least"],
)
