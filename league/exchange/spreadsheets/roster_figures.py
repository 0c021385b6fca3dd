"""Finding a roster's columns by what they hold: it should have teams, and pins and games that give its averages."""

from collections import Counter
from decimal import Decimal

from league.exchange.identify.people import entries_called, have_bowled
from league.exchange.identify.teams import teams_called
from league.exchange.job import ImportJob
from league.exchange.reading.fields import number_in
from league.exchange.reading.questions import Option
from league.exchange.reading.rows import FileTable, Row
from league.exchange.spreadsheets.spare_columns import (
    ACCEPT,
    Figures,
    Readings,
    ask_for_column,
    column_value,
    figures_of,
    settle_columns,
    spare_columns,
    spare_figures,
)
from league.rules.words import count

_RANGES = {"pins": (0, 9_999_999), "games": (0, 999)}
_USUAL_AVERAGES = (60, 260)


def find_teams(job: ImportJob, table: FileTable) -> None:
    """Without its teams, everyone in a roster would become a substitute."""
    if table.has_any("team", "team_name") or job.rules.team_size == 1:
        return
    known, grouped = [], []
    for index in spare_columns(table):
        sizes = Counter(filter(None, (row.text_at(index) for row in table.rows)))
        if len(sizes) < 2 or len(sizes) == len(table.rows):
            continue
        if all(teams_called(job, text) and number_in(text) is None for text in sizes):
            known.append(index)
        elif max(sizes.values()) <= 2 * job.rules.team_size and sizes.total() >= len(sizes) * job.rules.team_size:
            grouped.append(index)
    ask_for_column(table, "team", known or grouped)


def find_figures(table: FileTable) -> None:
    if table.has_any("carry_pins", "carry_games"):
        return
    for key, other in (("pins", "games"), ("games", "pins")):
        if not table.has_any(key):
            spare = spare_figures(table, *_RANGES[key])
            partners = [figures_of(table, other, thousands=True)] if table.has_any(other) else list(spare.values())
            fitting = [
                at for at, own in spare.items() if any(_fit(table, {key: own, other: each}) for each in partners)
            ]
            ask_for_column(table, key, fitting)
    if not table.has_any("entering_average", "average", "pins"):
        ask_for_column(table, "entering_average", list(spare_figures(table, *_USUAL_AVERAGES)))


def _fit(table: FileTable, columns: dict[str, Figures]) -> bool:
    """Whether those pins and games give most rows' averages, or in a file with none, averages that people have."""
    low, high = _USUAL_AVERAGES
    fits = []
    for pins, games, average in zip(columns["pins"], columns["games"], figures_of(table, "average"), strict=True):
        if pins and games:
            fits.append(not games % 1 and (_gives(pins, games, average) if average else low <= pins / games <= high))
    return sum(fits) > 0.8 * len(fits) and any(games and games > 2 for games in columns["games"])


def _gives(pins: Decimal, games: Decimal, average: Decimal) -> bool:
    """Some lists drop the fraction, and some round it."""
    return abs(pins / games - average) < 1


def check_averages(job: ImportJob, table: FileTable, week: int) -> None:
    """For the rows whose pins and games are carried in. A book average, or a rolling one, comes from other games."""
    if job.rules.rolling_games or not table.has_any("pins"):
        return
    columns = {key: figures_of(table, key, thousands=True) for key in _RANGES}
    bowled = have_bowled(job, week)
    odd = {}
    for row, pins, games in zip(table.rows, columns["pins"], columns["games"], strict=True):
        average = number_in(row.text("average"))
        is_entering = average == number_in(row.text("entering_average"))
        if not (pins and games and average) or is_entering or _gives(pins, games, average):
            continue
        if not any(entry.pk in bowled for entry in entries_called(job, row.text("bowler"))):
            odd[row] = int(pins / games)
    if odd:
        _ask_about_averages(table, odd, columns)


def _ask_about_averages(table: FileTable, odd: dict[Row, int], columns: dict[str, Figures]) -> None:
    readings: Readings = {}
    for key, (low, high) in _RANGES.items():
        for index, figures in spare_figures(table, low, high).items():
            if _fit(table, columns | {key: figures}):
                label = f"No: the {key} are {table.title_of(index)}, which give the averages"
                readings[Option(column_value(table, index), label, remember=True)] = {key: index}
    readings[Option(ACCEPT, "Yes, the pins and games are right")] = {}
    row, average = next(iter(odd.items()))
    more = f" {count(len(odd), 'row')} do not agree." if len(odd) > 1 else ""
    text = (
        f"{row.text('bowler')}’s {row.text('pins')} pins in {row.text('games')} games make an average of {average}, "
        f"not {row.text('average')}.{more} Are the pins and games right?"
    )
    settle_columns(table, "roster:averages", text, readings, row.where("average"))
