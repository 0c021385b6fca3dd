"""What one match needs of the season: its own bowlers' earlier games. It never waits for the whole season."""

from collections.abc import Iterable

from django.db.models import Count, Max, Sum
from django.db.models.functions import Coalesce

from league.models import Entry, Game, League, Match
from league.queries.cache import StampedCache
from league.queries.lineups import Lineups
from league.queries.seasons import entry_facts
from league.rules.averages import Ledger
from league.rules.facts import EntryFact, Kind
from league.rules.matches import MatchResult, score_match

_histories = StampedCache(256)
_COUNTED = Game.objects.filter(
    kind=Kind.BOWLED.value, total__isnull=False, series__position__isnull=False, series__match__night__cancelled=False
)
GAMES_FOR_A_BEST = 9  # with fewer, most games would be one


def history(league: League, entry_ids: frozenset[int]) -> tuple[dict[int, EntryFact], Ledger]:
    def load() -> tuple[dict[int, EntryFact], Ledger]:
        series = (
            _COUNTED.filter(series__entry__in=entry_ids)
            .annotate(day=Coalesce("series__date", "series__match__date", "series__match__night__date"))
            .values_list("series__entry", "day", "series__match__night__week")
            .annotate(Sum("total"), Count("total"))
        )
        return entry_facts(Entry.objects.filter(pk__in=entry_ids)), Ledger(series)

    return _histories.get(league, entry_ids, load)


def result_of(lineups: Lineups) -> MatchResult:
    """The same calculation as the season's."""
    ids = frozenset(line.series.entry_id for line in lineups.lines if line.series.entry_id)
    entries, ledger = history(lineups.league, ids) if lineups.league else ({}, Ledger(()))
    return score_match(lineups.rules, entries, ledger, lineups.fact())


def bests_before(entries: Iterable[Entry], matches: Iterable[Match]) -> dict[int, int]:
    """By entry: the person's best game in any other match here, for those who have bowled enough to have one."""
    entries = list(entries)
    games = _COUNTED.filter(series__entry__bowler__in=[entry.bowler_id for entry in entries])
    totals = games.exclude(series__match__in=matches).values_list("series__entry__bowler")
    bests = {bowler: best for bowler, best, n in totals.annotate(Max("total"), Count("total")) if n >= GAMES_FOR_A_BEST}
    return {
        entry.pk: max(bests[entry.bowler_id], entry.high_scratch_game or 0)
        for entry in entries
        if entry.bowler_id in bests
    }


def bests_elsewhere(lineups: Lineups) -> dict[int, int]:
    def load() -> dict[int, int]:
        return bests_before((line.series.entry for line in lineups.lines if line.series.entry), [lineups.match])

    return _histories.get(lineups.league, ("bests", lineups.match.pk), load) if lineups.league else {}
