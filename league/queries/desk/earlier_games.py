"""What one match needs of the season: its own bowlers' earlier games. It never waits for the whole season."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from django.db.models import Count, Max, QuerySet
from django.db.models.functions import Coalesce

from league.models import Entry, Game, League, Match
from league.queries.cache import writing
from league.queries.desk.lineups import Lineups
from league.queries.seasons import entry_facts
from league.rules.facts import EntryFact, Kind, Pins, When
from league.rules.match.averages import Averages, BowledGames
from league.rules.match.matches import MatchResult, score_match
from league.rules.season.calendar import NO_DATE_YET
from league.rules.season.expected import as_if_begun
from league.rules.settings import Rules

T = TypeVar("T")
_COUNTED = Game.objects.filter(
    kind=Kind.BOWLED.value, total__isnull=False, series__position__isnull=False, series__match__night__cancelled=False
)
GAMES_FOR_A_BEST = 9  # with fewer, most games would be one


@lru_cache(maxsize=256)
def _latest(what: Hashable, entry_ids: frozenset[int]) -> dict[Hashable, Any]:
    """What was last loaded for those bowlers, by their stamps at the time."""
    return {}


def _cached(what: Hashable, stamps: Mapping[int, str], load: Callable[[], T]) -> T:
    """Until one of these entries' stamps moves, so a game that ends on other lanes costs a match nothing."""
    if writing.get():
        return load()
    key = frozenset(stamps.items())
    latest = _latest(what, frozenset(stamps))
    value: T | None = latest.get(key)
    if value is None:
        value = load()
        latest.clear()  # older stamps never come back
        latest[key] = value
    return value


def history(entries: list[Entry], season_rules: Rules) -> tuple[dict[int, EntryFact], BowledGames]:
    """Those bowlers, and the games that go into their averages."""

    def load() -> tuple[dict[int, EntryFact], BowledGames]:
        ids = [entry.pk for entry in entries]
        rows = (
            _COUNTED.filter(series__entry__in=ids)
            .annotate(day=Coalesce("series__date", "series__match__date", "series__match__night__date"))
            .values_list(
                "series", "series__entry", "day", "series__sitting", "series__match__night__week", "number", "total"
            )
        )
        games = defaultdict(list)
        for series_id, entry_id, day, sitting, week, number, total in rows:
            games[series_id, entry_id, When(day, sitting, week)].append((number, total or 0))
        series = [Pins(entry_id, when, tuple(sorted(own))) for (_, entry_id, when), own in games.items()]
        return entry_facts(Entry.objects.filter(pk__in=ids)), BowledGames(series, season_rules.weeks_out_of_averages)

    return _cached("history", {entry.pk: entry.stamp for entry in entries}, load)


def result_of(lineups: Lineups) -> MatchResult:
    """The same calculation as the season's."""
    entries, bowled_games = history(lineups.entries, lineups.season_rules)
    if lineups.league and lineups.league.youth:  # the lineups may have the names that the public sees
        entries = {each.pk: replace(entries[each.pk], name=each.name) for each in lineups.entries}
    fact = lineups.fact()
    if fact.postponed and lineups.match.date is None and lineups.date_for_new_series is None:
        after_every_game = When(NO_DATE_YET, 0, lineups.week)
        fact.series = [as_if_begun(series, fact, after_every_game) for series in fact.series]
    return score_match(Averages(lineups.rules, entries, bowled_games, lineups.week, lineups.roster_week), fact)


def counted_games(leagues: Iterable[League]) -> QuerySet[Game]:
    """The games that go into bowlers' averages and highs: none from a fun night of those leagues."""
    games = _COUNTED
    for league in leagues:
        if weeks := league.rules.weeks_out_of_averages:
            games = games.exclude(series__match__night__in=league.nights.filter(week__in=weeks))
    return games


def bests_before(entries: Iterable[Entry], matches: Iterable[Match]) -> dict[int, int]:
    """By entry: the person's best game in any other match here, for those who have bowled enough to have one."""
    entries = list(entries)
    people = [entry.bowler_id for entry in entries]
    leagues = League.objects.filter(pk__in=Entry.objects.filter(bowler__in=people).values("league"))
    games = counted_games(leagues).filter(series__entry__bowler__in=people)
    totals = games.exclude(series__match__in=matches).values_list("series__entry__bowler")
    bests = {bowler: best for bowler, best, n in totals.annotate(Max("total"), Count("total")) if n >= GAMES_FOR_A_BEST}
    return {
        entry.pk: max(bests[entry.bowler_id], entry.high_scratch_game or 0)
        for entry in entries
        if entry.bowler_id in bests
    }


class Bests(NamedTuple):
    """What a match's bowlers must beat for a personal best."""

    by_entry: dict[int, int]
    league_ids: set[int]  # the leagues in which a correction may move them


def bests_elsewhere(lineups: Lineups) -> Bests:
    """They come from every league that these people are in, so are kept by all those entries' stamps."""
    people = [entry.bowler_id for entry in lineups.entries]
    everywhere = list(Entry.objects.filter(bowler__in=people).order_by().values_list("pk", "stamp", "league"))
    stamps = {pk: stamp for pk, stamp, _ in everywhere}
    bests = _cached(("bests", lineups.match.pk), stamps, lambda: bests_before(lineups.entries, [lineups.match]))
    return Bests(bests, {league_id for _, _, league_id in everywhere})
