"""adjustments.csv: points added or taken away."""

from league.exchange.folder_tables.declaring import Stored, model_table, team, value
from league.exchange.reading.fields import amount, text_up_to
from league.exchange.spreadsheets import columns
from league.models import Adjustment

TABLE = model_table(
    "adjustments",
    Adjustment,
    [
        Stored(columns.WEEK, "week", is_needed=True),
        team(),
        value("won", amount(-9_999, 9_999)),
        value("lost", amount(-9_999, 9_999)),
        value("reason", text_up_to(200)),
    ],
    order_by=["week"],
    noun="adjustment",
)
