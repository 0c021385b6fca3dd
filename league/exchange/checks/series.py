"""A series should be possible: its games add up, and its bowler was not on another team that week."""

from collections import defaultdict
from collections.abc import Collection
from decimal import Decimal

from league.exchange.identify.series import FoundSeries
from league.exchange.job import ImportJob
from league.exchange.questions import Question
from league.exchange.reading.fields import number_in, series_gap
from league.exchange.records import SeriesRecord
from league.models import Series
from league.rules.words import count, listed


def check_sums(job: ImportJob, records: list[SeriesRecord]) -> None:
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
            check_sums(job, records)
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
    question = Question("scores:handicap", text, options, remember=["handicap"])
    if job.findings.ask_or_stop(question, first.source.where()) == "right":
        return False
    for record in records:
        if _handicap(record) and series_gap(record.stated.get("series", ""), record.games) == 0:
            record.source.refuse("series", "These games add up as they are, though other rows’ include the handicap.")
        for number, text in record.games.items():
            score = number_in(text)
            if score is not None:
                record.games[number] = str(score - _handicap(record))
    return True


def teams_bowled_for(job: ImportJob, weeks: Collection[int]) -> dict[tuple[int, str], set[str]]:
    """By week and bowler's name: the teams for which they have a score stored."""
    series = Series.objects.filter(match__night__league=job.league, match__night__week__in=weeks)
    series = series.filter(position__isnull=False, games__total__isnull=False)
    columns = ("match__night__week", "entry__name", "side", "match__odd_team__name", "match__even_team__name")
    teams: dict[tuple[int, str], set[str]] = defaultdict(set)
    for week, name, side, *both in series.values_list(*columns).distinct():
        teams[week, name].add(both[side])
    return teams


def check_one_team_each(job: ImportJob, found: list[FoundSeries]) -> None:
    teams = teams_bowled_for(job, {each.week for each in found})
    for each in found:
        if each.entry is None or each.record.is_pacer or not any(game.counts for game in each.games.values()):
            continue
        own = teams[each.week, each.entry.name]
        if own and each.team.name not in own:
            both = listed([*sorted(own), each.team])
            text = f"{each.entry} would bowl for {both} in week {each.week}. Correct the file, or is that right?"
            options = {"yes": "Yes, the same person bowled for each"}
            each.source.ask(Question(f"two teams:{each.entry} week {each.week}", text, options), "bowler")
        own.add(each.team.name)
