"""A row's games should add up to its series."""

from decimal import Decimal

from league.exchange.job import ImportJob
from league.exchange.questions import Question
from league.exchange.reading.fields import number_in, series_gap
from league.exchange.records import SeriesRecord
from league.rules.words import count


def check_series(job: ImportJob, records: list[SeriesRecord]) -> None:
    """A series that has the handicap in it adds up too. Games that have it are a question."""
    checked, odd, handicap_in_games = [], [], []
    for record in records:
        gap = series_gap(record.stated.get("series", ""), record.games)
        if gap is None:
            continue
        checked.append(record)
        handicap = _handicap(record) * len(record.games)
        if gap not in (0, handicap):
            odd.append((record, gap))
        if gap and gap == -handicap:
            handicap_in_games.append(record)
    if len(handicap_in_games) > len(checked) / 2:
        if _take_off_handicap(job, records, handicap_in_games[0]):
            check_series(job, records)
        return
    if not odd:
        return

    record, gap = odd[0]
    series = record.stated["series"]
    total = (number_in(series, thousands=True) or 0) - gap
    more = f" {count(len(odd), 'row')} do not add up." if len(odd) > 1 else ""
    text = f"{record.name}’s games add up to {total:.0f}, not {series}.{more} Correct the file, or are the games right?"
    options = {"right": "The games are right"}
    if len(odd) > max(len(checked) / 2, 1):
        options["other"] = f"The games are right: “{record.source.heading('series')}” is some other total"
    record.source.ask(Question("scores:series", text, options, remember=["other"]), "series")


def _handicap(record: SeriesRecord) -> Decimal:
    return number_in(record.stated.get("handicap", "")) or Decimal(0)


def _take_off_handicap(job: ImportJob, records: list[SeriesRecord], first: SeriesRecord) -> bool:
    """If someone says that the games include it. Returns whether they did."""
    heading = first.source.heading("series")
    text = f"The games add up to “{heading}” only once the handicap is taken off. Do they include it?"
    options = {"handicap": "Yes, take it off each game", "right": "No, they are scratch"}
    if (
        job.findings.settle(Question("scores:handicap", text, options, remember=["handicap"]), first.source.where())
        == "right"
    ):
        return False
    for record in records:
        for number, text in record.games.items():
            score = number_in(text)
            if score is not None:
                record.games[number] = str(score - _handicap(record))
    return True
