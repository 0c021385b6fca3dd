"""A chart is a way to draw a table, so the two cannot disagree."""

from typing import NamedTuple

from league.queries.tables import Table


class Chart(NamedTuple):
    table: Table
    across: str  # the column along the bottom
    lines: list[str]  # the columns drawn as lines
    says: str  # what the height means
    dots: str = ""  # a column drawn as dots
    downward: bool = False  # 0 is at the top
